/* Sums over a list of pieces, for the commands that report on one. */

#ifndef CLI_COMMON_PIECE_FIGURES_H
#define CLI_COMMON_PIECE_FIGURES_H

#include "cli/common/job.h"

typedef struct piece_figures {
    uint32_t pieces, remainders;
    uint64_t triangles, hulls, hash;
    double area, volume, collider_volume;
    scree_vec3 center; /* of mass */
    scree_box bounds;
} piece_figures;

/* Returns its area, and widens the bounds to hold it. */
double measure_mesh(const scree_mesh_data *mesh, scree_box *bounds);

scree_status measure_pieces(job *run, scree_piece *const *pieces, uint32_t count, piece_figures *figures);

/* Members of a JSON object, each with a comma after it. */
void print_json_bounds(scree_box bounds);
void print_json_figures(const piece_figures *figures);

static inline const char *plural(uint64_t count)
{
    return count == 1 ? "" : "s";
}

#endif
