/* Holding a piece: the point that was pressed follows the pointer, in the plane that faces the camera. */

import { Plane, Vector3 } from 'three';
import type { Camera, Raycaster } from 'three';

import type { Physics } from '../shell/physics.js';
import type { Shard } from './shard.js';

const PULL = 14; // speed for each unit that the piece lags behind
const TOP_SPEED = 9;
const SPIN_KEPT = 0.85; // in each step
const REACH = 7; // from the middle of the floor

export class Grip {
    private readonly held: Vector3;
    private readonly target: Vector3;
    private readonly plane: Plane;

    constructor(
        readonly shard: Shard,
        point: Vector3,
        camera: Camera,
    ) {
        this.held = shard.toModel(point);
        this.target = point.clone();
        this.plane = new Plane().setFromNormalAndCoplanarPoint(
            camera.getWorldDirection(new Vector3()),
            point,
        );
    }

    aim(pointer: Raycaster): void {
        pointer.ray.intersectPlane(this.plane, this.target);
        this.target.setY(Math.max(0, this.target.y)).clampLength(0, REACH);
    }

    /** Sets a velocity, where a joint would force the piece through whatever is in its way. */
    pull(physics: Physics): void {
        const { body } = this.shard;

        this.shard.followBody();
        const lag = this.target.clone().sub(this.shard.toStage(this.held));
        const spin = new Vector3().copy(body.angvel()).multiplyScalar(SPIN_KEPT);

        physics.push(body, lag.multiplyScalar(PULL).clampLength(0, TOP_SPEED), spin);
    }
}
