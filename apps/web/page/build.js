/* Bundles the page into one folder that needs no network: `node build.js [FOLDER]`, by default dist.
   The package must be built first, since the page imports it by name as any user would. */

import { argv } from 'node:process';
import { fileURLToPath, URL } from 'node:url';

import { build } from 'esbuild';

const beside = (path) => fileURLToPath(new URL(path, import.meta.url));

await build({
    entryPoints: {
        main: beside('src/main.ts'),
        worker: beside('src/fracture/worker.ts'),
        index: beside('index.html'),
        style: beside('style.css'),
        icon: beside('icon.svg'),
        scree: fileURLToPath(import.meta.resolve('scree/scree.wasm')),
    },
    outdir: argv[2] ?? beside('dist'),
    loader: { '.html': 'copy', '.svg': 'copy', '.wasm': 'copy' },
    bundle: true,
    minify: true,
    format: 'esm',
    target: 'es2022',
    logLevel: 'warning',
});
