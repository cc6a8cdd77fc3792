/* The hulls of a level's chunks, tests of boxes against its solid, and the solid as a thing to fracture. */

#include "support/brush/blasts.h"
#include "support/brush/level_model.h"
#include "support/fracture/breaking.h"
#include "support/fracture/colliders.h"

#include <stdlib.h>

static const scree_box wall_bounds = {{0, 0, 0}, {24, 12, 2}};

static scree_world *new_battered_wall(uint64_t seed, uint32_t edit_count)
{
    scree_world *level = new_level(NULL);
    random_stream random = {seed};

    add_brush(level, shape_brush(SCREE_BRUSH_BOX, wall_bounds, 0));
    add_brush(level, made_of(1, turned_by(0.4, (vec3){1, 2, 3}, (vec3){0}, box_brush(4, 0, -2, 6, 14, 3))));

    for (uint32_t i = 0; i < edit_count; i++)
        queue_edit(level, random_blast(&random, wall_bounds, 3));

    update_world(level);
    return level;
}

static uint32_t hulls_of_level_holding(const mirror *physics, vec3 point, double margin)
{
    uint32_t count = 0;

    for (const mirrored_chunk *chunk = NULL; mirror_next(physics, &chunk);)
        count += hulls_holding(chunk->collider, point, margin);

    return count;
}

static void assert_hulls_fill_the_solid_once(scree_world *level, scree_box within)
{
    level_survey survey = survey_level(level);
    mirror physics = mirror_create_collision(level, NULL);
    random_stream random = {5};

    assert_near(volume_of_colliders(level), survey.volume, 1e-5 * survey.area);

    for (int i = 0; i < 200; i++) {
        vec3 point = random_point_in(&random, within);
        scree_sample sample;

        assert_ok(scree_world_query_point(level, &point, &sample, NULL));
        assert_that(hulls_of_level_holding(&physics, point, -1e-4) <= sample.is_solid);
        assert_that(hulls_of_level_holding(&physics, point, 1e-4) >= sample.is_solid);
        assert_int_equal(scree_world_query_box(level, &(scree_box){point, point}, NULL, 0, NULL),
                         sample.is_solid);
    }

    mirror_destroy(&physics);
}

TEST(hulls_fill_a_battered_wall_once)
{
    scree_world *level = new_battered_wall(1, 120);

    assert_hulls_fill_the_solid_once(level, wall_bounds);
    finish_level(level);
}

TEST(hulls_fill_random_levels_once)
{
    scree_level_desc desc = model_level_desc();

    for (uint32_t seed = 0; seed < 16; seed++) {
        level_model model = model_of(new_level(&desc), (brush_family)(seed % 4), 16, seed);

        queue_random_changes(&model, 40);
        assert_ok(scree_level_set_void(model.level, SCREE_VOLUME_AIR, NULL));
        update_world(model.level);
        assert_hulls_fill_the_solid_once(model.level, (scree_box){{-6, -6, -6}, {6, 6, 6}});
        scree_world_destroy(model.level);
    }
}

static uint32_t count_hulls(scree_world *level, uint32_t material)
{
    mirror physics = mirror_create_collision(level, NULL);
    uint32_t count = 0;

    for (const mirrored_chunk *chunk = NULL; mirror_next(&physics, &chunk);) {
        scree_collider_data data = collider_data_of(chunk->collider);

        for (uint32_t i = 0; i < data.hull_count; i++)
            count += data.hulls[i].material == material;
    }

    mirror_destroy(&physics);
    return count;
}

TEST(a_brush_is_split_only_where_its_matter_changes)
{
    scree_world *level = new_level(NULL);

    add_brush(level, made_of(1, box_brush(0, 0, 0, 4, 4, 4)));
    add_brush(level, made_of(2, box_brush(4, 1, 1, 6, 2, 2)));
    add_brush(level, converting(SCREE_VOLUME_AIR, SCREE_VOLUME_WATER, box_brush(-1, -1, -1, 2, 2, 2)));
    add_brush(level, filling(SCREE_VOLUME_AIR,
                             turned_by(0.7, (vec3){0, 0, 1}, (vec3){5, 5, 0}, box_brush(4, 4, -1, 6, 6, 5))));
    update_world(level);
    assert_int_equal(count_hulls(level, 1), 1);
    assert_int_equal(count_hulls(level, 2), 1);

    apply_edit(level, with_material(3, box_edit(SCREE_PAINT, -1, 3, -1, 5, 5, 5)));
    assert_int_equal(count_hulls(level, 1), 1);
    assert_int_equal(count_hulls(level, 3), 1);
    finish_level(level);
}

