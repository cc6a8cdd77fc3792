/* scree fracture: reads a model or makes the sample, breaks it, and writes the pieces. */

#include "cli/common/piece_figures.h"
#include "cli/csg/level_input.h"
#include "cli/fracture/fracture_report.h"
#include "cli/fracture/model_sample.h"
#include "cli/fracture/terrain_model.h"
#include "core/context.h"

#include <string.h>

static bool asks_for_pattern(const fracture_options *options)
{
    return options->pieces > 0 || options->sites || options->pattern != NO_PATTERN ||
           options->impact.is_given || options->radius > 0 || options->roughness > 0;
}

static const char *find_conflict(const fracture_options *options)
{
    if (options->sites && (options->pieces > 0 || options->pattern != NO_PATTERN))
        return "--sites gives the whole pattern, so it cannot go with --pieces or --pattern";

    if (options->bake && asks_for_pattern(options))
        return "--bake keeps the solid whole, so it takes no options of a fracture";

    if (options->pattern == SLICING_PLANES && options->pieces > SCREE_MAX_PLANES + 1)
        return "--pattern planes makes at most 257 pieces";

    return NULL;
}

/* A level's world is broken as a saved solid is. */
static scree_status read_level(breaking *work)
{
    job *run = work->run;
    scree_scene_data scene;

    TRY(read_level_file(run, (scree_scene_read_desc){.world_only = true}, &scene));

    if (scene.material_count >= SCREE_MAX_MATERIALS)
        return FAIL(&run->error, SCREE_OUT_OF_RANGE,
                    "%s: the level has %u materials, but pieces can have only %d", run->file,
                    scene.material_count, SCREE_MAX_MATERIALS - 1);

    job_begin_step(run, "making a solid", 0);
    work->model =
        (scree_model_data){.solid = scree_solid_from_world(scene.entities[0]->level, NULL, &run->error),
                           .materials = scene.materials,
                           .material_count = scene.material_count};
    job_end_step(run, READING);
    return job_blame_file(run);
}

static scree_status read_file(breaking *work)
{
    job *run = work->run;
    scree_error refusal = {0};

    if (terrain_input_is_given(&work->options.terrain))
        return read_terrain_model(work);

    if (!file_is_level(run) && !file_is_terrain(run)) {
        job_begin_step(run, "reading", 0);
        run->model =
            scree_model_read(run->context, &(scree_source){.path = run->file}, NULL, &run->source, &refusal);
        job_end_step(run, READING);
    }

    if (file_is_level(run))
        return read_level(work);

    if (file_is_terrain(run))
        return read_terrain_model(work);

    run->error = refusal;
    TRY(refusal.code);
    job_warn(run, run->file, &run->source);
    return scree_model_get_data(run->model, &work->model, &run->error);
}

static scree_status read_model(breaking *work)
{
    job *run = work->run;

    if (!run->file) {
        job_begin_step(run, "reading", 0);
        work->model = make_model_sample(run->context, &run->error);
        return job_end_step(run, READING);
    }

    TRY(read_file(work));

    if (work->options.thickness > 0 && !work->model.mesh && !run->quiet)
        say("%s: warning: a %s is solid already, so --thickness does nothing", run->file,
            run->scene ? "level" : "save");

    return SCREE_OK;
}

/* Sites are in the model's space, so without a radius nothing need move them. */
static scree_status settle_impact(breaking *work, scree_vec3 center)
{
    job *run = work->run;
    fracture_options *options = &work->options;
    scree_report report;

    if (!options->impact.is_given && (options->radius > 0 || options->sites))
        options->impact = (given_point){true, center};

    if (!options->sites)
        return SCREE_OK;

    scree_vec3 at = options->radius > 0 ? options->impact.at : (scree_vec3){0};

    job_begin_step(run, "reading the sites", 0);
    work->sites =
        scree_pattern_read(run->context, &(scree_source){.path = options->sites}, &at, &report, &run->error);
    TRY(job_end_step(run, WORKING));
    job_warn(run, options->sites, &report);

    if (report.format != SCREE_FORMAT_SAVE)
        options->impact.at = at;

    return SCREE_OK;
}

