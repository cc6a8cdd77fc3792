// What maps, levels and terrains share: edits, updates, feeds, queries, snapshots and saves.

import { deadlineAfter, formatHash, putRay } from './binding/arguments.js';
import { checkWhole, checkWhole64 } from './binding/checks.js';
import { address, bigUint64 } from './binding/codecs.js';
import { putEdit } from './binding/edits.js';
import { copyCollider, copyMesh } from './binding/meshes.js';
import { Placement } from './binding/placement.js';
import { Rounds } from './binding/rounds.js';
import type { Library } from './binding/runtime.js';
import { CollisionFeed, Feed } from './feed.js';
import * as layouts from './generated/layouts.js';
import { Piece } from './piece.js';
import { Resource } from './resource.js';
import { Solid } from './solid.js';
import type { BoxLike, Collider, Mesh, MeshOptions, Vec3Like } from './types/geometry.js';
import type { EditResult } from './types/results.js';
import type { ChunkId, Edit, Frustum, Hit, Material, Ray, Sample, WorldInfo } from './types/world.js';

/** A state that its world can go back to. It shares the world's chunks, so it copies no geometry. */
export class Snapshot extends Resource {
    readonly kind = 'snapshot';

    /** @internal */
    protected destroy({ api }: Library, snapshot: number): void {
        api.snapshotDestroy(snapshot);
    }
}

function listMeshes({ api, heap }: Library, world: number): number[] {
    const record = heap.reserve(layouts.change.size);
    const feed = api.feedCreate(world);
    const meshes: number[] = [];

    while (api.feedNext(feed, record)) {
        meshes.push(heap.read(layouts.change, record).mesh);
    }

    api.feedDestroy(feed);
    return meshes;
}

/**
 * Edits are queued, and an update applies them. Queries, hashes, snapshots and saves see the last update.
 * Disposing of a world disposes of its feeds too.
 */
export abstract class World extends Resource {
    abstract override readonly kind: 'map' | 'level' | 'terrain';

    readonly #rounds = new Rounds();
    #loosePieces: Piece[] = [];

    info(): WorldInfo {
        const { materialCount, chunkCount, vertexCount, triangleCount, amount, bounds } = this.use(
            ({ api, heap }, world) => heap.receive(layouts.worldInfo, (out) => api.worldGetInfo(world, out)),
        );

        return { materialCount, chunkCount, vertexCount, triangleCount, amount, bounds };
    }

    /** It holds for the edits that are queued from now on. What is left out stays as it is. */
    setMaterial(index: number, material: Partial<Material>): void {
        this.use(({ api, heap }, world) => {
            const record = heap.reserve(layouts.material.size);

            api.worldGetMaterial(world, checkWhole(index, 'index'), record);
            layouts.material.write(heap.view, record, material, 'material');
            api.worldSetMaterial(world, index, record);
        });
    }

    getMaterial(index: number): Material {
        return this.use(({ api, heap }, world) =>
            heap.receive(layouts.material, (out) =>
                api.worldGetMaterial(world, checkWhole(index, 'index'), out),
            ),
        );
    }

    /** Solid that touches an anchor never comes loose. You choose the index, and null removes it. */
    setAnchor(index: number, box: BoxLike | null): void {
        this.use(({ api, heap }, world) =>
            api.worldSetAnchor(world, checkWhole(index, 'index'), heap.putOptional(layouts.box, box, 'box')),
        );
    }

    /** Checks an edit and queues it. Returns the id that its result will have. */
    edit(edit: Edit): number {
        return this.use(({ api, heap }, world) => Number(api.worldEdit(world, putEdit(heap, edit))));
    }

    /** Forgets the queued edits, apart from those that `advance` has already taken. */
    discard(): void {
        this.use(({ api }, world) => api.worldDiscard(world));
    }

    /**
     * Applies the queued edits, or finishes what `advance` began, and gives the result of each.
     * If it throws, nothing has changed and the edits are still queued.
     */
    update(): EditResult[] {
        return this.use((library, world) => {
            if (this.callsJavaScript) this.#runJobs(library, world, Infinity);

            return this.#commit(library, world);
        });
    }

    /**
     * An update spread over frames. It works for about this long, and gives the results at the end.
     * Edits that are queued meanwhile wait for the next update. Anchors and `restore` must wait too.
     */
    advance(milliseconds: number): EditResult[] | undefined {
        const deadline = deadlineAfter(milliseconds);

        return this.use((library, world) =>
            this.#runJobs(library, world, deadline) ? this.#commit(library, world) : undefined,
        );
    }

