/* Operations, their order, liquids, and which brush a shared face is drawn from. */

#include "support/brush/level_model.h"

#include <stdlib.h>

/* The area of the triangles of one material that face one way. */
static double area_facing(scree_world *level, vec3 normal, uint32_t material)
{
    level_triangles triangles = triangles_of(level);
    double area = 0;

    for (uint32_t i = 0; i < triangles.count; i++) {
        vec3 area_vector = triangle_area_vector(&triangles.items[i]);

        if (triangles.items[i].material == material && dot(unit(area_vector), normal) > 0.999)
            area += length_of(area_vector) / 2;
    }

    free(triangles.items);
    return area;
}

static const vec3 up = {0, 1, 0};

TEST(time_orders_brushes_and_ids_break_ties)
{
    scree_world *level = new_level(NULL);
    scree_brush_desc block = box_brush(0, 0, 0, 4, 4, 4);
    uint64_t hole = add_brush(level, filling(SCREE_VOLUME_AIR, box_brush(1, 1, 1, 2, 2, 2)));
    uint64_t solid = add_brush(level, block);

    assert_near(survey_exact_update(level).volume, 64, 1e-9);
    assert_int_equal(level_sample_at(level, 1.5, 1.5, 1.5).brush, solid);

    change_brush(level, solid, at_time(INT32_MIN, block));
    assert_int_equal(survey_exact_update(level).cavities, 1);
    assert_int_equal(level_sample_at(level, 1.5, 1.5, 1.5).brush, hole);

    change_brush(level, hole, at_time(INT32_MIN, desc_of_brush(level, hole)));
    assert_near(survey_exact_update(level).volume, 64, 1e-9);
    finish_level(level);
}

TEST(changing_the_void_turns_a_level_inside_out)
{
    scree_world *level = new_level(NULL);

    add_brush(level, filling(SCREE_VOLUME_AIR, box_brush(0, 0, 0, 2, 2, 2)));
    add_brush(level, box_brush(10, 0, 0, 13, 3, 3));
    level_survey built_up = survey_exact_update(level);
    assert_near(built_up.volume, 27, 1e-9);

    assert_ok(scree_level_set_void(level, SCREE_VOLUME_SOLID, NULL));
    assert_int_equal(level_info_of(level).void_volume, SCREE_VOLUME_AIR);
    assert_near(survey_exact_update(level).volume, -8, 1e-9);
    assert_near(world_info_of(level).amount, -8, 1e-9);

    assert_ok(scree_level_set_void(level, SCREE_VOLUME_WATER, NULL));
    assert_near(survey_exact_update(level).liquid_area, 24, 1e-9);

    assert_ok(scree_level_set_void(level, SCREE_VOLUME_AIR, NULL));
    assert_int_equal(survey_exact_update(level).hash, built_up.hash);
    finish_level(level);
}

TEST(a_flood_fills_the_air_and_leaves_the_solid)
{
    scree_world *level = new_level(&(scree_level_desc){.void_volume = SCREE_VOLUME_SOLID});

    add_brush(level, filling(SCREE_VOLUME_AIR, box_brush(0, 0, 0, 10, 5, 10)));
    add_brush(level, box_brush(4, 0, 4, 6, 5, 6));
    level_survey dry = survey_exact_update(level);

    /* First far beyond the walls, and then flush with them. */
    for (int margin = 20; margin >= 0; margin -= 20) {
        scree_brush_desc reach = box_brush(-margin, -margin, -margin, 10 + margin, 2, 10 + margin);
        uint64_t flood =
            add_brush(level, made_of(7, converting(SCREE_VOLUME_AIR, SCREE_VOLUME_WATER, reach)));
        level_survey wet = survey_exact_update(level);

        assert_near(wet.volume, dry.volume, 1e-9);
        assert_near(wet.area, dry.area, 1e-9);
        assert_near(wet.liquid_area, 96, 1e-9);
        assert_near(area_facing(level, up, 7), 96, 1e-9);
        assert_int_equal(level_sample_at(level, 1, 1, 1).volume, SCREE_VOLUME_WATER);
        assert_int_equal(level_sample_at(level, 5, 1, 5).volume, SCREE_VOLUME_SOLID);
        assert_int_equal(level_sample_at(level, 1, 3, 1).volume, SCREE_VOLUME_AIR);

        remove_brush(level, flood);
        assert_int_equal(survey_exact_update(level).hash, dry.hash);
    }

    finish_level(level);
}

TEST(a_table_swaps_volumes)
{
    scree_world *level = new_level(NULL);
    scree_brush_desc swap = box_brush(1, 0, 0, 3, 1, 1);

    swap.action = SCREE_BRUSH_TABLE;
    swap.table[SCREE_VOLUME_AIR] = SCREE_VOLUME_SOLID;
    add_brush(level, box_brush(0, 0, 0, 2, 1, 1));
    add_brush(level, swap);

    level_survey survey = survey_exact_update(level);
    assert_near(survey.volume, 2, 1e-9);
    assert_int_equal(survey.lumps, 2);

    add_brush(level, swap);
    assert_near(survey_exact_update(level).area, 10, 1e-9);
    finish_level(level);
}

