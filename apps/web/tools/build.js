// Builds the package into dist: the module, the bindings to it, and the TypeScript.
// If SCREE_WASM names a module that is built already, that one is taken.

import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

import { writeBindings } from './bindings.js';
import { readHeaders } from './headers.js';

const packageFolder = fileURLToPath(new URL('..', import.meta.url));
const root = join(packageFolder, '../..');

// All that a tool prints goes to stderr, since `npm pack` gives the tarball's name on stdout.
function run(program, ...words) {
    execFileSync(program, words, { stdio: ['ignore', process.stderr, process.stderr] });
}

function buildModule() {
    const folder = join(root, 'build-web');

    run('cmake', '-S', join(packageFolder, 'module'), '-B', folder, '-G', 'Ninja', '--log-level=WARNING');
    run('cmake', '--build', folder);
    return join(folder, 'scree.wasm');
}

function generateBindings() {
    const folder = join(packageFolder, 'src/generated');

    mkdirSync(folder, { recursive: true });

    for (const [name, lines] of Object.entries(writeBindings(readHeaders(join(root, 'include'))))) {
        writeFileSync(join(folder, name), lines.join('\n'));
    }
}

function buildPackage() {
    const module = process.env.SCREE_WASM || buildModule();
    const dist = join(packageFolder, 'dist');

    generateBindings();
    rmSync(dist, { recursive: true, force: true });
    run(process.execPath, createRequire(import.meta.url).resolve('typescript/bin/tsc'), '-p', packageFolder);
    copyFileSync(module, join(dist, 'scree.wasm'));
    copyFileSync(join(root, 'LICENSE'), join(packageFolder, 'LICENSE'));
}

try {
    buildPackage();
} catch (error) {
    const isMissing = error.code === 'ENOENT' && error.syscall.startsWith('spawn');

    console.error(isMissing ? `The build needs ${error.path}, which is not on the PATH.` : error.message);
    process.exitCode = 1;
}
