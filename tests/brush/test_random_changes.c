/* Seeded runs of changes. After each update the level is held against its model, and against a fresh build.
 */

#include "support/brush/level_model.h"

#include <stdlib.h>

enum {
    UPDATE_COUNT = 24,
    SAMPLE_COUNT = 100,
    CROWD_SIZE = 120, /* so many that brushes are split into several chunks */
};

static void check_sampled_points(const level_model *model, level_triangles triangles)
{
    random_stream random = model->random;
    scree_mesh *mesh = solid_surface(triangles);
    mesh_survey surface = survey_mesh(mesh);
    double reach = model->family == DECIMAL_BOXES ? 1.5 : 5, p[3];
    uint32_t sure_count = 0;

    for (uint32_t i = 0; i < SAMPLE_COUNT; i++) {
        scree_level_sample expected;

        for (int axis = 0; axis < 3; axis++)
            p[axis] = random_between(&random, -reach, reach);

        if (!model_sample(model, (vec3){p[0], p[1], p[2]}, &expected))
            continue;

        scree_level_sample found = level_sample_at(model->level, p[0], p[1], p[2]);
        int winding = closed_mesh_winding(&surface, (vec3){p[0], p[1], p[2]});

        assert_int_equal(found.volume, expected.volume);
        assert_true(found.volume == SCREE_VOLUME_AIR || found.material == expected.material);
        assert_int_equal(winding + model_is_solid(model->void_volume), model_is_solid(expected.volume));
        sure_count++;
    }

    assert_true(sure_count > SAMPLE_COUNT / 2);
    scree_mesh_release(mesh);
}

/* Whether each brush whose surface lies between the points has it at their middle. */
static bool crosses_one_surface(const level_model *model, vec3 from, vec3 to)
{
    for (const model_brush *brush = model->brushes; brush < model->brushes + model->brush_count; brush++) {
        double first = depth_in_brush(brush, from), last = depth_in_brush(brush, to);
        double middle = depth_in_brush(brush, mix(from, to, 0.5));

        if (fabs(middle) < 0.02 && (first * last > 0 || fabs(middle) > 2e-6))
            return false;
    }

    return true;
}

/* Returns how many were large and clear enough to check. */
static uint32_t check_both_sides_of_triangles(const level_model *model, level_triangles triangles)
{
    uint32_t checked_count = 0;

    for (uint32_t i = 0; i < triangles.count; i += 1 + triangles.count / SAMPLE_COUNT) {
        const level_triangle *triangle = &triangles.items[i];
        vec3 area = triangle_area_vector(triangle), step = scaled(triangle->normals[0], 0.002);

        /* The centre itself may be where the edge of another brush touches. */
        vec3 middle =
            mix(mix(triangle->corners[0], triangle->corners[1], 0.5417), triangle->corners[2], 0.3119);
        vec3 in_front = plus(middle, step), behind = minus(middle, step);
        scree_level_sample front, back;

        if (length_of(area) < 0.01 || !crosses_one_surface(model, in_front, behind) ||
            !model_sample(model, in_front, &front) || !model_sample(model, behind, &back))
            continue;

        assert_near(dot(unit(area), triangle->normals[0]), 1, 1e-5);
        assert_true(model_rank(front.volume) < model_rank(back.volume));
        assert_int_equal(triangle->is_liquid, !model_is_solid(back.volume));
        checked_count++;
    }

    return checked_count;
}

