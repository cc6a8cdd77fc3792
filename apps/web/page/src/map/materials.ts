/* What the map is made of, and how each material looks. */

import { MeshBasicMaterial } from 'three';
import type { Material, Texture } from 'three';

import { paintFlecks, paintMasonry } from '../worlds/textures.js';

export const UV_SCALE = 1 / 6;

export const Land = {
    soil: 0,
    grass: 1,
    clay: 2,
    rock: 3,
    gold: 4,
    brick: 5,
    wood: 6,
    leaves: 7,
    youngLeaves: 8,
    plaster: 9,
    bedrock: 10,
    crystal: 11,
} as const;

export function createMaterials(): Material[] {
    const textures: Texture[] = [];

    textures[Land.soil] = paintFlecks('#8a5a3c', 0.03, 0.022);
    textures[Land.grass] = paintFlecks('#7cc04b', 0.012, 0.04, 0.2);
    textures[Land.clay] = paintFlecks('#c58350', 0.11, 0.011, 0.16);
    textures[Land.rock] = paintFlecks('#7d7c8c', 0.085, 0.05, 0.17);
    textures[Land.gold] = paintFlecks('#ffcc45', 0.03, 0.03, 0.3);
    textures[Land.brick] = paintMasonry('#c9503c', 8, 18);
    textures[Land.wood] = paintFlecks('#6b4429', 0.008, 0.12, 0.3);
    textures[Land.leaves] = paintFlecks('#2f7d4c', 0.04, 0.03);
    textures[Land.youngLeaves] = paintFlecks('#4da554', 0.04, 0.03);
    textures[Land.plaster] = paintMasonry('#f4ead8', 8, 18, 0.06);
    textures[Land.bedrock] = paintFlecks('#3c3a4c', 0.07, 0.045);
    textures[Land.crystal] = paintFlecks('#7be6f5', 0.012, 0.09, 0.35);

    return textures.map((map) => new MeshBasicMaterial({ map, toneMapped: false }));
}
