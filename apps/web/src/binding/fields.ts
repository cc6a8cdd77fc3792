// Turns a terrain's options into a scree_terrain_desc, and a field in JavaScript into a filler of blocks.

import * as c from '../generated/constants.js';
import * as layouts from '../generated/layouts.js';
import type { BoxLike } from '../types/geometry.js';
import type { Field, FieldFunction, SampleBlock, TerrainOptions } from '../types/terrain.js';
import {
    checkFunction,
    checkLength,
    checkNoneLeft,
    checkObject,
    checkWhole,
    checkBoolean,
    wrongType,
} from './checks.js';
import { Choice } from './choice.js';
import type { FillBlock } from './field-table.js';
import type { Heap } from './heap.js';
import { toVec3 } from './structs.js';

type FieldObject = Exclude<Field, string | FieldFunction> | { kind: 'hills' | 'plain' | 'empty' };
type TerrainDesc = Parameters<typeof layouts.terrainDesc.write>[2];

const KINDS = new Choice<FieldObject['kind']>({
    hills: c.SCREE_FIELD_HILLS,
    plain: c.SCREE_FIELD_PLAIN,
    asteroid: c.SCREE_FIELD_ASTEROID,
    planet: c.SCREE_FIELD_PLANET,
    noise: c.SCREE_FIELD_NOISE,
    heights: c.SCREE_FIELD_HEIGHTS,
    volume: c.SCREE_FIELD_VOLUME,
    function: c.SCREE_FIELD_FUNCTION,
    blocks: c.SCREE_FIELD_FUNCTION,
    empty: c.SCREE_FIELD_EMPTY,
});

function fillPointByPoint(distance: FieldFunction, material: FieldFunction | undefined): FillBlock {
    return ({ origin, size, step, distances, materials }: SampleBlock) => {
        const [left, bottom, back] = origin;
        const [right, top, front] = origin.map((first, axis) => first + step * size[axis]);
        let index = 0;

        for (let z = back; z < front; z += step) {
            for (let y = bottom; y < top; y += step) {
                for (let x = left; x < right; x += step, index++) {
                    const value = distance(x, y, z);

                    if (typeof value !== 'number') throw wrongType("the field's distance", 'a number', value);
                    if (material)
                        materials[index] = checkWhole(material(x, y, z), "the field's material", 0, 255);

                    distances[index] = value;
                }
            }
        }
    };
}

function describeSamples(heap: Heap, field: Extract<FieldObject, { samples: unknown }>): TerrainDesc {
    const { kind, samples, materials, size, iso, ...rest } = { iso: undefined, ...field };

    checkNoneLeft(rest, 'field');
    checkLength(size, 'field.size', kind === 'heights' ? 2 : 3);

    const sides = Array.from(size, (side, axis) => checkWhole(side, `field.size[${axis}]`));
    const count = sides.reduce((product, side) => product * side);

    checkLength(samples, 'field.samples', count);

    if (materials !== undefined) checkLength(materials, 'field.materials', count);

    return {
        samples: heap.putNumbers(Float32Array, samples, 'field.samples'),
        materials: materials === undefined ? 0 : heap.putNumbers(Uint8Array, materials, 'field.materials'),
        size: kind === 'heights' ? [sides[0], 1, sides[1]] : sides,
        iso,
    };
}

function describeField(heap: Heap, field: FieldObject): { desc: TerrainDesc; fill?: FillBlock } {
    const checkOnly = (...keys: string[]) =>
        checkNoneLeft(
            Object.fromEntries(Object.entries(field).filter(([key]) => !keys.includes(key))),
            'field',
        );

    switch (field.kind) {
        case 'heights':
        case 'volume':
            return { desc: describeSamples(heap, field) };

        case 'noise': {
            const { ridged = false, ...noise } = field;
            const kind = checkBoolean(ridged, 'field.ridged') ? c.SCREE_NOISE_RIDGED : c.SCREE_NOISE_PLAIN;

            return { desc: { noise: heap.put(layouts.noiseDesc, { ...noise, kind }, 'field') } };
        }

        case 'function': {
            const distance = checkFunction(field.distance, 'field.distance');
            const material =
                field.material === undefined ? undefined : checkFunction(field.material, 'field.material');

            checkOnly('kind', 'distance', 'material', 'maxSlope');
            return { desc: { maxSlope: field.maxSlope }, fill: fillPointByPoint(distance, material) };
        }

        case 'blocks':
            checkOnly('kind', 'fill', 'maxSlope');
            return { desc: { maxSlope: field.maxSlope }, fill: checkFunction(field.fill, 'field.fill') };

        case 'asteroid':
        case 'planet':
            checkOnly('kind', 'radius');
            return { desc: { radius: field.radius } };

        default:
            checkOnly('kind');
            return { desc: {} };
    }
}

function describeBounds(bounds: BoxLike): TerrainDesc {
    const [min, max] = (['min', 'max'] as const).map((corner) => {
        const name = `options.bounds.${corner}`;
        const { x, y, z } = toVec3(checkObject(bounds, 'options.bounds')[corner], name);

        return [x, y, z].map((cells) =>
            checkWhole(cells, `each coordinate of ${name}`, -(2 ** 31), 2 ** 31 - 1),
        );
    });

    return { min, max };
}

function toObject(field: Field): FieldObject {
    if (typeof field === 'string') return { kind: field };
    if (typeof field === 'function') return { kind: 'function', distance: field };

    return checkObject(field, 'options.field');
}

/** With a `fill`, the descriptor still lacks its `function` and `user`. */
export function describeTerrain(
    heap: Heap,
    options: TerrainOptions,
): { desc: TerrainDesc; fill?: FillBlock } {
    const { field = 'hills', seed, cellSize, bounds, budget, ...rest } = checkObject(options, 'options');
    const object = toObject(field);
    const kind = KINDS.numberOf(object.kind, "the field's kind");
    const { desc, fill } = describeField(heap, object);

    checkNoneLeft(rest, 'options');

    return {
        desc: {
            ...desc,
            ...(bounds === undefined ? {} : describeBounds(bounds)),
            field: kind,
            seed,
            cellSize,
            budget,
        },
        fill,
    };
}
