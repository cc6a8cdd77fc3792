/* What goes through the trees of compounds and meshes, against trying every part, with either shape first. */

#include "core/context.h"
#include "physics/collide/mesh_pairs.h"
#include "physics/collide/tree_pairs.h"
#include "physics/convex/convex.h"
#include "physics/support/scenes.h"
#include "support/fracture/shapes.h"

enum {
    KINDS = 4,
    PARTS = 24,
    TRIALS = 40,
};

#define MARGIN 0.05F

typedef struct trial {
    const shape *a, *b;
    pose b_in_a;
    vec3f path;
    arena *scratch;
} trial;

/* One of a shape's parts or triangles, with its points in A's space. */
typedef struct loose_core {
    vec3f points[MOST_HULL_POINTS];
    convex_core core;
    vec3 front; /* zero unless it is a triangle */
} loose_core;

static uint32_t count_places(const shape *whole)
{
    return shape_is_convex(whole) ? 1 : tree_of_shape(whole)->count;
}

static void loosen(const shape *whole, uint32_t place, pose frame, loose_core *loose)
{
    loose->front = (vec3){0};

    if (whole->kind == SHAPE_MESH) {
        loose->core = (convex_core){as_mesh(whole)->triangles[place].corners, NULL, 3, 0};
        loose->front =
            widen(rotatedf(frame.rotation, narrow(flat_triangle_area(&as_mesh(whole)->triangles[place]))));
    } else {
        convex_part part = part_at(whole, place);

        loose->core = core_of_shape(part.shape);
        frame = joined_poses(&frame, &part.pose);
    }

    for (uint32_t i = 0; i < loose->core.count; i++)
        loose->points[i] = posed(&frame, loose->core.points[i]);

    loose->core.points = loose->points;
    loose->core.blocks = NULL;
}

static bool is_listed(const place_pair_list *list, uint32_t a, uint32_t b)
{
    for (uint32_t i = 0; i < list->count; i++)
        if (list->items[i].a == a && list->items[i].b == b)
            return true;

    return false;
}

/* Returns the distance between the shapes. */
static double check_near_places(const trial *test)
{
    tree_query query = {.a = test->a, .b = test->b, .b_in_a = &test->b_in_a, .margin = MARGIN};
    place_pair_list near = {0};
    double distance = INFINITY;
    loose_core a, b;
    float gap;

    assert_ok(list_near_places(&query, UINT32_MAX, test->scratch, &near, &gap));

    for (uint32_t i = 0; i < count_places(test->a); i++) {
        loosen(test->a, i, IDENTITY_POSE, &a);

        for (uint32_t k = 0; k < count_places(test->b); k++) {
            separation found;

            loosen(test->b, k, test->b_in_a, &b);

            core_pair pair = pair_of_cores(a.core, b.core, &IDENTITY_POSE);

            assert_that(find_separation(&pair, 100, &(separation_cache){0}, &found));
            assert_that(found.distance >= greater(gap, MARGIN) - 1e-4 || is_listed(&near, i, k));
            distance = lesser(distance, found.distance);
        }
    }

    return distance;
}

static void check_contacts(const trial *test, double distance)
{
    shape_pair pair = {.a = test->a, .b = test->b, .b_in_a = test->b_in_a, .margin = MARGIN};
    separation_cache cache = {0};
    manifold_list found = {0};

    assert_ok(collide_shapes(&pair, &cache, test->scratch, &found));
    assert_that(cache.gap <= greater(distance, 0) + 1e-4);
    assert_that(distance <= MARGIN + 1e-4 || found.count == 0);

    if (test->a->kind != SHAPE_MESH && test->b->kind != SHAPE_MESH)
        assert_that(distance >= MARGIN - 1e-4 || found.count > 0);

    for (uint32_t i = 0; i < found.count; i++)
        assert_near(lengthf(found.items[i].normal), 1, 1e-4);

    if (distance > 1e-4 && test->a->kind != SHAPE_MESH && test->b->kind != SHAPE_MESH)
        assert_false(shapes_overlap(test->a, test->b, &test->b_in_a));

    if (distance < -1e-4)
        assert_true(shapes_overlap(test->a, test->b, &test->b_in_a));
}

