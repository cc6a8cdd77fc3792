// The places from which the module can come.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { after, test } from 'node:test';
import { pathToFileURL } from 'node:url';

import { createScree } from 'scree';

const path = createRequire(import.meta.url).resolve('scree/scree.wasm');
const bytes = readFileSync(path);

const PAGES = {
    '/typed': [200, 'application/wasm', bytes],
    '/untyped': [200, 'application/octet-stream', bytes],
    '/index': [200, 'text/html', '<!doctype html>'],
    '/missing': [404, 'text/plain', 'Not found'],
};

const server = createServer((request, response) => {
    const [status, type, body] = PAGES[request.url];

    response.writeHead(status, { 'content-type': type, connection: 'close' }).end(body);
});

await once(server.listen(0, '127.0.0.1'), 'listening');
after(() => server.close());

const site = `http://127.0.0.1:${server.address().port}`;

test('it comes from a path, a URL, a response, bytes or a compiled module', async () => {
    const expected = (await createScree()).createMap().hash();

    for (const wasm of [
        path,
        pathToFileURL(path),
        pathToFileURL(path).href,
        `${site}/typed`,
        new URL(`${site}/untyped`),
        fetch(`${site}/typed`),
        bytes,
        new Uint8Array(bytes).buffer,
        new WebAssembly.Module(bytes),
    ]) {
        assert.equal((await createScree({ wasm })).createMap().hash(), expected);
    }
});

test('a failure says where it looked, and what it found', async () => {
    const emptyModule = bytes.subarray(0, 8);

    await assert.rejects(
        createScree({ wasm: `${site}/missing` }),
        /from http:.*missing: the server answered 404/,
    );
    await assert.rejects(createScree({ wasm: `${site}/index` }), /could not be loaded from http:.*index/);
    await assert.rejects(createScree({ wasm: `${path}.gone` }), /scree.wasm.gone: ENOENT/);
    await assert.rejects(createScree({ wasm: emptyModule }), /some other module/);
    await assert.rejects(createScree({ memoryLimit: -1 }), RangeError);
    await assert.rejects(createScree({ threads: 4 }), /"threads"/);
});

test('the module has no public function that the package leaves unused', () => {
    // Meshes leave as copies, a context goes with its instance, and an update is a commit.
    const unneeded = [
        'contextDestroy',
        'meshCopy',
        'meshRetain',
        'worldGetUserData',
        'worldSetUserData',
        'worldUpdate',
    ];
    const folder = dirname(path);

    const code = readdirSync(folder, { recursive: true })
        .filter((file) => file.endsWith('.js') && !file.startsWith('generated'))
        .map((file) => readFileSync(join(folder, file), 'utf8'))
        .join('\n');

    const unused = WebAssembly.Module.exports(new WebAssembly.Module(bytes))
        .filter(({ name }) => name.startsWith('scree_'))
        .map(({ name }) => name.slice('scree_'.length).replace(/_(.)/g, (_, letter) => letter.toUpperCase()))
        .filter((name) => !RegExp(`(api\\.|')${name}\\b`).test(code));

    assert.deepEqual(unused.sort(), unneeded);
});
