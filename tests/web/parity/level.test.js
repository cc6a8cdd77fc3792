// Brush levels have the same bits in the package as in the native library.

import assert from 'node:assert/strict';
import {test} from 'node:test';
import {Volume} from 'scree';
import {assertSameAnswers, assertSavesCross} from './compare.js';
import {Dice, times} from './dice.js';

const ORIGIN = [0, 0, 0];
const SIGNS = [-1, 1];

function brushShape(dice) {
    const box = {min: times(3, () => -dice.whole(1, 5)), max: times(3, () => dice.whole(1, 50) / 10)};
    const octants = SIGNS.flatMap(x => SIGNS.flatMap(y => SIGNS.map(z => [x, y, z])));

    return dice.pick([
        {shape: 'box', box},
        {shape: 'wedge', box},
        {shape: dice.pick(['cylinder', 'cone', 'sphere']), box, segments: dice.whole(5, 12)},
        {shape: 'hull', points: times(10, () => dice.near(ORIGIN, 5)).flat()},
        {shape: 'planes', planes: octants.map(normal => ({normal: dice.near(normal, 0.2), offset: dice.between(3, 6)}))},
    ]);
}

// Half only move by whole numbers, so that faces coincide. The rest also turn and shear.
function placement(dice, center) {
    const [x, y, z] = dice.near(center, 12).map(Math.round);
    const angle = dice.between(0, 2 * Math.PI);
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];

    return dice.pick([[1, 0, 0, x, 0, 1, 0, y, 0, 0, 1, z], [cos, 0.1, sin, x, 0, 1, 0, y, -sin, 0, cos, z]]);
}

function brush(dice, center) {
    const effect = dice.pick([
        {volume: Volume.solid},
        {volume: Volume.solid, lockUvs: true},
        {volume: Volume.air, time: dice.whole(-2, 2)},
        {action: 'convert', fromVolume: Volume.air, volume: Volume.water},
    ]);

    return ['addBrush', {...brushShape(dice), ...effect, transform: placement(dice, center), material: dice.whole(0, 5)}];
}

// Each round takes a brush of its own to remove.
function rounds(dice, center, firstId, count) {
    return times(count, index => [
        ['removeBrush', {id: firstId + index}],
        ['moveBrush', {id: dice.whole(21, 40), transform: placement(dice, center)}],
        ['edit', {...dice.shape(center, 12, 4), op: dice.pick(['add', 'subtract', 'subtract', 'xor', 'paint'])}],
        ['update'],
    ]).flat();
}

const building = (dice, options, center) => [['createLevel', options], ...times(40, () => brush(dice, center)), ['update']];

const LEVELS = {
    'a level that is built up': [{}, ORIGIN],
    'a level that is dug out': [{voidVolume: Volume.solid, uvScale: 0.25}, ORIGIN],
    'a level far from the origin': [{}, [9e6, -3e5, 7e6]],
};

Object.entries(LEVELS).forEach(([name, [options, center]], seed) => {
    test(`brushes of every shape, moves and blasts give the native result in ${name}`, async () => {
        const dice = new Dice(seed);

        await assertSameAnswers([...building(dice, options, center), ...rounds(dice, center, 1, 20)]);
    });
});

test('what comes loose from a level is the native piece', async () => {
    const [, blasted] = await assertSameAnswers([
        ['createLevel'],
        ['setAnchor', {box: {min: [-2, 0, -2], max: [2, 0.5, 2]}}],
        ['addBrush', {shape: 'cylinder', box: {min: [-1, 0, -1], max: [1, 12, 1]}, volume: Volume.solid}],
        ['update'],
        ['edit', {op: 'subtract', shape: 'sphere', at: [0.1, 4.3, -0.2], radius: 2, detach: true}],
        ['update'],
    ]);

    assert.equal(blasted.pieces, 1);
});

test('a level that one side saved goes on in the other', async () => {
    const dice = new Dice(10);
    const before = [...building(dice, {}, ORIGIN), ...rounds(dice, ORIGIN, 1, 5)];

    await assertSavesCross(before, ['world'], rounds(dice, ORIGIN, 6, 5));
});
