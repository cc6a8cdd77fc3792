/* Measures a terrain from the meshes that would be written. */

#include "cli/terrain/terrain_figures.h"

#include "cli/common/job_report.h"
#include "cli/common/piece_figures.h"
#include "core/affine.h"
#include "core/context.h"
#include "core/streams.h"
#include "program/world_model.h"

#include <inttypes.h>
#include <stdio.h>

scree_status join_chunks(job *run, double keep)
{
    scree_optimize_desc desc = {.keep = keep, .frame = &run->source.frame};

    job_begin_step(run, keep < 1 ? "simplifying" : "joining the chunks", 0);
    run->mesh = join_world_chunks(run->context, run->world, &desc, &run->error);
    return job_end_step(run, WORKING);
}

static affine affine_of_frame(const scree_terrain_frame *frame)
{
    return (affine){{frame->axes[0], frame->axes[1], frame->axes[2]}, frame->origin};
}

/* Points count from `apex`, which is near, so that the sums keep their digits far from the origin. */
static void add_mesh(const scree_mesh_data *mesh, const affine *frame, vec3 apex, terrain_figures *figures)
{
    vec3 offset = minus(mesh->origin, apex), placed_apex = affine_point(frame, apex);

    for (size_t i = 0; i < mesh->triangle_count; i++) {
        vec3 corners[3];

        for (size_t k = 0; k < 3; k++) {
            vec3 at = stream_vector(mesh->positions, mesh->indices[3 * i + k]);

            corners[k] = affine_vector(frame, plus(offset, at));
            figures->bounds = box_with_point(figures->bounds, plus(placed_apex, corners[k]));
        }

        vec3 normal = area_vector(corners[0], corners[1], corners[2]);

        figures->area += length_of(normal) / 2;
        figures->volume += dot(corners[0], normal) / 6;
    }

    figures->triangles += mesh->triangle_count;
    figures->vertices += mesh->vertex_count;
}

static scree_status add_meshes(job *run, scree_mesh *const *meshes, uint32_t count, affine frame,
                               terrain_figures *figures)
{
    vec3 apex = {0};

    for (uint32_t i = 0; i < count; i++) {
        scree_mesh_data mesh;

        TRY(scree_mesh_get_data(meshes[i], &mesh, &run->error));
        apex = i == 0 ? mesh.origin : apex;
        add_mesh(&mesh, &frame, apex, figures);
    }

    return SCREE_OK;
}

scree_status measure_terrain(job *run, terrain_figures *figures)
{
    arena scratch = {.memory = run->context->memory};
    chunk_meshes chunks = {0};

    *figures = (terrain_figures){.bounds = EMPTY_BOX, .hash = scree_world_hash(run->world, &run->error)};
    scree_terrain_get_info(run->world, &figures->terrain, &run->error);
    list_world_chunks(run->world, &scratch, &chunks, &run->error);

    if (run->mesh)
        add_meshes(run, &run->mesh, 1, NO_AFFINE_CHANGE, figures);
    else
        add_meshes(run, chunks.items, chunks.count, affine_of_frame(&run->source.frame), figures);

    arena_destroy(&scratch);
    figures->chunks = chunks.count;
    figures->volume = fabs(figures->volume); /* a frame may mirror */
    figures->bounds = figures->triangles > 0 ? figures->bounds : (scree_box){0};
    return run->error.code;
}

void print_json_terrain(const job *run, const terrain_figures *figures)
{
    const int32_t *min = figures->terrain.min, *max = figures->terrain.max;

    printf("\"triangles\": %" PRIu64 ", \"vertices\": %" PRIu64 ", \"chunks\": %" PRIu64
           ", \"area\": %.17g, \"volume\": %.17g, ",
           figures->triangles, figures->vertices, figures->chunks, figures->area, figures->volume);
    print_json_bounds(figures->bounds);

    if (figures->terrain.is_bounded)
        printf("\"region\": [%d, %d, %d, %d, %d, %d], ", min[0], min[1], min[2], max[0], max[1], max[2]);

    if (run->source.format == SCREE_FORMAT_NRRD)
        printf("\"iso\": %.17g, ", run->source.iso);

    printf("\"hash\": \"%016" PRIx64 "\", ", figures->hash);
    job_print_json_times(run);
}