/* Writes the solid if there is one, and otherwise the pieces. */
static scree_status write_outputs(breaking *work, const scree_solid *solid)
{
    job *run = work->run;
    scree_report report;
    scree_model_write_desc desc = {.materials = work->model.materials,
                                   .material_count = work->model.material_count,
                                   .colliders = work->options.colliders,
                                   .explode = work->options.explode};

    for (uint32_t i = 0; i < run->outputs.count; i++) {
        const char *path = run->outputs.paths[i];

        job_begin_step(run, "writing", 0);

        if (solid)
            scree_solid_write(run->context, solid, path, &desc, &report, &run->error);
        else
            scree_pieces_write(run->context, work->pieces.items, work->pieces.count, path, &desc, &report,
                               &run->error);

        TRY(job_end_step(run, WRITING));
        job_warn(run, path, &report);
    }

    return SCREE_OK;
}

static scree_status bake_solid(breaking *work, scree_solid *solid)
{
    TRY(decompose_solid(work, solid));

    scree_piece *whole = scree_piece_from_solid(solid, &work->run->error);
    scree_status status = whole ? keep_pieces(work, &whole, 1) : work->run->error.code;

    scree_piece_release(whole);
    return status;
}

static scree_status work_on_solid(breaking *work, scree_solid *solid)
{
    job *run = work->run;
    scree_solid_info info;

    TRY(scree_solid_get_info(solid, &info, &run->error));
    TRY(settle_impact(work, info.center));

    job_begin_step(run, work->options.bake ? "decomposing" : "breaking", 0);
    (work->options.bake ? bake_solid : break_solid)(work, solid);
    job_end_step(run, WORKING);
    TRY(job_blame_file(run));

    TRY(write_outputs(work, work->options.bake ? solid : NULL));
    return report_fracture(work, work->model.mesh ? &info : NULL);
}

static scree_status work_on_mesh(breaking *work)
{
    job *run = work->run;
    scree_solid_desc desc = {.thickness = work->options.thickness};

    job_begin_step(run, "making a solid", 0);

    scree_solid *solid = scree_solid_create(run->context, work->model.mesh, &desc, &run->error);

    job_end_step(run, READING);

    if (!solid && desc.thickness == 0 && strstr(run->error.message, "thickness")) {
        scree_error cause = run->error;

        run->error = (scree_error){0};
        error_record(&run->error, cause.code, NO_ELEMENT, "%s (--thickness T)", cause.message);
    }

    scree_status status = solid ? work_on_solid(work, solid) : job_blame_file(run);

    scree_solid_destroy(solid);
    return status;
}

static scree_status break_again(breaking *work)
{
    job *run = work->run;
    piece_figures whole;

    TRY(measure_pieces(run, work->model.pieces, work->model.piece_count, &whole));
    TRY(settle_impact(work, whole.center));
    job_begin_step(run, "breaking", work->model.piece_count);

    for (uint32_t i = 0; i < work->model.piece_count && run->error.code == SCREE_OK; i++) {
        scree_solid *solid = scree_solid_from_piece(run->context, work->model.pieces[i], &run->error);

        if (solid)
            break_solid(work, solid);

        scree_solid_destroy(solid);
        progress_set(&run->meter, i + 1);
    }

    job_end_step(run, WORKING);
    return job_blame_file(run);
}

static scree_status work_on_pieces(breaking *work)
{
    if (work->options.bake)
        return FAIL(&work->run->error, SCREE_UNSUPPORTED, "%s: pieces cannot be baked into one solid",
                    work->run->file);

    if (asks_for_pattern(&work->options))
        TRY(break_again(work));
    else
        TRY(keep_pieces(work, work->model.pieces, work->model.piece_count));

    TRY(write_outputs(work, NULL));
    return report_fracture(work, NULL);
}

