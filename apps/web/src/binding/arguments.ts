// Arguments and results that several classes share.

import * as layouts from '../generated/layouts.js';
import type { Points, Vec3Like } from '../types/geometry.js';
import type { Ray } from '../types/world.js';
import { checkGiven, checkNumber, checkObject, countItems, lengthOf } from './checks.js';
import type { Heap } from './heap.js';

export function putPoints(
    heap: Heap,
    points: Points,
    width: 2 | 3,
    name: string,
): [address: number, count: number] {
    if (lengthOf(points, name) > 0 && typeof points[0] === 'object') {
        const codec = width === 2 ? layouts.vec2 : layouts.vec3;

        return [heap.putList(codec, points as Vec3Like[], name), points.length];
    }

    const count = countItems(points, name, width);

    return [heap.putNumbers(Float64Array, points as ArrayLike<number>, name), count];
}

export function putRay(heap: Heap, ray: Ray): number {
    checkGiven(checkObject(ray, 'ray').from, 'ray.from');

    const maxDistance = ray.maxDistance === Infinity ? undefined : ray.maxDistance;

    return heap.put(layouts.ray, { ...ray, maxDistance }, 'ray');
}

/** The time, on the clock of performance.now, by which some work should stop. */
export function deadlineAfter(milliseconds: number): number {
    if (!(checkNumber(milliseconds, 'milliseconds') >= 0)) {
        throw new RangeError(`milliseconds must be 0 or more, but is ${milliseconds}`);
    }

    return performance.now() + milliseconds;
}

export function formatHash(hash: bigint): string {
    return hash.toString(16).padStart(16, '0');
}
