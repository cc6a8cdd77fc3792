// Points, boxes, meshes and colliders, as they go in and come out.
// Space is right-handed with Y up, outsides wind counter-clockwise, and a map lies in the plane z = 0.

export interface Vec3 {
    x: number;
    y: number;
    z: number;
}

/** An array, or an object such as a vector of three.js, Babylon or Rapier. A missing z is 0. */
export type Vec3Like = ArrayLike<number> | { readonly x: number; readonly y: number; readonly z?: number };

/** In the order x, y, z, w, and of any length. */
export type QuaternionLike = ArrayLike<number> | Readonly<Vec3 & { w: number }>;

export interface Box {
    min: Vec3;
    max: Vec3;
}

export interface BoxLike {
    readonly min: Vec3Like;
    readonly max: Vec3Like;
}

/** The points p where dot(normal, p) = offset. */
export interface Plane {
    normal: Vec3;
    offset: number;
}

export interface PlaneLike {
    readonly normal: Vec3Like;
    readonly offset: number;
}

/** Coordinates one after another, or a list of points. */
export type Points = ArrayLike<number> | readonly Vec3Like[];

/** A whole number from 0 to 2^64 - 1. */
export type Seed = number | bigint;

/** The bytes of a save. */
export type Bytes = ArrayBuffer | ArrayBufferView;

/** Your own arrays, typed or plain. They are copied, and only the positions are needed. */
export interface MeshInput {
    /** x, y, z for each vertex. */
    positions: ArrayLike<number>;
    /** Three for each triangle. Without them, each three vertices are one. */
    indices?: ArrayLike<number> | null;
    normals?: ArrayLike<number> | null;
    uvs?: ArrayLike<number> | null;
    /** Red, green, blue and alpha for each vertex, from 0 to 255. */
    colors?: ArrayLike<number> | null;
    /** One for each triangle. */
    materials?: ArrayLike<number> | null;
    /** Is added to each position, in doubles. */
    origin?: Vec3Like;
    /** The triangles wind clockwise, as Babylon's do. */
    reverseWinding?: boolean;
}

/** Plain data that is yours to keep, change or transfer. It is also a MeshInput. */
export interface Mesh {
    /** A vertex lies at origin + position. */
    origin: Vec3;
    vertexCount: number;
    triangleCount: number;
    positions: Float32Array<ArrayBuffer>;
    /** A map has none: it faces +Z. */
    normals: Float32Array<ArrayBuffer> | undefined;
    uvs: Float32Array<ArrayBuffer>;
    /** Red, green, blue and alpha for each vertex. */
    colors: Uint8Array<ArrayBuffer> | undefined;
    indices: Uint32Array<ArrayBuffer>;
    /** One for each triangle. */
    materials: Uint16Array<ArrayBuffer>;
}

/** In this order, (x, y, z) becomes (x, y, z), (x, -z, y), (x, y, -z) and (x, z, y). */
export type Axes = 'y-up' | 'z-up' | 'y-up-left-handed' | 'z-up-left-handed';

export interface MeshOptions {
    /** Where positions count from, such as a piece's centre, or [0, 0, 0] for world space. */
    origin?: Vec3Like;
    /** Applies to the positions, the normals and the mesh's origin. */
    axes?: Axes;
    /** Swaps two indices of each triangle, which `axes` alone never does. */
    reverseWinding?: boolean;
}

/** A run of indices that is drawn with one material. */
export interface MaterialGroup {
    material: number;
    start: number;
    count: number;
}

/** What keeps a mesh from being a solid as it stands, once vertices at equal positions count as one. */
export interface MeshInspection {
    isClosed: boolean;
    openEdges: number;
    branchingEdges: number;
    misorientedEdges: number;
    collapsedTriangles: number;
    parts: number;
    crossingPairs: number;
    area: number;
    volume: number;
    bounds: Box;
}

/** A convex part. From a map it is a counter-clockwise polygon of 3 to 8 points, and has no indices. */
export interface Hull {
    /** x, y, z for each corner. */
    points: Float32Array<ArrayBuffer>;
    indices: Uint32Array<ArrayBuffer>;
    material: number;
}

/** A stretch of a map's outline, with the solid on its left. Its ends are ghost vertices, unless it loops. */
export interface Chain {
    /** x, y, z for each point. */
    points: Float32Array<ArrayBuffer>;
    /** For each point, that of the edge that leaves it. */
    materials: Uint16Array<ArrayBuffer>;
    isLoop: boolean;
}

export interface Collider {
    /** A point lies at origin + point. */
    origin: Vec3;
    hulls: Hull[];
    chains: Chain[];
}

/** For density 1. */
export interface MassProperties {
    volume: number;
    center: Vec3;
    /** The tensor about the centre, row by row. */
    inertia: number[];
}
