/* A few cells of the ground at full detail: where they lie, their samples and their triangles.
   A cell_box here holds the cells' corners, so it is at least two samples wide. */

#ifndef TERRAIN_QUERY_CELLS_H
#define TERRAIN_QUERY_CELLS_H

#include "core/vector.h"
#include "mesh/mesh.h"
#include "terrain/store/ground.h"

/* In world units, and exact. */
vec3 position_of_sample(const ground *source, const int32_t sample[3]);
scree_box space_of_cells(const ground *source, const cell_box *cells);

/* Cells that all meet the box, and cover what lies within the ground's bounds of it. False if nothing does.
 */
bool cells_under_box(const ground *source, const scree_box *box, cell_box *cells);

scree_status read_cells(const ground *source, const cell_box *cells, arena *scratch, sample_block *block);

/* Of the samples that both hold, which must be some. Exact. */
contents contents_of_cells(const sample_block *block, const cell_box *cells);

/* Up to CHUNK_CELLS along each axis. The triangles are those of the chunks there; NULL for none. */
scree_status mesh_cells(const ground *source, const cell_box *cells, arena *scratch, scree_mesh **mesh);

/* In world units, and exact. */
static inline void corners_of_triangle(const scree_mesh *mesh, uint32_t triangle, vec3 corners[3])
{
    for (uint32_t i = 0; i < 3; i++) {
        const float *position = &mesh->positions[3 * (size_t)mesh->indices[3 * triangle + i]];
        corners[i] = plus(mesh->origin, (vec3){position[0], position[1], position[2]});
    }
}

#endif
