// Finds and compiles scree.wasm, in Node and in browsers.

import type { WasmSource } from './types/scree.js';

interface FileSystem {
    readFile: (path: string | URL) => Promise<Uint8Array<ArrayBuffer>>;
}

// A name in a variable keeps bundlers from looking for Node's modules.
const FILE_SYSTEM = ['node:fs', 'promises'].join('/');

let defaultModule: WebAssembly.Module | undefined;

function isFile(location: string | URL): boolean {
    const { process } = globalThis as { process?: { versions?: { node?: string } } };

    return process?.versions?.node !== undefined && !/^(https?|data|blob):/i.test(String(location));
}

async function compileResponse(response: Response): Promise<WebAssembly.Module> {
    if (!response.ok) throw new Error(`the server answered ${response.status}`);

    // Browsers refuse to stream a module of any other type.
    return response.headers.get('content-type') === 'application/wasm'
        ? WebAssembly.compileStreaming(response)
        : WebAssembly.compile(await response.arrayBuffer());
}

async function compile(source: Awaited<WasmSource>): Promise<WebAssembly.Module> {
    if (typeof source === 'string' || source instanceof URL) {
        if (!isFile(source)) return compileResponse(await fetch(source));

        const files = (await import(/* webpackIgnore: true */ /* @vite-ignore */ FILE_SYSTEM)) as FileSystem;

        return WebAssembly.compile(
            await files.readFile(/^file:/i.test(String(source)) ? new URL(source) : source),
        );
    }

    if (source instanceof WebAssembly.Module) return source;
    if (typeof source === 'object' && 'arrayBuffer' in source) return compileResponse(source);

    return WebAssembly.compile(source as BufferSource);
}

async function load(source: Awaited<WasmSource>): Promise<WebAssembly.Module> {
    try {
        const module = await compile(source);

        if (!WebAssembly.Module.exports(module).some(({ name }) => name === 'scree_context_create')) {
            throw new Error('it is some other module');
        }

        return module;
    } catch (cause) {
        const place = typeof source === 'string' || source instanceof URL ? ` from ${String(source)}` : '';
        const reason = cause instanceof Error ? cause.message : String(cause);
        const advice = 'createScree({ wasm }) says where it is, and it needs WebAssembly with SIMD';

        throw new Error(`scree.wasm could not be loaded${place}: ${reason}. ${advice}.`, { cause });
    }
}

/** Instances that use the package's own module share its compiled code. */
export async function loadModule(source: WasmSource | undefined): Promise<WebAssembly.Module> {
    if (source !== undefined) return load(await source);

    defaultModule ??= await load(new URL('scree.wasm', import.meta.url));
    return defaultModule;
}
