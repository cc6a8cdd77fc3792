/* What stands behind and before the map, and takes no part in it: sky, hills, the back of the caves, the sea. */

import {
    CircleGeometry,
    Group,
    Mesh,
    MeshBasicMaterial,
    PlaneGeometry,
    Shape,
    ShapeGeometry,
    Vector2,
} from 'three';
import type { BufferGeometry, MeshBasicMaterialParameters } from 'three';

import { paint } from '../shell/texture.js';
import { paintFlecks } from '../worlds/textures.js';
import { COAST } from './island.js';
import { UV_SCALE } from './materials.js';
import type { Point } from './sketch.js';

const REACH = 250; // further than the camera ever sees
const SEA_LEVEL = 1.6;

function flat(geometry: BufferGeometry, z: number, look: MeshBasicMaterialParameters): Mesh {
    return new Mesh(geometry.translate(0, 0, z), new MeshBasicMaterial({ toneMapped: false, ...look }));
}

function filled(ring: readonly Point[]): BufferGeometry {
    return new ShapeGeometry(new Shape(ring.map(([x, y]) => new Vector2(x, y))));
}

/** All from `bottom` up to a line. */
function under(heightAt: (x: number) => number, step: number, bottom: number): BufferGeometry {
    const strip = new PlaneGeometry(2 * REACH, 1, (2 * REACH) / step);
    const corners = strip.getAttribute('position');

    for (let corner = 0; corner < corners.count; corner++) {
        corners.setY(corner, corners.getY(corner) > 0 ? heightAt(corners.getX(corner)) : bottom);
    }
    return strip;
}

/** Colours from one height up to another. The first and last go on beyond. */
function graded(geometry: BufferGeometry, z: number, from: number, to: number, colors: string[]): Mesh {
    const positions = geometry.getAttribute('position');
    const uvs = geometry.getAttribute('uv');
    const map = paint(1, 256, (brush) => {
        const blend = brush.createLinearGradient(0, 0, 0, 1);

        colors.forEach((color, index) => blend.addColorStop(index / (colors.length - 1), color));
        brush.fillStyle = blend;
        brush.fillRect(0, 0, 1, 1);
    });

    for (let corner = 0; corner < uvs.count; corner++)
        uvs.setY(corner, (positions.getY(corner) - from) / (to - from));
    return flat(geometry, z, { map, transparent: z > 0 });
}

function ridge(height: number, phase: number): BufferGeometry {
    const crest = (x: number) => 1 - Math.abs(Math.sin(x + phase));

    return under(
        (x) => height * (0.5 + 0.38 * crest(0.085 * x) + 0.12 * crest(0.31 * x) + 0.03 * crest(x)),
        0.5,
        -1,
    );
}

export function createScenery(): Group {
    const caveWall = paintFlecks('#4a3532', 0.07, 0.045, 0.2);
    const waves = (phase: number) => (x: number) => SEA_LEVEL + 0.12 * Math.sin(1.3 * x + phase);

    caveWall.repeat.setScalar(UV_SCALE);
    return new Group().add(
        graded(
            under(() => REACH, REACH, -1),
            -9,
            2,
            36,
            ['#ffd9a0', '#f6b99a', '#b5a6c4', '#5f86c0', '#35599b'],
        ),
        flat(new CircleGeometry(3.2, 48).translate(-5, 12.5, 0), -8, { color: '#fff1c9' }),
        graded(ridge(15, 0.9), -7, 2, 15, ['#e9bba6', '#a795b8']),
        graded(ridge(10, 2.4), -6, 1, 10, ['#b99fae', '#7f7ca8']),
        flat(under(waves(2), 0.25, -REACH).translate(0, 0.5, 0), -5, { color: '#4d92b8' }),
        flat(filled(COAST.map(([x, y]) => [0.97 * x, y - 0.7])), -4, { map: caveWall }),
        graded(under(waves(0), 0.25, -REACH), 3, -3.5, SEA_LEVEL, ['#12294a', '#1c4f7ee0', '#3fa3cf90']),
    );
}
