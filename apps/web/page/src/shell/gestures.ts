/* Tells taps from drags, for mouse, pen and touch alike, and shares them between a tab and its camera. */

import { Raycaster, Vector2 } from 'three';

import type { Act } from './panel.js';
import type { Drag, Tab } from './tab.js';

const MOUSE_SLOP = 4; // pixels that a tap may wander
const FINGER_SLOP = 10;

interface Press {
    readonly down: PointerEvent;
    drag?: Drag | undefined;
    hasMoved: boolean;
}

export class Gestures {
    private tab: Tab | undefined;
    private press: Press | undefined;

    /** `surface` holds the canvas, so that a press is heard here before the camera's controls hear it. */
    constructor(
        private readonly surface: HTMLElement,
        private readonly act: Act,
    ) {
        surface.addEventListener('pointerdown', (event) => this.down(event), { capture: true });
        surface.addEventListener('pointermove', (event) => this.move(event));
        surface.addEventListener('pointerup', (event) => this.up(event));
        surface.addEventListener('pointercancel', () => this.release());
        surface.addEventListener('pointerleave', () => this.hover(undefined));
    }

    attach(tab: Tab | undefined): void {
        this.release();
        this.tab = tab;
    }

    private pointer(tab: Tab, event: PointerEvent): Raycaster {
        const box = this.surface.getBoundingClientRect();
        const x = (2 * (event.clientX - box.left)) / box.width - 1;
        const y = 1 - (2 * (event.clientY - box.top)) / box.height;

        const pointer = new Raycaster();
        tab.view.camera.updateMatrixWorld();
        pointer.setFromCamera(new Vector2(x, y), tab.view.camera);
        return pointer;
    }

    private down(event: PointerEvent): void {
        const tab = this.tab;

        this.release(); // a second finger hands the gesture to the camera
        if (!tab || !event.isPrimary || event.button !== 0) return;

        const press: Press = { down: event, hasMoved: false };
        this.press = press;
        this.act(() => (press.drag = tab.press?.(this.pointer(tab, event))));
        tab.view.lendMainPointer(press.drag !== undefined);
    }

    private move(event: PointerEvent): void {
        const { tab, press } = this;

        if (event.buttons === 0) this.hover(event);
        if (!tab || press?.down.pointerId !== event.pointerId) return;

        const distance = Math.hypot(event.clientX - press.down.clientX, event.clientY - press.down.clientY);
        press.hasMoved ||= distance > (event.pointerType === 'mouse' ? MOUSE_SLOP : FINGER_SLOP);
        if (press.hasMoved) this.act(() => press.drag?.move(this.pointer(tab, event)));
    }

    private up(event: PointerEvent): void {
        const { tab, press } = this;
        if (!tab || press?.down.pointerId !== event.pointerId) return;

        this.release();
        if (!press.hasMoved) this.act(() => tab.tap?.(this.pointer(tab, press.down)));
    }

    private hover(event: PointerEvent | undefined): void {
        const tab = this.tab;
        if (tab?.hover) this.act(() => tab.hover?.(event && this.pointer(tab, event)));
    }

    private release(): void {
        const drag = this.press?.drag;
        this.press = undefined;
        if (drag) this.act(() => drag.end?.());
    }
}
