/* What a click asks of scree: a pattern fitted to the piece that was hit, and a fracture along it. */

import type { Fracture, Scree, SeededPatternOptions } from 'scree';
import type { Vector3 } from 'three';

import type { Readout } from '../shell/readout.js';
import type { Shard } from './shard.js';

export type PatternKind = NonNullable<SeededPatternOptions['kind']>;

export const PATTERN_LABELS: Record<PatternKind, string> = {
    clustered: 'Impact',
    uniform: 'Even',
    radial: 'Radial',
    splinters: 'Splinters',
    bricks: 'Bricks',
};

/** Lengths are the model's own. */
export interface Blow {
    readonly shard: Shard;
    readonly at: Vector3;
    readonly kind: PatternKind;
    readonly cells: number;
    readonly seed: number;
    readonly roughness: number;
    readonly radius: number | undefined;
}

/** With a readout, both steps are timed. */
export function strike(scree: Scree, blow: Blow, insideMaterial: number, readout?: Readout): Fracture {
    const { shard, at, kind, cells, seed, roughness, radius } = blow;
    const timed = <Result>(name: string, work: () => Result) => (readout ? readout.time(name, work) : work());
    const insideUvScale = shard.mesh.scale.x;

    const pattern = timed('Pattern', () =>
        scree.createPattern({ kind, count: cells, seed, at, solid: shard.solid }),
    );
    try {
        const options = { at, radius, roughness, seed, insideMaterial, insideUvScale };
        return timed('Fracture', () => shard.solid.fracture(pattern, options));
    } finally {
        pattern.dispose();
    }
}
