// The terrain: a world of samples on a grid, endless or bounded, with a smooth surface.

import { checkGiven, checkObject, checkWhole } from './binding/checks.js';
import { describeTerrain } from './binding/fields.js';
import type { Library, Runtime } from './binding/runtime.js';
import * as c from './generated/constants.js';
import * as layouts from './generated/layouts.js';
import type { TerrainInfo, TerrainOptions, Viewer } from './types/terrain.js';
import { World } from './world.js';

/** The materials of hills, the plain field, asteroids and planets. */
export const Ground = {
    rock: c.SCREE_GROUND_ROCK,
    ore: c.SCREE_GROUND_ORE,
    soil: c.SCREE_GROUND_SOIL,
    grass: c.SCREE_GROUND_GRASS,
    sand: c.SCREE_GROUND_SAND,
    snow: c.SCREE_GROUND_SNOW,
} as const;

/**
 * Only what is edited takes memory. Updates mesh the chunks around viewers, in less detail with distance,
 * or all of a bounded terrain that has no viewer.
 */
export class Terrain extends World {
    readonly kind = 'terrain';

    /** Of its function in the table of fields, or 0. */
    #fieldKey = 0;

    /** @internal `open` creates or loads a terrain from a descriptor. */
    static open(
        runtime: Runtime,
        library: Library,
        options: TerrainOptions,
        open: (desc: number) => number,
    ): Terrain {
        const { api, heap, fields } = library;
        const { desc, fill } = describeTerrain(heap, options);
        const user = fill ? fields.add(fill) : 0;
        let address = 0;

        try {
            address = open(
                heap.put(
                    layouts.terrainDesc,
                    { ...desc, function: fill ? fields.pointer : 0, user },
                    'options',
                ),
            );
            fields.rethrow();
        } catch (error) {
            api.worldDestroy(address);
            fields.remove(user);
            throw error;
        }

        const terrain = new Terrain(runtime, address);

        terrain.#fieldKey = user;
        return terrain;
    }

    override info(): TerrainInfo {
        const own = this.use(({ api, heap }, terrain) =>
            heap.receive(layouts.terrainInfo, (out) => api.terrainGetInfo(terrain, out)),
        );

        return { ...super.info(), ...own };
    }

    /** Sets, moves or removes a viewer, whose index you choose, for the updates to come. */
    setViewer(index: number, viewer: Viewer | null): void {
        if (viewer) checkGiven(checkObject(viewer, 'viewer').at, 'viewer.at');

        this.use(({ api, heap }, terrain) =>
            api.terrainSetViewer(
                terrain,
                checkWhole(index, 'index'),
                heap.putOptional(layouts.viewer, viewer, 'viewer'),
            ),
        );
    }

    /** @internal */
    protected override get callsJavaScript(): boolean {
        return this.#fieldKey !== 0;
    }

    /** @internal */
    protected override destroy(library: Library, terrain: number): void {
        super.destroy(library, terrain);
        library.fields.remove(this.#fieldKey);
    }
}
