/* The map that the tab starts with, in metres: an island, and things on it that can be made to fall. */

import type { Map2D, Scree } from 'scree';
import { MathUtils } from 'three';

import { Land, UV_SCALE } from './materials.js';
import { Pen, randomBetween, ringThrough } from './sketch.js';
import type { Point } from './sketch.js';

const SEED = 11;
const TURF_DEPTH = 0.45;

export const COAST = ringThrough([
    [-25, -4], [-22, 1], [-19.5, 3.5], [-19, 7], [-21, 9.8], [-20.5, 11.6], [-16, 12.6], [-11.5, 12.2],
    [-8.5, 12], [-7.6, 10.6], [-6.5, 8.4], [-3.5, 7.2], [0, 7.6], [2, 9.6], [2.6, 11.6], [4.5, 12.2],
    [8, 11.6], [11, 12.4], [13.5, 13.4], [17, 13.5], [20, 13.1], [20.8, 11.4], [19.2, 8.6], [19.6, 4.5],
    [22.5, 1.5], [25, -4], [10, -7], [-10, -7],
]);

function lowered(ring: readonly Point[], depth: number): Point[] {
    return ring.map(([x, y]) => [x, y - depth * (1 + 0.3 * Math.sin(4 * x))]);
}

/** Grass on whatever faces up: the same ring is painted over again, a little lower. */
function layTurf(map: Map2D, ring: readonly Point[]): void {
    new Pen(map, 'add', Land.grass).polygon(ring);
    new Pen(map, 'paint', Land.soil).polygon(lowered(ring, TURF_DEPTH));
}

/** Paints all that lies under a wavy line. */
function layStratum(map: Map2D, material: number, height: number, sag: number): void {
    const top = Array.from({ length: 81 }, (_, step): Point => {
        const x = 0.7 * (step - 40);
        return [x, height + 0.35 * Math.sin(0.55 * x + height) - sag * Math.exp(-(((x + 3) / 7) ** 2))];
    });

    new Pen(map, 'paint', material).polygon([...top, [28, -9], [-28, -9]]);
}

function raiseMainland(map: Map2D): void {
    layTurf(map, COAST);
    layStratum(map, Land.clay, 9.7, 4);
    layStratum(map, Land.rock, 6.8, 2.6);

    const stones = new Pen(map, 'paint', Land.rock);
    for (let stone = 0; stone < 26; stone++) {
        const x = stone % 2 ? randomBetween(-19, -9) : randomBetween(3.5, 19);
        stones.lump([x, randomBetween(7.5, 10.6)], randomBetween(0.2, 0.5));
    }

    const gold = new Pen(map, 'paint', Land.gold);
    for (const [x, y] of [[-7, 2.6], [2.4, 5], [14.5, 3.2], [-18, 3]] as const) {
        for (let nugget = 0; nugget < 4; nugget++) {
            gold.lump([x + 0.95 * nugget, y + randomBetween(-0.5, 0.5)], randomBetween(0.25, 0.55));
        }
    }

    layStratum(map, Land.bedrock, 0.6, 0);
}

function hollowCaves(map: Map2D): void {
    new Pen(map, 'subtract')
        .curve([[-16.5, 5.4], [-15, 7.6], [-12, 7.9], [-10, 6.4], [-8.6, 5], [-10.5, 4], [-14, 4.1]])
        .curve([[7.4, 4.6], [8.5, 7], [11, 8.8], [14.5, 8.6], [16.4, 6.6], [14, 5], [11, 3.8]]);

    const stalactites = new Pen(map, 'add', Land.clay);
    for (const [x, y, length] of [
        [-14, 8, 1.7], [-12.7, 8.2, 1.2], [11.6, 9.1, 2.2], [13.2, 9.1, 1.5],
    ] as const) {
        stalactites.polygon([[x - 0.45, y], [x, y - length], [x + 0.45, y]]);
    }
}

