/* Chunks around viewers: levels of detail, budgets, and streaming. */

#include "support/terrain/terrains.h"

/* Ridges and hollows that repeat every 64 cells along X and Z. */
static double distance_to_waves(vec3 point, const double *numbers)
{
    double x = fabs(point.x - 64 * floor(point.x / 64) - 32),
           z = fabs(point.z - 64 * floor(point.z / 64) - 32);

    return point.y - numbers[0] - (x * z / 50 + x / 3 - z / 2);
}

static scree_world *new_floor(const point_field *floor, uint32_t budget)
{
    scree_terrain_desc desc = field_desc(floor);

    desc.max_slope = 2.5;
    desc.budget = budget;
    return new_terrain(&desc);
}

static double width_of(const mirrored_chunk *chunk)
{
    return largest_magnitude(box_size(chunk->cell));
}

static double distance_to_box(vec3 point, scree_box box)
{
    vec3 below = minus(box.min, point), above = minus(point, box.max);

    return length_of((vec3){greater(0, greater(below.x, above.x)), greater(0, greater(below.y, above.y)),
                            greater(0, greater(below.z, above.z))});
}

/* A bit for each level of detail. */
static uint32_t levels_in(const mirror *copy)
{
    uint32_t levels = 0;

    for (const mirrored_chunk *chunk = NULL; mirror_next(copy, &chunk);)
        levels |= (uint32_t)(width_of(chunk) / SCREE_CHUNK_CELLS);

    return levels;
}

static skin_survey survey_update(mirror *drawn, const scree_viewer *viewers, uint32_t viewer_count)
{
    update_world(drawn->world);
    mirror_read(drawn);
    return assert_sound_skin(
        survey_mirror(drawn, &(skin_options){.viewers = viewers, .viewer_count = viewer_count}));
}

/* Thin rods along each axis and a slanting one, which cross many borders between levels for few triangles. */
static double distance_to_rods(vec3 point, const double *numbers)
{
    double along = greater(largest_magnitude(point), fabs(dot(point, (vec3){0.48, 0.64, -0.6})));
    double square = dot(point, point);

    return greater(sqrt(greater(square - along * along, 0)) - numbers[0], along - numbers[1]);
}

/* All of the shape is in view, so no edge at all may be open, however little of it the budget has refined. */
static void roam(uint32_t budget, uint32_t viewer_count, uint32_t step_count)
{
    point_field rods = {.distance = distance_to_rods, .numbers = {3.3, 150}};
    scree_terrain_desc desc = field_desc(&rods);
    scree_viewer viewers[3] = {{.radius = 900, .detail = 64}, {.radius = 20}, {.radius = 150, .detail = 70}};
    random_stream random = {budget};
    uint32_t levels = 0;

    desc.budget = budget;
    desc.max_slope = 1;

    scree_world *terrain = new_terrain(&desc);
    mirror drawn = mirror_create(terrain);

    set_viewer(terrain, 0, viewers[0]);
    settle_terrain(terrain);

    for (uint32_t step = 0; step < step_count; step++) {
        for (uint32_t i = 0; i < viewer_count; i++) {
            bool jumps = random_below(&random, 12) == 0;

            viewers[i].at = random_point_near(&random, jumps ? (vec3){0} : viewers[i].at, jumps ? 250 : 20);
            set_viewer(terrain, i, viewers[i]);
        }

        if (step % 3 == 0)
            queue_edit(terrain, ball_edit(step % 2 ? SCREE_ADD : SCREE_SUBTRACT,
                                          random_point_near(&random, (vec3){32.0 * (step % 5), 0, 0}, 4), 3));

        assert_true(survey_update(&drawn, NULL, 0).volume > 0);
        levels |= levels_in(&drawn);
    }

    assert_int_equal(levels & 7, 7);
    mirror_destroy(&drawn);
    scree_world_destroy(terrain);
}

TEST(the_surface_is_closed_after_each_update_of_a_roaming_viewer)
{
    roam(0, 1, 20);
    roam(1, 1, 60);
    roam(7, 1, 40);
}

TEST(the_surface_is_closed_after_each_update_of_several_viewers)
{
    roam(0, 3, 15);
    roam(2, 3, 40);
    roam(30, 3, 20);
}

/* Samples of -1, 0 and 1 in a cube around the origin, where chunks of all levels have a corner. */
static double distance_to_static(vec3 point, const double *numbers)
{
    random_stream random = {(uint64_t)(int64_t)dot(point, (vec3){1, 1000, 1000000})};
    double beyond = largest_magnitude(point) - numbers[0];

    return beyond > 0 ? 2 * beyond - 1 : random_below(&random, 3) - 1.0;
}

