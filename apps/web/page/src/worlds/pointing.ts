/* Where the pointer meets a world. */

import type { Hit, Ray, World } from 'scree';
import type { Raycaster } from 'three';

export function rayOf({ ray }: Raycaster): Ray {
    return { from: ray.origin, direction: ray.direction };
}

/** From inside the solid, there is nothing to point at. */
export function surfaceUnder(pointer: Raycaster, world: World, maxDistance?: number): Hit | undefined {
    const hit = world.queryRay({ ...rayOf(pointer), maxDistance });
    return hit && hit.distance > 0 ? hit : undefined;
}
