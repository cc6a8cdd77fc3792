/* One terrain in both contexts of a rig. Whatever is done to the twins, their meshes must have the same bits.
 */

#ifndef GPU_SUPPORT_TWIN_TERRAINS_H
#define GPU_SUPPORT_TWIN_TERRAINS_H

#include "gpu/support/compute_rig.h"
#include "support/terrain/terrains.h"

typedef struct twin_terrains {
    scree_world *on_gpu, *on_cpu;
} twin_terrains;

twin_terrains twin_terrains_create(const compute_rig *rig, scree_terrain_desc desc);
void twin_terrains_destroy(twin_terrains twins);

void twins_set_viewer(twin_terrains twins, scree_viewer viewer);
void twins_queue_edit(twin_terrains twins, scree_edit edit);

/* Both return how many triangles they compared, which is never 0. The second updates the twins first. */
uint64_t assert_same_terrains(twin_terrains twins);
uint64_t twins_update(twin_terrains twins);

uint64_t assert_same_chunks(const mirror *one, const mirror *other);

/* The GPU has meshed chunks, and has left none to the CPU. */
void assert_gpu_meshed_all(const compute_rig *rig);

#endif
