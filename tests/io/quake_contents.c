/* What the brushes and entities of a Quake map become. */

#include "io/support/scenes.h"

/* At a point of the map's own axes. */
static uint32_t volume_at(const scree_world *level, double x, double y, double z)
{
    return level_sample_at(level, x, z, -y).volume;
}

TEST(textures_and_flags_tell_what_a_brush_holds)
{
    const struct {
        const char *text;
        uint32_t volume;
    } brushes[] = {
        {WORLD(BLOCK("*04WATER1" PLAIN)), SCREE_VOLUME_WATER},
        {WORLD(BLOCK("*teleport" PLAIN)), SCREE_VOLUME_WATER},
        {WORLD(BLOCK("*SLIME0" PLAIN)), SCREE_VOLUME_SLIME},
        {WORLD(BLOCK("!lava" PLAIN)), SCREE_VOLUME_LAVA},
        {WORLD(BLOCK("e1u1/a" PLAIN " 32 0 0")), SCREE_VOLUME_WATER},
        {WORLD(BLOCK("e1u1/a" PLAIN " 268435472 8 0")), SCREE_VOLUME_SLIME},
        {WORLD(BLOCK("e1u1/a" PLAIN " -2147483640 0 0")), SCREE_VOLUME_LAVA},
        {WORLD(CAPPED_BLOCK("common/nodraw" PLAIN, "liquids/lavahell" PLAIN)), SCREE_VOLUME_LAVA},
        {WORLD(CAPPED_BLOCK("liquids/pool" PLAIN, "common/caulk" PLAIN)), SCREE_VOLUME_WATER},
        {WORLD(CAPPED_BLOCK("*water" PLAIN, "skip" PLAIN)), SCREE_VOLUME_WATER},
        {WORLD(BLOCK("common/slimecaulk" PLAIN)), SCREE_VOLUME_SLIME},
        {WORLD(BLOCK("CLIP" PLAIN)), SCREE_VOLUME_CLIP},
        {WORLD(BLOCK("common/full_clip" PLAIN)), SCREE_VOLUME_CLIP},
        {WORLD(BLOCK("e1u1/a" PLAIN " 65536 0 0")), SCREE_VOLUME_CLIP},
        {WORLD(BLOCK("e1u1/trigger" PLAIN)), SCREE_VOLUME_TRIGGER},
        {WORLD(CAPPED_BLOCK("hint" PLAIN, "skip" PLAIN)), SCREE_VOLUME_AIR},
        {WORLD(CAPPED_BLOCK("common/hint" PLAIN, "common/caulk" PLAIN)), SCREE_VOLUME_AIR},
        {WORLD(BLOCK("skip" PLAIN)), SCREE_VOLUME_AIR},
        {WORLD(BLOCK("origin" PLAIN)), SCREE_VOLUME_AIR},
        {WORLD(BLOCK("a" PLAIN " 0 256 0")), SCREE_VOLUME_AIR},
        {WORLD(BLOCK("common/caulk" PLAIN)), SCREE_VOLUME_SOLID},
        {WORLD(BLOCK("sky1" PLAIN)), SCREE_VOLUME_SOLID},
        {WORLD(BLOCK("gothic/lavarock" PLAIN)), SCREE_VOLUME_SOLID},
        {WORLD(BLOCK("eclipse" PLAIN)), SCREE_VOLUME_SOLID},
        {WORLD(CAPPED_BLOCK("wall" PLAIN, "skip" PLAIN)), SCREE_VOLUME_SOLID},
        {WORLD(CAPPED_BLOCK("common/nodraw" PLAIN, "wall" PLAIN)), SCREE_VOLUME_SOLID},
        {WORLD(CAPPED_BLOCK("clip" PLAIN, "wall" PLAIN)), SCREE_VOLUME_SOLID},
        {WORLD(CAPPED_BLOCK("wall" PLAIN, "*water" PLAIN)), SCREE_VOLUME_SOLID},
    };

    for (size_t i = 0; i < COUNT_OF(brushes); i++) {
        const read_scene *read = scene_of(brushes[i].text, NULL);
        uint32_t volume = brushes[i].volume;
        bool is_liquid = volume >= SCREE_VOLUME_WATER && volume <= SCREE_VOLUME_LAVA;
        level_survey survey = survey_exact_update(read->world);

        assert_int_equal(volume_at(read->world, 1, 1, 1), volume);
        assert_int_equal(survey.triangle_count, is_liquid || volume == SCREE_VOLUME_SOLID ? 12 : 0);
        assert_near(survey.volume, volume == SCREE_VOLUME_SOLID ? BLOCK_VOLUME : 0, 1e-9);

        for (uint32_t k = 0; k < read->data.material_count; k++)
            assert_int_equal(read->data.materials[k]->alpha_mode == SCREE_ALPHA_BLEND, is_liquid);

        read = scene_of(brushes[i].text, &(scree_scene_read_desc){.all_solid = true});
        assert_near(survey_exact_update(read->world).volume, BLOCK_VOLUME, 1e-9);
    }
}

