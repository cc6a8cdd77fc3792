/* The view of a terrain: its viewers, its chunks, and the update that brings those up to date. */

#ifndef TERRAIN_VIEW_VIEW_H
#define TERRAIN_VIEW_VIEW_H

#include "core/spatial/box_tree.h"
#include "terrain/edit/edits.h"
#include "terrain/terrain.h"
#include "terrain/view/refine.h"

/* A node to mesh. */
typedef struct chunk_job {
    octree_node *node;
    uint32_t finer;
    bool is_empty;           /* then there is nothing to do */
    const octree_node *twin; /* or a drawn node will have the same mesh */

    /* What the job made. */
    scree_mesh *mesh;
    packed_block *samples;
} chunk_job;

typedef LIST_OF(chunk_job) chunk_jobs;

/* Zeroed between updates. Its lists are in the world's update arena. */
typedef struct terrain_update {
    uint32_t phase;
    ground staged; /* owns a reference to the edits */
    cell_boxes changed;

    chunk_jobs jobs; /* those of the drawn tree come first */
    uint32_t drawn_job_count;
    index_list work; /* the jobs that take meshing */

    uint32_t batch_count; /* into which the work is divided for a GPU; 0 if it stays on the CPU */
} terrain_update;

struct terrain_view {
    refining_budget budget;
    viewer *viewers;
    uint32_t viewer_count, viewer_capacity;

    octree drawn, collided;

    /* What the trees have been fitted to. */
    bool fits_viewers;
    bool covers_all;
    uint64_t region_changes;

    terrain_update update;

    /* Published. */
    box_tree boxes; /* of the nodes that have a mesh */
    shared_count is_settled;
    bool is_whole;
    uint64_t meshed_count, packed_bytes;
};

/* The first returns NULL on failure, which the second accepts. */
terrain_view *view_create(heap *memory, const ground *source, uint32_t budget);
void view_destroy(terrain_view *view);

/* The rest of the functions that make a world a terrain. See world_kind. */

scree_status terrain_plan_round(scree_world *world, job_round *round);
scree_status terrain_run_job(scree_world *world, uint32_t index, arena *scratch);
scree_status terrain_publish(scree_world *world);
void terrain_abandon(scree_world *world);

void *terrain_take_snapshot(const scree_world *world);
void terrain_free_snapshot(void *snapshot);
scree_status terrain_stage_snapshot(scree_world *world, const void *snapshot);

void terrain_measure(const scree_world *world, scree_world_info *info);
void terrain_visit_chunks(const scree_world *world, const scree_box *box, chunk_visitor *visit, void *user);
scree_status terrain_check_region(const scree_world *world, const scree_box *box, scree_error *error);

#endif