static bool check_cast(const trial *test)
{
    double first = INFINITY;
    loose_core a, b;
    cast_hit hit;

    for (uint32_t i = 0; i < count_places(test->a); i++) {
        loosen(test->a, i, IDENTITY_POSE, &a);

        for (uint32_t k = 0; k < count_places(test->b) && dot(a.front, widen(test->path)) <= 0; k++) {
            loosen(test->b, k, test->b_in_a, &b);

            core_pair pair = pair_of_cores(a.core, b.core, &IDENTITY_POSE);

            if (dot(b.front, widen(test->path)) >= 0 && cores_cast(&pair, test->path, &hit))
                first = lesser(first, hit.share);
        }
    }

    assert_that(shape_cast_shape(test->a, test->b, &test->b_in_a, test->path, &hit) == (first <= 1));

    if (first > 1)
        return false;

    assert_near(hit.share, first, 2e-3);

    if (test->b->kind == SHAPE_SPHERE) {
        assert_true(shape_cast_ball(test->a, (ball){test->b_in_a.position, as_round(test->b)->radius},
                                    test->path, &hit));
        assert_near(hit.share, first, 2e-3);
    }

    return true;
}

static shape *new_mesh_shape(const rig *scene, test_shape model)
{
    scree_mesh *mesh = mesh_of_shape(scene->context, model);
    shape *made = shape_create_mesh(scene->context, mesh, NULL);

    scree_mesh_release(mesh);
    assert_that(made);
    return made;
}

static shape *new_cluster(const rig *scene, random_stream *stream)
{
    shape_part parts[PARTS];

    for (int i = 0; i < PARTS; i++) {
        parts[i].shape =
            i % 3 ? shard_shape(scene, (vec3){0.2, 0.1, 0.3}, stream) : sphere_shape(scene, 0.15);
        parts[i].pose.position = narrow(random_offset(stream, 0.8));
        parts[i].pose.rotation = random_attitude(stream);
    }

    shape *made = shape_create_compound(scene->context, parts, PARTS, NULL);

    for (int i = 0; i < PARTS; i++)
        shape_release(parts[i].shape);

    assert_that(made);
    return made;
}

TEST(pairs_contacts_and_casts_agree_with_brute_force)
{
    rig scene = open_rig(IN_SPACE);
    arena scratch = {.memory = scene.context->memory};
    random_stream stream = {1};
    shape *shapes[KINDS] = {sphere_shape(&scene, 0.3), cuboid_shape(&scene, (vec3){0.7, 0.1, 0.3}),
                            new_cluster(&scene, &stream),
                            new_mesh_shape(&scene, shape_torus(0.8, 0.3, 8, 4))};
    uint32_t touching = 0, hits = 0, total = KINDS * KINDS * TRIALS;

    for (uint32_t i = 0; i < total; i++) {
        trial test = {.a = shapes[i % KINDS], .b = shapes[i / KINDS % KINDS], .scratch = &scratch};

        test.b_in_a.position = narrow(random_offset(&stream, 1.6));
        test.b_in_a.rotation = i % 5 ? random_attitude(&stream) : NO_ROTATION;
        test.path = minusf(narrow(random_offset(&stream, 1.5)), test.b_in_a.position);

        double distance = check_near_places(&test);

        check_contacts(&test, distance);
        touching += distance <= 0;
        hits += distance > 0.01 && check_cast(&test);
        arena_reset(&scratch);
    }

    assert_in_range(touching, total / 10, total / 2);
    assert_that(hits > total / 10);

    for (int i = 0; i < KINDS; i++)
        shape_release(shapes[i]);

    arena_destroy(&scratch);
    close_rig(&scene);
}