/* A bit for each octant whose chunk is this wide. */
static uint32_t octants_with_width(const mirror *copy, double width)
{
    uint32_t octants = 0;

    for (const mirrored_chunk *chunk = NULL; mirror_next(copy, &chunk);) {
        vec3 center = box_center(chunk->cell);
        octants |= (uint32_t)(width_of(chunk) == width)
                   << ((center.x > 0) + 2 * (center.y > 0) + 4 * (center.z > 0));
    }

    return octants;
}

/* Two viewers keep the eight chunks around the origin one level coarser. Each further one refines just one of
   them, and they come and go in Gray's code. */
static void arrange_levels(uint32_t level, uint32_t arrangement_count)
{
    double scale = 1 << level;
    point_field noise = {.distance = distance_to_static, .numbers = {5 * scale}};
    scree_terrain_desc desc = field_desc(&noise);

    desc.max_slope = 2;

    scree_world *terrain = new_terrain(&desc);
    mirror drawn = mirror_create(terrain);

    set_viewer(terrain, 8, (scree_viewer){{140 * scale, 0, 0}, 200 * scale, 64});
    set_viewer(terrain, 9, (scree_viewer){{-140 * scale, 0, 0}, 200 * scale, 64});

    for (uint32_t step = 0; step < arrangement_count; step++) {
        uint32_t refined = step ^ step >> 1;

        for (uint32_t i = 0; i < 8; i++) {
            vec3 at = {i & 1 ? 100 : -100, i & 2 ? 100 : -100, i & 4 ? 100 : -100};

            if (refined >> i & 1)
                set_viewer(terrain, i, (scree_viewer){scaled(at, scale), 200 * scale, 64});
            else
                remove_viewer(terrain, i);
        }

        survey_update(&drawn, NULL, 0);
        assert_int_equal(octants_with_width(&drawn, scale * SCREE_CHUNK_CELLS), refined);
        assert_int_equal(octants_with_width(&drawn, 2 * scale * SCREE_CHUNK_CELLS), 255 - refined);
    }

    mirror_destroy(&drawn);
    scree_world_destroy(terrain);
}

TEST(random_samples_are_closed_and_manifold_across_every_arrangement_of_levels)
{
    arrange_levels(0, 256);
    arrange_levels(2, 16);
}

TEST(short_sighted_viewers_that_outrun_the_budget_leave_no_overlap_and_in_the_end_no_hole)
{
    point_field waves = {.distance = distance_to_waves};
    scree_world *terrain = new_floor(&waves, 4);
    scree_viewer viewers[2] = {{.radius = 140, .detail = 64}, {.radius = 25}};
    mirror drawn = mirror_create(terrain);
    random_stream random = {7};

    for (int step = 1; step <= 24; step++) {
        for (uint32_t i = 0; i < 2; i++) {
            viewers[i].at = random_point_near(&random, viewers[0].at, 90);
            viewers[i].at.y = random_between(&random, -10, i == 0 ? 120 : 10);
            set_viewer(terrain, i, viewers[i]);
        }

        update_world(terrain);
        mirror_read(&drawn);

        for (const mirrored_chunk *chunk = NULL; mirror_next(&drawn, &chunk);)
            for (const mirrored_chunk *other = NULL; mirror_next(&drawn, &other);)
                assert_true(other == chunk || distance_to_box(box_center(chunk->cell), other->cell) > 0);

        if (step % 6 == 0) {
            settle_terrain(terrain);
            assert_true(survey_update(&drawn, viewers, 2).triangle_count > 0);
        }
    }

    mirror_destroy(&drawn);
    scree_world_destroy(terrain);
}

TEST(hills_have_no_crack_within_the_radius_of_a_moving_viewer)
{
    scree_world *terrain = new_terrain(&(scree_terrain_desc){.seed = 3, .cell_size = 0.3});
    scree_viewer viewer = {.at = {0, 20, 0}, .radius = 45, .detail = 1};
    mirror drawn = mirror_create(terrain);

    for (int step = 0; step < 3; step++) {
        viewer.at = plus(viewer.at, (vec3){7, -3, -5});
        set_viewer(terrain, 0, viewer);
        assert_true(survey_update(&drawn, &viewer, 1).triangle_count > 10000);
    }

    mirror_destroy(&drawn);
    scree_world_destroy(terrain);
}

