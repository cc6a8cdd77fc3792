/* How a world's meshes are drawn, whether they are its chunks or pieces that came loose. */

import type { Mesh as ScreeMesh } from 'scree';
import { toGeometry } from 'scree/three';
import { Mesh, MeshBasicMaterial } from 'three';
import type { BufferGeometry, Material } from 'three';

export const WIREFRAME_NOTE = 'The wireframe is red in the chunks that were last redrawn.';

const WIRE_COLOR = 0x10141a;
const FRESH_WIRE_COLOR = 0xff3d1f;

function wireOf(color: number, opacity: number): MeshBasicMaterial {
    return new MeshBasicMaterial({ color, opacity, transparent: true, wireframe: true, visible: false });
}

export class SkinMesh extends Mesh<BufferGeometry, Material | Material[]> {
    readonly wire = new Mesh(this.geometry);

    get triangleCount(): number {
        return (this.geometry.index?.count ?? 0) / 3;
    }

    discard(): void {
        this.removeFromParent();
        this.geometry.dispose();
    }
}

export class Skin {
    readonly wire = wireOf(WIRE_COLOR, 0.35);

    /** For the chunks that the feed reported last. */
    readonly freshWire = wireOf(FRESH_WIRE_COLOR, 0.6);

    /** `material` is one for all, or a list by scree's material. */
    constructor(
        private readonly material: Material | Material[],
        private readonly convert: (mesh: ScreeMesh) => BufferGeometry = toGeometry,
    ) {
        // Surfaces step back a little, so that lines on them show.
        for (const each of [material].flat()) {
            Object.assign(each, { polygonOffset: true, polygonOffsetFactor: 1, polygonOffsetUnits: 1 });
        }
    }

    showWires(isShown: boolean): void {
        this.wire.visible = this.freshWire.visible = isShown;
    }

    draw(mesh: ScreeMesh): SkinMesh {
        const drawn = new SkinMesh(this.convert(mesh), this.material);

        drawn.position.copy(mesh.origin);
        drawn.castShadow = drawn.receiveShadow = true;
        drawn.wire.material = this.wire;
        return drawn.add(drawn.wire);
    }
}
