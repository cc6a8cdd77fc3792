// The package's public names.

import type * as G from "./types/geometry.js";
import type * as F from "./types/fracture.js";
import type * as W from "./types/world.js";
import type * as L from "./types/level.js";
import type * as T from "./types/terrain.js";
export type * from "./types/geometry.js";
export type * from "./types/fracture.js";
export type * from "./types/world.js";
export type * from "./types/level.js";
export type * from "./types/terrain.js";

export interface ScreeOptions {
    /** By default scree.wasm beside the script: new URL("scree.wasm", import.meta.url). */
    wasm?: string | URL | G.Bytes | WebAssembly.Module | Response | Promise<Response>;
    memoryLimit?: number;
}
export type SaveKind = "map" | "solid" | "pattern" | "pieces" | "level" | "scene" | "terrain" | "structure";
export declare function createScree(options?: ScreeOptions): Promise<Scree>;
/** Sorts the mesh's triangles by material, in place. */
export declare function groupByMaterial(mesh: G.Mesh): G.MaterialGroup[];
export declare const Volume: { air: 0; solid: 1; water: 2 };
export declare const Ground: { rock: 0; ore: 1; soil: 2; grass: 3; sand: 4; snow: 5 };

/** What the library refuses. Wrong types and lengths are TypeError and RangeError. */
export declare class ScreeError extends Error {
    readonly code: "invalid-argument" | "out-of-range" | "out-of-memory" | "bad-data" | "bad-state" | "unsupported" | "version-mismatch";
    readonly element: number | undefined;
}
export declare abstract class Resource {
    readonly disposed: boolean;
    dispose(): void;
    [Symbol.dispose](): void;
}
export declare class Scree extends Resource {
    memory(): { bytes: number; peakBytes: number; heapBytes: number; objects: number };
    inspectMesh(mesh: G.MeshInput): G.MeshCheck;
    createSolid(mesh: G.MeshInput, options?: F.SolidOptions): Solid;
    createPattern(options?: F.PatternOptions): Pattern;
    createMap(options?: W.MapOptions): Map2D;
    createLevel(options?: L.LevelOptions): Level;
    createTerrain(options?: T.TerrainOptions): Terrain;
    saveKind(save: G.Bytes): SaveKind;
    loadSolid(save: G.Bytes): Solid;
    loadPattern(save: G.Bytes): Pattern;
    loadPieces(save: G.Bytes): Pieces;
    loadStructure(save: G.Bytes): Structure;
    loadMap(save: G.Bytes): Map2D;
    loadLevel(save: G.Bytes): Level;
    loadTerrain(save: G.Bytes, options?: T.TerrainLoadOptions): Terrain;
    hashPieces(pieces: Iterable<Piece>): string;
    savePieces(pieces: Iterable<Piece>): Uint8Array<ArrayBuffer>;
}
export declare class Solid extends Resource {
    info(): F.SolidInfo;
    decompose(options?: F.DecomposeOptions): this;
    fracture(pattern: Pattern, options?: F.FractureOptions): Fracture;
    beginFracture(pattern: Pattern, options?: F.FractureOptions): PendingFracture;
    toPiece(): Piece;
    toStructure(options?: F.StructureOptions): Structure;
    save(): Uint8Array<ArrayBuffer>;
}
export declare class Pattern extends Resource {
    save(): Uint8Array<ArrayBuffer>;
}
/** Disposing of it disposes of its pieces, but not of those that `retain` gave. */
export declare class Pieces extends Resource {
    readonly pieces: readonly Piece[];
    [Symbol.iterator](): Iterator<Piece>;
    /** Sixteen hex digits. */
    hash(): string;
    save(): Uint8Array<ArrayBuffer>;
}
export declare class Fracture extends Pieces {
    readonly cellCount: number;
}
export declare class PendingFracture extends Resource {
    advance(milliseconds: number): Fracture | undefined;
}
export declare class Piece extends Resource {
    readonly volume: number;
    readonly center: G.Vec3;
    readonly inertia: number[];
    readonly cell: number;
    readonly isRemainder: boolean;
    mesh(options?: G.MeshOptions): G.Mesh;
    collider(options?: G.MeshOptions): G.Collider | undefined;
    bonds(): F.Bond[];
    retain(): Piece;
    toSolid(): Solid;
}
export declare class Structure extends Resource {
    info(): F.StructureInfo;
    parts(): F.Part[];
    hit(impact: F.Impact): void;
    update(): F.StructureUpdate;
    fromDebris(debris: F.Debris): Structure;
    hash(): string;
    save(): Uint8Array<ArrayBuffer>;
}
export declare class Snapshot extends Resource {}
export declare class Feed extends Resource {
    /** All that changed since the last read. */
    read(options?: G.MeshOptions): W.Change[];
    next(options?: G.MeshOptions): W.Change | undefined;
}
export declare class CollisionFeed extends Feed {
    setRegion(index: number, box: G.BoxLike | null): void;
}
export declare abstract class World extends Resource {
    info(): W.WorldInfo;
    setMaterial(index: number, material: Partial<W.Material>): void;
    getMaterial(index: number): W.Material;
    setAnchor(index: number, box: G.BoxLike | null): void;
    edit(edit: W.Edit): number;
    discard(): void;
    update(): W.EditResult[];
    /** An update across frames: undefined until it is done. */
    advance(milliseconds: number): W.EditResult[] | undefined;
    createFeed(): Feed;
    createCollisionFeed(): CollisionFeed;
    /** All chunks as one mesh. */
    mesh(options?: G.MeshOptions): G.Mesh;
    collider(chunk: W.ChunkId, options?: G.MeshOptions): G.Collider;
    toSolid(box?: G.BoxLike): Solid;
    queryPoint(point: G.Vec3Like): W.Sample;
    queryRay(ray: W.Ray): W.Hit | undefined;
    queryBox(box: G.BoxLike): W.ChunkId[];
    queryFrustum(frustum: W.Frustum): W.ChunkId[];
    overlaps(box: G.BoxLike): boolean;
    snapshot(): Snapshot;
    restore(snapshot: Snapshot): void;
    hash(): string;
    save(): Uint8Array<ArrayBuffer>;
}
export declare class Map2D extends World {
    override info(): W.MapInfo;
    scatter(options?: W.ScatterOptions): void;
    cells(): G.Box[];
    cloud(): Float64Array;
    outline(options?: { byMaterial?: boolean }): W.Polygon[];
}
export declare class Level extends World {
    override info(): L.LevelInfo;
    setVoid(volume: number): void;
    addBrush(brush: L.Brush): number;
    addBrushes(brushes: readonly L.Brush[]): number[];
    getBrush(id: number): L.BrushSettings;
    changeBrush(id: number, change: L.BrushChange): void;
    removeBrush(id: number): void;
    brushes(): number[];
    rebuiltBrushes(): number[];
    faces(id: number): L.BrushFaces;
    queryVolume(point: G.Vec3Like): L.LevelSample;
    queryBrushesInBox(box: G.BoxLike): number[];
    queryBrushesInFrustum(frustum: W.Frustum): number[];
    querySurfaces(ray: W.Ray, limit?: number): L.LevelHit[];
}
export declare class Terrain extends World {
    override info(): T.TerrainInfo;
    setViewer(index: number, viewer: T.Viewer | null): void;
}
