// The fracture's peer: Manifold intersects a model with each Voronoi cell, splits the result into its
// connected parts, and hands over their meshes. Only that is timed. It gets positions alone, and so has
// neither normals nor UVs to carry.

import {readModel} from '../fracture/model.js';
import {Manifold, Mesh, serve} from './peer.js';

function toManifold({positions: vertProperties, indices: triVerts}) {
    // Vertices at one position become one, so that no seam is left to mend.
    const firstAt = new Map();
    const firsts = Array.from({length: vertProperties.length / 3}, (_, vertex) => {
        const key = vertProperties.subarray(3 * vertex, 3 * vertex + 3).join();
        return firstAt.get(key) ?? firstAt.set(key, vertex).get(key);
    });

    return new Manifold(new Mesh({numProp: 3, vertProperties, triVerts: triVerts.map(i => firsts[i])}));
}

const minus = (a, b) => a.map((value, axis) => value - b[axis]);
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

// A box around the model, trimmed by the plane halfway to each other site. Its hull has the fewest triangles.
function buildCell(site, sites, {min, max}) {
    const size = minus(max, min);
    const steps = [Manifold.cube(size.map(side => 1.02 * side))];
    steps.push(steps[0].translate(min.map((low, axis) => low - 0.01 * size[axis])));

    for (const other of sites.filter(candidate => candidate !== site)) {
        const away = minus(site, other);
        const normal = away.map(value => value / Math.hypot(...away));
        steps.push(steps.at(-1).trimByPlane(normal, (dot(normal, site) + dot(normal, other)) / 2));
    }

    const cell = steps.at(-1).hull();
    cell.numTri(); // Manifold is lazy, and this makes it finish.
    steps.forEach(step => step.delete());
    return cell;
}

const {mesh, sites} = readModel();
const model = toManifold(mesh);
const cells = sites.map(site => buildCell(site, sites, model.boundingBox()));

serve(() => {
    const cuts = cells.map(cell => model.intersect(cell));
    return {results: cuts.flatMap(cut => cut.decompose()), steps: cuts};
});
