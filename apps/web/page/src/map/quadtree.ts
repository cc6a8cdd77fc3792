/* The cells of a map's quadtree, as lines over it. */

import type { Map2D } from 'scree';
import { BufferGeometry, LineBasicMaterial, LineSegments, Vector3 } from 'three';

const ABOVE_THE_SEA = 4;

export class Quadtree extends LineSegments {
    constructor(private readonly map: Map2D) {
        super(new BufferGeometry(), new LineBasicMaterial({ transparent: true, opacity: 0.7 }));
        this.position.z = ABOVE_THE_SEA;
        this.visible = false;
    }

    follow(): void {
        if (!this.visible) return;

        // A cell's other two sides are its neighbours'.
        const ends = this.map.cells().flatMap(({ min, max }) => {
            const corner = new Vector3(min.x, min.y);
            return [corner, new Vector3(max.x, min.y), corner, new Vector3(min.x, max.y)];
        });

        this.geometry.dispose();
        this.geometry = new BufferGeometry().setFromPoints(ends);
    }
}
