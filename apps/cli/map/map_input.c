/* Reads a map in two steps, so that parsing and building are timed apart. */

#include "cli/map/map_input.h"

scree_map_desc map_desc_of(const map_input *input)
{
    return (scree_map_desc){.resolution = input->resolution,
                            .chunk_vertices = (uint32_t)input->chunk_vertices};
}

scree_status read_map_file(job *run, const map_input *input)
{
    scree_map_desc map = map_desc_of(input);
    scree_map_read_desc desc = {
        .map = &map, .trace = input->trace, .materials = input->materials, .no_update = true};

    job_begin_step(run, "reading", 0);
    run->world =
        scree_map_read(run->context, &(scree_source){.path = run->file}, &desc, &run->source, &run->error);
    TRY(job_end_step(run, READING));
    job_warn(run, run->file, &run->source);

    /* Even an update without edits may merge chunks, which would change a save's hash. */
    if (run->source.format == SCREE_FORMAT_SAVE) {
        if ((input->resolution > 0 || input->chunk_vertices > 0) && !run->quiet)
            say("%s: warning: a save keeps its own resolution and size of chunks", run->file);

        return SCREE_OK;
    }

    job_begin_step(run, "building the map", 0);
    scree_world_update(run->world, &run->error);
    return job_end_step(run, WORKING);
}
