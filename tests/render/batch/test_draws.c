/* Culling, ordering and joining draws: fewer of them, and the same picture. */

#include "render/batch/upkeep.h"
#include "render/support/stock.h"
#include "support/brush/levels.h"
#include "support/terrain/terrains.h"

static studio *room;
static material_set *palette;

static renderer_stats last_stats(void)
{
    return renderer_get_stats(room->painter);
}

static void assert_same_and_destroy(picture a, picture b)
{
    assert_int_equal(picture_differences(&a, &b, 0), 0);
    picture_destroy(&a);
    picture_destroy(&b);
}

/* Returns the share of the triangles that was drawn. */
static double assert_culling_changes_no_pixel(view seen, const world_batches *batches,
                                              const draw_style *style)
{
    picture culled = picture_of(room, seen, batches, style);
    uint64_t drawn = last_stats().triangles;

    seen.has_no_culling = true;
    assert_same_and_destroy(culled, picture_of(room, seen, batches, style));
    return (double)drawn / (double)last_stats().triangles;
}

static scree_world *new_fine_map(void)
{
    scree_world *map = new_map(&(scree_map_desc){.chunk_vertices = 8});

    queue_landscape(map, 1);
    update_world(map);
    return map;
}

/* Pillars on a floor, in many chunks. */
static scree_world *new_colonnade(void)
{
    scree_world *level = new_level(NULL);

    add_brush(level, box_brush(-40, -1, -40, 40, 0, 40));

    for (int x = -36; x <= 36; x += 6)
        for (int z = -36; z <= 36; z += 6)
            add_brush(level, made_of((uint32_t)(x * x + z + 36) % 11, box_brush(x, 0.5, z, x + 1, 9, z + 1)));

    update_world(level);
    return level;
}

TEST(culling_changes_no_pixel_of_a_map)
{
    scree_world *map = new_fine_map();
    world_batches *batches = new_batches(room, map, palette);

    for (int i = 0; i < 4; i++) {
        double share =
            assert_culling_changes_no_pixel(view_from_above(20 * i - 30, 10 * i, 40), batches, NULL);

        assert_that(share > 0 && share < 0.3);
    }

    world_batches_destroy(batches);
    scree_world_destroy(map);
}

TEST(culling_changes_no_pixel_of_a_turned_world_or_of_its_shadows)
{
    scree_world *level = new_colonnade();
    world_batches *batches = new_batches(room, level, palette);
    draw_style style = {.at = {5000, 0, 0}, .rotation = {0.1F, 0.5F, 0, 0.8F}, .scale = 1.5};
    random_stream random = {1};

    for (int i = 0; i < 4; i++) {
        view seen = view_towards(plus(style.at, (vec3){3, 16, 3}), random_point_near(&random, style.at, 14));

        seen.light = (view_light){.to_sun = {1, 0.6, 0.3 * i}, .shadow_distance = 30};

        double share = assert_culling_changes_no_pixel(seen, batches, &style);

        assert_that(share > 0 && share < 0.7);
    }

    world_batches_destroy(batches);
    scree_world_destroy(level);
}

TEST(only_what_lies_wholly_beyond_the_far_distance_is_culled)
{
    scree_world *level = new_level(NULL);

    add_brush(level, box_brush(-2, -1, -29, -1, 1, -9));
    add_brush(level, box_brush(1, -1, -31, 2, 1, -11));
    update_world(level);

    world_batches *batches = new_batches(room, level, palette);
    view seen = view_towards((vec3){0}, (vec3){0, 0, -1});

    for (uint64_t boxes = 0; boxes <= 2; boxes++) {
        seen.camera.far = 2 * (8 + 2 * (double)boxes);
        renderer_begin(room->painter, &seen);
        draw_world(room->painter, batches, &(draw_style){.scale = 2});
        studio_end(room);
        assert_int_equal(last_stats().triangles, 12 * boxes);
    }

    world_batches_destroy(batches);
    scree_world_destroy(level);
}

/* As a device without multi-draw takes it. */
static picture picture_in_single_draws(view seen, const world_batches *batches)
{
    VkPhysicalDeviceFeatures *features = &frame_of(room)->device->features;
    VkBool32 has_multi_draw = features->multiDrawIndirect;

    features->multiDrawIndirect = VK_FALSE;
    picture taken = picture_of(room, seen, batches, NULL);

    features->multiDrawIndirect = has_multi_draw;
    return taken;
}

