// three-pinata breaks the model at the same sites, in its exact mode, which is its default.

import {DestructibleMesh, FractureOptions} from '@dgreenheck/three-pinata';
import {BufferAttribute, BufferGeometry, Vector3} from 'three';
import {readModel} from '../fracture/model.js';
import {serveRuns} from '../peer_process.js';
import {measure} from './measure.js';

const {mesh, sites} = readModel();
const geometry = new BufferGeometry();

geometry.setAttribute('position', new BufferAttribute(mesh.positions, 3));
geometry.setAttribute('uv', new BufferAttribute(mesh.uvs, 2));
geometry.setIndex(new BufferAttribute(mesh.indices, 1));
geometry.computeVertexNormals();

const model = new DestructibleMesh(geometry);
const options = new FractureOptions({
    fractureMethod: 'voronoi',
    fragmentCount: sites.length,
    voronoiOptions: {mode: '3D', seedPoints: sites.map(site => new Vector3(...site))},
    seed: 1,
});

const arraysOf = piece => ({positions: piece.geometry.attributes.position.array, indices: piece.geometry.index.array});

serveRuns(() => model.fracture(options), pieces => measure(pieces.map(arraysOf)));
