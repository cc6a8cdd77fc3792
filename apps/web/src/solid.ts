// A solid: a model made ready to break.

import { formatHash } from './binding/arguments.js';
import type { Library } from './binding/runtime.js';
import { ScreeError } from './error.js';
import { Fracture, PendingFracture, putFractureOptions } from './fracture.js';
import * as layouts from './generated/layouts.js';
import type { Pattern } from './pattern.js';
import { Piece } from './piece.js';
import { Resource } from './resource.js';
import { Structure } from './structure.js';
import type { DecomposeOptions, FractureOptions, SolidInfo, StructureOptions } from './types/fracture.js';

/** It is closed, oriented and free of overlaps, whatever the mesh that it was made from. */
export class Solid extends Resource {
    readonly kind = 'solid';
    #pending: PendingFracture[] = [];

    info(): SolidInfo {
        return this.use(({ api, heap }, solid) =>
            heap.receive(layouts.solidInfo, (out) => api.solidGetInfo(solid, out)),
        );
    }

    /** Covers the solid with convex hulls. From then on its pieces get colliders, cut from these. */
    decompose(options: DecomposeOptions = {}): this {
        this.use(({ api, heap }, solid) => {
            if (this.#pending.some((fracture) => !fracture.disposed)) {
                throw new ScreeError('bad-state', 'a solid cannot be decomposed while it is being fractured');
            }

            api.solidDecompose(solid, heap.put(layouts.decomposeDesc, options, 'options'));
        });

        return this;
    }

    /** The solid itself stays whole, and can be broken any number of times. */
    fracture(pattern: Pattern, options: FractureOptions = {}): Fracture {
        return this.use((library, solid) => {
            const cells = Resource.addressOf(pattern, 'pattern', this.runtime, 'pattern');
            const fracture = library.api.fractureCreate(
                solid,
                cells,
                putFractureOptions(library.heap, options),
            );

            try {
                return new Fracture(this.runtime, library, fracture);
            } finally {
                library.api.fractureDestroy(fracture);
            }
        });
    }

    /** The same, spread over frames. The solid and the pattern may be disposed of meanwhile. */
    beginFracture(pattern: Pattern, options: FractureOptions = {}): PendingFracture {
        return this.use(({ api, heap }, solid) => {
            const cells = Resource.addressOf(pattern, 'pattern', this.runtime, 'pattern');
            const address = api.fractureBegin(solid, cells, putFractureOptions(heap, options));
            const begun = new PendingFracture(this.runtime, address);

            this.#pending = [...this.#pending.filter((fracture) => !fracture.disposed), begun];
            return begun;
        });
    }

    /** The whole solid as one piece, which is yours to dispose of: the body to show until it breaks. */
    toPiece(): Piece {
        return this.use(
            (library, solid) => new Piece(this.runtime, library, library.api.pieceFromSolid(solid)),
        );
    }

    /** Whatever cannot stand falls in the structure's first update. */
    toStructure(options: StructureOptions = {}): Structure {
        return this.use((library, solid) => Structure.create(this.runtime, library, solid, options));
    }

    /** Sixteen hex digits for all that a save holds. */
    hash(): string {
        return this.use(({ api }, solid) => formatHash(api.solidHash(solid)));
    }

    /** The save holds the decomposition too. */
    save(): Uint8Array<ArrayBuffer> {
        return this.use(({ api, heap }, solid) =>
            heap.receiveBytes((out, size) => api.solidSave(solid, out, size)),
        );
    }

    /** @internal */
    protected destroy({ api }: Library, solid: number): void {
        api.solidDestroy(solid);
    }
}
