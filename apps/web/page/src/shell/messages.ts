/* The one line in which the page speaks: news fades, and an error stays until it is dismissed or replaced. */

import { ScreeError } from 'scree';

import { element } from './dom.js';

const NEWS_MS = 7000;

/** scree's messages are clauses, which this makes into sentences. */
export function describeError(error: unknown): string {
    if (error instanceof ScreeError) return `${error.message.replace(/^./, (first) => first.toUpperCase())}.`;

    return error instanceof Error ? error.message : String(error);
}

export class Messages {
    private readonly text = element('span');
    private fading: number | undefined;

    constructor(private readonly box: HTMLElement) {
        const dismiss = element('button', { ariaLabel: 'Dismiss', onclick: () => this.clear() }, '×');
        box.replaceChildren(this.text, dismiss);
    }

    news(text: string): void {
        this.show('news', text);
        this.fading = window.setTimeout(() => this.clear(), NEWS_MS);
    }

    busy(text: string): void {
        this.show('busy', text);
    }

    error(error: unknown): void {
        this.show('error', describeError(error));
    }

    clear(): void {
        this.show('none', '');
    }

    private show(kind: 'news' | 'busy' | 'error' | 'none', text: string): void {
        clearTimeout(this.fading);
        this.box.dataset.kind = kind;
        this.text.textContent = text;
    }
}
