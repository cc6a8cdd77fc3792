/* The page's readers of GLB, OBJ and STL, run in Node: what they make of odd files, and say of bad ones. */

import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';

import { createScree } from 'scree';
import { fromObject } from 'scree/three';

import { importFromPage } from '../bundle.js';

const { readModel } = await importFromPage('fracture/files/read');
const scree = await createScree();

const read = (name, contents) => readModel(new File([contents], name));
const inspect = async (name, contents) =>
    scree.inspectMesh(fromObject((await read(name, contents)).object).mesh);

/* A tetrahedron of volume 1. */
const POINTS = [
    [0, 0, 0],
    [1, 0, 0],
    [0, 2, 0],
    [0, 0, 3],
];
const FACES = [
    [0, 2, 1],
    [0, 1, 3],
    [0, 3, 2],
    [1, 2, 3],
];
const CORNERS = FACES.map((face) => face.map((vertex) => POINTS[vertex]));

function obj(corner = (vertex) => vertex + 1) {
    const vertices = POINTS.map((point) => `v ${point.join(' ')}\n`);
    return [
        ...vertices,
        ...FACES.map((face) => `f ${face.map((vertex) => corner(vertex)).join(' ')}\n`),
    ].join('');
}

function textStl() {
    const loop = (corners) => corners.map((point) => `vertex ${point.join(' ')}\n`).join('');
    const facets = CORNERS.map(
        (corners) => `facet normal 0 0 0\nouter loop\n${loop(corners)}endloop\nendfacet\n`,
    );
    return `solid facet\n${facets.join('')}endsolid facet\n`;
}

function binaryStl() {
    const facets = CORNERS.map((corners) =>
        Buffer.from(new Float32Array([0, 0, 0, ...corners.flat(), 0]).buffer, 0, 50),
    );
    return Buffer.concat([Buffer.from('solid'.padEnd(80)), Buffer.from([FACES.length, 0, 0, 0]), ...facets]);
}

function glb(changes = {}) {
    const binary = Buffer.from(new Float32Array(CORNERS.flat(2)).buffer);
    const text = JSON.stringify({
        asset: { version: '2.0' },
        scenes: [{ nodes: [0] }],
        nodes: [{ mesh: 0 }],
        meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
        accessors: [
            { bufferView: 0, componentType: 5126, count: 12, type: 'VEC3', min: [0, 0, 0], max: [1, 2, 3] },
        ],
        bufferViews: [{ buffer: 0, byteLength: binary.length }],
        buffers: [{ byteLength: binary.length }],
        ...changes,
    });
    const json = Buffer.from(text.padEnd(4 * Math.ceil(text.length / 4)));
    const word = (value) => Buffer.from(new Uint32Array([value]).buffer);

    const chunks = Buffer.concat([
        word(json.length),
        Buffer.from('JSON'),
        json,
        word(binary.length),
        Buffer.from('BIN\0'),
        binary,
    ]);
    return Buffer.concat([Buffer.from('glTF'), word(2), word(12 + chunks.length), chunks]);
}

for (const [name, contents] of Object.entries({
    'plain.obj': obj(),
    'CAPITALS.OBJ': obj(),
    'windows.obj': `\uFEFF${obj().replaceAll('\n', '\r\n')}`,
    'old mac.obj': obj().replaceAll('\n', '\r'),
    'utf-16.obj': Buffer.from(`\uFEFF${obj()}`, 'utf16le'),
    'tabs and comments.obj': obj().replaceAll(' ', '\t ').replaceAll('\n', ' # a remark\n\n'),
    'continued lines.obj': obj().replaceAll(' ', ' \\\n'),
    'no last newline.obj': obj().trimEnd(),
    'counted backwards.obj': obj((vertex) => vertex - POINTS.length),
    'absent normals.obj': obj((vertex) => `${vertex + 1}/7/7`),
    'loose edge.obj': `mtllib other.mtl\n${obj()}l 1 2\np 3\n`,
    'text.stl': textStl(),
    'capitals.stl': textStl().toUpperCase(),
    'binary.stl': binaryStl(),
    'padded.stl': Buffer.concat([binaryStl(), Buffer.alloc(7)]),
    'plain.glb': glb(),
})) {
    test(`${name} is the tetrahedron`, async () => {
        const { isClosed, volume } = await inspect(name, contents);

        assert.ok(isClosed);
        assert.ok(Math.abs(volume - 1) < 1e-9, `its volume is ${volume}`);
    });
}

