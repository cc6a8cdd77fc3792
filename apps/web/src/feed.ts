// Feeds: how a renderer or a physics engine learns which chunks of a world have changed.

import { checkWhole } from './binding/checks.js';
import { copyMesh } from './binding/meshes.js';
import { Placement } from './binding/placement.js';
import type { Library } from './binding/runtime.js';
import * as c from './generated/constants.js';
import * as layouts from './generated/layouts.js';
import { Resource } from './resource.js';
import type { BoxLike, MeshOptions } from './types/geometry.js';
import type { Change } from './types/world.js';

function nextChange(
    library: Library,
    feed: number,
    record: number,
    placement: Placement,
): Change | undefined {
    if (!library.api.feedNext(feed, record)) return undefined;

    const { kind, chunk, mesh, bounds } = library.heap.read(layouts.change, record);

    if (kind === c.SCREE_CHUNK_REMOVED) return { kind: 'removed', chunk };

    return {
        kind: kind === c.SCREE_CHUNK_ADDED ? 'added' : 'changed',
        chunk,
        mesh: copyMesh(library, mesh, placement),
        bounds,
    };
}

/** It starts with every chunk. However many updates have passed, it reports a chunk once, as that is now. */
export class Feed extends Resource {
    readonly kind = 'feed';

    /** All that has changed since it was last read. */
    read(options: MeshOptions = {}): Change[] {
        return this.use((library, feed) => {
            const placement = new Placement(options);
            const record = library.heap.reserve(layouts.change.size);
            const changes: Change[] = [];

            for (let change; (change = nextChange(library, feed, record, placement));) {
                changes.push(change);
            }

            return changes;
        });
    }

    /** One change, for a reader that takes only so many in a frame. */
    next(options: MeshOptions = {}): Change | undefined {
        return this.use((library, feed) =>
            nextChange(library, feed, library.heap.reserve(layouts.change.size), new Placement(options)),
        );
    }

    /** @internal */
    protected destroy({ api }: Library, feed: number): void {
        api.feedDestroy(feed);
    }
}

/** It holds the chunks that meet its regions, at full detail, and none until it has a region. */
export class CollisionFeed extends Feed {
    /** Sets, moves or removes a region, whose index you choose. A terrain loads it in the next update. */
    setRegion(index: number, box: BoxLike | null): void {
        this.use(({ api, heap }, feed) =>
            api.feedSetRegion(feed, checkWhole(index, 'index'), heap.putOptional(layouts.box, box, 'box')),
        );
    }
}
