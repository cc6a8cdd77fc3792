/* A brush's faces and fragments, those that are not drawn included. */

#include "support/brush/level_model.h"

static double polygon_area(const scree_faces_data *data, uint32_t first, uint32_t count, vec3 normal)
{
    const vec3 *points = data->points + first;
    double area = 0;

    assert_that(first + count <= data->point_count);

    for (uint32_t i = 2; i < count; i++)
        area += dot(area_vector(points[0], points[i - 1], points[i]), normal) / 2;

    return area;
}

static double fragment_area(const scree_faces_data *data, const scree_fragment *fragment)
{
    return polygon_area(data, fragment->first_point, fragment->point_count,
                        data->faces[fragment->face].plane.normal);
}

static double triangulated_area(const scree_faces_data *data, const scree_fragment *fragment)
{
    double area = 0;

    assert_that(fragment->first_triangle + fragment->triangle_count <= data->triangle_count);

    for (uint32_t i = 0; i < fragment->triangle_count; i++) {
        const uint32_t *corners = data->triangles + 3 * (fragment->first_triangle + i);
        vec3 normal =
            area_vector(data->points[corners[0]], data->points[corners[1]], data->points[corners[2]]);

        area += dot(normal, data->faces[fragment->face].plane.normal) / 2;
    }

    return area;
}

TEST(a_box_has_six_faces_in_the_documented_order)
{
    const scree_plane planes[] = {{{-1, 0, 0}, -1}, {{1, 0, 0}, 2},   {{0, -1, 0}, -3},
                                  {{0, 1, 0}, 5},   {{0, 0, -1}, -6}, {{0, 0, 1}, 9}};
    const double areas[] = {6, 3, 2};
    scree_world *level = new_level(NULL);
    uint64_t brush = add_brush(level, made_of(4, box_brush(1, 3, 6, 2, 5, 9)));

    update_world(level);
    brush_faces faces = faces_of(level, brush);

    /* They outlive their level. */
    finish_level(level);
    assert_int_equal(faces.data.face_count, 6);
    assert_int_equal(faces.data.fragment_count, 6);
    assert_memory_equal(&faces.data.bounds, (&(scree_box){{1, 3, 6}, {2, 5, 9}}), sizeof(scree_box));

    for (uint32_t i = 0; i < 6; i++) {
        const scree_face *face = &faces.data.faces[i];
        const scree_fragment *fragment = &faces.data.fragments[face->first_fragment];

        assert_near(dot(face->plane.normal, planes[i].normal), 1, 0);
        assert_near(face->plane.offset, planes[i].offset, 0);
        assert_int_equal(face->material, 4);
        assert_near(fragment_area(&faces.data, fragment), areas[i / 2], 0);
        assert_true(fragment->is_drawn && !fragment->is_flipped);
        assert_true(fragment->front_brush == 0 && fragment->back_brush == brush);
    }

    scree_faces_destroy(faces.handle);
}

TEST(a_doorway_between_two_rooms_is_a_portal)
{
    scree_world *level = new_level(&(scree_level_desc){.void_volume = SCREE_VOLUME_SOLID});
    uint64_t room = add_brush(level, filling(SCREE_VOLUME_AIR, box_brush(0, 0, 0, 8, 4, 8)));
    uint64_t hall = add_brush(level, filling(SCREE_VOLUME_AIR, box_brush(8, 0, 3, 20, 3, 5)));
    double portal_area = 0, wall_area = 0;

    update_world(level);
    brush_faces faces = faces_of(level, room);

    for (uint32_t i = 0; i < faces.data.fragment_count; i++) {
        const scree_fragment *fragment = &faces.data.fragments[i];
        bool is_portal = fragment->front_volume == SCREE_VOLUME_AIR;

        assert_int_equal(fragment->back_brush, room);
        assert_int_equal(fragment->front_brush, is_portal ? hall : 0);
        assert_int_equal(fragment->is_drawn, !is_portal);
        assert_true(is_portal ? fragment->face == 1 : fragment->is_flipped);
        *(is_portal ? &portal_area : &wall_area) += fragment_area(&faces.data, fragment);
    }

    assert_near(portal_area, 6, 0);
    assert_near(wall_area, 250, 0);
    scree_faces_destroy(faces.handle);
    finish_level(level);
}

TEST(a_plane_that_repeats_or_misses_keeps_its_number_and_is_empty)
{
    const scree_plane planes[] = {{{-1, 0, 0}, 0}, {{-2, 0, 0}, 0}, {{1, 0, 0}, 1},
                                  {{0, -1, 0}, 0}, {{0, 0, -1}, 0}, {{1, 1, 1}, 1}};
    const uint32_t point_counts[] = {3, 0, 0, 3, 3, 3};
    scree_world *level = new_level(NULL);
    uint64_t brush =
        add_brush(level, (scree_brush_desc){.shape = SCREE_BRUSH_PLANES, .planes = planes, .count = 6});

    update_world(level);
    brush_faces faces = faces_of(level, brush);

    for (uint32_t i = 0; i < 6; i++) {
        assert_int_equal(faces.data.faces[i].point_count, point_counts[i]);
        assert_int_equal(faces.data.faces[i].fragment_count, point_counts[i] / 3);
    }

    scree_faces_destroy(faces.handle);
    finish_level(level);
}

