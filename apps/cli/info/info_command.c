/* scree info: finds what kind of thing a file holds, and describes it. */

#include "cli/info/info.h"

static scree_status describe(job *run, const map_input *input, const scree_scene_read_desc *level,
                             const terrain_input *terrain)
{
    int32_t named = scree_path_get_format(run->file, NULL);

    if (file_is_terrain(run) || terrain_input_is_given(terrain))
        return describe_terrain(run, terrain);

    if (FORMAT_BIT(named) & DRAWING_FORMATS)
        return describe_map(run, input);

    if (file_is_level(run))
        return describe_level(run, level);

    scree_error refusal = {0};

    job_begin_step(run, "reading", 0);
    run->model =
        scree_model_read(run->context, &(scree_source){.path = run->file}, NULL, &run->source, &refusal);
    job_end_step(run, READING);

    if (run->model)
        return describe_model(run);

    if (file_is_level(run))
        return describe_level(run, level);

    if (file_is_terrain(run))
        return describe_terrain(run, terrain);

    if (run->source.save_kind == SCREE_KIND_PATTERN)
        return describe_pattern(run);

    /* A map's file may have any name, since its contents tell its format. */
    if (run->source.save_kind == SCREE_KIND_MAP || (named == 0 && refusal.code == SCREE_UNSUPPORTED))
        return describe_map(run, input);

    run->error = refusal;
    return refusal.code;
}

static int run_info(const command *self, char **arguments)
{
    job run = {0};
    map_input input = {0};
    scree_scene_read_desc level = {0};
    terrain_input terrain = {0};
    const option table[] = {
        MAP_INPUT_OPTIONS(&input), LEVEL_INPUT_OPTIONS(&level), TERRAIN_INPUT_OPTIONS(&terrain), {0}};
    int status = job_start(&run, self, table, arguments);

    if (status != KEEP_GOING)
        return status;

    return run.file ? job_finish(&run, describe(&run, &input, &level, &terrain))
                    : job_refuse(&run, self, "info needs a file to describe");
}

const command info_command = {
    .name = "info",
    .arguments = "FILE [OPTIONS]",
    .purpose =
        "Describes a map, a model, a level, a terrain or a .scree, and tells why a model is not closed.",
    .run = run_info,
};