static bool has_multi_draw(void)
{
    const VkPhysicalDeviceFeatures *features = &frame_of(room)->device->features;

    return features->multiDrawIndirect && features->drawIndirectFirstInstance;
}

TEST(a_map_takes_one_call_and_without_multi_draw_one_for_each_batch_at_rest)
{
    scree_world *map = new_fine_map();
    world_batches *batches = new_batches(room, map, palette);
    view seen = view_from_above(0, 0, 400);
    edit_source source = landscape_edits(2);

    picture fresh = picture_of(room, seen, batches, NULL);

    assert_same_and_destroy(fresh, picture_in_single_draws(seen, batches));
    assert_int_equal(last_stats().world_draw_calls, 1);

    for (int i = 0; i < 60; i++) {
        scree_vec2 at = next_point(&source);

        apply_edit(map, circle_edit(SCREE_XOR, at.x, at.y, 1));
        update_batches(batches);
    }

    picture scattered = picture_of(room, seen, batches, NULL);

    assert_that(last_stats().world_draw_calls == 1 || !has_multi_draw());

    picture in_single_draws = picture_in_single_draws(seen, batches);
    uint32_t scattered_calls = last_stats().world_draw_calls;

    assert_int_equal(picture_differences(&scattered, &in_single_draws, 0), 0);
    picture_destroy(&in_single_draws);

    let_frames_pass(room, FRAMES_TO_REST + 2);
    assert_same_and_destroy(scattered, picture_in_single_draws(seen, batches));
    assert_that(last_stats().world_draw_calls <= batches->grouping.batch_count);
    assert_that(last_stats().world_draw_calls < scattered_calls / 2);
    assert_int_equal(last_stats().triangles, world_info_of(map).triangle_count);

    world_batches_destroy(batches);
    scree_world_destroy(map);
}

TEST(the_batch_that_is_found_at_a_point_lights_up_there_alone)
{
    scree_world *map = new_fine_map();
    view seen = view_from_above(0, 0, 260);

    apply_edit(map, circle_edit(SCREE_ADD, 0, 0, 12));

    world_batches *batches = new_batches(room, map, palette);
    draw_style style = {.lit_batch = world_batches_find(batches, (vec3){3, 3, 99})};
    picture plain = picture_of(room, seen, batches, NULL), lit = picture_of(room, seen, batches, &style);

    assert_int_equal(world_batches_find(batches, (vec3){1e5, 0, 0}), 0);
    assert_that(style.lit_batch > 0 && picture_differences(&plain, &lit, 20) > 0);
    assert_int_equal(picture_differences(&plain, &lit, 120), 0); /* the material still shows */

    for (uint32_t y = 0; y < plain.height; y++) {
        for (uint32_t x = 0; x < plain.width; x++) {
            vec3 from, direction;

            camera_ray(&seen.camera, plain.width, plain.height, (scree_vec2){x + 0.5, y + 0.5}, &from,
                       &direction);

            if (picture_at(&plain, x, y) != BACKDROP)
                assert_int_equal(picture_at(&plain, x, y) != picture_at(&lit, x, y),
                                 world_batches_find(batches, from) == style.lit_batch);
        }
    }

    picture tinted = picture_of(room, seen, batches, &(draw_style){.shows_chunks = true});

    assert_int_equal(picture_differences(&plain, &tinted, 0),
                     plain.width * plain.height - picture_count(&plain, BACKDROP, 0));
    picture_show(&lit, "lit-batch");
    picture_show(&tinted, "shown-chunks");

    picture_destroy(&plain);
    picture_destroy(&lit);
    picture_destroy(&tinted);
    world_batches_destroy(batches);
    scree_world_destroy(map);
}

/* It faces +Z, and has no normals. */
static scree_mesh *new_square(uint16_t material, const uint8_t color[4])
{
    static const float corners[] = {-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0};
    uint8_t colors[4][4];

    for (size_t i = 0; color && i < 4; i++)
        memcpy(colors[i], color, 4);

    scree_mesh_desc desc = {.vertex_count = 4,
                            .triangle_count = 2,
                            .positions = corners,
                            .colors = color ? colors : NULL,
                            .indices = (uint32_t[]){0, 1, 2, 0, 2, 3},
                            .materials = (uint16_t[]){material, material}};
    scree_mesh *square = scree_mesh_create(room->context, &desc, NULL);

    assert_non_null(square);
    return square;
}

