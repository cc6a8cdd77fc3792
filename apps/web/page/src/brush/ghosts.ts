/* Outlines for the brushes that could not be told otherwise: each hole, and the one that is selected. */

import type { Level } from 'scree';
import {
    BufferGeometry,
    Group,
    LineBasicMaterial,
    LineSegments,
    Mesh,
    MeshBasicMaterial,
    Vector3,
} from 'three';
import type { Raycaster } from 'three';

import { isHole } from './brushes.js';

const HOLE_COLOR = 0xffb070;
const SELECTED_COLOR = 0xffffff;

function looksOf(color: number, opacity: number) {
    return {
        glass: new MeshBasicMaterial({ color, opacity: 0.13, transparent: true, depthWrite: false }),
        edges: new LineBasicMaterial({ color, opacity, transparent: true }),
        hiddenEdges: new LineBasicMaterial({ color, opacity: 0.18, transparent: true, depthTest: false }),
    };
}

class Ghost extends Mesh {
    private readonly outline = new BufferGeometry();

    constructor(
        level: Level,
        readonly brush: number,
        { glass, edges, hiddenEdges }: ReturnType<typeof looksOf>,
    ) {
        super(new BufferGeometry(), glass);

        const triangles: Vector3[] = [];
        const lines: Vector3[] = [];

        for (const { points } of level.faces(brush).faces) {
            const count = points.length / 3;
            const corner = (index: number) => new Vector3().fromArray(points, 3 * (index % count));

            for (let index = 0; index < count; index++) {
                lines.push(corner(index), corner(index + 1));
                if (index >= 2) triangles.push(corner(0), corner(index - 1), corner(index));
            }
        }

        this.geometry.setFromPoints(triangles);
        this.outline.setFromPoints(lines);
        this.add(new LineSegments(this.outline, edges), new LineSegments(this.outline, hiddenEdges));
    }

    discard(): void {
        this.removeFromParent();
        this.geometry.dispose();
        this.outline.dispose();
    }
}

export class Ghosts {
    readonly group = new Group();

    private readonly holeLooks = looksOf(HOLE_COLOR, 0.65);
    private readonly selectedLooks = looksOf(SELECTED_COLOR, 0.85);
    private ghosts: Ghost[] = [];

    constructor(private readonly level: Level) {}

    follow(selected: number | undefined): void {
        const { level } = this;

        for (const ghost of this.ghosts) ghost.discard();
        this.ghosts = level
            .brushes()
            .filter((brush) => brush === selected || isHole(level, brush))
            .map(
                (brush) => new Ghost(level, brush, brush === selected ? this.selectedLooks : this.holeLooks),
            );
        for (const ghost of this.ghosts) this.group.add(ghost);
    }

    /** The nearest that the pointer meets. */
    pick(pointer: Raycaster): { brush: number; point: Vector3; distance: number } | undefined {
        const [hit] = pointer.intersectObjects<Ghost>(this.ghosts, false);
        return hit && { brush: hit.object.brush, point: hit.point, distance: hit.distance };
    }
}
