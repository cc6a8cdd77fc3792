// What maps, levels and terrains share, tried on each.

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';

import { createScree } from 'scree';

import { advanceToEnd, areaOf, around, assertNear, assertRefused, box, sum, volumeOf } from './support.js';

const scree = await createScree();

const KINDS = [
    { kind: 'map', create: () => scree.createMap(), load: 'loadMap', measure: areaOf, amount: 200 },
    { kind: 'level', create: () => scree.createLevel(), load: 'loadLevel', measure: volumeOf, amount: 2000 },
    {
        kind: 'terrain',
        create: () => scree.createTerrain({ field: 'empty', bounds: around(24) }),
        load: 'loadTerrain',
        measure: volumeOf,
        amount: 2000,
    },
];

const column = { op: 'add', shape: 'box', at: [-5, 0, -5], to: [5, 20, 5], material: 2 };
const cut = { op: 'subtract', shape: 'box', at: [-8, 8, -8], to: [8, 12, 8] };

// It takes the cube from -100 to 100 into clip space, after moving it along X.
const camera = (x) => ({
    viewProjection: [0.01, 0, 0, 0, 0, 0.01, 0, 0, 0, 0, 0.01, 0, x, 0, 0, 1],
    depthFromMinusOne: true,
});

for (const { kind, create, load, measure, amount } of KINDS) {
    // Marching cubes shaves the edges off a box.
    const tolerance = kind === 'terrain' ? 0.08 * amount : 1e-6;

    function standColumn() {
        const world = create();

        world.edit(column);
        world.update();
        return world;
    }

    describe(`a ${kind}`, () => {
        test('is empty at first', () => {
            const world = create();

            assert.equal(world.kind, kind);
            assert.deepEqual(world.update(), []);
            assert.equal(world.mesh().triangleCount, 0);
            assert.deepEqual(world.createFeed().read(), []);
        });

        test('reports what each edit did', () => {
            const world = create();
            const ids = [column, cut, { ...cut, at: [15, 15, 15], to: [18, 18, 18] }].map((edit) =>
                world.edit(edit),
            );

            assert.equal(world.info().amount, 0);

            const results = world.update();

            assert.deepEqual(
                results.map(({ edit }) => edit),
                ids,
            );
            assert.deepEqual(
                results.map(({ hasChanged }) => hasChanged),
                [true, true, false],
            );
            assert.equal(results[0].amounts[0].material, 2);
            assertNear(results[0].amounts[0].added, amount, tolerance);
            assertNear(results[1].amounts[0].removed, 0.2 * amount, tolerance);
            assertNear(measure(world.mesh()), world.info().amount, 1e-2);
            assertNear(world.info().amount, 0.8 * amount, tolerance);
        });

        test('forgets discarded edits', () => {
            const world = create();

            world.edit(column);
            world.discard();
            assert.deepEqual(world.update(), []);
        });

        test('keeps a reader of its feed up to date', () => {
            const world = standColumn();
            const feed = world.createFeed();
            const shown = new Map();

            for (const edit of [
                cut,
                { op: 'add', shape: 'capsule', at: [9, 0, 0], to: [15, 9, 0], radius: 3 },
            ]) {
                world.edit(edit);
                world.update();

                for (const change of [feed.next(), ...feed.read()]) {
                    assert.equal(shown.has(change.chunk), change.kind !== 'added');

                    if (change.mesh) shown.set(change.chunk, change.mesh);
                    else shown.delete(change.chunk);
                }

                assertNear(sum(shown.values(), measure), world.info().amount, 1e-2);
                assert.equal(feed.next(), undefined);
            }

            world.edit({ op: 'subtract', shape: 'box', at: [-23, -23, -23], to: [23, 23, 23] });
            world.update();

            const last = feed.read();

            assert.deepEqual(new Set(last.map(({ chunk }) => chunk)), new Set(shown.keys()));
            assert.ok(last.every((change) => change.kind === 'removed'));
        });

        test('loses no change to a read with bad options', () => {
            const world = standColumn();
            const feed = world.createFeed();

            assert.throws(() => feed.next({ axes: 'x-up' }), TypeError);
            assert.equal(feed.read().length, world.createFeed().read().length);
        });

        test('feeds collision only within regions', () => {
            const world = standColumn();
            const feed = world.createCollisionFeed();

            assert.deepEqual(feed.read(), []);
            feed.setRegion(3, around(22));
            world.update();

            const added = feed.read();

            assertNear(
                sum(added, ({ mesh }) => measure(mesh)),
                world.info().amount,
                1e-2,
            );

            if (kind === 'terrain') assertRefused(() => world.collider(added[0].chunk), 'unsupported');
            else assert.ok(added.some(({ chunk }) => world.collider(chunk).hulls.length > 0));

            feed.setRegion(3, null);
            assert.deepEqual(
                feed.read().map((change) => change.kind),
                added.map(() => 'removed'),
            );
        });

        test('answers queries', () => {
            const world = standColumn();
            const ray = { from: [-20, 10.5, 0.5], direction: [2, 0, 0] };
            const hit = world.queryRay({ ...ray, maxDistance: Infinity });

            assert.deepEqual(world.queryPoint({ x: 1, y: 10, z: 1 }), { isSolid: true, material: 2 });
            assert.equal(world.queryPoint([9, 10, 0]).isSolid, false);
            assertNear(hit.distance, 15, 0.05);
            assertNear(hit.normal.x, -1, 0.05);
            assert.equal(world.queryRay({ ...ray, maxDistance: 10 }), undefined);
            assert.ok(world.queryBox(around(22)).includes(hit.chunk));
            assert.ok(world.queryFrustum(camera(0)).includes(hit.chunk));
            assert.deepEqual(world.queryFrustum(camera(1e6)), []);
            assert.equal(world.overlaps(around(2)), true);
            assert.equal(world.overlaps(box([10, 10, -1], [12, 12, 1])), false);
        });

        test('drops what no anchor holds, as a piece that lasts for one update', () => {
            const world = standColumn();

            world.setAnchor(0, around(1));
            world.edit({ ...cut, detach: true });

            const [{ pieces }] = world.update();
            const kept = pieces[0].retain();

            assert.equal(pieces.length, 1);
            assertNear(kept.center.y, 16, 0.1);
            assertNear(kept.volume, 0.4 * amount, tolerance);

            world.update();
            assertRefused(() => pieces[0].mesh(), 'bad-state', /disposed/);
            world.dispose();
            assertNear(measure(kept.mesh()), kept.volume, 1e-2);
        });

        test('spares an indestructible material', () => {
            const world = standColumn();

            world.setMaterial(2, { color: 0xff8000ff });
            world.setMaterial(2, { indestructible: true });
            world.edit(cut);

            assert.deepEqual(world.getMaterial(2), { indestructible: true, color: 0xff8000ff });
            assert.equal(world.update()[0].hasChanged, false);
        });

        test('goes back to a snapshot, but not to that of another world', () => {
            const world = standColumn();
            const [hash, snapshot] = [world.hash(), world.snapshot()];

            world.edit(cut);
            world.update();
            assert.notEqual(world.hash(), hash);

            world.restore(snapshot);
            assert.equal(world.hash(), hash);
            assertRefused(() => create().restore(snapshot), 'invalid-argument');
        });

        test('is saved and loaded', () => {
            const world = standColumn();
            const save = world.save();
            const inside = new Uint8Array([1, 2, 3, ...save, 4]).subarray(3, -1);

            assert.equal(scree.saveKind(save), kind);
            assert.equal(scree[load](inside).hash(), world.hash());
        });

        test('updates in steps to the same state, and shows nothing before the last', () => {
            const [stepped, finished, direct] = [standColumn(), standColumn(), standColumn()];
            const before = stepped.hash();

            for (const world of [stepped, finished, direct]) world.edit(cut);

            assert.equal(stepped.advance(0), undefined);
            assert.equal(finished.advance(0), undefined);
            assert.equal(stepped.hash(), before);

            const results = direct.update();

            assert.deepEqual(advanceToEnd(stepped).result, results);
            assert.deepEqual(finished.update(), results);
            assert.deepEqual(finished.advance(Infinity), []);
            assert.equal(stepped.hash(), direct.hash());
        });

        test('abandons an update, and has its edits queued again', () => {
            const [world, direct] = [standColumn(), standColumn()];
            const before = world.hash();

            for (const each of [world, direct]) each.edit(cut);

            assert.equal(world.advance(0), undefined);
            world.abandon();
            assert.equal(world.hash(), before);
            world.setAnchor(0, null);
            direct.setAnchor(0, null);

            assert.deepEqual(advanceToEnd(world).result, direct.update());
            assert.equal(world.hash(), direct.hash());
        });

        test(kind === 'map' ? 'gives no solid' : 'gives a solid to fracture', () => {
            const world = standColumn();

            if (kind === 'map') return assertRefused(() => world.toSolid(), 'unsupported');

            assertNear(world.toSolid().info().volume, amount, tolerance);
            assertNear(world.toSolid(around(10)).info().volume, amount / 2, tolerance);
        });
    });
}
