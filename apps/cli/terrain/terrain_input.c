/* Reading and meshing are two steps, so that they are timed apart. */

#include "cli/terrain/terrain_input.h"

bool terrain_input_is_given(const terrain_input *input)
{
    return input->iso.is_given || input->spacing > 0 || input->height_scale > 0 || input->cubic ||
           input->origin.is_given || input->size.is_given;
}

bool file_is_terrain(const job *run)
{
    int32_t named = scree_path_get_format(run->file, NULL);

    return run->source.save_kind == SCREE_KIND_TERRAIN || named == SCREE_FORMAT_NRRD ||
           named == SCREE_FORMAT_VOX;
}

void warn_of_idle_terrain_options(const job *run, const terrain_input *input)
{
    int32_t format = run->source.format;

    if (run->quiet)
        return;

    if (input->iso.is_given && format != SCREE_FORMAT_NRRD)
        say("warning: --iso does nothing, as it is for an NRRD");

    if (input->height_scale > 0 && format != SCREE_FORMAT_PNG)
        say("warning: --height-scale does nothing, as it is for a PNG");

    if ((input->spacing > 0 || input->cubic) && format == SCREE_FORMAT_SAVE)
        say("warning: a save keeps its cells, so --spacing and --cubic do nothing");
}

scree_status read_terrain_file(job *run, const terrain_input *input)
{
    scree_vec3 origin = input->origin.at, size = input->size.at;
    scree_terrain_read_desc desc = {.has_iso = input->iso.is_given,
                                    .iso = input->iso.value,
                                    .spacing = input->spacing,
                                    .height_scale = input->height_scale,
                                    .cubic = input->cubic,
                                    .origin = {(int32_t)origin.x, (int32_t)origin.y, (int32_t)origin.z},
                                    .size = {(uint32_t)size.x, (uint32_t)size.y, (uint32_t)size.z}};

    job_begin_step(run, "reading", 0);
    run->world = scree_terrain_read(run->context, &(scree_source){.path = run->file}, &desc, &run->source,
                                    &run->error);
    TRY(job_end_step(run, READING));
    job_warn(run, run->file, &run->source);
    warn_of_idle_terrain_options(run, input);
    return SCREE_OK;
}

scree_status mesh_terrain(job *run)
{
    scree_terrain_info info;

    job_begin_step(run, "meshing", 0);
    scree_world_update(run->world, &run->error);
    job_end_step(run, WORKING);
    TRY(job_blame_file(run));
    TRY(scree_terrain_get_info(run->world, &info, &run->error));

    if (!info.is_whole)
        error_record(&run->error, SCREE_OUT_OF_RANGE, NO_ELEMENT,
                     "the terrain is %s, so choose a region of it with --origin and --size",
                     info.is_bounded ? "too large to mesh whole" : "endless");

    return job_blame_file(run);
}