enum {
    SHARD_COUNT = 1000
};

static picture picture_of_shards(view seen, scree_mesh *const *shards)
{
    random_stream random = {3};

    renderer_begin(room->painter, &seen);

    for (uint32_t i = 0; i < SHARD_COUNT; i++) {
        vec3 at = random_point_near(&random, (vec3){0}, 30), axis = random_point_near(&random, (vec3){0}, 1);

        draw_mesh(room->painter, shards[i], palette,
                  &(draw_style){.at = at,
                                .rotation = {(float)axis.x, (float)axis.y, (float)axis.z, 1},
                                .scale = 0.5 + i % 3});
    }

    return studio_take(room);
}

TEST(a_thousand_shards_take_a_few_calls_and_one_upload)
{
    static scree_mesh *shards[SHARD_COUNT];
    view seen = view_towards((vec3){0, 0, 20}, (vec3){0});

    renderer_begin(room->painter, &seen);
    studio_end(room);

    uint32_t calls_for_nothing = last_stats().draw_calls;

    for (uint32_t i = 0; i < SHARD_COUNT; i++)
        shards[i] = new_square((uint16_t)i, NULL);

    picture culled = picture_of_shards(seen, shards);

    assert_that(last_stats().draw_calls <= calls_for_nothing + 3 || !has_multi_draw());
    assert_in_range(last_stats().triangles, 100, SHARD_COUNT);
    assert_that(last_stats().world_draw_calls == 2 || !has_multi_draw()); /* opaque, and translucent */

    seen.has_no_culling = true;
    assert_same_and_destroy(culled, picture_of_shards(seen, shards));
    assert_int_equal(last_stats().triangles, 2 * SHARD_COUNT);
    assert_int_equal(last_stats().uploaded_bytes, 0);

    for (uint32_t i = 1; i < SHARD_COUNT; i++)
        scree_mesh_release(shards[i]);

    let_frames_pass(room, 1);
    assert_int_equal(frame_of(room)->draws->meshes.count, 1);
    let_frames_pass(room, FRAMES_KEPT_UNDRAWN);
    assert_int_equal(frame_of(room)->draws->meshes.count, 0);
    let_frames_pass(room, GPU_SUBMISSIONS_IN_FLIGHT + 1);
    assert_int_equal(ranges_used(pool_of(room)->pages[0]->ranges[STORE_VERTICES]), 0);
    scree_mesh_release(shards[0]);
}

static uint32_t color_of_two(const material_set *materials, scree_mesh *first, double first_z,
                             scree_mesh *second, double second_z)
{
    view seen = view_towards((vec3){0, 0, 5}, (vec3){0});

    renderer_begin(room->painter, &seen);
    draw_mesh(room->painter, first, materials, &(draw_style){.at = {0, 0, first_z}});
    draw_mesh(room->painter, second, materials, &(draw_style){.at = {0, 0, second_z}});

    picture taken = studio_take(room);
    uint32_t color = picture_at(&taken, taken.width / 2, taken.height / 2);

    picture_destroy(&taken);
    return color;
}

TEST(translucent_meshes_are_drawn_from_back_to_front_in_their_own_colours)
{
    material_set *glass = material_set_create(room->painter, &(material_desc){.color = 0xFFFFFFC0}, 1, NULL);
    scree_mesh *red = new_square(0, (uint8_t[]){255, 0, 0, 255}),
               *green = new_square(0, (uint8_t[]){0, 255, 0, 255});
    uint32_t red_in_front = color_of_two(glass, red, 1, green, 0),
             green_in_front = color_of_two(glass, red, 0, green, 1);

    assert_int_equal(color_of_two(glass, green, 0, red, 1), red_in_front);
    assert_that(red_in_front >> 24 > green_in_front >> 24);
    assert_that((red_in_front >> 16 & 0xFF) < (green_in_front >> 16 & 0xFF));

    /* With other materials they are packed again, and one hides the other. */
    assert_int_equal(color_of_two(palette, red, 1, green, 0), color_of_two(palette, red, 1, red, 0));

    scree_mesh_release(red);
    scree_mesh_release(green);
    material_set_destroy(glass);
}

