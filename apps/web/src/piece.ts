// A loose piece: a closed mesh, its collider and its mass.

import { copyCollider, copyMesh } from './binding/meshes.js';
import { Placement } from './binding/placement.js';
import type { Library, Runtime } from './binding/runtime.js';
import * as layouts from './generated/layouts.js';
import { Resource } from './resource.js';
import { Solid } from './solid.js';
import type { Bond } from './types/fracture.js';
import type { Collider, MassProperties, Mesh, MeshOptions, Vec3 } from './types/geometry.js';

/** It belongs to the fracture, world or structure that gave it, and goes with that unless you `retain` it. */
export class Piece extends Resource implements MassProperties {
    readonly kind = 'piece';

    /** For density 1. A map's piece is a plate one unit thick, so this is its area. */
    readonly volume: number;

    /** Of mass. */
    readonly center: Vec3;

    /** The tensor about the centre, row by row. The last element is the moment that a 2D engine wants. */
    readonly inertia: number[];

    /** Of a fracture's pattern: the one that gave the most volume. */
    readonly cell: number;

    /** It is what did not break off. */
    readonly isRemainder: boolean;

    readonly #data: ReturnType<typeof layouts.pieceData.read>;

    /** @internal Takes over one reference. */
    constructor(runtime: Runtime, { api, heap }: Library, address: number) {
        super(runtime, address);

        this.#data = heap.receive(layouts.pieceData, (out) => api.pieceGetData(address, out));
        this.volume = this.#data.volume;
        this.center = this.#data.center;
        this.inertia = this.#data.inertia;
        this.cell = this.#data.cell;
        this.isRemainder = this.#data.isRemainder;
    }

    /** @internal Adds a reference. */
    static share(runtime: Runtime, library: Library, address: number): Piece {
        return new Piece(runtime, library, library.api.pieceRetain(address));
    }

    /** A new copy each time. `{ origin: piece.center }` gives one that turns about its centre of mass. */
    mesh(options: MeshOptions = {}): Mesh {
        return this.use((library) => copyMesh(library, this.#data.mesh, new Placement(options)));
    }

    /** Likewise. A fracture's piece has one if the solid was decomposed, or with `oneHullEach`. */
    collider(options: MeshOptions = {}): Collider | undefined {
        const { collider } = this.#data;

        return this.use((library) =>
            collider ? copyCollider(library, collider, new Placement(options)) : undefined,
        );
    }

    /** Where it touches the other pieces of its fracture, in ascending order of neighbour. */
    bonds(): Bond[] {
        return this.use(({ heap }) => heap.readList(layouts.bond, this.#data.bonds, this.#data.bondCount));
    }

    /** The same piece, as an object that lives until you dispose of it. Nothing is copied. */
    retain(): Piece {
        return this.use((library, piece) => Piece.share(this.runtime, library, piece));
    }

    /** For breaking it again. It needs no repair, and its hulls become the decomposition. */
    toSolid(): Solid {
        return this.use(
            ({ api, context }, piece) => new Solid(this.runtime, api.solidFromPiece(context, piece)),
        );
    }

    /** @internal */
    protected destroy({ api }: Library, piece: number): void {
        api.pieceRelease(piece);
    }
}
