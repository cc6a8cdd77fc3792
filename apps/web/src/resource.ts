// The base of all that holds memory in the module, and so must be disposed of.

/// <reference lib="esnext.disposable" preserve="true" />

import { wrongType } from './binding/checks.js';
import type { Library, Runtime } from './binding/runtime.js';
import { ScreeError } from './error.js';

/** @internal Where an engine has no Symbol.dispose, compilers of `using` look for the registered symbol. */
export function makeDisposable(prototype: { dispose(): void }): void {
    const symbol = (Symbol.dispose as symbol | undefined) ?? Symbol.for('Symbol.dispose');

    Object.defineProperty(prototype, symbol, {
        configurable: true,
        writable: true,

        value(this: { dispose(): void }) {
            this.dispose();
        },
    });
}

/** Call `dispose`, or declare it with `using`. Any other use after that throws. */
export abstract class Resource {
    abstract readonly kind: string;
    declare [Symbol.dispose]: () => void;

    readonly #runtime: Runtime;
    readonly #address: number;
    #isDisposed = false;
    #owner: Resource | undefined;
    #owned: Set<Resource> | undefined;

    static {
        makeDisposable(this.prototype);
    }

    /** @internal */
    constructor(runtime: Runtime, address: number) {
        this.#runtime = runtime;
        this.#address = address;
        runtime.objectCount++;
    }

    get disposed(): boolean {
        return this.#isDisposed || this.#runtime.isClosed;
    }

    /** Frees it and what it owns. A second call does nothing. */
    dispose(): void {
        if (!this.disposed) this.#runtime.call((library) => this.release(library));
    }

    /** @internal */
    protected get runtime(): Runtime {
        return this.#runtime;
    }

    /** @internal The address of an argument, which must be alive, of this kind, and from this instance. */
    static addressOf<T extends Resource>(value: T, kind: T['kind'], runtime: Runtime, name: string): number {
        if (!(value instanceof Resource)) throw wrongType(name, `a ${kind}`, value);
        if (value.kind !== kind) throw new TypeError(`${name} must be a ${kind}, but is a ${value.kind}`);
        if (value.#runtime !== runtime) throw new TypeError(`${name} belongs to another instance of scree`);

        return value.#liveAddress();
    }

    /** @internal Disposes of it from inside a call. */
    release(library: Library): void {
        if (this.#isDisposed) return;

        this.#owned?.forEach((owned) => owned.release(library));

        if (this.#owner) this.#owner.#owned?.delete(this);

        this.#isDisposed = true;
        this.#runtime.objectCount--;
        this.destroy(library, this.#address);
    }

    /** @internal */
    protected abstract destroy(library: Library, address: number): void;

    /** @internal Ties another resource's life to this one's. */
    protected own<T extends Resource>(owned: T): T {
        owned.#owner = this;
        (this.#owned ??= new Set()).add(owned);
        return owned;
    }

    /** @internal */
    protected use<T>(work: (library: Library, address: number) => T): T {
        return this.#runtime.call((library) => work(library, this.#liveAddress()));
    }

    #liveAddress(): number {
        if (this.#isDisposed) {
            const advice =
                this.#owner && this.kind === 'piece' ? ': retain() keeps one beyond its owner' : '';

            throw new ScreeError('bad-state', `the ${this.kind} has been disposed of${advice}`);
        }

        return this.#address;
    }
}
