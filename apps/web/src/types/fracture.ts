// The options and results of solids, patterns, fractures and structures.

import type { Piece } from '../piece.js';
import type { Pattern } from '../pattern.js';
import type { Solid } from '../solid.js';
import type {
    Box,
    BoxLike,
    MassProperties,
    PlaneLike,
    Points,
    QuaternionLike,
    Seed,
    Vec3,
    Vec3Like,
} from './geometry.js';

export interface SolidOptions {
    /** Open borders closer than this are welded. The default is 1/100,000 of the model's size. */
    weldTolerance?: number;
    /** Parts that have no inside, such as sheets, become slabs this thick. Otherwise they are left out. */
    thickness?: number;
    /** A promise that no parts overlap and no triangles cross, which saves about half of the work. */
    hasNoOverlaps?: boolean;
}

export interface SolidInfo extends MassProperties {
    triangleCount: number;
    /** One more than the highest material, and so the first that is free for cut faces. */
    materialCount: number;
    /** 0 until the solid is decomposed. */
    hullCount: number;
    area: number;
    bounds: Box;
    weldedVertices: number;
    droppedTriangles: number;
    flippedTriangles: number;
    filledHoles: number;
    thickenedParts: number;
    cavities: number;
    crossingPairs: number;
}

export interface DecomposeOptions {
    /** 64 by default. */
    maxHulls?: number;
    /** Stops once the hulls exceed the solid by this share of its volume; 0.05 by default. */
    tolerance?: number;
}

/** Cells that are made from a seed. */
export interface SeededPatternOptions {
    /** Even cells (the default), small ones at the impact, glass, wood, or running bond. */
    kind?: 'uniform' | 'clustered' | 'radial' | 'splinters' | 'bricks';
    /** 32 by default. */
    count?: number;
    seed?: Seed;
    /** Each cell holds some of this solid once the pattern is placed at `at`. */
    solid?: Solid;
    at?: Vec3Like;
    /** What the cells fill if there is no solid; from -1 to 1 by default. */
    bounds?: BoxLike;
    /** Along which radial cells and splinters run. */
    axis?: Vec3Like;
}

export type PatternOptions =
    | SeededPatternOptions
    | { kind: 'sites'; sites: Points }
    | { kind: 'planes'; planes: readonly PlaneLike[] }
    | { kind: 'cells'; cells: readonly (readonly PlaneLike[])[] };

export interface FractureOptions {
    /** The impact, in the solid's space. The pattern is scaled, turned, and moved there. */
    at?: Vec3Like;
    rotation?: QuaternionLike;
    scale?: number | Vec3Like;
    /** Only material this close to the impact breaks off. The rest stays whole, as remainders. */
    radius?: number;
    /** Of the cut faces. */
    insideMaterial?: number;
    insideUvScale?: number;
    /** From 0 for flat cut faces to 1 for jagged ones. */
    roughness?: number;
    seed?: Seed;
    /** A smaller piece joins a neighbour. */
    minVolume?: number;
    /** The most in one hull, from 8 to 255; 32 by default. */
    hullVertices?: number;
    /** Each piece gets one convex hull, however loosely that fits, even if the solid is not decomposed. */
    oneHullEach?: boolean;
}

/** Where a piece touches another of the same fracture. */
export interface Bond {
    /** Its index among the pieces. */
    neighbor: number;
    area: number;
    normal: Vec3;
    center: Vec3;
}

/** The defaults suit metres, kilograms and seconds. */
export interface StructureOptions {
    /** Material in these boxes is held fast. Without any, the structure is a free body. */
    anchors?: readonly BoxLike[];
    /** 2,400 by default. */
    density?: number;
    /** Without it, no bond is ever overloaded. */
    gravity?: Vec3Like;
    /** 2,000,000 by default. */
    tensileStrength?: number;
    /** Ten times the tensile strength by default. */
    compressiveStrength?: number;
    /** An impulse up to this does no harm; 50 by default. */
    impactStrength?: number;
    /** The impulse that breaks out a unit of volume; 5,000 by default. */
    toughness?: number;
    /** Its cells are the first parts. Without it there are about `partCount`: 64 with anchors, or else 1. */
    partPattern?: Pattern;
    partCount?: number;
    /** Is moved to each impact and scaled by its radius, so make it around the ball of radius 1. */
    impactPattern?: Pattern;
    insideMaterial?: number;
    insideUvScale?: number;
    seed?: Seed;
    /** A smaller loose piece is dropped. */
    minVolume?: number;
    /** A shard of this generation breaks no further; 3 by default. */
    maxGeneration?: number;
    /** Loose ones from one update, of which the largest are kept; 256 by default. */
    maxPieces?: number;
}

export interface Impact {
    at: Vec3Like;
    impulse?: Vec3Like;
    /** Material this close breaks off whatever the impulse, as in a blast. */
    radius?: number;
}

/** A part that stands. The structure disposes of its piece when the part is removed. */
export interface Part {
    id: number;
    piece: Piece;
}

/** A connected group that came loose. The structure disposes of its piece in the next update. */
export interface Debris {
    piece: Piece;
    mass: number;
    impulse: Vec3;
    /** Whether `structure.fromDebris` gives anything that an impact could harm. */
    canBreak: boolean;
}

export interface StructureUpdate {
    added: Part[];
    /** The ids of parts. */
    removed: number[];
    /** Largest first. */
    debris: Debris[];
    droppedVolume: number;
    /** For each impact, the share of its impulse that the structure took. */
    absorbed: number[];
}

export interface StructureInfo extends MassProperties {
    partCount: number;
    bondCount: number;
    mass: number;
    isAnchored: boolean;
    density: number;
    impactStrength: number;
}
