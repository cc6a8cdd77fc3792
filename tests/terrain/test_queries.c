/* Rays, points and boxes, against brute force on the triangles of the mesh. */

#include "support/terrain/terrains.h"

#include <stdlib.h>

typedef struct listed_triangle {
    vec3 corners[3];
    uint32_t material;
    uint64_t chunk;
} listed_triangle;

typedef struct scene {
    point_field shape;
    scree_world *terrain;
    vec3 center;
    double cell_size;
    listed_triangle *triangles;
    uint32_t triangle_count;
    random_stream random;
} scene;

static const struct {
    double center, cell_size;
} places[] = {{0, 1}, {32, 0.375}, {-1e9, 1}, {1e9, 5}};

/* Smooth lumps, roughened so that cells of all kinds occur. */
static double distance_to_rubble(vec3 point, const double *numbers)
{
    vec3 near = minus(point, (vec3){numbers[0], numbers[0], numbers[0]});
    random_stream random = {(uint64_t)(int64_t)dot(near, (vec3){1, 1000, 1000000})};

    return sin(near.x / 2) + sin(near.y / 3) + sin(near.z / 2.5) + random_between(&random, -0.5, 1.3);
}

static uint8_t material_of_layer(vec3 point)
{
    return (uint8_t)((int64_t)point.y >> 2 & 3);
}

static void list_triangles(scene *place)
{
    mirror copy = mirror_create(place->terrain);

    place->triangles = test_allocate(world_info_of(place->terrain).triangle_count, sizeof(listed_triangle));

    for (const mirrored_chunk *chunk = NULL; mirror_next(&copy, &chunk);) {
        scree_mesh_data mesh = mesh_data_of(chunk->mesh);

        for (uint32_t i = 0; i < mesh.triangle_count; i++) {
            listed_triangle *next = &place->triangles[place->triangle_count++];

            *next = (listed_triangle){.material = mesh.materials[i], .chunk = chunk->id};

            for (uint32_t k = 0; k < 3; k++)
                next->corners[k] = plus(mesh.origin, mesh_corner(&mesh, i, k));
        }
    }

    mirror_destroy(&copy);
}

/* Edited rubble within 8 cells of a corner that eight chunks share. */
static void open_scene(scene *place, size_t index)
{
    double middle = places[index].center, cell_size = places[index].cell_size;

    *place = (scene){.shape = {distance_to_rubble, {middle}, material_of_layer},
                     .center = scaled((vec3){middle, middle, middle}, cell_size),
                     .cell_size = cell_size,
                     .random = {index}};

    scree_terrain_desc desc =
        within_cube((int32_t)middle - 8, (int32_t)middle + 8, field_desc(&place->shape));

    desc.cell_size = cell_size;
    place->terrain = new_whole_terrain(desc);
    apply_edit(place->terrain, with_material(7, ball_edit(SCREE_ADD, place->center, 3.3 * cell_size)));
    list_triangles(place);
    assert_true(place->triangle_count > 2000);
}

static void close_scene(scene *place)
{
    free(place->triangles);
    scree_world_destroy(place->terrain);
}

static vec3 point_in_scene(scene *place, double cells)
{
    return random_point_near(&place->random, place->center, cells * place->cell_size);
}

/* The nearest triangle, whichever way it faces. */
static scree_hit first_crossing(const scene *place, vec3 from, vec3 direction)
{
    scree_hit nearest = {.distance = INFINITY};

    for (const listed_triangle *next = place->triangles; next < place->triangles + place->triangle_count;
         next++) {
        vec3 a = minus(next->corners[0], from), b = minus(next->corners[1], from);
        vec3 c = minus(next->corners[2], from);
        bool side = dot(cross(a, b), direction) > 0;

        if (side != (dot(cross(b, c), direction) > 0) || side != (dot(cross(c, a), direction) > 0))
            continue;

        vec3 normal = unit(area_vector(a, b, c));
        double distance = dot(normal, a) / dot(normal, direction);

        if (distance >= 0 && distance < nearest.distance)
            nearest = (scree_hit){true, next->material, next->chunk, distance, .normal = normal};
    }

    return nearest;
}