TEST(a_mesh_and_a_compound_of_one_box_answer_as_the_box)
{
    rig scene = open_rig(IN_SPACE);
    random_stream stream = {2};
    shape *box = cuboid_shape(&scene, (vec3){1, 2, 3}), *half = cuboid_shape(&scene, (vec3){1, 1, 3});
    shape_part halves[2] = {{half, {{0, 1, 0}, NO_ROTATION}}, {half, {{0, -1, 0}, {0, 1, 0, 0}}}};
    shape *twins[2] = {new_mesh_shape(&scene, shape_divided_box((vec3){-1, -2, -3}, (vec3){1, 2, 3}, 4)),
                       shape_create_compound(scene.context, halves, 2, NULL)};
    shape *probes[2] = {sphere_shape(&scene, 0.3), cuboid_mesh_shape(&scene, (vec3){0.3, 0.2, 0.1})};

    for (int i = 0; i < 4000; i++) {
        const shape *twin = twins[i % 2], *probe = probes[i / 2 % 2];
        pose at = {narrow(random_offset(&stream, 3)), random_attitude(&stream)}, back = inverse_pose(&at);
        vec3f from = scaledf(unitf(at.position), 5), path = minusf(narrow(random_offset(&stream, 3)), from);
        cast_hit expected, hit;
        bool hits = shape_cast_ray(box, from, path, &expected);

        assert_that(shape_cast_ray(twin, from, path, &hit) == hits);
        assert_that(!hits || lengthf(minusf(hit.point, expected.point)) < 1e-4);
        assert_that(!hits || dotf(hit.normal, expected.normal) > 0.999);
        assert_that(shapes_overlap(twin, probe, &at) == shapes_overlap(box, probe, &at));
        assert_that(shapes_overlap(probe, twin, &back) == shapes_overlap(box, probe, &at));
    }

    for (int i = 0; i < 2; i++) {
        assert_near(twins[i]->volume, 48, 1e-4);
        assert_near(twins[i]->inner.radius, 1, 1e-3);

        for (int k = 0; k < 9; k++)
            assert_near(twins[i]->inertia[k], box->inertia[k], 1e-3);

        shape_release(twins[i]);
        shape_release(probes[i]);
    }

    shape_release(box);
    shape_release(half);
    close_rig(&scene);
}

static scree_status decide_nothing(void *user, const triangle_batch *batch, arena *scratch)
{
    (void)scratch;
    ++*(int *)user;

    for (uint32_t i = 0; i < batch->count; i++)
        batch->verdicts[i] = TRIANGLES_UNDECIDED;

    return SCREE_OK;
}

TEST(mesh_contacts_do_not_depend_on_the_filter_or_the_threads)
{
    rig scene = open_rig_with((scree_context_desc){.threads = 3}, IN_SPACE);
    arena scratch = {.memory = scene.context->memory};
    random_stream stream = {3};
    shape *ring = new_mesh_shape(&scene, shape_torus(0.8, 0.3, 16, 8));
    manifold_list exact[TRIALS], filtered[TRIALS];
    shape_pair pairs[TRIALS];
    int batches = 0;

    for (int i = 0; i < TRIALS; i++) {
        pairs[i] = (shape_pair){.a = ring, .b = ring, .margin = MARGIN};
        pairs[i].b_in_a.position = narrow(random_offset(&stream, 1));
        pairs[i].b_in_a.rotation = random_attitude(&stream);
    }

    assert_ok(collide_mesh_pairs_with(pairs, TRIALS, NULL, (triangle_filter){decide_nothing, &batches},
                                      &scratch, exact));
    assert_ok(collide_mesh_pairs(pairs, TRIALS, scene.context->workers, simd_best(), &scratch, filtered));
    assert_int_equal(batches, 1);

    for (int i = 0; i < TRIALS; i++) {
        assert_int_equal(exact[i].count, filtered[i].count);
        assert_that(exact[i].count > 0 || !shapes_overlap(ring, ring, &pairs[i].b_in_a));

        for (uint32_t k = 0; k < exact[i].count; k++)
            assert_memory_equal(&exact[i].items[k], &filtered[i].items[k], sizeof(manifold));
    }

    shape_release(ring);
    arena_destroy(&scratch);
    close_rig(&scene);
}