TEST(brushes_with_many_corners_are_split_without_loss)
{
    const int32_t shapes[] = {SCREE_BRUSH_CYLINDER, SCREE_BRUSH_CONE, SCREE_BRUSH_SPHERE};

    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        scree_world *level = new_level(NULL);

        add_brush(level, shape_brush(shapes[i], (scree_box){{0, 0, 0}, {8, 90, 8}}, i < 2 ? 700 : 40));

        double volume = survey_update(level).volume;

        assert_near(volume_of_colliders(level), volume, 1e-5 * volume);
        assert_in_range(count_hulls(level, 0), 2, 16);
        scree_world_destroy(level);
    }
}

TEST(a_solid_void_collides_to_its_thickness)
{
    scree_world *level =
        new_level(&(scree_level_desc){.void_volume = SCREE_VOLUME_SOLID, .void_thickness = 0.5});

    add_brush(level, filling(SCREE_VOLUME_AIR, box_brush(0, 0, 0, 4, 3, 2)));
    update_world(level);
    assert_near(volume_of_colliders(level), 5 * 4 * 3 - 4 * 3 * 2, 1e-9);

    mirror physics = mirror_create_collision(level, NULL);

    apply_edit(level, box_edit(SCREE_SUBTRACT, 4.25, 0, 0, 6, 3, 2));
    assert_mirror_catches_up(&physics);
    assert_int_equal(hulls_of_level_holding(&physics, (vec3){4.4, 1, 1}, 0), 0);
    assert_that(hulls_of_level_holding(&physics, (vec3){4.1, 1, 1}, 0) > 0);

    mirror_destroy(&physics);
    finish_level(level);
}

static uint32_t chunks_meeting(const scree_world *level, scree_box box)
{
    return scree_world_query_box(level, &box, NULL, 0, NULL);
}

TEST(a_box_meets_the_solid_that_it_touches_and_no_other)
{
    scree_world *level = new_level(NULL);

    add_brush(level, box_brush(0, 0, 0, 4.1, 4, 4));
    apply_edit(level, box_edit(SCREE_SUBTRACT, 1, 1, 1, 3, 3, 3));

    assert_int_equal(chunks_meeting(level, (scree_box){{1.1, 1.1, 1.1}, {2.9, 2.9, 2.9}}), 0);
    assert_int_equal(chunks_meeting(level, (scree_box){{1.1, 1.1, 1.1}, {3, 2.9, 2.9}}), 1);
    assert_int_equal(chunks_meeting(level, (scree_box){{4.1, 4, 4}, {INFINITY, INFINITY, INFINITY}}), 1);
    assert_int_equal(chunks_meeting(level, (scree_box){{4.1 + 1e-10, 0, 0}, {5, 5, 5}}), 0);
    assert_int_equal(chunks_meeting(level, (scree_box){{-1e300, 2, 2}, {1e300, 2, 2}}), 1);
    finish_level(level);
}

/* Checks its volume, and that its hulls fill it. */
static scree_solid *solid_of(const scree_world *level, const scree_box *box, double volume)
{
    scree_error error = {0};
    scree_solid *solid = scree_solid_from_world(level, box, &error);
    scree_piece *whole = scree_piece_from_solid(solid, &error);

    assert_no_error(&error);

    mesh_survey survey = assert_loose_piece_is_sound(whole);

    assert_near(survey.volume, volume, 1e-5 * survey.area);
    scree_piece_release(whole);
    return solid;
}

static void assert_breaks_with_colliders(scree_solid *solid)
{
    breakage broken = break_solid(solid, (scree_pattern_desc){.count = 12, .seed = 3}, NULL);

    assert_that(broken.count >= 4);

    for (uint32_t i = 0; i < broken.count; i++)
        assert_collider_is_sound(data_of_piece(broken.pieces[i]).collider, 32);

    finish_breakage(broken);
    scree_solid_destroy(solid);
}

