/* The slow part of opening a model: making a solid of it, with convex hulls. */

import type { MeshInput, Scree } from 'scree';

const MOST_HULLS = 32;

export interface RepairOrder {
    readonly mesh: MeshInput;

    /** Of its sheets, in its own units. */
    readonly thickness: number;
}

export interface Repaired {
    /** Of the solid, with its hulls. */
    readonly save: Uint8Array<ArrayBuffer>;
    readonly repairMs: number;
    readonly hullsMs: number;
}

export function repair(scree: Scree, { mesh, thickness }: RepairOrder): Repaired {
    const start = performance.now();
    const solid = scree.createSolid(mesh, { thickness });
    const repaired = performance.now();

    try {
        solid.decompose({ maxHulls: MOST_HULLS });

        const hullsMs = performance.now() - repaired;
        return { save: solid.save(), repairMs: repaired - start, hullsMs };
    } finally {
        solid.dispose();
    }
}