#define FLOOR BOX(0, 0, 0, 64, 64, 8, "stone")
#define POOL BOX(0, 8, 4, 24, 24, 12, "*water")
#define BARRIER BOX(-4, 0, 0, 16, 64, 32, "clip")

TEST(liquids_and_hidden_brushes_take_only_air_in_any_order)
{
    const char *const orders[] = {WORLD(FLOOR POOL BARRIER), WORLD(BARRIER POOL FLOOR),
                                  WORLD(POOL FLOOR BARRIER)};

    for (size_t i = 0; i < COUNT_OF(orders); i++) {
        const read_scene *read = scene_of(orders[i], NULL);
        level_survey survey = survey_exact_update(read->world);
        level_triangles triangles = triangles_of(read->world);

        assert_near(survey.volume, 64 * 64 * 8, 1e-9);
        assert_near(survey.liquid_area, 24 * 16 + 2 * 4 * (24 + 16), 1e-9);
        assert_int_equal(volume_at(read->world, 10, 10, 6), SCREE_VOLUME_SOLID);
        assert_int_equal(volume_at(read->world, 10, 10, 10), SCREE_VOLUME_WATER);
        assert_int_equal(volume_at(read->world, 10, 10, 20), SCREE_VOLUME_CLIP);

        /* Even where the faces of the three lie in one plane. */
        for (uint32_t k = 0; k < triangles.count; k++)
            assert_string_equal(read->data.materials[triangles.items[k].material]->name,
                                triangles.items[k].is_liquid ? "*water" : "stone");

        free(triangles.items);
    }
}

TEST(in_a_solid_void_the_worlds_brushes_dig)
{
    const read_scene *read = scene_of(small_level_map, &(scree_scene_read_desc){.solid_void = true});
    level_survey survey = survey_exact_update(read->world);

    assert_near(survey.volume, -64 * 64 * 8, 1e-9);
    assert_int_equal(volume_at(read->world, 10, 10, 2), SCREE_VOLUME_AIR);
    assert_int_equal(volume_at(read->world, 10, 10, 6), SCREE_VOLUME_WATER);
    assert_int_equal(volume_at(read->world, 10, 10, 10), SCREE_VOLUME_SOLID);
    assert_near(survey_level(read->data.entities[1]->level).volume, 4 * 32 * 32, 1e-9);
}

TEST(groups_and_details_join_the_world)
{
    const char *text = ENTITY("func_detail_wall", BOX(0, 0, 0, 1, 1, 1, "a"))
        WORLD(BOX(1, 0, 0, 2, 1, 1, "a")) ENTITY("FUNC_GROUP", BOX(2, 0, 0, 3, 1, 1, "a"))
            ENTITY("func_wall", BOX(3, 0, 0, 4, 1, 1, "b")) "{\n" BOX(-1, 0, 0, 0, 1, 1,
                                                                      "a") "\"classname\" \"func_detail\"\n}";
    const read_scene *read = scene_of(text, NULL);

    assert_near(survey_exact_update(read->world).area, 18, 1e-12);
    assert_int_equal(read->data.entity_count, 2);
    assert_string_equal(read->data.entities[0]->values[0], "worldspawn");
    assert_string_equal(read->data.entities[1]->name, "func_wall_3");

    read = scene_of(text, &(scree_scene_read_desc){.world_only = true});
    assert_int_equal(read->data.entity_count, 1);
    assert_int_equal(read->data.material_count, 1);
}

