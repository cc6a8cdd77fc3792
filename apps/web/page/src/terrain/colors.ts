/* A terrain's look. Each vertex takes the mean colour of its triangles' materials, which blends their borders,
   and a shade from its place in the world, which a piece keeps when it comes loose. */

import { Ground } from 'scree';
import type { Mesh } from 'scree';
import { toGeometry } from 'scree/three';
import { BufferAttribute, Color, Vector3 } from 'three';
import type { BufferGeometry } from 'three';
import { ImprovedNoise } from 'three/addons/math/ImprovedNoise.js';

/** The first material after those of scree's own fields. */
export const SANDSTONE = Math.max(...Object.values(Ground)) + 1;

/** `banding` is how strongly layers show. */
const LOOKS = new Map<number, { color: Color; banding: number }>([
    [Ground.rock, { color: new Color('#a39c98'), banding: 0.5 }],
    [Ground.ore, { color: new Color('#f2b83c'), banding: 0 }],
    [Ground.soil, { color: new Color('#916b4c'), banding: 0.2 }],
    [Ground.grass, { color: new Color('#779e55'), banding: 0 }],
    [Ground.sand, { color: new Color('#dcc48c'), banding: 0.1 }],
    [Ground.snow, { color: new Color('#f2f5fa'), banding: 0 }],
    [SANDSTONE, { color: new Color('#d29a6e'), banding: 0.7 }],
]);

const MOTTLING = 0.35;

const perlin = new ImprovedNoise();

/** For each vertex, the sums of its triangles' red, green, blue and banding, and their number. */
function gatherLooks({ vertexCount, indices, materials }: Mesh): Float32Array {
    const sums = new Float32Array(5 * vertexCount);
    const add = (at: number, value: number) => (sums[at] = (sums[at] ?? 0) + value);

    indices.forEach((vertex, corner) => {
        const look = LOOKS.get(materials[Math.floor(corner / 3)] ?? 0);
        if (!look) return;

        add(5 * vertex, look.color.r);
        add(5 * vertex + 1, look.color.g);
        add(5 * vertex + 2, look.color.b);
        add(5 * vertex + 3, look.banding);
        add(5 * vertex + 4, 1);
    });
    return sums;
}

export function toColoredGeometry(mesh: Mesh): BufferGeometry {
    const sums = gatherLooks(mesh);
    const colors = new Float32Array(3 * mesh.vertexCount);
    const color = new Color();
    const point = new Vector3();

    for (let vertex = 0; vertex < mesh.vertexCount; vertex++) {
        const { x, y, z } = point.fromArray(mesh.positions, 3 * vertex).add(mesh.origin);
        const count = sums[5 * vertex + 4] || 1;
        const banding = (sums[5 * vertex + 3] ?? 0) / count;
        const shade =
            1 +
            MOTTLING * perlin.noise(x / 2.7, y / 2.7, z / 2.7) +
            banding * perlin.noise(x / 17, y / 1.1, z / 17);

        color
            .fromArray(sums, 5 * vertex)
            .multiplyScalar(shade / count)
            .toArray(colors, 3 * vertex);
    }

    return toGeometry(mesh).setAttribute('color', new BufferAttribute(colors, 3));
}
