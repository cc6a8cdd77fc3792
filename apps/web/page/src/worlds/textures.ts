/* Repeating textures for the map and the level. */

import { Color, MathUtils, RepeatWrapping } from 'three';
import type { Texture } from 'three';

import { paint } from '../shell/texture.js';

const TEXELS = 256;
const SEED = 5;

/** Draws nine times over, so that what leaves by one edge comes back by the other. */
function paintRepeating(ground: string, draw: (brush: CanvasRenderingContext2D) => void): Texture {
    const texture = paint(TEXELS, TEXELS, (brush) => {
        brush.fillStyle = ground;
        brush.fillRect(0, 0, 1, 1);

        for (let copy = 0; copy < 9; copy++) {
            MathUtils.seededRandom(SEED);
            brush.save();
            brush.translate((copy % 3) - 1, Math.floor(copy / 3) - 1);
            draw(brush);
            brush.restore();
        }
    });

    texture.wrapS = texture.wrapT = RepeatWrapping;
    return texture;
}

/** The colour, made lighter or darker by up to that share. */
function vary(color: string, contrast: number): string {
    return new Color(color).multiplyScalar(1 + contrast * (2 * MathUtils.seededRandom() - 1)).getStyle();
}

/** Flecks of the same hue. Their size is a share of the texture's. */
export function paintFlecks(color: string, width: number, height: number, contrast = 0.25): Texture {
    const FLECKS = 110;

    return paintRepeating(color, (brush) => {
        for (let fleck = 0; fleck < FLECKS; fleck++) {
            const [u, v] = [MathUtils.seededRandom(), MathUtils.seededRandom()];
            const size = 0.3 + 0.7 * MathUtils.seededRandom() ** 2;

            brush.fillStyle = vary(color, contrast);
            brush.beginPath();
            brush.ellipse(u, v, size * width, size * height, 0, 0, 2 * Math.PI);
            brush.fill();
        }
    });
}

/** Courses of blocks, each shifted by half a block. `rows` is even. */
export function paintMasonry(color: string, columns: number, rows: number, contrast = 0.16): Texture {
    const JOINT = 0.007;
    const mortar = new Color(color).multiplyScalar(0.55).getStyle();

    return paintRepeating(mortar, (brush) => {
        for (let row = 0; row < rows; row++) {
            for (let column = 0; column < columns; column++) {
                brush.fillStyle = vary(color, contrast);
                brush.fillRect(
                    (column + (row % 2) / 2) / columns,
                    row / rows,
                    1 / columns - JOINT,
                    1 / rows - JOINT,
                );
            }
        }
    });
}
