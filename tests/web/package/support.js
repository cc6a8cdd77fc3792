// Shapes and measures that the package's tests share.

import assert from 'node:assert/strict';

import { ScreeError } from 'scree';

export const box = (min, max) => ({ min, max });
export const around = (reach) => box([-reach, -reach, -reach], [reach, reach, reach]);

export function boxMesh(min = [-1, -1, -1], max = [1, 1, 1]) {
    const corners = [0, 1, 2, 3, 4, 5, 6, 7].map((corner) =>
        [0, 1, 2].map((axis) => (corner & (1 << axis) ? max : min)[axis]),
    );

    const sides = [
        [0, 4, 6, 2],
        [1, 3, 7, 5],
        [0, 1, 5, 4],
        [2, 6, 7, 3],
        [0, 2, 3, 1],
        [4, 5, 7, 6],
    ];

    return {
        positions: new Float32Array(corners.flat()),
        indices: new Uint16Array(sides.flatMap(([a, b, c, d]) => [a, b, c, a, c, d])),
    };
}

export const sum = (items, measure) => [...items].reduce((total, item) => total + measure(item), 0);

function trianglesOf({ positions, points = positions, indices }, { x, y, z }) {
    const corner = (index) => [points[3 * index] + x, points[3 * index + 1] + y, points[3 * index + 2] + z];

    return Array.from({ length: indices.length / 3 }, (_, triangle) =>
        Array.from(indices.subarray(3 * triangle, 3 * triangle + 3), corner),
    );
}

/** Of a mesh or a hull; below zero if it is inside out. */
export function volumeOf(shape, origin = shape.origin ?? { x: 0, y: 0, z: 0 }) {
    const determinant = ([a, b, c]) =>
        a[0] * (b[1] * c[2] - b[2] * c[1]) +
        a[1] * (b[2] * c[0] - b[0] * c[2]) +
        a[2] * (b[0] * c[1] - b[1] * c[0]);

    return sum(trianglesOf(shape, origin), determinant) / 6;
}

/** Of a mesh's shadow on the plane z = 0. */
export function areaOf(mesh) {
    const cross = ([a, b, c]) => (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);

    return sum(trianglesOf(mesh, mesh.origin), cross) / 2;
}

/** Of a ring of points that have `width` coordinates each. */
export function ringArea(points, width) {
    let twice = 0;

    for (let at = 0; at < points.length; at += width) {
        const next = (at + width) % points.length;

        twice += points[at] * points[next + 1] - points[next] * points[at + 1];
    }

    return twice / 2;
}

export function assertNear(actual, expected, tolerance = 1e-5) {
    assert.ok(
        Math.abs(actual - expected) <= tolerance,
        `${actual} is not within ${tolerance} of ${expected}`,
    );
}

export function assertRefused(action, code, message = /./) {
    assert.throws(action, (error) => {
        assert.ok(error instanceof ScreeError, error.stack);
        assert.equal(error.code, code, error.message);
        assert.match(error.message, message);
        return true;
    });
}

/** Calls `advance` until it gives something, and says how often that took. */
export function advanceToEnd(work) {
    for (let steps = 1; ; steps++) {
        const result = work.advance(0);

        if (result) return { result, steps };
    }
}
