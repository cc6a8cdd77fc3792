// Writes an edit of a world into the module.

import * as c from '../generated/constants.js';
import * as layouts from '../generated/layouts.js';
import type { Edit, FillRule, Operation } from '../types/world.js';
import { putPoints } from './arguments.js';
import { type AnyOf, checkGiven, checkNoneLeft, checkObject } from './checks.js';
import { Choice } from './choice.js';
import type { Heap } from './heap.js';

const OPERATIONS = new Choice<Operation>({
    add: c.SCREE_ADD,
    subtract: c.SCREE_SUBTRACT,
    intersect: c.SCREE_INTERSECT,
    xor: c.SCREE_XOR,
    paint: c.SCREE_PAINT,
    smooth: c.SCREE_SMOOTH,
});

const SHAPES = new Choice<Edit['shape']>({
    sphere: c.SCREE_SPHERE,
    circle: c.SCREE_CIRCLE,
    box: c.SCREE_BOX,
    rect: c.SCREE_RECT,
    capsule: c.SCREE_CAPSULE,
    polygon: c.SCREE_POLYGON,
});

const FILL_RULES = new Choice<FillRule>({
    'even-odd': c.SCREE_EVEN_ODD,
    'non-zero': c.SCREE_NON_ZERO,
    positive: c.SCREE_POSITIVE,
    negative: c.SCREE_NEGATIVE,
});

function putPolygon(heap: Heap, { points, ringSizes, fillRule = 'even-odd' }: AnyOf<Edit>) {
    const [address, pointCount] = putPoints(heap, checkGiven(points, 'edit.points'), 2, 'edit.points');

    return {
        points: address,
        pointCount,
        ringSizes: ringSizes === undefined ? 0 : heap.putNumbers(Uint32Array, ringSizes, 'edit.ringSizes'),
        ringCount: ringSizes?.length,
        fillRule: FILL_RULES.numberOf(fillRule, 'edit.fillRule'),
    };
}

export function putEdit(heap: Heap, edit: Edit): number {
    const given: AnyOf<Edit> = checkObject(edit, 'edit');
    const {
        op,
        shape,
        at,
        to,
        radius,
        segments,
        material,
        detach,
        wasHeld,
        points,
        ringSizes,
        fillRule,
        ...rest
    } = given;

    const desc = {
        op: OPERATIONS.numberOf(checkGiven(op, 'edit.op'), 'edit.op'),
        shape: SHAPES.numberOf(checkGiven(shape, 'edit.shape'), 'edit.shape'),
        at,
        to,
        radius,
        segments,
        material,
        detach,
        wasHeld,
    };

    checkNoneLeft(rest, 'edit');

    if (desc.shape === c.SCREE_POLYGON) {
        return heap.put(
            layouts.edit,
            { ...desc, ...putPolygon(heap, { points, ringSizes, fillRule }) },
            'edit',
        );
    }

    checkGiven(at, 'edit.at');

    if (desc.shape !== c.SCREE_SPHERE) checkGiven(to, 'edit.to');
    if (desc.shape !== c.SCREE_BOX) checkGiven(radius, 'edit.radius');

    return heap.put(layouts.edit, desc, 'edit');
}
