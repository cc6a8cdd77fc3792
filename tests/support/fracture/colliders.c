/* Measuring hulls. */

#include "support/fracture/colliders.h"

#include "support/map/maps.h"

static double height_over_triangle(const vec3f *points, const uint8_t *corners, vec3 point)
{
    vec3 a = widen(points[corners[0]]);
    vec3 outward = area_vector(a, widen(points[corners[1]]), widen(points[corners[2]]));

    assert_that(length_of(outward) > 0);
    return dot(unit(outward), minus(point, a));
}

static uint32_t count_sides(const uint8_t *triangles, uint32_t triangle_count, uint8_t from, uint8_t to)
{
    uint32_t count = 0;

    for (const uint8_t *t = triangles; t < triangles + 3 * triangle_count; t += 3)
        for (int i = 0; i < 3; i++)
            count += t[i] == from && t[(i + 1) % 3] == to;

    return count;
}

double assert_hull_is_sound(const vec3f *points, uint32_t point_count, const uint8_t *triangles,
                            uint32_t triangle_count)
{
    double volume = 0;

    assert_that(point_count >= 4 && triangle_count == 2 * point_count - 4);

    for (const uint8_t *t = triangles; t < triangles + 3 * triangle_count; t += 3) {
        for (int i = 0; i < 3; i++)
            assert_that(t[i] < point_count &&
                        count_sides(triangles, triangle_count, t[(i + 1) % 3], t[i]) == 1);

        vec3 a = widen(points[t[0]]);

        for (uint32_t i = 0; i < point_count; i++)
            assert_that(height_over_triangle(points, t, widen(points[i])) <=
                        1e-14 * length_of(minus(widen(points[i]), a)));

        volume +=
            dot(minus(a, widen(points[0])), area_vector(a, widen(points[t[1]]), widen(points[t[2]]))) / 6;
    }

    assert_that(volume > 0);
    return volume;
}

double assert_collider_is_sound(const scree_collider *collider, uint32_t most_points)
{
    scree_collider_data data = collider_data_of(collider);
    double volume = 0;

    assert_that(data.hull_count > 0 && data.chain_count == 0);

    for (const scree_hull *hull = data.hulls; hull < data.hulls + data.hull_count; hull++) {
        assert_that(hull->point_count <= most_points);
        assert_that(hull->first_point + hull->point_count <= data.point_count);
        assert_that(hull->first_triangle + hull->triangle_count <= data.triangle_count);
        volume += assert_hull_is_sound((const vec3f *)data.points + hull->first_point, hull->point_count,
                                       data.triangles + 3 * hull->first_triangle, hull->triangle_count);
    }

    return volume;
}

uint32_t hulls_holding(const scree_collider *collider, vec3 point, double margin)
{
    scree_collider_data data = collider_data_of(collider);
    uint32_t count = 0;

    for (const scree_hull *hull = data.hulls; hull < data.hulls + data.hull_count; hull++) {
        const vec3f *points = (const vec3f *)data.points + hull->first_point;
        uint32_t t = hull->first_triangle, end = t + hull->triangle_count;

        while (t < end &&
               height_over_triangle(points, data.triangles + 3 * t, minus(point, data.origin)) <= margin)
            t++;

        count += t == end;
    }

    return count;
}

uint32_t hull_count_of(const scree_collider *collider)
{
    return collider_data_of(collider).hull_count;
}
