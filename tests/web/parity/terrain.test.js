// Terrains have the same bits in the package, whose kernels are WebAssembly's SIMD, as in the native library.

import assert from 'node:assert/strict';
import {test} from 'node:test';
import {assertSameAnswers, assertSavesCross} from './compare.js';
import {Dice, times} from './dice.js';

const ORIGIN = [0, 0, 0];

function rounds(dice, center, count) {
    const op = () => dice.pick(['add', 'subtract', 'subtract', 'xor', 'paint', 'smooth']);
    const edit = () => ['edit', {...dice.shape(center, 12, 8), op: op(), material: dice.whole(0, 7)}];

    return times(count, () => [...times(3, edit), ['update']]).flat();
}

// A narrow strip that runs from the viewer through two further levels of detail.
function strip(field, [x, y, z], options = {}) {
    const bounds = {min: [x - 30, y - 40, z - 30], max: [x + 330, y + 40, z + 30]};
    return [{field, bounds, ...options}, [x, y, z].map(cells => cells * (options.cellSize ?? 1))];
}

function sampled(kind, size, low, high) {
    const dice = new Dice(size[0]);
    const samples = times(size.reduce((product, side) => product * side), () => dice.between(low, high));

    return [{field: {kind, size, samples}}, [15, 10, 15]];
}

const TERRAINS = {
    'hills': strip('hills', ORIGIN),
    'hills far away, with smaller cells': strip('hills', [9e8, 0, -8e8], {cellSize: 0.75}),
    'plain noise': strip('plain', ORIGIN),
    'an asteroid': [{field: {kind: 'asteroid', radius: 30}}, [0, 28, 0]],
    'a planet': strip({kind: 'planet', radius: 1000}, [0, 1000, 0]),
    'warped ridges': strip({kind: 'noise', ridged: true, octaves: 5, warp: 20, relief: 32}, ORIGIN),
    'caves': strip({kind: 'noise', wavelength: 37, gain: 0.6, ground: 9, relief: 64, depthLimit: 0.25}, ORIGIN),
    'round noise': strip({kind: 'noise', isRound: true, ground: 200, relief: 20}, [0, 200, 0]),
    'heights': sampled('heights', [45, 37], 5, 15),
    'a volume with every case of marching cubes': sampled('volume', [35, 21, 27], -1, 1),
    'a function': strip('saddle', ORIGIN),
};

Object.entries(TERRAINS).forEach(([name, [options, center]], seed) => {
    test(`levels of detail and every edit give the native result in ${name}`, async () => {
        const [loaded] = await assertSameAnswers([
            ['createTerrain', {...options, seed}],
            ['setViewer', {at: center, radius: 350, detail: 1}],
            ['update'],
            ...rounds(new Dice(seed), center, 8),
            ['setViewer', {at: [center[0] + 100, center[1], center[2]], radius: 350, detail: 1}],
            ['update'],
        ]);

        assert.ok(loaded.triangles > 1000, 'the field has too little surface to compare');
    });
});

test('what comes loose from a terrain is the native piece', async () => {
    const [, cut] = await assertSameAnswers([
        ['createTerrain', {field: 'empty', bounds: {min: [-16, -8, -16], max: [16, 48, 16]}}],
        ['setAnchor', {box: {min: [-8, -4, -8], max: [8, 1, 8]}}],
        ['edit', {op: 'add', shape: 'capsule', at: ORIGIN, to: [2, 36, 1], radius: 3.5}],
        ['update'],
        ['edit', {op: 'subtract', shape: 'sphere', at: [0.7, 14, 0.3], radius: 6, detach: true}],
        ['update'],
    ]);

    assert.equal(cut.pieces, 1);
});

for (const name of ['hills', 'heights']) {
    test(`a terrain of ${name} that one side saved goes on in the other`, async () => {
        const dice = new Dice(20);
        const [options, center] = TERRAINS[name];

        await assertSavesCross([['createTerrain', options], ...rounds(dice, center, 5)], ['world'], rounds(dice, center, 3));
    });
}
