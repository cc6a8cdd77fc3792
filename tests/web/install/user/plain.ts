// A user's program, which takes in nothing but the package. It prints what it found as JSON.

import {createScree, ScreeError, type Edit, type Mesh} from 'scree';

const scree = await createScree();

const solid = scree.createSolid({
    positions: new Float32Array([0, 0, 0, 3, 0, 0, 0, 2, 0, 0, 0, 1]),
    indices: new Uint32Array([0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3]),
});
const fracture = solid.fracture(scree.createPattern({count: 10, solid}));
const meshes: Mesh[] = fracture.pieces.map(piece => piece.mesh());

const map = scree.createMap();
const ground: Edit = {op: 'add', shape: 'rect', at: [0, 0], to: [10, 4]};

map.edit(ground);
map.update();

let refusal = '';

try {
    scree.loadMap(map.save().subarray(0, 40));
} catch (error) {
    refusal = error instanceof ScreeError ? error.code : 'another error';
}

export function misuse(): void {
    // @ts-expect-error: a sphere needs a radius.
    map.edit({op: 'add', shape: 'sphere', at: [0, 0]});

    // @ts-expect-error: there is no such pattern.
    scree.createPattern({kind: 'plaid'});
}

console.log(JSON.stringify({
    meshes: meshes.filter(mesh => mesh.triangleCount >= 4).length,
    volume: fracture.pieces.reduce((sum, piece) => sum + piece.volume, 0).toFixed(4),
    area: scree.loadMap(map.save()).info().amount,
    refusal,
}));

scree.dispose();
