// A user's program on three.js. It prints what it found as JSON.

import {createScree} from 'scree';
import {fromGeometry, toGeometry} from 'scree/three';
import {BoxGeometry, BufferGeometry} from 'three';

const scree = await createScree();
const solid = scree.createSolid(fromGeometry(new BoxGeometry(1, 2, 3)));
const fracture = solid.fracture(scree.createPattern({count: 8, solid}));
const geometries: BufferGeometry[] = fracture.pieces.map(piece => toGeometry(piece.mesh()));

console.log(JSON.stringify({
    geometries: geometries.filter(geometry => geometry instanceof BufferGeometry).length,
    volume: solid.info().volume.toFixed(4),
}));

scree.dispose();
