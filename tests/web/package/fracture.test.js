// Solids, patterns, fractures and their pieces.

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { createScree, groupByMaterial } from 'scree';

import { advanceToEnd, assertNear, assertRefused, boxMesh, sum, volumeOf } from './support.js';

const scree = await createScree();
const cube = scree.createSolid(boxMesh());
const pattern = scree.createPattern({ count: 20, solid: cube, seed: 1 });
const volumes = (fracture) => fracture.pieces.map((piece) => Number(piece.volume.toFixed(6))).sort();

test('a solid knows its measures and its repairs', () => {
    const { positions, indices } = boxMesh([0, 0, 0], [1, 2, 3]);
    const open = { positions, indices: indices.subarray(6), origin: [10, 0, 0] };
    const info = scree.createSolid(open).info();

    assertNear(info.volume, 6);
    assertNear(info.inertia[0], (6 * (4 + 9)) / 12);
    assert.deepEqual(info.bounds, { min: { x: 10, y: 0, z: 0 }, max: { x: 11, y: 2, z: 3 } });
    assert.equal(info.filledHoles, 1);
    assert.equal(scree.inspectMesh(open).openEdges, 4);
    assert.equal(scree.inspectMesh(boxMesh()).isClosed, true);
});

test('a sheet needs a thickness', () => {
    const sheet = { positions: [0, 0, 0, 2, 0, 0, 0, 2, 0] };

    assertRefused(() => scree.createSolid(sheet), 'bad-data');
    assertNear(scree.createSolid(sheet, { thickness: 0.25 }).info().volume, 0.5);
});

test('every kind of array gives the same solid', () => {
    const { positions, indices } = boxMesh();
    const padded = new Float32Array([9, ...positions, 9]).subarray(1, -1);

    for (const mesh of [
        { positions: [...positions], indices: [...indices] },
        { positions: new Float64Array(positions), indices: new Int32Array(indices), normals: null },
        { positions: padded, indices: new Uint8Array(indices) },
        { positions: new Int8Array(positions), indices: new Uint32Array(indices) },
    ]) {
        assert.deepEqual(scree.createSolid(mesh).save(), cube.save());
    }
});

test('the pieces are closed, and their meshes have their volumes', () => {
    const fracture = cube.fracture(pattern);

    assert.equal(fracture.cellCount, 20);
    assert.equal([...fracture].length, 20);
    assertNear(
        sum(fracture, (piece) => piece.volume),
        8,
    );

    for (const piece of fracture) {
        const mesh = piece.mesh();

        assert.equal(scree.inspectMesh(mesh).isClosed, true);
        assert.equal(mesh.normals.length, 3 * mesh.vertexCount);
        assert.equal(mesh.uvs.length, 2 * mesh.vertexCount);
        assert.equal(piece.collider(), undefined);
        assertNear(volumeOf(mesh), piece.volume);
    }
});

test('colours and materials go through, and cut faces get their own', () => {
    const colors = new Uint8Array(32).map((_, index) => [200, 100, 50, 255][index % 4]);
    const solid = scree.createSolid({ ...boxMesh(), colors, materials: new Array(12).fill(3) });
    const whole = solid.toPiece().mesh();
    const materials = solid
        .fracture(pattern, { insideMaterial: 7 })
        .pieces.flatMap((piece) => [...piece.mesh().materials]);

    assert.deepEqual([...whole.colors.subarray(-4)], [200, 100, 50, 255]);
    assert.deepEqual([...new Set(materials)].sort(), [3, 7]);
});

test('each seeded kind of pattern breaks a solid in its own way', () => {
    const hashes = ['uniform', 'clustered', 'radial', 'splinters', 'bricks'].map((kind) => {
        const fracture = cube.fracture(scree.createPattern({ kind, count: 12, solid: cube }));

        assertNear(
            sum(fracture, (piece) => piece.volume),
            8,
        );
        return fracture.hash();
    });

    assert.equal(new Set(hashes).size, 5);
});

