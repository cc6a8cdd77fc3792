/* A worker that repairs one model, in an instance of scree of its own. */

import { createScree } from 'scree';

import { describeError } from '../shell/messages.js';
import { repair } from './repair.js';
import type { Repaired, RepairOrder } from './repair.js';

export type Answer = Repaired | { refusal: string };

async function answer(order: RepairOrder): Promise<Answer> {
    try {
        return repair(await createScree(), order);
    } catch (error) {
        return { refusal: describeError(error) };
    }
}

self.onmessage = async ({ data }: MessageEvent<RepairOrder>) => self.postMessage(await answer(data));
