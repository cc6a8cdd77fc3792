// The package breaks a ready solid. Its time runs from the sites, through making the pattern, until every
// piece's mesh is in arrays of JavaScript's and the module's copy is freed.

import {createScree} from 'scree';
import {readModel} from '../fracture/model.js';
import {serveRuns} from '../peer_process.js';
import {measure} from './measure.js';

const {mesh, sites} = readModel();
const scree = await createScree();
const solid = scree.createSolid(mesh);

serveRuns(() => {
    const pattern = scree.createPattern({kind: 'sites', sites});
    const fracture = solid.fracture(pattern, {insideMaterial: 1});
    const meshes = fracture.pieces.map(piece => piece.mesh());

    fracture.dispose();
    pattern.dispose();
    return meshes;
}, measure);
