/* A map's hulls are flat. Given a depth, they suit the same 3D physics as the other worlds' do. */

import type { Hull } from 'scree';

/* Deeper than any overlap, so that a contact never pushes along Z. */
const HALF_DEPTH = 2;

export function toPrism({ points, material }: Hull): Hull {
    const corners = points.length / 3;
    const atDepth = (z: number) => points.map((coordinate, index) => (index % 3 === 2 ? z : coordinate));
    const indices: number[] = [];

    for (let corner = 0; corner < corners; corner++) {
        const next = (corner + 1) % corners;

        indices.push(corner, corners + corner, next, next, corners + corner, corners + next);
        if (corner > 0 && next > 0) indices.push(0, corner, next, corners, corners + next, corners + corner);
    }

    return {
        points: new Float32Array([...atDepth(HALF_DEPTH), ...atDepth(-HALF_DEPTH)]),
        indices: new Uint32Array(indices),
        material,
    };
}
