/* What only libscree-io saves opens whole too: scenes, and the files that lie beside a save. */

#include "kept.h"

#include "support/brush/levels.h"
#include "support/scratch.h"

#include <scree/io.h>

#include <stdlib.h>

static scree_context *context;
static scree_report report;
static scree_error error;

static void assert_read_cleanly(void)
{
    assert_no_error(&error);
    assert_that(report.format == SCREE_FORMAT_SAVE && report.warning_count == 0);
}

static void check_brick(const scree_model_material *brick)
{
    const scree_texture *mortar = brick->textures[SCREE_TEXTURE_NORMAL];

    assert_string_equal(brick->name, "brick");
    assert_that(brick->color[0] == 0.5F && brick->color[2] == 0.125F && brick->emissive[1] == 2);
    assert_that(brick->metallic == 0.25F && brick->roughness == 0.75F && brick->double_sided);
    assert_that(brick->alpha_mode == SCREE_ALPHA_MASK && brick->alpha_cutoff == 0.375F);

    assert_that(mortar && !brick->textures[SCREE_TEXTURE_COLOR] && mortar->size == 6);
    assert_string_equal(mortar->extension, ".png");
    assert_memory_equal(mortar->data, "pixels", 6);
    assert_that(mortar->clamp_u && !mortar->clamp_v && mortar->mirror_v && mortar->strength == 0.5F);
}

static uint64_t hash_of_scene(const scree_scene_data *data)
{
    test_path path = scratch_path("again.scree");
    kept_save save = {0};

    assert_ok(scree_scene_write(context, data, path.text, NULL, NULL, NULL));
    save.bytes = test_read_file(path.text, &save.size);

    uint64_t hash = checksum_of(save);

    free(save.bytes);
    return hash;
}

TEST(a_scene_keeps_its_entities_levels_and_materials)
{
    kept_save save = read_kept("version-1/scene.scree", SCREE_KIND_SCENE);
    scree_source source = {.data = save.bytes, .size = save.size};
    scree_scene *scene = scree_scene_read(context, &source, NULL, &report, &error);
    scree_scene_data data;

    assert_read_cleanly();
    assert_ok(scree_scene_get_data(scene, &data, NULL));
    assert_loaded_whole(save, hash_of_scene(&data));
    assert_that(data.entity_count == 2 && data.material_count == 1);
    check_brick(data.materials[0]);

    const scree_entity *world = data.entities[0], *lamp = data.entities[1];

    assert_that(!lamp->level && lamp->key_count == 2);
    assert_string_equal(lamp->name, "lamp");
    assert_string_equal(lamp->keys[1], "origin");
    assert_string_equal(lamp->values[1], "1 2 3");

    assert_near(survey_exact_update(world->level).volume, 82, 1e-9);
    remove_brush(world->level, 4);
    assert_near(survey_exact_update(world->level).volume, 82 - 8, 1e-9);
    scree_scene_destroy(scene);
}

TEST(a_solid_finds_its_materials_beside_it)
{
    test_path path = kept_path("version-1/solid.scree");
    scree_model *model = scree_model_read(context, &(scree_source){.path = path.text}, NULL, &report, &error);
    scree_model_data data;

    assert_read_cleanly();
    assert_ok(scree_model_get_data(model, &data, NULL));
    assert_that(data.solid && data.material_count == 1);
    check_brick(data.materials[0]);
    scree_model_destroy(model);
}

TEST(a_terrain_finds_its_frame_beside_it)
{
    const scree_terrain_frame frame = {{10, 20, 30}, {{0, 0, 2}, {0, 3, 0}, {-4, 0, 0}}};
    test_path path = kept_path("version-1/volume.scree");

    scree_world_destroy(
        scree_terrain_read(context, &(scree_source){.path = path.text}, NULL, &report, &error));
    assert_read_cleanly();
    assert_memory_equal(&report.frame, &frame, sizeof frame);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scene_keeps_its_entities_levels_and_materials),
        cmocka_unit_test(a_solid_finds_its_materials_beside_it),
        cmocka_unit_test(a_terrain_finds_its_frame_beside_it),
    };

    context = scree_context_create(SCREE_API_VERSION, &(scree_context_desc){.threads = 1}, NULL);

    int status = RUN_TESTS(tests);

    scree_context_destroy(context);
    return status;
}
