/* The short cuts for fine meshes, against the long way: shapes made of runs, and culling by a hull's faces.
 */

#include "core/context.h"
#include "physics/collide/collide.h"
#include "physics/collide/hull_culling.h"
#include "physics/convex/separation.h"
#include "physics/support/scenes.h"
#include "support/fracture/shapes.h"

#include <stdlib.h>

enum {
    BALL_COUNT = 5
};

/* Balls in a row, each a run whose key says which of all balls it is. */
static scree_mesh *row_of_balls(const rig *scene, const uint32_t *which, uint32_t count, triangle_run *runs)
{
    test_shape row = {0};

    for (uint32_t i = 0; i < count; i++) {
        test_shape one =
            shape_moved(shape_sphere(1, 8 + 4 * which[i]), 1, (vec3){2.5 * which[i], which[i] % 2, 0});

        runs[i] = (triangle_run){one.triangle_count, which[i]};
        shape_append(&row, one);
    }

    return mesh_of_shape(scene->context, row);
}

static void assert_shapes_alike(const shape *made, const shape *plain)
{
    random_stream stream = {1};
    uint32_t hit_count = 0;

    assert_near(made->volume, plain->volume, 1e-9);
    assert_vector_near(widen(made->center), widen(plain->center), 1e-6);
    assert_near(made->outer.radius, plain->outer.radius, 1e-5);
    assert_memory_equal(&made->bounds, &plain->bounds, sizeof made->bounds);

    for (int i = 0; i < 9; i++)
        assert_near(made->inertia[i], plain->inertia[i], 1e-7);

    for (int i = 0; i < 500; i++) {
        vec3f from = narrow(plus((vec3){6, 0, 12}, random_offset(&stream, 7)));
        vec3f path = {0, -from.y, -from.z};
        cast_hit hit = {0}, expected = {0};
        bool hits = shape_cast_ray(plain, from, path, &expected);

        assert_that(shape_cast_ray(made, from, path, &hit) == hits);
        assert_that(hit.share == expected.share && hit.part == expected.part);
        hit_count += hits;
    }

    assert_that(hit_count > 20);
}

TEST(a_shape_of_runs_is_the_plain_one_whatever_it_copies)
{
    static const uint32_t rows[][BALL_COUNT] = {{0, 1, 2, 3, 4}, {4, 0, 5, 2}, {2}, {1, 3, 2}};
    static const uint32_t counts[] = {5, 4, 1, 3};
    rig scene = open_rig(IN_SPACE);
    shape *previous = sphere_shape(&scene, 1);

    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        triangle_run runs[BALL_COUNT + 1] = {0}; /* the last is empty */
        scree_mesh *mesh = row_of_balls(&scene, rows[i], counts[i], runs);
        shape *made = shape_create_mesh_of_runs(scene.context, mesh, runs, counts[i] + 1, previous, NULL);
        shape *fresh = shape_create_mesh_of_runs(scene.context, mesh, runs, counts[i], NULL, NULL);
        shape *plain = shape_create_mesh(scene.context, mesh, NULL);

        assert_that(made && fresh && plain);
        assert_shapes_alike(made, plain);
        assert_memory_equal(made->inertia, fresh->inertia, sizeof made->inertia);
        assert_memory_equal(as_mesh(made)->triangles, as_mesh(fresh)->triangles,
                            as_mesh(made)->tree.count * sizeof(flat_triangle));

        shape_release(plain);
        shape_release(fresh);
        shape_release(previous);
        scree_mesh_release(mesh);
        previous = made;
    }

    shape_release(previous);
    close_rig(&scene);
}

