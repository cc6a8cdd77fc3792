/* Chunks from the GPU have the bits of those from the CPU. */

#include "gpu/support/twin_terrains.h"
#include "support/driving.h"

#include <scree/io.h>
#include <stdlib.h>

/* One device serves all, since opening it and making the pipelines take most of the time. */
static compute_rig rig;

static uint64_t gpu_items(int32_t kernel)
{
    return compute_rig_kernel(&rig, kernel).gpu_items;
}

static void compare_whole(scree_terrain_desc desc, bool has_shader)
{
    uint64_t sampled = gpu_items(SCREE_KERNEL_FIELD), meshed = gpu_items(SCREE_KERNEL_MARCHING_CUBES);
    twin_terrains twins = twin_terrains_create(&rig, desc);

    twins_update(twins);
    uint64_t count = terrain_info_of(twins.on_gpu).meshed_count;

    assert_int_equal(gpu_items(SCREE_KERNEL_MARCHING_CUBES) - meshed, count);
    assert_int_equal(gpu_items(SCREE_KERNEL_FIELD) - sampled, has_shader ? count : 0);
    twin_terrains_destroy(twins);
}

/* The bounds leave chunks of many widths, down to one cell. */
TEST(every_preset_gives_the_same_meshes)
{
    for (int32_t field = SCREE_FIELD_HILLS; field <= SCREE_FIELD_NOISE; field++)
        compare_whole((scree_terrain_desc){.field = field,
                                           .seed = 11 + (uint64_t)field,
                                           .radius = 27,
                                           .cell_size = 0.3,
                                           .min = {-33, -32 + field, -17},
                                           .max = {32, 31, 34}},
                      true);
}

TEST(chunks_at_the_limit_are_the_same)
{
    int32_t far = SCREE_TERRAIN_LIMIT;

    compare_whole((scree_terrain_desc){.field = SCREE_FIELD_PLAIN,
                                       .cell_size = 1.0 / 1048576,
                                       .min = {far - 40, -far, -20},
                                       .max = {far, -far + 40, 20}},
                  true);
}

/* Each cell has any case, walls are one sample thick, and samples reach both ends of their range. */
TEST(white_noise_gives_the_same_meshes)
{
    enum {
        SIDE = 38,
        COUNT = SIDE * SIDE * SIDE
    };
    float *samples = test_allocate(COUNT, sizeof *samples);
    uint8_t *materials = test_allocate(COUNT, 1);
    random_stream random = {7};

    for (size_t i = 0; i < COUNT; i++) {
        samples[i] = ((float)random_below(&random, 2001) - 1000) * (random_below(&random, 4) ? 1 : 0.001F);
        materials[i] = (uint8_t)(85 * random_below(&random, 4));
    }

    compare_whole((scree_terrain_desc){.field = SCREE_FIELD_VOLUME,
                                       .samples = samples,
                                       .materials = materials,
                                       .size = {SIDE, SIDE, SIDE}},
                  false);
    free(samples);
    free(materials);
}

static scree_edit random_edit(random_stream *random, vec3 center, double reach, double radius)
{
    const int32_t ops[] = {SCREE_SUBTRACT, SCREE_ADD, SCREE_SUBTRACT, SCREE_PAINT};
    int32_t op = ops[random_below(random, 4)];
    scree_edit edit = ball_edit(op, random_point_near(random, center, reach), radius);

    return op == SCREE_SUBTRACT ? edit : with_material(1 + random_below(random, 9), edit);
}

TEST(edits_and_their_undoing_give_the_same_meshes)
{
    twin_terrains twins =
        twin_terrains_create(&rig, (scree_terrain_desc){.field = SCREE_FIELD_ASTEROID, .seed = 3});
    random_stream random = {1};
    uint64_t before = twins_update(twins);
    scree_snapshot *on_gpu = scree_snapshot_create(twins.on_gpu, NULL);
    scree_snapshot *on_cpu = scree_snapshot_create(twins.on_cpu, NULL);

    for (int i = 0; i < 8; i++) {
        twins_queue_edit(twins, random_edit(&random, (vec3){0, 0, 0}, 20, 7));
        twins_update(twins);
    }

    assert_int_not_equal(assert_same_terrains(twins), before);
    assert_ok(scree_world_restore(twins.on_gpu, on_gpu, NULL));
    assert_ok(scree_world_restore(twins.on_cpu, on_cpu, NULL));
    assert_int_equal(assert_same_terrains(twins), before);

    scree_snapshot_destroy(on_gpu);
    scree_snapshot_destroy(on_cpu);
    twin_terrains_destroy(twins);
    assert_gpu_meshed_all(&rig);
}

