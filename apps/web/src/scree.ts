// An instance of the library, from which everything else is made or loaded.

/// <reference lib="esnext.disposable" preserve="true" />

import { checkNoneLeft, checkObject, wrongType } from './binding/checks.js';
import { Choice } from './binding/choice.js';
import { withMesh } from './binding/meshes.js';
import { Runtime } from './binding/runtime.js';
import * as c from './generated/constants.js';
import * as layouts from './generated/layouts.js';
import { Level } from './level.js';
import { loadModule } from './load.js';
import { Map2D } from './map.js';
import { Pattern } from './pattern.js';
import type { Piece } from './piece.js';
import { hashPieces, Pieces, savePieces } from './pieces.js';
import { makeDisposable } from './resource.js';
import { Solid } from './solid.js';
import { Structure } from './structure.js';
import { Terrain } from './terrain.js';
import type { PatternOptions, SolidOptions } from './types/fracture.js';
import type { Bytes, MeshInspection, MeshInput } from './types/geometry.js';
import type { LevelOptions } from './types/level.js';
import type { MemoryInfo, SaveKind, ScreeOptions } from './types/scree.js';
import type { TerrainLoadOptions, TerrainOptions } from './types/terrain.js';
import type { MapOptions } from './types/world.js';

const SAVE_KINDS = new Choice<SaveKind>({
    map: c.SCREE_KIND_MAP,
    solid: c.SCREE_KIND_SOLID,
    pattern: c.SCREE_KIND_PATTERN,
    pieces: c.SCREE_KIND_PIECES,
    level: c.SCREE_KIND_LEVEL,
    scene: c.SCREE_KIND_SCENE,
    terrain: c.SCREE_KIND_TERRAIN,
    structure: c.SCREE_KIND_STRUCTURE,
});

function listPieces(pieces: Iterable<Piece>): Piece[] {
    if (!(Symbol.iterator in Object(pieces))) throw wrongType('pieces', 'an array of pieces', pieces);

    return Array.from(pieces);
}

/** Loads the module and starts an instance of it. One is enough for a thread. */
export async function createScree(options: ScreeOptions = {}): Promise<Scree> {
    const { wasm, memoryLimit = 0, ...rest } = checkObject(options, 'options');

    checkNoneLeft(rest, 'options');
    return new Scree(await Runtime.start(await loadModule(wasm), memoryLimit));
}

/** Instances share nothing. Saves carry things from one to another, and to and from the C library. */
export class Scree {
    declare [Symbol.dispose]: () => void;
    readonly #runtime: Runtime;

    static {
        makeDisposable(this.prototype);
    }

    /** @internal */
    constructor(runtime: Runtime) {
        this.#runtime = runtime;
    }

    get disposed(): boolean {
        return this.#runtime.isClosed;
    }

    /** Disposes of all that was made from it, and lets go of the module's memory. */
    dispose(): void {
        this.#runtime.close();
    }

    memory(): MemoryInfo {
        return this.#runtime.call(({ api, heap, context }) => {
            const { bytes, peakBytes } = heap.receive(layouts.contextInfo, (out) =>
                api.contextGetInfo(context, out),
            );

            return { bytes, peakBytes, heapBytes: heap.view.byteLength, objects: this.#runtime.objectCount };
        });
    }

    inspectMesh(mesh: MeshInput): MeshInspection {
        return this.#runtime.call((library) => {
            const { api, heap, context } = library;

            return withMesh(library, mesh, (address) =>
                heap.receive(layouts.meshInspection, (out) => api.meshInspect(context, address, out)),
            );
        });
    }

    /** Welds, orients, fills holes and unites overlapping parts. It is slow, so do it once for an asset. */
    createSolid(mesh: MeshInput, options: SolidOptions = {}): Solid {
        return this.#runtime.call((library) => {
            const { api, heap, context } = library;
            const desc = heap.put(layouts.solidDesc, options, 'options');

            return withMesh(
                library,
                mesh,
                (address) => new Solid(this.#runtime, api.solidCreate(context, address, desc)),
            );
        });
    }

    createPattern(options: PatternOptions = {}): Pattern {
        return this.#runtime.call((library) => Pattern.create(this.#runtime, library, options));
    }

    createMap(options: MapOptions = {}): Map2D {
        return this.#runtime.call(({ api, heap, context }) => {
            const desc = heap.put(layouts.mapDesc, options, 'options');

            return new Map2D(this.#runtime, api.mapCreate(context, desc));
        });
    }

    createLevel(options: LevelOptions = {}): Level {
        return this.#runtime.call(({ api, heap, context }) => {
            const desc = heap.put(layouts.levelDesc, options, 'options');

            return new Level(this.#runtime, api.levelCreate(context, desc));
        });
    }

    /** Nothing is meshed before the first update. */
    createTerrain(options: TerrainOptions = {}): Terrain {
        return this.#runtime.call((library) =>
            Terrain.open(this.#runtime, library, options, (desc) =>
                library.api.terrainCreate(library.context, desc),
            ),
        );
    }

    /** Checks a save's header and checksum, and says what it holds. */
    saveKind(save: Bytes): SaveKind {
        return this.#runtime.call(({ api, heap }) =>
            SAVE_KINDS.nameOf(api.saveGetKind(...heap.putBytes(save, 'save'))),
        );
    }

    loadSolid(save: Bytes): Solid {
        return new Solid(this.#runtime, this.#load('solidLoad', save));
    }

    loadPattern(save: Bytes): Pattern {
        return new Pattern(this.#runtime, this.#load('patternLoad', save));
    }

    loadPieces(save: Bytes): Pieces {
        return this.#runtime.call((library) => Pieces.load(this.#runtime, library, save));
    }

    loadStructure(save: Bytes): Structure {
        return new Structure(this.#runtime, this.#load('structureLoad', save));
    }

    loadMap(save: Bytes): Map2D {
        return new Map2D(this.#runtime, this.#load('mapLoad', save));
    }

    loadLevel(save: Bytes): Level {
        return new Level(this.#runtime, this.#load('levelLoad', save));
    }

    loadTerrain(save: Bytes, options: TerrainLoadOptions = {}): Terrain {
        return this.#runtime.call((library) => {
            const { api, heap, context } = library;
            const [bytes, size] = heap.putBytes(save, 'save');

            return Terrain.open(this.#runtime, library, options, (desc) =>
                api.terrainLoad(context, bytes, size, desc),
            );
        });
    }

    /** As a fracture's `hash`, for any pieces. */
    hashPieces(pieces: Iterable<Piece>): string {
        const list = listPieces(pieces);

        return this.#runtime.call((library) => hashPieces(this.#runtime, library, list));
    }

    /** As a fracture's `save`, for any pieces. */
    savePieces(pieces: Iterable<Piece>): Uint8Array<ArrayBuffer> {
        const list = listPieces(pieces);

        return this.#runtime.call((library) => savePieces(this.#runtime, library, list));
    }

    #load(loader: `${'solid' | 'pattern' | 'structure' | 'map' | 'level'}Load`, save: Bytes): number {
        return this.#runtime.call(({ api, heap, context }) =>
            api[loader](context, ...heap.putBytes(save, 'save')),
        );
    }
}
