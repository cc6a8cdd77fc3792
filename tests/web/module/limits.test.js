// The module at the ends of its memory: addresses near 4 GiB, a heap that cannot grow, and the stack.

import assert from 'node:assert/strict';
import {mock, test} from 'node:test';
import {ScreeError, Volume} from 'scree';
import {Dice, times} from '../parity/dice.js';
import {MODELS} from '../parity/models.js';
import {playInPackage} from '../parity/player.js';

const PAGE = 2 ** 16;
const MEBIBYTE = 2 ** 20;
const GIBIBYTE = 2 ** 30;

// As apps/web/module/CMakeLists.txt links it. The stack grows down towards address 0.
const STACK_SIZE = MEBIBYTE;
const MEMORY_LIMIT = 4 * GIBIBYTE - PAGE;

const PAINT = 0xa5;
const ORIGIN = [0, 0, 0];

function editsOf(center, reach, size) {
    const dice = new Dice(1);
    const edit = () => ['edit', {...dice.shape(center, reach, size), op: dice.pick(['add', 'subtract'])}];

    return [['update'], ...times(6, () => [edit(), edit(), ['update']]).flat(), ['save', {object: 'world'}]];
}

const WORK = {
    'a map': [
        ['createMap'],
        ['scatter', {max: [2000, 2000], rectangles: 500, circles: 500, minSize: 5, maxSize: 60}],
        ...editsOf([200, 200], 200, 50),
    ],
    'a level': [
        ['createLevel'],
        ['addBrush', {shape: 'sphere', box: {min: [-9, -9, -9], max: [9, 9, 9]}, segments: 16, volume: Volume.solid}],
        ...editsOf(ORIGIN, 8, 4),
    ],
    'a terrain': [
        ['createTerrain', {field: 'hills', bounds: {min: [-32, -40, -32], max: [32, 40, 32]}}],
        ...editsOf(ORIGIN, 12, 8),
    ],
    'a terrain of a function': [
        ['createTerrain', {field: 'saddle', bounds: {min: [-16, -16, -16], max: [16, 16, 16]}}],
        ...editsOf(ORIGIN, 12, 8),
    ],
    'a fracture': [
        ['createSolid', MODELS['a sphere with a hole']],
        ['decompose', {maxHulls: 4}],
        ['createPattern', {count: 60, solid: true}],
        ['fracture'],
        ['save', {object: 'pieces'}],
    ],
};

// `prepare` gets the exports of the package's instance before the package does.
async function playAfter(prepare, steps) {
    const {instantiate} = WebAssembly;
    const spy = mock.method(WebAssembly, 'instantiate', async (module, imports) => {
        const instance = await instantiate(module, imports);

        prepare(instance.exports);
        return instance;
    });

    try {
        return await playInPackage(steps);
    } finally {
        spy.mock.restore();
    }
}

// What is taken is never touched, and so costs the machine nothing.
function takeAllBut(room, {malloc}) {
    for (let end = 0; end < MEMORY_LIMIT - room;) {
        const size = Math.min(MEMORY_LIMIT - room - end, GIBIBYTE);
        const block = malloc(size) >>> 0;

        assert.notEqual(block, 0);
        end = block + size;
    }
}

function unlessOutOfMemory(error) {
    assert.ok(error instanceof ScreeError, error);
    assert.equal(error.code, 'out-of-memory');
}

for (const [name, steps] of Object.entries(WORK)) {
    test(`at the top of memory, ${name} fails with an error until it fits, and then comes out the same`, async () => {
        const expected = await playInPackage(steps);
        let found, tries = 0;

        for (let room = 2 * PAGE; !found; room *= 3, tries++)
            found = await playAfter(exports => takeAllBut(room, exports), steps).catch(unlessOutOfMemory);

        assert.ok(tries > 1, 'memory never ran out');
        assert.deepEqual(found, expected);
    });

    test(`${name} needs under an eighth of the stack`, async () => {
        let memory;

        await playAfter(exports => {
            memory = exports.memory;
            new Uint8Array(memory.buffer, 0, STACK_SIZE).fill(PAINT);
        }, steps);

        const used = STACK_SIZE - new Uint8Array(memory.buffer).findIndex(byte => byte !== PAINT);

        assert.ok(used > 0 && used < STACK_SIZE / 8, `it took ${used} bytes`);
    });
}

test('malloc answers the largest sizes with a block or with nothing', async () => {
    const sizes = [2, 4].flatMap(count => [1, 100, PAGE, 2 * PAGE].map(less => count * GIBIBYTE - less));

    for (const size of sizes) {
        await playAfter(({malloc, free, memory}) => {
            const block = malloc(size) >>> 0;

            assert.ok(block === 0 || block + size <= memory.buffer.byteLength);
            free(block);
        }, [['createMap']]);
    }
});

test('memory grows in few steps', async () => {
    const sizes = new Set();

    await playAfter(({malloc, memory}) => {
        for (let taken = 0; taken < 64 * MEBIBYTE; taken += PAGE) {
            malloc(PAGE);
            sizes.add(memory.buffer.byteLength);
        }
    }, []);

    assert.ok(sizes.size > 1 && sizes.size < 25, `it had ${sizes.size} sizes`);
});
