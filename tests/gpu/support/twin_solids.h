/* One solid in both of a rig's contexts, to be broken alike. */

#ifndef GPU_SUPPORT_TWIN_SOLIDS_H
#define GPU_SUPPORT_TWIN_SOLIDS_H

#include "gpu/support/compute_rig.h"
#include "support/fracture/breaking.h"

typedef struct twin_solids {
    compute_rig *rig;
    scree_solid *on_gpu, *on_cpu;
} twin_solids;

/* What one fracture added to the GPU's statistics. */
typedef struct shared_work {
    uint64_t gpu_labels, cpu_labels;
    uint64_t gpu_clips, cpu_clips;
    uint64_t submissions, repeats, fallbacks;
} shared_work;

twin_solids twins_of_mesh(compute_rig *rig, const scree_mesh *mesh);
twin_solids twins_of_shape(compute_rig *rig, test_shape shape);
void twins_destroy(twin_solids *twins);

/* Asserts that both give pieces with one hash. `hit` may be NULL. */
shared_work break_twins(const twin_solids *twins, scree_pattern_desc cells, const scree_fracture_desc *hit);

/* The same with a pattern of this kind and an impact that are drawn from the seed. One seed in three breaks
   all of the solid, one a part, and one roughly. */
shared_work break_twins_by_seed(const twin_solids *twins, int32_t kind, uint64_t seed);

#endif
