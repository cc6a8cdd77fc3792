// How C's numbers and arrays are read from the module's memory, and checked and written to it.

import { checkBoolean, checkLength, checkNumber, checkWhole, checkWhole64 } from './checks.js';

export interface Reader<Output> {
    readonly size: number;
    read(view: DataView, at: number): Output;
}

export interface Writer<Input> {
    readonly size: number;

    /** `name` is how an exception refers to the value. */
    write(view: DataView, at: number, value: Input, name: string): void;
}

export type Codec<Output, Input = Output> = Reader<Output> & Writer<Input>;

export const boolean: Codec<boolean> = {
    size: 1,
    read: (view, at) => view.getUint8(at) !== 0,
    write: (view, at, value, name) => view.setUint8(at, Number(checkBoolean(value, name))),
};

export const uint8: Codec<number> = {
    size: 1,
    read: (view, at) => view.getUint8(at),
    write: (view, at, value, name) => view.setUint8(at, checkWhole(value, name, 0, 255)),
};

export const int32: Codec<number> = {
    size: 4,
    read: (view, at) => view.getInt32(at, true),
    write: (view, at, value, name) =>
        view.setInt32(at, checkWhole(value, name, -(2 ** 31), 2 ** 31 - 1), true),
};

export const uint32: Codec<number> = {
    size: 4,
    read: (view, at) => view.getUint32(at, true),
    write: (view, at, value, name) => view.setUint32(at, checkWhole(value, name), true),
};

export const address = uint32;

export const int64: Codec<number, number | bigint> = {
    size: 8,
    read: (view, at) => view.getInt32(at + 4, true) * 2 ** 32 + view.getUint32(at, true),
    write: (view, at, value, name) => view.setBigInt64(at, checkWhole64(value, name, true), true),
};

export const uint64: Codec<number, number | bigint> = {
    size: 8,
    read: (view, at) => view.getUint32(at + 4, true) * 2 ** 32 + view.getUint32(at, true),
    write: (view, at, value, name) => view.setBigUint64(at, checkWhole64(value, name), true),
};

export const bigUint64: Codec<bigint, number | bigint> = {
    ...uint64,
    read: (view, at) => view.getBigUint64(at, true),
};

export const float32: Codec<number> = {
    size: 4,
    read: (view, at) => view.getFloat32(at, true),
    write: (view, at, value, name) => view.setFloat32(at, checkNumber(value, name), true),
};

export const float64: Codec<number> = {
    size: 8,
    read: (view, at) => view.getFloat64(at, true),
    write: (view, at, value, name) => view.setFloat64(at, checkNumber(value, name), true),
};

export function array<Output, Input>(
    element: Codec<Output, Input>,
    length: number,
): Codec<Output[], ArrayLike<Input>> {
    return {
        size: element.size * length,
        read: (view, at) => readList(element, view, at, length),

        write(view, at, values, name) {
            checkLength(values, name, length);
            writeList(element, view, at, values, length, name);
        },
    };
}

export function readList<Output>(
    element: Reader<Output>,
    view: DataView,
    at: number,
    length: number,
): Output[] {
    const values: Output[] = [];

    for (let index = 0; index < length; index++) {
        values.push(element.read(view, at + index * element.size));
    }

    return values;
}

export function writeList<Input>(
    element: Writer<Input>,
    view: DataView,
    at: number,
    values: ArrayLike<Input>,
    length: number,
    name: string,
): void {
    for (let index = 0; index < length; index++) {
        element.write(view, at + index * element.size, values[index], `${name}[${index}]`);
    }
}
