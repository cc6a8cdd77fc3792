/* Empty worlds, meshes, lists and files, with NULL for each array that has no items. Under the sanitizers
   these also show any offset from NULL, and any copy from it. */

#include "io/support/files.h"
#include "support/brush/levels.h"
#include "support/fracture/breaking.h"
#include "support/map/maps.h"
#include "support/terrain/terrains.h"

#include <stdlib.h>

static const scree_box around_origin = {{-8, -8, -8}, {8, 8, 8}};

static scree_world *new_empty_terrain(void)
{
    return new_whole_terrain(within_cube(-4, 4, (scree_terrain_desc){.field = SCREE_FIELD_EMPTY}));
}

static void assert_queries_find_nothing(scree_world *world)
{
    scree_feed *feeds[] = {scree_feed_create(world, NULL), scree_feed_create_collision(world, NULL)};
    scree_error error = {0};
    scree_change change;

    assert_ok(scree_feed_set_region(feeds[1], 0, &around_origin, NULL));
    update_world(world);

    for (size_t i = 0; i < COUNT_OF(feeds); i++) {
        assert_false(scree_feed_next(feeds[i], &change));
        scree_feed_destroy(feeds[i]);
    }

    assert_int_equal(world_info_of(world).triangle_count, 0);
    assert_int_equal(scree_world_query_box(world, &around_origin, NULL, 0, &error), 0);
    assert_no_error(&error);
    assert_false(hit_of(world, (scree_ray){{-5, 0, 0}, {1, 0, 0}, 10}).is_found);
    assert_null(scree_solid_from_world(world, &around_origin, NULL));
}

static void assert_stays_empty(scree_world *world, scree_world *(*load)(const scree_world *))
{
    const scree_edit hole = {.op = SCREE_SUBTRACT, .radius = 2, .detach = true};
    scree_snapshot *snapshot = scree_snapshot_create(world, NULL);
    scree_world *copy = load(world);

    assert_queries_find_nothing(world);
    assert_int_equal(hash_of(copy), hash_of(world));
    assert_ok(scree_world_set_anchor(world, 0, &around_origin, NULL));
    assert_int_equal(apply_edit(world, hole).piece_count, 0);
    assert_ok(scree_world_discard(world, NULL));

    apply_edit(world, (scree_edit){.op = SCREE_ADD, .radius = 2});
    assert_ok(scree_world_restore(world, snapshot, NULL));
    assert_queries_find_nothing(world);

    scree_snapshot_destroy(snapshot);
    scree_world_destroy(copy);
    scree_world_destroy(world);
}

static scree_world *copy_of_terrain(const scree_world *terrain)
{
    return terrain_through_save(terrain, NULL);
}

TEST(an_empty_world_is_queried_edited_saved_and_restored)
{
    assert_stays_empty(new_map(NULL), copy_through_save);
    assert_stays_empty(new_level(NULL), level_through_save);
    assert_stays_empty(new_empty_terrain(), copy_of_terrain);
}

TEST(an_empty_map_has_no_outline_and_no_points)
{
    scree_world *map = new_map(NULL);
    scree_error error = {0};

    scree_world_edit(map, &(scree_edit){.op = SCREE_ADD, .shape = SCREE_POLYGON}, NULL);
    update_world(map);

    for (int by_material = 0; by_material < 2; by_material++) {
        map_outline outline = outline_of(map, by_material);

        assert_int_equal(outline.data.polygon_count + outline.data.ring_count + outline.data.point_count, 0);
        scree_outline_destroy(outline.handle);
    }

    assert_int_equal(scree_map_get_cloud(map, NULL, 0, &error), 0);
    assert_no_error(&error);
    scree_world_destroy(map);
}

TEST(an_empty_level_lists_no_brushes_and_takes_none_without_a_shape)
{
    const int32_t shapes[] = {SCREE_BRUSH_HULL, SCREE_BRUSH_PLANES, SCREE_BRUSH_POINTS};
    scree_world *level = new_level(NULL);
    scree_error error = {0};

    for (size_t i = 0; i < COUNT_OF(shapes); i++)
        assert_int_equal(scree_brush_add(level, &(scree_brush_desc){.shape = shapes[i]}, NULL), 0);

    assert_ok(scree_brushes_add(level, NULL, 0, NULL, NULL));
    update_world(level);
    assert_int_equal(scree_level_get_brushes(level, NULL, 0, &error), 0);
    assert_int_equal(scree_level_get_rebuilt(level, NULL, 0, &error), 0);
    assert_int_equal(scree_level_query_box(level, &around_origin, NULL, 0, &error), 0);
    assert_int_equal(scree_level_query_ray(level, &(scree_ray){{0, 0, 0}, {1, 0, 0}, 10}, NULL, 0, &error),
                     0);
    assert_no_error(&error);
    scree_world_destroy(level);
}

/* Releases the mesh. */
static void assert_mesh_is_empty(scree_mesh *mesh)
{
    scree_mesh_inspection check;
    scree_error error = {0};

    assert_int_equal(mesh_data_of(mesh).triangle_count, 0);
    assert_ok(scree_mesh_copy(mesh, &(scree_mesh_layout){0}, NULL));
    assert_ok(scree_mesh_inspect(shared_context(), mesh, &check, NULL));
    assert_int_equal(check.parts, 0);
    assert_null(scree_solid_create(shared_context(), mesh, NULL, &error));
    assert_error(&error, SCREE_BAD_DATA);
    scree_mesh_release(mesh);
}