TEST(detail_falls_with_distance_and_the_view_ends_near_its_radius)
{
    point_field floor = floor_field(5.5);
    scree_world *terrain = new_floor(&floor, 0);
    scree_viewer viewer = {.at = {-1000.5, 9, 333}, .radius = 1000, .detail = 80};
    mirror drawn = mirror_create(terrain);

    set_viewer(terrain, 0, viewer);
    assert_true(survey_update(&drawn, &viewer, 1).area > 3.14 * viewer.radius * viewer.radius);

    for (const mirrored_chunk *chunk = NULL; mirror_next(&drawn, &chunk);) {
        double distance = distance_to_box(viewer.at, chunk->cell),
               scale = width_of(chunk) / SCREE_CHUNK_CELLS;

        assert_true(scale == 1 || distance >= viewer.detail * scale / 2);
        assert_true(distance < 4 * viewer.detail * scale && distance < 2 * viewer.radius);
    }

    remove_viewer(terrain, 0);
    assert_int_equal(survey_update(&drawn, NULL, 0).triangle_count, 0);
    assert_int_equal(world_info_of(terrain).chunk_count, 0);
    mirror_destroy(&drawn);
    scree_world_destroy(terrain);
}

/* A coarse level may know no more of an edit than its signs, so the radius is true to a part of its step. */
TEST(a_large_edit_shows_at_every_level)
{
    scree_world *terrain = new_terrain(&(scree_terrain_desc){.field = SCREE_FIELD_EMPTY});
    mirror drawn = mirror_create(terrain);
    double unit_ball = 4.18879;

    queue_edit(terrain, with_material(3, ball_edit(SCREE_ADD, (vec3){3, 5, 7}, 80)));

    for (uint32_t level = 0; level <= 4; level++) {
        set_viewer(terrain, 0, (scree_viewer){.at = {64 << level, 0, 0}, .radius = 5000, .detail = 64});
        assert_near(cbrt(survey_update(&drawn, NULL, 0).volume / unit_ball), 80, 0.25 * (1 << level));
        assert_true(levels_in(&drawn) >> level & 1);
    }

    queue_edit(terrain, cuboid_edit(SCREE_SUBTRACT, (vec3){-90, -90, -90}, (vec3){90, 5, 90}));
    assert_near(cbrt(2 * survey_update(&drawn, NULL, 0).volume / unit_ball), 80, 0.25 * 16);

    for (const mirrored_chunk *chunk = NULL; mirror_next(&drawn, &chunk);)
        assert_int_equal(mesh_data_of(chunk->mesh).materials[0], 3);

    mirror_destroy(&drawn);
    scree_world_destroy(terrain);
}

TEST(a_flight_on_a_small_budget_keeps_the_horizon_and_the_budget)
{
    const uint32_t budget = 4, update_count = 100;
    point_field floor = floor_field(5.5);
    scree_world *terrain = new_floor(&floor, budget);
    scree_viewer viewer = {.at = {0, 9, 0}, .radius = 600, .detail = 64};

    set_viewer(terrain, 0, viewer);
    settle_terrain(terrain);

    uint64_t start = terrain_info_of(terrain).meshed_count, before = start;

    for (uint32_t i = 0; i < update_count; i++) {
        viewer.at.x += 10;
        set_viewer(terrain, 0, viewer);
        update_world(terrain);
        assert_in_range(terrain_info_of(terrain).meshed_count - before, 0, budget + 25);
        before = terrain_info_of(terrain).meshed_count;
    }

    scree_ray ahead = {.from = {viewer.at.x + 400, 50, 7}, .direction = {0, -1, 0}};

    assert_in_range(before - start, 1, budget * update_count + 25);
    assert_int_not_equal(hit_of(terrain, ahead).chunk, 0);
    scree_world_destroy(terrain);
}

TEST(a_flat_height_map_is_still_there_from_far_away)
{
    static float heights[257 * 257];

    for (size_t i = 0; i < COUNT_OF(heights); i++)
        heights[i] = 20;

    scree_world *terrain = new_terrain(
        &(scree_terrain_desc){.field = SCREE_FIELD_HEIGHTS, .samples = heights, .size = {257, 0, 257}});

    set_viewer(terrain, 0, (scree_viewer){.at = {128, 900, 128}, .radius = 2000});
    update_world(terrain);
    assert_true(assert_sound_skin(survey_world(terrain, NULL)).area > 2 * 240 * 240);
    scree_world_destroy(terrain);
}

TEST(a_terrain_larger_than_its_budget_is_not_loaded_whole)
{
    scree_world *planet = new_terrain(&(scree_terrain_desc){.field = SCREE_FIELD_PLANET, .budget = 8});
    scree_world *rock =
        new_terrain(&(scree_terrain_desc){.field = SCREE_FIELD_ASTEROID, .radius = 16, .budget = 8});

    update_world(planet);
    update_world(rock);
    assert_int_equal(terrain_info_of(planet).meshed_count, 0);
    assert_true(terrain_info_of(rock).is_whole);
    scree_world_destroy(planet);
    scree_world_destroy(rock);
}

