/* The files that worlds, edits and patterns are read from. None is given a path, so none can name another. */

#include "fuzz/support/uses.h"
#include "io/support/volumes.h"
#include "support/brush/levels.h"

#include <string.h>

enum {
    MOST_EDITS = 32
};

static bool run_drawing(const trial *input)
{
    scree_source source = source_of_trial(input);
    scree_map_read_desc desc = {.materials = option_of(input, 2)};
    scree_error error = {0};
    scree_report report;
    scree_world *map = scree_map_read(input->context, &source, &desc, &report, &error);

    return succeeded(map != NULL, &error) && use_world(input->context, map);
}

static bool run_volume(const trial *input)
{
    scree_source source = source_of_trial(input);
    scree_terrain_read_desc desc = {.cubic = option_of(input, 3) == 1, .budget = TERRAIN_BUDGET};
    scree_error error = {0};
    scree_report report;
    scree_world *terrain = scree_terrain_read(input->context, &source, &desc, &report, &error);

    if (!succeeded(terrain != NULL, &error))
        return false;

    assert_that(isfinite(taxicab_norm(report.frame.origin)));

    /* Meshing takes a hundred times as long as reading, and terrain_save does little else. */
    if (option_of(input, 7) == 0)
        return use_world(input->context, terrain);

    scree_world_destroy(terrain);
    return true;
}

static void seed_nrrds(scree_context *context)
{
    static const uint8_t samples[16] = {0, 1, 0, 200, 0, 3, 9, 0, 1, 0, 0, 0, 2, 0, 0, 7};
    static file_bytes file, packed;

    (void)context;

    for (int is_packed = 0; is_packed < 2; is_packed++) {
        file.size = 0;
        put_text(&file, "NRRD0004\ntype: short\ndimension: 3\nsizes: 2 2 2\nendian: big\nencoding: ");
        put_text(&file, is_packed ? "gzip\n\n" : "raw\nbyte skip: -1\n\n");
        (is_packed ? put_gzipped : put_bytes)(&file, samples, sizeof samples);
        add_seed(file.bytes, file.size);
    }

    put_gzipped(&packed, file.bytes, file.size);
    add_seed(packed.bytes, packed.size);
}

/* A chunk of words, and then one pair of strings unless the key is NULL. */
static void put_node(file_bytes *file, const char *name, const uint32_t *words, size_t count, const char *key,
                     const char *value)
{
    static file_bytes node;

    node.size = 0;

    for (size_t i = 0; i < count; i++)
        put_word(&node, words[i]);

    put_word(&node, key != NULL);

    for (int i = 0; key && i < 2; i++) {
        put_word(&node, (uint32_t)strlen(i ? value : key));
        put_text(&node, i ? value : key);
    }

    put_vox_chunk(file, name, node.bytes, node.size);
}

static void seed_voxels(scree_context *context)
{
    static const uint8_t voxels[][4] = {{0, 1, 2, 1}, {1, 1, 2, 1}, {2, 1, 2, 255}},
                         palette[256][4] = {{1, 2, 3, 255}};
    static file_bytes file;

    (void)context;
    open_vox(&file);
    put_vox_model(&file, (uint32_t[]){3, 2, 4}, voxels, COUNT_OF(voxels));
    close_vox(&file);
    add_seed(file.bytes, file.size);

    put_node(&file, "nTRN", (uint32_t[]){0, 0, 1, UINT32_MAX, 0, 1}, 6, "_t", "10 0 0");
    put_node(&file, "nGRP", (uint32_t[]){1, 0, 2, 2, 3}, 5, NULL, NULL);
    put_node(&file, "nTRN", (uint32_t[]){2, 0, 4, UINT32_MAX, 1, 1}, 6, "_t", "0 0 5");
    put_node(&file, "nTRN", (uint32_t[]){3, 0, 4, UINT32_MAX, 2, 1}, 6, "_r", "17");
    put_node(&file, "nSHP", (uint32_t[]){4, 0, 1, 0}, 4, NULL, NULL);
    put_node(&file, "LAYR", (uint32_t[]){1}, 1, "_hidden", "0");
    close_vox(&file);
    add_seed(file.bytes, file.size);

    put_vox_chunk(&file, "RGBA", palette, sizeof palette);
    close_vox(&file);
    add_seed(file.bytes, file.size);
}

/* In two dimensions on a map, or in three on a level. */
static bool play_script(const trial *input, uint32_t dimensions)
{
    scree_source source = source_of_trial(input);
    scree_error error = {0};
    scree_script *script = scree_script_read(input->context, &source, dimensions, &error);

    if (!succeeded(script != NULL, &error))
        return false;

    scree_world *world = dimensions == 2 ? scree_map_create(input->context, NULL, NULL)
                                         : scree_level_create(input->context, NULL, NULL);

    for (uint32_t i = 0; i < scree_script_get_count(script) && i < MOST_EDITS; i++) {
        scree_edit edit;

        assert_that(scree_script_get_edit(script, i, &edit, NULL) > 0);
        edit.segments = dimensions == 2 ? edit.segments % 100 : 4;
        succeeded(scree_world_edit(world, &edit, &error) != 0, &error);
    }

    scree_script_destroy(script);
    return use_world(input->context, world);
}

static bool run_edits(const trial *input)
{
    return play_script(input, 2) || play_script(input, 3);
}

static bool run_sites(const trial *input)
{
    scree_source source = source_of_trial(input);
    scree_error error = {0};
    scree_report report;
    scree_pattern *pattern =
        scree_pattern_read(input->context, &source, &(vec3){0.5, 0.5, 0.5}, &report, &error);

    return succeeded(pattern != NULL, &error) && use_pattern(input->context, pattern);
}

const fuzz_target file_targets[] = {
    {"quake_map", read_and_use_scene, NULL, FORM_TEXT},
    {"svg", run_drawing, NULL, FORM_TEXT},
    {"wkt", run_drawing, NULL, FORM_TEXT},
    {"geojson", run_drawing, NULL, FORM_TEXT},
    {"nrrd", run_volume, seed_nrrds, FORM_TEXT},
    {"vox", run_volume, seed_voxels, FORM_BYTES},
    {"edits_file", run_edits, NULL, FORM_TEXT},
    {"sites", run_sites, NULL, FORM_TEXT},
    {0},
};