TEST(a_known_run_is_copied_and_runs_must_cover_their_mesh)
{
    rig scene = open_rig(IN_SPACE);
    scree_error error = {0};
    scree_mesh *small = mesh_of_shape(scene.context, shape_box((vec3){0}, (vec3){1, 1, 1}));
    scree_mesh *large = mesh_of_shape(scene.context, shape_box((vec3){0}, (vec3){2, 2, 2}));
    shape *first = shape_create_mesh_of_runs(scene.context, small, &(triangle_run){12, 7}, 1, NULL, &error);
    shape *misled = shape_create_mesh_of_runs(scene.context, large, &(triangle_run){12, 7}, 1, first, &error);

    assert_that(misled != NULL);
    assert_near(misled->volume, 1, 1e-12);
    assert_null(shape_create_mesh_of_runs(scene.context, small, &(triangle_run){13, 7}, 1, NULL, &error));
    assert_error(&error, SCREE_INVALID_ARGUMENT);
    assert_null(shape_create_mesh_of_runs(scene.context, small, NULL, 1, NULL, &error));
    assert_error(&error, SCREE_INVALID_ARGUMENT);

    shape_release(misled);
    shape_release(first);
    scree_mesh_release(large);
    scree_mesh_release(small);
    close_rig(&scene);
}

static float mark_place(void *user, aabb_pair places, float limit)
{
    ((bool *)user)[places.a + places.b] = true;
    return limit;
}

static double distance_to_triangle(const shape *hull, const pose *frame, const flat_triangle *triangle)
{
    core_pair pair = pair_of_cores((convex_core){triangle->corners, NULL, 3, 0}, core_of_shape(hull), frame);
    separation_cache cache = {0};
    separation line;

    return find_separation(&pair, 100, &cache, &line) ? line.distance : 100;
}

TEST(culling_leaves_out_most_triangles_and_none_that_the_hull_comes_near)
{
    rig scene = open_rig(IN_SPACE);
    scree_mesh *mesh = mesh_of_shape(scene.context, shape_torus(2, 0.8, 32, 16));
    shape *ring = shape_create_mesh(scene.context, mesh, NULL);
    random_stream stream = {2};
    uint32_t count = as_mesh(ring)->tree.count, kept = 0, boxed = 0;

    for (int trial = 0; trial < 24; trial++) {
        shape *hull = shard_shape(&scene, (vec3){2, 1.5, 1.5}, &stream);
        pose frame = {.position = narrow(random_offset(&stream, 3))};
        vec3f path = trial % 3 ? narrow(random_offset(&stream, 0.3)) : (vec3f){0};
        bool *is_kept = test_allocate(2 * count, sizeof(bool));

        frame.rotation = random_attitude(&stream);

        pose back = inverse_pose(&frame);
        tree_query query = {ring, hull, &frame, 0.05F, path};

        if (trial % 2)
            query = (tree_query){hull, ring, &back, 0.05F, rotatedf(back.rotation, negatedf(path))};

        double gap = visit_triangles_near_hull(&query, mark_place, is_kept);

        visit_near_places(&query, mark_place, is_kept + count);
        assert_that(gap >= query.margin - 1e-4);

        for (uint32_t place = 0; place < count; place++) {
            kept += is_kept[place];
            boxed += is_kept[count + place];

            for (int half = 0; half <= 2 && !is_kept[place]; half++) {
                pose moved = {plus_scaledf(frame.position, path, 0.5F * (float)half), frame.rotation};
                assert_that(distance_to_triangle(hull, &moved, &as_mesh(ring)->triangles[place]) >
                            gap - 1e-3);
            }
        }

        free(is_kept);
        shape_release(hull);
    }

    assert_that(kept > 0 && kept < 0.75 * boxed);
    shape_release(ring);
    scree_mesh_release(mesh);
    close_rig(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shape_of_runs_is_the_plain_one_whatever_it_copies),
        cmocka_unit_test(a_known_run_is_copied_and_runs_must_cover_their_mesh),
        cmocka_unit_test(culling_leaves_out_most_triangles_and_none_that_the_hull_comes_near),
    };

    return RUN_TESTS(tests);
}
