/* Collision feeds: full detail in their regions after each update, whatever the viewers do. */

#include "core/space.h"
#include "support/terrain/terrains.h"

static const scree_noise_desc bumps = {.octaves = 2, .wavelength = 16, .relief = 8};

static scree_terrain_desc bumpy_desc(uint32_t budget)
{
    return within_cube(-90, 90,
                       (scree_terrain_desc){.field = SCREE_FIELD_NOISE, .noise = &bumps, .budget = budget});
}

static const mirrored_chunk *chunk_with_cell(const mirror *copy, scree_box cell)
{
    for (const mirrored_chunk *chunk = NULL; mirror_next(copy, &chunk);)
        if (taxicab_norm(minus(chunk->cell.min, cell.min)) + taxicab_norm(minus(chunk->cell.max, cell.max)) ==
            0)
            return chunk;

    return NULL;
}

/* It holds just the meshes of the whole terrain that the region meets. */
static void assert_holds_region(mirror *physics, const mirror *whole, scree_box region)
{
    uint32_t expected_count = 0, count = 0;

    mirror_read(physics);

    for (const mirrored_chunk *chunk = NULL; mirror_next(whole, &chunk);) {
        if (!boxes_touch(&chunk->cell, &region))
            continue;

        const mirrored_chunk *held = chunk_with_cell(physics, chunk->cell);

        assert_that(held != NULL);
        assert_same_mesh(held->mesh, chunk->mesh);
        expected_count++;
    }

    for (const mirrored_chunk *chunk = NULL; mirror_next(physics, &chunk);)
        count += mesh_data_of(chunk->mesh).triangle_count > 0;

    assert_int_equal(count, expected_count);
}

TEST(each_feed_holds_its_region_at_full_detail_after_each_update)
{
    scree_terrain_desc desc = bumpy_desc(1);
    scree_world *terrain = new_terrain(&desc), *twin = new_whole_terrain(bumpy_desc(0));
    scree_box regions[2] = {cube_around((vec3){0}, 20), cube_around((vec3){9, 0, 0}, 5)};
    mirror physics[2] = {mirror_of_region(terrain, regions[0]), mirror_of_region(terrain, regions[1])};
    mirror whole = mirror_create(twin);
    random_stream random = {6};
    uint32_t held_count = 0;

    for (uint32_t step = 0; step < 40; step++) {
        scree_box *region = &regions[step % 2];
        vec3 center = random_point_near(&random, (vec3){0}, 80);

        center.y /= 8;

        if (step % 3 != 2) {
            *region = cube_around(center, random_between(&random, 1, 30));
            assert_ok(scree_feed_set_region(physics[step % 2].feed, 0, region, NULL));
        }

        scree_edit dig = ball_edit(SCREE_SUBTRACT, box_center(*region), 5);

        set_viewer(terrain, 0,
                   (scree_viewer){.at = random_point_near(&random, (vec3){0}, 300), .radius = 300});
        apply_edit(terrain, dig);
        apply_edit(twin, dig);
        mirror_read(&whole);

        for (int i = 0; i < 2; i++)
            assert_holds_region(&physics[i], &whole, regions[i]);

        held_count += physics[0].chunk_count;
    }

    assert_true(held_count > 100);
    mirror_destroy(&physics[0]);
    mirror_destroy(&physics[1]);
    mirror_destroy(&whole);
    scree_world_destroy(terrain);
    scree_world_destroy(twin);
}

TEST(a_region_works_in_a_whole_terrain_and_outlasts_a_viewer)
{
    scree_world *terrain = new_whole_terrain(bumpy_desc(0));
    scree_box region = cube_around((vec3){10, 0, 10}, 15);
    mirror whole = mirror_create(terrain), physics = mirror_of_region(terrain, region);

    for (int step = 0; step < 3; step++) {
        if (step == 1)
            set_viewer(terrain, 0, (scree_viewer){.at = {400, 0, 0}, .radius = 600});
        else
            remove_viewer(terrain, 0);

        update_world(terrain);
        assert_holds_region(&physics, &whole, region);
        assert_true(physics.chunk_count > 0);
    }

    mirror_destroy(&whole);
    mirror_destroy(&physics);
    scree_world_destroy(terrain);
}

TEST(viewers_and_regions_do_not_disturb_each_other)
{
    scree_world *terrain = new_terrain(&(scree_terrain_desc){.field = SCREE_FIELD_NOISE, .noise = &bumps});
    scree_frustum everything = {.view_projection = {[0] = 1e-6, [5] = 1e-6, [10] = 1e-6, [15] = 1},
                                .depth_from_minus_one = true};
    mirror drawn = mirror_create(terrain);

    set_viewer(terrain, 0, (scree_viewer){.radius = 200, .detail = 64});
    update_world(terrain);
    mirror_read(&drawn);

    mirror physics = mirror_of_region(terrain, (scree_box){{-20, -20, -20}, {400, 20, 20}});

    update_world(terrain);
    assert_true(mirror_read(&physics) > 20);
    assert_int_equal(mirror_read(&drawn), 0);
    assert_int_equal(skin_hash_of(terrain), survey_mirror(&drawn, NULL).hash);
    assert_int_equal(scree_world_query_frustum(terrain, &everything, NULL, 0, NULL), drawn.chunk_count);

    set_viewer(terrain, 0, (scree_viewer){.at = {300, 0, 0}, .radius = 100});
    update_world(terrain);
    assert_int_equal(mirror_read(&physics), 0);

    assert_ok(scree_feed_set_region(physics.feed, 0, NULL, NULL));
    update_world(terrain);
    mirror_read(&physics);
    assert_int_equal(physics.chunk_count, 0);

    mirror_destroy(&drawn);
    mirror_destroy(&physics);
    scree_world_destroy(terrain);
}

TEST(the_collider_of_a_chunk_is_its_mesh)
{
    scree_world *terrain = new_terrain(&(scree_terrain_desc){.field = SCREE_FIELD_NOISE, .noise = &bumps});
    mirror physics = mirror_of_region(terrain, cube_around((vec3){0}, 10));
    const mirrored_chunk *chunk = NULL;
    scree_error error = {0};

    update_world(terrain);
    mirror_read(&physics);
    assert_that(mirror_next(&physics, &chunk));
    assert_null(scree_collider_create(terrain, chunk->id, &error));
    assert_error(&error, SCREE_UNSUPPORTED);

    mirror_destroy(&physics);
    scree_world_destroy(terrain);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_feed_holds_its_region_at_full_detail_after_each_update),
        cmocka_unit_test(a_region_works_in_a_whole_terrain_and_outlasts_a_viewer),
        cmocka_unit_test(viewers_and_regions_do_not_disturb_each_other),
        cmocka_unit_test(the_collider_of_a_chunk_is_its_mesh),
    };

    return RUN_TESTS(tests);
}