TEST(a_level_and_a_box_of_it_can_be_fractured)
{
    const scree_box box = {{3.3, -INFINITY, 0}, {11, 7.7, 1e300}};
    scree_world *level = new_battered_wall(2, 25);
    scree_solid *whole = solid_of(level, NULL, survey_level(level).volume);
    scree_world *copy = level_through_save(level);

    apply_edit(copy, box_edit(SCREE_INTERSECT, 3.3, -100, 0, 11, 7.7, 100));
    assert_breaks_with_colliders(solid_of(level, &box, survey_level(copy).volume));

    scree_world_destroy(copy);
    scree_world_destroy(level);
    assert_breaks_with_colliders(whole);
}

TEST(a_solid_keeps_high_materials_and_edges_with_four_faces)
{
    scree_world *level = new_level(NULL);
    scree_brush_desc block = box_brush(0, 0, 0, 2, 2, 2);
    scree_face_style style = {.material = SCREE_MAX_FACE_MATERIALS - 2};

    block.styles = &style;
    block.style_count = 1;
    add_brush(level, block);
    add_brush(level, box_brush(2, 2, 0, 4, 4, 2));
    add_brush(level, filling(SCREE_VOLUME_WATER, box_brush(2, 0, 0, 4, 1, 2)));
    update_world(level);

    scree_solid *solid = solid_of(level, NULL, 16);
    size_t size = scree_solid_save(solid, NULL, 0, NULL);
    void *save = test_allocate(size, 1);
    scree_context *context = scree_context_create(SCREE_API_VERSION, NULL, NULL);

    assert_int_equal(scree_solid_save(solid, save, size, NULL), size);

    scree_solid *loaded = scree_solid_load(context, save, size, NULL);
    breakage broken =
        break_solid(loaded, (scree_pattern_desc){.count = 6}, &(scree_fracture_desc){.inside_material = 1});

    assert_int_equal(info_of_solid(loaded).material_count, style.material + 1);
    assert_near(finish_breakage(broken).volume, 16, 1e-4);

    free(save);
    scree_solid_destroy(loaded);
    scree_solid_destroy(solid);
    scree_context_destroy(context);
    finish_level(level);
}

TEST(a_solid_needs_some_matter_and_an_end)
{
    scree_world *level = new_level(NULL);

    assert_no_solid(level, NULL, SCREE_BAD_DATA);
    add_brush(level, box_brush(0, 0, 0, 9, 9, 9));
    apply_edit(level, box_edit(SCREE_SUBTRACT, 1, 1, 1, 3, 3, 3));
    assert_no_solid(level, &(scree_box){{1, 1, 1}, {3, 3, 3}}, SCREE_BAD_DATA);
    assert_no_solid(level, &(scree_box){{0, 5, 0}, {9, 5, 9}}, SCREE_BAD_DATA);
    assert_no_solid(level, &(scree_box){{1e30, 0, 0}, {1e31, 9, 9}}, SCREE_BAD_DATA);

    assert_ok(scree_level_set_void(level, SCREE_VOLUME_SOLID, NULL));
    update_world(level);
    assert_no_solid(level, NULL, SCREE_OUT_OF_RANGE);
    assert_no_solid(level, &(scree_box){{0, 0, 0}, {1, INFINITY, 1}}, SCREE_OUT_OF_RANGE);
    scree_solid_destroy(solid_of(level, &(scree_box){{-2, -2, -2}, {2, 4, 4}}, 4 * 6 * 6 - 4));
    scree_solid_destroy(solid_of(level, &(scree_box){{50, 0, 0}, {52, 1, 1}}, 2));
    finish_level(level);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hulls_fill_a_battered_wall_once),
        cmocka_unit_test(hulls_fill_random_levels_once),
        cmocka_unit_test(a_brush_is_split_only_where_its_matter_changes),
        cmocka_unit_test(brushes_with_many_corners_are_split_without_loss),
        cmocka_unit_test(a_solid_void_collides_to_its_thickness),
        cmocka_unit_test(a_box_meets_the_solid_that_it_touches_and_no_other),
        cmocka_unit_test(a_level_and_a_box_of_it_can_be_fractured),
        cmocka_unit_test(a_solid_keeps_high_materials_and_edges_with_four_faces),
        cmocka_unit_test(a_solid_needs_some_matter_and_an_end),
    };

    return RUN_TESTS(tests);
}
