// A structure: a solid that breaks where it is hit, and falls when it is no longer held up.

import { formatHash } from './binding/arguments.js';
import { checkGiven, checkObject } from './binding/checks.js';
import { float64, uint64 } from './binding/codecs.js';
import type { Library, Runtime } from './binding/runtime.js';
import { ScreeError } from './error.js';
import * as layouts from './generated/layouts.js';
import type { Pattern } from './pattern.js';
import { Piece } from './piece.js';
import { Resource } from './resource.js';
import type {
    Debris,
    Impact,
    Part,
    StructureInfo,
    StructureOptions,
    StructureUpdate,
} from './types/fracture.js';

function readState({ api, heap }: Library, structure: number) {
    return heap.receive(layouts.structureState, (out) => api.structureGetState(structure, out));
}

/** All positions and directions are in the solid's own space, however the game has moved it since. */
export class Structure extends Resource {
    readonly kind = 'structure';

    /** The pieces that have been handed out: those of parts, by id, and those of the last update's debris. */
    readonly #standing = new Map<number, Piece>();
    #fallen: Piece[] = [];

    /** @internal */
    static create(
        runtime: Runtime,
        { api, heap }: Library,
        solid: number,
        options: StructureOptions,
    ): Structure {
        const { anchors = [], partPattern, impactPattern } = checkObject(options, 'options');

        const addressOf = (pattern: Pattern | undefined, name: string) =>
            pattern === undefined ? 0 : Resource.addressOf(pattern, 'pattern', runtime, name);

        const desc = {
            ...options,
            anchors: heap.putList(layouts.box, anchors, 'options.anchors'),
            anchorCount: anchors.length,
            partPattern: addressOf(partPattern, 'options.partPattern'),
            impactPattern: addressOf(impactPattern, 'options.impactPattern'),
        };

        return new Structure(
            runtime,
            api.structureCreate(solid, heap.put(layouts.structureDesc, desc, 'options')),
        );
    }

    /** Of all that stands. */
    info(): StructureInfo {
        const state = this.use(readState);
        const { partCount, bondCount, volume, mass, center, inertia, isAnchored, density, impactStrength } =
            state;

        return { partCount, bondCount, volume, mass, center, inertia, isAnchored, density, impactStrength };
    }

    /** All that stands, in ascending order of id. A part never changes: damage removes it and adds others. */
    parts(): Part[] {
        return this.use((library, structure) => {
            const state = readState(library, structure);

            return this.#readParts(library, state.parts, state.partCount);
        });
    }

    /** Queues an impact. */
    hit(impact: Impact): void {
        checkGiven(checkObject(impact, 'impact').at, 'impact.at');
        this.use(({ api, heap }, structure) =>
            api.structureHit(structure, heap.put(layouts.impact, impact, 'impact')),
        );
    }

    /** Applies the queued impacts, and lets fall all that is cut off or overloaded, until the rest stands. */
    update(): StructureUpdate {
        return this.use((library, structure) => {
            const { api, heap } = library;

            api.structureUpdate(structure);

            const state = readState(library, structure);
            const removed = heap.readList(uint64, state.removed, state.removedCount);

            this.#releaseGone(library, removed);

            return {
                added: this.#readParts(library, state.added, state.addedCount),
                removed,
                debris: this.#readDebris(library, state.debris, state.debrisCount),
                droppedVolume: state.droppedVolume,
                absorbed: heap.readList(float64, state.absorbed, state.impactCount),
            };
        });
    }

    /** A free structure of debris from the last update, so that it can be hit in turn. It cuts nothing. */
    fromDebris(debris: Debris): Structure {
        return this.use(({ api }, structure) => {
            const index = this.#fallen.indexOf(checkObject(debris, 'debris').piece);

            if (index < 0)
                throw new ScreeError('bad-state', "the debris is not from this structure's last update");

            return new Structure(this.runtime, api.structureFromDebris(structure, index));
        });
    }

    /** Like the save, it covers what stands and the queue, but not the debris. */
    hash(): string {
        return this.use(({ api }, structure) => formatHash(api.structureHash(structure)));
    }

    save(): Uint8Array<ArrayBuffer> {
        return this.use(({ api, heap }, structure) =>
            heap.receiveBytes((out, size) => api.structureSave(structure, out, size)),
        );
    }

    /** @internal */
    protected destroy({ api }: Library, structure: number): void {
        api.structureDestroy(structure);
    }

    #readParts(library: Library, address: number, count: number): Part[] {
        return library.heap.readList(layouts.part, address, count).map(({ id, piece }) => {
            let known = this.#standing.get(id);

            if (!known || known.disposed) {
                known = this.own(Piece.share(this.runtime, library, piece));
                this.#standing.set(id, known);
            }

            return { id, piece: known };
        });
    }

    #readDebris(library: Library, address: number, count: number): Debris[] {
        const debris = library.heap.readList(layouts.debris, address, count).map((record) => ({
            ...record,
            piece: this.own(Piece.share(this.runtime, library, record.piece)),
        }));

        this.#fallen = debris.map(({ piece }) => piece);
        return debris;
    }

    #releaseGone(library: Library, removed: number[]): void {
        for (const piece of this.#fallen) {
            piece.release(library);
        }

        for (const id of removed) {
            this.#standing.get(id)?.release(library);
            this.#standing.delete(id);
        }
    }
}