static bool is_inside_mesh(const scene *place, vec3 point)
{
    vec3 direction = unit((vec3){0.3141, 0.5772, -0.7071});
    return dot(first_crossing(place, point, direction).normal, direction) > 0;
}

TEST(a_ray_hits_the_first_triangle_of_the_mesh)
{
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        uint32_t inside_count = 0, hit_count = 0, miss_count = 0;
        scene place;

        open_scene(&place, i);

        for (int k = 0; k < 800; k++) {
            vec3 from = point_in_scene(&place, k % 2 ? 8 : 40), step = minus(point_in_scene(&place, 8), from);
            double limit = k % 3 ? 0 : length_of(step);
            scree_hit hit = hit_of(place.terrain, (scree_ray){from, step, limit});
            scree_hit expected = first_crossing(&place, from, unit(step));

            if (dot(expected.normal, step) > 0) {
                assert_true(hit.is_found && hit.distance == 0 && taxicab_norm(hit.normal) == 0);
                assert_int_equal(hit.material, sample_at(place.terrain, from).material);
                inside_count++;
            } else if (!expected.is_found || (limit > 0 && expected.distance > limit)) {
                assert_false(hit.is_found);
                miss_count++;
            } else {
                assert_true(hit.is_found);
                assert_near(hit.distance, expected.distance, 1e-9);
                assert_near(length_of(minus(hit.normal, expected.normal)), 0, 1e-9);
                assert_near(length_of(minus(minus(hit.point, from), scaled(unit(step), hit.distance))), 0,
                            1e-5);
                assert_int_equal(hit.material, expected.material);
                assert_int_equal(hit.chunk, expected.chunk);
                hit_count++;
            }
        }

        assert_true(inside_count > 40 && hit_count > 200 && miss_count > 20);
        close_scene(&place);
    }
}

TEST(no_ray_slips_through_a_vertex_or_an_edge)
{
    scene place = {.shape = ball_field((vec3){0}, 9)};

    place.terrain = new_whole_terrain(within_cube(-12, 12, field_desc(&place.shape)));
    list_triangles(&place);

    for (uint32_t i = 0; i < 2 * place.triangle_count; i++) {
        const vec3 *corners = place.triangles[i / 2].corners;
        vec3 target = i % 2 ? corners[i % 3] : mix(corners[i % 3], corners[(i + 1) % 3], 0.5);
        double longest = largest_magnitude(target);

        /* Along an axis, a ray at a vertex also runs in the sides of cells. */
        vec3 axis = {trunc(target.x / longest), trunc(target.y / longest), trunc(target.z / longest)};
        const vec3 steps[] = {scaled(axis, 4), target, random_point_near(&place.random, target, 1)};

        for (size_t k = 0; k < COUNT_OF(steps); k++) {
            scree_hit hit =
                hit_of(place.terrain, (scree_ray){plus(target, steps[k]), scaled(steps[k], -1), 0});
            assert_near(hit.distance, length_of(steps[k]), 1e-9);
        }

        assert_near(hit_of(place.terrain, (scree_ray){target, scaled(target, -1), 0}).distance, 0, 1e-9);
        assert_true(hit_of(place.terrain, (scree_ray){target, scaled(target, -1), 0.1}).is_found);
    }

    close_scene(&place);
}

TEST(a_point_is_solid_exactly_when_it_is_inside_the_mesh)
{
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        scene place;

        open_scene(&place, i);

        for (uint32_t k = 0; k < 1500; k++) {
            const vec3 *corners = place.triangles[random_below(&place.random, place.triangle_count)].corners;
            vec3 on_surface = mix(corners[0], mix(corners[1], corners[2], 0.4), 0.7);
            vec3 point = random_point_near(&place.random, on_surface, (k % 2 ? 1e-4 : 1) * place.cell_size);

            /* Some lie on a side of a cell, and some on an edge. */
            if (k % 4 == 0)
                point.x = round(point.x / place.cell_size) * place.cell_size;

            if (k % 8 == 0)
                point.z = round(point.z / place.cell_size) * place.cell_size;

            assert_int_equal(sample_at(place.terrain, point).is_solid, is_inside_mesh(&place, point));
        }

        assert_int_equal(sample_at(place.terrain, place.center).material, 7);
        close_scene(&place);
    }
}

