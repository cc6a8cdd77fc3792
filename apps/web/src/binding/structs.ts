// Codecs for C's structs. Their sizes, offsets and readers are generated from the headers.

import type { Vec3, Vec3Like } from '../types/geometry.js';
import { checkNumber, checkObject, isList, unknownProperty, wrongType } from './checks.js';
import type { Codec, Writer } from './codecs.js';

type Fields = Record<string, Writer<never>>;
type Inputs<F extends Fields> = { readonly [Key in keyof F]: Parameters<F[Key]['write']>[2] };
type Read<Output> = (view: DataView, at: number) => Output;

/** A descriptor. What is left out is not written, and a property that is no field is taken for a slip. */
export function struct<F extends Fields, Output>(
    size: number,
    fields: F,
    offsets: Record<keyof F, number>,
    read: Read<Output>,
): Codec<Output, Partial<Inputs<F>>> & { offsets: Record<keyof F, number> } {
    function write(view: DataView, at: number, values: Partial<Inputs<F>>, name: string): void {
        for (const key of Object.keys(checkObject(values, name))) {
            const value = values[key];

            if (value === undefined) continue;
            if (!Object.hasOwn(fields, key)) throw unknownProperty(name, key);

            fields[key].write(view, at + offsets[key], value, `${name}.${key}`);
        }
    }

    return { size, offsets, read, write };
}

/** A box or a plane. It needs all its fields, and may be an engine's own object with many more. */
export function whole<F extends Fields, Output>(
    size: number,
    fields: F,
    offsets: Record<keyof F, number>,
    read: Read<Output>,
): Codec<Output, Inputs<F>> {
    function write(view: DataView, at: number, values: Inputs<F>, name: string): void {
        checkObject(values, name);

        for (const key of Object.keys(fields)) {
            fields[key].write(view, at + offsets[key], values[key], `${name}.${key}`);
        }
    }

    return { size, read, write };
}

export function toVec3(value: Vec3Like, name: string): Vec3 {
    if (typeof value !== 'object' || value === null) throw wrongType(name, '[x, y, z] or {x, y, z}', value);

    if (isList(value) && value.length !== 2 && value.length !== 3) {
        throw new RangeError(`${name} must have 2 or 3 elements, but has ${value.length}`);
    }

    const { x, y, z = 0 } = isList(value) ? { x: value[0], y: value[1], z: value[2] } : value;

    if (typeof x === 'number' && typeof y === 'number' && typeof z === 'number') return { x, y, z };

    return { x: checkNumber(x, `${name}.x`), y: checkNumber(y, `${name}.y`), z: checkNumber(z, `${name}.z`) };
}

export function point2<Output>(
    size: number,
    _fields: Fields,
    offsets: Record<'x' | 'y', number>,
    read: Read<Output>,
): Codec<Output, Vec3Like> {
    function write(view: DataView, at: number, value: Vec3Like, name: string): void {
        const { x, y } = toVec3(value, name);

        view.setFloat64(at + offsets.x, x, true);
        view.setFloat64(at + offsets.y, y, true);
    }

    return { size, read, write };
}

export function point3(
    size: number,
    _fields: Fields,
    offsets: Record<keyof Vec3, number>,
    read: Read<Vec3>,
): Codec<Vec3, Vec3Like> {
    function write(view: DataView, at: number, value: Vec3Like, name: string): void {
        const { x, y, z } = toVec3(value, name);

        view.setFloat64(at + offsets.x, x, true);
        view.setFloat64(at + offsets.y, y, true);
        view.setFloat64(at + offsets.z, z, true);
    }

    return { size, read, write };
}
