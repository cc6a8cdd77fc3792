// The map: a 2D world of polygons, in a quadtree of small chunks.

import { checkBoolean, checkNoneLeft, checkObject } from './binding/checks.js';
import { uint32 } from './binding/codecs.js';
import type { Library } from './binding/runtime.js';
import * as layouts from './generated/layouts.js';
import type { Box } from './types/geometry.js';
import type { MapInfo, Polygon, ScatterOptions } from './types/world.js';
import { World } from './world.js';

function copyOutline({ api, heap }: Library, outline: number): Polygon[] {
    const data = heap.receive(layouts.outlineData, (out) => api.outlineGetData(outline, out));
    const points = heap.numbersAt(Float64Array, data.points, 2 * data.pointCount);
    const ringSizes = heap.readList(uint32, data.ringSizes, data.ringCount);

    return heap.readList(layouts.polygon, data.polygons, data.polygonCount).map((polygon) => {
        let end = 2 * polygon.firstPoint;

        const rings = ringSizes
            .slice(polygon.firstRing, polygon.firstRing + polygon.ringCount)
            .map((size) => {
                end += 2 * size;
                return points.slice(end - 2 * size, end);
            });

        return { material: polygon.material, rings };
    });
}

export class Map2D extends World {
    readonly kind = 'map';

    override info(): MapInfo {
        const own = this.use(({ api, heap }, map) =>
            heap.receive(layouts.mapInfo, (out) => api.mapGetInfo(map, out)),
        );

        return { ...super.info(), ...own };
    }

    /** Queues an edit for each of many random rectangles and circles. */
    scatter(options: ScatterOptions = {}): void {
        this.use(({ api, heap }, map) =>
            api.mapScatter(map, heap.put(layouts.scatterDesc, options, 'options')),
        );
    }

    /** The leaves of the quadtree, for display. */
    cells(): Box[] {
        return this.use(({ api, heap }, map) =>
            heap.receiveList(layouts.box, (out, room) => api.mapGetCells(map, out, room)),
        );
    }

    /** x, y for each point of the density cloud, for display. */
    cloud(): Float64Array<ArrayBuffer> {
        return this.use(({ api, heap }, map) => {
            const count = api.mapGetCloud(map, 0, 0);
            const points = heap.reserve(count * layouts.vec2.size);

            api.mapGetCloud(map, points, count);
            return heap.numbersAt(Float64Array, points, 2 * count).slice();
        });
    }

    /** The whole map as polygons, without seams. Without `byMaterial`, all solid counts as material 0. */
    outline(options: { byMaterial?: boolean } = {}): Polygon[] {
        const { byMaterial = false, ...rest } = checkObject(options, 'options');

        checkNoneLeft(rest, 'options');

        return this.use((library, map) => {
            const outline = library.api.outlineCreate(
                map,
                Number(checkBoolean(byMaterial, 'options.byMaterial')),
            );

            try {
                return copyOutline(library, outline);
            } finally {
                library.api.outlineDestroy(outline);
            }
        });
    }
}
