// Packs the package, installs it in a project outside the checkout, and uses it there. Nothing is downloaded.

import assert from 'node:assert/strict';
import {spawnSync} from 'node:child_process';
import {cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync} from 'node:fs';
import {tmpdir} from 'node:os';
import {join} from 'node:path';
import {after, before, test} from 'node:test';
import {fileURLToPath} from 'node:url';
import {gzipSync} from 'node:zlib';
import {buildSync} from 'esbuild';

const ROOT = fileURLToPath(new URL('../../..', import.meta.url));
const PACKAGE = join(ROOT, 'apps/web');
const MODULE_LIMIT = 300000;
const PLAIN_REPORT = {meshes: 10, volume: '1.0000', area: 40, refusal: 'bad-data'};

const project = mkdtempSync(join(tmpdir(), 'scree user '));
const installed = join(project, 'node_modules/scree');

function run(program, args, cwd = project) {
    const {status, stdout, stderr, error} = spawnSync(program, args, {cwd, encoding: 'utf8'});

    assert.equal(status, 0, `${program} ${args.join(' ')} failed: ${error ?? ''}${stdout}${stderr}`);
    return stdout;
}

const runScript = file => JSON.parse(run(process.execPath, [file]));

// The package's own declarations are checked too, since skipLibCheck is off.
function compile(file, compilerOptions = {}) {
    writeFileSync(join(project, 'one.json'), JSON.stringify({extends: './tsconfig.json', files: [file], compilerOptions}));
    run(join(ROOT, 'node_modules/.bin/tsc'), ['--project', 'one.json']);
}

before(() => {
    cpSync(new URL('user', import.meta.url), project, {recursive: true});
    writeFileSync(join(project, 'package.json'), JSON.stringify({private: true, type: 'module'}));

    // Packing has to build all that it needs.
    rmSync(join(PACKAGE, 'dist'), {recursive: true, force: true});
    run('npm', ['pack', '--pack-destination', project], PACKAGE);

    const tarball = readdirSync(project).find(name => name.endsWith('.tgz'));
    run('npm', ['install', '--offline', '--no-audit', '--no-fund', `./${tarball}`]);
});

after(() => rmSync(project, {recursive: true}));

test('the tarball holds the package alone, and brings no other', () => {
    assert.deepEqual(readdirSync(installed).sort(), ['LICENSE', 'README.md', 'dist', 'package.json']);
    assert.deepEqual(readdirSync(join(project, 'node_modules')).filter(name => name[0] !== '.'), ['scree']);
});

test('the module is under 300 KB gzipped', () => {
    const size = gzipSync(readFileSync(join(installed, 'dist/scree.wasm')), {level: 9}).length;

    assert.ok(size < MODULE_LIMIT, `it takes ${size} bytes`);
});

test("a user's program passes tsc --strict and runs, without three.js", () => {
    compile('plain.ts');
    assert.deepEqual(runScript('plain.js'), PLAIN_REPORT);
});

test('it bundles for a browser with no settings, and the bundle finds the module beside it', () => {
    compile('plain.ts', {module: 'esnext', moduleResolution: 'bundler', noEmit: true});
    buildSync({entryPoints: [join(project, 'plain.ts')], outdir: join(project, 'site'), bundle: true, format: 'esm'});
    cpSync(join(installed, 'dist/scree.wasm'), join(project, 'site/scree.wasm'));

    assert.deepEqual(runScript('site/plain.js'), PLAIN_REPORT);
});

test("scree/three works with the user's own three.js", () => {
    mkdirSync(join(project, 'node_modules/@types'));

    for (const name of ['three', '@types/three'])
        symlinkSync(join(ROOT, 'node_modules', name), join(project, 'node_modules', name));

    // three's own declarations are not ours to check.
    compile('with_three.ts', {skipLibCheck: true});
    assert.deepEqual(runScript('with_three.js'), {geometries: 8, volume: '6.0000'});
});
