/* Worlds of each kind as ground: it is there where bodies are, and goes when it is dug away. */

#include "physics/adapter/followed_regions.h"
#include "physics/support/yard.h"

static const int32_t kinds[] = {SCREE_KIND_TERRAIN, SCREE_KIND_LEVEL, SCREE_KIND_MAP};

enum {
    KIND_COUNT = sizeof kinds / sizeof kinds[0]
};

static const double floor_height = 0.5, map_depth = 8;

/* At least 20 thick and 200 wide. The terrain is endless. */
static scree_world *new_floor(int32_t kind)
{
    static point_field plain;
    scree_world *world;

    if (kind == SCREE_KIND_TERRAIN) {
        plain = floor_field(floor_height);
        scree_terrain_desc desc = field_desc(&plain);

        desc.max_slope = 1;
        return new_terrain_in((scree_context_desc){.threads = 1}, &desc);
    }

    if (kind == SCREE_KIND_LEVEL) {
        add_brush(world = new_level(NULL), box_brush(-100, -20, -100, 100, floor_height, 100));
    } else {
        queue_edit(world = new_map(NULL), rect_edit(SCREE_ADD, -100, -20, 100, floor_height));
    }

    return world;
}

static yard open_floor_at(int32_t kind, placement at)
{
    yard site = open_yard((yard_desc){0});
    piece_frame frame = {.at = at, .depth = kind == SCREE_KIND_MAP ? map_depth : 0};

    add_yard_world(&site, new_floor(kind), (world_collider_desc){.frame = frame});
    return site;
}

static yard open_floor(int32_t kind)
{
    return open_floor_at(kind, (placement){0});
}

static body_id add_crate(yard *site, vec3 position)
{
    return add_yard_box(site, (vec3){0.5, 0.5, 0.5}, flying_at(position, (vec3){0}));
}

static void check_fall_into_pit(int32_t kind, double wait, bool is_awake)
{
    yard site = open_floor(kind);
    body_id crate = add_crate(&site, (vec3){0.2, floor_height + 0.5, 0.3});
    body_id bystander = add_crate(&site, (vec3){10, floor_height + 0.5, 0.3});

    run_yard(&site, wait);
    assert_int_equal(body_of(&site.scene, crate).is_awake, is_awake);
    assert_near(body_of(&site.scene, crate).center.y, floor_height + 0.5, 0.01);

    queue_edit(site.world, cuboid_edit(SCREE_SUBTRACT, (vec3){-3, -5.5, -3}, (vec3){3, 3, 3}));
    run_yard(&site, 3);
    assert_near(body_of(&site.scene, crate).center.y, -5, 0.02);
    assert_near(body_of(&site.scene, bystander).center.y, floor_height + 0.5, 0.01);
    close_yard(&site);
}

TEST(a_body_falls_when_its_ground_is_dug_away)
{
    for (size_t i = 0; i < KIND_COUNT; i++)
        check_fall_into_pit(kinds[i], 0.1, true);
}

TEST(so_does_one_that_has_long_been_asleep)
{
    for (size_t i = 0; i < KIND_COUNT; i++)
        check_fall_into_pit(kinds[i], 10, false);
}

