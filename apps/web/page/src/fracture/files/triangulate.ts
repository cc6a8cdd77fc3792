/* Cuts a face of a model into triangles. It may be concave, and not quite flat. */

import { ShapeUtils, Vector2, Vector3 } from 'three';

/** The polygon as seen from the side on which it runs counter-clockwise. */
function flatten(points: Vector3[]): Vector2[] {
    const spokes = points.map((point) => point.clone().sub(points[0] ?? point));
    const normal = new Vector3();

    for (const [at, spoke] of spokes.entries()) normal.add(spoke.clone().cross(spokes[at + 1] ?? spoke));
    normal.normalize();

    const across = (Math.abs(normal.x) < 0.5 ? new Vector3(1, 0, 0) : new Vector3(0, 1, 0)).cross(normal);
    const up = normal.clone().cross(across);
    return spokes.map((spoke) => new Vector2(spoke.dot(across), spoke.dot(up)));
}

/** Returns three corners for each triangle: a fan where that is right, and clipped ears otherwise. */
export function triangulate<Corner extends { point: Vector3 }>(polygon: Corner[]): Corner[] {
    if (polygon.length === 3) return polygon;

    const outline = flatten(polygon.map((corner) => corner.point));
    const areaOf = (triangle: number[]) => ShapeUtils.area(triangle.flatMap((at) => outline[at] ?? []));

    const fan = polygon.slice(2).map((_, at) => [0, at + 1, at + 2]);
    const isFanRight = fan.every((triangle) => areaOf(triangle) >= 0);

    return (isFanRight ? fan : ShapeUtils.triangulateShape(outline, []))
        .flat()
        .flatMap((at) => polygon[at] ?? []);
}