static uint32_t count_levels(scree_world *terrain)
{
    mirror copy = mirror_create(terrain);
    uint64_t widths = 0;

    for (const mirrored_chunk *chunk = NULL; mirror_next(&copy, &chunk);)
        widths |= (uint64_t)(chunk->cell.max.x - chunk->cell.min.x);

    mirror_destroy(&copy);
    return set_bit_count(widths);
}

/* The edits are as far off as the coarser chunks, so seams are closed from the CPU's slabs too. */
static void compare_along_a_walk(scree_terrain_desc desc, vec3 start, vec3 stride)
{
    twin_terrains twins = twin_terrains_create(&rig, desc);
    random_stream random = {5};

    for (int step = 0; step < 2; step++) {
        vec3 at = plus(start, scaled(stride, step));

        twins_set_viewer(twins, (scree_viewer){.at = at, .radius = 260, .detail = 64});
        twins_update(twins);
        assert_that(count_levels(twins.on_gpu) >= 2);

        for (int i = 0; i < 3; i++)
            twins_queue_edit(twins, random_edit(&random, (vec3){0, 0, 0}, 60, 14));
    }

    twin_terrains_destroy(twins);
    assert_gpu_meshed_all(&rig);
}

TEST(levels_of_detail_and_their_seams_are_the_same)
{
    compare_along_a_walk(
        (scree_terrain_desc){.field = SCREE_FIELD_PLAIN, .min = {-90, -90, -90}, .max = {90, 90, 90}},
        (vec3){-120, -120, -120}, (vec3){240, 240, 240});
    compare_along_a_walk((scree_terrain_desc){.seed = 2, .min = {-200, -40, -100}, .max = {200, 60, 60}},
                         (vec3){-70, 40, 70}, (vec3){100, 0, 0});
}

TEST(a_function_has_the_same_seams)
{
    point_field ball = ball_field((vec3){3, 1, 2}, 70);

    compare_along_a_walk(within_cube(-80, 80, field_desc(&ball)), (vec3){100, 0, -60}, (vec3){-180, 60, 120});
}

static uint64_t count_chunks(scree_world *terrain)
{
    return world_info_of(terrain).chunk_count;
}

TEST(a_job_system_and_a_collision_feed_get_the_same_meshes)
{
    twin_terrains twins =
        twin_terrains_create(&rig, (scree_terrain_desc){.field = SCREE_FIELD_PLAIN, .seed = 4});
    scree_box region = cube_around((vec3){0, 0, 0}, 40);
    mirror one = mirror_of_region(twins.on_gpu, region), other = mirror_of_region(twins.on_cpu, region);

    update_backwards_with_gaps(twins.on_gpu, count_chunks);
    update_world(twins.on_cpu);
    mirror_read(&one);
    mirror_read(&other);
    assert_same_chunks(&one, &other);

    mirror_destroy(&one);
    mirror_destroy(&other);
    twin_terrains_destroy(twins);
    assert_gpu_meshed_all(&rig);
}

TEST(public_volumes_give_the_same_meshes)
{
    const char *const names[] = {"volumes/vtk-data/ironProt.nrrd", "volumes/vtk-data/neghip.nrrd",
                                 "volumes/vtk-data/bolt.nrrd",     "volumes/vtk-data/HeadMRVolume.nrrd",
                                 "volumes/vtk-data/headsq.nrrd",   "volumes/mmmm/obj_house1.vox",
                                 "volumes/mmmm/obj_tree1.vox"};

    for (size_t i = 0; i < COUNT_OF(names); i++) {
        test_path path = test_data_path(names[i]);
        scree_source source = {.path = path.text};
        scree_error error = {0};
        twin_terrains twins = {scree_terrain_read(rig.context, &source, NULL, NULL, &error),
                               scree_terrain_read(rig.plain, &source, NULL, NULL, &error)};

        assert_no_error(&error);
        twins_update(twins);
        twin_terrains_destroy(twins);
    }

    assert_gpu_meshed_all(&rig);
}

TEST(the_device_opens)
{
    compute_rig_open(&rig, 2);
}

TEST(validation_had_nothing_to_say)
{
    assert_gpu_meshed_all(&rig);
    compute_rig_close(&rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_device_opens),
        cmocka_unit_test(every_preset_gives_the_same_meshes),
        cmocka_unit_test(chunks_at_the_limit_are_the_same),
        cmocka_unit_test(white_noise_gives_the_same_meshes),
        cmocka_unit_test(edits_and_their_undoing_give_the_same_meshes),
        cmocka_unit_test(levels_of_detail_and_their_seams_are_the_same),
        cmocka_unit_test(a_function_has_the_same_seams),
        cmocka_unit_test(a_job_system_and_a_collision_feed_get_the_same_meshes),
        cmocka_unit_test(public_volumes_give_the_same_meshes),
        cmocka_unit_test(validation_had_nothing_to_say),
    };

    return RUN_TESTS(tests);
}
