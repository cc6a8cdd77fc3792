/* Pictures of the materials of maps and of terrains. */

#include "render/support/props.h"
#include "support/map/maps.h"

#define BACKGROUND 0x102030FFU
#define OUTLINE 0xFF00FFFFU

typedef struct shown_world {
    scree_world *world;
    material_set *materials;
    world_batches *batches;
} shown_world;

static shown_world show_world(studio *room, scree_world *world, const material_desc *materials,
                              uint32_t count)
{
    scree_error error = {0};
    shown_world shown = {world, material_set_create(room->painter, materials, count, &error), NULL};

    scree_world_update(world, &error);
    shown.batches = world_batches_create(room->painter, world, shown.materials, &error);
    world_batches_update(shown.batches, &error);
    assert_no_error(&error);
    return shown;
}

static void close_world(shown_world *shown)
{
    world_batches_destroy(shown->batches);
    material_set_destroy(shown->materials);
    scree_world_destroy(shown->world);
}

static picture picture_of_world(studio *room, const view *seen, const shown_world *shown, uint32_t outline)
{
    renderer_begin(room->painter, seen);
    draw_world(room->painter, shown->batches, &(draw_style){.outline = outline});
    return studio_take(room);
}

static view view_of_map(double x, double y, double height)
{
    return (view){.camera = {.at = {x, y, 10}, .forward = {0, 0, -1}, .flat_height = height},
                  .background = BACKGROUND};
}

/* The greatest share of the outline's colour along a short way across a line. Nothing else has much red. */
static uint32_t most_red_across(const picture *taken, const view *seen, double x, double y, vec3 across)
{
    uint32_t most = 0;

    for (int step = -1; step <= 1; step++) {
        uint32_t red = color_seen_at(taken, seen, plus((vec3){x, y, 0}, scaled(across, 0.5 * step))) >> 24;
        most = red > most ? red : most;
    }

    return most;
}

TEST(the_outline_lies_on_borders_and_not_on_seams)
{
    static const material_desc materials[] = {{.color = 0x20A040FF}, {.color = 0x2040A0FF}};

    studio *room = studio_open(128, 128, 0);
    scree_world *map = new_map(&(scree_map_desc){.chunk_vertices = 8});

    /* The materials meet on x = 0, which is a seam too. The other axis is only a seam. */
    queue_edit(map, circle_edit(SCREE_ADD, 0, 0, 50));
    queue_edit(map, with_material(1, rect_edit(SCREE_PAINT, 0, -60, 60, 60)));

    shown_world shown = show_world(room, map, materials, 2);
    view seen = view_of_map(0, 0, 128);
    picture taken = picture_of_world(room, &seen, &shown, OUTLINE),
            bare = picture_of_world(room, &seen, &shown, 0);

    assert_that(world_info_of(map).chunk_count >= 4);
    assert_that(most_red_across(&taken, &seen, 0, 20, (vec3){1, 0, 0}) > 0xE0);
    assert_that(most_red_across(&taken, &seen, -50, 0, (vec3){1, 0, 0}) > 0xE0);
    assert_that(most_red_across(&taken, &seen, 35.35, 35.35, (vec3){1, 1, 0}) > 0xE0);
    assert_int_equal(picture_count(&bare, OUTLINE, 0x60), 0);

    for (int y = -63; y < 64; y++) {
        for (int x = -63; x < 64; x++) {
            vec3 at = {x + 0.5, y + 0.5, 0};
            uint32_t color = color_seen_at(&taken, &seen, at);

            if (length_of(at) > 53)
                assert_color(color, BACKGROUND, 0);
            else if (length_of(at) < 44 && fabs(at.x) > 2)
                assert_color(color, materials[x > 0].color, 1);
        }
    }

    picture_destroy(&taken);
    picture_destroy(&bare);
    close_world(&shown);
    studio_close(room);
}

TEST(a_map_has_detail_around_its_own_colour_at_any_zoom)
{
    static const material_desc rock = {.color = 0x808080FF, .pattern = PATTERN_ROCK, .repeats = 0.125f};
    static const double heights[] = {0.002, 0.05, 1, 30, 5000};

    studio *room = studio_open(96, 96, 1);
    scree_world *map = new_map(NULL);

    queue_edit(map, rect_edit(SCREE_ADD, -4000, -4000, 4000, 4000));

    shown_world shown = show_world(room, map, &rock, 1);

    for (int i = 0; i < 5; i++) {
        view seen = view_of_map(3.3, 1.7, heights[i]);
        picture taken = picture_of_world(room, &seen, &shown, 0);

        assert_that(picture_count(&taken, rock.color, 40) > 96 * 96 * 9 / 10);
        assert_that(picture_count(&taken, picture_at(&taken, 48, 48), 2) < 96 * 96 * 2 / 3);
        picture_destroy(&taken);
    }

    close_world(&shown);
    studio_close(room);
}

/* Level ground with material 0 west of x = 8, and 1 from there on. */
static scree_world *new_two_halves(scree_context *context)
{
    enum {
        SIDE = 17
    };

    float heights[SIDE * SIDE];
    uint8_t materials[SIDE * SIDE];

    for (int i = 0; i < SIDE * SIDE; i++) {
        heights[i] = 2.5f;
        materials[i] = i % SIDE >= 8;
    }

    scree_terrain_desc desc = {
        .field = SCREE_FIELD_HEIGHTS, .samples = heights, .materials = materials, .size = {SIDE, 0, SIDE}};
    return scree_terrain_create(context, &desc, NULL);
}

TEST(a_terrain_blends_its_materials_where_they_meet)
{
    static const material_desc materials[] = {
        {.color = 0xC00000FF, .pattern = PATTERN_SNOW, .is_triplanar = true},
        {.color = 0x0000C0FF, .pattern = PATTERN_SNOW, .is_triplanar = true}};

    studio *room = studio_open(96, 96, 0);
    shown_world shown = show_world(room, new_two_halves(room->context), materials, 2);
    view seen = view_of_card();

    seen.camera = (view_camera){.at = {7.5, 9, 8}, .forward = {0, -1, 0}, .up = {0, 0, -1}, .flat_height = 3};

    picture taken = picture_of_world(room, &seen, &shown, 0);

    for (uint32_t y = 0; y < 96; y++) {
        uint32_t mixed = 0;

        for (uint32_t x = 0; x < 96; x++)
            mixed += picture_at(&taken, x, y) >> 24 > 0x30 && (picture_at(&taken, x, y) >> 8 & 255) > 0x30;

        assert_color(picture_at(&taken, 24, y), materials[0].color, 24);
        assert_color(picture_at(&taken, 72, y), materials[1].color, 24);
        assert_in_range(mixed, 3, 32);
    }

    picture_destroy(&taken);
    close_world(&shown);
    studio_close(room);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_outline_lies_on_borders_and_not_on_seams),
        cmocka_unit_test(a_map_has_detail_around_its_own_colour_at_any_zoom),
        cmocka_unit_test(a_terrain_blends_its_materials_where_they_meet),
    };

    return RUN_TESTS(tests);
}