test('sites, planes and cells cut where they say', () => {
    const plane = { normal: [1, 0, 0], offset: 0.5 };
    const cut = (options) => cube.fracture(scree.createPattern(options));

    assert.deepEqual(volumes(cut({ kind: 'sites', sites: [0, 0, 0, 1, 0, 0] })), [2, 6]);
    assert.deepEqual(volumes(cut({ kind: 'sites', sites: [[0, 0, 0], { x: 1, y: 0, z: 0 }] })), [2, 6]);
    assert.deepEqual(volumes(cut({ kind: 'planes', planes: [plane] })), [2, 6]);

    const { pieces } = cut({ kind: 'cells', cells: [[plane, { normal: [0, 1, 0], offset: 0 }]] });

    assertNear(pieces.find((piece) => !piece.isRemainder).volume, 3);
    assertNear(pieces.find((piece) => piece.isRemainder).volume, 5);
});

test('a pattern is scaled, turned and moved', () => {
    const slab = scree.createSolid(boxMesh([-1, -2, -1], [1, 2, 1]));
    const slice = scree.createPattern({ kind: 'planes', planes: [{ normal: [1, 0, 0], offset: 0.25 }] });

    assert.deepEqual(volumes(slab.fracture(slice, { scale: 2 })), [12, 4]);
    assert.deepEqual(volumes(slab.fracture(slice, { at: [-0.25, 0, 0] })), [8, 8]);
    assert.deepEqual(volumes(slab.fracture(slice, { rotation: [0, 0, 1, 1] })), [7, 9]);
    assert.deepEqual(volumes(slab.fracture(slice, { rotation: { x: 0, y: 0, z: 1, w: 1 } })), [7, 9]);
});

test('all 64 bits of a seed count', () => {
    const hashOf = (seed) => cube.fracture(scree.createPattern({ count: 5, seed })).hash();

    assert.equal(hashOf(7), hashOf(7n));
    assert.notEqual(hashOf(2n ** 63n), hashOf(2n ** 63n + 1n));
    assert.match(hashOf(0), /^[0-9a-f]{16}$/);
});

test('neighbours agree on their bonds', () => {
    const { pieces } = cube.fracture(pattern);

    pieces.forEach((piece, index) => {
        assert.ok(piece.bonds().length > 0);

        for (const bond of piece.bonds()) {
            const back = pieces[bond.neighbor].bonds().find(({ neighbor }) => neighbor === index);

            assertNear(back.area, bond.area);
            assertNear(back.normal.x, -bond.normal.x);
        }
    });
});

test('the hulls of convex pieces have their volumes', () => {
    const decomposed = scree.createSolid(boxMesh()).decompose();

    assert.equal(decomposed.info().hullCount, 1);

    for (const piece of [
        ...decomposed.fracture(pattern, { hullVertices: 255 }),
        ...cube.fracture(pattern, { oneHullEach: true, hullVertices: 255 }),
    ]) {
        assertNear(sum(piece.collider().hulls, volumeOf), piece.volume, 1e-3);
    }
});

test('a piece can be broken again', () => {
    const [piece] = cube.fracture(pattern);
    const solid = piece.toSolid();
    const again = solid.fracture(scree.createPattern({ count: 4, solid }));

    assert.equal(again.pieces.length, 4);
    assertNear(
        sum(again, (shard) => shard.volume),
        piece.volume,
    );
});

test('solids and patterns have hashes, which their saves keep', () => {
    assert.equal(scree.loadSolid(cube.save()).hash(), cube.hash());
    assert.equal(scree.loadPattern(pattern.save()).hash(), pattern.hash());
    assert.notEqual(cube.fracture(pattern).pieces[0].toSolid().hash(), cube.hash());
    assert.notEqual(scree.createPattern({ count: 3 }).hash(), pattern.hash());
});

