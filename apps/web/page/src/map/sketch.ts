/* Drawing into a map with short calls. */

import type { Map2D, Operation, Shape } from 'scree';
import { CatmullRomCurve3, MathUtils, Vector3 } from 'three';

export type Point = readonly [x: number, y: number];

const POINTS_PER_KNOT = 7;

/** A smooth ring through the knots. */
export function ringThrough(knots: readonly Point[]): Point[] {
    const curve = new CatmullRomCurve3(
        knots.map(([x, y]) => new Vector3(x, y)),
        true,
    );

    return curve.getPoints(POINTS_PER_KNOT * knots.length).map(({ x, y }) => [x, y]);
}

export function randomBetween(least: number, most: number): number {
    return MathUtils.lerp(least, most, MathUtils.seededRandom());
}

export class Pen {
    constructor(
        private readonly map: Map2D,
        private readonly op: Operation,
        private readonly material = 0,
    ) {}

    polygon(points: readonly Point[]): this {
        return this.draw({ shape: 'polygon', points, fillRule: 'non-zero' });
    }

    curve(knots: readonly Point[]): this {
        return this.polygon(ringThrough(knots));
    }

    rect(at: Point, to: Point): this {
        return this.draw({ shape: 'rect', at, to });
    }

    circle(at: Point, radius: number): this {
        return this.draw({ shape: 'circle', at, radius, segments: 24 });
    }

    line(at: Point, to: Point, radius: number): this {
        return this.draw({ shape: 'capsule', at, to, radius, segments: 12 });
    }

    /** An uneven pebble, wider than it is high. */
    lump([x, y]: Point, radius: number): this {
        const CORNERS = 7;

        return this.polygon(
            Array.from({ length: CORNERS }, (_, corner) => {
                const angle = (2 * Math.PI * (corner + randomBetween(-0.25, 0.25))) / CORNERS;
                const reach = radius * randomBetween(0.8, 1.1);

                return [x + reach * Math.cos(angle), y + 0.75 * reach * Math.sin(angle)];
            }),
        );
    }

    private draw(shape: Shape): this {
        this.map.edit({ ...shape, op: this.op, material: this.material });
        return this;
    }
}
