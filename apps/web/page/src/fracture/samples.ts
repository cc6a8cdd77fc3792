/* The built-in models, with the pattern that suits each. */

import {
    BoxGeometry,
    CylinderGeometry,
    Group,
    LatheGeometry,
    Mesh,
    MeshStandardMaterial,
    SplineCurve,
    TorusGeometry,
    TorusKnotGeometry,
    Vector2,
} from 'three';
import type { BufferGeometry } from 'three';

import { matte } from './model.js';
import type { Model } from './model.js';
import { paintGlaze, paintGrain } from './paint.js';
import type { PatternKind } from './blow.js';

interface Sample {
    readonly pattern: PatternKind;
    make(): Model;
}

/** A hollow pot: the outline runs up the outside, over the lip and down the inside. */
function vase(): Model {
    const WALL = 0.05;
    const radii = [0.3, 0.33, 0.45, 0.58, 0.66, 0.66, 0.52, 0.28, 0.22, 0.25, 0.36];
    const curve = new SplineCurve(radii.map((radius, step) => new Vector2(radius, 0.2 * step)));

    const outside = curve.getSpacedPoints(32);
    const inside = outside.slice(2).map(({ x, y }) => new Vector2(x - WALL, y));
    const outline = [new Vector2(0, 0), ...outside, ...inside.reverse(), new Vector2(0, 3 * WALL)];

    const geometry = new LatheGeometry(outline, 40).deleteAttribute('normal');
    const glaze = new MeshStandardMaterial({ name: 'glaze', map: paintGlaze(), roughness: 0.18 });
    return { name: 'Vase', object: new Mesh(geometry, glaze), inside: matte(0xe0793a) };
}

function flutedShaft(): BufferGeometry {
    const FLUTES = 20;
    const DEPTH = 0.09;
    const shaft = new CylinderGeometry(0.27, 0.32, 1.7, 6 * FLUTES).deleteAttribute('normal');
    const positions = shaft.getAttribute('position');

    for (let vertex = 0; vertex < positions.count; vertex++) {
        const x = positions.getX(vertex);
        const z = positions.getZ(vertex);
        const scale = 1 - DEPTH * Math.abs(Math.sin((FLUTES / 2) * Math.atan2(x, z)));

        positions.setXYZ(vertex, scale * x, positions.getY(vertex), scale * z);
    }
    return shaft;
}

/** Five parts that overlap, which scree unites. */
function column(): Model {
    const marble = new MeshStandardMaterial({ name: 'marble', color: 0xd9d2c3, roughness: 0.55 });
    const ring = (radius: number) => new TorusGeometry(radius, 0.075, 12, 36).rotateX(Math.PI / 2);
    const parts = [
        new BoxGeometry(0.86, 0.16, 0.86).translate(0, -0.92, 0),
        ring(0.32).translate(0, -0.79, 0),
        flutedShaft(),
        ring(0.28).translate(0, 0.8, 0),
        new BoxGeometry(0.76, 0.16, 0.76).translate(0, 0.92, 0),
    ];

    const object = new Group().add(...parts.map((part) => new Mesh(part, marble)));
    return { name: 'Column', object, inside: matte(0xb98a5e) };
}

function knot(): Model {
    const brass = new MeshStandardMaterial({ name: 'brass', color: 0xf0bd62, metalness: 1, roughness: 0.3 });
    const geometry = new TorusKnotGeometry(0.6, 0.2, 128, 16).rotateZ(Math.PI / 6);

    return { name: 'Knot', object: new Mesh(geometry, brass), inside: matte(0x2fb8a6) };
}

function pane(): Model {
    const glass = new MeshStandardMaterial({ name: 'glass', color: 0x8fd8e8, roughness: 0.05 });
    glass.transparent = true;
    glass.opacity = 0.5;

    return { name: 'Glass', object: new Mesh(new BoxGeometry(2, 1.7, 0.05), glass), inside: matte(0xd2fff2) };
}

function beam(): Model {
    const wood = new MeshStandardMaterial({ name: 'wood', map: paintGrain(), roughness: 0.7 });

    return { name: 'Beam', object: new Mesh(new BoxGeometry(0.6, 2, 0.4), wood), inside: matte(0xf0cf9a) };
}

function wall(): Model {
    const plaster = matte(0xddd6c8, 'plaster');

    return {
        name: 'Wall',
        object: new Mesh(new BoxGeometry(2, 1.5, 0.24), plaster),
        inside: matte(0xb5482c),
    };
}

export const SAMPLES = {
    vase: { pattern: 'clustered', make: vase },
    column: { pattern: 'uniform', make: column },
    knot: { pattern: 'uniform', make: knot },
    glass: { pattern: 'radial', make: pane },
    beam: { pattern: 'splinters', make: beam },
    wall: { pattern: 'bricks', make: wall },
} satisfies Record<string, Sample>;

export type SampleName = keyof typeof SAMPLES;

export const SAMPLE_LABELS: Record<SampleName, string> = {
    vase: 'Vase',
    column: 'Column',
    knot: 'Knot',
    glass: 'Glass',
    beam: 'Beam',
    wall: 'Wall',
};
