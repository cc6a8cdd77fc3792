// The volume and the area of meshes, from their triangles alone, so that every side is measured alike.

import {Vector3} from 'three';

export function measure(meshes) {
    const [a, b, c] = [new Vector3(), new Vector3(), new Vector3()];
    let volume = 0;
    let area = 0;

    for (const {positions, indices} of meshes) {
        for (let corner = 0; corner < indices.length; corner += 3) {
            a.fromArray(positions, 3 * indices[corner]);
            b.fromArray(positions, 3 * indices[corner + 1]).sub(a);
            c.fromArray(positions, 3 * indices[corner + 2]).sub(a);

            const normal = b.cross(c);
            volume += a.dot(normal) / 6;
            area += normal.length() / 2;
        }
    }

    return {volume, area};
}
