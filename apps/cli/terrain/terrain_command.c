/* scree terrain: reads a terrain or makes a preset, edits it, and writes its surface. */

#include "cli/common/job_report.h"
#include "cli/common/piece_figures.h"
#include "cli/terrain/presets.h"
#include "cli/terrain/terrain_edits.h"
#include "cli/terrain/terrain_figures.h"

#include <inttypes.h>
#include <stdio.h>

/* A simplified mesh may be this many times as large as was asked for, without a warning. */
#define SIMPLIFY_SLACK 1.1

typedef struct terrain_options {
    terrain_input input;
    int32_t preset;
    double radius, keep;
    const char *edits;
    bool gpu;
} terrain_options;

static scree_status simplify(job *run, double keep)
{
    scree_world_info whole;
    scree_mesh_data simplified;

    TRY(join_chunks(run, keep));
    TRY(scree_world_get_info(run->world, &whole, &run->error));
    TRY(scree_mesh_get_data(run->mesh, &simplified, &run->error));

    if (!run->quiet && simplified.triangle_count > SIMPLIFY_SLACK * keep * (double)whole.triangle_count)
        say("warning: %.3g of the triangles stay, to keep the surface closed and its materials apart",
            simplified.triangle_count / (double)whole.triangle_count);

    for (uint32_t i = 0; i < run->outputs.count && !run->quiet; i++)
        if (scree_path_get_format(run->outputs.paths[i], NULL) == SCREE_FORMAT_SAVE)
            say("%s: warning: a save holds samples, so --simplify leaves it as it is", run->outputs.paths[i]);

    return SCREE_OK;
}

static scree_status print_result(job *run, const terrain_options *options)
{
    terrain_figures figures;

    TRY(measure_terrain(run, &figures));

    if (figures.triangles == 0 && !run->quiet)
        say("warning: nothing in the region is solid");

    if (run->json) {
        printf("{");
        print_json_terrain(run, &figures);
        printf("}\n");
    } else if (!run->quiet) {
        if (run->source.format == SCREE_FORMAT_NRRD && !options->input.iso.is_given)
            printf("solid above %.10g, the middle of the range; --iso sets it\n", run->source.iso);

        printf("%" PRIu64 " triangles from %" PRIu64 " chunk%s, area %.10g, volume %.10g, hash %016" PRIx64
               "\n",
               figures.triangles, figures.chunks, plural(figures.chunks), figures.area, figures.volume,
               figures.hash);
        job_print_ending(run);
    }

    return SCREE_OK;
}

static scree_status work_on_terrain(job *run, const terrain_options *options)
{
    int32_t preset = options->preset == NO_PRESET ? HILLS_PRESET : options->preset;

    if (options->gpu)
        TRY(job_attach_gpu(run));

    TRY(job_read_edits(run, options->edits, 3));
    TRY(run->file ? read_terrain_file(run, &options->input)
                  : make_preset(run, preset, options->radius, &options->input));
    TRY(mesh_terrain(run));

    if (run->edits)
        TRY(edit_terrain(run, options->edits));

    if (options->keep > 0)
        TRY(simplify(run, options->keep));

    TRY(job_write_outputs(run));
    return print_result(run, options);
}

static int run_terrain(const command *self, char **arguments)
{
    job run = {0};
    terrain_options options = {.preset = NO_PRESET};

    const option table[] = {
        {"-o", "--output", "OUT", "writes .glb .obj .stl or .scree; may be repeated", parse_paths,
         &run.outputs, 0, 0},
        {"--preset", NULL, PRESET_NAMES, "a built-in terrain, instead of FILE (default hills)", parse_choice,
         &options.preset, 0, 0},
        {"--radius", NULL, "R", "of the asteroid (default 24) or the planet (100), in cells", parse_positive,
         &options.radius, 0, 0},
        {"--edits", NULL, "FILE", "applies a file of edits, one a line", parse_path, &options.edits, 0, 0},
        TERRAIN_INPUT_OPTIONS(&options.input),
        {"--simplify", NULL, "F", "keeps about this share of the triangles, such as 0.1", parse_portion,
         &options.keep, 0, 0},
        GPU_OPTION(&options.gpu),
        {0},
    };

    int status = job_start(&run, self, table, arguments);

    if (status != KEEP_GOING)
        return status;

    if (run.file && options.preset != NO_PRESET)
        return job_refuse(&run, self, "give FILE or --preset, not both");

    if (options.radius > 0 && options.preset != ASTEROID_PRESET && options.preset != PLANET_PRESET)
        return job_refuse(&run, self, "--radius is for the presets asteroid and planet");

    return job_finish(&run, work_on_terrain(&run, &options));
}

const command terrain_command = {
    .name = "terrain",
    .arguments = "[FILE | --preset NAME] [OPTIONS] [-o OUT]",
    .purpose = "Meshes a preset, an NRRD volume, a PNG height map, a MagicaVoxel .vox or a .scree.\n"
               "The surface is closed at the region's border. Without -o it only reports.\n\n"
               "Edits are in the output's space, and add, subtract, intersect, xor, paint or smooth:\n"
               "  subtract sphere X Y Z R\n"
               "  smooth capsule X0 Y0 Z0 X1 Y1 Z1 R\n"
               "  add box X0 Y0 Z0 X1 Y1 Z1 material 2",
    .output_formats = MESH_FORMATS | FORMAT_BIT(SCREE_FORMAT_SAVE),
    .output_extensions = ".glb, .obj, .stl or .scree",
    .run = run_terrain,
};
