/* Point, box and ray queries against brute force over the map's own triangles and outline. */

#include "core/trig.h"
#include "support/map/maps.h"
#include "support/map/soundness.h"
#include "support/mirror.h"

#include <math.h>

static const double step = SCREE_MAP_DEFAULT_RESOLUTION;

/* Whether an edge of the counter-clockwise ring `a` has all of `b` strictly outside it. */
static bool separates(const scree_vec2 *a, size_t a_count, const scree_vec2 *b, size_t b_count)
{
    for (size_t i = 0; i < a_count; i++) {
        size_t outside_count = 0;

        for (size_t j = 0; j < b_count; j++)
            outside_count += twice_triangle_area(a[i], a[(i + 1) % a_count], b[j]) < 0;

        if (outside_count == b_count)
            return true;
    }

    return false;
}

/* The material of the first triangle that meets a convex ring, which may be one point. */
static int32_t material_meeting(const mirrored_chunk *chunk, const scree_vec2 *ring, size_t count)
{
    scree_mesh_data mesh = mesh_data_of(chunk->mesh);

    for (size_t i = 0; i < mesh.triangle_count; i++) {
        const uint32_t *corners = &mesh.indices[3 * i];
        const scree_vec2 triangle[] = {mesh_vertex(&mesh, corners[0]), mesh_vertex(&mesh, corners[1]),
                                       mesh_vertex(&mesh, corners[2])};

        if (!separates(triangle, 3, ring, count) && !separates(ring, count, triangle, 3))
            return mesh.materials[i];
    }

    return EMPTY;
}

static scree_hit cast_ray(const scree_world *map, scree_vec2 from, scree_vec2 direction, double max_distance)
{
    scree_ray ray = {{from.x, from.y, 0}, {direction.x, direction.y, 0}, max_distance};
    scree_hit hit;

    assert_ok(scree_world_query_ray(map, &ray, &hit, NULL));
    return hit;
}

TEST(a_point_has_the_material_of_the_triangle_under_it)
{
    scree_world *map = new_landscape(1);
    mirror chunks = mirror_create(map);
    map_outline outline = outline_of(map, true);
    edit_source source = landscape_edits(2);

    for (int i = 0; i < 1500; i++) {
        scree_vec2 at = next_point(&source);
        int32_t expected = EMPTY;

        /* Level with a vertex, or on a seam, is where a count of crossings goes wrong. */
        if (i % 3 == 1)
            at.y = outline.data.points[random_below(&source.random, outline.data.point_count)].y;

        if (i % 3 == 2)
            at.x = 16 * round(at.x / 16);

        if (rings_distance(rings_of_outline(&outline.data), at) < step)
            continue;

        for (const mirrored_chunk *chunk = NULL; expected == EMPTY && mirror_next(&chunks, &chunk);)
            expected = material_meeting(chunk, &at, 1);

        assert_int_equal(material_at(map, at.x, at.y), expected);
    }

    scree_outline_destroy(outline.handle);
    mirror_destroy(&chunks);
    scree_world_destroy(map);
}

static void check_box_query(const mirror *chunks, scree_box box)
{
    const scree_vec2 ring[] = {
        {box.min.x, box.min.y}, {box.max.x, box.min.y}, {box.max.x, box.max.y}, {box.min.x, box.max.y}};

    uint64_t ids[256];
    uint32_t count = scree_world_query_box(chunks->world, &box, ids, COUNT_OF(ids), NULL);
    uint32_t expected_count = 0;

    assert_that(count <= COUNT_OF(ids));

    for (const mirrored_chunk *chunk = NULL; mirror_next(chunks, &chunk);) {
        bool meets = material_meeting(chunk, ring, 4) != EMPTY;
        uint32_t times_listed = 0;

        for (uint32_t i = 0; i < count; i++)
            times_listed += ids[i] == chunk->id;

        assert_int_equal(times_listed, meets);
        expected_count += meets;
    }

    assert_int_equal(count, expected_count);
    assert_int_equal(scree_world_query_box(chunks->world, &box, NULL, 0, NULL) > 0, count > 0);
    assert_int_equal(scree_world_query_box(chunks->world, &box, (uint64_t[1]){0}, 1, NULL), count);
}

TEST(a_box_finds_the_chunks_whose_triangles_meet_it)
{
    scree_world *map = new_landscape(3);
    mirror chunks = mirror_create(map);
    edit_source source = landscape_edits(4);

    for (int i = 0; i < 400; i++) {
        scree_vec2 at = next_point(&source);
        double width = exp2(random_between(&source.random, -5, 6));
        double height = exp2(random_between(&source.random, -5, 6));

        check_box_query(&chunks, (scree_box){{at.x, at.y, 0}, {at.x + width, at.y + height, 0}});
    }

    mirror_destroy(&chunks);
    scree_world_destroy(map);
}

typedef struct nearest_crossing {
    scree_vec2 from, direction; /* of unit length */
    double distance;
    scree_vec2 normal;
} nearest_crossing;

static void cross_edge(scree_vec2 a, scree_vec2 b, void *user)
{
    nearest_crossing *ray = user;
    scree_vec2 ahead = {ray->from.x + ray->direction.x, ray->from.y + ray->direction.y};

    if ((twice_triangle_area(ray->from, ahead, a) > 0) == (twice_triangle_area(ray->from, ahead, b) > 0))
        return;

    double length = hypot(b.x - a.x, b.y - a.y);
    scree_vec2 normal = {(b.y - a.y) / length, (a.x - b.x) / length};
    double distance = ((a.x - ray->from.x) * normal.x + (a.y - ray->from.y) * normal.y) /
                      (ray->direction.x * normal.x + ray->direction.y * normal.y);

    if (distance >= 0 && distance < ray->distance) {
        ray->distance = distance;
        ray->normal = normal;
    }
}

