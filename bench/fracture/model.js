// The fracture's workload, as model_send writes it.

import {read, readPoints} from '../peer_process.js';

export function readModel() {
    const [vertexCount, triangleCount, siteCount] = read(Uint32Array, 3);
    const positions = read(Float32Array, 3 * vertexCount);
    const uvs = read(Float32Array, 2 * vertexCount);
    const indices = read(Uint32Array, 3 * triangleCount);

    return {mesh: {positions, uvs, indices}, sites: readPoints(siteCount)};
}