    /** Gives up what `advance` began. Nothing has changed, and its edits are queued again. */
    abandon(): void {
        this.use((library, world) => this.#abandon(library, world));
    }

    /** A feed for drawing, which leaves out chunks that have no triangles. */
    createFeed(): Feed {
        return this.use(({ api }, world) => this.own(new Feed(this.runtime, api.feedCreate(world))));
    }

    createCollisionFeed(): CollisionFeed {
        return this.use(({ api }, world) =>
            this.own(new CollisionFeed(this.runtime, api.feedCreateCollision(world))),
        );
    }

    /** All the chunks that are drawn, as one mesh in world space. A feed gives only those that changed. */
    mesh(options: MeshOptions = {}): Mesh {
        return this.use((library, world) => {
            const { api, heap, context } = library;
            const placement = new Placement(options);
            const origin = heap.putOptional(layouts.vec3, placement.newOrigin, 'options.origin');
            const meshes = listMeshes(library, world);
            const joined = api.meshJoin(
                context,
                heap.putNumbers(Uint32Array, meshes, 'meshes'),
                meshes.length,
                origin,
            );

            try {
                return copyMesh(library, joined, placement);
            } finally {
                api.meshRelease(joined);
            }
        });
    }

    /** A collision feed says when to ask again. A terrain has none: collide with the meshes of that feed. */
    collider(chunk: ChunkId, options: MeshOptions = {}): Collider {
        return this.use((library, world) => {
            const collider = library.api.colliderCreate(world, checkWhole64(chunk, 'chunk'));

            try {
                return copyCollider(library, collider, new Placement(options));
            } finally {
                library.api.colliderDestroy(collider);
            }
        });
    }

    /** What is solid inside a box, or all of it, ready to fracture and with hulls. Not for a map. */
    toSolid(box?: BoxLike): Solid {
        return this.use(({ api, heap, fields }, world) => {
            const solid = api.solidFromWorld(world, heap.putOptional(layouts.box, box, 'box'));

            if (fields.hasFailed) api.solidDestroy(solid);

            fields.rethrow();
            return new Solid(this.runtime, solid);
        });
    }

    queryPoint(point: Vec3Like): Sample {
        return this.use(({ api, heap }, world) => {
            const at = heap.put(layouts.vec3, point, 'point');

            return heap.receive(layouts.sample, (out) => api.worldQueryPoint(world, at, out));
        });
    }

    /** Where the ray first meets the solid. */
    queryRay(ray: Ray): Hit | undefined {
        const { isFound, material, chunk, distance, point, normal } = this.use(({ api, heap }, world) => {
            const cast = putRay(heap, ray);

            return heap.receive(layouts.hit, (out) => api.worldQueryRay(world, cast, out));
        });

        return isFound ? { material, chunk, distance, point, normal } : undefined;
    }

    /** The chunks whose solid meets the box. Of a terrain, only those that are drawn. */
    queryBox(box: BoxLike): ChunkId[] {
        return this.use(({ api, heap }, world) => {
            const region = heap.put(layouts.box, box, 'box');

            return heap.receiveList(bigUint64, (out, room) => api.worldQueryBox(world, region, out, room));
        });
    }

    /** The chunks that are drawn, and may be in view. */
    queryFrustum(frustum: Frustum): ChunkId[] {
        return this.use(({ api, heap }, world) => {
            const view = heap.put(layouts.frustum, frustum, 'frustum');

            return heap.receiveList(bigUint64, (out, room) => api.worldQueryFrustum(world, view, out, room));
        });
    }

    /** Whether any solid meets the box, loaded or not. */
    overlaps(box: BoxLike): boolean {
        return this.use(
            ({ api, heap }, world) => api.worldQueryBox(world, heap.put(layouts.box, box, 'box'), 0, 0) > 0,
        );
    }

    snapshot(): Snapshot {
        return this.use(({ api }, world) => new Snapshot(this.runtime, api.snapshotCreate(world)));
    }

    /** Goes back to one of its snapshots. Feeds report what differs, and queued edits stay queued. */
    restore(snapshot: Snapshot): void {
        this.use((library, world) => {
            library.api.worldRestore(
                world,
                Resource.addressOf(snapshot, 'snapshot', this.runtime, 'snapshot'),
            );
            this.#releaseLoosePieces(library);
        });
    }

    /** Sixteen hex digits for all that a save holds, which are the same on every platform. */
    hash(): string {
        return this.use(({ api }, world) => formatHash(api.worldHash(world)));
    }

    save(): Uint8Array<ArrayBuffer> {
        return this.use(({ api, heap }, world) =>
            heap.receiveBytes((out, size) => api.worldSave(world, out, size)),
        );
    }

    /** @internal Such a world runs all jobs before it commits, so as never to publish a failed one. */
    protected get callsJavaScript(): boolean {
        return false;
    }

    /** @internal */
    protected destroy({ api }: Library, world: number): void {
        api.worldDestroy(world);
    }

    #runJobs(library: Library, world: number, deadline: number): boolean {
        const { api, fields } = library;
        const isReady = this.#rounds.run(
            () => api.worldPrepare(world),
            (index) => api.worldRunJob(world, index),
            () => fields.hasFailed || performance.now() >= deadline,
        );

        if (fields.hasFailed) this.#abandon(library, world);

        fields.rethrow();
        return isReady;
    }

    #abandon({ api }: Library, world: number): void {
        this.#rounds.reset();
        api.worldAbandon(world);
    }

    #commit(library: Library, world: number): EditResult[] {
        const { api, heap } = library;
        const record = heap.reserve(layouts.editResult.size);
        const results: EditResult[] = [];

        this.#rounds.reset();
        api.worldCommit(world);
        this.#releaseLoosePieces(library);

        while (api.worldNextResult(world, record)) {
            results.push(this.#readResult(library, record));
        }

        return results;
    }

    #readResult(library: Library, record: number): EditResult {
        const { heap } = library;
        const { edit, hasChanged, bounds, amounts, amountCount, pieces, pieceCount } = heap.read(
            layouts.editResult,
            record,
        );

        return {
            edit,
            hasChanged,
            bounds,
            amounts: heap.readList(layouts.amount, amounts, amountCount),
            pieces: heap
                .readList(address, pieces, pieceCount)
                .map((piece) => this.#holdLoosePiece(library, piece)),
        };
    }

    #holdLoosePiece(library: Library, piece: number): Piece {
        const held = this.own(Piece.share(this.runtime, library, piece));

        this.#loosePieces.push(held);
        return held;
    }

    #releaseLoosePieces(library: Library): void {
        for (const piece of this.#loosePieces) {
            piece.release(library);
        }

        this.#loosePieces = [];
    }
}
