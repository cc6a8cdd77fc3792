// Mistakes give exceptions that name them, and change nothing.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { createScree } from 'scree';

import { around, assertRefused, boxMesh } from './support.js';

const scree = await createScree();
const mesh = boxMesh();
const solid = scree.createSolid(mesh);
const pattern = scree.createPattern({ count: 4 });
const [map, level, terrain] = [scree.createMap(), scree.createLevel(), scree.createTerrain()];

const circle = { op: 'add', shape: 'circle', at: [0, 0], radius: 1 };
const brush = { shape: 'box', box: around(1) };
const solidWith = (streams) => () => scree.createSolid({ ...mesh, ...streams });
const terrainWith = (field) => () => scree.createTerrain({ field });

function assertEachThrows(name, mistakes) {
    const state = () => [scree.memory().objects, map.update(), level.update(), level.hash()];
    const before = state();

    for (const [action, message] of mistakes) {
        assert.throws(action, { name, message }, String(action));
    }

    assert.deepEqual(state(), before);
}

test('a wrong type is a TypeError that names the argument', () => {
    assertEachThrows('TypeError', [
        [() => scree.createSolid(), /^mesh must be an object, but is undefined/],
        [() => scree.createSolid(mesh.positions), /^mesh must be an object, but is a Float32Array/],
        [solidWith({ positions: 'abc' }), /^mesh.positions must be an array/],
        [solidWith({ positions: { length: -3e6 } }), /^mesh.positions must be an array/],
        [solidWith({ positions: [...mesh.positions].with(4, '1') }), /^mesh.positions\[4\] must be a number/],
        [solidWith({ indices: new BigInt64Array(3) }), /^mesh.indices\[0\] must be a number/],
        [() => scree.createPattern({ count: '5' }), /^options.count must be a number, but is "5"/],
        [() => scree.createPattern({ kind: 'glass' }), /one of "uniform", .*but is "glass"/],
        [() => scree.createPattern({ solid: 1024 }), /^options.solid must be a solid/],
        [() => scree.createPattern({ bounds: { min: [0, 0, 0] } }), /^options.bounds.max must be/],
        [() => solid.fracture(solid), /^pattern must be a pattern, but is a solid/],
        [() => solid.fracture({ kind: 'pattern' }), /^pattern must be a pattern, but is an object/],
        [() => solid.fracture(pattern, null), /^options must be an object, but is null/],
        [() => solid.fracture(pattern, { at: { x: 1 } }), /^options.at.y must be a number/],
        [() => solid.fracture(pattern, { oneHullEach: 1 }), /must be true or false/],
        [() => scree.hashPieces([solid]), /^pieces\[0\] must be a piece/],
        [() => scree.savePieces(undefined), /^pieces must be/],
        [() => scree.loadMap('map.scree'), /^save must be a Uint8Array or an ArrayBuffer/],
        [() => map.restore(map), /^snapshot must be a snapshot, but is a map/],
        [() => map.edit({ ...circle, op: 'toString' }), /^edit.op must be one of/],
        [() => map.collider('1'), /^chunk must be a number/],
        [() => map.advance(), /^milliseconds must be a number/],
        [terrainWith('moon'), /one of "hills"/],
        [terrainWith({ kind: 'blocks' }), /^field.fill must be a function/],
    ]);
});

test('what is needed cannot be left out', () => {
    assertEachThrows('TypeError', [
        [() => map.edit({ ...circle, op: undefined }), /^edit.op is missing/],
        [() => map.edit({ ...circle, radius: undefined }), /^edit.radius is missing/],
        [() => map.edit({ ...circle, shape: 'capsule' }), /^edit.to is missing/],
        [() => map.edit({ op: 'add', shape: 'polygon' }), /^edit.points is missing/],
        [() => map.queryRay({ direction: [1, 0] }), /^ray.from is missing/],
        [() => level.addBrush({ box: around(1) }), /^brush.shape is missing/],
        [() => level.addBrushes([brush, { shape: 'cone' }]), /^brushes\[1\].box is missing/],
        [() => level.addBrush({ ...brush, action: 'table' }), /^brush.table is missing/],
        [() => terrain.setViewer(0, { radius: 5 }), /^viewer.at is missing/],
    ]);
});

test("an unknown option is refused, and so are those of C's fields that hold addresses", () => {
    assertEachThrows('TypeError', [
        [() => solid.fracture(pattern, { center: [0, 0, 0] }), /^options cannot have a property "center"/],
        [() => scree.createPattern({ sites: [0, 0, 0] }), /"uniform" cannot have a property "sites"/],
        [() => scree.createPattern({ kind: 'sites', sites: [0, 0, 0], siteCount: 9 }), /"siteCount"/],
        [() => map.edit({ ...circle, pointCount: 1e6 }), /"pointCount"/],
        [() => map.mesh({ axis: 'z-up' }), /"axis"/],
        [() => level.addBrush({ ...brush, styleCount: 6 }), /"styleCount"/],
        [() => scree.createTerrain({ samples: 1024 }), /"samples"/],
        [terrainWith({ kind: 'hills', radius: 5 }), /"radius"/],
    ]);
});

