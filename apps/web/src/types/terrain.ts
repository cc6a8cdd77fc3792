// The fields and viewers of a terrain. Fields and bounds count in cells, and all else in world units.

import type { BoxLike, MassProperties, Seed, Vec3Like } from './geometry.js';
import type { WorldInfo } from './world.js';

/** It must give a point the same value every time, and cannot call scree. */
export type FieldFunction = (x: number, y: number, z: number) => number;

/** Samples to fill: along X, then Y, then Z. Both arrays start zeroed. */
export interface SampleBlock {
    /** Of the first sample, in cells. */
    origin: number[];
    size: number[];
    /** Cells from one sample to the next. */
    step: number;
    distances: Float32Array;
    materials: Uint8Array;
}

/** Solid where a sum of octaves, plus (height - ground) / relief, is below zero. */
export interface NoiseField {
    kind: 'noise';
    ridged?: boolean;
    /** 4 by default. */
    octaves?: number;
    /** 64 by default. */
    wavelength?: number;
    /** 0.5 by default. */
    gain?: number;
    warp?: number;
    ground?: number;
    /** Without it there is no ground at all. */
    relief?: number;
    /** Under about 1, there are caves at any depth. */
    depthLimit?: number;
    /** Height is the distance from the origin. */
    isRound?: boolean;
}

/**
 * Distances are roughly to the surface, in cells, and below zero in the solid. `maxSlope` is the most that
 * they change for each cell moved, if you know it: it saves sampling.
 */
export type CustomField =
    | FieldFunction
    | { kind: 'function'; distance: FieldFunction; material?: FieldFunction; maxSlope?: number }
    | { kind: 'blocks'; fill: (block: SampleBlock) => void; maxSlope?: number };

interface Samples {
    samples: ArrayLike<number>;
    /** One for each sample. */
    materials?: ArrayLike<number>;
}

/** Heights run along X and then Z. A volume runs along X, Y and Z, and is solid above `iso`. */
export type Field =
    | 'hills'
    | 'plain'
    | 'asteroid'
    | 'planet'
    | 'empty'
    | { kind: 'asteroid' | 'planet'; radius?: number }
    | ({ kind: 'heights'; size: readonly [number, number] } & Samples)
    | ({ kind: 'volume'; size: readonly [number, number, number]; iso?: number } & Samples)
    | NoiseField
    | CustomField;

export interface TerrainOptions {
    /** "hills" by default. */
    field?: Field;
    seed?: Seed;
    /** In world units; 1 by default. */
    cellSize?: number;
    /** In whole cells. All beyond is air. Without them, hills, noise and functions are endless. */
    bounds?: BoxLike;
    /** How many chunks an update meshes for its viewers, on average; no limit by default. */
    budget?: number;
}

/** A save holds neither a field of your own nor the budget. Bounds replace the saved ones. */
export interface TerrainLoadOptions {
    field?: CustomField;
    bounds?: BoxLike;
    budget?: number;
}

export interface Viewer {
    at: Vec3Like;
    /** The draw distance. */
    radius: number;
    /** Full detail reaches this far, and each further level twice as far; 96 cells by default. */
    detail?: number;
}

/** The mass properties are zero unless the terrain is whole. */
export interface TerrainInfo extends WorldInfo, MassProperties {
    cellSize: number;
    isBounded: boolean;
    /** The bounds, in cells. */
    min: number[];
    max: number[];
    /** A further update would mesh nothing for the viewers. */
    isSettled: boolean;
    /** All of it is loaded at full detail, as a bounded terrain is without viewers. */
    isWhole: boolean;
    meshedCount: number;
    sampleBytes: number;
}