static scree_status work_on_model(breaking *work)
{
    if (work->options.gpu)
        TRY(job_attach_gpu(work->run));

    TRY(read_model(work));

    if (work->model.mesh)
        return work_on_mesh(work);

    return work->model.solid ? work_on_solid(work, work->model.solid) : work_on_pieces(work);
}

static scree_status run_job(job *run, const fracture_options *options)
{
    breaking work = {.run = run, .options = *options, .scratch = {.memory = run->context->memory}};
    scree_status status = work_on_model(&work);

    for (uint32_t i = 0; i < work.pieces.count; i++)
        scree_piece_release(work.pieces.items[i]);

    if (!run->model) {
        scree_mesh_release(work.model.mesh);
        scree_solid_destroy(work.model.solid);
    }

    scree_pattern_destroy(work.sites);
    arena_destroy(&work.scratch);
    return status;
}

static int run_fracture(const command *self, char **arguments)
{
    job run = {0};
    fracture_options options = {.pattern = NO_PATTERN};

    const option table[] = {
        {"-o", "--output", "OUT", "writes .glb .obj .stl or .scree; may be repeated", parse_paths,
         &run.outputs, 0, 0},
        {"--pieces", NULL, "N", "cells that hold material (default 32); each island is a piece", parse_whole,
         &options.pieces, 1, SCREE_MAX_CELLS},
        {"--pattern", NULL, PATTERN_NAMES, "the shape of the cells (default uniform)", parse_choice,
         &options.pattern, 0, 0},
        {"--sites", NULL, "FILE", "Voronoi sites, one `X Y Z` a line, or a saved pattern", parse_path,
         &options.sites, 0, 0},
        {"--at", NULL, "X,Y,Z", "the impact (default: the centre of mass)", parse_point, &options.impact, 0,
         0},
        {"--radius", NULL, "R", "only cells this near the impact break off", parse_positive, &options.radius,
         0, 0},
        {"--roughness", NULL, "R", "of the cut faces, from 0 (flat) to 1", parse_share, &options.roughness, 0,
         0},
        {"--thickness", NULL, "T", "makes slabs of sheets, which have no inside", parse_amount,
         &options.thickness, 0, 0},
        {"--colliders", NULL, NULL, "gives each piece convex hulls", parse_switch, &options.colliders, 0, 0},
        {"--explode", NULL, "F", "moves each piece out by F times its distance from the centre", parse_amount,
         &options.explode, 0, 0},
        {"--bake", NULL, NULL, "writes the repaired solid and its hulls, unbroken", parse_switch,
         &options.bake, 0, 0},
        TERRAIN_INPUT_OPTIONS(&options.terrain),
        GPU_OPTION(&options.gpu),
        {0},
    };

    int status = job_start(&run, self, table, arguments);

    if (status != KEEP_GOING)
        return status;

    if (!run.file && terrain_input_is_given(&options.terrain))
        return job_refuse(&run, self, "the options of a terrain need its FILE");

    const char *conflict = find_conflict(&options);

    return conflict ? job_refuse(&run, self, conflict) : job_finish(&run, run_job(&run, &options));
}

const command fracture_command = {
    .name = "fracture",
    .arguments = "[FILE] [OPTIONS] [-o OUT]",
    .purpose =
        "Reads a model from glTF, GLB, OBJ, STL, PLY, FBX or .scree, and breaks it into closed pieces.\n"
        "A brush level's world breaks too, and so does a terrain.\n"
        "Without FILE it works on a built-in model, and without -o it only reports.\n"
        "Saved pieces are each broken again if an option asks for a fracture, and otherwise converted.",
    .output_formats = MESH_FORMATS | FORMAT_BIT(SCREE_FORMAT_SAVE),
    .output_extensions = ".glb, .obj, .stl or .scree",
    .run = run_fracture,
};
