// A pattern: the cells into which a fracture divides space.

import { formatHash, putPoints } from './binding/arguments.js';
import { checkNoneLeft, checkObject, lengthOf } from './binding/checks.js';
import { Choice } from './binding/choice.js';
import type { Heap } from './binding/heap.js';
import type { Library, Runtime } from './binding/runtime.js';
import * as c from './generated/constants.js';
import * as layouts from './generated/layouts.js';
import { Resource } from './resource.js';
import type { PatternOptions } from './types/fracture.js';

const KINDS = new Choice({
    uniform: c.SCREE_PATTERN_UNIFORM,
    clustered: c.SCREE_PATTERN_CLUSTERED,
    radial: c.SCREE_PATTERN_RADIAL,
    splinters: c.SCREE_PATTERN_SPLINTERS,
    bricks: c.SCREE_PATTERN_BRICKS,
    sites: c.SCREE_PATTERN_SITES,
    planes: c.SCREE_PATTERN_PLANES,
    cells: c.SCREE_PATTERN_CELLS,
});

/** The fields of a scree_pattern_desc that this kind of pattern uses, and the properties that it does not. */
function describeCells(runtime: Runtime, heap: Heap, options: PatternOptions) {
    switch (options.kind) {
        case 'sites': {
            const { sites, ...rest } = options;
            const [address, siteCount] = putPoints(heap, sites, 3, 'options.sites');

            return { rest, desc: { sites: address, siteCount } };
        }

        case 'planes': {
            const { planes, ...rest } = options;
            const address = heap.putList(layouts.plane, planes, 'options.planes');

            return { rest, desc: { planes: address, planeCount: planes.length } };
        }

        case 'cells': {
            const { cells, ...rest } = options;
            const cellCount = lengthOf(cells, 'options.cells');
            const sizes = Array.from(cells, (cell, index) => lengthOf(cell, `options.cells[${index}]`));
            const planes = Array.from(cells).flatMap((cell) => Array.from(cell));

            const desc = {
                planes: heap.putList(layouts.plane, planes, 'the planes of options.cells'),
                planeCount: planes.length,
                cellSizes: heap.putNumbers(Uint32Array, sizes, 'options.cells'),
                cellCount,
            };

            return { rest, desc };
        }

        default: {
            const { count, seed, solid, at, bounds, axis, ...rest } = options;
            const address =
                solid === undefined ? 0 : Resource.addressOf(solid, 'solid', runtime, 'options.solid');

            return { rest, desc: { count, seed, solid: address, at, bounds, axis } };
        }
    }
}

/** It lies around an origin that stands for the impact. Make it once, and place it anywhere on any solid. */
export class Pattern extends Resource {
    readonly kind = 'pattern';

    /** @internal */
    static create(runtime: Runtime, { api, heap, context }: Library, options: PatternOptions): Pattern {
        const kind = KINDS.numberOf(checkObject(options, 'options').kind ?? 'uniform', 'options.kind');
        const { desc, rest } = describeCells(runtime, heap, options);

        checkNoneLeft({ ...rest, kind: undefined }, `a pattern of the kind "${KINDS.nameOf(kind)}"`);

        const address = heap.put(layouts.patternDesc, { ...desc, kind }, 'options');

        return new Pattern(runtime, api.patternCreate(context, address));
    }

    /** Sixteen hex digits for all that a save holds. */
    hash(): string {
        return this.use(({ api }, pattern) => formatHash(api.patternHash(pattern)));
    }

    save(): Uint8Array<ArrayBuffer> {
        return this.use(({ api, heap }, pattern) =>
            heap.receiveBytes((out, size) => api.patternSave(pattern, out, size)),
        );
    }

    /** @internal */
    protected destroy({ api }: Library, pattern: number): void {
        api.patternDestroy(pattern);
    }
}
