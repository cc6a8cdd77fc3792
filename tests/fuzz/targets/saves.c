/* Saves of every kind, and the files that go beside them. */

#include "fuzz/support/uses.h"
#include "support/brush/levels.h"
#include "support/fracture/pieces.h"
#include "support/fracture/shapes.h"
#include "support/fracture/structures.h"
#include "support/scratch.h"
#include "support/terrain/terrains.h"

#include <stdlib.h>

enum {
    MOST_PIECES = 64
};

static uint8_t saved[1 << 16];

/* Destroys the world. */
static void add_world_as_seed(scree_world *world)
{
    update_world(world);
    add_seed(saved, scree_world_save(world, saved, sizeof saved, NULL));
    scree_world_destroy(world);
}

static bool run_map(const trial *input)
{
    scree_error error = {0};
    scree_world *map = scree_map_load(input->context, input->bytes, input->size, &error);

    return succeeded(map != NULL, &error) && use_world(input->context, map);
}

static void seed_maps(scree_context *context)
{
    for (uint32_t edits = 1; edits < 10; edits += 4) {
        scree_world *map =
            scree_map_create(context, &(scree_map_desc){.resolution = 1, .chunk_vertices = 12}, NULL);

        queue_edit(map, rect_edit(SCREE_ADD, -9, -9, 20, 5));
        apply_random_edits(map, &(edit_source){.random = {1}, .spread = 20, .size = 15, .material_count = 3},
                           edits - 1);
        make_indestructible(map, 1);
        assert_ok(scree_world_set_anchor(map, 5, &(scree_box){{0, 0, 0}, {1, 1, 0}}, NULL));
        add_world_as_seed(map);
    }
}

static bool run_level(const trial *input)
{
    scree_error error = {0};
    scree_world *level = scree_level_load(input->context, input->bytes, input->size, &error);

    return succeeded(level != NULL, &error) && use_world(input->context, level);
}

static scree_world *make_level(scree_context *context, uint32_t void_volume, bool is_busy)
{
    scree_world *level = scree_level_create(context, &(scree_level_desc){.void_volume = void_volume}, NULL);
    scree_brush_desc wedge = shape_brush(SCREE_BRUSH_WEDGE, (scree_box){{1, 1, 1}, {6, 3, 2}}, 0);

    add_brush(level, filling(!void_volume, box_brush(0, 0, 0, 4, 2.5, 4)));

    if (is_busy) {
        add_brush(level, made_of(2, turned_by(0.3, (vec3){0, 1, 0}, (vec3){2, 0, 2}, wedge)));
        add_brush(level, converting(SCREE_VOLUME_AIR, SCREE_VOLUME_WATER, box_brush(-1, 0, -1, 5, 1, 5)));
        queue_edit(level, cuboid_edit(SCREE_SUBTRACT, (vec3){3, 2, 3}, (vec3){5, 4, 5}));
        assert_ok(scree_world_set_anchor(level, 0, &(scree_box){{0, 0, 0}, {1, 1, 1}}, NULL));
    }

    update_world(level);
    return level;
}

static void seed_levels(scree_context *context)
{
    add_world_as_seed(make_level(context, SCREE_VOLUME_AIR, false));
    add_world_as_seed(make_level(context, SCREE_VOLUME_AIR, true));
    add_world_as_seed(make_level(context, SCREE_VOLUME_SOLID, true));
}

static bool run_terrain(const trial *input)
{
    scree_error error = {0};
    scree_terrain_desc desc = {.budget = TERRAIN_BUDGET};
    scree_world *terrain = scree_terrain_load(input->context, input->bytes, input->size, &desc, &error);

    return succeeded(terrain != NULL, &error) && use_world(input->context, terrain);
}

static void seed_terrains(scree_context *context)
{
    static const float samples[27] = {1, 2, 3, 2, 5, 2, 1, 1, 4, 0, 0, 0, 0, 3};
    static const uint8_t materials[27] = {0, 1, 2, 3};

    for (int32_t field = SCREE_FIELD_HILLS; field <= SCREE_FIELD_EMPTY; field++) {
        scree_terrain_desc desc = {.field = field, .radius = 5, .size = {3, 3, 3}, .iso = 0.5};

        if (field == SCREE_FIELD_FUNCTION)
            continue;

        desc.samples = samples;
        desc.materials = materials;
        desc = field == SCREE_FIELD_HILLS ? desc : within_cube(1, 7, desc);
        scree_world *terrain = scree_terrain_create(context, &desc, NULL);

        if (field % 2 == 0)
            queue_edit(terrain, with_material(2, ball_edit(SCREE_ADD, (vec3){4, 4, 4}, 1.5)));

        add_world_as_seed(terrain);
    }
}

