// Disposal, and the module's memory as it grows and runs out.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { createScree } from 'scree';

import { around, assertNear, assertRefused, boxMesh, volumeOf } from './support.js';

const mesh = boxMesh();
const ball = { op: 'add', shape: 'sphere', at: [0, 0, 0], radius: 2, segments: 8 };

function makeOneOfEach(scree) {
    const solid = scree.createSolid(mesh);
    const pattern = scree.createPattern({ count: 3 });
    const fracture = solid.fracture(pattern);
    const map = scree.createMap();

    return [
        solid,
        pattern,
        fracture,
        solid.beginFracture(pattern),
        solid.toPiece(),
        solid.toStructure(),
        scree.loadPieces(fracture.save()),
        map.createFeed(),
        map.createCollisionFeed(),
        map.snapshot(),
        map,
        scree.createLevel(),
        scree.createTerrain({ field: (x, y) => y }),
    ];
}

/** One round for each kind of geometry. Each makes all that its kind can, fails once, and cleans up. */
const ROUNDS = [
    (scree, seed) => {
        const solid = scree.createSolid(mesh);
        const pattern = scree.createPattern({ count: 3, seed });
        const fracture = solid.fracture(pattern, { oneHullEach: true });
        const pending = solid.beginFracture(pattern);
        const [piece] = fracture;

        pending.advance(0);
        piece.mesh();
        piece.collider();
        assert.throws(() => scree.createSolid({ positions: new Float32Array(9 * 500) }));
        return [
            solid,
            pattern,
            piece.retain(),
            piece.toSolid(),
            scree.loadPieces(fracture.save()),
            fracture,
            pending,
        ];
    },

    (scree) => {
        const map = scree.createMap();

        map.setAnchor(0, around(0.1));
        map.edit(ball);
        map.edit({ op: 'subtract', shape: 'rect', at: [0.5, -3], to: [1, 3], detach: true });
        assert.equal(map.update()[1].pieces.length, 1);
        map.collider(map.createFeed().next().chunk);
        map.outline();
        assert.throws(() => map.collider(map.queryBox(around(1))[0], { axes: 'none' }));
        return [map, map.snapshot(), scree.loadMap(map.save())];
    },

    (scree) => {
        const level = scree.createLevel();
        const id = level.addBrush({ shape: 'box', box: around(1) });

        level.update();
        level.faces(id);
        level.mesh();
        level.edit(ball);
        level.advance(0);
        assert.throws(() =>
            level.addBrushes([
                { shape: 'wedge', box: around(1) },
                { shape: 'box', box: around(0) },
            ]),
        );
        return [level];
    },

    (scree) => {
        const terrain = scree.createTerrain({ field: (x, y) => y });

        terrain.queryPoint([0, 1, 0]);
        terrain.createCollisionFeed().setRegion(0, around(1));
        assert.throws(() => scree.loadTerrain(terrain.save()));
        return [terrain];
    },

    (scree) => {
        const solid = scree.createSolid(mesh);
        const impactPattern = scree.createPattern({
            kind: 'planes',
            planes: [{ normal: [1, 0, 0], offset: 0 }],
        });
        const structure = solid.toStructure({ impactPattern });

        structure.parts();
        structure.hit({ at: [0.5, 0, 0], radius: 0.6 });
        assert.throws(() => structure.hit({ at: [NaN, 0, 0] }));
        return [solid, impactPattern, structure, structure.fromDebris(structure.update().debris[0])];
    },
];

test('ten thousand rounds of creating and disposing leave memory flat', async () => {
    const scree = await createScree();

    function play(count) {
        for (let round = 0; round < count; round++) {
            ROUNDS[round % ROUNDS.length](scree, round % 20).forEach((made) => made.dispose());
        }

        return scree.memory();
    }

    const warm = play(100);

    assert.equal(warm.objects, 0);
    assert.deepEqual(play(10000), warm);
});

