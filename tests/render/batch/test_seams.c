/* Where chunks meet, no pixel shows what is behind them, near the origin or far from it. With one sample a
   pixel and a plain backdrop, a crack of any width that holds a sample is seen. */

#include "render/support/stock.h"
#include "support/brush/levels.h"
#include "support/terrain/terrains.h"

static studio *room;
static material_set *palette;

static uint32_t backdrop_pixels(view seen, const world_batches *batches)
{
    picture taken = picture_of(room, seen, batches, NULL);
    uint32_t count = picture_count(&taken, BACKDROP, 0);

    picture_destroy(&taken);
    return count;
}

/* Solid for 200 around the point, and painted so that it has many chunks. */
static scree_world *new_painted_map(scree_vec2 center)
{
    scree_world *map = new_map(&(scree_map_desc){.chunk_vertices = 12});
    random_stream random = {1};

    queue_edit(map, rect_edit(SCREE_ADD, center.x - 200, center.y - 200, center.x + 200, center.y + 200));

    for (uint32_t i = 0; i < 60; i++) {
        vec3 at = random_point_near(&random, (vec3){center.x, center.y, 0}, 64);

        queue_edit(map, with_material(i % GLASS, circle_edit(SCREE_PAINT, at.x, at.y, 3 + i % 9)));
    }

    update_world(map);
    return map;
}

TEST(a_map_has_no_crack_at_any_zoom)
{
    static const scree_vec2 centers[] = {{0, 0}, {1000000, -1000000}};

    for (size_t i = 0; i < 2; i++) {
        scree_world *map = new_painted_map(centers[i]);
        world_batches *batches = new_batches(room, map, palette);

        assert_that(world_info_of(map).chunk_count > 200);

        /* The centre is a corner of four cells. */
        for (int zoom = 0; zoom < 8; zoom++) {
            double height = ldexp(130, -2 * zoom);
            view seen = view_from_above(centers[i].x + height / 7, centers[i].y - height / 9, height);

            seen.camera.up = (vec3){0.3 * zoom, 1, 0};
            assert_int_equal(backdrop_pixels(seen, batches), 0);
        }

        world_batches_destroy(batches);
        scree_world_destroy(map);
    }
}

TEST(a_map_looks_the_same_far_from_the_origin)
{
    /* Whole periods of any texture away, where a float's step is 64 of the map's. */
    const double places[] = {0, 900.0 * TEXTURE_PERIOD};
    const material_desc bricks[] = {
        {.color = 0xC08060FF, .pattern = PATTERN_BRICK, .repeats = 8},
        {.color = 0x808080FF, .pattern = PATTERN_ROCK, .repeats = 8, .is_triplanar = true}};
    material_set *materials = material_set_create(room->painter, bricks, 2, NULL);
    picture taken[2];

    for (size_t i = 0; i < 2; i++) {
        scree_world *map = new_map(NULL);
        double at = places[i] + 3;

        apply_edit(map, circle_edit(SCREE_ADD, at, at, 0.125));
        apply_edit(map, with_material(1, circle_edit(SCREE_ADD, at + 0.125, at, 0.0625)));

        world_batches *batches = new_batches(room, map, materials);

        taken[i] = picture_of(room, view_from_above(at + 0.01, at + 0.02, 0.3), batches, NULL);
        world_batches_destroy(batches);
        scree_world_destroy(map);
    }

    picture_show(&taken[1], "far-map");
    assert_in_range(picture_count(&taken[0], BACKDROP, 0), 1, room->width * room->height * 3 / 4);
    assert_int_equal(picture_differences(&taken[0], &taken[1], 2), 0);

    picture_destroy(&taken[0]);
    picture_destroy(&taken[1]);
    material_set_destroy(materials);
}

static double rolling_distance(vec3 point, const double *numbers)
{
    double x = remainder(point.x - numbers[0], 40), z = remainder(point.z - numbers[0], 56);

    return point.y - (fabs(x) + fabs(z)) / 5;
}

TEST(a_terrain_has_no_crack_between_levels_of_detail)
{
    static const double places[] = {0, 1000000000};

    for (size_t i = 0; i < 2; i++) {
        point_field rolling = {rolling_distance, {places[i]}, NULL};
        scree_terrain_desc desc = field_desc(&rolling);

        desc.max_slope = 1.1;
        desc.cell_size = 0.7;

        scree_world *terrain = new_terrain(&desc);
        double along = places[i] * terrain_info_of(terrain).cell_size;
        vec3 at = {along, 0, along};

        set_viewer(terrain, 0, (scree_viewer){.at = at, .radius = 150, .detail = 1});
        settle_terrain(terrain);

        world_batches *batches = new_batches(room, terrain, palette);
        double smallest = INFINITY, largest = 0;

        for (uint32_t j = 0; j < batches->grouping.chunk_capacity; j++) {
            if (batches->grouping.chunks[j].mesh) {
                smallest = lesser(smallest, box_size(batches->grouping.chunks[j].cell).x);
                largest = greater(largest, box_size(batches->grouping.chunks[j].cell).x);
            }
        }

        assert_that(largest > 1.5 * smallest);

        for (int turn = 0; turn < 6; turn++) {
            vec3 target = plus(at, (vec3){25 * turn - 60, 0, turn % 2 ? 45 : -45});

            assert_int_equal(
                backdrop_pixels(view_towards(plus(target, (vec3){3, 40, turn}), target), batches), 0);
        }

        world_batches_destroy(batches);
        scree_world_destroy(terrain);
    }
}

