// What Manifold's scripts share.

import loadManifold from 'manifold-3d';
import {serveRuns} from '../peer_process.js';

const wasm = await loadManifold();
wasm.setup();

export const {Manifold, Mesh} = wasm;

function finish({results, steps = []}) {
    const volume = results.reduce((sum, result) => sum + result.volume(), 0);
    const area = results.reduce((sum, result) => sum + result.surfaceArea(), 0);

    [...steps, ...results].forEach(manifold => manifold.delete());
    return {volume, area};
}

// `work` gives the manifolds that are its results, and those that it made on the way. Manifold is lazy, so
// the time includes taking the results' meshes.
export function serve(work) {
    serveRuns(() => {
        const made = work();
        made.results.forEach(result => result.getMesh());
        return made;
    }, finish);
}