/* Counts the unit cubes that are solid, and the squares between cubes of different rank. */
static void check_against_cubes(const level_model *model, level_survey survey)
{
    enum {
        WIDTH = 2 * MODEL_REACH
    };

    const uint32_t strides[3] = {1, WIDTH, WIDTH * WIDTH};
    static uint32_t volumes[WIDTH * WIDTH * WIDTH];
    double volume = 0, area = 0, liquid_area = 0, p[3];

    for (uint32_t i = 0; i < COUNT_OF(volumes); i++) {
        scree_level_sample sample;

        for (int axis = 0; axis < 3; axis++)
            p[axis] = (i / strides[axis]) % WIDTH + 0.5 - MODEL_REACH;

        assert_that(model_sample(model, (vec3){p[0], p[1], p[2]}, &sample));
        volumes[i] = sample.volume;
        volume += model_is_solid(sample.volume) - model_is_solid(model->void_volume);

        for (int axis = 0; axis < 3; axis++) {
            uint32_t before = i >= strides[axis] ? volumes[i - strides[axis]] : model->void_volume;

            if (model_is_solid(before) != model_is_solid(sample.volume))
                area++;
            else if (model_rank(before) != model_rank(sample.volume))
                liquid_area++;
        }
    }

    assert_near(survey.volume, volume, 1e-9);
    assert_near(survey.area, area, 1e-9);
    assert_near(survey.liquid_area, liquid_area, 1e-9);
}

static void run_changes(brush_family family, uint32_t brush_count, uint64_t seed)
{
    scree_level_desc desc = model_level_desc();
    level_model model = model_of(new_level(&desc), family, brush_count, seed);
    mirror copy = mirror_create(model.level);
    level_survey survey = {0};
    uint32_t checked_count = 0, triangle_count = 0;

    while (model.brush_count + 20 < brush_count)
        queue_random_changes(&model, 1);

    for (uint32_t update = 0; update < (brush_count > 20 ? UPDATE_COUNT / 4 : UPDATE_COUNT); update++) {
        queue_random_changes(&model, update % 4 == 0 ? 6 : 1);
        update_world(model.level);
        mirror_read(&copy);

        level_triangles triangles = triangles_in_mirror(&copy);
        scree_world *fresh = build_afresh(&model);

        survey = survey_triangles(triangles);
        assert_int_equal(survey.open_edges, 0);
        assert_int_equal(survey.hash, triangle_hash_of(fresh));
        assert_int_equal(level_info_of(model.level).brush_count, model.brush_count);
        assert_int_equal(level_info_of(model.level).fragment_count, level_info_of(fresh).fragment_count);
        assert_near(world_info_of(model.level).amount, survey.volume, 1e-3);
        check_sampled_points(&model, triangles);

        if (family != BARELY_TURNED) {
            checked_count += check_both_sides_of_triangles(&model, triangles);
            triangle_count += triangles.count;
        }

        if (family == GRID_BOXES)
            assert_int_equal(survey.t_junctions + survey.flat_triangles + survey.doubled_triangles, 0);

        scree_world_destroy(fresh);
        free(triangles.items);
    }

    if (family == GRID_BOXES)
        check_against_cubes(&model, survey);

    assert_true(checked_count >= triangle_count / 1000);
    mirror_destroy(&copy);
    finish_level(model.level);
}

/* SCREE_TEST_SEEDS asks for a longer search. */
static void run_seeds(brush_family family, uint64_t usual_count)
{
    const char *asked = getenv("SCREE_TEST_SEEDS");
    uint64_t count = asked ? strtoull(asked, NULL, 10) : usual_count;

    for (uint64_t seed = 1; seed <= count; seed++) {
        if (asked)
            print_message("seed %llu\n", (unsigned long long)seed);

        run_changes(family, seed % 8 == 0 ? CROWD_SIZE : 3 + (uint32_t)(seed % 4) * 4, seed);
    }
}

TEST(boxes_on_a_grid_match_their_model)
{
    run_seeds(GRID_BOXES, 16);
}

TEST(boxes_and_wedges_in_decimals_match_their_model)
{
    run_seeds(DECIMAL_BOXES, 12);
}

TEST(barely_turned_brushes_match_their_model)
{
    run_seeds(BARELY_TURNED, 12);
}

TEST(all_shapes_under_any_transform_match_their_model)
{
    run_seeds(ALL_SHAPES, 8);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(boxes_on_a_grid_match_their_model),
        cmocka_unit_test(boxes_and_wedges_in_decimals_match_their_model),
        cmocka_unit_test(barely_turned_brushes_match_their_model),
        cmocka_unit_test(all_shapes_under_any_transform_match_their_model),
    };

    return RUN_TESTS(tests);
}