TEST(a_budget_spreads_the_work_nearest_first_and_ends_in_the_same_view)
{
    static const uint32_t budgets[] = {1, 16};

    point_field floor = floor_field(5.5);
    scree_viewer viewer = {.at = {40, 9, -70}, .radius = 300, .detail = 128};
    scree_world *at_once = new_floor(&floor, 0);

    set_viewer(at_once, 0, viewer);
    assert_false(terrain_info_of(at_once).is_settled);
    assert_int_equal(settle_terrain(at_once), 1);

    for (size_t i = 0; i < COUNT_OF(budgets); i++) {
        scree_world *terrain = new_floor(&floor, budgets[i]);
        scree_feed *feed = scree_feed_create(terrain, NULL);
        uint32_t update_count = 0;
        double furthest = 0;

        for (set_viewer(terrain, 0, viewer); !terrain_info_of(terrain).is_settled; update_count++) {
            uint64_t before = terrain_info_of(terrain).meshed_count;
            double furthest_before = furthest;

            update_world(terrain);

            /* One split makes eight chunks, and changes the seams of up to eighteen neighbours. */
            assert_in_range(terrain_info_of(terrain).meshed_count - before, 0, budgets[i] + 26);
            assert_in_range(update_count, 0, 2000);

            for (scree_change change; scree_feed_next(feed, &change);) {
                if (change.kind == SCREE_CHUNK_ADDED && box_size(change.bounds).x == SCREE_CHUNK_CELLS) {
                    double distance = distance_to_box(viewer.at, change.bounds);

                    /* Chunks come eight at a time, so they are in order to within a diagonal. */
                    assert_true(distance > furthest_before - 2 * SCREE_CHUNK_CELLS);
                    furthest = greater(furthest, distance);
                }
            }
        }

        assert_true(update_count > 5 && furthest > 100);
        assert_int_equal(skin_hash_of(terrain), skin_hash_of(at_once));
        scree_world_destroy(terrain);
    }

    scree_world_destroy(at_once);
}

TEST(a_settled_terrain_does_no_work)
{
    point_field floor = floor_field(5.5);
    scree_world *terrain = new_floor(&floor, 20);
    mirror drawn = mirror_create(terrain);

    set_viewer(terrain, 9, (scree_viewer){.radius = 200});
    settle_terrain(terrain);
    assert_true(mirror_read(&drawn) > 0);

    uint64_t meshed_count = terrain_info_of(terrain).meshed_count;

    set_viewer(terrain, 9, (scree_viewer){.radius = 200});
    queue_edit(terrain, ball_edit(SCREE_SUBTRACT, (vec3){1e6, 5, 0}, 4));
    assert_int_equal(settle_terrain(terrain), 1);
    assert_int_equal(terrain_info_of(terrain).meshed_count, meshed_count);
    assert_int_equal(mirror_read(&drawn), 0);

    set_viewer(terrain, 9, (scree_viewer){.at = {500, 0, 0}, .radius = 200});
    assert_false(terrain_info_of(terrain).is_settled);
    mirror_destroy(&drawn);
    scree_world_destroy(terrain);
}

TEST(memory_stays_flat_on_a_long_flight)
{
    static const uint32_t budgets[] = {0, 3};

    for (size_t i = 0; i < COUNT_OF(budgets); i++) {
        scree_context *context =
            scree_context_create(SCREE_API_VERSION, &(scree_context_desc){.threads = 1}, NULL);
        scree_noise_desc noise = {.octaves = 1, .ground = 16, .relief = 4};
        scree_terrain_desc desc = {.field = SCREE_FIELD_NOISE, .noise = &noise, .budget = budgets[i]};
        scree_world *terrain = scree_terrain_create(context, &desc, NULL);
        scree_context_info early = {0}, late = {0};

        /* A feed that nobody reads must not grow either. */
        assert_non_null(scree_feed_create(terrain, NULL));

        for (int step = 0; step < 600; step++) {
            set_viewer(terrain, 0, (scree_viewer){.at = {37.0 * step, 16, -11.0 * step}, .radius = 70});
            update_world(terrain);
            assert_ok(scree_context_get_info(context, step < 100 ? &early : &late, NULL));
        }

        assert_true(terrain_info_of(terrain).meshed_count > 1000);
        assert_in_range(late.peak_bytes, 1, early.peak_bytes + early.peak_bytes / 4);
        scree_world_destroy(terrain);
        scree_context_destroy(context);
    }
}