TEST(other_entities_keep_their_keys_and_have_levels_of_their_own)
{
    const scree_scene_data *data = &scene_of(small_level_map, NULL)->data;

    assert_int_equal(data->entity_count, 4);
    assert_string_equal(data->entities[1]->name, "func_door_1_the gate");
    assert_near(world_info_of(data->entities[1]->level).amount, 4 * 32 * 32, 1e-9);
    assert_int_equal(volume_at(data->entities[2]->level, 40, 40, 10), SCREE_VOLUME_TRIGGER);
    assert_null(data->entities[3]->level);
    assert_string_equal(data->entities[3]->keys[1], "origin");
    assert_string_equal(data->entities[3]->values[1], "1 2 3");

    data = &scene_of(WORLD("") ENTITY("trigger_hurt", BLOCK("wall" PLAIN)), NULL)->data;
    assert_int_equal(world_info_of(data->entities[1]->level).triangle_count, 0);
}

TEST(a_brush_is_made_of_a_texture_that_is_seen)
{
    const read_scene *read = scene_of(WORLD(CAPPED_BLOCK("common/caulk" PLAIN, "wall" PLAIN)), NULL);

    assert_string_equal(read->data.materials[level_sample_at(read->world, 1, 1, -1).material]->name, "wall");
}

TEST(a_texture_shows_where_it_lies_flush_with_caulk)
{
    const read_scene *read = scene_of(WORLD(BLOCK("wall" PLAIN) BLOCK("common/caulk" PLAIN)), NULL);
    level_triangles triangles = triangles_of(read->world);

    assert_int_equal(triangles.count, 12);

    for (uint32_t i = 0; i < triangles.count; i++)
        assert_string_equal(read->data.materials[triangles.items[i].material]->name, "wall");

    free(triangles.items);
}

TEST(building_later_gives_the_same_levels)
{
    uint64_t hash = hash_of(scene_of(small_level_map, NULL)->world);
    const read_scene *read = scene_of(small_level_map, &(scree_scene_read_desc){.no_build = true});
    const scree_entity *world = read->data.entities[0];
    scree_error error = {0};

    assert_int_equal(world->brush_count, 2);
    assert_int_equal(world->brushes[1]->user_data, 2);
    scree_scene_write(shared_context(), &read->data, scratch_path("early.obj").text, NULL, NULL, &error);
    assert_error(&error, SCREE_BAD_STATE);

    for (int i = 0; i < 2; i++) {
        assert_ok(scree_scene_build(read->scene, NULL, NULL));
        assert_int_equal(hash_of(world->level), hash);
        assert_int_equal(world->brush_count, 0);
    }
}

TEST(comments_and_blank_lines_leave_the_hash_alone)
{
    uint64_t hash = hash_of(scene_of(WORLD(BLOCK("stone" PLAIN)), NULL)->world);

    assert_int_equal(
        hash_of(scene_of("// a map\n" WORLD("\n// brush 0\n" BLOCK("stone" PLAIN)), NULL)->world), hash);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(textures_and_flags_tell_what_a_brush_holds),
        cmocka_unit_test(liquids_and_hidden_brushes_take_only_air_in_any_order),
        cmocka_unit_test(in_a_solid_void_the_worlds_brushes_dig),
        cmocka_unit_test(groups_and_details_join_the_world),
        cmocka_unit_test(other_entities_keep_their_keys_and_have_levels_of_their_own),
        cmocka_unit_test(a_brush_is_made_of_a_texture_that_is_seen),
        cmocka_unit_test(a_texture_shows_where_it_lies_flush_with_caulk),
        cmocka_unit_test(building_later_gives_the_same_levels),
        cmocka_unit_test(comments_and_blank_lines_leave_the_hash_alone),
    };

    return RUN_TESTS(tests);
}
