// The levels' peer: Manifold's batch union of convex brushes, up to its mesh. Making the brushes from their
// corners is not timed, and there are no normals, materials or UVs to carry.
//
// Standard input holds the count of brushes, and for each the count of its corners and then the corners.
// Counts are 32-bit integers, and coordinates doubles.

import {read, readPoints} from '../peer_process.js';
import {Manifold, serve} from './peer.js';

const readCount = () => read(Uint32Array, 1)[0];
const brushes = Array.from({length: readCount()}, () => Manifold.hull(readPoints(readCount())));

brushes.forEach(brush => brush.numTri());
serve(() => ({results: [Manifold.union(brushes)]}));
