/* Public levels, blasted and fractured. */

#include "support/brush/blasts.h"
#include "support/fracture/breaking.h"
#include "support/fracture/colliders.h"

#include <scree/io.h>
#include <stdlib.h>

/* The level is the scene's. */
static scree_world *read_level(const char *name, scree_scene **scene)
{
    test_path path = test_data_path(name);
    scree_error error = {0};
    scree_context *context = scree_context_create(SCREE_API_VERSION, NULL, &error);
    scree_scene_data data;

    *scene = scree_scene_read(context, &(scree_source){.path = path.text},
                              &(scree_scene_read_desc){.world_only = true}, NULL, &error);
    scree_scene_get_data(*scene, &data, &error);
    scree_context_destroy(context);
    assert_no_error(&error);
    return data.entities[0]->level;
}

static vec3 random_point_on(random_stream *random, level_triangles surface)
{
    const vec3 *corners = surface.items[random_below(random, surface.count)].corners;
    return mix(corners[0], mix(corners[1], corners[2], 0.5), 0.5);
}

static void blast_level(const char *name)
{
    scree_scene *scene;
    scree_world *level = read_level(name, &scene);
    level_triangles surface = triangles_of(level);
    scree_box ground = world_info_of(level).bounds;
    double volume = survey_triangles(surface).volume;
    random_stream random = {1};
    uint32_t piece_count = 0;

    ground.max.y = ground.min.y + 0.25 * box_size(ground).y;
    assert_ok(scree_world_set_anchor(level, 0, &ground, NULL));

    for (int i = 0; i < 60; i++) {
        vec3 at = random_point_on(&random, surface);
        scree_edit_result result =
            apply_edit(level, with_detach(random_blast(&random, (scree_box){at, at}, 150)));

        for (uint32_t j = 0; j < result.piece_count; j++)
            assert_loose_piece_is_sound(result.pieces[j]);

        piece_count += result.piece_count;
        volume += volume_gained(&result);
    }

    assert_that(piece_count > 0);
    assert_near(survey_update(level).volume, volume, 1e-6 * volume);
    assert_near(volume_of_colliders(level), volume, 1e-5 * volume);

    free(surface.items);
    scree_scene_destroy(scene);
}

TEST(blasted_levels_stay_closed_and_account_for_their_volume)
{
    blast_level("levels/id/e1m1.map");
    blast_level("levels/openarena/hydronex.map");
}

static void fracture_level(const scree_world *level, const scree_box *box)
{
    scree_error error = {0};
    scree_solid *solid = scree_solid_from_world(level, box, &error);

    assert_no_error(&error);

    breakage broken = break_solid(solid, (scree_pattern_desc){.count = 20}, NULL);

    for (uint32_t i = 0; i < broken.count; i++)
        assert_collider_is_sound(data_of_piece(broken.pieces[i]).collider, 32);

    if (!box)
        assert_near(broken.tally.volume, world_info_of(level).amount, 1e-5 * broken.tally.volume);

    finish_breakage(broken);
    scree_solid_destroy(solid);
}

TEST(a_level_fractures_whole_and_in_part)
{
    scree_scene *scene;
    scree_world *level = read_level("levels/id/dm4.map", &scene);
    scree_box bounds = world_info_of(level).bounds;

    fracture_level(level, NULL);
    fracture_level(level, &(scree_box){mix(bounds.min, bounds.max, 0.3), mix(bounds.min, bounds.max, 0.7)});
    scree_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blasted_levels_stay_closed_and_account_for_their_volume),
        cmocka_unit_test(a_level_fractures_whole_and_in_part),
    };

    return RUN_TESTS(tests);
}