TEST(cut_off_rock_falls_and_lands)
{
    for (size_t i = 0; i < KIND_COUNT; i++) {
        yard site = open_floor(kinds[i]);
        scree_box bedrock = {{-200, -10, -200}, {200, 0, 200}};

        assert_ok(scree_world_set_anchor(site.world, 0, &bedrock, NULL));
        queue_edit(site.world, cuboid_edit(SCREE_ADD, (vec3){-1.5, -1, -1.5}, (vec3){1.5, 7, 1.5}));
        queue_edit(site.world, cuboid_edit(SCREE_ADD, (vec3){-3.5, 6.5, -3.5}, (vec3){3.5, 9.5, 3.5}));
        step_yard(&site);

        queue_edit(site.world,
                   with_detach(cuboid_edit(SCREE_SUBTRACT, (vec3){-3, floor_height, -3}, (vec3){3, 6.5, 3})));
        step_yard(&site);
        totals rock = totals_of_yard(&site);
        double volume = 7 * 3 * (kinds[i] == SCREE_KIND_MAP ? map_depth : 7);

        assert_int_equal(rubble_get_info(site.pile).debris_count, 1);
        assert_near(rock.mass / 2400, volume, (kinds[i] == SCREE_KIND_TERRAIN ? 0.1 : 1e-5) * volume);
        assert_same_place(rock.center, ((vec3){0, 8, 0}), 0.05);

        run_yard(&site, 4);
        assert_same_place(totals_of_yard(&site).center, ((vec3){0, floor_height + 1.5, 0}), 0.1);
        assert_int_equal(simulation_get_info(site.scene.sim).awake_count, 0);
        close_yard(&site);
    }
}

TEST(a_world_can_be_moved_and_turned)
{
    for (size_t i = 0; i < KIND_COUNT; i++) {
        yard site = open_floor_at(kinds[i], (placement){{1e6, 300, -2e6}, rotation_about((vec3f){0, 1, 0})});
        vec3 over_pit = point_out_of_frame(&site.frame, (vec3){50, 2, 0});
        body_id high = add_crate(&site, point_out_of_frame(&site.frame, (vec3){-50, 2, 0}));
        body_id low = add_crate(&site, over_pit);

        queue_edit(site.world, cuboid_edit(SCREE_SUBTRACT, (vec3){47, -5.5, -3}, (vec3){53, 3, 3}));
        run_yard(&site, 3);
        assert_near(body_of(&site.scene, high).center.y, 300 + floor_height + 0.5, 0.02);
        assert_near(body_of(&site.scene, low).center.y, 295, 0.02);
        close_yard(&site);
    }
}

TEST(a_fast_body_does_not_outrun_its_ground)
{
    for (size_t i = 0; i < KIND_COUNT; i++) {
        for (int shot = 0; shot < 4; shot++) {
            yard site = open_floor(kinds[i]);
            body_id bolt =
                add_yard_ball(&site, 0.1, flying_at((vec3){-40, 400 + 4.1 * shot, 0}, (vec3){100, -1000, 0}));
            double lowest = INFINITY;

            for (int step = 0; step < 30; step++) {
                step_yard(&site);
                lowest = lesser(lowest, body_of(&site.scene, bolt).center.y);
            }

            assert_near(lowest, floor_height + 0.1, 0.1);
            close_yard(&site);
        }
    }
}

TEST(liquids_and_hidden_volumes_do_not_collide)
{
    enum {
        TRIGGER = 3
    };

    /* One pool is built up, and one is dug out. */
    for (uint32_t outside = SCREE_VOLUME_AIR; outside <= SCREE_VOLUME_SOLID; outside++) {
        yard site = open_yard((yard_desc){0});
        scree_world *level = new_level(&(scree_level_desc){outside, .hidden_volumes = 1U << TRIGGER});

        if (outside == SCREE_VOLUME_AIR)
            add_brush(level, box_brush(-9, -9, -9, 9, 0, 9));

        add_brush(level, filling(SCREE_VOLUME_AIR, box_brush(-4, -4, -4, 4, 9, 4)));
        add_brush(level, converting(SCREE_VOLUME_AIR, SCREE_VOLUME_WATER, box_brush(-5, -5, -5, 5, -1, 5)));
        add_brush(level, filling(TRIGGER, box_brush(-2, 1, -2, 2, 2, 2)));
        add_yard_world(&site, level, (world_collider_desc){0});

        body_id crate = add_crate(&site, (vec3){0, 4, 0});

        run_yard(&site, 3);
        assert_near(body_of(&site.scene, crate).center.y, -3.5, 0.02);
        close_yard(&site);
    }
}

