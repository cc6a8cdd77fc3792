/* What all commands do before and after their own work. */

#include "cli/common/job.h"

#include "cli/common/vulkan_loader.h"
#include "program/clock.h"

#include <stdio.h>
#include <stdlib.h>

int job_refuse(job *run, const command *self, const char *mistake)
{
    say("%s", mistake);
    job_finish(run, SCREE_OK);
    return refuse_usage(self->name);
}

scree_status job_attach_gpu(job *run)
{
    job_begin_step(run, "opening the GPU", 0);

    if (vulkan_loader_open(&run->error) == SCREE_OK)
        program_gpu_attach(&run->gpu, run->context, false, &run->error);

    return job_end_step(run, WORKING);
}

static bool can_write(const command *self, const char *path)
{
    int32_t format = scree_path_get_format(path, NULL);

    return format != 0 && self->output_formats & FORMAT_BIT(format);
}

int job_start(job *run, const command *self, const option *own_options, char **arguments)
{
    const option common_options[] = {
        {"--seed", NULL, "N", "seeds all that is random (default 0)", parse_whole, &run->seed, 0, UINT64_MAX},
        {"--threads", NULL, "N", "threads to use (default 0: one for each core)", parse_whole, &run->threads,
         0, SCREE_MAX_THREADS},
        {"--simd", NULL, "auto|scalar|avx2|avx512|neon", "the instruction set; all give the same result",
         parse_choice, &run->simd, 0, 0},
        {"--json", NULL, NULL, "prints the result as one JSON object", parse_switch, &run->json, 0, 0},
        {"--quiet", "-q", NULL, "prints no summary, warnings or progress", parse_switch, &run->quiet, 0, 0},
        {"--help", "-h", NULL, "prints this help", parse_switch, &run->help, 0, 0},
        {0},
    };

    if (!parse_arguments(arguments, (const option *[]){own_options, common_options, NULL}, &run->file))
        return refuse_usage(self->name);

    if (run->help) {
        printf("Usage: scree %s %s\n\n%s\n\n", self->name, self->arguments, self->purpose);
        print_options(own_options);
        print_options(common_options);
        return EXIT_SUCCESS;
    }

    for (uint32_t i = 0; i < run->outputs.count; i++) {
        if (!can_write(self, run->outputs.paths[i])) {
            say("%s: the name must end in %s", run->outputs.paths[i], self->output_extensions);
            return EXIT_USAGE;
        }
    }

    scree_context_desc desc = {.threads = (uint32_t)run->threads, .simd = run->simd};

    run->context = scree_context_create(SCREE_API_VERSION, &desc, &run->error);
    return run->context ? KEEP_GOING : job_finish(run, run->error.code);
}

int job_finish(job *run, scree_status status)
{
    if (run->error.code != SCREE_OK)
        say("%s", run->error.message);

    scree_script_destroy(run->edits);
    scree_scene_destroy(run->scene);
    scree_model_destroy(run->model);
    scree_mesh_release(run->mesh);
    scree_world_destroy(run->world);
    scree_context_destroy(run->context);
    return status == SCREE_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}

void job_begin_step(job *run, const char *task, uint32_t total)
{
    if (!run->quiet)
        progress_start(&run->meter, task, total);

    run->step_start = milliseconds_now();
}

scree_status job_end_step(job *run, phase counted_as)
{
    run->milliseconds[counted_as] += milliseconds_now() - run->step_start;
    progress_stop(&run->meter);
    program_gpu_look(&run->gpu, run->quiet);
    return run->error.code;
}

const char *format_name(int32_t format)
{
    static const char *const names[] = {
        [SCREE_FORMAT_SAVE] = "scree", [SCREE_FORMAT_PNG] = "PNG",
        [SCREE_FORMAT_SVG] = "SVG",    [SCREE_FORMAT_GEOJSON] = "GeoJSON",
        [SCREE_FORMAT_WKT] = "WKT",    [SCREE_FORMAT_OBJ] = "OBJ",
        [SCREE_FORMAT_GLB] = "GLB",    [SCREE_FORMAT_STL] = "STL",
        [SCREE_FORMAT_GLTF] = "glTF",  [SCREE_FORMAT_PLY] = "PLY",
        [SCREE_FORMAT_FBX] = "FBX",    [SCREE_FORMAT_QUAKE_MAP] = "Quake map",
        [SCREE_FORMAT_NRRD] = "NRRD",  [SCREE_FORMAT_VOX] = "MagicaVoxel",
    };

    return names[format];
}

void job_warn(const job *run, const char *file, const scree_report *report)
{
    if (!run->quiet)
        say_warnings(file, report);
}

scree_status job_blame_file(job *run)
{
    scree_error cause = run->error;

    if (cause.code != SCREE_OK && run->file) {
        run->error = (scree_error){0};
        error_record(&run->error, cause.code, NO_ELEMENT, "%s: %s", run->file, cause.message);
    }

    return cause.code;
}

scree_status job_read_edits(job *run, const char *path, uint32_t dimensions)
{
    if (!path)
        return SCREE_OK;

    job_begin_step(run, "reading the edits", 0);
    run->edits = scree_script_read(run->context, &(scree_source){.path = path}, dimensions, &run->error);
    return job_end_step(run, READING);
}

scree_status job_apply_edits(job *run, const char *path, scree_world *world, edit_adapter *adapt)
{
    uint32_t count = scree_script_get_count(run->edits);
    scree_error cause = {0};

    job_begin_step(run, "editing", count);

    for (uint32_t i = 0; i < count && cause.code == SCREE_OK; i++) {
        scree_edit edit;
        uint32_t line = scree_script_get_edit(run->edits, i, &edit, &cause);

        if ((adapt && adapt(run, &edit, &cause) != SCREE_OK) || !scree_world_edit(world, &edit, &cause) ||
            scree_world_update(world, &cause) != SCREE_OK)
            error_record(&run->error, cause.code, line, "%s:%u: %s", path, line, cause.message);

        progress_set(&run->meter, i + 1);
    }

    return job_end_step(run, WORKING);
}

scree_status job_write_outputs(job *run)
{
    scree_world_write_desc desc = {.page = run->source.page, .frame = &run->source.frame, .mesh = run->mesh};
    scree_report report;

    for (uint32_t i = 0; i < run->outputs.count; i++) {
        job_begin_step(run, "writing", 0);
        scree_world_write(run->context, run->world, run->outputs.paths[i], &desc, &report, &run->error);
        TRY(job_end_step(run, WRITING));

        job_warn(run, run->outputs.paths[i], &report);
    }

    return SCREE_OK;
}
