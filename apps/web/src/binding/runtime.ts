// One instance of the module, and the gate that every call into it goes through.

import { errorFrom, ScreeError } from '../error.js';
import { SCREE_API_VERSION } from '../generated/constants.js';
import { bind, type Exports } from '../generated/functions.js';
import * as layouts from '../generated/layouts.js';
import { checkWhole64 } from './checks.js';
import { FieldTable } from './field-table.js';
import { type Allocator, Heap } from './heap.js';

interface ModuleExports extends Exports, Allocator {
    _initialize: () => void;
    imported_field_function: () => number;
}

/** What a call works with. The functions are libscree's, and throw where those fail. */
export interface Library {
    readonly api: ReturnType<typeof bind>;
    readonly heap: Heap;
    readonly context: number;
    readonly fields: FieldTable;
}

function openLibrary(exports: ModuleExports, fields: FieldTable, memoryLimit: number): Library {
    exports._initialize();

    const heap = new Heap(exports);
    const error = heap.allocate(layouts.error.size);

    function check<T>(result: T): T {
        if (heap.view.getInt32(error + layouts.error.offsets.code, true) === 0) return result;

        const record = heap.read(layouts.error, error);

        heap.zero(error, layouts.error.size);
        throw errorFrom(record);
    }

    const api = bind(exports, error, check);
    const desc = heap.put(layouts.contextDesc, { threads: 1, memoryLimit }, 'options');

    fields.connect(heap, exports.imported_field_function());
    return { api, heap, context: api.contextCreate(SCREE_API_VERSION, desc), fields };
}

export class Runtime {
    /** How many objects wait to be disposed of. */
    objectCount = 0;

    #library: Library | undefined;
    #trap: unknown;
    #isBusy = false;

    static async start(module: WebAssembly.Module, memoryLimit: number): Promise<Runtime> {
        checkWhole64(memoryLimit, 'options.memoryLimit');

        const fields = new FieldTable();
        const instance = await WebAssembly.instantiate(module, { scree: { fill_block: fields.fillBlock } });

        return new Runtime(openLibrary(instance.exports as unknown as ModuleExports, fields, memoryLimit));
    }

    private constructor(library: Library) {
        this.#library = library;
    }

    get isClosed(): boolean {
        return this.#library === undefined;
    }

    /** Lets go of the instance, and so of all its memory at once. */
    close(): void {
        this.#checkIdle();
        this.#library = undefined;
        this.objectCount = 0;
    }

    /** Calls never nest, so a field function or a getter cannot free what the outer call is using. */
    call<T>(work: (library: Library) => T): T {
        const library = this.#library;

        if (!library) throw this.#closedError();

        this.#checkIdle();
        this.#isBusy = true;

        try {
            const result = work(library);

            library.fields.rethrow();
            return result;
        } catch (error) {
            // A trap stops the library halfway, and nothing in its memory can be trusted after that.
            if (error instanceof WebAssembly.RuntimeError) {
                this.#trap = error;
                this.#library = undefined;
            }

            library.fields.rethrow();
            throw error;
        } finally {
            this.#isBusy = false;
            this.#library?.heap.releaseReserved();
        }
    }

    #checkIdle(): void {
        if (this.#isBusy) {
            throw new ScreeError('bad-state', 'scree cannot be called from a function that it is calling');
        }
    }

    #closedError(): ScreeError {
        return this.#trap
            ? new ScreeError('bad-state', 'this instance of scree has crashed', { cause: this.#trap })
            : new ScreeError('bad-state', 'this instance of scree has been disposed of');
    }
}
