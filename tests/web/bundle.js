/* Imports modules of the page, which are TypeScript, into a test in Node. */

import { fileURLToPath } from 'node:url';

import { build } from 'esbuild';

/* Packages stay outside the bundle, so that it shares their classes with the test. */
const sharePackages = {
    name: 'share packages',
    setup: ({ onResolve }) =>
        onResolve({ filter: /^[^.]/ }, ({ path }) => ({ path: import.meta.resolve(path), external: true })),
};

/** Gives all that the modules export. They are named as in 'shell/physics'. */
export async function importFromPage(...modules) {
    const { outputFiles } = await build({
        stdin: {
            contents: modules.map((name) => `export * from './${name}.ts';`).join('\n'),
            resolveDir: fileURLToPath(new URL('../../apps/web/page/src', import.meta.url)),
        },
        plugins: [sharePackages],
        bundle: true,
        format: 'esm',
        target: 'es2022',
        write: false,
    });

    return import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
}
