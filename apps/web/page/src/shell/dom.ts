/* Making and finding elements. Strings only ever become text, never markup. */

export function element<Tag extends keyof HTMLElementTagNameMap>(
    tag: Tag,
    properties: Partial<HTMLElementTagNameMap[Tag]> = {},
    ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
}

export function byId(id: string): HTMLElement {
    const found = document.getElementById(id);
    if (!found) throw new Error(`The page has no element "${id}".`);
    return found;
}

/** Hands the bytes to the browser as a download. */
export function download(name: string, contents: BlobPart): void {
    const KEEP_MS = 60_000; // some browsers read the address only after asking where to save

    const address = URL.createObjectURL(new Blob([contents], { type: 'application/octet-stream' }));
    element('a', { href: address, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(address), KEEP_MS);
}

/** Resolves once the browser has had the chance to paint, as before work that blocks it. */
export function painted(): Promise<void> {
    const HIDDEN_PAGE_MS = 100; // a page in the background gets no frames

    return new Promise((resolve) => {
        requestAnimationFrame(() => setTimeout(resolve));
        setTimeout(resolve, HIDDEN_PAGE_MS);
    });
}
