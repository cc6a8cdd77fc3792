/* The fracture tab's textures, painted when they are needed. */

import { EquirectangularReflectionMapping } from 'three';
import type { Texture } from 'three';

import { paint } from '../shell/texture.js';

const FULL_TURN = 2 * Math.PI;

/** Blue on porcelain. The vase's outside runs from v = 0 at its foot to a half at its lip. */
export function paintGlaze(): Texture {
    const COBALT = '#1d3f9a';
    const PORCELAIN = '#f1f0ea';
    const SCALES_AROUND = 14;
    const SCALE_HEIGHT = 0.042;
    const ROWS = 11;

    return paint(1024, 1024, (brush) => {
        const band = (color: string, from: number, to: number) => {
            brush.fillStyle = color;
            brush.fillRect(0, from, 1, to - from);
        };
        const scale = (u: number, v: number) => {
            for (const [ring, share] of [1, 0.86, 0.7, 0.56, 0.4, 0.26].entries()) {
                brush.fillStyle = ring % 2 ? PORCELAIN : COBALT;
                brush.beginPath();
                brush.ellipse(u, v, share / (2 * SCALES_AROUND), share * SCALE_HEIGHT, 0, 0, FULL_TURN);
                brush.fill();
            }
        };

        band(PORCELAIN, 0, 1);
        for (let row = ROWS - 1; row >= 0; row--) {
            for (let column = 0; column <= SCALES_AROUND; column++) {
                scale((column + (row % 2) / 2) / SCALES_AROUND, 0.05 + (row * SCALE_HEIGHT) / 2);
            }
        }
        band(PORCELAIN, 0, 0.066);
        band(COBALT, 0, 0.058);
        band(COBALT, 0.345, 0.349);
        band(COBALT, 0.355, 0.395);
        band(COBALT, 0.401, 0.405);
        band(COBALT, 0.495, 0.535);
    });
}

export function paintGrain(): Texture {
    const LINES = 70;

    return paint(256, 512, (brush) => {
        brush.fillStyle = '#9a6236';
        brush.fillRect(0, 0, 1, 1);

        for (let line = 0; line < LINES; line++) {
            const u = (line + Math.sin(line * line)) / LINES;
            const sway = 0.09 * Math.sin(0.2 * line);

            brush.strokeStyle = line % 3 ? '#5c341866' : '#c8925a88';
            brush.lineWidth = 0.007 + 0.005 * Math.sin(5 * line);
            brush.beginPath();
            brush.moveTo(u, 0);
            brush.bezierCurveTo(u + sway, 0.35, u - sway, 0.6, u, 1);
            brush.stroke();
        }
    });
}

/** What shiny things reflect: a dim room with three soft lamps. */
export function paintStudio(): Texture {
    const texture = paint(128, 64, (brush) => {
        const walls = brush.createLinearGradient(0, 0, 0, 1);
        walls.addColorStop(0.3, '#3c3a3a');
        walls.addColorStop(1, '#a5adba');
        brush.fillStyle = walls;
        brush.fillRect(0, 0, 1, 1);

        brush.fillStyle = '#ffffff';
        for (const u of [0.15, 0.52, 0.84]) brush.fillRect(u, 0.52, 0.11, 0.26);
    });

    texture.mapping = EquirectangularReflectionMapping;
    return texture;
}

/** A pool of light with a faint grid, which fades into the page. */
export function paintFloor(): Texture {
    const SQUARES = 32;
    const LINE = 1 / 1024;

    return paint(1024, 1024, (brush) => {
        brush.fillStyle = '#454b56';
        brush.fillRect(0, 0, 1, 1);

        brush.fillStyle = '#59616e';
        for (let line = 0; line <= SQUARES; line++) {
            brush.fillRect(line / SQUARES, 0, LINE, 1);
            brush.fillRect(0, line / SQUARES, 1, LINE);
        }

        const fade = brush.createRadialGradient(0.5, 0.5, 0, 0.5, 0.5, 0.5);
        fade.addColorStop(0.15, '#000f');
        fade.addColorStop(0.55, '#0005');
        fade.addColorStop(1, '#0000');
        brush.globalCompositeOperation = 'destination-in';
        brush.fillStyle = fade;
        brush.fillRect(0, 0, 1, 1);
    });
}
