/* The level that the tab starts with, in metres: a gatehouse and a colonnade on a slab of lawn. */

import type { Brush, Level, Scree } from 'scree';
import { Matrix4 } from 'three';

import { brushOf, Role } from './brushes.js';
import { Stuff, UV_SCALE } from './materials.js';

export const SLAB_WIDTH = 20;
export const SLAB_DEPTH = 14;

const WALL_Z = -2.5;

const stone = Role.solid(Stuff.stone);
const marble = Role.solid(Stuff.marble);

/** Water stands just under the lawn, and shows in whatever hole reaches it. */
function slab(): Brush[] {
    return [
        brushOf('box', [SLAB_WIDTH, 1, SLAB_DEPTH], [0, -0.625, 0], Role.ground(Stuff.earth)),
        brushOf('box', [SLAB_WIDTH, 0.125, SLAB_DEPTH], [0, -0.0625, 0], Role.ground(Stuff.lawn)),
        brushOf('box', [SLAB_WIDTH, 0.875, SLAB_DEPTH], [0, -0.6875, 0], Role.water),
        brushOf('box', [SLAB_WIDTH + 0.75, 0.625, SLAB_DEPTH + 0.75], [0, -1.4375, 0], Role.footing),
    ];
}

function tower(x: number, height: number): Brush[] {
    return [
        brushOf('cylinder', [3.25, height, 3.25], [x, height / 2, WALL_Z], stone),
        brushOf('cylinder', [3.875, 0.75, 3.875], [x, height + 0.375, WALL_Z], stone),
        brushOf('cone', [4.25, 2.75, 4.25], [x, height + 2.125, WALL_Z], Role.solid(Stuff.roof)),
    ];
}

function wall(): Brush[] {
    const merlons = [-3.75, -2.25, -0.75, 0.75, 2.25, 3.75];

    return [
        brushOf('box', [10, 4.5, 1.5], [0, 2.25, WALL_Z], stone),
        ...merlons.map((x) => brushOf('box', [0.875, 0.75, 0.5], [x, 4.875, WALL_Z + 0.5], stone)),
    ];
}

function colonnade(): Brush[] {
    const z = 3.5;
    const columns = [-8, -6.25, -4.5].flatMap((x) => [
        brushOf('cylinder', [0.625, 2.5, 0.625], [x, 1.625, z], marble),
        brushOf('box', [0.875, 0.25, 0.875], [x, 3, z], marble),
    ]);

    return [
        brushOf('box', [5.25, 0.375, 1.75], [-6.25, 0.1875, z], marble),
        ...columns,
        brushOf('box', [5, 0.5, 1], [-6.25, 3.375, z], marble),
    ];
}

function holes(): Brush[] {
    const alongZ = new Matrix4().makeRotationX(Math.PI / 2);

    return [
        brushOf('cylinder', [3.5, 3, 3.5], [-1.25, 1.125, WALL_Z], Role.hole, alongZ),
        brushOf('sphere', [3, 3, 3], [4.5, 3.25, WALL_Z + 1], Role.hole),
        brushOf('box', [4.5, 1.25, 3], [4, -0.25, 3.5], Role.hole),
    ];
}

/** Its brushes are queued, and wait for an update. */
export function createCastle(scree: Scree): Level {
    const level = scree.createLevel({ uvScale: UV_SCALE });

    level.addBrushes([...slab(), ...wall(), ...tower(-6, 5.5), ...tower(6, 6.5), ...colonnade(), ...holes()]);
    level.setMaterial(Stuff.footing, { indestructible: true });
    return level;
}