TEST(a_solid_point_has_the_material_of_the_nearest_solid_sample)
{
    point_field layers = floor_field(7.9);

    layers.material = material_of_layer;

    scree_terrain_desc desc = field_desc(&layers);
    scree_world *terrain = new_terrain(&desc);

    assert_int_equal(sample_at(terrain, (vec3){0.2, 3.4, 5}).material, 0);
    assert_int_equal(sample_at(terrain, (vec3){0.2, 3.6, 5}).material, 1);
    assert_int_equal(sample_at(terrain, (vec3){0.2, 7.8, 5}).material, 1);
    assert_false(sample_at(terrain, (vec3){0.2, 7.95, 5}).is_solid);
    assert_false(sample_at(terrain, (vec3){1e300, 0, 0}).is_solid);
    scree_world_destroy(terrain);
}

/* Whether any of it is left when it is clipped by each side in turn. */
static bool reaches_into_box(const listed_triangle *triangle, scree_box box)
{
    vec3 size = box_size(box), ring[9], clipped[9];
    uint32_t count = 3;

    for (int i = 0; i < 3; i++)
        ring[i] = minus(triangle->corners[i], box.min);

    for (int side = 0; side < 6 && count > 0; side++) {
        double sign = side < 3 ? 1 : -1, offset = side < 3 ? 0 : component(size, side % 3);
        uint32_t kept = 0;

        for (uint32_t i = 0; i < count; i++) {
            vec3 from = ring[i], to = ring[(i + 1) % count];
            double a = sign * component(from, side % 3) + offset, b = sign * component(to, side % 3) + offset;

            if (a >= 0)
                clipped[kept++] = from;

            if ((a >= 0) != (b >= 0))
                clipped[kept++] = mix(from, to, a / (a - b));
        }

        for (count = 0; count < kept; count++)
            ring[count] = clipped[count];
    }

    return count > 0;
}

static bool is_listed(const uint64_t *chunks, uint32_t count, uint64_t chunk)
{
    while (count > 0 && chunks[count - 1] != chunk)
        count--;

    return count > 0;
}

TEST(a_box_finds_the_chunks_whose_solid_it_meets)
{
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        uint32_t clear_count = 0, buried_count = 0;
        scene place;

        open_scene(&place, i);

        for (int k = 0; k < 400; k++) {
            vec3 corner = point_in_scene(&place, 8);
            vec3 other = random_point_near(&place.random, corner, (k % 4 ? 1 : 20) * place.cell_size);
            scree_box box = box_with_point((scree_box){corner, corner}, other);
            uint64_t chunks[8];
            uint32_t count = scree_world_query_box(place.terrain, &box, chunks, COUNT_OF(chunks), NULL);
            bool is_crossed = false;

            for (uint32_t t = 0; t < place.triangle_count; t++) {
                if (reaches_into_box(&place.triangles[t], box)) {
                    assert_true(is_listed(chunks, count, place.triangles[t].chunk));
                    is_crossed = true;
                }
            }

            if (!is_crossed)
                assert_int_equal(count > 0, is_inside_mesh(&place, corner));

            clear_count += count == 0;
            buried_count += count > 0 && !is_crossed;
        }

        assert_true(clear_count > 50 && buried_count > 10);
        close_scene(&place);
    }
}

static bool overlaps(const scree_world *terrain, scree_box box)
{
    scree_error error = {0};
    uint32_t count = scree_world_query_box(terrain, &box, NULL, 0, &error);

    assert_no_error(&error);
    return count > 0;
}

TEST(a_box_of_any_size_is_an_overlap_test_whatever_is_loaded)
{
    point_field floor = floor_field(0.5);
    scree_terrain_desc desc = field_desc(&floor);
    scree_world *terrain = new_terrain(&desc), *hills = new_terrain(NULL);

    for (int is_loaded = 0; is_loaded < 2; is_loaded++) {
        assert_true(overlaps(terrain, ALL_OF_SPACE));
        assert_true(overlaps(terrain, cube_around((vec3){0, -100, 0}, 1)));
        assert_true(overlaps(terrain, (scree_box){{5000, 0.49, 0}, {5100, 50, 1}}));
        assert_false(overlaps(terrain, (scree_box){{-100, 0.51, -100}, {100, 50, 100}}));
        assert_true(overlaps(hills, ALL_OF_SPACE));
        assert_false(
            overlaps(hills, (scree_box){{-INFINITY, 5000, -INFINITY}, {INFINITY, INFINITY, INFINITY}}));

        set_viewer(terrain, 0, (scree_viewer){.radius = 100});
        update_world(terrain);
    }

    scree_world_destroy(terrain);
    scree_world_destroy(hills);
}

