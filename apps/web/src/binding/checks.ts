// Checks on what a caller gives. JavaScript would turn most mistakes into a 0 or a NaN without a word.

type KeysOfAny<Union> = Union extends unknown ? keyof Union : never;
type ValueInAny<Union, Key> = Union extends unknown ? (Key extends keyof Union ? Union[Key] : never) : never;

/** Every property that any member of a union has. */
export type AnyOf<Union> = { [Key in KeysOfAny<Union>]?: ValueInAny<Union, Key> };

function describe(value: unknown): string {
    if (typeof value === 'string') return JSON.stringify(value);
    if (typeof value === 'function') return 'a function';
    if (typeof value !== 'object' || value === null) return String(value);

    const type = Object.prototype.toString.call(value).slice('[object '.length, -1);

    return `${/^[AEIO]/.test(type) ? 'an' : 'a'} ${type === 'Object' ? 'object' : type}`;
}

export function wrongType(name: string, expected: string, value: unknown): TypeError {
    return new TypeError(`${name} must be ${expected}, but is ${describe(value)}`);
}

export function checkNumber(value: unknown, name: string): number {
    if (typeof value !== 'number') throw wrongType(name, 'a number', value);

    return value;
}

export function checkWhole(value: unknown, name: string, min = 0, max = 2 ** 32 - 1): number {
    const number = checkNumber(value, name);

    if (!Number.isInteger(number) || number < min || number > max) {
        throw new RangeError(`${name} must be a whole number from ${min} to ${max}, but is ${number}`);
    }

    return number;
}

export function checkWhole64(value: unknown, name: string, isSigned = false): bigint {
    if (typeof value !== 'bigint') {
        const limit = Number.MAX_SAFE_INTEGER;

        return BigInt(checkWhole(value, name, isSigned ? -limit : 0, limit));
    }

    if (value !== (isSigned ? BigInt.asIntN(64, value) : BigInt.asUintN(64, value))) {
        throw new RangeError(
            `${name} must fit in 64 bits${isSigned ? '' : ' without a sign'}, but is ${value}`,
        );
    }

    return value;
}

export function checkBoolean(value: unknown, name: string): boolean {
    if (typeof value !== 'boolean') throw wrongType(name, 'true or false', value);

    return value;
}

export function checkFunction<T>(value: T, name: string): T {
    if (typeof value !== 'function') throw wrongType(name, 'a function', value);

    return value;
}

export function isList(value: unknown): value is ArrayLike<unknown> {
    if (typeof value !== 'object' || value === null) return false;

    const { length } = value as unknown[];

    return Number.isInteger(length) && length >= 0;
}

export function checkObject<T>(value: T, name: string): T {
    if (typeof value !== 'object' || value === null || isList(value))
        throw wrongType(name, 'an object', value);

    return value;
}

/** Refuses a missing value, which the library would take for zero. */
export function checkGiven<T>(value: T | undefined, name: string): T {
    if (value === undefined) throw new TypeError(`${name} is missing`);

    return value;
}

/** Refuses what is left of an object once all its known properties are taken out. */
export function checkNoneLeft(rest: object, name: string): void {
    for (const [key, value] of Object.entries(rest)) {
        if (value !== undefined) throw unknownProperty(name, key);
    }
}

export function unknownProperty(name: string, key: string): TypeError {
    return new TypeError(`${name} cannot have a property "${key}"`);
}

export function lengthOf(list: unknown, name: string): number {
    if (!isList(list)) throw wrongType(name, 'an array', list);

    return list.length;
}

export function checkLength(list: unknown, name: string, length: number): void {
    const given = lengthOf(list, name);

    if (given !== length) throw new RangeError(`${name} must have ${length} elements, but has ${given}`);
}

/** How many items a flat list holds, if each takes `width` numbers. */
export function countItems(list: unknown, name: string, width: number): number {
    const length = lengthOf(list, name);

    if (length % width !== 0) {
        throw new RangeError(`${name} must have a multiple of ${width} elements, but has ${length}`);
    }

    return length / width;
}