static void assert_hit_is_the_crossing(const mirror *chunks, const nearest_crossing *ray, scree_hit hit)
{
    scree_vec2 inside = {hit.point.x - 1e-6 * hit.normal.x, hit.point.y - 1e-6 * hit.normal.y};
    const mirrored_chunk *chunk = mirror_find(chunks, hit.chunk);

    assert_near(hit.distance, ray->distance, 1e-7);
    assert_near(hit.point.x, ray->from.x + ray->distance * ray->direction.x, 1e-7);
    assert_near(hit.point.y, ray->from.y + ray->distance * ray->direction.y, 1e-7);
    assert_near(hit.normal.x, ray->normal.x, 1e-9);
    assert_near(hit.normal.y, ray->normal.y, 1e-9);

    assert_that(chunk != NULL);
    assert_int_equal(material_meeting(chunk, &inside, 1), hit.material);
}

TEST(a_ray_stops_at_the_nearest_edge_of_the_outline)
{
    scree_world *map = new_landscape(5);
    mirror chunks = mirror_create(map);
    map_outline outline = outline_of(map, false);
    edit_source source = {.random = {6}, .spread = 140};
    uint32_t hit_count = 0;

    for (int i = 0; i < 3000; i++) {
        double turns = i % 2 ? random_between(&source.random, 0, 1) : i / 16.0;
        nearest_crossing ray = {next_point(&source), unit_vector(turns), INFINITY, {0, 0}};

        if (material_at(map, ray.from.x, ray.from.y) != EMPTY)
            continue;

        rings_visit_edges(rings_of_outline(&outline.data), cross_edge, &ray);

        scree_hit hit = cast_ray(map, ray.from, (scree_vec2){7 * ray.direction.x, 7 * ray.direction.y}, 0);
        assert_int_equal(hit.is_found, ray.distance < INFINITY);

        if (hit.is_found) {
            assert_hit_is_the_crossing(&chunks, &ray, hit);
            assert_true(cast_ray(map, ray.from, ray.direction, 1.001 * ray.distance).is_found);
            assert_false(cast_ray(map, ray.from, ray.direction, 0.999 * ray.distance).is_found);
            hit_count++;
        }
    }

    assert_true(hit_count > 500);
    scree_outline_destroy(outline.handle);
    mirror_destroy(&chunks);
    scree_world_destroy(map);
}

TEST(a_ray_that_starts_in_the_solid_hits_at_once)
{
    scree_world *map = new_map(NULL);
    apply_edit(map, with_material(4, circle_edit(SCREE_ADD, 0, 0, 10)));

    scree_hit hit = cast_ray(map, (scree_vec2){0, 0}, (scree_vec2){-1, 2}, 0);
    assert_true(hit.is_found && hit.material == 4 && hit.distance == 0);
    assert_true(hit.normal.x == 0 && hit.normal.y == 0 && hit.normal.z == 0);
    scree_world_destroy(map);
}

TEST(a_ray_along_a_seam_or_through_a_corner_does_not_slip_through)
{
    static const scree_vec2 diamond[] = {{10, 0}, {0, 10}, {-10, 0}, {0, -10}};
    scree_world *map = new_map(NULL);
    apply_edit(map, polygon_edit(SCREE_ADD, diamond, 4));

    for (int eighth = 0; eighth < 8; eighth++) {
        scree_vec2 outward = unit_vector(eighth / 8.0);
        scree_vec2 from = {50 * round(outward.x), 50 * round(outward.y)};
        scree_hit hit = cast_ray(map, from, (scree_vec2){-from.x, -from.y}, 0);

        assert_true(hit.is_found);
        assert_near(fabs(hit.point.x) + fabs(hit.point.y), 10, 1e-9);
        assert_true(hit.normal.x * from.x + hit.normal.y * from.y > 0);
    }

    scree_world_destroy(map);
}

TEST(queries_reach_across_the_grid_and_beyond_it)
{
    const scree_box everything = {{-1e300, -1e300, 0}, {1e300, 1e300, 0}};
    scree_world *map = new_map(NULL);

    assert_false(cast_ray(map, (scree_vec2){0, 0}, (scree_vec2){1, 1}, 0).is_found);
    apply_edit(map, rect_edit(SCREE_ADD, 1e6, 1, 1e6 + 1, 3));

    assert_near(cast_ray(map, (scree_vec2){-1e6, 2}, (scree_vec2){1e-200, 0}, 0).distance, 2e6, 1e-6);
    assert_near(cast_ray(map, (scree_vec2){-1e7, 2}, (scree_vec2){1e200, 0}, 0).distance, 1.1e7, 1e-6);
    assert_false(cast_ray(map, (scree_vec2){-1e6, 2}, (scree_vec2){-1, 0}, 0).is_found);

    assert_int_equal(material_at(map, 1e300, -1e300), EMPTY);
    assert_int_equal(scree_world_query_box(map, &everything, (uint64_t[1]){0}, 1, NULL), 1);
    finish_map(map);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_point_has_the_material_of_the_triangle_under_it),
        cmocka_unit_test(a_box_finds_the_chunks_whose_triangles_meet_it),
        cmocka_unit_test(a_ray_stops_at_the_nearest_edge_of_the_outline),
        cmocka_unit_test(a_ray_that_starts_in_the_solid_hits_at_once),
        cmocka_unit_test(a_ray_along_a_seam_or_through_a_corner_does_not_slip_through),
        cmocka_unit_test(queries_reach_across_the_grid_and_beyond_it),
    };

    return RUN_TESTS(tests);
}