/* On a grid of whole numbers, a point near the middle of a fragment is clear of all other surfaces. */
static void check_sides(const level_model *model, const scree_faces_data *data,
                        const scree_fragment *fragment)
{
    const vec3 *points = data->points + fragment->first_point;
    vec3 step = scaled(data->faces[fragment->face].plane.normal, 0.25), middle = {0};
    scree_level_sample front, back;

    for (uint32_t i = 0; i < fragment->point_count; i++)
        middle = plus(middle, scaled(points[i], 1.0 / fragment->point_count));

    middle = plus(middle, (vec3){0.01, 0.01, 0.01});
    assert_that(model_sample(model, plus(middle, step), &front) &&
                model_sample(model, minus(middle, step), &back));
    assert_int_equal(fragment->front_volume, front.volume);
    assert_int_equal(fragment->back_volume, back.volume);

    if (fragment->is_drawn) {
        assert_int_not_equal(model_rank(front.volume), model_rank(back.volume));
        assert_int_equal(fragment->is_flipped, model_rank(front.volume) > model_rank(back.volume));
    }
}

/* Returns the area that is drawn. */
static double check_brush(const level_model *model, uint64_t brush)
{
    brush_faces faces = faces_of(model->level, brush);
    const scree_faces_data *data = &faces.data;
    double drawn_area = 0;

    for (uint32_t i = 0; i < data->face_count; i++) {
        const scree_face *face = &data->faces[i];
        double area_left = polygon_area(data, face->first_point, face->point_count, face->plane.normal);

        for (uint32_t j = 0; j < face->fragment_count; j++) {
            const scree_fragment *fragment = &data->fragments[face->first_fragment + j];
            double area = fragment_area(data, fragment);

            assert_int_equal(fragment->face, i);
            assert_true(area > -1e-5);
            assert_near(triangulated_area(data, fragment), area, 1e-9);
            area_left -= area;
            drawn_area += fragment->is_drawn ? area : 0;

            if (model->family == GRID_BOXES)
                check_sides(model, data, fragment);
        }

        assert_near(area_left, 0, 1e-4);
    }

    scree_faces_destroy(faces.handle);
    return drawn_area;
}

TEST(fragments_tile_their_faces_and_those_that_are_drawn_are_the_mesh)
{
    for (uint64_t seed = 0; seed < 40; seed++) {
        scree_level_desc desc = model_level_desc();
        level_model model = model_of(new_level(&desc), seed % 2 ? GRID_BOXES : ALL_SHAPES, 12, seed);
        double drawn_area = 0;

        queue_random_changes(&model, 40);
        level_survey survey = survey_update(model.level);

        for (uint32_t i = 0; i < model.brush_count; i++)
            drawn_area += check_brush(&model, model.brushes[i].id);

        assert_near(drawn_area, survey.area + survey.liquid_area, 1e-3);
        finish_level(model.level);
    }
}

TEST(a_brush_of_another_brushs_exact_planes_takes_all_of_it_away)
{
    for (int size = 1; size < 50; size++) {
        scree_world *level = new_level(NULL);
        uint64_t wedge =
            add_brush(level, shape_brush(SCREE_BRUSH_WEDGE, (scree_box){{0.3, 1, 0}, {size, 7.1, 3}}, 0));
        scree_plane planes[5];

        update_world(level);
        brush_faces faces = faces_of(level, wedge);

        for (size_t i = 0; i < COUNT_OF(planes); i++)
            planes[i] = faces.data.faces[i].exact_plane;

        add_brush(level, (scree_brush_desc){.shape = SCREE_BRUSH_PLANES, .planes = planes, .count = 5});
        update_world(level);
        assert_int_equal(level_info_of(level).fragment_count, 0);

        scree_faces_destroy(faces.handle);
        scree_world_destroy(level);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_box_has_six_faces_in_the_documented_order),
        cmocka_unit_test(a_doorway_between_two_rooms_is_a_portal),
        cmocka_unit_test(a_plane_that_repeats_or_misses_keeps_its_number_and_is_empty),
        cmocka_unit_test(fragments_tile_their_faces_and_those_that_are_drawn_are_the_mesh),
        cmocka_unit_test(a_brush_of_another_brushs_exact_planes_takes_all_of_it_away),
    };

    return RUN_TESTS(tests);
}
