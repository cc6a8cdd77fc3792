/* Serves the built page to this machine alone: `node serve.js [--port N]`. Port 0 takes any that is free. */

import { readdir, readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';

const HOST = '127.0.0.1';
const USUAL_PORT = 8080;
const HIGHEST_PORT = 65535;
const FOLDER = fileURLToPath(new URL('dist', import.meta.url));

const TYPES = {
    '.css': 'text/css; charset=utf-8',
    '.html': 'text/html; charset=utf-8',
    '.js': 'text/javascript; charset=utf-8',
    '.svg': 'image/svg+xml',
    '.wasm': 'application/wasm',
};

/* These two isolate the page, for which browsers give it a finer clock. */
const ISOLATION = {
    'Cross-Origin-Opener-Policy': 'same-origin',
    'Cross-Origin-Embedder-Policy': 'require-corp',
};

function fail(status, message) {
    console.error(`scree: ${message}`);
    process.exit(status);
}

function askedPort() {
    try {
        const { port } = parseArgs({ options: { port: { type: 'string' } } }).values;
        if (port === undefined) return undefined;
        if (/^\d+$/.test(port) && Number(port) <= HIGHEST_PORT) return Number(port);
        throw new Error(`--port takes a number from 0 to ${HIGHEST_PORT}, not "${port}".`);
    } catch (error) {
        return fail(2, error.message);
    }
}

/* The folder is flat, so a request can only name one of its entries. */
async function answer(request, response) {
    const name = request.url.split('?')[0].slice(1) || 'index.html';

    if (!(await readdir(FOLDER)).includes(name)) {
        response.writeHead(404).end('Not found');
        return;
    }

    const contents = await readFile(join(FOLDER, name));
    const type = TYPES[extname(name)] ?? 'application/octet-stream';
    response
        .writeHead(200, { 'Content-Type': type, 'Cache-Control': 'no-cache', ...ISOLATION })
        .end(contents);
}

const port = askedPort();
await readdir(FOLDER).catch(() => fail(1, 'The page is not built yet: run `npm run build` first.'));

const server = createServer((request, response) => {
    answer(request, response).catch(() => response.writeHead(500).end('The file could not be read'));
});

server.on('listening', () => console.log(`The page is at http://${HOST}:${server.address().port}/`));
server.on('error', (error) => {
    if (error.code === 'EADDRINUSE' && port === undefined) server.listen(0, HOST);
    else fail(1, `The page cannot be served: ${error.message}`);
});
server.listen(port ?? USUAL_PORT, HOST);
