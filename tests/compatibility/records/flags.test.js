// The programs that SCREE_PROGRAMS names, a path a line, keep every command, flag and choice that was released.

import assert from 'node:assert/strict';
import {basename} from 'node:path';
import {test} from 'node:test';

import {describeFlags, describeHelp} from './flags.js';
import {findLosses, readRecord} from './record.js';

for (const path of process.env.SCREE_PROGRAMS.split('\n')) {
    const name = basename(path);

    test(`${name} keeps its flags`, () => {
        const released = new Map([...readRecord('flags')].filter(([flag]) => flag.startsWith(`${name} `)));

        assert.ok(released.size > 0);
        assert.deepEqual(findLosses(released, describeFlags([path])), []);
    });
}

test('a lost flag, alias, value or choice is seen, and a new one is allowed', () => {
    const recordOf = (...lines) => new Map(describeHelp('tool', lines.map(line => `  ${line}\n`).join('')));
    const before = recordOf('-o, --output OUT  writes', '--trace a|b', '--seed N  seeds', '--json  prints');
    const after = recordOf('--output FILE  writes', '--trace a|c', '--seed  seeds', '--new  is new');

    assert.deepEqual(findLosses(before, after), [
        'tool -o is gone',
        'tool --trace b is gone',
        'tool --seed was "takes a value", and is now "switch"',
        'tool --json is gone',
    ]);
});
