/* A ring that shows where a tool would act, and how far. */

import { DoubleSide, Mesh, MeshBasicMaterial, RingGeometry, Vector3 } from 'three';
import type { Vector3Like } from 'three';

const FORWARD = new Vector3(0, 0, 1);

export class Cursor extends Mesh {
    constructor() {
        super(
            new RingGeometry(0.93, 1, 48),
            new MeshBasicMaterial({
                transparent: true,
                opacity: 0.85,
                depthTest: false,
                side: DoubleSide,
                fog: false,
            }),
        );
        this.renderOrder = Number.MAX_SAFE_INTEGER;
        this.visible = false;
    }

    /** It hides where there is no aim. */
    show(aim: { point: Vector3Like; normal?: Vector3Like } | undefined, radius: number): void {
        this.visible = aim !== undefined;
        if (!aim) return;

        this.position.copy(aim.point);
        this.quaternion.setFromUnitVectors(FORWARD, new Vector3().copy(aim.normal ?? FORWARD));
        this.scale.setScalar(radius);
    }
}
