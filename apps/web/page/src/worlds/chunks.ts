/* A world in three.js: one mesh for each chunk, made anew only when a feed reports it. */

import type { ChunkId, Feed, World } from 'scree';
import { Group } from 'three';

import type { Skin, SkinMesh } from './skin.js';

export class Chunks {
    readonly group = new Group();

    private readonly feed: Feed;
    private readonly meshes = new Map<ChunkId, SkinMesh>();
    private fresh: SkinMesh[] = [];

    constructor(
        world: World,
        private readonly skin: Skin,
    ) {
        this.feed = world.createFeed();
    }

    get count(): number {
        return this.meshes.size;
    }

    get triangleCount(): number {
        let count = 0;
        for (const mesh of this.meshes.values()) count += mesh.triangleCount;
        return count;
    }

    /** Catches up with the world, and returns how many chunks it drew anew. */
    follow(): number {
        const drawn: SkinMesh[] = [];

        for (const { chunk, mesh } of this.feed.read()) {
            this.meshes.get(chunk)?.discard();
            this.meshes.delete(chunk);
            if (!mesh) continue;

            const made = this.skin.draw(mesh);
            this.meshes.set(chunk, made);
            this.group.add(made);
            drawn.push(made);
        }

        if (drawn.length > 0) this.mark(drawn.length < this.count ? drawn : []);
        return drawn.length;
    }

    dispose(): void {
        for (const mesh of this.meshes.values()) mesh.discard();
        this.feed.dispose();
    }

    private mark(fresh: SkinMesh[]): void {
        for (const { wire } of this.fresh) wire.material = this.skin.wire;
        for (const { wire } of fresh) wire.material = this.skin.freshWire;
        this.fresh = fresh;
    }
}
