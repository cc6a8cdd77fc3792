// The brushes, faces and queries of a level. Every point of a level holds a volume: a number below 32.

import type { Box, BoxLike, Plane, PlaneLike, Points, Vec3 } from './geometry.js';
import type { WorldInfo } from './world.js';

export interface LevelOptions {
    /** Volume.air, the default, to build a level up, or Volume.solid to dig it out. */
    voidVolume?: number;
    /** A bit for each volume. Those that are neither solid nor hidden are liquids. */
    solidVolumes?: number;
    hiddenVolumes?: number;
    uvScale?: number;
    /** How far colliders reach into a solid void; 1 by default. */
    voidThickness?: number;
}

export interface LevelInfo extends WorldInfo {
    voidVolume: number;
    solidVolumes: number;
    hiddenVolumes: number;
    brushCount: number;
    fragmentCount: number;
}

/** The number digits / 10^places, for a reader that must not round. */
export interface Decimal {
    digits: number | bigint;
    places: number;
}

/**
 * A wedge rises along +X, and round shapes stand along Y. "hull" is the convex hull of the points.
 * "points" takes three for each face, counter-clockwise from outside.
 */
export type BrushShape =
    | { shape: 'box' | 'wedge'; box: BoxLike }
    | { shape: 'cylinder' | 'cone' | 'sphere'; box: BoxLike; segments?: number }
    | { shape: 'hull' | 'points'; points: Points }
    | { shape: 'points'; decimals: readonly Decimal[] }
    | { shape: 'planes'; planes: readonly PlaneLike[] };

/** At the point p, the first texture coordinate is u[0] p.x + u[1] p.y + u[2] p.z + u[3]. */
export interface FaceStyle {
    material?: number;
    u?: ArrayLike<number>;
    v?: ArrayLike<number>;
}

export interface BrushSettings {
    /**
     * Three rows of four with the translation last, or the 16 elements of a matrix of three.js or Babylon.
     * It always applies to the shape as that was given.
     */
    transform: ArrayLike<number>;
    /** "fill" (the default) turns all into `volume`, "convert" only `fromVolume`, "table" v into table[v]. */
    action: 'fill' | 'convert' | 'table';
    /** Volume.solid by default. Volume.air digs. */
    volume: number;
    fromVolume: number;
    /** Volumes beyond its end stay as they are. */
    table: ArrayLike<number>;
    /** Earlier brushes act first; at equal times, those with the lower id. */
    time: number;
    material: number;
    /** Textures move with the transform. */
    lockUvs: boolean;
    /** Is saved with the level. */
    userData: number | bigint;
}

/** `styles` has one for all faces, or one for each. */
export type BrushOptions = Partial<BrushSettings> & { styles?: readonly FaceStyle[] };

export type Brush = BrushShape & BrushOptions;

/** What is left out stays as it is, but a new shape does not keep the old one's styles. */
export type BrushChange = (BrushShape | { shape?: undefined }) & BrushOptions;

/** A convex part of a face, with one volume all over its front and one all over its back. */
export interface Fragment {
    frontBrush: number;
    backBrush: number;
    frontVolume: number;
    backVolume: number;
    isDrawn: boolean;
    isFlipped: boolean;
    /** x, y, z for each. */
    points: Float64Array<ArrayBuffer>;
    /** Three of its points for each triangle. */
    indices: Uint32Array<ArrayBuffer>;
}

/** A convex polygon, counter-clockwise from outside the brush. */
export interface Face {
    plane: Plane;
    /** The same in whole numbers, to build flush against it. */
    exactPlane: Plane;
    material: number;
    /** x, y, z for each. */
    points: Float64Array<ArrayBuffer>;
    fragments: Fragment[];
}

export interface BrushFaces {
    bounds: Box;
    faces: Face[];
}

export interface LevelHit {
    brush: number;
    face: number;
    material: number;
    volumeBefore: number;
    volumeAfter: number;
    distance: number;
    point: Vec3;
    normal: Vec3;
}

export interface LevelSample {
    volume: number;
    material: number;
    /** The last that put the volume there, or 0 for the void. */
    brush: number;
}
