// The strings that stand for the constants of one C enum.

import { wrongType } from './checks.js';

export class Choice<Name extends string> {
    readonly #values: Map<Name, number>;

    constructor(values: Record<Name, number>) {
        this.#values = new Map(Object.entries(values) as [Name, number][]);
    }

    /** `what` names the argument in the exception for an unknown string. */
    numberOf(name: Name, what: string): number {
        const value = this.#values.get(name);

        if (value === undefined) {
            const known = Array.from(this.#values.keys(), (key) => `"${key}"`).join(', ');

            throw wrongType(what, `one of ${known}`, name);
        }

        return value;
    }

    nameOf(value: number): Name {
        for (const [name, candidate] of this.#values) {
            if (candidate === value) return name;
        }

        throw new Error(
            `the module gave the unknown constant ${value}: it belongs to another version of scree`,
        );
    }
}
