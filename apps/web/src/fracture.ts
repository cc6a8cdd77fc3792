// The outcome of breaking a solid, and a fracture that is still under way.

import { deadlineAfter } from './binding/arguments.js';
import { checkObject, isList } from './binding/checks.js';
import { address } from './binding/codecs.js';
import type { Heap } from './binding/heap.js';
import { Rounds } from './binding/rounds.js';
import type { Library, Runtime } from './binding/runtime.js';
import * as layouts from './generated/layouts.js';
import { Piece } from './piece.js';
import { Pieces } from './pieces.js';
import { Resource } from './resource.js';
import type { FractureOptions } from './types/fracture.js';
import type { QuaternionLike } from './types/geometry.js';

function listQuaternion(rotation: QuaternionLike | undefined): ArrayLike<number> | undefined {
    if (rotation === undefined || isList(rotation)) return rotation;

    const { x, y, z, w } = checkObject(rotation, 'options.rotation');

    return [x, y, z, w];
}

/** @internal */
export function putFractureOptions(heap: Heap, options: FractureOptions): number {
    const { rotation, scale } = checkObject(options, 'options');

    const desc = {
        ...options,
        rotation: listQuaternion(rotation),
        scale: typeof scale === 'number' ? [scale, scale, scale] : scale,
    };

    return heap.put(layouts.fractureDesc, desc, 'options');
}

export class Fracture extends Pieces {
    override readonly kind = 'fracture';

    /** How many cells of the pattern held material. */
    readonly cellCount: number;

    /** @internal Keeps the pieces of a finished scree_fracture, but not that itself. */
    constructor(runtime: Runtime, library: Library, finished: number) {
        const { api, heap } = library;
        const result = heap.receive(layouts.fractureResult, (out) => api.fractureGetResult(finished, out));
        const pieces = heap.readList(address, result.pieces, result.pieceCount);

        super(
            runtime,
            pieces.map((piece) => Piece.share(runtime, library, piece)),
        );

        this.cellCount = result.cellCount;
    }
}

/** It disposes of itself once it has finished or failed. Dispose of it earlier to give up. */
export class PendingFracture extends Resource {
    readonly kind = 'pending fracture';
    readonly #rounds = new Rounds();

    /** Works for about this long, and at least for one job. Gives the fracture when it is finished. */
    advance(milliseconds: number): Fracture | undefined {
        const deadline = deadlineAfter(milliseconds);

        return this.use((library, fracture) => {
            const { api } = library;

            const isReady = this.#rounds.run(
                () => api.fracturePrepare(fracture),
                (index) => api.fractureRunJob(fracture, index),
                () => performance.now() >= deadline,
            );

            if (!isReady) return undefined;

            try {
                api.fractureFinish(fracture);
                return new Fracture(this.runtime, library, fracture);
            } finally {
                this.release(library);
            }
        });
    }

    /** @internal */
    protected destroy({ api }: Library, fracture: number): void {
        api.fractureDestroy(fracture);
    }
}
