// Lists of pieces, and their hashes and saves.

import { formatHash } from './binding/arguments.js';
import { address } from './binding/codecs.js';
import type { Library, Runtime } from './binding/runtime.js';
import { Piece } from './piece.js';
import { Resource } from './resource.js';
import type { Bytes } from './types/geometry.js';

function putPieces(runtime: Runtime, { heap }: Library, pieces: readonly Piece[]): number {
    const addresses = pieces.map((piece, index) =>
        Resource.addressOf(piece, 'piece', runtime, `pieces[${index}]`),
    );

    return heap.putNumbers(Uint32Array, addresses, 'pieces');
}

/** @internal */
export function hashPieces(runtime: Runtime, library: Library, pieces: readonly Piece[]): string {
    return formatHash(library.api.piecesHash(putPieces(runtime, library, pieces), pieces.length));
}

/** @internal */
export function savePieces(
    runtime: Runtime,
    library: Library,
    pieces: readonly Piece[],
): Uint8Array<ArrayBuffer> {
    const list = putPieces(runtime, library, pieces);

    return library.heap.receiveBytes((out, size) => library.api.piecesSave(list, pieces.length, out, size));
}

/** Disposing of the list disposes of its pieces, but not of those that `retain` gave. */
export class Pieces extends Resource {
    readonly kind: 'list of pieces' | 'fracture' = 'list of pieces';
    readonly pieces: readonly Piece[];

    /** @internal */
    constructor(runtime: Runtime, pieces: Piece[]) {
        super(runtime, 0);
        this.pieces = pieces.map((piece) => this.own(piece));
    }

    /** @internal */
    static load(runtime: Runtime, library: Library, save: Bytes): Pieces {
        const { api, heap, context } = library;
        const [bytes, size] = heap.putBytes(save, 'save');
        const count = api.piecesLoad(context, bytes, size, 0, 0);
        const list = heap.reserve(count * address.size);

        api.piecesLoad(context, bytes, size, list, count);

        const pieces = heap.readList(address, list, count).map((piece) => new Piece(runtime, library, piece));

        return new Pieces(runtime, pieces);
    }

    [Symbol.iterator](): Iterator<Piece> {
        return this.pieces[Symbol.iterator]();
    }

    /** Sixteen hex digits, which are the same on every platform. */
    hash(): string {
        return this.use((library) => hashPieces(this.runtime, library, this.pieces));
    }

    save(): Uint8Array<ArrayBuffer> {
        return this.use((library) => savePieces(this.runtime, library, this.pieces));
    }

    /** @internal */
    protected destroy(): void {
        // The pieces are all that it holds.
    }
}
