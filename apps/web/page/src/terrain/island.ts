/* A floating island with an arch and two rock towers to bring down, as a volume of signed distances.
   All lengths here are in cells, and the shapes count from the island's centre. */

import { Ground } from 'scree';
import type { Field } from 'scree';
import { MathUtils, Vector3 } from 'three';
import { ImprovedNoise } from 'three/addons/math/ImprovedNoise.js';

import { SANDSTONE } from './colors.js';

export const ISLAND_CENTER = new Vector3(62, 46, 62);

const SIZE = [124, 88, 124] as const;
const RADIUS = 52;
const KEEL_DEPTH = 40;
const TURF_DEPTH = 1.6;
const SOIL_DEPTH = 5;
const FILLET = 2;

/** Further from the surface than this, roughness changes nothing that is drawn. */
const ROUGH_SHELL = 6;

const ARCH = { x: -14, z: -16, span: 20, thickness: 4.2 };
const TOWERS = [
    { x: 29, z: -8, height: 30, waist: 2.6, cap: 7 },
    { x: 4, z: 20, height: 16, waist: 2.2, cap: 5 },
];

const perlin = new ImprovedNoise();

function noise(x: number, y: number, z: number, wavelength: number): number {
    return perlin.noise(x / wavelength + 31.4, y / wavelength + 15.9, z / wavelength + 26.5);
}

/** Quicker than Math.hypot, which guards against overflow. */
function length(x: number, y: number, z = 0): number {
    return Math.sqrt(x * x + y * y + z * z);
}

/** The lesser of two distances, with a fillet where they meet: the polynomial smooth minimum. */
function blend(a: number, b: number, fillet: number): number {
    const overlap = Math.max(fillet - Math.abs(a - b), 0);
    return Math.min(a, b) - (overlap * overlap) / (4 * fillet);
}

function toArch(x: number, y: number, z: number): number {
    const toRing = length(x - ARCH.x, 0.8 * (y - 3)) - ARCH.span;
    return length(toRing, 0.8 * (z - ARCH.z)) - ARCH.thickness - 2.5 * (1 - MathUtils.smoothstep(y, 0, 20));
}

function toTower(
    { x: atX, z: atZ, height, waist, cap }: (typeof TOWERS)[number],
    x: number,
    y: number,
    z: number,
) {
    const toAxis = length(x - atX, z - atZ);
    const stem = Math.max(toAxis - waist - 3.5 * (1 - MathUtils.smoothstep(y, 0, 0.7 * height)), y - height);

    return blend(stem, 0.7 * (length(toAxis, 1.6 * (y - height)) - cap), FILLET);
}

function toRocks(x: number, y: number, z: number): number {
    let distance = toArch(x, y, z);

    for (const tower of TOWERS) distance = Math.min(distance, toTower(tower, x, y, z));
    if (distance < ROUGH_SHELL) distance += 1.3 * noise(x, 2.5 * y, z, 9) + 0.5 * noise(x, y, z, 3.5);
    return Math.max(distance, -4 - y);
}

/** What depends on x and z alone. */
function columnAt(x: number, z: number): { top: number; toRim: number } {
    return {
        top: 2 + 7 * noise(x, 0, z, 38) + 1.4 * noise(x, 9, z, 11),
        toRim: length(x, z) - RADIUS + 9 * noise(x, 40, z, 30),
    };
}

function toKeel(toRim: number, x: number, y: number, z: number): number {
    const distance = 0.65 * (toRim + RADIUS * (Math.max(0, -y) / KEEL_DEPTH) ** 1.4);

    return Math.abs(distance) < ROUGH_SHELL
        ? distance + 3 * noise(x, 0.4 * y, z, 10) + 0.7 * noise(x, y, z, 4)
        : distance;
}

function groundAt(depth: number, x: number, y: number, z: number): number {
    if (depth < TURF_DEPTH) return Ground.grass;
    if (depth < SOIL_DEPTH) return Ground.soil;
    return noise(x, y, z, 7) > 0.5 ? Ground.ore : Ground.rock;
}

/** Sampling it once keeps JavaScript out of each edit, which a field that is a function would not. */
export function sampleIsland(): Field {
    const [width, height, depth] = SIZE;
    const samples = new Float32Array(width * height * depth);
    const materials = new Uint8Array(samples.length);

    for (let column = 0; column < width * depth; column++) {
        const [across, along] = [column % width, Math.floor(column / width)];
        const [x, z] = [across - ISLAND_CENTER.x, along - ISLAND_CENTER.z];
        const { top, toRim } = columnAt(x, z);

        for (let up = 0; up < height; up++) {
            const y = up - ISLAND_CENTER.y;
            const land = -blend(top - y, -toKeel(toRim, x, y, z), FILLET);
            const rocks = toRocks(x, y, z);
            const distance = blend(land, rocks, FILLET);
            const sample = across + width * (up + height * along);

            samples[sample] = -distance;
            if (distance < FILLET) materials[sample] = rocks < land ? SANDSTONE : groundAt(top - y, x, y, z);
        }
    }
    return { kind: 'volume', size: SIZE, samples, materials, iso: 0 };
}
