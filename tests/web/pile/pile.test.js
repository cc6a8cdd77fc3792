/* The fracture tab without its browser: pieces in scree, three.js and Rapier at once. */

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { createScree } from 'scree';
import { BoxGeometry, Mesh, MeshBasicMaterial, PerspectiveCamera, Raycaster, Vector3 } from 'three';

import { importFromPage } from '../bundle.js';

const { Grip, Physics, Pile, prepare, repair } = await importFromPage(
    'fracture/grip',
    'fracture/pile',
    'fracture/prepare',
    'fracture/repair',
    'shell/physics',
);

const scree = await createScree();
const FORWARD = new Vector3(0, 0, -1);
const readout = { time: (_, work) => work(), record() {}, clearTimes() {} };

const pointerAt = (x, y) => new Raycaster(new Vector3(x, y, 5), FORWARD);

/** A wall in millimetres, far from its origin. On the stage it is 2 wide, 1.5 high and 0.2 thick. */
async function standWall() {
    const physics = await Physics.create();
    const material = new MeshBasicMaterial();
    const object = new Mesh(new BoxGeometry(2000, 1500, 200).translate(9000, -4000, 0), material);
    const wall = await prepare({ object, inside: material }, (order) => repair(scree, order));

    physics.addFloor();
    return { physics, pile: new Pile({ scree, physics, readout, wire: material }, wall) };
}

function click(pile, pointer, settings) {
    const { shard, point } = pile.pick(pointer);
    pile.shatter({ shard, at: shard.toModel(point), cells: 30, seed: 1, ...settings }, FORWARD);
}

function run({ physics, pile }, steps, beforeStep = () => {}) {
    for (let step = 0; step < steps; step++) physics.advance(1 / 60, beforeStep);
    for (const shard of pile.shards) shard.followBody();
}

// This comes first, while Rapier has not started.
test('tabs that load at the same time share one instance of Rapier', async ({ mock }) => {
    const instantiate = mock.method(WebAssembly, 'instantiate');

    await Promise.all([Physics.create(), Physics.create()]);

    // Node instantiates a compiled module of its own when `Response` is first named.
    const fromBytes = instantiate.mock.calls.filter(
        (call) => !(call.arguments[0] instanceof WebAssembly.Module),
    );
    assert.equal(fromBytes.length, 1);
});

test('pieces break again, keep the volume, come to rest on the floor and leave nothing behind', async () => {
    const objects = scree.memory().objects;
    const { physics, pile } = await standWall();

    click(pile, pointerAt(0.2, 0.7), { kind: 'uniform' });
    assert.equal(pile.shards.size, 30);
    click(pile, pointerAt(-0.5, 0.4), { kind: 'uniform', cells: 10 });
    assert.equal(pile.shards.size, 39);

    const volume = [...pile.shards].reduce((sum, shard) => sum + shard.piece.volume, 0);
    assert.ok(Math.abs(volume / (2000 * 1500 * 200) - 1) < 1e-5);

    assert.ok(!physics.isAtRest);
    run({ physics, pile }, 300);
    assert.ok(physics.isAtRest);
    for (const { mesh } of pile.shards) assert.ok(mesh.position.y > 0 && mesh.position.y < 0.8);

    pile.reset();
    assert.equal(pile.shards.size, 1);
    pile.dispose();
    assert.equal(scree.memory().objects, objects);
});

test('a short reach leaves a hole in a wall that still stands', async () => {
    const { physics, pile } = await standWall();

    click(pile, pointerAt(0, 0.8), { kind: 'bricks', cells: 50, radius: 450 });
    run({ physics, pile }, 40);

    assert.equal(pile.pick(pointerAt(0, 0.8)), undefined);
    assert.ok(pile.pick(pointerAt(0.9, 1.4)).shard.piece.isRemainder);
    pile.dispose();
});

test('the point that is held goes where the pointer does', async () => {
    const { physics, pile } = await standWall();
    const { shard, point } = pile.pick(pointerAt(0.3, 1));
    const held = shard.toModel(point);
    const grip = new Grip(shard, point, new PerspectiveCamera());

    grip.aim(pointerAt(2, 3));
    run({ physics, pile }, 60, () => grip.pull(physics));

    assert.ok(shard.toStage(held).distanceTo(new Vector3(2, 3, 0.1)) < 0.02);
    pile.dispose();
});
