/* Describes the terrain that a file holds. */

#include "cli/info/info.h"
#include "cli/terrain/terrain_figures.h"
#include "core/vector.h"

#include <inttypes.h>
#include <stdio.h>

static void print_text(const job *run, const terrain_figures *figures)
{
    const scree_terrain_info *info = &figures->terrain;
    const vec3 *axes = run->source.frame.axes;

    if (info->is_bounded)
        printf("  region        cells (%d, %d, %d) to (%d, %d, %d)\n", info->min[0], info->min[1],
               info->min[2], info->max[0], info->max[1], info->max[2]);
    else
        printf("  region        endless\n");

    printf("  cell          %.10g x %.10g x %.10g\n", length_of(axes[0]) * info->cell_size,
           length_of(axes[1]) * info->cell_size, length_of(axes[2]) * info->cell_size);

    if (run->source.format == SCREE_FORMAT_NRRD)
        printf("  solid above   %.10g\n", run->source.iso);

    if (info->is_whole) {
        print_bounds(figures->bounds);
        printf("  triangles     %" PRIu64 "\n", figures->triangles);
        printf("  area          %.10g\n", figures->area);
        printf("  volume        %.10g\n", figures->volume);
    }

    printf("  hash          %016" PRIx64 "\n", figures->hash);
}

scree_status describe_terrain(job *run, const terrain_input *input)
{
    terrain_figures figures;
    scree_error refusal = {0};

    TRY(read_terrain_file(run, input));

    /* One that is too large to mesh can still be described. */
    job_begin_step(run, "meshing", 0);

    if (scree_world_update(run->world, &refusal) != SCREE_OUT_OF_RANGE)
        run->error = refusal;

    job_end_step(run, WORKING);
    TRY(job_blame_file(run));
    TRY(measure_terrain(run, &figures));
    print_heading(run, "terrain", "a terrain");

    if (run->json) {
        printf("\"meshed\": %s, ", figures.terrain.is_whole ? "true" : "false");
        print_json_terrain(run, &figures);
        printf("}\n");
    } else {
        print_text(run, &figures);
    }

    return SCREE_OK;
}
