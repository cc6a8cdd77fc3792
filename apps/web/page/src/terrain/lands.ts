/* The terrains to choose from, in metres, and where the camera starts in each. */

import type { TerrainOptions } from 'scree';
import { Vector3 } from 'three';

import { ISLAND_CENTER, sampleIsland } from './island.js';

const CELL_SIZE = 0.5;
const CHUNKS_A_FRAME = 4;

export interface Land {
    readonly describe: () => TerrainOptions;
    readonly eye: Vector3;
    readonly target: Vector3;

    /** How far an endless land is loaded around the camera. */
    readonly sight?: number;
}

export const LAND_LABELS = { island: 'Floating island', hills: 'Endless hills' };

export type LandName = keyof typeof LAND_LABELS;

export const LANDS: Record<LandName, Land> = {
    island: {
        describe: () => ({ field: sampleIsland(), cellSize: CELL_SIZE }),
        eye: new Vector3(20, 23, 73).addScaledVector(ISLAND_CENTER, CELL_SIZE),
        target: new Vector3(0, -1.5, 0).addScaledVector(ISLAND_CENTER, CELL_SIZE),
    },
    hills: {
        describe: () => ({ field: 'hills', seed: 8, cellSize: CELL_SIZE, budget: CHUNKS_A_FRAME }),
        eye: new Vector3(120, 14, 62),
        target: new Vector3(78, 13.5, 36),
        sight: 700,
    },
};
