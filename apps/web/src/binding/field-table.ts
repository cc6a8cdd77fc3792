// The JavaScript fields of an instance's terrains, which the module calls through its one import.

import * as layouts from '../generated/layouts.js';
import type { SampleBlock } from '../types/terrain.js';
import type { Heap } from './heap.js';

export type FillBlock = (block: SampleBlock) => void;

export class FieldTable {
    /** The C function to give a terrain, with a key of this table for its `user`. */
    pointer = 0;

    readonly #fields = new Map<number, FillBlock>();
    #lastKey = 0;
    #heap!: Heap;
    #failure: { thrown: unknown } | undefined;

    connect(heap: Heap, pointer: number): void {
        this.#heap = heap;
        this.pointer = pointer;
    }

    add(fill: FillBlock): number {
        this.#fields.set(++this.#lastKey, fill);
        return this.#lastKey;
    }

    remove(key: number): void {
        this.#fields.delete(key);
    }

    /** Whether a field has thrown during this call. Its samples are then worthless. */
    get hasFailed(): boolean {
        return this.#failure !== undefined;
    }

    rethrow(): void {
        const failure = this.#failure;

        this.#failure = undefined;

        if (failure) throw failure.thrown;
    }

    /** An exception must not unwind the library's frames, so it waits here until they have returned. */
    readonly fillBlock = (key: number, address: number): void => {
        const heap = this.#heap;
        const { origin, size, step, ...targets } = heap.read(layouts.sampleBlock, address >>> 0);
        const count = size[0] * size[1] * size[2];

        if (!this.#failure) {
            try {
                const distances = new Float32Array(count);
                const materials = new Uint8Array(count);

                this.#fields.get(key)?.({ origin, size, step, distances, materials });
                heap.numbersAt(Float32Array, targets.distances, count).set(distances);
                heap.numbersAt(Uint8Array, targets.materials, count).set(materials);
                return;
            } catch (thrown) {
                this.#failure = { thrown };
            }
        }

        heap.numbersAt(Float32Array, targets.distances, count).fill(NaN);
    };
}
