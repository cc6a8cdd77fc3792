// Maps have the same bits in the package as in the native library.

import assert from 'node:assert/strict';
import {test} from 'node:test';
import {assertSameAnswers, assertSavesCross} from './compare.js';
import {Dice, times} from './dice.js';

// Two rings that cross themselves and each other.
function tangle(dice, center) {
    const ringSizes = [dice.whole(3, 12), dice.whole(3, 6)];
    const middle = dice.near(center, 200);
    const points = times(ringSizes[0] + ringSizes[1], () => dice.near(middle, 60)).flat();

    return {shape: 'polygon', points, ringSizes, fillRule: dice.pick(['even-odd', 'non-zero', 'positive', 'negative'])};
}

function rounds(dice, center, count) {
    const shape = () => (dice.whole(0, 3) > 0 ? dice.shape(center, 200, 50) : tangle(dice, center));
    const op = () => dice.pick(['add', 'add', 'subtract', 'xor', 'paint']);
    const edit = () => ['edit', {...shape(), op: op(), material: dice.whole(0, 4)}];

    return times(count, () => [...times(dice.whole(1, 12), edit), ['update']]).flat();
}

const MAPS = {
    'a default map': [{}, [200, 200]],
    'a coarse map of small chunks': [{resolution: 0.25, chunkVertices: 8, uvScale: 0.1}, [200, 200]],
    'a map with a density cloud': [{cloudPoints: 3000, cloudSeed: 5}, [200, 200]],
    'a map near the limit of its grid': [{}, [1e6, -1e6]],
};

Object.entries(MAPS).forEach(([name, [options, center]], seed) => {
    test(`every operation and shape gives the native result in ${name}`, async () => {
        const dice = new Dice(seed);

        await assertSameAnswers([
            ['createMap', options],
            ['scatter', {seed, max: [400, 400], rectangles: 30, circles: 30, minSize: 5, maxSize: 40, material: 1}],
            ...rounds(dice, center, 30),
            ['protect', {material: 2}],
            ...rounds(dice, center, 30),
            ['edit', {op: 'intersect', shape: 'sphere', at: center, radius: 150, segments: 101}],
            ['update'],
        ]);
    });
});

test('what comes loose from a map is the native pieces', async () => {
    const dice = new Dice(10);
    const cut = x => ({op: 'subtract', shape: 'capsule', at: dice.near([x, -9], 3), to: dice.near([x, 49], 3), radius: 2});

    const answers = await assertSameAnswers([
        ['createMap'],
        ['setAnchor', {box: {min: [0, 0], max: [1, 40]}}],
        ['edit', {op: 'add', shape: 'box', at: [0, 0], to: [200, 40]}],
        ...[170, 120, 60].flatMap(x => [['edit', {...cut(x), detach: true}], ['update']]),
    ]);

    assert.deepEqual(answers.map(answer => answer.pieces), [1, 1, 1]);
});

test('a map that one side saved goes on in the other', async () => {
    const dice = new Dice(11);

    await assertSavesCross([['createMap'], ...rounds(dice, [0, 0], 20)], ['world'], rounds(dice, [0, 0], 10));
});
