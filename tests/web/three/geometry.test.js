/* scree/three: every layout of a BufferGeometry gives the same solid, and pieces come back as they were cut. */

import assert from 'node:assert/strict';
import { test } from 'node:test';

import { createScree } from 'scree';
import { fromGeometry, fromObject, toGeometry, toMesh } from 'scree/three';
import * as THREE from 'three';

const scree = await createScree();

const BOX_VOLUME = 6;
const box = () => new THREE.BoxGeometry(1, 2, 3);
const material = () => new THREE.MeshBasicMaterial();

function assertNear(actual, expected, tolerance = 1e-5) {
    assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not ${expected}`);
}

/** The values at each corner of each triangle, which do not depend on how vertices are shared. */
function byCorner(mesh, stream, width) {
    return [...mesh.indices].map((vertex) => [...mesh[stream].slice(width * vertex, width * (vertex + 1))]);
}

function interleaved(geometry) {
    const { position, normal, uv } = geometry.attributes;
    const buffer = new THREE.InterleavedBuffer(new Float32Array(9 * position.count).fill(NaN), 9);

    for (const [name, source, offset] of [
        ['uv', uv, 0],
        ['position', position, 3],
        ['normal', normal, 6],
    ]) {
        const attribute = new THREE.InterleavedBufferAttribute(buffer, source.itemSize, offset);
        for (let at = 0; at < source.array.length; at++) {
            attribute.setComponent(Math.floor(at / source.itemSize), at % source.itemSize, source.array[at]);
        }
        geometry.setAttribute(name, attribute);
    }
    return geometry;
}

function quantized(geometry) {
    const { normal, uv } = geometry.attributes;
    const normals = Int8Array.from(normal.array, (value) => 127 * value);
    const uvs = Uint16Array.from(uv.array, (value) => 65535 * value);

    geometry.setAttribute('normal', new THREE.BufferAttribute(normals, 3, true));
    return geometry.setAttribute('uv', new THREE.BufferAttribute(uvs, 2, true));
}

for (const [name, geometry] of Object.entries({
    indexed: box(),
    'without indices': box().toNonIndexed(),
    interleaved: interleaved(box()),
    'interleaved without indices': interleaved(box().toNonIndexed()),
    quantized: quantized(box()),
})) {
    test(`a box that is ${name} keeps its corners, normals, UVs and groups`, () => {
        const mesh = fromGeometry(geometry);
        const expected = box().toNonIndexed().attributes;
        const withoutNegativeZeros = (values) => [...values].map((value) => value + 0);

        for (const [stream, { array, itemSize }] of [
            ['positions', expected.position],
            ['normals', expected.normal],
            ['uvs', expected.uv],
        ]) {
            assert.deepEqual(
                withoutNegativeZeros(byCorner(mesh, stream, itemSize).flat()),
                withoutNegativeZeros(array),
            );
        }
        assert.deepEqual([...mesh.materials], [0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5]);
        assertNear(scree.inspectMesh(mesh).volume, BOX_VOLUME);
    });
}

test('groups can be ignored', () => {
    assert.deepEqual([...fromGeometry(box(), { useGroups: false }).materials], Array(12).fill(0));
});

test('only the draw range is taken, and groups are clipped to it', () => {
    const geometry = box();
    geometry.setDrawRange(9, 12);
    geometry.groups[3].count = Infinity;
    geometry.groups.length = 4;

    const mesh = fromGeometry(geometry);
    assert.deepEqual([...mesh.indices], [...geometry.index.array.slice(9, 21)]);
    assert.deepEqual([...mesh.materials], [1, 2, 2, 3]);
});

test('a mirroring matrix leaves the outside outside', () => {
    const mesh = fromGeometry(box(), { matrix: new THREE.Matrix4().makeScale(-2, 1, 1) });

    assertNear(scree.inspectMesh(mesh).volume, 2 * BOX_VOLUME);
    for (let vertex = 0; vertex < mesh.positions.length / 3; vertex++) {
        const normal = new THREE.Vector3().fromArray(mesh.normals, 3 * vertex);
        assertNear(normal.length(), 1);
        assert.ok(normal.dot(new THREE.Vector3().fromArray(mesh.positions, 3 * vertex)) > 0);
    }
});

test('colours become four bytes, and come back as they were', () => {
    const colors = Array(24).fill([1, 0.2, 0]).flat();
    const mesh = fromGeometry(box().setAttribute('color', new THREE.Float32BufferAttribute(colors, 3)));
    assert.deepEqual([...mesh.colors.slice(-4)], [255, 51, 0, 255]);

    const color = toGeometry(scree.createSolid(mesh).toPiece().mesh()).getAttribute('color');
    assert.deepEqual([color.getX(0), color.getY(0), color.getZ(0), color.getW(0)], [1, 0.2, 0, 1]);
});

test('a broken geometry is refused with its cause', () => {
    const shortUvs = box().setAttribute('uv', new THREE.Float32BufferAttribute([0, 0], 2));

    assert.throws(() => fromGeometry(new THREE.BufferGeometry()), /no "position" attribute/);
    assert.throws(() => fromGeometry(shortUvs), /"uv" attribute has 1 of 24/);
    assert.throws(() => fromGeometry(box().setIndex([0, 1, 24])), /vertex 24 of a geometry that has 24/);
});

test("an object's visible meshes and instances are joined in world space, with each material once", () => {
    const [red, green] = [material(), material()];
    const plain = new THREE.Mesh(box(), red);
    const striped = new THREE.Mesh(box().deleteAttribute('normal'), [green, red, green, red, green, red]);
    const instanced = new THREE.InstancedMesh(box(), green, 2);
    const hidden = new THREE.Mesh(box(), material());
    const root = new THREE.Group().add(plain, striped, instanced, hidden, new THREE.Points(box()));

    striped.position.x = 2;
    instanced.position.x = 4;
    instanced.setMatrixAt(1, new THREE.Matrix4().makeTranslation(2, 0, 0));
    hidden.visible = false;
    new THREE.Group().add(root).scale.setScalar(2);

    const { mesh, materials } = fromObject(root);
    const check = scree.inspectMesh(mesh);

    assert.ok(materials.length === 2 && materials[0] === red && materials[1] === green);
    assert.equal(mesh.materials.join(''), '000000000000' + '110011001100' + '111111111111'.repeat(2));
    assert.equal(check.parts, 4);
    assert.equal(check.bounds.max.x, 13);
    assertNear(check.volume, 4 * 8 * BOX_VOLUME);

    const { normals } = scree.createSolid(mesh).toPiece().mesh();
    for (let at = 0; at < normals.length; at += 3) assertNear(Math.hypot(...normals.slice(at, at + 3)), 1);
});

test('a morphed mesh is taken in its pose', () => {
    const geometry = box();
    geometry.morphAttributes.position = [box().scale(3, 1, 1).getAttribute('position')];

    const morphed = new THREE.Mesh(geometry, material());
    morphed.morphTargetInfluences[0] = 0.5;
    assertNear(scree.inspectMesh(fromObject(morphed).mesh).volume, 2 * BOX_VOLUME);
});

test('a skinned mesh is taken in its pose', () => {
    const geometry = box()
        .setAttribute('skinIndex', new THREE.Uint16BufferAttribute(4 * 24, 4))
        .setAttribute('skinWeight', new THREE.Float32BufferAttribute(Array(24).fill([1, 0, 0, 0]).flat(), 4));
    const bone = new THREE.Bone();
    const skinned = new THREE.SkinnedMesh(geometry, material()).add(bone);

    skinned.bind(new THREE.Skeleton([bone]));
    bone.position.y = 5;
    assertNear(scree.inspectMesh(fromObject(skinned).mesh).bounds.min.y, 4);
});

test('pieces come back in place, with a group for each material and the UVs of the faces that they had', () => {
    const INSIDE = 6;
    const solid = scree.createSolid(fromGeometry(box().translate(10, 0, 0)));
    const fracture = solid.fracture(scree.createPattern({ count: 12, solid }), { insideMaterial: INSIDE });
    const materials = Array.from({ length: INSIDE + 1 }, material);
    let volume = 0;
    let frontCorners = 0;

    for (const piece of fracture) {
        const { geometry, position } = toMesh(piece, materials);
        const used = geometry.groups.map((group) => group.materialIndex);

        assert.deepEqual({ ...position }, { ...piece.center });
        assert.ok(used.includes(INSIDE));
        assert.equal(new Set(used).size, used.length);
        assert.equal(
            geometry.groups.reduce((sum, group) => sum + group.count, 0),
            geometry.index.count,
        );

        // The box's fifth group is its front, over which the UVs run from 0 to 1.
        const { start = 0, count = 0 } = geometry.groups.find((group) => group.materialIndex === 4) ?? {};
        for (const vertex of geometry.index.array.slice(start, start + count)) {
            const point = new THREE.Vector3()
                .fromBufferAttribute(geometry.attributes.position, vertex)
                .add(position);

            assertNear(point.z, 1.5);
            assertNear(geometry.attributes.uv.getX(vertex), point.x - 9.5);
            assertNear(geometry.attributes.uv.getY(vertex), (point.y + 1) / 2);
            frontCorners++;
        }
        volume += scree.inspectMesh(fromGeometry(geometry)).volume;
    }

    assert.ok(frontCorners > 6);
    assertNear(volume, BOX_VOLUME);
});

test("a map's mesh, which has no normals, faces +Z", () => {
    const map = scree.createMap();
    map.edit({ op: 'add', shape: 'sphere', at: [0, 0], radius: 5 });
    map.update();

    const normals = toGeometry(map.mesh()).getAttribute('normal');
    assert.ok(normals.count >= 3);
    assert.deepEqual([...normals.array], Array(normals.count).fill([0, 0, 1]).flat());
});

test('a thing of the wrong kind is refused with what to give instead', () => {
    const mesh = new THREE.Mesh(box(), material());
    const piece = scree.createSolid(fromGeometry(box())).toPiece();

    assert.throws(() => fromGeometry(mesh), /^TypeError: geometry must be .* mesh\.geometry/);
    assert.throws(() => fromObject({ scene: mesh }), /^TypeError: root must be .* gltf\.scene/);
    assert.throws(() => fromObject(undefined), /^TypeError: root must be .* undefined$/);
    assert.throws(() => toGeometry(piece), /^TypeError: mesh must be .* piece\.mesh\(\)/);
    assert.throws(() => toMesh(piece.mesh(), material()), /^TypeError: piece must be one piece/);
});

test('too few materials are refused, since their faces would not be drawn', () => {
    const piece = scree.createSolid(fromGeometry(box())).toPiece();

    assert.throws(() => toMesh(piece, [material(), material()]), /^RangeError: .* material 2/);
    assert.equal(toMesh(piece, material()).geometry.groups.length, 6);
});
