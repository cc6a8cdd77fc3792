// The edits and queries that all kinds of world share, and what belongs to maps.

import type { Box, Mesh, Points, Seed, Vec3, Vec3Like } from './geometry.js';

/** "intersect" clears all outside the shape, "paint" only sets the material, "smooth" is for terrains. */
export type Operation = 'add' | 'subtract' | 'intersect' | 'xor' | 'paint' | 'smooth';

export type FillRule = 'even-odd' | 'non-zero' | 'positive' | 'negative';

/** A map ignores z. A polygon is for maps only: its points are x, y pairs, and its rings close themselves. */
export type Shape =
    | { shape: 'sphere' | 'circle'; at: Vec3Like; radius: number; segments?: number }
    | { shape: 'box' | 'rect'; at: Vec3Like; to: Vec3Like }
    | { shape: 'capsule'; at: Vec3Like; to: Vec3Like; radius: number; segments?: number }
    | { shape: 'polygon'; points: Points; ringSizes?: ArrayLike<number>; fillRule?: FillRule };

export type Edit = Shape & {
    op: Operation;
    material?: number;
    /** Afterwards, takes out as pieces the parts at this edit that no longer reach any anchor. */
    detach?: boolean;
    /** A promise that nothing at the edit was loose before it, which makes `detach` quicker in a level. */
    wasHeld?: boolean;
};

export interface Material {
    /** No edit changes it, and it holds what it touches as an anchor does. */
    indestructible: boolean;
    /** 0xRRGGBBAA, for exports and tools. */
    color: number;
}

export interface WorldInfo {
    materialCount: number;
    chunkCount: number;
    vertexCount: number;
    triangleCount: number;
    /** Area in a map, and volume in other worlds. */
    amount: number;
    bounds: Box;
}

export interface Sample {
    isSolid: boolean;
    material: number;
}

export interface Ray {
    from: Vec3Like;
    direction: Vec3Like;
    maxDistance?: number;
}

/** Is never given to another chunk of the same world, and serves as the key of a Map. */
export type ChunkId = bigint;

/** A ray that starts in the solid hits at distance 0, with a zero normal. */
export interface Hit {
    material: number;
    chunk: ChunkId;
    distance: number;
    point: Vec3;
    normal: Vec3;
}

export interface Frustum {
    /** Column by column, as a matrix of three.js or Babylon has them. */
    viewProjection: ArrayLike<number>;
    /** As in WebGL. Otherwise depth runs from 0 to 1, as in WebGPU. */
    depthFromMinusOne?: boolean;
}

export type Change =
    | { kind: 'added' | 'changed'; chunk: ChunkId; mesh: Mesh; bounds: Box }
    | { kind: 'removed'; chunk: ChunkId; mesh?: undefined; bounds?: undefined };

export interface MapOptions {
    /** The grid step, rounded down to a power of two; 1/1024 by default. */
    resolution?: number;
    /** A chunk splits when it holds more outline vertices than this; 64 by default. */
    chunkVertices?: number;
    mergesPerUpdate?: number;
    neverMerge?: boolean;
    /** The first update scatters this many points over the solid, and splits chunks where they crowd. */
    cloudPoints?: number;
    cloudSeed?: Seed;
    uvScale?: number;
    /** No edge of a hull or a chain is shorter; 0.005 by default. */
    colliderMinEdge?: number;
}

export interface MapInfo extends WorldInfo {
    resolution: number;
    outlineVertices: number;
    cellCount: number;
    hasPendingMerges: boolean;
    uvScale: number;
}

/** By default 500 rectangles and 500 circles, of sizes from 10 to 300, between (0, 0) and (5000, 5000). */
export interface ScatterOptions {
    seed?: Seed;
    min?: Vec3Like;
    max?: Vec3Like;
    rectangles?: number;
    circles?: number;
    minSize?: number;
    maxSize?: number;
    material?: number;
}

/** One connected area of one material. */
export interface Polygon {
    material: number;
    /** x, y for each point. The first ring runs counter-clockwise, and the rest are holes. */
    rings: Float64Array<ArrayBuffer>[];
}
