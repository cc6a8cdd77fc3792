/* How new pieces fly apart. It is made to look right, and conserves nothing. All is in the stage's space. */

import { Vector3 } from 'three';

const SPEED = 2.6; // at the impact
const REACH = 0.6; // at this distance it has halved
const SPIN = 3;
const PUSH = 0.3; // along the blow, as a share of the speed
const SWELL = 2; // more speed for each unit from the middle, so that the far side parts too
const CRATER_SPEED = 2.6;
const CRATER_SPREAD = 0.4;

export interface Burst {
    readonly impact: Vector3;
    readonly direction: Vector3;

    /** The centre of what broke. */
    readonly middle: Vector3;

    /** Some of it stays whole, so the only sure way out is back where the blow came from. */
    readonly isCrater: boolean;
}

export function kickOf(burst: Burst, position: Vector3): { velocity: Vector3; spin: Vector3 } {
    const strength = 1 / (1 + position.distanceToSquared(burst.impact) / REACH ** 2);
    const velocity = position.clone().sub(burst.impact).normalize();

    if (burst.isCrater) {
        velocity.multiplyScalar(CRATER_SPREAD).sub(burst.direction).multiplyScalar(CRATER_SPEED);
    } else {
        velocity.addScaledVector(burst.direction, PUSH).multiplyScalar(SPEED * strength);
        velocity.addScaledVector(position.clone().sub(burst.middle), SWELL);
    }
    return { velocity, spin: new Vector3().randomDirection().multiplyScalar(SPIN * strength) };
}
