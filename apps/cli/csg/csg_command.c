/* scree csg: reads a brush level or makes the sample, edits its world, and writes it. */

#include "cli/common/job_report.h"
#include "cli/common/piece_figures.h"
#include "cli/csg/level_figures.h"
#include "cli/csg/level_input.h"
#include "cli/csg/level_sample.h"

#include <inttypes.h>
#include <stdio.h>

enum {
    VOID_NOT_GIVEN = -1
};

typedef struct csg_options {
    scree_scene_read_desc level;
    int32_t void_volume;
    const char *edits;
} csg_options;

static void warn_of_idle_options(const job *run, const csg_options *options)
{
    const scree_scene_read_desc *level = &options->level;
    bool shapes_level = options->void_volume != VOID_NOT_GIVEN || level->all_solid || level->scale > 0;

    if (run->quiet)
        return;

    if (run->source.format == SCREE_FORMAT_SAVE && (shapes_level || level->textures))
        say("%s: warning: a save is built already, so --void, --all-solid, --scale and --textures do nothing",
            run->file);

    if (!run->file && level->textures)
        say("warning: the built-in level has no textures, so --textures does nothing");
}

static scree_status make_sample(job *run, const csg_options *options)
{
    job_begin_step(run, "building the level", 0);
    run->world = make_level_sample(run->context, &options->level, &run->error);

    if (!options->edits)
        carve_level_sample(run->world, &options->level, run->seed, &run->error);

    return job_end_step(run, WORKING);
}

static scree_status write_outputs(job *run, const scree_scene_data *scene)
{
    for (uint32_t i = 0; i < run->outputs.count; i++) {
        scree_report report;

        job_begin_step(run, "writing", 0);
        scree_scene_write(run->context, scene, run->outputs.paths[i], NULL, &report, &run->error);
        TRY(job_end_step(run, WRITING));
        job_warn(run, run->outputs.paths[i], &report);
    }

    return SCREE_OK;
}

static scree_status print_result(job *run, const scree_scene_data *scene)
{
    level_figures figures;

    TRY(measure_scene(run, scene, &figures));

    if (run->json) {
        printf("{");
        print_json_level(run, scene, &figures);
        printf("}\n");
    } else if (!run->quiet) {
        printf("%" PRIu64 " brush%s: %" PRIu64
               " triangles in %u object%s, area %.10g, volume %.10g, hash %016" PRIx64 "\n",
               figures.brushes, figures.brushes == 1 ? "" : "es", figures.triangles, figures.objects,
               plural(figures.objects), figures.area, figures.volume, figures.hash);
        job_print_ending(run);
    }

    return SCREE_OK;
}

static scree_status compile_level(job *run, const csg_options *options)
{
    scree_entity keep = {.name = "keep"};
    scree_scene_data scene = {(const scree_entity *[]){&keep}, level_sample_materials, 1,
                              LEVEL_SAMPLE_MATERIALS};

    TRY(job_read_edits(run, options->edits, 3));
    TRY(run->file ? read_level_file(run, options->level, &scene) : make_sample(run, options));
    keep.level = run->world;
    warn_of_idle_options(run, options);

    if (run->edits)
        TRY(job_apply_edits(run, options->edits, scene.entities[0]->level, NULL));

    TRY(write_outputs(run, &scene));
    return print_result(run, &scene);
}

static int run_csg(const command *self, char **arguments)
{
    job run = {0};
    csg_options options = {.void_volume = VOID_NOT_GIVEN};

    const option table[] = {
        {"-o", "--output", "OUT", "writes .glb .obj .stl or .scree; may be repeated", parse_paths,
         &run.outputs, 0, 0},
        {"--edits", NULL, "FILE", "applies a file of edits to the world, one a line", parse_path,
         &options.edits, 0, 0},
        {"--void", NULL, "air|solid", "what lies around the brushes; in solid they dig (default air)",
         parse_choice, &options.void_volume, 0, 0},
        LEVEL_INPUT_OPTIONS(&options.level),
        {"--textures", NULL, "DIR", "a folder of images, for the textures and their sizes", parse_path,
         &options.level.textures, 0, 0},
        {"--scale", NULL, "S", "multiplies all lengths, as by 1/32 (default 1)", parse_positive,
         &options.level.scale, 0, 0},
        {0},
    };

    int status = job_start(&run, self, table, arguments);

    if (status != KEEP_GOING)
        return status;

    if (options.level.scale != 0 &&
        (options.level.scale < SCREE_MIN_SCENE_SCALE || options.level.scale > SCREE_MAX_SCENE_SCALE))
        return job_refuse(&run, self, "--scale takes a number from 0.000001 to 1000");

    options.level.solid_void = options.void_volume == SCREE_VOLUME_SOLID;
    return job_finish(&run, compile_level(&run, &options));
}

const command csg_command = {
    .name = "csg",
    .arguments = "[FILE] [OPTIONS] [-o OUT]",
    .purpose = "Compiles a brush level from a Quake .map, .map.gz or .scree into closed meshes.\n"
               "Without FILE it works on a built-in level, and without -o it only reports.\n\n"
               "Edits are in the output's units, with Y up: a map's (x, y, z) is (x, z, -y).\n"
               "Lines of an edits file, whose operations are add, subtract, intersect, xor and paint:\n"
               "  subtract sphere X Y Z R\n"
               "  subtract capsule X0 Y0 Z0 X1 Y1 Z1 R\n"
               "  add box X0 Y0 Z0 X1 Y1 Z1 material 2",
    .output_formats = MESH_FORMATS | FORMAT_BIT(SCREE_FORMAT_SAVE),
    .output_extensions = ".glb, .obj, .stl or .scree",
    .run = run_csg,
};
