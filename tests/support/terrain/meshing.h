/* Meshing volumes that are given by formulas, straight through the mesher. For tests that link
 * scree_internal. */

#ifndef SUPPORT_TERRAIN_MESHING_H
#define SUPPORT_TERRAIN_MESHING_H

#include "support/terrain/skin.h"
#include "support/test.h"
#include "terrain/mesher/mesher.h"

typedef struct test_volume test_volume;

/* The point counts from the volume's origin. */
typedef int16_t volume_formula(const test_volume *volume, const int32_t point[3], uint32_t level);

struct test_volume {
    volume_formula *formula;
    uint64_t seed;
    int32_t origin[3];
    cell_box extent; /* from the origin. Beyond it is air */
    bool has_materials;

    double cell_size; /* 0 for 1 */
    int32_t simd;     /* SCREE_SIMD_AUTO for the best */
};

/* Random samples: of -1, 0 and 1; of any value; of the extreme values; and nearly all air, or nearly all
 * solid. A point keeps its sign at every level. */
volume_formula tiny_noise, full_noise, extreme_noise, sparse_noise, dense_noise;

/* A distance in cells, as a sample of that level. */
int16_t sample_of_distance(double distance, uint32_t level);

uint8_t volume_material(const test_volume *volume, const int32_t point[3]);

cell_box cube_of_cells(int32_t min, int32_t max);

/* What to mesh. The corner counts from the volume's origin. */
typedef struct volume_part {
    int32_t corner[3];
    uint32_t cells[3];
    uint32_t level, finer;
} volume_part;

scree_status mesh_volume_part(const test_volume *volume, const volume_part *part, arena *scratch,
                              scree_mesh **mesh);

/* Meshes of parts, none of them NULL, with the memory that they come from. */
typedef struct mesh_set {
    arena scratch;
    scree_mesh **meshes;
    uint32_t count;
} mesh_set;

mesh_set new_mesh_set(void);
void free_mesh_set(mesh_set *set);

/* Checks that the mesh has unit normals and no unused vertex. */
void add_volume_part(mesh_set *set, const test_volume *volume, const volume_part *part);

/* Covers the volume's extent with blocks of level 0. */
mesh_set mesh_in_blocks(const test_volume *volume, const uint32_t cells[3]);

/* Meshes 3 by 3 by 3 chunks of a level, of which the middle one begins at the volume's origin. Those whose
 * neighbor_bit is in `divided` are meshed as eight finer ones. */
mesh_set mesh_in_two_levels(const test_volume *volume, uint32_t level, uint32_t divided);

/* The set is closed and manifold, has no flat triangle, and has one normal at each point. Frees it. */
skin_survey finish_mesh_set(mesh_set set);

#endif