test('a concave face is cut inside its outline, and keeps its side', async () => {
    const arrowhead = 'v 0 0 1\nv 2 1 1\nv 4 0 1\nv 2 3 1\n';

    for (const [face, side] of [
        ['f 1 2 3 4', 1],
        ['f 3 2 1 4', -1],
    ]) {
        const { object } = await read('concave.obj', arrowhead + face);
        object.geometry.computeVertexNormals();

        assert.equal(scree.inspectMesh(fromObject(object).mesh).area, 4);
        for (let corner = 0; corner < 6; corner++)
            assert.equal(object.geometry.attributes.normal.getZ(corner), side);
    }
});

for (const [name, contents, message] of [
    ['picture.png', 'PNG', /reads GLB, OBJ and STL/],
    ['empty.obj', '', /is empty/],
    ['vertex.obj', 'v 0 0 0\nv 1 one 0\n', /vertex on line 2/],
    ['face.obj', `${obj()}f 1 2 5\n`, /face on line 9/],
    ['zero.obj', `${obj()}f 0 1 2\n`, /face on line 9/],
    ['short.stl', binaryStl().subarray(0, 200), /cut short/],
    ['short text.stl', textStl().slice(0, -40), /cut short/],
    ['facet.stl', textStl().replace('0 0 3', '0 0 x'), /Facet 2 /],
    ['words.glb', 'Not a model at all, only some words.', /not a GLB/],
    ['short.glb', glb().subarray(0, 100), /cut short/],
    ['draco.glb', glb({ extensionsUsed: ['KHR_draco_mesh_compression'] }), /Draco/],
    ['cycle.glb', glb({ nodes: [{ children: [1] }, { children: [0] }] }), /not form a tree/],
    ['accessor.glb', glb({ accessors: [] }), /is damaged/],
    ['sceneless.glb', glb({ scenes: [] }), /no scene/],
]) {
    test(`${name} is refused with its cause`, () => assert.rejects(read(name, contents), message));
}

test('a GLB that names other files has none of them fetched', async (context) => {
    const fetch = context.mock.method(globalThis, 'fetch', () => Promise.reject(new Error('fetched')));

    await assert.rejects(read('split.glb', glb({ buffers: [{ uri: 'other.bin' }] })), /in another file/);

    const { remarks } = await read('textured.glb', glb({ images: [{ uri: 'other.png' }] }));
    assert.match(remarks.join(), /Textures that are in other files/);
    assert.equal(fetch.mock.callCount(), 0);
});

const DATA = process.env.SCREE_TEST_DATA;

test(
    'public models have the area that they are known to have',
    { skip: !DATA && 'no SCREE_TEST_DATA' },
    async () => {
        const table = await readFile(join(DATA, 'models', 'expected.tsv'), 'utf8');
        const rows = table.split('\n').map((row) => row.split('\t'));
        const readable = rows.filter(([file]) => /\.(obj|stl)$/i.test(file)); // the GLBs' textures need a browser

        assert.ok(readable.length > 0);
        for (const row of readable) {
            const { area } = await inspect(row[0], await readFile(join(DATA, 'models', row[0])));
            assert.ok(Math.abs(area / Number(row.at(-1)) - 1) < 1e-5, `${row[0]} has an area of ${area}`);
        }
    },
);