function growTree(map: Map2D, [x, y]: Point, height: number): void {
    const at = (across: number, up: number): Point => [x + across * height, y + up * height];

    new Pen(map, 'add', Land.wood)
        .polygon([
            at(-0.09, -0.08), at(0.09, -0.08), at(0.045, 0.12), at(0.03, 0.6), at(-0.03, 0.6),
            at(-0.045, 0.12),
        ])
        .line(at(0, 0.33), at(0.17, 0.56), 0.02 * height);

    new Pen(map, 'add', Land.leaves)
        .circle(at(-0.2, 0.63), 0.18 * height)
        .circle(at(0.21, 0.66), 0.18 * height)
        .circle(at(0, 0.76), 0.25 * height);

    new Pen(map, 'paint', Land.youngLeaves)
        .circle(at(-0.08, 0.86), 0.19 * height)
        .circle(at(-0.27, 0.7), 0.13 * height);
}

function buildBridge(map: Map2D, left: number, right: number, y: number): void {
    const BAYS = 7;
    const wood = new Pen(map, 'add', Land.wood);
    const deck = (post: number, lift: number): Point => [
        MathUtils.lerp(left, right, post / BAYS),
        y + lift + 0.8 * Math.sin((Math.PI * post) / BAYS),
    ];

    for (let post = 0; post <= BAYS; post++) wood.line(deck(post, -0.3), deck(post, 1.3), 0.1);

    for (let bay = 0; bay < BAYS; bay++) {
        wood.line(deck(bay, 0), deck(bay + 1, 0), 0.2);
        wood.line(deck(bay, 1.05), deck(bay + 1, 1.05), 0.06);
    }
}

function buildLighthouse(map: Map2D, x: number, y: number): void {
    const at = (across: number, up: number): Point => [x + across, y + up];

    new Pen(map, 'add', Land.plaster).polygon([at(-1.6, -0.6), at(1.6, -0.6), at(1, 7.6), at(-1, 7.6)]);
    new Pen(map, 'paint', Land.brick).rect(at(-2, 1.9), at(2, 3.4)).rect(at(-2, 4.8), at(2, 6.3));
    new Pen(map, 'paint', Land.wood).line(at(0, -0.1), at(0, 0.9), 0.45);
    new Pen(map, 'subtract').line(at(0, 3.9), at(0, 4.3), 0.24).line(at(0, 6.75), at(0, 7), 0.2);

    new Pen(map, 'add', Land.gold).rect(at(-0.7, 7.7), at(0.7, 9.3));
    new Pen(map, 'add', Land.wood).rect(at(-1.45, 7.55), at(1.45, 7.9));
    new Pen(map, 'add', Land.brick).polygon([at(-1.2, 9.2), at(1.2, 9.2), at(0, 10.5)]);
}

/** It hangs from its crystal, which nothing destroys. */
function floatIslet(map: Map2D, x: number, y: number): void {
    const at = (across: number, up: number): Point => [x + across, y + up];

    layTurf(
        map,
        ringThrough([
            at(-4.4, 0), at(-3, 0.6), at(0, 0.8), at(3, 0.6), at(4.4, 0), at(3.4, -1.2), at(2, -1.9),
            at(1, -3), at(-0.6, -3.2), at(-1.8, -2), at(-3.4, -1.3),
        ]),
    );
    new Pen(map, 'paint', Land.rock).curve([at(-4, -1.7), at(0, -1.1), at(4, -1.6), at(0, -4.4)]);
    new Pen(map, 'add', Land.crystal).polygon([at(0, -1.5), at(-0.6, -2.6), at(0, -4.4), at(0.6, -2.6)]);
    growTree(map, at(1.6, 0.7), 3.6);
}

/** Its shapes are queued, and wait for an update. */
export function createIsland(scree: Scree): Map2D {
    const map = scree.createMap({ uvScale: UV_SCALE });
    MathUtils.seededRandom(SEED);

    raiseMainland(map);
    hollowCaves(map);
    buildBridge(map, -8.8, 3.4, 12.1);
    buildLighthouse(map, 16.4, 13.4);
    floatIslet(map, 0, 21);
    growTree(map, [-17.5, 12.3], 5.6);
    growTree(map, [-12.6, 12.3], 4);
    growTree(map, [8, 11.6], 5);

    map.setMaterial(Land.bedrock, { indestructible: true });
    map.setMaterial(Land.crystal, { indestructible: true });
    return map;
}