TEST(two_solids_share_one_surface_and_a_hidden_volume_has_none)
{
    scree_level_desc desc = model_level_desc();
    scree_world *level = new_level(&desc);

    add_brush(level, box_brush(0, 0, 0, 1, 1, 1));
    add_brush(level, filling(VOLUME_ROCK, box_brush(1, 0, 0, 2, 1, 1)));
    add_brush(level, filling(VOLUME_TRIGGER, box_brush(0, 1, 0, 5, 3, 5)));

    level_survey survey = survey_exact_update(level);
    assert_near(survey.area, 10, 1e-9);
    assert_near(survey.liquid_area, 0, 0);
    assert_int_equal(level_sample_at(level, 4, 2, 4).volume, VOLUME_TRIGGER);
    finish_level(level);
}

TEST(a_liquid_faces_the_lower_numbered_one)
{
    scree_world *level = new_level(&(scree_level_desc){.void_volume = SCREE_VOLUME_SOLID});

    add_brush(level, made_of(3, filling(VOLUME_LAVA, box_brush(0, 0, 0, 2, 1, 2))));
    add_brush(level, made_of(2, filling(SCREE_VOLUME_WATER, box_brush(0, 1, 0, 2, 2, 2))));
    assert_near(survey_exact_update(level).liquid_area, 4, 1e-9);

    /* The floor of the pit, and the sheet. */
    assert_near(area_facing(level, up, 3), 8, 1e-9);
    finish_level(level);
}

TEST(of_coincident_faces_the_later_solid_is_drawn)
{
    scree_world *level = new_level(NULL);
    uint64_t first = add_brush(level, made_of(1, box_brush(0, 0, 0, 4, 1, 1)));

    add_brush(level, made_of(2, box_brush(1, 0, 0, 6, 1, 1)));
    survey_exact_update(level);
    assert_near(area_facing(level, up, 1), 1, 1e-9);
    assert_near(area_facing(level, up, 2), 5, 1e-9);

    change_brush(level, first, at_time(1, desc_of_brush(level, first)));
    survey_exact_update(level);
    assert_near(area_facing(level, up, 1), 4, 1e-9);
    assert_near(area_facing(level, up, 2), 2, 1e-9);
    finish_level(level);
}

TEST(a_cut_shows_the_cutter_and_a_brush_that_only_touches_shows_nothing)
{
    scree_world *level = new_level(NULL);

    add_brush(level, made_of(1, box_brush(0, 0, 0, 4, 2, 1)));
    add_brush(level, made_of(2, filling(SCREE_VOLUME_AIR, box_brush(0, 1, 0, 1, 3, 1))));
    add_brush(level, made_of(3, filling(SCREE_VOLUME_AIR, box_brush(1, 2, 0, 2, 3, 1))));
    add_brush(level,
              made_of(4, converting(SCREE_VOLUME_AIR, SCREE_VOLUME_WATER, box_brush(2, 2, 0, 3, 3, 1))));
    survey_exact_update(level);

    assert_near(area_facing(level, up, 1), 3, 1e-9);
    assert_near(area_facing(level, up, 2), 1, 1e-9);
    assert_near(area_facing(level, up, 3), 0, 0);
    assert_near(area_facing(level, up, 4), 1, 1e-9);
    finish_level(level);
}

TEST(each_face_has_the_material_of_its_style)
{
    const vec3 normals[] = {{-1, 0, 0}, {1, 0, 0}, {0, -1, 0}, {0, 1, 0}, {0, 0, -1}, {0, 0, 1}};
    scree_world *level = new_level(NULL);
    scree_brush_desc cube = box_brush(0, 0, 0, 1, 1, 1);
    scree_face_style styles[6] = {0};

    for (uint32_t face = 0; face < 6; face++)
        styles[face].material = SCREE_MAX_FACE_MATERIALS - 1 - face;

    cube.styles = styles;
    cube.style_count = 6;
    uint64_t brush = add_brush(level, cube);

    /* A change that gives no styles keeps them. */
    change_brush(level, brush, moved_by((vec3){1, 0, 0}, desc_of_brush(level, brush)));
    update_world(level);

    for (uint32_t face = 0; face < 6; face++)
        assert_near(area_facing(level, normals[face], styles[face].material), 1, 1e-9);

    cube.style_count = 1;
    change_brush(level, brush, cube);
    update_world(level);

    for (uint32_t face = 0; face < 6; face++)
        assert_near(area_facing(level, normals[face], styles[0].material), 1, 1e-9);

    finish_level(level);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(time_orders_brushes_and_ids_break_ties),
        cmocka_unit_test(changing_the_void_turns_a_level_inside_out),
        cmocka_unit_test(a_flood_fills_the_air_and_leaves_the_solid),
        cmocka_unit_test(a_table_swaps_volumes),
        cmocka_unit_test(two_solids_share_one_surface_and_a_hidden_volume_has_none),
        cmocka_unit_test(a_liquid_faces_the_lower_numbered_one),
        cmocka_unit_test(of_coincident_faces_the_later_solid_is_drawn),
        cmocka_unit_test(a_cut_shows_the_cutter_and_a_brush_that_only_touches_shows_nothing),
        cmocka_unit_test(each_face_has_the_material_of_its_style),
    };

    return RUN_TESTS(tests);
}
