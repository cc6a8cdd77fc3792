// What only terrains do: fields, with those written in JavaScript, and viewers.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { createScree, Ground } from 'scree';

import { around, assertNear, assertRefused } from './support.js';

const scree = await createScree();
const bounds = around(16);
const ball = (radius) => (x, y, z) => Math.hypot(x - 3, y - 2, z + 1) - radius;
const ballVolume = (radius) => (4 / 3) * Math.PI * radius ** 3;
const dig = { op: 'subtract', shape: 'sphere', at: [3, 10, -1], radius: 4 };

function terrainOf(field, options = { bounds }) {
    const terrain = scree.createTerrain({ field, ...options });

    terrain.update();
    return terrain;
}

const heightAt = (terrain, x, z) => terrain.queryRay({ from: [x, 200, z], direction: [0, -1, 0] }).point.y;

test('the named fields differ, and follow their options', () => {
    const fields = [
        'hills',
        'plain',
        'asteroid',
        'planet',
        'empty',
        { kind: 'noise' },
        { kind: 'noise', ridged: true },
    ];
    const asteroid = terrainOf({ kind: 'asteroid', radius: 8 }, { cellSize: 0.5 });

    assert.equal(new Set(fields.map((field) => scree.createTerrain({ field }).hash())).size, fields.length);
    assertNear(asteroid.info().bounds.max.x, 4, 1.5);
    assert.ok([Ground.rock, Ground.ore].includes(asteroid.queryPoint([0, 0, 0]).material));
    assertNear(
        heightAt(scree.createTerrain({ field: { kind: 'noise', ground: 50, relief: 0.1 } }), 5, 5),
        50,
        1,
    );
});

test('heights run along X and then Z', () => {
    const samples = Array.from({ length: 8 * 5 }, (_, at) => 10 + 0.5 * (at % 8) + Math.floor(at / 8));
    const terrain = terrainOf(
        { kind: 'heights', samples, size: [8, 5], materials: samples.map(() => 9) },
        {},
    );

    assertNear(heightAt(terrain, 5, 2), 14.5, 0.05);
    assert.equal(terrain.queryPoint([5, 13, 2]).material, 9);
});

test('a volume is solid above its iso value', () => {
    const samples = new Uint8Array(4 * 5 * 6);

    samples[1 + 4 * (2 + 5 * 3)] = 100;

    const { center, volume } = terrainOf({ kind: 'volume', samples, size: [4, 5, 6], iso: 50 }, {}).info();

    assertNear(volume, 1 / 6, 0.01);
    assert.deepEqual(Object.values(center).map(Math.round), [1, 2, 3]);
});

test('each terrain calls its own function', () => {
    const [small, large] = [5, 10].map((radius) => scree.createTerrain({ field: ball(radius), bounds }));

    large.update();
    small.update();
    assertNear(small.info().volume / ballVolume(5), 1, 0.03);
    assertNear(large.info().volume / ballVolume(10), 1, 0.03);
    assert.deepEqual(Object.values(large.info().center).map(Math.round), [3, 2, -1]);
});

test('a function by points and one by blocks give the same terrain, at every level of detail', () => {
    const distance = (x, y, z) => y - 0.25 * x + 0.125 * z;
    const material = (x) => (x > 0 ? 7 : 1);

    function fill({ origin, size, step, distances, materials }) {
        for (let at = 0; at < distances.length; at++) {
            const cell = [
                at % size[0],
                Math.floor(at / size[0]) % size[1],
                Math.floor(at / size[0] / size[1]),
            ];
            const point = cell.map((count, axis) => origin[axis] + step * count);

            distances[at] = distance(...point);
            materials[at] = material(...point);
        }
    }

    const [byPoints, byBlocks] = [
        { kind: 'function', distance, material, maxSlope: 1.1 },
        { kind: 'blocks', fill, maxSlope: 1.1 },
    ].map((field) => {
        const terrain = scree.createTerrain({ field, bounds: { min: [-20, -60, 2], max: [200, 60, 10] } });

        terrain.setViewer(0, { at: [0, 0, 0], radius: 250, detail: 64 });
        terrain.update();
        return terrain;
    });

    const widths = byPoints
        .createFeed()
        .read()
        .map((change) => change.bounds.max.x - change.bounds.min.x);

    assert.ok(new Set(widths).size > 1);
    assert.deepEqual(byBlocks.mesh(), byPoints.mesh());
    assert.equal(byPoints.queryPoint([5, -5, 5]).material, 7);
});

test('a budget spreads the meshing over updates, and a viewer takes its chunks away', () => {
    const terrain = scree.createTerrain({ budget: 2 });
    let updates = 0;

    terrain.setViewer(5, { at: [0, 0, 0], radius: 40 });

    do {
        terrain.update();
        updates++;
    } while (!terrain.info().isSettled);

    assert.ok(updates > 2 && terrain.info().triangleCount > 0);

    terrain.setViewer(5, null);
    terrain.update();
    assert.equal(terrain.mesh().triangleCount, 0);
});

test('a save needs its function again', () => {
    const terrain = terrainOf(ball(10));

    terrain.edit(dig);
    terrain.update();
    assertRefused(() => scree.loadTerrain(terrain.save()), 'invalid-argument', /function/);

    const loaded = scree.loadTerrain(terrain.save(), { field: ball(10) });

    loaded.update();
    assert.equal(loaded.hash(), terrain.hash());
    assert.equal(loaded.info().volume, terrain.info().volume);
});

test("a field's exception reaches the caller, and nothing of a failed update is kept", () => {
    const failure = new Error('no such place');
    let isBroken = false;

    function field(x, y, z) {
        if (isBroken) throw failure;

        return ball(10)(x, y, z);
    }

    const terrain = scree.createTerrain({ field });
    const { objects } = scree.memory();

    terrain.edit(dig);
    terrain.update();

    const hash = terrain.hash();

    isBroken = true;
    assert.throws(() => terrain.queryPoint([100, 0, 0]), failure);
    assert.throws(() => terrain.toSolid(around(100)), failure);
    assert.equal(scree.memory().objects, objects);

    terrain.edit({ ...dig, op: 'add', at: [100, 0, 0] });
    assert.throws(() => terrain.update(), failure);

    isBroken = false;
    assert.equal(terrain.hash(), hash);

    const twin = scree.loadTerrain(terrain.save(), { field });

    twin.edit({ ...dig, op: 'add', at: [100, 0, 0] });
    assert.deepEqual(terrain.update()[0].amounts, twin.update()[0].amounts);
    assert.notEqual(terrain.hash(), hash);
    assert.equal(terrain.hash(), twin.hash());
    twin.dispose();
    terrain.dispose();
});

test('a field that gives no number, or calls scree, is an error', () => {
    const terrain = scree.createTerrain({ field: () => terrain.dispose(), bounds });

    assertRefused(() => terrain.update(), 'bad-state', /cannot be called/);
    assert.equal(terrain.disposed, false);
    assert.throws(() => terrainOf(() => undefined), /distance must be a number/);
    assert.throws(() => terrainOf({ kind: 'function', distance: ball(5), material: () => 256 }), RangeError);
});

test('the arrays of a block are harmless once it is filled', () => {
    const kept = [];
    const terrain = terrainOf({ kind: 'blocks', fill: ({ distances }) => kept.push(distances.fill(-1)) });
    const mesh = terrain.mesh();

    assert.ok(kept.every((distances) => distances.buffer.byteLength === distances.byteLength));
    kept.forEach((distances) => distances.fill(NaN));
    assert.deepEqual(terrain.mesh(), mesh);
});
