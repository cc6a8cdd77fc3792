/* Makes a model ready to break. A worker does the slow part, so the page stays alive and can give up, and the
   memory that a large model took goes back to the system with the worker. */

import { fromObject } from 'scree/three';
import { Box3, Vector3 } from 'three';
import type { Material } from 'three';

import type { Model } from './model.js';
import type { Repaired, RepairOrder } from './repair.js';
import type { Answer } from './worker.js';

const MOST_MATERIALS = 254; // of scree's 256, one is for cut faces and one for the pattern's display
const SHEET_THICKNESS = 0.01; // of the model's size

export interface Prepared extends Repaired {
    readonly model: Model;

    /** As the solid numbers them. */
    readonly materials: Material[];
}

export function longestSide(box: Box3): number {
    return Math.max(...box.getSize(new Vector3()).toArray());
}

export function repairInWorker(order: RepairOrder, signal?: AbortSignal): Promise<Repaired> {
    signal?.throwIfAborted();

    const worker = new Worker(new URL('worker.js', import.meta.url), { type: 'module' });
    const answered = new Promise<Repaired>((resolve, reject) => {
        signal?.addEventListener('abort', () => reject(new Error('The repair was given up.')));
        worker.onerror = () => reject(new Error('The worker that repairs models could not run.'));
        worker.onmessage = ({ data }: MessageEvent<Answer>) => {
            if ('refusal' in data) reject(new Error(data.refusal));
            else resolve(data);
        };
        worker.postMessage(order);
    });

    return answered.finally(() => worker.terminate());
}

/** Has the model repaired, or says why that cannot be done. */
export async function prepare(
    model: Model,
    repair: (order: RepairOrder) => Promise<Repaired> | Repaired,
): Promise<Prepared> {
    const { mesh, materials } = fromObject(model.object);
    const size = longestSide(new Box3().setFromArray(mesh.positions));

    if (!mesh.indices?.length) throw new Error('It holds no triangles.');
    if (!Number.isFinite(size))
        throw new Error('Some of its vertices are missing or are not finite numbers.');
    if (materials.length > MOST_MATERIALS) {
        throw new Error(`It has ${materials.length} materials, and this page takes ${MOST_MATERIALS}.`);
    }

    return { model, materials, ...(await repair({ mesh, thickness: SHEET_THICKNESS * size })) };
}
