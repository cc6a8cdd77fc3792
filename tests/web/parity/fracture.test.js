// Solids, fractures and structures have the same bits in the package as in the native library.

import assert from 'node:assert/strict';
import {join} from 'node:path';
import {test} from 'node:test';
import {assertSameAnswers, assertSavesCross} from './compare.js';
import {Dice, times} from './dice.js';
import {MODELS, readObj} from './models.js';

const ORIGIN = [0, 0, 0];
const DATA = process.env.SCREE_TEST_DATA;

function patterns(dice, at) {
    const seeded = kind => ({kind, count: dice.whole(8, 40), seed: dice.whole(1, 1e9), solid: true, at});

    return [
        ...['uniform', 'clustered', 'radial', 'splinters', 'bricks'].map(seeded),
        {kind: 'splinters', count: 20, axis: dice.near(ORIGIN, 1)},
        {kind: 'sites', sites: times(30, () => dice.near(ORIGIN, 1)).flat()},
        {kind: 'sites', sites: times(27, i => [i % 3 - 1, Math.floor(i / 3) % 3 - 1, Math.floor(i / 9) - 1]).flat()},
        {kind: 'planes', planes: times(5, () => ({normal: dice.near(ORIGIN, 1), offset: dice.between(-0.2, 0.2)}))},
    ];
}

function impact(dice, at) {
    return dice.pick([
        {at, insideMaterial: 3, insideUvScale: 0.5},
        {at, rotation: dice.near([0, 0, 0, 0], 1), scale: dice.near([1, 1, 1], 0.3), hullVertices: 12},
        {at, roughness: dice.between(0.1, 1), seed: dice.whole(1, 1e9)},
        {at, radius: 0.8, minVolume: 0.002},
        {at, oneHullEach: true},
    ]);
}

function everyPattern(dice, at) {
    return patterns(dice, at).flatMap(pattern => [['createPattern', pattern], ['fracture', impact(dice, at)]]);
}

Object.entries(MODELS).forEach(([name, model], seed) => {
    test(`every pattern breaks ${name} into the native pieces, with and without colliders`, async () => {
        const dice = new Dice(seed);
        const at = model.origin ?? ORIGIN;

        const answers = await assertSameAnswers([
            ['createSolid', model],
            ...everyPattern(dice, at),
            ['decompose', {maxHulls: 12, tolerance: 0.1}],
            ...everyPattern(dice, at),
            ['solidFromPiece', {index: 0}],
            ['createPattern', {count: 6, solid: true, at}],
            ['fracture', {at}],
        ]);

        assert.ok(answers.every(answer => answer.pieces > 1), 'a pattern left the model whole');
    });
});

test('Spot breaks into the native pieces', {skip: !DATA && 'SCREE_TEST_DATA is not set'}, async () => {
    const spot = readObj(join(DATA, 'models/keenan-crane-spot/spot_triangulated.obj'));

    await assertSameAnswers([['createSolid', spot], ['decompose'], ...everyPattern(new Dice(10), ORIGIN)]);
});

test('an asteroid of a terrain breaks into the native pieces', async () => {
    await assertSameAnswers([
        ['createTerrain', {field: {kind: 'asteroid', radius: 12}, seed: 3}],
        ['update'],
        ['solidFromWorld'],
        ['createPattern', {count: 20, solid: true}],
        ['fracture'],
    ]);
});

const WALL = [
    ['createSolid', MODELS['a box']],
    ['decompose'],
    ['createStructure', {anchor: {min: [-1, -1, -1], max: [-0.9, 1, 1]}, gravity: [0, -9.81, 0], partCount: 20, seed: 4}],
];

const hits = (dice, count) =>
    times(count, () => ['hit', {at: dice.near([0, 0, 0.2], 0.3), impulse: dice.near([0, 0, -200], 50)}]);

test('a structure sheds the native debris', async () => {
    await assertSameAnswers([...WALL, ...hits(new Dice(11), 8), ['hit', {at: [-0.5, 0, 0], radius: 0.8}]]);
});

test('solids, patterns and pieces that one side saved serve the other', async () => {
    const before = [
        ['createSolid', MODELS['a knot']],
        ['decompose', {maxHulls: 16}],
        ['createPattern', {kind: 'clustered', count: 25, seed: 9}],
        ['fracture', {insideMaterial: 2}],
    ];
    const after = [['describePieces'], ['fracture', {at: [0.3, 0.1, 0]}]];

    await assertSavesCross(before, ['solid', 'pattern', 'pieces'], after);
});

test('a structure that one side saved goes on in the other', async () => {
    const dice = new Dice(12);

    await assertSavesCross([...WALL, ...hits(dice, 3)], ['structure'], hits(dice, 3));
});
