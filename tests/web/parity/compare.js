// Holds the package against the native library, which runs in the program that SCREE_PLAY_NATIVELY names.

import assert from 'node:assert/strict';
import {execFileSync} from 'node:child_process';
import {fileURLToPath} from 'node:url';
import {playInPackage} from './player.js';

const PROGRAM =
    process.env.SCREE_PLAY_NATIVELY ?? fileURLToPath(new URL('../../../build/bin/play_natively', import.meta.url));

function playNatively(steps) {
    const input = steps.map(step => `${JSON.stringify(step)}\n`).join('');
    const output = execFileSync(PROGRAM, {input, encoding: 'utf8', maxBuffer: Infinity});

    return output.trim().split('\n').map(line => JSON.parse(line));
}

const withHashes = answers => answers.filter(answer => answer.hash);

// Gives the answers that hold a hash.
export async function assertSameAnswers(steps) {
    const expected = playNatively(steps);
    const found = await playInPackage(steps);

    steps.forEach(([name], index) => assert.deepEqual({index, name, ...found[index]}, {index, name, ...expected[index]}));
    assert.ok(expected.some(answer => answer.triangles > 0), 'the steps made no geometry to compare');
    return withHashes(expected);
}

// Each side plays `before` and saves the objects. The other loads them, and must go on through `after` just as
// if it had played it all.
export async function assertSavesCross(before, objects, after) {
    const saving = [...before, ...objects.map(object => ['save', {object}])];
    const loadsOf = answers => answers.slice(before.length).map(save => ['load', save]);
    const hashesOf = answers => withHashes(answers).map(answer => answer.hash);

    const nativeSaves = loadsOf(playNatively(saving));
    const packageSaves = loadsOf(await playInPackage(saving));
    const expected = hashesOf(playNatively([...before, ...after]).slice(before.length));

    assert.ok(expected.length > 0, 'nothing was hashed after loading');
    assert.deepEqual(hashesOf(await playInPackage([...nativeSaves, ...after])), expected);
    assert.deepEqual(hashesOf(playNatively([...packageSaves, ...after])), expected);
    assert.ok(JSON.stringify(packageSaves) === JSON.stringify(nativeSaves), 'the saves differ in their bytes');
}
