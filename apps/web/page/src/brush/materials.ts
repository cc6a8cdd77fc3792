/* What the level is made of, and how each material looks. */

import { MeshLambertMaterial } from 'three';
import type { Material } from 'three';

import { paintFlecks, paintMasonry } from '../worlds/textures.js';

export const UV_SCALE = 1 / 4;

export const Stuff = {
    stone: 0,
    lawn: 1,
    roof: 2,
    marble: 3,
    earth: 4,
    footing: 5,
    cut: 6,
    water: 7,
} as const;

export function createMaterials(): Material[] {
    const materials: Material[] = [];

    materials[Stuff.stone] = new MeshLambertMaterial({ map: paintMasonry('#cbbfa8', 5, 10) });
    materials[Stuff.lawn] = new MeshLambertMaterial({ map: paintFlecks('#74985a', 0.03, 0.03, 0.14) });
    materials[Stuff.roof] = new MeshLambertMaterial({ map: paintMasonry('#48699c', 14, 14) });
    materials[Stuff.marble] = new MeshLambertMaterial({ map: paintFlecks('#e9e5dc', 0.1, 0.02, 0.06) });
    materials[Stuff.earth] = new MeshLambertMaterial({ map: paintFlecks('#8d6e52', 0.04, 0.025) });
    materials[Stuff.footing] = new MeshLambertMaterial({ map: paintMasonry('#74777e', 3, 8) });
    materials[Stuff.cut] = new MeshLambertMaterial({ color: '#f08a3e' });
    materials[Stuff.water] = new MeshLambertMaterial({ color: '#3fa9dc', transparent: true, opacity: 0.72 });
    return materials;
}