TEST(queries_give_the_same_answers_whatever_is_loaded)
{
    scree_world *viewed = new_terrain(NULL), *unseen = new_terrain(NULL);
    random_stream random = {1};
    uint32_t hit_count = 0;

    set_viewer(viewed, 0, (scree_viewer){.radius = 200, .detail = 64});
    update_world(viewed);

    for (int i = 0; i < 200; i++) {
        vec3 from = random_point_near(&random, (vec3){0, 150, 0}, 100);
        scree_ray ray = {from, minus(random_point_near(&random, (vec3){0, -50, 0}, 100), from), 0};
        scree_hit hit = hit_of(viewed, ray), other = hit_of(unseen, ray);

        assert_true(hit.is_found == other.is_found && hit.distance == other.distance);
        assert_int_equal(other.chunk, 0);

        if (hit.distance > 0) {
            assert_true(sample_at(unseen, plus(hit.point, scaled(hit.normal, -1e-7))).is_solid);
            assert_false(sample_at(unseen, plus(hit.point, scaled(hit.normal, 1e-7))).is_solid);
            hit_count += hit.chunk != 0;
        }
    }

    assert_true(hit_count > 100);
    scree_world_destroy(viewed);
    scree_world_destroy(unseen);
}

TEST(a_ray_without_a_limit_has_its_reach_and_then_ends)
{
    point_field ball = ball_field((vec3){SCREE_RAY_REACH_CELLS, 0, 0}, 4.5);
    scree_terrain_desc desc = field_desc(&ball);
    scree_world *terrain = new_terrain(&desc), *hills = new_terrain(NULL);

    assert_near(hit_of(terrain, (scree_ray){.direction = {1, 0, 0}}).distance, SCREE_RAY_REACH_CELLS - 4.5,
                0.01);
    assert_false(hit_of(terrain, (scree_ray){.direction = {0, 0, -1}}).is_found);
    assert_false(hit_of(hills, (scree_ray){.from = {0, 5000, 0}, .direction = {1, 0, 1}}).is_found);
    scree_world_destroy(terrain);
    scree_world_destroy(hills);
}

TEST(a_ray_may_start_anywhere_and_its_direction_have_any_length)
{
    static const double heights[] = {1e3, 1e9, 1e12, 1e100, 1e308}, lengths[] = {1, 5e-324, 1e308};

    scree_world *hills = new_terrain(NULL);
    scree_hit expected = hit_of(hills, (scree_ray){{0.3, 2000, 0.6}, {0, -1, 0}, 0});

    assert_true(expected.is_found && expected.distance > 0);

    for (size_t i = 0; i < COUNT_OF(heights) * COUNT_OF(lengths); i++) {
        vec3 from = {0.3, heights[i / COUNT_OF(lengths)], 0.6},
             down = {0, -lengths[i % COUNT_OF(lengths)], 0};
        scree_hit hit = hit_of(hills, (scree_ray){from, down, 0});

        assert_near(hit.point.y, expected.point.y, 1e-5);
        assert_near(hit.distance, from.y - expected.point.y, 1e-14 * from.y);
        assert_false(hit_of(hills, (scree_ray){from, down, from.y / 2}).is_found);
        assert_false(hit_of(hills, (scree_ray){from, scaled(down, -1), INFINITY}).is_found);
    }

    scree_world_destroy(hills);
}