TEST(only_a_closed_mesh_has_mass_and_flat_triangles_do_no_harm)
{
    rig scene = open_rig(IN_SPACE);
    test_shape holed = shape_torus(1, 0.25, 16, 8), padded = shape_torus(1, 0.25, 16, 8), empty = {0};
    shape_corner first = padded.corners[0], second = padded.corners[1];

    holed.triangle_count--;
    shape_add_triangle(&padded, first, second, second, 0);
    shape_add_triangle(&empty, first, first, first, 0);

    shape *open = new_mesh_shape(&scene, holed), *ring = new_mesh_shape(&scene, padded);
    shape *nothing = new_mesh_shape(&scene, empty);
    double widest = 0.25 * 0.924; /* within the tube's octagon */

    assert_that(open->volume == 0 && open->inner.radius == 0 && nothing->volume == 0);
    assert_near(ring->volume, 1.08, 0.02);
    assert_that(ring->inner.radius <= widest && ring->inner.radius > 0.75 * widest);
    assert_near(lengthf(ring->inner.center), 1, 0.05);
    assert_false(shapes_overlap(nothing, ring, &IDENTITY_POSE));
    assert_false(shape_cast_ray(nothing, (vec3f){0, 1, 0}, (vec3f){0, -2, 0}, &(cast_hit){0}));

    shape_release(open);
    shape_release(ring);
    shape_release(nothing);
    close_rig(&scene);
}

TEST(bad_parts_are_refused)
{
    rig scene = open_rig(IN_SPACE);
    shape *round = sphere_shape(&scene, 1), *mesh = cuboid_mesh_shape(&scene, (vec3){1, 1, 1});
    shape_part bad[] = {{NULL, IDENTITY_POSE},
                        {mesh, IDENTITY_POSE},
                        {round, {{NAN, 0, 0}, NO_ROTATION}},
                        {round, {{0, 0, 0}, {0, 0, 0, 0}}},
                        {round, {{0, 0, 0}, {0, NAN, 0, 1}}}};
    scree_mesh *vast = mesh_of_shape(scene.context, shape_box((vec3){0}, (vec3){1e20, 1, 1}));
    scree_error error = {0};

    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        assert_null(shape_create_compound(scene.context, &bad[i], 1, &error));
        assert_error(&error, SCREE_INVALID_ARGUMENT);
    }

    assert_null(shape_create_compound(scene.context, bad, 0, &error));
    assert_error(&error, SCREE_INVALID_ARGUMENT);
    assert_null(shape_create_mesh(scene.context, vast, &error));
    assert_error(&error, SCREE_INVALID_ARGUMENT);
    assert_null(shape_create_from_collider(scene.context, NULL, &error));
    assert_error(&error, SCREE_INVALID_ARGUMENT);
    assert_null(shape_create_from_piece(scene.context, NULL, &error));
    assert_error(&error, SCREE_INVALID_ARGUMENT);

    scree_mesh_release(vast);
    shape_release(round);
    shape_release(mesh);
    close_rig(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pairs_contacts_and_casts_agree_with_brute_force),
        cmocka_unit_test(a_mesh_and_a_compound_of_one_box_answer_as_the_box),
        cmocka_unit_test(mesh_contacts_do_not_depend_on_the_filter_or_the_threads),
        cmocka_unit_test(only_a_closed_mesh_has_mass_and_flat_triangles_do_no_harm),
        cmocka_unit_test(bad_parts_are_refused),
    };

    return RUN_TESTS(tests);
}