TEST(empty_meshes_are_made_joined_and_optimised)
{
    scree_mesh *mesh = scree_mesh_create(shared_context(), &(scree_mesh_desc){0}, NULL);
    scree_mesh *const twice[] = {mesh, mesh};

    for (uint32_t count = 0; count <= 2; count += 2) {
        scree_mesh *const *meshes = count > 0 ? twice : NULL;

        assert_mesh_is_empty(scree_mesh_join(shared_context(), meshes, count, NULL, NULL));
        assert_mesh_is_empty(scree_mesh_optimize(shared_context(), meshes, count, NULL, NULL));
        assert_mesh_is_empty(
            scree_mesh_optimize(shared_context(), meshes, count, &(scree_optimize_desc){.keep = 0.5}, NULL));
    }

    assert_mesh_is_empty(mesh);
}

TEST(a_list_of_no_pieces_saves_and_loads)
{
    uint8_t save[256];
    size_t size = scree_pieces_save(NULL, 0, save, sizeof save, NULL);
    scree_error error = {0};
    scree_piece *piece;

    assert_int_equal(scree_save_get_kind(save, size, NULL), SCREE_KIND_PIECES);
    assert_int_equal(scree_pieces_load(shared_context(), save, size, &piece, 0, &error), 0);
    assert_no_error(&error);
}

TEST(a_pattern_that_cuts_nothing_leaves_one_piece)
{
    const vec3 sites[] = {{0, 0, 0}, {100, 0, 0}};
    scree_solid *solid = new_solid(shape_cube(1));

    assert_ok(scree_solid_decompose(solid, NULL, NULL));

    for (size_t count = 1; count <= COUNT_OF(sites); count++) {
        scree_fracture *fracture =
            new_fracture(solid, sites_pattern(sites, count), &(scree_fracture_desc){.roughness = 0.1});

        assert_int_equal(result_of(fracture).piece_count, 1);
        scree_fracture_destroy(fracture);
    }

    for (int32_t kind = SCREE_PATTERN_SITES; kind <= SCREE_PATTERN_CELLS; kind++)
        assert_null(scree_pattern_create(shared_context(), &(scree_pattern_desc){.kind = kind}, NULL));

    scree_solid_destroy(solid);
}

/* A format may have no way to hold nothing, but then there are words for that. */
static void assert_written_or_refused(const char *path, scree_status status, scree_error *error)
{
    assert_error(error, status);

    if (status == SCREE_OK)
        free(test_read_file(path, NULL));
}

TEST(writing_nothing_gives_a_file_or_an_error)
{
    const char *const names[] = {"a.obj", "a.glb",     "a.stl", "a.svg",
                                 "a.png", "a.geojson", "a.wkt", "a.scree"};
    scree_world *worlds[] = {new_map(NULL), new_level(NULL), new_empty_terrain()};
    scree_context *context = shared_context();
    scree_error error = {0};

    for (size_t i = 0; i < COUNT_OF(names); i++) {
        test_path file = scratch_path(names[i]);
        const char *path = file.text;

        for (size_t k = 0; k < COUNT_OF(worlds); k++)
            assert_written_or_refused(path, scree_world_write(context, worlds[k], path, NULL, NULL, &error),
                                      &error);

        assert_written_or_refused(path, scree_pieces_write(context, NULL, 0, path, NULL, NULL, &error),
                                  &error);
        assert_written_or_refused(
            path, scree_scene_write(context, &(scree_scene_data){0}, path, NULL, NULL, &error), &error);
    }

    for (size_t k = 0; k < COUNT_OF(worlds); k++)
        scree_world_destroy(worlds[k]);
}

TEST(an_empty_file_holds_no_edits_and_nothing_else)
{
    const char *const names[] = {"b.obj", "b.gltf", "b.glb", "b.stl",  "b.ply", "b.fbx",
                                 "b.svg", "b.png",  "b.map", "b.nrrd", "b.vox", "b.scree"};
    scree_context *context = shared_context();

    for (size_t i = 0; i < 2 * COUNT_OF(names); i++) {
        test_path file = scratch_text(names[i / 2], "");
        scree_source source = {.path = file.text, .data = i % 2 ? "" : NULL};
        scree_script *script = scree_script_read(context, &source, 3, NULL);

        assert_non_null(script);
        assert_int_equal(scree_script_get_count(script), 0);
        scree_script_destroy(script);

        assert_null(scree_map_read(context, &source, NULL, NULL, NULL));
        assert_null(scree_terrain_read(context, &source, NULL, NULL, NULL));
        assert_null(scree_model_read(context, &source, NULL, NULL, NULL));
        assert_null(scree_scene_read(context, &source, NULL, NULL, NULL));
        assert_null(scree_pattern_read(context, &source, NULL, NULL, NULL));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_empty_world_is_queried_edited_saved_and_restored),
        cmocka_unit_test(an_empty_map_has_no_outline_and_no_points),
        cmocka_unit_test(an_empty_level_lists_no_brushes_and_takes_none_without_a_shape),
        cmocka_unit_test(empty_meshes_are_made_joined_and_optimised),
        cmocka_unit_test(a_list_of_no_pieces_saves_and_loads),
        cmocka_unit_test(a_pattern_that_cuts_nothing_leaves_one_piece),
        cmocka_unit_test(writing_nothing_gives_a_file_or_an_error),
        cmocka_unit_test(an_empty_file_holds_no_edits_and_nothing_else),
    };

    return RUN_TESTS(tests);
}
