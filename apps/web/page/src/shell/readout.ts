/* A tab's figures: how long each operation last took, and what the scene holds. */

import { element } from './dom.js';

const LOCALE = 'en';

function formatMilliseconds(ms: number): string {
    const TIMER_STEP_MS = 0.1; // browsers round their clocks to this, or coarser

    if (ms < TIMER_STEP_MS / 2) return `< ${TIMER_STEP_MS} ms`;
    return `${ms < 100 ? ms.toFixed(1) : Math.round(ms).toLocaleString(LOCALE)} ms`;
}

/** Named values, in the order in which they were first set. */
class Figures {
    readonly list: HTMLDListElement;
    private readonly values = new Map<string, HTMLElement>();

    constructor(className: string) {
        this.list = element('dl', { className });
    }

    set(name: string, text: string): void {
        let value = this.values.get(name);
        if (!value) {
            value = element('dd');
            value.dataset.name = name;
            this.values.set(name, value);
            this.list.append(element('div', {}, element('dt', {}, name), value));
        }
        value.textContent = text;
    }

    clear(): void {
        this.values.clear();
        this.list.replaceChildren();
    }
}

export class Readout {
    private readonly times = new Figures('times');
    private readonly facts = new Figures('facts');
    readonly root = element('div', { className: 'readout' }, this.times.list, this.facts.list);

    /** Runs the work and shows how long it took. */
    time<Result>(operation: string, work: () => Result): Result {
        const start = performance.now();
        const result = work();
        this.record(operation, performance.now() - start);
        return result;
    }

    record(operation: string, ms: number): void {
        this.times.set(operation, formatMilliseconds(ms));
    }

    clearTimes(): void {
        this.times.clear();
    }

    fact(name: string, value: number | string): void {
        this.facts.set(name, typeof value === 'number' ? value.toLocaleString(LOCALE) : value);
    }
}
