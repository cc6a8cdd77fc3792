// What only levels do.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { createScree, Volume } from 'scree';

import { around, assertNear, assertRefused, box, sum, volumeOf } from './support.js';

const scree = await createScree();
const cube = { shape: 'box', box: around(1) };

function levelOf(...brushes) {
    const level = scree.createLevel();

    level.addBrushes(brushes);
    level.update();
    return level;
}

test('each shape has its volume', () => {
    const [o, x, y, z] = [
        [0, 0, 0],
        [6, 0, 0],
        [0, 6, 0],
        [0, 0, 6],
    ];
    const corners = [o, y, x, o, x, z, o, z, y, x, y, z];
    const decimals = corners.flat().map((value) => ({ digits: 100 * value, places: 2 }));

    const planes = [
        [-1, 0, 0],
        [0, -1, 0],
        [0, 0, -1],
    ].map((normal) => ({ normal, offset: 0 }));

    for (const [brush, volume] of [
        [cube, 8],
        [{ ...cube, shape: 'wedge' }, 4],
        [{ ...cube, shape: 'cylinder', segments: 4 }, 4],
        [{ ...cube, shape: 'cone', segments: 4 }, 4 / 3],
        [{ shape: 'hull', points: [o, x, y, z].flat() }, 36],
        [{ shape: 'points', points: corners }, 36],
        [{ shape: 'points', decimals }, 36],
        [{ shape: 'planes', planes: [...planes, { normal: [1, 1, 1], offset: 6 }] }, 36],
    ]) {
        assertNear(levelOf(brush).info().amount, volume);
    }

    assertNear(levelOf({ ...cube, shape: 'sphere', segments: 32 }).info().amount, (4 / 3) * Math.PI, 0.1);
});

test('brushes fill, convert and look up volumes, in the order of time', () => {
    const flood = {
        shape: 'box',
        box: around(3),
        action: 'convert',
        fromVolume: Volume.air,
        volume: Volume.water,
    };
    const swap = { shape: 'box', box: around(3), action: 'table', table: [Volume.solid, Volume.air] };
    const volumesOf = (level) => [0, 2, 4].map((x) => level.queryVolume([x, 0, 0]).volume);

    assert.deepEqual(volumesOf(levelOf(cube, flood)), [Volume.solid, Volume.water, Volume.air]);
    assert.deepEqual(volumesOf(levelOf(cube, swap)), [Volume.air, Volume.solid, Volume.air]);
    assert.deepEqual(volumesOf(levelOf(cube, flood, swap)), [Volume.air, Volume.water, Volume.air]);
    assert.equal(levelOf(cube, { ...cube, volume: Volume.air }).info().amount, 0);
    assert.equal(levelOf(cube, { ...cube, volume: Volume.air, time: -1 }).info().amount, 8);
});

test('a room is dug out of a solid void', () => {
    const level = levelOf({ ...cube, volume: Volume.air });

    level.setVoid(Volume.solid);
    level.update();
    assert.equal(level.info().voidVolume, Volume.solid);
    assertNear(volumeOf(level.mesh()), -8);
});

test('a change keeps what it leaves out', () => {
    const level = levelOf({
        ...cube,
        material: 4,
        time: -7,
        userData: 2n ** 64n - 1n,
        styles: [{ material: 300 }],
    });
    const [id] = level.brushes();
    const before = level.getBrush(id);
    const transform = [2, 0, 0, 10, 0, 1, 0, 0, 0, 0, 1, 0];

    level.changeBrush(id, { transform });
    level.update();

    assert.deepEqual([before.material, before.time, before.userData], [4, -7, 2n ** 64n - 1n]);
    assert.deepEqual(level.getBrush(id), { ...before, transform });
    assert.deepEqual(level.rebuiltBrushes(), [id]);
    assert.deepEqual([level.info().bounds.min.x, level.info().amount], [8, 16]);
    assert.deepEqual([...new Set(level.mesh().materials)], [300]);

    level.changeBrush(id, { ...before, shape: 'wedge', box: around(1) });
    level.update();
    assert.equal(level.info().amount, 4);

    level.removeBrush(id);
    level.update();
    assert.deepEqual(level.brushes(), []);
});

test('a transform may be a whole matrix, column by column', () => {
    const columns = [0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 5, 6, 7, 1];
    const rows = [0, -1, 0, 5, 1, 0, 0, 6, 0, 0, 1, 7];

    assert.deepEqual(levelOf({ ...cube, transform: columns }).getBrush(1).transform, rows);
    assert.throws(() => levelOf({ ...cube, transform: [...rows, 0, 0, 0, 1] }), /column by column/);
});

test('one bad brush keeps the others out, and is named', () => {
    const level = scree.createLevel();
    const flat = { shape: 'box', box: box([0, 0, 0], [1, 0, 1]) };

    assertRefused(() => level.addBrush(flat), 'bad-data');
    assert.throws(() => level.addBrushes([cube, flat, cube]), { code: 'bad-data', element: 1 });
    level.update();
    assert.deepEqual(level.brushes(), []);
});

test('the drawn fragments of the faces make up the surface', () => {
    const level = levelOf(cube, { shape: 'box', box: box([0, 0, 0], [2, 2, 2]) });
    const { faces, bounds } = level.faces(1);
    const fragments = level
        .brushes()
        .flatMap((id) => level.faces(id).faces.flatMap((face) => face.fragments));

    assert.deepEqual(bounds.max, { x: 1, y: 1, z: 1 });
    assert.deepEqual(faces[1].plane, { normal: { x: 1, y: 0, z: 0 }, offset: 1 });
    assert.deepEqual(
        faces.map(({ points }) => points.length),
        [12, 12, 12, 12, 12, 12],
    );
    assert.ok(fragments.some(({ isDrawn }) => !isDrawn));
    assertNear(
        sum(
            fragments.filter(({ isDrawn }) => isDrawn),
            volumeOf,
        ),
        15,
    );
});

test('queries find every brush and surface, however many', () => {
    const level = levelOf(
        ...Array.from({ length: 100 }, (_, at) => ({
            ...cube,
            transform: [1, 0, 0, 4 * at, 0, 1, 0, 0, 0, 0, 1, 0],
        })),
    );
    const ray = { from: [-10, 0.1, 0.2], direction: [1, 0, 0] };
    const hits = level.querySurfaces(ray);
    const viewProjection = [0.1, 0, 0, 0, 0, 0.1, 0, 0, 0, 0, 0.1, 0, 0, 0, 0, 1];

    assert.equal(hits.length, 200);
    assert.deepEqual([hits[199].brush, hits[199].distance, hits[199].volumeAfter], [100, 407, Volume.air]);
    assert.deepEqual(level.querySurfaces(ray, 40), hits.slice(0, 40));
    assert.equal(level.queryBrushesInBox(around(1000)).length, 100);
    assert.deepEqual(
        level.queryBrushesInFrustum({ viewProjection, depthFromMinusOne: true }).sort(),
        [1, 2, 3],
    );
});
