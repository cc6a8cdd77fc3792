// The brush level: a world of convex brushes, which act on space one after another.

import { putRay } from './binding/arguments.js';
import { copyFaces, putNewBrush, toSettings, writeBrush } from './binding/brushes.js';
import { checkWhole, checkWhole64, lengthOf } from './binding/checks.js';
import { uint64 } from './binding/codecs.js';
import * as c from './generated/constants.js';
import * as layouts from './generated/layouts.js';
import type { BoxLike, Vec3Like } from './types/geometry.js';
import type {
    Brush,
    BrushChange,
    BrushFaces,
    BrushSettings,
    LevelHit,
    LevelInfo,
    LevelSample,
} from './types/level.js';
import type { Frustum, Ray } from './types/world.js';
import { World } from './world.js';

/** What the first volumes are, unless the level's options say otherwise. */
export const Volume = {
    air: c.SCREE_VOLUME_AIR,
    solid: c.SCREE_VOLUME_SOLID,
    water: c.SCREE_VOLUME_WATER,
} as const;

/** It is exact, with coordinates of ten decimal places. Changes to brushes are queued, as edits are. */
export class Level extends World {
    readonly kind = 'level';

    override info(): LevelInfo {
        const own = this.use(({ api, heap }, level) =>
            heap.receive(layouts.levelInfo, (out) => api.levelGetInfo(level, out)),
        );

        return { ...super.info(), ...own };
    }

    /** Sets what fills all space before the first brush. */
    setVoid(volume: number): void {
        this.use(({ api }, level) => api.levelSetVoid(level, checkWhole(volume, 'volume')));
    }

    /** Returns the brush's id. A shape that is empty, flat or endless is "bad-data". */
    addBrush(brush: Brush): number {
        return this.use(({ api, heap }, level) =>
            Number(api.brushAdd(level, putNewBrush(heap, brush, 'brush'))),
        );
    }

    /** Adds all, or none if one is refused: the exception's `element` says which. Ids are not reused. */
    addBrushes(brushes: readonly Brush[]): number[] {
        return this.use(({ api, heap }, level) => {
            const count = lengthOf(brushes, 'brushes');
            const descs = Array.from(brushes, (brush, index) =>
                putNewBrush(heap, brush, `brushes[${index}]`),
            );
            const ids = heap.reserve(count * uint64.size);

            try {
                api.brushesAdd(level, heap.putNumbers(Uint32Array, descs, 'brushes'), count, ids);
            } catch (error) {
                for (const id of heap.readList(uint64, ids, count)) {
                    if (id !== 0) api.brushRemove(level, BigInt(id));
                }

                throw error;
            }

            return heap.readList(uint64, ids, count);
        });
    }

    /** The brush as it will be after the queue. One that an edit made can only be removed. */
    getBrush(id: number): BrushSettings {
        return this.use(({ api, heap }, level) =>
            toSettings(
                heap.receive(layouts.brushDesc, (out) =>
                    api.brushGetDesc(level, checkWhole64(id, 'id'), out),
                ),
            ),
        );
    }

    /** What is left out stays as it is, so `{ transform }` moves a brush. */
    changeBrush(id: number, change: BrushChange): void {
        this.use(({ api, heap }, level) => {
            const brush = checkWhole64(id, 'id');
            const desc = heap.reserve(layouts.brushDesc.size);

            api.brushGetDesc(level, brush, desc);
            writeBrush(heap, desc, change, 'change');
            api.brushChange(level, brush, desc);
        });
    }

    removeBrush(id: number): void {
        this.use(({ api }, level) => api.brushRemove(level, checkWhole64(id, 'id')));
    }

    /** The ids of all brushes, in ascending order. Each edit that changed something is a brush too. */
    brushes(): number[] {
        return this.use(({ api, heap }, level) =>
            heap.receiveList(uint64, (out, room) => api.levelGetBrushes(level, out, room)),
        );
    }

    /** Those whose fragments or mesh the last update made anew. */
    rebuiltBrushes(): number[] {
        return this.use(({ api, heap }, level) =>
            heap.receiveList(uint64, (out, room) => api.levelGetRebuilt(level, out, room)),
        );
    }

    /** Works out all the faces and fragments of a brush. */
    faces(id: number): BrushFaces {
        return this.use((library, level) => {
            const faces = library.api.facesCreate(level, checkWhole64(id, 'id'));

            try {
                return copyFaces(library, faces);
            } finally {
                library.api.facesDestroy(faces);
            }
        });
    }

    /** Which volume holds a point, and which brush put it there. */
    queryVolume(point: Vec3Like): LevelSample {
        return this.use(({ api, heap }, level) => {
            const at = heap.put(layouts.vec3, point, 'point');

            return heap.receive(layouts.levelSample, (out) => api.levelQueryPoint(level, at, out));
        });
    }

    /** The brushes whose bounds meet the box. */
    queryBrushesInBox(box: BoxLike): number[] {
        return this.use(({ api, heap }, level) => {
            const region = heap.put(layouts.box, box, 'box');

            return heap.receiveList(uint64, (out, room) => api.levelQueryBox(level, region, out, room));
        });
    }

    /** The brushes whose bounds may be in view. */
    queryBrushesInFrustum(frustum: Frustum): number[] {
        return this.use(({ api, heap }, level) => {
            const view = heap.put(layouts.frustum, frustum, 'frustum');

            return heap.receiveList(uint64, (out, room) => api.levelQueryFrustum(level, view, out, room));
        });
    }

    /** The drawn surfaces that a ray crosses, from near to far: liquids too, and from either side. */
    querySurfaces(ray: Ray, limit = Infinity): LevelHit[] {
        if (limit !== Infinity) checkWhole(limit, 'limit');

        return this.use(({ api, heap }, level) => {
            const cast = putRay(heap, ray);

            // The library only says how many it wrote, so a full list may be a cut one.
            for (let room = Math.min(limit, 32); ; room = Math.min(limit, 8 * room)) {
                const hits = heap.reserve(room * layouts.levelHit.size);
                const count = api.levelQueryRay(level, cast, hits, room);

                if (count < room || room === limit) return heap.readList(layouts.levelHit, hits, count);
            }
        });
    }
}
