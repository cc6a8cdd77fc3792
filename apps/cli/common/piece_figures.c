/* Measures pieces from the meshes and hulls that would be written. */

#include "cli/common/piece_figures.h"

#include "core/streams.h"

#include <inttypes.h>
#include <stdio.h>

double measure_mesh(const scree_mesh_data *mesh, scree_box *bounds)
{
    double twice_area = 0;

    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        *bounds = box_with_point(*bounds, plus(mesh->origin, stream_vector(mesh->positions, i)));

    for (const uint32_t *at = mesh->indices; at < mesh->indices + 3 * (size_t)mesh->triangle_count; at += 3)
        twice_area += length_of(area_vector(stream_vector(mesh->positions, at[0]),
                                            stream_vector(mesh->positions, at[1]),
                                            stream_vector(mesh->positions, at[2])));

    return twice_area / 2;
}

static double hull_volume(const scree_collider_data *collider, const scree_hull *hull)
{
    const float *points = &collider->points[3 * (size_t)hull->first_point];
    double volume = 0;

    for (size_t i = 0; i < hull->triangle_count; i++) {
        const uint8_t *at = &collider->triangles[3 * (hull->first_triangle + i)];
        vec3 a = stream_vector(points, at[0]), b = stream_vector(points, at[1]),
             c = stream_vector(points, at[2]);

        volume += dot(minus(a, stream_vector(points, 0)), area_vector(a, b, c)) / 6;
    }

    return volume;
}

scree_status measure_pieces(job *run, scree_piece *const *pieces, uint32_t count, piece_figures *figures)
{
    *figures = (piece_figures){.pieces = count, .bounds = EMPTY_BOX};

    for (uint32_t i = 0; i < count; i++) {
        scree_piece_data piece;
        scree_mesh_data mesh;
        scree_collider_data collider = {0};

        TRY(scree_piece_get_data(pieces[i], &piece, &run->error));
        TRY(scree_mesh_get_data(piece.mesh, &mesh, &run->error));

        if (piece.collider)
            TRY(scree_collider_get_data(piece.collider, &collider, &run->error));

        for (uint32_t hull = 0; hull < collider.hull_count; hull++)
            figures->collider_volume += hull_volume(&collider, &collider.hulls[hull]);

        figures->area += measure_mesh(&mesh, &figures->bounds);
        figures->triangles += mesh.triangle_count;
        figures->hulls += collider.hull_count;
        figures->remainders += piece.is_remainder;
        figures->volume += piece.volume;
        figures->center = mix(figures->center, piece.center, piece.volume / figures->volume);
    }

    if (count == 0)
        figures->bounds = (scree_box){0};

    figures->hash = scree_pieces_hash(pieces, count, &run->error);
    return run->error.code;
}

void print_json_bounds(scree_box bounds)
{
    printf("\"bounds\": [%.17g, %.17g, %.17g, %.17g, %.17g, %.17g], ", bounds.min.x, bounds.min.y,
           bounds.min.z, bounds.max.x, bounds.max.y, bounds.max.z);
}

void print_json_figures(const piece_figures *figures)
{
    printf("\"pieces\": %u, \"remainders\": %u, \"triangles\": %" PRIu64
           ", \"area\": %.17g, \"volume\": %.17g, ",
           figures->pieces, figures->remainders, figures->triangles, figures->area, figures->volume);

    if (figures->hulls > 0)
        printf("\"hulls\": %" PRIu64 ", \"collider_volume\": %.17g, ", figures->hulls,
               figures->collider_volume);

    print_json_bounds(figures->bounds);
    printf("\"hash\": \"%016" PRIx64 "\", ", figures->hash);
}
