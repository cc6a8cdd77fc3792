// What only maps do.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { createScree } from 'scree';

import { around, assertNear, ringArea, sum } from './support.js';

const scree = await createScree();
const square = (low, high) => [low, low, high, low, high, high, low, high];

function mapOf(...edits) {
    const map = scree.createMap();

    edits.forEach((edit) => map.edit({ op: 'add', ...edit }));
    map.update();
    return map;
}

test('a polygon has rings and a fill rule', () => {
    const frame = { shape: 'polygon', points: [...square(0, 10), ...square(2, 8)], ringSizes: [4, 4] };
    const triangle = { shape: 'polygon', points: [[0, 0], [4, 0], { x: 0, y: 3 }] };

    assert.equal(mapOf(frame).info().amount, 64);
    assert.equal(mapOf({ ...frame, fillRule: 'non-zero' }).info().amount, 100);
    assert.equal(mapOf({ ...frame, fillRule: 'negative' }).info().amount, 0);
    assert.equal(mapOf(triangle).info().amount, 6);
});

test('each operation has its effect', () => {
    const first = { shape: 'rect', at: [0, 0], to: [4, 1] };
    const areaAfter = (op) => mapOf(first, { op, shape: 'rect', at: [3, 0], to: [6, 1] }).info().amount;

    assert.deepEqual(['add', 'subtract', 'intersect', 'xor', 'paint'].map(areaAfter), [6, 3, 1, 5, 4]);
});

test('the outline has holes, and materials on request', () => {
    const map = mapOf(
        { shape: 'rect', at: [0, 0], to: [10, 10] },
        { shape: 'rect', at: [10, 0], to: [12, 10], material: 5 },
        { op: 'subtract', shape: 'circle', at: [5, 5], radius: 2, segments: 4 },
    );

    const measure = ({ material, rings }) => [material, ...rings.map((ring) => ringArea(ring, 2))];

    assert.deepEqual(map.outline().map(measure), [[0, 120, -8]]);
    assert.deepEqual(map.outline({ byMaterial: true }).map(measure), [
        [0, 100, -8],
        [5, 20],
    ]);
});

test('a collider has polygons and chains', () => {
    const map = mapOf({ shape: 'rect', at: [1, 1], to: [5, 4], material: 3 });
    const [chunk] = map.queryBox(around(10));
    const { hulls, chains } = map.collider(chunk, { origin: [0, 0] });

    assert.equal(
        sum(hulls, ({ points }) => ringArea(points, 3)),
        12,
    );
    assert.equal(chains.length, 1);
    assert.equal(chains[0].isLoop, true);
    assert.equal(ringArea(chains[0].points, 3), 12);
    assert.equal(Math.max(...chains[0].points), 5);
    assert.deepEqual([...chains[0].materials], [3, 3, 3, 3]);
});

test('long lists come whole', () => {
    const map = scree.createMap({ chunkVertices: 16, cloudPoints: 500 });

    map.scatter({ seed: 4, rectangles: 60, circles: 60 });
    assert.equal(map.update().length, 120);

    const cloud = map.cloud();
    const { cellCount, chunkCount, amount } = map.info();

    assert.ok(chunkCount > 200);
    assert.equal(map.cells().length, cellCount);
    assert.equal(new Set(map.queryBox(around(1e4))).size, chunkCount);
    assert.equal(cloud.length, 1000);
    assert.equal(map.queryPoint(cloud.subarray(-2)).isSolid, true);
    assertNear(
        sum(
            map.outline().flatMap(({ rings }) => rings),
            (ring) => ringArea(ring, 2),
        ),
        amount,
        1e-3,
    );
});
