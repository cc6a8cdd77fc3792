// A script's end of peer_process.h. It reads its workload from standard input. After that, each further byte
// asks for a run, which prints one line: milliseconds, and the volume and the area of the result.

import {readSync, writeSync} from 'node:fs';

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

// Only `work` is timed. `finish` takes what it returned, frees that, and gives its volume and area.
export function serveRuns(work, finish) {
    while (read(Uint8Array, 1)) {
        const start = performance.now();
        const result = work();
        const time = performance.now() - start;

        const {volume, area} = finish(result);
        writeSync(1, `${time} ${volume} ${area}\n`);
    }
}