TEST(ground_is_built_once_for_a_body_that_goes_to_and_fro)
{
    yard site = open_floor(SCREE_KIND_TERRAIN);
    body_id roller = add_yard_ball(&site, 0.5, flying_at((vec3){0}, (vec3){0}));
    uint64_t built = 0, meshed = 0;

    for (int step = 0; step < 600; step++) {
        body_state moved = {.at.position = {step % 60, floor_height + 0.5, 0}};

        assert_ok(body_set_state(site.scene.sim, roller, &moved, NULL));
        step_yard(&site);

        if (step == 60) {
            built = world_collider_get_info(site.collider).built_count;
            meshed = terrain_info_of(site.world).meshed_count;
        }
    }

    assert_that(built > 0);
    assert_int_equal(world_collider_get_info(site.collider).built_count, built);
    assert_int_equal(terrain_info_of(site.world).meshed_count, meshed);
    close_yard(&site);
}

TEST(ground_goes_when_nothing_needs_it)
{
    yard site = open_floor(SCREE_KIND_TERRAIN);
    body_id crate = add_crate(&site, (vec3){20, 1, 20});

    add_yard_ball(&site, 1, (body_desc){.state.at.position.x = 500, .filter.ignored_layers = 1});
    run_yard(&site, 0.1);
    assert_int_equal(world_collider_get_info(site.collider).region_count, 1);
    assert_int_equal(world_collider_get_info(site.collider).body_count, 1);

    body_destroy(site.scene.sim, crate);
    run_yard(&site, (REGION_LINGER + 1) / 60.0);
    assert_int_equal(world_collider_get_info(site.collider).region_count, 0);
    assert_int_equal(simulation_get_info(site.scene.sim).body_count, 1);
    close_yard(&site);
}

TEST(a_named_region_has_ground_without_a_body)
{
    for (size_t i = 0; i < KIND_COUNT; i++) {
        yard site = open_floor(kinds[i]);
        scree_box named = cube_around((vec3){50, 0, 0}, 2);
        vec3 from = {50.3, 10, 0.4}, path = {0, -20, 0};
        body_hit hit;

        assert_ok(world_collider_set_region(site.collider, MOST_NAMED_REGIONS - 1, &named, NULL));
        run_yard(&site, 5);
        assert_that(simulation_cast_ray(site.scene.sim, from, path, NULL, &hit, NULL));
        assert_near(hit.point.y, floor_height, 0.01);

        assert_ok(world_collider_set_region(site.collider, MOST_NAMED_REGIONS - 1, NULL, NULL));
        step_yard(&site);
        assert_int_equal(simulation_get_info(site.scene.sim).body_count, 0);
        close_yard(&site);
    }
}

TEST(more_bodies_than_a_feed_has_regions_all_have_ground)
{
    enum {
        SIDE = 70,
        SPACING = 20,
        TILE = 10 * SPACING,
    };

    yard site = open_yard((yard_desc){0});
    scree_world *level = new_level(NULL);

    assert_that(SIDE * SIDE > SCREE_MAX_FEED_REGIONS);

    for (int x = 0; x < SIDE * SPACING; x += TILE)
        for (int z = 0; z < SIDE * SPACING; z += TILE)
            add_brush(level, box_brush(x, -1, z, x + TILE - 1, 0, z + TILE - 1));

    for (int x = 0; x < SIDE; x++)
        for (int z = 0; z < SIDE; z++)
            add_yard_ball(&site, 0.5,
                          flying_at((vec3){5 + x * SPACING, 0.6, 5 + z * SPACING}, (vec3){0, -5, 0}));

    add_yard_world(&site, level, (world_collider_desc){0});
    run_yard(&site, 0.25);
    assert_near(lowest_in_yard(&site), 0.5, 0.02);
    assert_int_equal(world_collider_get_info(site.collider).built_count, 49);

    /* Once most have gone, the regions are fine again: one for each ball. */
    for (body_id id = 0, next = simulation_next_body(site.scene.sim, 0); (id = next) != 0;) {
        body_info info = body_of(&site.scene, id);
        next = simulation_next_body(site.scene.sim, id);

        if (info.kind == BODY_DYNAMIC && info.center.x > SPACING)
            body_destroy(site.scene.sim, id);
    }

    run_yard(&site, 3);
    assert_int_equal(world_collider_get_info(site.collider).region_count, SIDE);
    assert_near(lowest_in_yard(&site), 0.5, 0.02);
    close_yard(&site);
}

