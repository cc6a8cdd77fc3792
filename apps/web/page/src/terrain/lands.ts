/* The terrains to choose from, in metres, and where the camera starts in each. */

import type { TerrainOptions } from 'scree';
import { Vector3 } from 'three';

import { ISLAND_BOUNDS, islandField } from './island.js';

const CELL_SIZE = 0.5;
const CHUNKS_A_FRAME = 10;

export interface Land {
    readonly options: TerrainOptions;
    readonly eye: Vector3;
    readonly target: Vector3;

    /** How far an endless land is loaded around the camera. */
    readonly sight?: number;
}

export const LAND_LABELS = { island: 'Floating island', hills: 'Endless hills' };

export type LandName = keyof typeof LAND_LABELS;

export const LANDS: Record<LandName, Land> = {
    island: {
        options: { field: islandField, bounds: ISLAND_BOUNDS, cellSize: CELL_SIZE },
        eye: new Vector3(20, 15, 72),
        target: new Vector3(0, -0.5, 0),
    },
    hills: {
        options: { field: 'hills', seed: 8, cellSize: CELL_SIZE, budget: CHUNKS_A_FRAME },
        eye: new Vector3(70, 32, 32),
        target: new Vector3(20, 8, 2),
        sight: 320,
    },
};
