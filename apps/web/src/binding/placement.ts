// Brings copies of meshes and colliders to the origin, axes and winding that the caller asks for.

import * as c from '../generated/constants.js';
import type { Axes, MeshOptions, Vec3 } from '../types/geometry.js';
import { checkBoolean, checkNoneLeft, checkObject } from './checks.js';
import { Choice } from './choice.js';
import { toVec3 } from './structs.js';

const AXES = new Choice<Axes>({
    'y-up': c.SCREE_AXES_Y_UP,
    'z-up': c.SCREE_AXES_Z_UP,
    'y-up-left-handed': c.SCREE_AXES_Y_UP_LEFT_HANDED,
    'z-up-left-handed': c.SCREE_AXES_Z_UP_LEFT_HANDED,
});

export function reverseTriangles(indices: Uint32Array): void {
    for (let first = 0; first < indices.length; first += 3) {
        const second = indices[first + 1];

        indices[first + 1] = indices[first + 2];
        indices[first + 2] = second;
    }
}

/** The methods change an array in place, and return it. */
export class Placement {
    /** Undefined if each mesh keeps its own. */
    readonly newOrigin: Vec3 | undefined;

    readonly #negatesZ: boolean;
    readonly #swapsYAndZ: boolean;
    readonly #isReversed: boolean;

    constructor(options: MeshOptions) {
        const { origin, axes = 'y-up', reverseWinding = false, ...rest } = checkObject(options, 'options');
        const chosen = AXES.numberOf(axes, 'options.axes');

        checkNoneLeft(rest, 'options');

        this.newOrigin = origin === undefined ? undefined : toVec3(origin, 'options.origin');
        this.#negatesZ = chosen === c.SCREE_AXES_Z_UP || chosen === c.SCREE_AXES_Y_UP_LEFT_HANDED;
        this.#swapsYAndZ = chosen === c.SCREE_AXES_Z_UP || chosen === c.SCREE_AXES_Z_UP_LEFT_HANDED;
        this.#isReversed = checkBoolean(reverseWinding, 'options.reverseWinding');

        if (this.newOrigin && !Object.values(this.newOrigin).every(Number.isFinite)) {
            throw new RangeError('options.origin must be finite');
        }
    }

    origin(oldOrigin: Vec3): Vec3 {
        const from = this.newOrigin ?? oldOrigin;
        const [x, y, z] = this.directions([from.x, from.y, from.z]);

        return { x, y, z };
    }

    points<T extends Float32Array>(points: T, oldOrigin: Vec3): T {
        if (this.newOrigin) {
            const x = oldOrigin.x - this.newOrigin.x;
            const y = oldOrigin.y - this.newOrigin.y;
            const z = oldOrigin.z - this.newOrigin.z;

            for (let at = 0; at < points.length; at += 3) {
                points[at] += x;
                points[at + 1] += y;
                points[at + 2] += z;
            }
        }

        return this.directions(points);
    }

    directions<T extends Float32Array | number[]>(vectors: T): T {
        if (!this.#negatesZ && !this.#swapsYAndZ) return vectors;

        for (let at = 0; at < vectors.length; at += 3) {
            const y = vectors[at + 1];
            const z = this.#negatesZ ? 0 - vectors[at + 2] : vectors[at + 2];

            vectors[at + 1] = this.#swapsYAndZ ? z : y;
            vectors[at + 2] = this.#swapsYAndZ ? y : z;
        }

        return vectors;
    }

    triangles<T extends Uint32Array>(indices: T): T {
        if (this.#isReversed) reverseTriangles(indices);

        return indices;
    }
}
