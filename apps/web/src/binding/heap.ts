// The module's memory: reading from it, and the temporary copies that carry a call's arguments into it.
// No view of it ever reaches a caller, since growing the memory empties every view.

import { ScreeError } from '../error.js';
import type { Bytes } from '../types/geometry.js';
import { checkNumber, checkWhole, lengthOf, wrongType } from './checks.js';
import { type Reader, readList, writeList, type Writer } from './codecs.js';

export interface Allocator {
    memory: WebAssembly.Memory;
    malloc: (size: number) => number;
    free: (address: number) => void;
}

type Numbers = Uint8Array | Uint16Array | Uint32Array | Float32Array | Float64Array;

interface NumbersType<T extends Numbers> {
    readonly BYTES_PER_ELEMENT: number;
    new (buffer: ArrayBuffer, offset: number, length: number): T;
}

// Most calls need no more than this block, and so never call malloc.
const SCRATCH_SIZE = 16384;
const ALIGNMENT = 8;

/** Throws unless each value keeps its meaning in the target, which would wrap or zero it silently. */
function checkElements(target: Numbers, values: ArrayLike<unknown>, name: string): void {
    const isFloat = target instanceof Float32Array || target instanceof Float64Array;
    const isUnsigned =
        values instanceof Uint8Array || values instanceof Uint16Array || values instanceof Uint32Array;

    if (isFloat && (values instanceof Float32Array || values instanceof Float64Array)) return;
    if (isUnsigned && values.BYTES_PER_ELEMENT <= target.BYTES_PER_ELEMENT) return;

    const max = 256 ** target.BYTES_PER_ELEMENT - 1;

    for (let index = 0; index < target.length; index++) {
        const value = values[index];

        if (typeof value !== 'number') {
            checkNumber(value, `${name}[${index}]`);
        } else if (!isFloat && (value !== value >>> 0 || value > max)) {
            checkWhole(value, `${name}[${index}]`, 0, max);
        }
    }
}

export class Heap {
    readonly #allocator: Allocator;
    readonly #scratch: number;
    readonly #largeBlocks: number[] = [];
    #scratchUsed = 0;
    #bytes: Uint8Array<ArrayBuffer>;
    #view: DataView<ArrayBuffer>;

    constructor(allocator: Allocator) {
        this.#allocator = allocator;
        this.#bytes = new Uint8Array(allocator.memory.buffer);
        this.#view = new DataView(allocator.memory.buffer);
        this.#scratch = this.allocate(SCRATCH_SIZE);
    }

    /** Good until the module next allocates. */
    get view(): DataView<ArrayBuffer> {
        this.#followGrowth();
        return this.#view;
    }

    /** Zeroed memory that lasts as long as the module does. */
    allocate(size: number): number {
        const address = size < 2 ** 32 ? this.#allocator.malloc(size) >>> 0 : 0;

        if (address === 0)
            throw new ScreeError('out-of-memory', `the module has no room for ${size} more bytes`);

        this.zero(address, size);
        return address;
    }

    /** Zeroed memory that lasts until the end of the call, as does all that the `put` methods give. */
    reserve(size: number): number {
        if (size > SCRATCH_SIZE - this.#scratchUsed) {
            const block = this.allocate(size);

            this.#largeBlocks.push(block);
            return block;
        }

        const address = this.#scratch + this.#scratchUsed;

        this.#scratchUsed += Math.ceil(size / ALIGNMENT) * ALIGNMENT;
        this.zero(address, size);
        return address;
    }

    releaseReserved(): void {
        this.#scratchUsed = 0;

        for (let block; (block = this.#largeBlocks.pop()) !== undefined;) {
            this.#allocator.free(block);
        }
    }

    zero(address: number, size: number): void {
        this.#followGrowth();
        this.#bytes.fill(0, address, address + size);
    }

    put<Input>(codec: Writer<Input>, value: NoInfer<Input>, name: string): number {
        const address = this.reserve(codec.size);

        codec.write(this.view, address, value, name);
        return address;
    }

    /** NULL stands for null and undefined. */
    putOptional<Input>(codec: Writer<Input>, value: NoInfer<Input> | null | undefined, name: string): number {
        return value === null || value === undefined ? 0 : this.put(codec, value, name);
    }

    putList<Input>(codec: Writer<Input>, values: ArrayLike<NoInfer<Input>>, name: string): number {
        const length = lengthOf(values, name);
        const address = this.reserve(length * codec.size);

        writeList(codec, this.view, address, values, length, name);
        return address;
    }

    putNumbers(type: NumbersType<Numbers>, values: ArrayLike<number>, name: string): number {
        const length = lengthOf(values, name);
        const address = this.reserve(length * type.BYTES_PER_ELEMENT);
        const target = this.numbersAt(type, address, length);

        checkElements(target, values, name);
        target.set(values);
        return address;
    }

    putBytes(bytes: Bytes, name: string): [address: number, size: number] {
        const isBuffer = Object.prototype.toString.call(bytes) === '[object ArrayBuffer]';

        if (!isBuffer && !ArrayBuffer.isView(bytes))
            throw wrongType(name, 'a Uint8Array or an ArrayBuffer', bytes);

        const source = ArrayBuffer.isView(bytes)
            ? new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.byteLength)
            : new Uint8Array(bytes);

        return [this.putNumbers(Uint8Array, source, name), source.length];
    }

    read<Output>(codec: Reader<Output>, address: number): Output {
        return codec.read(this.view, address);
    }

    readList<Output>(codec: Reader<Output>, address: number, length: number): Output[] {
        return readList(codec, this.view, address, length);
    }

    /** Reads the struct that a function of the library fills in. */
    receive<Output>(codec: Reader<Output>, fill: (address: number) => unknown): Output {
        const used = this.#scratchUsed;
        const address = this.reserve(codec.size);

        fill(address);
        this.#scratchUsed = used;
        return this.read(codec, address);
    }

    /** The same for a function that returns how many items there are, and writes as many as fit. */
    receiveList<Output>(
        codec: Reader<Output>,
        fill: (address: number, capacity: number) => number,
    ): Output[] {
        let capacity = 64;
        let address = this.reserve(capacity * codec.size);
        let count = fill(address, capacity);

        if (count > capacity) {
            capacity = count;
            address = this.reserve(capacity * codec.size);
            count = fill(address, capacity);
        }

        return this.readList(codec, address, Math.min(count, capacity));
    }

    /** The same for a function that saves. */
    receiveBytes(fill: (address: number, capacity: number) => number): Uint8Array<ArrayBuffer> {
        const size = fill(0, 0);
        const address = this.reserve(size);

        fill(address, size);
        return this.numbersAt(Uint8Array, address, size).slice();
    }

    /** Good until the module next allocates. */
    numbersAt<T extends Numbers>(type: NumbersType<T>, address: number, length: number): T {
        this.#followGrowth();
        return new type(this.#bytes.buffer, address, length);
    }

    #followGrowth(): void {
        if (this.#bytes.length === 0) {
            this.#bytes = new Uint8Array(this.#allocator.memory.buffer);
            this.#view = new DataView(this.#bytes.buffer);
        }
    }
}
