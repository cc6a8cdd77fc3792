// Models to break, sound and faulty. Each is about two units across.

import {readFileSync} from 'node:fs';
import {BoxGeometry, PlaneGeometry, SphereGeometry, TorusGeometry, TorusKnotGeometry} from 'three';
import {mergeGeometries} from 'three/addons/utils/BufferGeometryUtils.js';

const arraysOf = ({attributes, index}) =>
    ({positions: [...attributes.position.array], uvs: [...attributes.uv.array], indices: [...index.array]});

const turnedBox = turn => new BoxGeometry(2, 0.6, 0.7).rotateY(turn).rotateZ(turn / 3);

export const MODELS = {
    'a box': arraysOf(new BoxGeometry(2, 1, 1, 4, 2, 2)),
    'a knot': arraysOf(new TorusKnotGeometry(0.6, 0.18, 64, 8)),
    'a torus far from the origin': {...arraysOf(new TorusGeometry(0.7, 0.3, 10, 24)), origin: [3e6, -2e5, 1e7]},
    'boxes that overlap': arraysOf(mergeGeometries([0, 1, 2].map(turnedBox))),
    'a sphere with a hole': arraysOf(new SphereGeometry(1, 20, 12, 0, 2 * Math.PI, 0.4)),
    'a sheet': {...arraysOf(new PlaneGeometry(2, 2, 3, 3)), thickness: 0.1},
};

// Only the positions, and only of a file that has nothing but triangles.
export function readObj(path) {
    const lines = readFileSync(path, 'utf8').split('\n').map(line => line.trim().split(/\s+/));
    const fieldsOf = keyword => lines.filter(([first]) => first === keyword).flatMap(line => line.slice(1, 4));

    return {positions: fieldsOf('v').map(Number), indices: fieldsOf('f').map(corner => parseInt(corner) - 1)};
}