TEST(a_repeating_field_has_the_same_mesh_a_billion_cells_out)
{
    const vec3 shifts[] = {{0, 0, 0}, {0x1p20 * 954, -0x1p20 * 954, -0x1p20 * 1000}};
    uint64_t hashes[2];

    for (size_t i = 0; i < COUNT_OF(shifts); i++) {
        point_field waves = {.distance = distance_to_waves, .numbers = {shifts[i].y}};
        scree_world *terrain = new_floor(&waves, 0);
        scree_viewer viewer = {.at = plus(shifts[i], (vec3){5.25, 9, -3}), .radius = 200, .detail = 64};

        set_viewer(terrain, 0, viewer);
        queue_edit(terrain, ball_edit(SCREE_SUBTRACT, plus(shifts[i], (vec3){1.25, 12, 0.5}), 6.3));
        update_world(terrain);

        skin_survey survey = assert_sound_skin(survey_world(terrain, &(skin_options){shifts[i], &viewer, 1}));

        assert_true(survey.triangle_count > 50000);
        hashes[i] = survey.hash;
        scree_world_destroy(terrain);
    }

    assert_int_equal(hashes[0], hashes[1]);
}

TEST(the_surface_is_closed_at_the_limit_of_the_terrain)
{
    point_field floor = floor_field(5.5);
    scree_world *terrain = new_floor(&floor, 0);
    scree_viewer viewer = {.at = {SCREE_TERRAIN_LIMIT, 0, -SCREE_TERRAIN_LIMIT}, .radius = 150, .detail = 64};
    mirror drawn = mirror_create(terrain);

    set_viewer(terrain, 0, viewer);
    assert_true(survey_update(&drawn, &viewer, 1).triangle_count > 0);
    assert_true(sample_at(terrain, plus(viewer.at, (vec3){-2, 0, 2})).is_solid);
    assert_false(sample_at(terrain, plus(viewer.at, (vec3){2, 0, 2})).is_solid);
    mirror_destroy(&drawn);
    scree_world_destroy(terrain);
}

TEST(a_bounded_terrain_is_whole_just_while_it_has_no_viewer)
{
    scree_world *terrain = new_whole_terrain((scree_terrain_desc){.field = SCREE_FIELD_ASTEROID});
    uint64_t hash = skin_hash_of(terrain), triangle_count = world_info_of(terrain).triangle_count;

    set_viewer(terrain, 0, (scree_viewer){.at = {500, 0, 0}, .radius = 1000});
    update_world(terrain);
    assert_in_range(assert_sound_skin(survey_world(terrain, NULL)).triangle_count, 1, triangle_count / 10);
    assert_true(!terrain_info_of(terrain).is_whole && terrain_info_of(terrain).volume == 0);

    remove_viewer(terrain, 0);
    update_world(terrain);
    assert_true(terrain_info_of(terrain).is_whole);
    assert_int_equal(skin_hash_of(terrain), hash);
    scree_world_destroy(terrain);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_surface_is_closed_after_each_update_of_a_roaming_viewer),
        cmocka_unit_test(the_surface_is_closed_after_each_update_of_several_viewers),
        cmocka_unit_test(random_samples_are_closed_and_manifold_across_every_arrangement_of_levels),
        cmocka_unit_test(
            short_sighted_viewers_that_outrun_the_budget_leave_no_overlap_and_in_the_end_no_hole),
        cmocka_unit_test(hills_have_no_crack_within_the_radius_of_a_moving_viewer),
        cmocka_unit_test(detail_falls_with_distance_and_the_view_ends_near_its_radius),
        cmocka_unit_test(a_large_edit_shows_at_every_level),
        cmocka_unit_test(a_flight_on_a_small_budget_keeps_the_horizon_and_the_budget),
        cmocka_unit_test(a_flat_height_map_is_still_there_from_far_away),
        cmocka_unit_test(a_terrain_larger_than_its_budget_is_not_loaded_whole),
        cmocka_unit_test(a_budget_spreads_the_work_nearest_first_and_ends_in_the_same_view),
        cmocka_unit_test(a_settled_terrain_does_no_work),
        cmocka_unit_test(memory_stays_flat_on_a_long_flight),
        cmocka_unit_test(a_repeating_field_has_the_same_mesh_a_billion_cells_out),
        cmocka_unit_test(the_surface_is_closed_at_the_limit_of_the_terrain),
        cmocka_unit_test(a_bounded_terrain_is_whole_just_while_it_has_no_viewer),
    };

    return RUN_TESTS(tests);
}