/* A camera at `eye` that looks along `forward`, with depth from 0 to 1 or from -1 to 1. */
static scree_frustum camera_at(vec3 eye, vec3 forward, double near, double far, bool from_minus_one)
{
    vec3 across, up;
    double gain = (from_minus_one ? far + near : far) / (far - near);

    plane_frame(scaled(forward, -1), &across, &up);

    const vec3 rows[4] = {scaled(across, 1.2), scaled(up, 2), scaled(forward, gain), forward};
    scree_frustum camera = {.depth_from_minus_one = from_minus_one};

    for (int row = 0; row < 4; row++) {
        for (int axis = 0; axis < 3; axis++)
            camera.view_projection[4 * axis + row] = component(rows[row], axis);

        camera.view_projection[12 + row] = -dot(rows[row], eye);
    }

    camera.view_projection[14] -= near * (gain + from_minus_one);
    return camera;
}

/* A bit for each plane of clip space that all eight corners lie beyond. */
static uint32_t planes_that_hide(const scree_frustum *camera, scree_box box)
{
    uint32_t planes = 63;

    for (int i = 0; i < 8; i++) {
        vec3 corner = {i & 1 ? box.max.x : box.min.x, i & 2 ? box.max.y : box.min.y,
                       i & 4 ? box.max.z : box.min.z};
        double clip[4];
        uint32_t beyond = 0;

        for (int row = 0; row < 4; row++) {
            const double *entry = &camera->view_projection[row];
            clip[row] = dot((vec3){entry[0], entry[4], entry[8]}, corner) + entry[12];
        }

        for (int row = 0; row < 3; row++) {
            double least = row == 2 && !camera->depth_from_minus_one ? 0 : -clip[3];
            beyond |= (uint32_t)(clip[row] < least) << row | (uint32_t)(clip[row] > clip[3]) << (3 + row);
        }

        planes &= beyond;
    }

    return planes;
}

TEST(a_frustum_finds_the_chunks_that_none_of_its_six_planes_hides)
{
    scree_world *terrain = new_terrain(&(scree_terrain_desc){.field = SCREE_FIELD_PLAIN});
    random_stream random = {2};
    uint32_t planes_that_counted = 0;

    set_viewer(terrain, 0, (scree_viewer){.radius = 130, .detail = 64});
    update_world(terrain);

    mirror drawn = mirror_create(terrain);
    uint64_t *chunks = test_allocate(drawn.chunk_count, sizeof *chunks);

    for (int i = 0; i < 100; i++) {
        vec3 eye = random_point_near(&random, (vec3){0}, 100);
        scree_frustum camera = camera_at(eye, unit(random_point_near(&random, (vec3){0}, 1)), 60, 150, i % 2);
        uint32_t count = scree_world_query_frustum(terrain, &camera, chunks, drawn.chunk_count, NULL);
        uint32_t expected_count = 0;

        for (const mirrored_chunk *chunk = NULL; mirror_next(&drawn, &chunk);) {
            uint32_t planes = planes_that_hide(&camera, chunk->cell);

            assert_int_equal(is_listed(chunks, count, chunk->id), planes == 0);
            expected_count += planes == 0;
            planes_that_counted |= (planes & (planes - 1)) == 0 ? planes : 0;
        }

        assert_int_equal(count, expected_count);
        assert_int_equal(scree_world_query_frustum(terrain, &camera, NULL, 0, NULL), count);
    }

    assert_int_equal(planes_that_counted, 63);
    free(chunks);
    mirror_destroy(&drawn);
    scree_world_destroy(terrain);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ray_hits_the_first_triangle_of_the_mesh),
        cmocka_unit_test(no_ray_slips_through_a_vertex_or_an_edge),
        cmocka_unit_test(a_point_is_solid_exactly_when_it_is_inside_the_mesh),
        cmocka_unit_test(a_solid_point_has_the_material_of_the_nearest_solid_sample),
        cmocka_unit_test(a_box_finds_the_chunks_whose_solid_it_meets),
        cmocka_unit_test(a_box_of_any_size_is_an_overlap_test_whatever_is_loaded),
        cmocka_unit_test(queries_give_the_same_answers_whatever_is_loaded),
        cmocka_unit_test(a_ray_without_a_limit_has_its_reach_and_then_ends),
        cmocka_unit_test(a_ray_may_start_anywhere_and_its_direction_have_any_length),
        cmocka_unit_test(a_frustum_finds_the_chunks_that_none_of_its_six_planes_hides),
    };

    return RUN_TESTS(tests);
}
