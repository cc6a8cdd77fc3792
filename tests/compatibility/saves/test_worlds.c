/* The maps, levels and terrains that releases saved open whole, and can be edited further. */

#include "kept.h"

#include "support/brush/levels.h"
#include "support/map/soundness.h"
#include "support/terrain/terrains.h"

static scree_context *context;
static scree_error error;

/* For the world that was just loaded from the save. */
static scree_world *checked(scree_world *world, kept_save save)
{
    assert_no_error(&error);
    assert_loaded_whole(save, hash_of(world));
    return world;
}

static scree_material material_of(const scree_world *world, uint32_t index)
{
    scree_material material;

    assert_ok(scree_world_get_material(world, index, &material, NULL));
    return material;
}

TEST(a_map_keeps_its_shape_its_materials_and_its_anchor)
{
    kept_save save = read_kept("version-1/map.scree", SCREE_KIND_MAP);
    scree_world *map = checked(scree_map_load(context, save.bytes, save.size, &error), save);
    scree_map_info info = map_info_of(map);

    assert_that(info.resolution == 1.0 / 256 && info.uv_scale == 0.5 && info.cell_count > 1);
    assert_near(area_of(map), 40 * 4 + 4 * 6 - 3, 0);
    assert_that(material_at(map, 5, 2) == 0 && material_at(map, 22, 2) == 1 && material_at(map, 2, 8) == 2);
    assert_int_equal(material_at(map, 12.5, 1.5), EMPTY);
    assert_int_equal(material_of(map, 1).color, 0x8040C0FF);

    /* The post holds one end of the beam, and the anchor the other. */
    assert_false(apply_edit(map, rect_edit(SCREE_SUBTRACT, 1, 6, 3, 8)).has_changed);
    assert_int_equal(apply_edit(map, with_detach(rect_edit(SCREE_SUBTRACT, 26, -1, 27, 5))).piece_count, 0);
    assert_int_equal(apply_edit(map, with_detach(rect_edit(SCREE_SUBTRACT, 30, -1, 31, 5))).piece_count, 1);
    assert_near(area_of(map), 181 - 5 * 4, 0);
    finish_map(map);
}

static void check_brushes(scree_world *level)
{
    scree_brush_desc pillar = desc_of_brush(level, 2), block = desc_of_brush(level, 4);
    brush_faces faces = faces_of(level, 2);

    assert_int_equal(desc_of_brush(level, 1).user_data, 0x1122334455667788);
    assert_that(pillar.lock_uvs && pillar.material == 2 && pillar.transform[3] == 1);
    assert_that(faces.data.face_count == 6 && faces.data.faces[5].material == 300);
    assert_int_equal(desc_of_brush(level, 3).action, SCREE_BRUSH_CONVERT);
    assert_that(block.action == SCREE_BRUSH_TABLE && block.time == -5 &&
                block.table[0] == SCREE_VOLUME_SOLID);
    scree_faces_destroy(faces.handle);
}

TEST(a_level_keeps_its_brushes_and_their_ids)
{
    kept_save save = read_kept("version-1/level.scree", SCREE_KIND_LEVEL);
    scree_world *level = checked(scree_level_load(context, save.bytes, save.size, &error), save);
    scree_level_info info = level_info_of(level);

    assert_that(info.brush_count == 5 && info.hidden_volumes == 1 << 3);
    assert_near(survey_exact_update(level).volume, 64 + 12 + 8 - 2, 1e-9);
    assert_int_equal(level_sample_at(level, 6, 1.5, 6).volume, SCREE_VOLUME_WATER);
    assert_true(material_of(level, 2).indestructible);
    check_brushes(level);

    /* The last brush is the edit that cut the notch. */
    remove_brush(level, 6);
    assert_int_equal(add_brush(level, box_brush(0, -1, 0, 1, 0, 1)), 7);
    assert_near(survey_exact_update(level).volume, 64 + 12 + 8 + 1, 1e-9);
    finish_level(level);
}

/* Sums over points all through the first 16 cells around the origin. test_ground.c looks further. */
typedef struct terrain_census {
    uint32_t solid_points, material_sum;
} terrain_census;

static terrain_census census_of(const scree_world *terrain)
{
    terrain_census census = {0};

    for (int z = -8; z < 8; z++)
        for (int y = -8; y < 8; y++)
            for (int x = -8; x < 8; x++) {
                scree_sample sample = sample_at(terrain, (vec3){x, y, z});

                census.solid_points += sample.is_solid;
                census.material_sum += sample.is_solid ? sample.material : 0;
            }

    return census;
}

static void check_terrain(const char *name, terrain_census expected)
{
    const point_field ground = floor_field(-2.5);
    const scree_terrain_desc function = field_desc(&ground);
    kept_save save = read_kept(name, SCREE_KIND_TERRAIN);
    scree_world *terrain =
        checked(scree_terrain_load(context, save.bytes, save.size, &function, &error), save);
    terrain_census census = census_of(terrain);
    scree_sample wall = sample_at(terrain, (vec3){3, 3, 3});

    if (census.solid_points != expected.solid_points || census.material_sum != expected.material_sum)
        fail_with("%s has the census {%u, %u}", name, census.solid_points, census.material_sum);

    assert_that(terrain_info_of(terrain).cell_size == 0.5 && wall.is_solid && wall.material == 7);
    assert_false(sample_at(terrain, (vec3){2, 2, 2}).is_solid);

    assert_true(apply_edit(terrain, ball_edit(SCREE_SUBTRACT, (vec3){3, 3, 3}, 1)).has_changed);
    assert_false(sample_at(terrain, (vec3){3, 3, 3}).is_solid);

    const scree_terrain_desc bounded = within_cube(-16, 16, function);
    scree_world *part = terrain_through_save(terrain, &bounded);

    settle_terrain(part);
    assert_that(assert_sound_skin(survey_world(part, NULL)).volume > 0);
    scree_world_destroy(part);
    scree_world_destroy(terrain);
}

TEST(a_terrain_of_each_field_keeps_its_ground_and_its_edits)
{
    check_terrain("version-1/hills.scree", (terrain_census){2226, 822});
    check_terrain("version-1/plain.scree", (terrain_census){3471, 318});
    check_terrain("version-1/asteroid.scree", (terrain_census){594, 235});
    check_terrain("version-1/planet.scree", (terrain_census){1369, 2807});
    check_terrain("version-1/noise.scree", (terrain_census){598, 182});
    check_terrain("version-1/heights.scree", (terrain_census){62, 218});
    check_terrain("version-1/volume.scree", (terrain_census){83, 241});

    /* The block holds 26 of the points, and the floor seven layers. */
    check_terrain("version-1/function.scree", (terrain_census){26 + 7 * 16 * 16, 26 * 7});
    check_terrain("version-1/empty.scree", (terrain_census){26, 26 * 7});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_map_keeps_its_shape_its_materials_and_its_anchor),
        cmocka_unit_test(a_level_keeps_its_brushes_and_their_ids),
        cmocka_unit_test(a_terrain_of_each_field_keeps_its_ground_and_its_edits),
    };

    context = scree_context_create(SCREE_API_VERSION, &(scree_context_desc){.threads = 1}, NULL);

    int status = RUN_TESTS(tests);

    scree_context_destroy(context);
    return status;
}
