/* Which chunks go to the GPU, what that holds in memory, and what happens when it fails. */

#include "gpu/compute/state.h"
#include "gpu/support/twin_terrains.h"

#include <string.h>

/* Twelve chunks, which make one batch on one thread. */
static const scree_terrain_desc sponge = {
    .field = SCREE_FIELD_PLAIN, .seed = 9, .min = {-40, -12, -12}, .max = {30, 12, 12}};

static scree_kernel_info marching_of(const compute_rig *rig)
{
    return compute_rig_kernel(rig, SCREE_KERNEL_MARCHING_CUBES);
}

/* One of them changes something, whatever is there. */
static void dig_and_fill(twin_terrains twins, vec3 at)
{
    twins_queue_edit(twins, ball_edit(SCREE_SUBTRACT, at, 3));
    twins_queue_edit(twins, with_material(3, ball_edit(SCREE_ADD, at, 1.5)));
}

TEST(small_updates_stay_on_the_cpu_and_dig_in_the_gpus_chunks)
{
    compute_rig rig;
    compute_rig_open_with(&rig, 1, (scree_gpu_desc){.min_job_size = 40000});
    twin_terrains twins = twin_terrains_create(&rig, sponge);

    twins_update(twins);
    assert_int_equal(marching_of(&rig).gpu_items, 12);
    assert_int_equal(marching_of(&rig).submissions, 1);

    /* The first samples the chunk again, and the rest splice slices into its mesh. */
    for (uint32_t i = 0; i < 3; i++) {
        dig_and_fill(twins, (vec3){-24.0 + 7 * i, 6, 6});
        twins_update(twins);
        assert_int_equal(marching_of(&rig).cpu_items, i + 1);
    }

    assert_int_equal(marching_of(&rig).gpu_items, 12);

    /* The GPU is given the samples that the CPU has kept. */
    twins_queue_edit(twins, cuboid_edit(SCREE_SUBTRACT, (vec3){-38, -3, -3}, (vec3){28, 3, 3}));
    twins_update(twins);
    assert_int_equal(marching_of(&rig).gpu_items, 24);

    dig_and_fill(twins, (vec3){15, -7, -7});
    twins_update(twins);
    assert_int_equal(compute_rig_info(&rig).fallbacks, 0);

    twin_terrains_destroy(twins);
    compute_rig_close(&rig);
}

/* With edits in some chunks, so that the batch has both kinds. */
static void mesh_sponge(const compute_rig *rig)
{
    twin_terrains twins = twin_terrains_create(rig, sponge);

    dig_and_fill(twins, (vec3){10, 0, 0});
    twins_update(twins);
    twin_terrains_destroy(twins);
}

TEST(an_output_that_is_too_small_is_grown)
{
    compute_rig rig;
    compute_rig_open(&rig, 1);

    mesh_sponge(&rig);
    assert_int_equal(marching_of(&rig).repeats, 0);

    compute_set_trials(rig.gpu, (compute_trials){.tiny_outputs = true});
    mesh_sponge(&rig);
    assert_int_equal(marching_of(&rig).repeats, 1);
    assert_int_equal(compute_rig_kernel(&rig, SCREE_KERNEL_FIELD).submissions, 2);

    assert_gpu_meshed_all(&rig);
    compute_rig_close(&rig);
}

TEST(the_cpu_takes_over_from_a_gpu_without_memory)
{
    compute_rig rig;
    uint32_t refused = 0;

    compute_rig_open(&rig, 1);

    while (marching_of(&rig).gpu_items == 0) {
        assert_int_equal(compute_rig_info(&rig).fallbacks, refused);
        assert_int_equal(marching_of(&rig).cpu_items, 12 * refused);

        compute_set_trials(rig.gpu, (compute_trials){.tiny_outputs = true, .refused_buffer = ++refused});
        mesh_sponge(&rig);
    }

    assert_that(refused > 10);
    compute_rig_close(&rig);
}

/* Vulkan promises only four. That is enough for the field, so the job fails halfway through its commands. */
TEST(the_cpu_takes_over_from_a_gpu_that_binds_too_few_buffers)
{
    compute_rig rig;
    compute_rig_open(&rig, 1);

    rig.gpu->device->properties.limits.maxPerStageDescriptorStorageBuffers = 4;
    mesh_sponge(&rig);

    scree_gpu_info info = compute_rig_info(&rig);
    assert_false(info.is_lost);
    assert_int_equal(info.fallbacks, 1);
    assert_non_null(strstr(info.fallback_cause, "this GPU allows 4"));
    assert_int_equal(marching_of(&rig).gpu_items, 0);
    assert_int_equal(marching_of(&rig).cpu_items, 12);

    compute_rig_close(&rig);
}