test('a fracture in steps gives the same pieces, and outlives its solid and pattern', () => {
    const solid = scree.loadSolid(cube.save());
    const cells = scree.loadPattern(pattern.save());
    const pending = solid.beginFracture(cells);

    assertRefused(() => solid.decompose(), 'bad-state', /being fractured/);
    solid.dispose();
    cells.dispose();

    const { result, steps } = advanceToEnd(pending);

    assert.ok(steps > 2);
    assert.equal(result.hash(), cube.fracture(pattern).hash());
    assert.equal(pending.disposed, true);
});

test('pieces are saved and loaded', () => {
    const fracture = cube.fracture(pattern);
    const some = fracture.pieces.slice(3, 6);

    assert.equal(scree.saveKind(fracture.save()), 'pieces');
    assert.equal(scree.loadPieces(fracture.save().buffer).hash(), fracture.hash());
    assert.equal(scree.hashPieces(fracture), fracture.hash());
    assert.deepEqual(volumes(scree.loadPieces(scree.savePieces(some))), volumes({ pieces: some }));
});

test('a mesh and its collider count from the origin that is asked for', () => {
    const piece = scree
        .createSolid({ ...boxMesh([0, 0, 0], [2, 2, 2]), origin: [1e9, 0, 0] })
        .decompose()
        .toPiece();
    const mesh = piece.mesh({ origin: piece.center });
    const collider = piece.collider({ origin: piece.center });

    assert.deepEqual(mesh.origin, { x: 1e9 + 1, y: 1, z: 1 });
    assert.deepEqual(collider.origin, mesh.origin);
    assert.ok([...mesh.positions, ...collider.hulls[0].points].every((value) => Math.abs(value) === 1));
});

test('other axes move positions, normals and the origin alike', () => {
    const piece = scree
        .createSolid(boxMesh([1, 2, 3], [4, 6, 8]))
        .decompose()
        .toPiece();
    const origin = [0.5, 1, 2];
    const plain = piece.mesh({ origin });

    for (const [axes, move, isMirrored] of [
        ['z-up', ([x, y, z]) => [x, 0 - z, y], false],
        ['y-up-left-handed', ([x, y, z]) => [x, y, 0 - z], true],
        ['z-up-left-handed', ([x, y, z]) => [x, z, y], true],
    ]) {
        const mesh = piece.mesh({ axes, origin });

        assert.deepEqual(Object.values(mesh.origin), move(origin));
        assert.deepEqual([...mesh.positions.subarray(-3)], move(plain.positions.subarray(-3)));
        assert.deepEqual([...mesh.normals.subarray(-3)], move(plain.normals.subarray(-3)));
        assertNear(volumeOf(mesh), isMirrored ? -60 : 60);
        assertNear(volumeOf(piece.mesh({ axes, reverseWinding: isMirrored })), 60);
        assertNear(volumeOf(piece.collider({ axes, reverseWinding: isMirrored }).hulls[0]), 60, 1e-3);
    }
});

test('clockwise triangles go in, with or without indices, and are not changed', () => {
    const clockwise = cube.toPiece().mesh({ reverseWinding: true });
    const before = clockwise.indices.slice();
    const soup = [...before].flatMap((index) => [...clockwise.positions.subarray(3 * index, 3 * index + 3)]);

    assertNear(scree.inspectMesh(clockwise).volume, -8);
    assertNear(scree.inspectMesh({ ...clockwise, reverseWinding: true }).volume, 8);
    assertNear(scree.inspectMesh({ positions: soup, reverseWinding: true }).volume, 8);
    assert.deepEqual(clockwise.indices, before);
});

test('grouping by material keeps each triangle with its material', () => {
    const mesh = {
        indices: new Uint32Array([0, 1, 2, 3, 4, 5, 6, 7, 8]),
        materials: new Uint16Array([900, 2, 900]),
    };

    assert.deepEqual(groupByMaterial(mesh), [
        { material: 2, start: 0, count: 3 },
        { material: 900, start: 3, count: 6 },
    ]);

    assert.deepEqual([...mesh.indices], [3, 4, 5, 0, 1, 2, 6, 7, 8]);
    assert.deepEqual([...mesh.materials], [2, 900, 900]);
});
