/* The pattern's display. The blow is struck for real, and only the outlines of its cut faces are kept, so
   what is shown is exactly what a click would do. They are bright on the surface, and faint within. */

import type { Mesh as ScreeMesh, Scree } from 'scree';
import { BufferGeometry, Float32BufferAttribute, Group, LineBasicMaterial, LineSegments } from 'three';
import { LineMaterial } from 'three/addons/lines/LineMaterial.js';
import { LineSegments2 } from 'three/addons/lines/LineSegments2.js';
import { LineSegmentsGeometry } from 'three/addons/lines/LineSegmentsGeometry.js';

import { strike } from './blow.js';
import type { Blow } from './blow.js';

const COLOR = 0xff7a1f;
const CUT_MATERIAL = 255; // which no model on this page has

/** Gives all vertices at one position the same number. */
function welder(positions: Float32Array): (vertex: number) => number {
    const firsts = new Map<string, number>();

    return (vertex) => {
        const place = positions.subarray(3 * vertex, 3 * vertex + 3).join();
        if (!firsts.has(place)) firsts.set(place, vertex);
        return firsts.get(place) ?? vertex;
    };
}

/**
 * Appends both ends of each edge that only one cut triangle has. Faces share no vertices across a crease,
 * so that outlines each of them. A rough cut is all creases: it is welded, which leaves only its rim.
 */
function outlineCuts(mesh: ScreeMesh, isRough: boolean, ends: number[]): void {
    const { indices, materials, positions, vertexCount } = mesh;
    const weld = isRough ? welder(positions) : (vertex: number) => vertex;
    const unpaired = new Set<number>();

    for (const [corner, vertex] of indices.entries()) {
        if (materials[Math.floor(corner / 3)] !== CUT_MATERIAL) continue;

        const from = weld(vertex);
        const to = weld(indices[corner % 3 === 2 ? corner - 2 : corner + 1] ?? vertex);
        if (!unpaired.delete(to * vertexCount + from)) unpaired.add(from * vertexCount + to);
    }

    for (const edge of unpaired) {
        for (const vertex of [Math.floor(edge / vertexCount), edge % vertexCount]) {
            ends.push(...positions.subarray(3 * vertex, 3 * vertex + 3));
        }
    }
}

export class Cracks {
    private readonly visible = new LineSegments2(
        new LineSegmentsGeometry(),
        new LineMaterial({ color: COLOR, linewidth: 2, polygonOffset: true, polygonOffsetUnits: -400 }),
    );
    private readonly hidden = new LineSegments(
        new BufferGeometry(),
        new LineBasicMaterial({ color: COLOR, transparent: true, opacity: 0.1, depthTest: false }),
    );
    private readonly group = new Group().add(this.visible, this.hidden);

    constructor(private readonly scree: Scree) {}

    /** The lines then move with the piece. */
    show(blow: Blow): void {
        const fracture = strike(this.scree, blow, CUT_MATERIAL);
        const origin = blow.shard.piece.center;
        const ends: number[] = [];

        try {
            for (const piece of fracture) outlineCuts(piece.mesh({ origin }), blow.roughness > 0, ends);
        } finally {
            fracture.dispose();
        }

        this.hide();
        if (ends.length === 0) return;

        this.visible.geometry = new LineSegmentsGeometry().setPositions(ends);
        this.hidden.geometry = new BufferGeometry().setAttribute(
            'position',
            new Float32BufferAttribute(ends, 3),
        );
        blow.shard.mesh.add(this.group);
    }

    hide(): void {
        this.group.removeFromParent();
        this.visible.geometry.dispose();
        this.hidden.geometry.dispose();
    }
}
