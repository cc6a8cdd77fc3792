/* scree map: reads a 2D map or makes the sample, edits it, and writes it. */

#include "cli/common/job_report.h"
#include "cli/map/map_input.h"
#include "cli/map/map_sample.h"

typedef struct map_options {
    map_input input;
    const char *edits;
    bool indestructible[SCREE_MAX_MATERIALS];
} map_options;

static scree_status make_sample(job *run, const map_options *options)
{
    scree_map_desc desc = map_desc_of(&options->input);

    job_begin_step(run, "building the map", 0);
    run->world = scree_map_create(run->context, &desc, &run->error);
    run->source.page = (scree_box){.max = {SAMPLE_WIDTH, SAMPLE_HEIGHT, 0}};

    if (run->world)
        build_sample(run->world, run->seed, &run->error);

    return job_end_step(run, WORKING);
}

static scree_status protect_materials(job *run, const bool *indestructible)
{
    for (uint32_t i = 0; i < SCREE_MAX_MATERIALS; i++) {
        scree_material material;

        if (!indestructible[i])
            continue;

        TRY(scree_world_get_material(run->world, i, &material, &run->error));
        material.indestructible = true;
        TRY(scree_world_set_material(run->world, i, &material, &run->error));
    }

    return SCREE_OK;
}

static scree_status make_map(job *run, const map_options *options)
{
    TRY(job_read_edits(run, options->edits, 2));
    TRY(run->file ? read_map_file(run, &options->input) : make_sample(run, options));
    TRY(protect_materials(run, options->indestructible));

    if (run->edits) {
        TRY(job_apply_edits(run, options->edits, run->world, NULL));
    } else if (!run->file) {
        job_begin_step(run, "carving", 0);
        carve_sample(run->world, run->seed, &run->error);
        TRY(job_end_step(run, WORKING));
    }

    TRY(job_write_outputs(run));
    return job_print_result(run);
}

static int run_map(const command *self, char **arguments)
{
    job run = {0};
    map_options options = {0};

    const option table[] = {
        {"-o", "--output", "OUT", "writes .png .svg .geojson .wkt .obj .glb .stl or .scree; may be repeated",
         parse_paths, &run.outputs, 0, 0},
        {"--edits", NULL, "FILE", "applies a file of edits, one a line", parse_path, &options.edits, 0, 0},
        {"--indestructible", NULL, "N[,N...]", "materials that no edit may change", parse_set,
         options.indestructible, 0, SCREE_MAX_MATERIALS - 1},
        MAP_INPUT_OPTIONS(&options.input),
        {0},
    };

    int status = job_start(&run, self, table, arguments);

    return status == KEEP_GOING ? job_finish(&run, make_map(&run, &options)) : status;
}

const command map_command = {
    .name = "map",
    .arguments = "[FILE] [OPTIONS] [-o OUT]",
    .purpose = "Reads a 2D map from PNG, SVG, GeoJSON, WKT or .scree, edits it, and writes it.\n"
               "Without FILE it works on a built-in map, and without -o it only reports.\n\n"
               "Lines of an edits file, whose operations are add, subtract, intersect, xor and paint:\n"
               "  subtract circle X Y R [SEGMENTS]\n"
               "  subtract capsule X0 Y0 X1 Y1 R\n"
               "  add rect X0 Y0 X1 Y1 material 2\n"
               "  xor polygon X Y X Y X Y ...",
    .output_formats = DRAWING_FORMATS | MESH_FORMATS | FORMAT_BIT(SCREE_FORMAT_SAVE),
    .output_extensions = ".png, .svg, .geojson, .json, .wkt, .obj, .glb, .stl or .scree",
    .run = run_map,
};
