// The options and figures of an instance of the library.

import type { Bytes } from './geometry.js';

/** A URL, in Node also a path, or the module itself. */
export type WasmSource = string | URL | Bytes | WebAssembly.Module | Response | Promise<Response>;

export interface ScreeOptions {
    /** By default, scree.wasm beside the script. */
    wasm?: WasmSource;
    /** The most bytes that the library may hold. A call that needs more throws "out-of-memory". */
    memoryLimit?: number;
}

export interface MemoryInfo {
    /** What the library holds now, with the blocks that it keeps for reuse. */
    bytes: number;
    peakBytes: number;
    /** The size of the module's memory, which never shrinks. */
    heapBytes: number;
    /** How many objects have not been disposed of. If it keeps rising, something leaks. */
    objects: number;
}

export type SaveKind = 'map' | 'solid' | 'pattern' | 'pieces' | 'level' | 'scene' | 'terrain' | 'structure';
