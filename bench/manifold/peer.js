// What the peer's scripts share. Each reads its workload from standard input. After that, each further byte
// asks for a run, which prints one line: milliseconds, and the volume and the area of the result.

import {readSync, writeSync} from 'node:fs';
import loadManifold from 'manifold-3d';

const wasm = await loadManifold();
wasm.setup();

export const {Manifold, Mesh} = wasm;

// Returns null at the end of the input.
export function read(ArrayType, count) {
    const array = new ArrayType(count);
    const bytes = new Uint8Array(array.buffer);

    for (let filled = 0; filled < bytes.length;) {
        const size = readSync(0, bytes, filled, bytes.length - filled);
        if (size === 0)
            return null;

        filled += size;
    }

    return array;
}

export const readPoints = count => Array.from({length: count}, () => [...read(Float64Array, 3)]);

// `work` gives the manifolds that are its results, and those that it made on the way. Manifold is lazy, so
// the time includes taking the results' meshes.
export function serve(work) {
    while (read(Uint8Array, 1)) {
        const start = performance.now();
        const {results, steps = []} = work();
        results.forEach(result => result.getMesh());
        const time = performance.now() - start;

        const volume = results.reduce((sum, result) => sum + result.volume(), 0);
        const area = results.reduce((sum, result) => sum + result.surfaceArea(), 0);
        [...steps, ...results].forEach(manifold => manifold.delete());
        writeSync(1, `${time} ${volume} ${area}\n`);
    }
}