static bool run_solid(const trial *input)
{
    scree_error error = {0};
    scree_solid *solid = scree_solid_load(input->context, input->bytes, input->size, &error);

    return succeeded(solid != NULL, &error) && use_solid(input->context, solid);
}

static scree_solid *make_block(scree_context *context)
{
    scree_solid *solid = solid_of_shape(context, shape_box((vec3){0, 0, 0}, (vec3){2, 1, 1}));

    assert_ok(scree_solid_decompose(solid, NULL, NULL));
    return solid;
}

static void seed_solids(scree_context *context)
{
    scree_solid *solids[] = {make_block(context), solid_of_shape(context, shape_l())};

    for (size_t i = 0; i < COUNT_OF(solids); i++) {
        add_seed(saved, scree_solid_save(solids[i], saved, sizeof saved, NULL));
        scree_solid_destroy(solids[i]);
    }
}

static bool run_pattern(const trial *input)
{
    scree_error error = {0};
    scree_pattern *pattern = scree_pattern_load(input->context, input->bytes, input->size, &error);

    return succeeded(pattern != NULL, &error) && use_pattern(input->context, pattern);
}

static void seed_patterns(scree_context *context)
{
    const scree_plane planes[] = {{{1, 0, 0}, 0.25}, {{0, 1, 1}, 0}, {{-1, 2, 0}, 0.5}};
    const vec3 sites[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0.5}};

    for (int32_t kind = SCREE_PATTERN_UNIFORM; kind <= SCREE_PATTERN_CELLS; kind++) {
        scree_pattern_desc desc = {.kind = kind,
                                   .count = 5,
                                   .sites = sites,
                                   .site_count = COUNT_OF(sites),
                                   .planes = planes,
                                   .cell_sizes = (uint32_t[]){2, 1},
                                   .plane_count = COUNT_OF(planes),
                                   .cell_count = 2};
        scree_pattern *pattern = scree_pattern_create(context, &desc, NULL);

        add_seed(saved, scree_pattern_save(pattern, saved, sizeof saved, NULL));
        scree_pattern_destroy(pattern);
    }
}

static bool run_pieces(const trial *input)
{
    scree_error error = {0};
    scree_piece *pieces[MOST_PIECES];
    uint32_t count =
        scree_pieces_load(input->context, input->bytes, input->size, pieces, MOST_PIECES, &error);

    for (uint32_t i = 0; i < count; i++) {
        assert_piece_is_readable(pieces[i]);
        use_solid(input->context, scree_solid_from_piece(input->context, pieces[i], NULL));
        scree_piece_release(pieces[i]);
    }

    return count > 0 && succeeded(true, &error);
}

static void seed_pieces(scree_context *context)
{
    scree_solid *solid = make_block(context);
    scree_pattern *pattern =
        scree_pattern_create(context, &(scree_pattern_desc){.count = 2, .solid = solid}, NULL);
    scree_fracture *fracture = scree_fracture_create(solid, pattern, NULL, NULL);
    scree_fracture_result halves = result_of(fracture);

    add_seed(saved, scree_pieces_save(halves.pieces, halves.piece_count, saved, sizeof saved, NULL));
    scree_fracture_destroy(fracture);
    scree_pattern_destroy(pattern);
    scree_solid_destroy(solid);
}

static bool run_structure(const trial *input)
{
    scree_error error = {0};
    scree_structure *structure = scree_structure_load(input->context, input->bytes, input->size, &error);

    return succeeded(structure != NULL, &error) && use_structure(input->context, structure);
}

static void seed_structures(scree_context *context)
{
    scree_pattern *pattern = scree_pattern_create(context, &(scree_pattern_desc){.count = 3}, NULL);

    for (uint32_t parts = 1; parts <= 2; parts++) {
        scree_structure_desc desc = {.part_count = parts, .impact_pattern = pattern};
        scree_structure *block = new_structure(make_block(context), parts > 1 ? on_the_ground(desc) : desc);

        assert_ok(scree_structure_hit(block, &(scree_impact){.at = {2, 1, 1}, .radius = 0.6}, NULL));
        add_seed(saved, scree_structure_save(block, saved, sizeof saved, NULL));
        scree_structure_destroy(block);
    }

    scree_pattern_destroy(pattern);
}

