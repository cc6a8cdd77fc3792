/* Textures that are painted on a canvas, so that the page needs no pictures. */

import { CanvasTexture, SRGBColorSpace } from 'three';
import type { Texture } from 'three';

import { element } from './dom.js';

/** The brush works in UV space: from 0 to 1, with v upwards. */
export function paint(
    width: number,
    height: number,
    draw: (brush: CanvasRenderingContext2D) => void,
): Texture {
    const canvas = element('canvas', { width, height });
    const brush = canvas.getContext('2d');
    if (!brush) throw new Error('The browser could not make a canvas.');

    brush.setTransform(width, 0, 0, -height, 0, height);
    draw(brush);

    const texture = new CanvasTexture(canvas);
    texture.colorSpace = SRGBColorSpace;
    texture.anisotropy = 4;
    return texture;
}