TEST(triangles_of_a_hidden_material_are_left_out)
{
    const material_desc descs[] = {{.color = 0x20C020FF}, {.is_hidden = true}};
    material_set *materials = material_set_create(room->painter, descs, 2, NULL);
    scree_world *level = new_level(NULL);

    add_brush(level, made_of(1, box_brush(-9, -9, 1, 9, 9, 2)));
    add_brush(level, box_brush(-3, -3, -3, 3, 3, -2));
    update_world(level);

    world_batches *batches = new_batches(room, level, materials);

    for (uint64_t i = 0; i < 2; i++) {
        picture taken = picture_of(room, view_from_above(0, 0, 12), batches, NULL);

        assert_int_equal(picture_at(&taken, 24, 8), BACKDROP);
        assert_int_not_equal(picture_at(&taken, 48, 32), BACKDROP);
        assert_that(i == 0 ? last_stats().triangles == 12 : last_stats().triangles > 12);
        picture_destroy(&taken);

        /* The hole's walls can be seen, in a chunk that is otherwise hidden. */
        add_brush(level, filling(SCREE_VOLUME_AIR, box_brush(-1, -1, 0, 1, 1, 3)));
        update_world(level);
        update_batches(batches);
    }

    world_batches_destroy(batches);
    material_set_destroy(materials);
    scree_world_destroy(level);
}

TEST(a_loose_rock_blends_its_materials_only_where_they_need_no_uvs)
{
    static const float corners[] = {-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0};
    const material_desc grounds[] = {
        {.color = 0xFF0000FF, .pattern = PATTERN_SAND, .repeats = 0.001F, .is_triplanar = true},
        {.color = 0x00FF00FF, .pattern = PATTERN_SAND, .repeats = 0.001F, .is_triplanar = true}};
    material_set *materials = material_set_create(room->painter, grounds, 2, NULL);
    scree_mesh_desc desc = {.vertex_count = 4,
                            .triangle_count = 2,
                            .positions = corners,
                            .indices = (uint32_t[]){0, 1, 2, 0, 2, 3},
                            .materials = (uint16_t[]){0, 1}};
    scree_mesh *rock = scree_mesh_create(room->context, &desc, NULL);
    view seen = view_from_above(0, 0, 1);
    int steps[2];

    for (int i = 0; i < 2; i++) {
        renderer_begin(room->painter, &seen);
        draw_mesh(room->painter, rock, i == 0 ? materials : palette, NULL);

        picture taken = studio_take(room);

        steps[i] = color_distance(picture_at(&taken, 47, 31), picture_at(&taken, 48, 32));
        assert_that(color_distance(picture_at(&taken, 0, 0), picture_at(&taken, 95, 63)) > 60);
        picture_destroy(&taken);
    }

    assert_that(steps[0] < 30 && steps[1] > 60);
    scree_mesh_release(rock);
    material_set_destroy(materials);
}

TEST(a_mesh_without_triangles_draws_nothing)
{
    scree_mesh *empty = scree_mesh_create(room->context, &(scree_mesh_desc){0}, NULL);

    assert_int_equal(color_of_two(palette, empty, 0, empty, 1), BACKDROP);
    scree_mesh_release(empty);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(culling_changes_no_pixel_of_a_map),
        cmocka_unit_test(culling_changes_no_pixel_of_a_turned_world_or_of_its_shadows),
        cmocka_unit_test(only_what_lies_wholly_beyond_the_far_distance_is_culled),
        cmocka_unit_test(a_map_takes_one_call_and_without_multi_draw_one_for_each_batch_at_rest),
        cmocka_unit_test(the_batch_that_is_found_at_a_point_lights_up_there_alone),
        cmocka_unit_test(a_thousand_shards_take_a_few_calls_and_one_upload),
        cmocka_unit_test(translucent_meshes_are_drawn_from_back_to_front_in_their_own_colours),
        cmocka_unit_test(triangles_of_a_hidden_material_are_left_out),
        cmocka_unit_test(a_loose_rock_blends_its_materials_only_where_they_need_no_uvs),
        cmocka_unit_test(a_mesh_without_triangles_draws_nothing),
    };

    room = studio_open(96, 64, 1);
    palette = new_palette(room);

    int status = RUN_TESTS(tests);

    material_set_destroy(palette);
    studio_close(room);
    return status;
}