TEST(a_level_has_no_crack_from_within)
{
    static const double places[] = {0, 30000};

    for (size_t i = 0; i < 2; i++) {
        scree_world *level = new_level(&(scree_level_desc){.void_volume = SCREE_VOLUME_SOLID});
        vec3 at = {places[i], places[i], -places[i]};
        random_stream random = {2};

        for (uint32_t j = 0; j < 30; j++) {
            scree_brush_desc hollow = turned_by(j, random_point_near(&random, (vec3){0}, 1), (vec3){0},
                                                made_of(j % GLASS, box_brush(-9, -2, -3, 9, 2, 3)));

            add_brush(level, filling(SCREE_VOLUME_AIR, moved_by(random_point_near(&random, at, 1), hollow)));
        }

        update_world(level);
        world_batches *batches = new_batches(room, level, palette);

        for (int turn = 0; turn < 8; turn++)
            assert_int_equal(backdrop_pixels(view_towards(at, random_point_near(&random, at, 1)), batches),
                             0);

        world_batches_destroy(batches);
        scree_world_destroy(level);
    }
}

/* The world has a wall across the view, 100 wide and up to 4 deep. */
static void assert_a_hole_shows(scree_world *world, view seen)
{
    world_batches *batches = new_batches(room, world, palette);
    const double radius = 8, pixels_a_unit = room->height / seen.camera.flat_height;
    double area = 3.14159 * radius * radius * pixels_a_unit * pixels_a_unit;

    assert_int_equal(backdrop_pixels(seen, batches), 0);
    apply_edit(world, (scree_edit){.op = SCREE_SUBTRACT,
                                   .shape = SCREE_CAPSULE,
                                   .at = {0, 0, -20},
                                   .to = {0, 0, 20},
                                   .radius = radius});
    assert_int_equal(backdrop_pixels(seen, batches), 0);

    update_batches(batches);
    assert_near(backdrop_pixels(seen, batches), area, area / 8);

    world_batches_destroy(batches);
    scree_world_destroy(world);
}

static double wall_distance(vec3 point, const double *numbers)
{
    return fabs(point.z) - numbers[0];
}

TEST(a_dug_hole_shows_the_background)
{
    point_field wall = {wall_distance, {1.5}, NULL};
    scree_world *level = new_level(NULL);
    view seen = view_from_above(0, 0, 30);

    add_brush(level, box_brush(-50, -50, -2, 50, 50, 2));
    update_world(level);

    assert_a_hole_shows(new_painted_map((scree_vec2){0, 0}), seen);
    assert_a_hole_shows(new_whole_terrain(within_cube(-32, 32, field_desc(&wall))), seen);
    assert_a_hole_shows(level, seen);
}

static uint8_t striped_material(vec3 point)
{
    return remainder(point.x + 0.43 * point.z, 14) > 0;
}

/* Between two pixels, a jagged border or a seam would jump from one material's colour to the other's. */
TEST(a_terrain_blends_its_materials_across_seams)
{
    point_field plain = floor_field(0.5);

    plain.material = striped_material;

    scree_world *terrain = new_whole_terrain(within_cube(-32, 32, field_desc(&plain)));

    /* With patterns so broad that they are even. */
    const material_desc grounds[] = {
        {.color = 0x20C020FF, .pattern = PATTERN_SAND, .repeats = 0.001F, .is_triplanar = true},
        {.color = 0xC0C020FF, .pattern = PATTERN_SAND, .repeats = 0.001F, .is_triplanar = true}};
    material_set *materials = material_set_create(room->painter, grounds, 2, NULL);
    world_batches *batches = new_batches(room, terrain, materials);
    view seen = view_towards((vec3){0, 10, 0}, (vec3){0});
    int widest = 0, steepest = 0;

    seen.camera.up = (vec3){0, 0, -1};
    seen.camera.flat_height = 4;

    picture taken = picture_of(room, seen, batches, NULL);

    for (uint32_t y = 1; y < taken.height; y++) {
        for (uint32_t x = 1; x < taken.width; x++) {
            uint32_t pixel = picture_at(&taken, x, y);
            int steps[] = {color_distance(pixel, picture_at(&taken, x - 1, y)),
                           color_distance(pixel, picture_at(&taken, x, y - 1))};
            int from_first = color_distance(pixel, picture_at(&taken, 0, 0));

            steepest = (int)greater(steepest, greater(steps[0], steps[1]));
            widest = (int)greater(widest, from_first);
        }
    }

    picture_show(&taken, "blended-terrain");
    assert_that(widest > 60 && steepest < widest / 2);

    picture_destroy(&taken);
    world_batches_destroy(batches);
    material_set_destroy(materials);
    scree_world_destroy(terrain);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_map_has_no_crack_at_any_zoom),
        cmocka_unit_test(a_map_looks_the_same_far_from_the_origin),
        cmocka_unit_test(a_terrain_has_no_crack_between_levels_of_detail),
        cmocka_unit_test(a_level_has_no_crack_from_within),
        cmocka_unit_test(a_dug_hole_shows_the_background),
        cmocka_unit_test(a_terrain_blends_its_materials_across_seams),
    };

    room = studio_open(192, 108, 1);
    palette = new_palette(room);

    int status = RUN_TESTS(tests);

    material_set_destroy(palette);
    studio_close(room);
    return status;
}