test('a wrong length, or a number that would wrap, is a RangeError', () => {
    assertEachThrows('RangeError', [
        [solidWith({ positions: new Float32Array(25) }), /^mesh.positions must have a multiple of 3/],
        [solidWith({ indices: undefined }), /without indices, must have a multiple of 9/],
        [solidWith({ indices: [0, 1] }), /^mesh.indices must have a multiple of 3/],
        [solidWith({ normals: new Float32Array(21) }), /^mesh.normals must have 24 elements, but has 21/],
        [solidWith({ uvs: [] }), /^mesh.uvs must have 16/],
        [solidWith({ colors: new Uint8Array(24) }), /^mesh.colors must have 32/],
        [solidWith({ colors: new Float32Array(32).fill(0.5) }), /from 0 to 255, but is 0.5/],
        [solidWith({ materials: new Uint32Array(12).fill(65536) }), /from 0 to 65535/],
        [solidWith({ indices: [0, 1, 2 ** 32 + 2] }), /^mesh.indices\[2\] must be a whole number/],
        [solidWith({ indices: new Int16Array([0, 1, -1]) }), /^mesh.indices\[2\] must be a whole number/],
        [() => scree.createPattern({ count: 2.5 }), /^options.count must be a whole number/],
        [() => scree.createPattern({ seed: -1 }), /^options.seed/],
        [() => scree.createPattern({ seed: 2n ** 64n }), /^options.seed must fit in 64 bits/],
        [() => solid.fracture(pattern, { at: [1, 2, 3, 4] }), /^options.at must have 2 or 3/],
        [() => solid.fracture(pattern, { rotation: [0, 0, 1] }), /^options.rotation must have 4/],
        [() => map.edit({ op: 'add', shape: 'polygon', points: [0, 0, 1] }), /multiple of 2/],
        [() => map.setAnchor(2 ** 32, around(1)), /^index/],
        [() => map.mesh({ origin: [NaN, 0] }), /finite/],
        [() => map.advance(NaN), /^milliseconds/],
        [() => map.queryFrustum({ viewProjection: [1] }), /must have 16/],
        [() => level.addBrush({ ...brush, table: new Array(33).fill(0) }), /^brush.table must have 32/],
        [terrainWith({ kind: 'heights', samples: [1, 2, 3], size: [3, 3] }), /^field.samples must have 9/],
        [() => scree.createTerrain({ bounds: around(2.5) }), /options.bounds.min must be a whole number/],
    ]);
});

test("what the library refuses is a ScreeError, in the package's spelling", () => {
    const rings = { op: 'add', shape: 'polygon', points: [0, 0, 1, 0, 0, 1] };

    assertEachThrows('ScreeError', [
        [solidWith({ indices: [0, 1, 8] }), /8/],
        [solidWith({ positions: mesh.positions.with(0, NaN) }), /finite|NaN/],
        [solidWith({ positions: [], indices: [] }), /./],
        [() => solid.decompose({ maxHulls: 5000 }), /^maxHulls is 5000/],
        [() => map.edit({ ...rings, ringSizes: [3, 3] }), /ring/],
        [() => map.edit({ ...circle, op: 'smooth' }), /./],
        [() => level.edit(rings), /./],
        [() => level.getBrush(99), /99/],
        [() => map.collider(12345n), /chunk/],
    ]);

    assert.throws(() => map.edit({ ...rings, points: rings.points.with(3, NaN) }), {
        code: 'invalid-argument',
        element: 1,
    });
});

test('a damaged save, or one of another kind, is refused', () => {
    const saves = {
        loadSolid: solid.save(),
        loadPattern: pattern.save(),
        loadPieces: solid.fracture(pattern).save(),
        loadStructure: solid.toStructure().save(),
        loadMap: map.save(),
        loadLevel: level.save(),
        loadTerrain: terrain.save(),
    };

    for (const [loader, save] of Object.entries(saves)) {
        const middle = save.length >> 1;
        const foreign = loader === 'loadSolid' ? saves.loadMap : saves.loadSolid;
        const damaged = [
            new Uint8Array(),
            save.subarray(0, -1),
            save.with(middle, save[middle] ^ 1),
            foreign,
        ];

        assertEachThrows(
            'ScreeError',
            damaged.map((bytes) => [() => scree[loader](bytes), /save/]),
        );
        assert.deepEqual(scree[loader](save).save(), save);
    }
});

test("a mesh's array under another library's name is refused, not overlooked", () => {
    const { positions, indices } = mesh;

    assertEachThrows('TypeError', [
        [
            () => scree.createSolid({ positions, index: indices }),
            /^mesh\.index must be called mesh\.indices$/,
        ],
        [() => scree.createSolid({ positions, indices, uv: [] }), /^mesh\.uv must be called mesh\.uvs$/],
    ]);
    assert.ok(scree.inspectMesh({ positions, indices, faces: 12, tangents: [] }).isClosed);
});

test('an object of another instance is refused', async () => {
    const other = await createScree();

    assert.throws(() => solid.fracture(other.createPattern()), /belongs to another instance/);
});

test('a getter cannot dispose of what the call is using', () => {
    const doomed = scree.createPattern();

    const at = {
        y: 0,

        get x() {
            doomed.dispose();
            return 0;
        },
    };

    assertRefused(() => solid.fracture(doomed, { at }), 'bad-state', /cannot be called/);
    assert.equal(doomed.disposed, false);
});