TEST(the_cpu_takes_over_from_a_lost_device)
{
    compute_rig rig;
    compute_rig_open(&rig, 1);

    scree_terrain_desc longer = sponge;
    longer.max[0] = 700;

    twin_terrains twins = twin_terrains_create(&rig, longer);
    compute_set_trials(rig.gpu, (compute_trials){.lost_submission = 2});
    twins_update(twins);

    scree_kernel_info marching = marching_of(&rig);
    assert_that(compute_rig_info(&rig).is_lost);
    assert_int_equal(compute_rig_info(&rig).fallbacks, 1);
    assert_that(marching.gpu_items > 0 && marching.cpu_items > marching.gpu_items);
    assert_int_equal(marching.gpu_items + marching.cpu_items, terrain_info_of(twins.on_gpu).meshed_count);

    dig_and_fill(twins, (vec3){0, 0, 0});
    twins_update(twins);
    assert_int_equal(marching_of(&rig).gpu_items, marching.gpu_items);

    twin_terrains_destroy(twins);
    compute_rig_close(&rig);
}

/* Some of the refusals come after the GPU's first surfaces have been taken. */
TEST(an_update_without_host_memory_loses_nothing)
{
    compute_rig rig;
    bool was_refused = true;

    compute_rig_open(&rig, 1);
    mesh_sponge(&rig);

    for (uint64_t passed = 0; was_refused; passed++) {
        twin_terrains twins = twin_terrains_create(&rig, within_cube(-1, 33, sponge));
        uint64_t refusals = rig.allocator.refusals;

        dig_and_fill(twins, (vec3){30, 30, 30});
        test_allocator_refuse_after(&rig.allocator, passed);
        scree_status status = scree_world_update(twins.on_gpu, NULL);
        test_allocator_stop_refusing(&rig.allocator);

        was_refused = rig.allocator.refusals > refusals;
        assert_that(status == SCREE_OK || (status == SCREE_OUT_OF_MEMORY && was_refused));
        twins_update(twins);
        twin_terrains_destroy(twins);
    }

    assert_that(compute_rig_info(&rig).fallbacks > 0);
    compute_rig_close(&rig);
}

/* A collision region moves along a bar of noise, which is thin so that a software driver is quick. */
TEST(ten_thousand_chunks_leave_memory_flat)
{
    compute_rig rig;
    compute_rig_open(&rig, 1);

    scree_terrain_desc bar = {.field = SCREE_FIELD_NOISE,
                              .noise = &(scree_noise_desc){.octaves = 1, .wavelength = 8},
                              .max = {1 << 20, 4, 4},
                              .budget = 1}; /* so that it is not loaded whole */
    scree_world *terrain = scree_terrain_create(rig.context, &bar, NULL);
    scree_feed *feed = scree_feed_create_collision(terrain, NULL);
    uint64_t early_peak = 0, triangle_count = 0;

    for (uint32_t step = 1; marching_of(&rig).gpu_items < 10000; step++) {
        scree_box region = {{4096.0 * step, 0, 0}, {4096.0 * step + 2000, 4, 4}};

        assert_ok(scree_feed_set_region(feed, 0, &region, NULL));
        update_world(terrain);

        for (scree_change change; scree_feed_next(feed, &change);)
            triangle_count += change.mesh ? mesh_data_of(change.mesh).triangle_count : 0;

        if (marching_of(&rig).gpu_items <= 500)
            early_peak = compute_rig_info(&rig).peak_bytes;
    }

    assert_that(early_peak > 0 && triangle_count > 1000000);
    assert_int_equal(compute_rig_info(&rig).peak_bytes, early_peak);
    assert_int_equal(compute_rig_kernel(&rig, SCREE_KERNEL_FIELD).gpu_items, marching_of(&rig).gpu_items);
    assert_gpu_meshed_all(&rig);

    scree_feed_destroy(feed);
    scree_world_destroy(terrain);
    compute_rig_close(&rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(small_updates_stay_on_the_cpu_and_dig_in_the_gpus_chunks),
        cmocka_unit_test(an_output_that_is_too_small_is_grown),
        cmocka_unit_test(the_cpu_takes_over_from_a_gpu_without_memory),
        cmocka_unit_test(the_cpu_takes_over_from_a_gpu_that_binds_too_few_buffers),
        cmocka_unit_test(the_cpu_takes_over_from_a_lost_device),
        cmocka_unit_test(an_update_without_host_memory_loses_nothing),
        cmocka_unit_test(ten_thousand_chunks_leave_memory_flat),
    };

    return RUN_TESTS(tests);
}
