/* The canvas that all tabs share. It draws only when asked, so a scene at rest costs nothing. */

import { NeutralToneMapping, WebGLRenderer } from 'three';

import { describeError } from './messages.js';
import type { Tab } from './tab.js';

const MAX_PIXEL_RATIO = 2;
const FIRST_STEP_SECONDS = 1 / 60;
const LONGEST_STEP_SECONDS = 0.1;

function createRenderer(): WebGLRenderer {
    try {
        return new WebGLRenderer({ antialias: true, alpha: true });
    } catch (error) {
        throw new Error(`This page needs WebGL 2. ${describeError(error)}`, { cause: error });
    }
}

export class Stage {
    private readonly renderer = createRenderer();
    private tab: Tab | undefined;
    private isFrameAsked = false;
    private lastFrameMs: number | undefined;

    constructor(
        private readonly surface: HTMLElement,
        private readonly failed: (error: unknown) => void,
    ) {
        this.renderer.toneMapping = NeutralToneMapping;
        this.renderer.shadowMap.enabled = true;
        this.renderer.domElement.addEventListener('webglcontextrestored', this.redraw);

        surface.append(this.renderer.domElement);
        new ResizeObserver(() => this.resize()).observe(surface);
    }

    show(tab: Tab | undefined): void {
        this.tab?.view.controls.removeEventListener('change', this.redraw);
        this.tab?.view.controls.disconnect();

        this.tab = tab;
        tab?.view.controls.connect(this.renderer.domElement);
        tab?.view.controls.addEventListener('change', this.redraw);
        this.resize();
    }

    readonly redraw = (): void => {
        if (this.isFrameAsked) return;

        this.isFrameAsked = true;
        this.surface.dataset.state = 'moving';
        requestAnimationFrame((nowMs) => this.frame(nowMs));
    };

    private resize(): void {
        const width = Math.max(1, this.surface.clientWidth);
        const height = Math.max(1, this.surface.clientHeight);

        this.renderer.setDrawingBufferSize(width, height, Math.min(devicePixelRatio, MAX_PIXEL_RATIO));
        this.tab?.view.resize(width / height);
        this.redraw();
    }

    private frame(nowMs: number): void {
        const seconds =
            this.lastFrameMs === undefined ? FIRST_STEP_SECONDS : (nowMs - this.lastFrameMs) / 1000;
        this.isFrameAsked = false;

        try {
            if (this.tab?.step?.(Math.min(seconds, LONGEST_STEP_SECONDS))) this.redraw();
            if (this.tab) this.renderer.render(this.tab.view.scene, this.tab.view.camera);
        } catch (error) {
            this.failed(error);
        }

        this.lastFrameMs = this.isFrameAsked ? nowMs : undefined;
        if (!this.isFrameAsked) this.surface.dataset.state = 'still';
    }
}
