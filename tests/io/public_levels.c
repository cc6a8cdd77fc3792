/* Real levels, against the figures that exact rational arithmetic gives for them. */

#include "io/support/scenes.h"

enum {
    BRUSHES,
    VOLUME,
    AREA,
    AREA_WITH_GAPS_CLOSED
};

static scree_scene *read_on_threads(const char *path, scree_scene_read_desc desc, uint32_t threads,
                                    scree_scene_data *data)
{
    scree_context *context =
        scree_context_create(SCREE_API_VERSION, &(scree_context_desc){.threads = threads}, NULL);
    scree_error error = {0};
    scree_scene *scene = scree_scene_read(context, &(scree_source){.path = path}, &desc, NULL, &error);

    scree_scene_get_data(scene, data, &error);
    assert_no_error(&error);
    scree_context_destroy(context);
    return scene;
}

static mesh_survey survey_solid(scree_world *level)
{
    level_triangles triangles = triangles_of(level);
    scree_mesh *mesh = solid_surface(triangles);
    mesh_survey survey = survey_mesh(mesh);

    scree_mesh_release(mesh);
    free(triangles.items);
    return survey;
}

static void check_union(const char *path, const expected_row *expected)
{
    const scree_scene_read_desc desc = {.world_only = true, .all_solid = true};
    scree_scene_data one, two;
    scree_scene *scenes[] = {read_on_threads(path, desc, 1, &one), read_on_threads(path, desc, 2, &two)};
    scree_world *level = one.entities[0]->level;
    mesh_survey survey = survey_solid(level);

    print_message("%s: %u triangles\n", strrchr(path, '/') + 1, survey.data.triangle_count);
    assert_int_equal(survey.open_edges, 0);
    assert_int_equal(level_info_of(level).brush_count, expected->columns[BRUSHES]);
    assert_near(survey.volume / expected->columns[VOLUME], 1, 1e-5);
    assert_near(world_info_of(level).amount / expected->columns[VOLUME], 1, 1e-5);
    assert_that(survey.area <= expected->columns[AREA] * (1 + 1e-4));
    assert_that(survey.area >= expected->columns[AREA_WITH_GAPS_CLOSED] * (1 - 1e-4));
    assert_int_equal(hash_of(two.entities[0]->level), hash_of(level));
    assert_int_equal(triangle_hash_of(two.entities[0]->level), triangle_hash_of(level));

    scree_scene_destroy(scenes[0]);
    scree_scene_destroy(scenes[1]);
}

TEST(each_union_is_closed_and_right_on_any_thread_count)
{
    for_each_expected("levels", check_union);
}

static void check_entities(const char *path, const expected_row *expected)
{
    if (expected->columns[BRUSHES] > 2000)
        return;

    scree_scene_data data;
    scree_scene *scene = read_on_threads(path, (scree_scene_read_desc){0}, 2, &data);

    assert_that(world_info_of(data.entities[0]->level).amount <= expected->columns[VOLUME] * (1 + 1e-5));

    for (uint32_t i = 0; i < data.entity_count; i++)
        if (data.entities[i]->level && world_info_of(data.entities[i]->level).amount > 0)
            assert_int_equal(survey_solid(data.entities[i]->level).open_edges, 0);

    scree_scene_destroy(scene);
}

TEST(the_smaller_levels_are_closed_with_their_liquids_and_entities)
{
    for_each_expected("levels", check_entities);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_union_is_closed_and_right_on_any_thread_count),
        cmocka_unit_test(the_smaller_levels_are_closed_with_their_liquids_and_entities),
    };

    return RUN_TESTS(tests);
}