static const scree_model_material *const *painted_materials(void)
{
    static const scree_texture image = {.extension = ".png", .data = "pixels", .size = 6};
    static const scree_model_material paint = {.name = "paint", .color = {1, 0, 0, 1}, .textures = {&image}};
    static const scree_model_material *const materials[] = {&paint};

    return materials;
}

static void seed_scenes(scree_context *context)
{
    scree_entity world = {.name = "world", .level = make_level(context, SCREE_VOLUME_AIR, false)};
    scree_entity light = {.name = "light",
                          .keys = (const char *[]){"origin"},
                          .values = (const char *[]){"1 2 3"},
                          .key_count = 1};
    scree_scene_data scene = {(const scree_entity *[]){&world, &light}, painted_materials(), 2, 1};
    test_path path = scratch_path("scene.scree");

    assert_ok(scree_scene_write(context, &scene, path.text, NULL, NULL, NULL));
    add_seed_of_file(path.text);
    scree_world_destroy(world.level);
}

/* Two saves, each with its file beside it. */
static void write_saves_with_side_files(scree_context *context)
{
    scree_terrain_desc desc = within_cube(1, 3, (scree_terrain_desc){.field = SCREE_FIELD_EMPTY});
    scree_terrain_frame frame = {{1, 2, 3}, {{2, 0, 0}, {0, 0, 1}, {0, 3, 0}}};
    scree_model_write_desc painted = {.materials = painted_materials(), .material_count = 1};
    scree_world *terrain = scree_terrain_create(context, &desc, NULL);
    scree_solid *solid = make_block(context);

    assert_ok(scree_world_write(context, terrain, scratch_path("terrain.scree").text,
                                &(scree_world_write_desc){.frame = &frame}, NULL, NULL));
    assert_ok(scree_solid_write(context, solid, scratch_path("solid.scree").text, &painted, NULL, NULL));
    scree_world_destroy(terrain);
    scree_solid_destroy(solid);
}

/* A side file that is damaged costs no more than a warning. */
static bool run_side_file(const trial *input)
{
    scree_report of_terrain, of_model;

    if (count_scratch_files(".scree") == 0)
        write_saves_with_side_files(input->context);

    scratch_file("terrain.scree.frame", input->bytes, input->size);
    scratch_file("solid.scree.materials", input->bytes, input->size);

    scree_world *terrain = scree_terrain_read(
        input->context, &(scree_source){.path = scratch_path("terrain.scree").text}, NULL, &of_terrain, NULL);
    scree_model *model = scree_model_read(
        input->context, &(scree_source){.path = scratch_path("solid.scree").text}, NULL, &of_model, NULL);
    scree_model_data data;

    assert_that(terrain != NULL);
    assert_ok(scree_model_get_data(model, &data, NULL));
    assert_materials_are_readable(data.materials, data.material_count);
    scree_world_destroy(terrain);
    scree_model_destroy(model);
    return of_terrain.warning_count == 0 || of_model.warning_count == 0;
}

static void seed_side_files(scree_context *context)
{
    write_saves_with_side_files(context);
    add_seed_of_file(scratch_path("terrain.scree.frame").text);
    write_saves_with_side_files(context);
    add_seed_of_file(scratch_path("solid.scree.materials").text);
}

const fuzz_target save_targets[] = {
    {"map_save", run_map, seed_maps, FORM_SAVE},
    {"level_save", run_level, seed_levels, FORM_SAVE},
    {"terrain_save", run_terrain, seed_terrains, FORM_SAVE},
    {"solid_save", run_solid, seed_solids, FORM_SAVE},
    {"pattern_save", run_pattern, seed_patterns, FORM_SAVE},
    {"pieces_save", run_pieces, seed_pieces, FORM_SAVE},
    {"structure_save", run_structure, seed_structures, FORM_SAVE},
    {"scene_save", read_and_use_scene, seed_scenes, FORM_SAVE},
    {"side_file", run_side_file, seed_side_files, FORM_SAVE},
    {0},
};
