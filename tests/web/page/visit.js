/* A visit to the built page in headless Chromium, from the page's own server on loopback.

   Every visit fails on a console error, an uncaught exception, or a request to anywhere else. Nothing here
   counts frames or seconds: each wait is for something that the page shows. */

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import { after, before } from 'node:test';
import { fileURLToPath } from 'node:url';

import { chromium } from 'playwright-core';

const SERVER = fileURLToPath(new URL('../../../apps/web/page/serve.js', import.meta.url));
const PATIENCE_MS = 180_000; // WebGL may be software, on a busy machine
const DRAG_STEPS = 5;

/* Few pixels keep software frames short. */
export const DESKTOP = { viewport: { width: 900, height: 500 }, deviceScaleFactor: 0.5 };
export const PHONE = {
    viewport: { width: 380, height: 680 },
    deviceScaleFactor: 0.5,
    hasTouch: true,
    isMobile: true,
};

let server;
let address;
let browser;

function findChromium() {
    const folders = (process.env.PATH ?? '').split(delimiter);
    const paths = ['chromium', 'chromium-browser'].flatMap((name) =>
        folders.map((folder) => join(folder, name)),
    );

    return paths.find(existsSync) ?? assert.fail('The page is tested in chromium, which is not on the PATH.');
}

async function serve() {
    server = spawn(process.execPath, [SERVER, '--port', '0'], { stdio: ['ignore', 'pipe', 'inherit'] });

    for await (const line of createInterface(server.stdout)) return line.match(/http:\S+/)[0];
    return assert.fail('The server ended without an address.');
}

before(async () => {
    address = await serve();
    browser = await chromium.launch({
        executablePath: findChromium(),
        args: ['--enable-unsafe-swiftshader', '--disable-quic'],
        timeout: PATIENCE_MS,
    });
});

after(async () => {
    server?.kill();
    await browser?.close();
});

/** Places on the stage are [x, y], as shares of its width and height from the top left. */
class Visit {
    constructor(page) {
        this.page = page;
    }

    async openTab(title) {
        const link = this.page.getByRole('link', { name: title });

        await link.click();
        await this.untilTab((await link.getAttribute('href')).slice(1));
    }

    async untilTab(id) {
        await this.page.locator(`body[data-tab="${id}"], #message[data-kind="error"]`).first().waitFor();
        assert.equal(
            await this.page.getAttribute('body', 'data-tab'),
            id,
            await this.page.textContent('#message'),
        );
    }

    fact(name) {
        return this.page.textContent(`.facts dd[data-name="${name}"]`);
    }

    async number(name) {
        return Number((await this.fact(name)).replaceAll(',', ''));
    }

    async assertTimed(operation) {
        assert.match(await this.page.textContent(`.times dd[data-name="${operation}"]`), /^(< )?[\d,.]+ ms$/);
    }

    /** Waits for a message of that kind which has the words, and gives all of it. */
    message(kind, words) {
        return this.page.locator(`#message[data-kind="${kind}"] span`, { hasText: words }).textContent();
    }

    /** Waits until nothing moves. */
    async untilStill() {
        await this.page.locator('#stage[data-state="still"]').waitFor();
    }

    /** What is drawn around a place, with the mouse out of the way. */
    async picture(place, side = 60) {
        const { x, y } = await this.pixel(place);

        await this.page.mouse.move(0, 0);
        await this.untilStill();
        const png = await this.page.screenshot({
            clip: { x: x - side / 2, y: y - side / 2, width: side, height: side },
        });
        return png.toString('base64');
    }

    async press(label) {
        await this.page.getByRole('button', { name: label, exact: true }).dispatchEvent('click');
    }

    /** Chooses an option, or flips a switch. */
    async choose(label) {
        await this.page.getByLabel(label, { exact: true }).dispatchEvent('click');
    }

    async pixel([x, y]) {
        const box = await this.page.locator('#stage').boundingBox();
        return { x: Math.round(box.x + x * box.width), y: Math.round(box.y + y * box.height) };
    }

    async click(place) {
        const { x, y } = await this.pixel(place);
        await this.page.mouse.click(x, y);
    }

    async drag(from, to) {
        const [start, end] = [await this.pixel(from), await this.pixel(to)];

        await this.page.mouse.move(start.x, start.y);
        await this.page.mouse.down();
        await this.page.mouse.move(end.x, end.y, { steps: DRAG_STEPS });
        await this.page.mouse.up();
    }

    async tap(place) {
        const { x, y } = await this.pixel(place);
        await this.page.touchscreen.tap(x, y);
    }

    /** The fingers go down one after another, and then move together. */
    async swipe(...fingers) {
        const screen = await this.page.context().newCDPSession(this.page);
        const between = ({ from, to }, share) =>
            from.map((start, axis) => start + share * (to[axis] - start));
        const send = async (type, touching, share) => {
            const pixels = await Promise.all(touching.map((finger) => this.pixel(between(finger, share))));
            await screen.send('Input.dispatchTouchEvent', {
                type,
                touchPoints: pixels.map((at, id) => ({ ...at, id })),
            });
        };

        for (let count = 1; count <= fingers.length; count++)
            await send('touchStart', fingers.slice(0, count), 0);
        for (let step = 1; step <= DRAG_STEPS; step++) await send('touchMove', fingers, step / DRAG_STEPS);
        await send('touchEnd', [], 1);
        await screen.detach();
    }

    async drop(name, contents) {
        const dataTransfer = await this.page.evaluateHandle(
            ([name, bytes]) => {
                const transfer = new DataTransfer();
                transfer.items.add(new File([new Uint8Array(bytes)], name));
                return transfer;
            },
            [name, [...Buffer.from(contents)]],
        );

        await this.page.dispatchEvent('#stage', 'dragover', { dataTransfer });
        await this.page.dispatchEvent('#stage', 'drop', { dataTransfer });
    }
}

/** Opens a tab on a device, and lets `use` act on it. An error that is left on the page fails too. */
export async function visit(tab, device, use) {
    const context = await browser.newContext(device);
    const faults = [];

    context.setDefaultTimeout(PATIENCE_MS);
    context.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
    context.on('weberror', (thrown) => faults.push(String(thrown.error())));
    await context.route(
        (url) => !url.href.startsWith(address),
        (route) => {
            faults.push(`A request for ${route.request().url()}`);
            return route.abort();
        },
    );

    try {
        const user = new Visit(await context.newPage());

        await user.page.goto(`${address}#${tab}`);
        await user.untilTab(tab);
        await use(user);
        faults.push(...(await user.page.locator('#message[data-kind="error"] span').allTextContents()));
    } finally {
        await context.close();
    }
    assert.deepEqual(faults, []);
}
