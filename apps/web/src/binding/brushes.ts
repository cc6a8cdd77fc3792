// Writes brushes into the module, and copies their settings and faces out of it.

import * as c from '../generated/constants.js';
import * as layouts from '../generated/layouts.js';
import type { BrushChange, BrushFaces, BrushSettings, BrushShape } from '../types/level.js';
import { putPoints } from './arguments.js';
import { type AnyOf, checkGiven, checkNoneLeft, checkObject, countItems, lengthOf } from './checks.js';
import { Choice } from './choice.js';
import type { Heap } from './heap.js';
import type { Library } from './runtime.js';

const SHAPES = new Choice<BrushShape['shape']>({
    box: c.SCREE_BRUSH_BOX,
    wedge: c.SCREE_BRUSH_WEDGE,
    cylinder: c.SCREE_BRUSH_CYLINDER,
    cone: c.SCREE_BRUSH_CONE,
    sphere: c.SCREE_BRUSH_SPHERE,
    hull: c.SCREE_BRUSH_HULL,
    planes: c.SCREE_BRUSH_PLANES,
    points: c.SCREE_BRUSH_POINTS,
});

const ACTIONS = new Choice<BrushSettings['action']>({
    fill: c.SCREE_BRUSH_FILL,
    convert: c.SCREE_BRUSH_CONVERT,
    table: c.SCREE_BRUSH_TABLE,
});

const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0];

function describeShape(heap: Heap, given: AnyOf<BrushShape>, name: string) {
    if (given.shape === undefined) {
        checkNoneLeft(given, `${name}, without a shape,`);
        return {};
    }

    const { box, segments, points, decimals, planes, ...rest } = given;
    const shape = SHAPES.numberOf(given.shape, `${name}.shape`);

    checkNoneLeft({ ...rest, shape: undefined }, name);

    if (shape === c.SCREE_BRUSH_PLANES) {
        const list = checkGiven(planes, `${name}.planes`);

        return { shape, planes: heap.putList(layouts.plane, list, `${name}.planes`), count: list.length };
    }

    if (shape === c.SCREE_BRUSH_POINTS && decimals !== undefined) {
        const count = countItems(decimals, `${name}.decimals`, 3);

        return { shape, decimals: heap.putList(layouts.decimal, decimals, `${name}.decimals`), count };
    }

    if (shape === c.SCREE_BRUSH_POINTS || shape === c.SCREE_BRUSH_HULL) {
        const [address, count] = putPoints(heap, checkGiven(points, `${name}.points`), 3, `${name}.points`);

        return { shape, points: address, count };
    }

    return { shape, box: checkGiven(box, `${name}.box`), segments };
}

/** Three rows of four, from those or from a whole matrix that is given column by column. */
function toRows(matrix: ArrayLike<number>, name: string): ArrayLike<number> {
    if (lengthOf(matrix, name) !== 16) return matrix;

    if (matrix[3] !== 0 || matrix[7] !== 0 || matrix[11] !== 0 || matrix[15] !== 1) {
        throw new RangeError(`${name} must go column by column, and its last row must be 0, 0, 0, 1`);
    }

    return IDENTITY.map((_, index) => matrix[4 * (index % 4) + Math.floor(index / 4)]);
}

function completeTable(table: ArrayLike<number>, name: string): number[] {
    const given = lengthOf(table, name);
    const length = Math.max(given, c.SCREE_MAX_VOLUMES);

    return Array.from({ length }, (_, volume) => (volume < given ? table[volume] : volume));
}

/** Writes what is given over the scree_brush_desc at `address`. */
export function writeBrush(heap: Heap, address: number, brush: BrushChange, name: string): void {
    const {
        transform,
        action,
        volume,
        fromVolume,
        table,
        time,
        material,
        styles,
        lockUvs,
        userData,
        ...shape
    } = checkObject(brush, name);

    if (action === 'table') checkGiven(table, `${name}.table`);

    const desc = {
        ...describeShape(heap, shape, name),
        transform: transform === undefined ? undefined : toRows(transform, `${name}.transform`),
        action: action === undefined ? undefined : ACTIONS.numberOf(action, `${name}.action`),
        table: table === undefined ? undefined : completeTable(table, `${name}.table`),
        styles: styles === undefined ? undefined : heap.putList(layouts.faceStyle, styles, `${name}.styles`),
        styleCount: styles?.length,
        volume,
        fromVolume,
        time,
        material,
        lockUvs,
        userData,
    };

    layouts.brushDesc.write(heap.view, address, desc, name);
}

export function putNewBrush(heap: Heap, brush: BrushChange, name: string): number {
    const address = heap.put(layouts.brushDesc, { volume: c.SCREE_VOLUME_SOLID }, name);

    checkGiven(checkObject(brush, name).shape, `${name}.shape`);
    writeBrush(heap, address, brush, name);
    return address;
}

export function toSettings(desc: ReturnType<typeof layouts.brushDesc.read>): BrushSettings {
    const { volume, fromVolume, table, time, material, lockUvs, userData } = desc;
    const transform = desc.transform.every((element) => element === 0) ? [...IDENTITY] : desc.transform;
    const action = ACTIONS.nameOf(desc.action);

    return { transform, action, volume, fromVolume, table, time, material, lockUvs, userData };
}

export function copyFaces({ api, heap }: Library, address: number): BrushFaces {
    const data = heap.receive(layouts.facesData, (out) => api.facesGetData(address, out));
    const points = heap.numbersAt(Float64Array, data.points, 3 * data.pointCount);
    const triangles = heap.numbersAt(Uint32Array, data.triangles, 3 * data.triangleCount);
    const copyPoints = (first: number, count: number) => points.slice(3 * first, 3 * (first + count));

    const fragments = heap.readList(layouts.fragment, data.fragments, data.fragmentCount).map((fragment) => {
        const { frontBrush, backBrush, frontVolume, backVolume, isDrawn, isFlipped, firstPoint } = fragment;
        const end = fragment.firstTriangle + fragment.triangleCount;

        return {
            frontBrush,
            backBrush,
            frontVolume,
            backVolume,
            isDrawn,
            isFlipped,
            points: copyPoints(firstPoint, fragment.pointCount),
            indices: triangles
                .subarray(3 * fragment.firstTriangle, 3 * end)
                .map((point) => point - firstPoint),
        };
    });

    const faces = heap.readList(layouts.face, data.faces, data.faceCount).map((face) => ({
        plane: face.plane,
        exactPlane: face.exactPlane,
        material: face.material,
        points: copyPoints(face.firstPoint, face.pointCount),
        fragments: fragments.slice(face.firstFragment, face.firstFragment + face.fragmentCount),
    }));

    return { bounds: data.bounds, faces };
}
