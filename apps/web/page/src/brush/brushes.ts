/* The roles that brushes play in the level, and where each stands.

   A brush's shape is given around its own origin and placed by its transform. So the level alone knows every
   pose, and an undo needs nothing but a snapshot. */

import { ScreeError, Volume } from 'scree';
import type { Brush, BrushOptions, Level } from 'scree';
import { Matrix4, Vector3 } from 'three';

import { Stuff } from './materials.js';

export type Form = 'box' | 'wedge' | 'cylinder' | 'cone' | 'sphere';
export type Triple = readonly [x: number, y: number, z: number];

/** Brushes act in this order: holes cut all solids, and water fills what is then empty. */
const Time = { solid: 0, hole: 1, water: 2, footing: 3 } as const;

/** The user data of a brush that may be dragged. */
const MOVABLE = 1;

export const Role = {
    solid: (material: number) => ({ time: Time.solid, material, lockUvs: true, userData: MOVABLE }),
    ground: (material: number) => ({ time: Time.solid, material }),
    footing: { time: Time.footing, material: Stuff.footing },
    hole: { time: Time.hole, volume: Volume.air, material: Stuff.cut, userData: MOVABLE },
    water: {
        time: Time.water,
        action: 'convert',
        fromVolume: Volume.air,
        volume: Volume.water,
        material: Stuff.water,
    },
} satisfies Record<string, BrushOptions | ((material: number) => BrushOptions)>;

export function brushOf(
    form: Form,
    size: Triple,
    center: Triple,
    role: BrushOptions,
    turn = new Matrix4(),
): Brush {
    const max = new Vector3(...size).divideScalar(2);
    const transform = turn.clone().setPosition(...center).elements;

    return { ...role, shape: form, box: { min: max.clone().negate(), max }, transform };
}

export function isMovable(level: Level, brush: number): boolean {
    try {
        return Number(level.getBrush(brush).userData) === MOVABLE;
    } catch (error) {
        if (error instanceof ScreeError && error.code === 'unsupported') return false; // it is a blast's
        throw error;
    }
}

export function isHole(level: Level, brush: number): boolean {
    return isMovable(level, brush) && level.getBrush(brush).volume === Volume.air;
}

export function poseOf(level: Level, brush: number): Matrix4 {
    return new Matrix4().fromArray([...Array.from(level.getBrush(brush).transform), 0, 0, 0, 1]).transpose();
}