test('every method of a disposed object throws', async () => {
    const scree = await createScree();
    const ignored = ['constructor', 'dispose', 'release', 'use', 'own', 'destroy'];

    // Some methods check their argument first.
    const argumentOf = { advance: 0, hit: { at: [0, 0, 0] } };

    for (const made of makeOneOfEach(scree)) {
        made.dispose();
        made.dispose();
        assert.equal(made.disposed, true);

        for (
            let type = Object.getPrototypeOf(made);
            type !== Object.prototype;
            type = Object.getPrototypeOf(type)
        ) {
            for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(type))) {
                if (typeof value !== 'function' || ignored.includes(name)) continue;

                assertRefused(
                    () => made[name](argumentOf[name]),
                    'bad-state',
                    RegExp(`^the ${made.kind} has been`),
                );
            }
        }
    }

    assert.equal(scree.memory().objects, 0);
});

test('a disposed argument throws', async () => {
    const scree = await createScree();
    const [solid, pattern, fracture] = makeOneOfEach(scree);

    pattern.dispose();
    fracture.pieces[1].dispose();
    assertRefused(() => solid.fracture(pattern), 'bad-state', /pattern has been disposed of/);
    assertRefused(() => fracture.save(), 'bad-state', /piece has been disposed of/);
});

test('pieces and feeds go with their owners, and a retained piece stays', async () => {
    const scree = await createScree();
    const fracture = scree.createSolid(mesh).fracture(scree.createPattern({ count: 3 }));
    const kept = fracture.pieces[0].retain();
    const map = scree.createMap();
    const feed = map.createFeed();

    fracture[Symbol.dispose]();
    map[Symbol.dispose]();

    assert.ok(fracture.pieces.every((piece) => piece.disposed));
    assertRefused(() => feed.read(), 'bad-state', /feed has been disposed of/);
    assertNear(volumeOf(kept.mesh()), kept.volume);
});

test('disposing of an instance disposes of all that it made', async () => {
    const scree = await createScree();
    const made = makeOneOfEach(scree);

    scree[Symbol.dispose]();
    assert.ok([scree, ...made].every((each) => each.disposed));
    assertRefused(() => made[0].info(), 'bad-state', /instance of scree has been disposed of/);
    assertRefused(() => scree.createMap(), 'bad-state');
    made.forEach((each) => each.dispose());
});

test('what was handed out is a copy, and outlives growth and disposal', async () => {
    const scree = await createScree();
    const solid = scree.createSolid(mesh).decompose();
    const piece = solid.toPiece();
    const take = () => ({ mesh: piece.mesh(), collider: piece.collider(), save: solid.save() });
    const taken = take();
    const expected = structuredClone(taken);
    const { heapBytes } = scree.memory();

    take().mesh.positions.fill(0);
    scree.inspectMesh({ positions: new Float32Array((3 * heapBytes) / 4), indices: [0, 1, 2] });
    assert.ok(scree.memory().heapBytes > 2 * heapBytes);
    assert.deepEqual(take(), expected);

    scree.dispose();
    assert.deepEqual(taken, expected);
    assert.equal(taken.mesh.indices.buffer.byteLength, taken.mesh.indices.byteLength);
});

test('beyond the memory limit a call throws, and the instance goes on', async () => {
    const scree = await createScree({ memoryLimit: 2 << 20 });
    const solid = scree.createSolid(mesh);
    const map = scree.createMap();

    assertRefused(() => scree.createPattern({ count: 100000 }), 'out-of-memory');
    map.scatter({ circles: 1000, rectangles: 1000 });
    assertRefused(() => map.update(), 'out-of-memory');
    assertRefused(() => map.advance(Infinity), 'out-of-memory');
    map.discard();
    map.edit(ball);

    assert.equal(map.advance(Infinity).length, 1);
    assert.equal(solid.fracture(scree.createPattern({ count: 5 })).pieces.length, 5);
});

test('an array that no module could hold is out of memory', async () => {
    const scree = await createScree();

    for (const length of [2 ** 30 - 1, 3 * 2 ** 40]) {
        assertRefused(() => scree.createSolid({ positions: { length }, indices: [] }), 'out-of-memory');
    }
});