static uint64_t hash_of_balls_on_hills(bool is_watched)
{
    yard site = open_yard((yard_desc){0});
    scree_world *hills = new_terrain(&(scree_terrain_desc){.seed = 3});
    random_stream random = {1};

    add_yard_world(&site, hills, (world_collider_desc){0});

    for (int i = 0; i < 20; i++) {
        vec3 over = random_point_near(&random, (vec3){0, 500, 0}, 20);
        vec3 ground = hit_of(hills, (scree_ray){over, {0, -1, 0}, 0}).point;

        add_yard_ball(&site, 0.5, flying_at(plus(ground, (vec3){0, 2, 0}), (vec3){15, 0, 0}));
    }

    for (int round = 0; round < 3; round++) {
        if (is_watched)
            set_viewer(hills, 0, (scree_viewer){{40 - 30 * round, 0, 0}, 64, 0});

        queue_edit(hills, ball_edit(SCREE_SUBTRACT, totals_of_yard(&site).center, 8));
        run_yard(&site, 1);
    }

    uint64_t hash = simulation_hash(site.scene.sim);

    close_yard(&site);
    return hash;
}

TEST(a_viewer_changes_no_bit_of_the_simulation)
{
    assert_int_equal(hash_of_balls_on_hills(true), hash_of_balls_on_hills(false));
}

TEST(a_bad_collider_is_refused)
{
    yard site = open_floor(SCREE_KIND_LEVEL);
    scree_world *map = new_floor(SCREE_KIND_MAP);
    scree_error error = {0};

    const piece_frame bad[] = {
        {.depth = 1}, {.depth = NAN}, {.velocity.x = 1}, {.at.position.y = NAN}, {.at.rotation.w = 2}};

    for (size_t i = 0; i < sizeof bad / sizeof bad[0]; i++) {
        world_collider_desc desc = {.frame = bad[i]};

        assert_null(world_collider_create(site.scene.context, site.scene.sim, site.world, &desc, &error));
        assert_error(&error, SCREE_INVALID_ARGUMENT);
    }

    assert_null(world_collider_create(site.scene.context, site.scene.sim, map, NULL, &error));
    assert_error(&error, SCREE_INVALID_ARGUMENT);
    assert_null(world_collider_create(site.scene.context, site.scene.sim, NULL, NULL, &error));
    assert_error(&error, SCREE_INVALID_ARGUMENT);
    world_collider_set_region(site.collider, MOST_NAMED_REGIONS, &ALL_OF_SPACE, &error);
    assert_error(&error, SCREE_OUT_OF_RANGE);

    scree_world_destroy(map);
    close_yard(&site);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_body_falls_when_its_ground_is_dug_away),
        cmocka_unit_test(so_does_one_that_has_long_been_asleep),
        cmocka_unit_test(cut_off_rock_falls_and_lands),
        cmocka_unit_test(a_world_can_be_moved_and_turned),
        cmocka_unit_test(a_fast_body_does_not_outrun_its_ground),
        cmocka_unit_test(liquids_and_hidden_volumes_do_not_collide),
        cmocka_unit_test(ground_is_built_once_for_a_body_that_goes_to_and_fro),
        cmocka_unit_test(ground_goes_when_nothing_needs_it),
        cmocka_unit_test(a_named_region_has_ground_without_a_body),
        cmocka_unit_test(more_bodies_than_a_feed_has_regions_all_have_ground),
        cmocka_unit_test(a_viewer_changes_no_bit_of_the_simulation),
        cmocka_unit_test(a_bad_collider_is_refused),
    };

    return RUN_TESTS(tests);
}
