// The headers keep all that was released, and the check of that sees each way to break it.

import assert from 'node:assert/strict';
import {cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {join} from 'node:path';
import {test} from 'node:test';

import {describeApi, findApiFaults, INCLUDE_FOLDER} from './api.js';
import {readRecord} from './record.js';

const current = describeApi(INCLUDE_FOLDER);
const version = Number(current.get('constant SCREE_API_VERSION'));

/** The faults in a copy of the headers. An edit is a header, some of its text, and what replaces that. */
function faultsAfter(...edits) {
    const copy = mkdtempSync(join(tmpdir(), 'scree-headers-'));

    try {
        cpSync(INCLUDE_FOLDER, copy, {recursive: true});

        for (const [header, before, after] of edits) {
            const path = join(copy, 'scree', header);
            const text = readFileSync(path, 'utf8');

            assert.ok(text.includes(before), `${header} lacks "${before}"`);
            writeFileSync(path, text.replace(before, after));
        }

        return findApiFaults(current, describeApi(copy)).join('\n');
    } finally {
        rmSync(copy, {recursive: true});
    }
}

const withVersion = number => ['base.h', `SCREE_API_VERSION ${version}`, `SCREE_API_VERSION ${number}`];
const appending = (header, struct, field) => [header, `} ${struct};`, `${field};\n} ${struct};`];
const declaring = text => ['map.h', 'SCREE_END_DECLARATIONS', `${text};\nSCREE_END_DECLARATIONS`];

test('the headers keep all that was released', () => {
    const released = readRecord('api');

    assert.ok(released.has('function scree_context_create') && released.has('field scree_gpu_desc.device'));
    assert.deepEqual(findApiFaults(released, current), []);
});

test('new functions, constants and structs need no new version', () => {
    const additions = `enum { SCREE_NEW = 1 };
        typedef struct scree_new { scree_box box; } scree_new;
        SCREE_API void scree_map_renew(const scree_new *news_item)`;

    assert.equal(faultsAfter(declaring(additions)), '');
});

test('a struct grows only with the version, even into its padding', () => {
    const growth = [
        appending('world.h', 'scree_ray', 'double width'),
        appending('world.h', 'scree_frustum', 'bool flat'),
    ];

    assert.match(faultsAfter(...growth), /scree_ray.width .* must rise\n.*scree_frustum.flat .* must rise$/);
    assert.equal(faultsAfter(...growth, withVersion(version + 1)), '');
});

test('no version allows any other change', () => {
    const cases = [
        [['feed.h', 'scree_feed_next', 'scree_feed_poll'], /function scree_feed_next is gone/],
        [['feed.h', 'SCREE_API void scree_feed_destroy', 'void scree_feed_destroy'], /feed_destroy .*not exported/],
        [['feed.h', 'uint32_t index', 'uint64_t index'], /function scree_feed_set_region was/],
        [['feed.h', 'SCREE_CHUNK_ADDED = 1', 'SCREE_CHUNK_ADDED = 4'], /SCREE_CHUNK_ADDED was "1", and is now "4"/],
        [['map.h', '(1.0 / 1024)', '(1.0 / 512)'], /SCREE_MAP_DEFAULT_RESOLUTION was/],
        [['terrain.h', 'typedef void scree_field', 'typedef int scree_field'], /type scree_field_function was/],
        [['world.h', 'scree_vec3 at, to', 'scree_vec3 to, at'], /field scree_edit.at was/],
        [['world.h', 'bool detach;', 'bool detach, flat;'], /scree_edit.flat is new, and not at the end/],
        [['io.h', 'int32_t trace', 'uint32_t trace'], /field scree_map_read_desc.trace was/],
        [['gpu.h', 'bool validate;', ''], /field scree_gpu_desc.validate is gone/],
        [['io.h', 'One animation. Never grows.', ''], /struct scree_clip was/],
        [appending('piece.h', 'scree_chain', 'bool flat'), /scree_chain.flat is new in a struct that never grows/],
        [declaring('typedef struct scree_new { scree_ray ray; } scree_new'), /scree_new.ray nests scree_ray/],
        [declaring('typedef struct scree_pair { scree_ray two[2]; } scree_pair'), /scree_pair.two nests scree_ray/],
        [declaring('typedef struct scree_list { scree_hit *hits; } scree_list'), /scree_list.hits nests scree_hit/],
        [declaring('SCREE_API void scree_all(const scree_edit *edits)'), /scree_all nests scree_edit/],
    ];

    const faults = faultsAfter(withVersion(version + 1), ...cases.map(([edit]) => edit));

    for (const [, expected] of cases) assert.match(faults, expected);
});

test('the version never falls', () => {
    assert.match(faultsAfter(withVersion(version - 1)), /SCREE_API_VERSION was/);
});
