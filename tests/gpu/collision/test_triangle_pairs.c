/* The shader's verdicts against the exact test, and simulations with and without it. */

#include "core/context.h"
#include "gpu/support/compute_rig.h"
#include "physics/collide/triangle_pairs.h"
#include "physics/support/scenes.h"

#include <stdlib.h>

enum {
    KERNEL = SCREE_KERNEL_TRIANGLE_PAIRS,
    FEW_PAIRS = 3001,
    THREE_SLICES = 140001,
};

/* Corners on a grid that is sheared, so that products are too long for floats. */
typedef struct pair_sample {
    uint32_t count, width, depth;
    double scale;
} pair_sample;

static const pair_sample ordinary = {THREE_SLICES, 90, 90, 0x1p-20};

static flat_triangle random_triangle(const pair_sample *sample, random_stream *stream)
{
    flat_triangle triangle;

    for (int i = 0; i < 3; i++) {
        double x = random_below(stream, sample->width), y = random_below(stream, sample->width);
        double z = random_below(stream, sample->depth);

        triangle.corners[i] = narrow(scaled(
            (vec3){99991 * x + 60013 * z, 99989 * y + 40009 * x, 99971 * z - 20011 * y}, sample->scale));
    }

    return triangle;
}

/* Returns the share of the pairs that the GPU decided. */
static double check_sample(const compute_rig *gpu, pair_sample sample)
{
    bool *meet = test_allocate(sample.count, sizeof(bool));
    arena scratch = {.memory = gpu->plain->memory};
    random_stream stream = {sample.width};
    scree_kernel_info before = compute_rig_kernel(gpu, KERNEL);
    uint32_t meeting = 0;
    triangle_batch batch;

    assert_ok(triangle_batch_create(&batch, sample.count, &scratch));

    for (uint32_t i = 0; i < sample.count; i++) {
        flat_triangle a = random_triangle(&sample, &stream), b = random_triangle(&sample, &stream);

        triangle_batch_set(&batch, i, &a, &b);
        batch.verdicts[i] = UINT32_MAX;
        meet[i] = triangles_meet(&a, &b);
        meeting += meet[i];
    }

    assert_ok(filter_in_context(gpu->context, &batch, &scratch));

    for (uint32_t i = 0; i < sample.count; i++)
        assert_that(batch.verdicts[i] == TRIANGLES_UNDECIDED || batch.verdicts[i] == meet[i]);

    scree_kernel_info after = compute_rig_kernel(gpu, KERNEL);

    assert_in_range(meeting, sample.count / 10, sample.count - sample.count / 20);
    assert_int_equal(after.gpu_items + after.cpu_items, before.gpu_items + before.cpu_items + sample.count);
    arena_destroy(&scratch);
    free(meet);
    return (double)(after.gpu_items - before.gpu_items) / sample.count;
}

TEST(the_shader_settles_ordinary_pairs_in_slices)
{
    compute_rig gpu;

    compute_rig_open(&gpu, 1);
    assert_that(check_sample(&gpu, ordinary) > 0.99);
    assert_int_equal(compute_rig_kernel(&gpu, KERNEL).submissions, 3);
    assert_that(compute_rig_kernel(&gpu, KERNEL).milliseconds > 0);
    compute_rig_close(&gpu);
}

TEST(what_floats_cannot_tell_is_left_undecided)
{
    compute_rig gpu;

    compute_rig_open(&gpu, 1);
    double touching = check_sample(&gpu, (pair_sample){FEW_PAIRS, 3, 3, 1});

    assert_that(touching > 0.1 && touching < 0.9);
    assert_that(check_sample(&gpu, (pair_sample){FEW_PAIRS, 5, 1, 0x1p-10}) == 0);
    assert_that(check_sample(&gpu, (pair_sample){FEW_PAIRS, 4, 4, 0x1p-66}) == 0);
    assert_that(check_sample(&gpu, (pair_sample){FEW_PAIRS, 90, 90, 0x1p40}) == 0);
    assert_int_equal(compute_rig_kernel(&gpu, KERNEL).submissions, 4);
    compute_rig_close(&gpu);
}

TEST(a_failure_in_a_later_slice_gives_the_batch_to_the_processor)
{
    compute_rig gpu;

    compute_rig_open(&gpu, 1);
    compute_set_trials(gpu.gpu, (compute_trials){.refused_buffer = 4});
    assert_that(check_sample(&gpu, ordinary) == 0);
    assert_int_equal(compute_rig_info(&gpu).fallbacks, 1);

    compute_set_trials(gpu.gpu, (compute_trials){.lost_submission = 3});
    assert_that(check_sample(&gpu, ordinary) == 0);
    assert_int_equal(compute_rig_info(&gpu).fallbacks, 2);
    compute_rig_close(&gpu);
}

/* Of meshes that are thrown at each other. */
static uint64_t hash_of_crash(scree_context *context)
{
    simulation_desc in_space = IN_SPACE;
    rig scene = {context, simulation_create(context, &in_space, NULL)};
    random_stream stream = {8};

    assert_non_null(scene.sim);

    for (int i = 0; i < 8; i++) {
        vec3 at = {i & 1 ? 0.7 : -0.7, i & 2 ? 0.7 : -0.7, i & 4 ? 0.7 : -0.7};
        body_desc desc = {.state = {.at.position = at, .velocity = scaled(at, -3)}};

        desc.shape = random_specimen(&scene, SPECIMEN_MESH, &stream);
        desc.state.at.rotation = random_attitude(&stream);
        put_body(&scene, desc);
    }

    run_steps(&scene, 40);

    uint64_t hash = simulation_hash(scene.sim);
    simulation_destroy(scene.sim);
    return hash;
}

TEST(a_simulation_has_the_same_hash_even_if_the_device_is_lost)
{
    compute_rig gpu;

    compute_rig_open(&gpu, 2);
    uint64_t hash = hash_of_crash(gpu.plain);

    assert_int_equal(hash_of_crash(gpu.context), hash);
    scree_kernel_info kernel = compute_rig_kernel(&gpu, KERNEL);
    assert_that(kernel.submissions > 5 && kernel.gpu_items > 10 * kernel.cpu_items);

    compute_set_trials(gpu.gpu, (compute_trials){.lost_submission = 5});
    assert_int_equal(hash_of_crash(gpu.context), hash);
    assert_true(compute_rig_info(&gpu).is_lost);
    compute_rig_close(&gpu);
}

TEST(small_batches_stay_on_the_processor)
{
    compute_rig gpu;

    compute_rig_open_with(&gpu, 1, (scree_gpu_desc){0});
    assert_that(check_sample(&gpu, (pair_sample){FEW_PAIRS, 90, 90, 0x1p-20}) == 0);
    assert_int_equal(compute_rig_info(&gpu).submissions, 0);
    compute_rig_close(&gpu);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_shader_settles_ordinary_pairs_in_slices),
        cmocka_unit_test(what_floats_cannot_tell_is_left_undecided),
        cmocka_unit_test(a_failure_in_a_later_slice_gives_the_batch_to_the_processor),
        cmocka_unit_test(a_simulation_has_the_same_hash_even_if_the_device_is_lost),
        cmocka_unit_test(small_batches_stay_on_the_processor),
    };

    return RUN_TESTS(tests);
}
