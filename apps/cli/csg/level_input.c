/* Reads a level in two steps, so that parsing and building are timed apart. */

#include "cli/csg/level_input.h"

bool file_is_level(const job *run)
{
    return run->source.save_kind == SCREE_KIND_LEVEL || run->source.save_kind == SCREE_KIND_SCENE ||
           scree_path_get_format(run->file, NULL) == SCREE_FORMAT_QUAKE_MAP;
}

scree_status read_level_file(job *run, scree_scene_read_desc desc, scree_scene_data *data)
{
    scree_report report;

    desc.no_build = true;
    job_begin_step(run, "reading", 0);
    run->scene =
        scree_scene_read(run->context, &(scree_source){.path = run->file}, &desc, &run->source, &run->error);
    TRY(job_end_step(run, READING));
    job_warn(run, run->file, &run->source);

    job_begin_step(run, "building the level", 0);
    scree_scene_build(run->scene, &report, &run->error);
    job_end_step(run, WORKING);
    TRY(job_blame_file(run));
    job_warn(run, run->file, &report);

    return scree_scene_get_data(run->scene, data, &run->error);
}
