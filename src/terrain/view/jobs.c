/* A chunk at full detail keeps its field's samples, packed, so that an edit need not work them out again. */

#include "terrain/view/jobs.h"

#include "terrain/mesher/mesher.h"
#include "terrain/mesher/splice.h"

/* In microseconds. */
enum {
    CHUNK_COST = 50
};

/* A chunk at full detail has no seams, so it is the same in both trees. */
static const octree_node *drawn_twin(const terrain_view *view, const octree_node *node)
{
    const octree_node *twin = octree_find(&view->drawn, node->corner);
    return twin->level == 0 && twin->is_shown ? twin : NULL;
}

static scree_status list_tree(terrain_view *view, octree *tree, arena *memory)
{
    terrain_update *update = &view->update;

    for (octree_node *node = tree->first_dirty; node; node = node->next_dirty) {
        if (!node->is_shown)
            continue;

        cell_box box = node_box(node);
        chunk_job job = {.node = node, .twin = tree == &view->collided ? drawn_twin(view, node) : NULL};

        job.is_empty = !job.twin && ground_classify(&update->staged, &box) != MAYBE_BOTH;
        job.finer = finer_neighbors(node);

        if (node->chunk.is_meshed && !node->is_edited && node->chunk.finer == job.finer)
            continue;

        if (!job.twin && !job.is_empty)
            TRY(LIST_PUSH(memory, &update->work, update->jobs.count));

        TRY(LIST_PUSH(memory, &update->jobs, job));
    }

    return SCREE_OK;
}

scree_status list_chunk_jobs(terrain_view *view, arena *memory, job_round *round)
{
    TRY(list_tree(view, &view->drawn, memory));
    view->update.drawn_job_count = view->update.jobs.count;
    TRY(list_tree(view, &view->collided, memory));

    *round = (job_round){view->update.work.count, (uint64_t)view->update.work.count * CHUNK_COST};
    return SCREE_OK;
}

/* At full detail, only the cells within the bounds. That keeps a small terrain cheap. */
static scree_status create_block(const ground *source, const octree_node *node, arena *scratch,
                                 sample_block *block)
{
    cell_box box = node_box(node);
    int32_t origin[3];
    uint32_t size[3];

    for (int axis = 0; axis < 3; axis++) {
        if (node->level == 0) {
            box.min[axis] =
                box.min[axis] > source->bounds.min[axis] ? box.min[axis] : source->bounds.min[axis];
            box.max[axis] =
                box.max[axis] < source->bounds.max[axis] ? box.max[axis] : source->bounds.max[axis];
        }

        origin[axis] = box.min[axis] - (1 << node->level);
        size[axis] = ((uint32_t)(box.max[axis] - box.min[axis]) >> node->level) + 3;
    }

    return block_create(block, origin, size, node->level, scratch);
}

static scree_status read_finer(const void *user, sample_block *block, arena *scratch)
{
    return ground_read(user, block, scratch);
}

static scree_status mesh_block(const ground *source, const sample_block *block, chunk_job *job,
                               arena *scratch)
{
    mesh_request request = {.samples = block,
                            .cell_size = source->cell_size,
                            .simd = source->simd,
                            .finer = job->finer,
                            .read_finer = read_finer,
                            .user = source};

    return mesh_samples(&request, scratch, &job->mesh);
}

/* After an edit at full detail, meshes only the slices that it reached. */
static scree_status mesh_edited_slices(const ground *source, sample_block *block, chunk_job *job,
                                       arena *scratch)
{
    const octree_node *node = job->node;
    int64_t first_point = (int64_t)block->origin[2] + 1;
    uint32_t depth = block->size[2] - 3;
    slice_range replaced =
        slices_to_replace(node->edited_z[0] - first_point, node->edited_z[1] - first_point, depth);
    chunk_job patch = {0};

    if (node->chunk.samples)
        block_unpack(node->chunk.samples, block);

    keep_slices(block, replaced);

    if (!node->chunk.samples)
        TRY(ground_read_unedited(source, block, scratch));

    store_overlay(source->edits, block);
    TRY(mesh_block(source, block, &patch, scratch));

    scree_status status = splice_mesh(node->chunk.mesh, patch.mesh, replaced, depth, source->cell_size,
                                      scratch->memory, &job->mesh);

    scree_mesh_release(patch.mesh);
    return status;
}

scree_status run_chunk_job(terrain_update *update, uint32_t index, arena *scratch)
{
    chunk_job *job = &update->jobs.items[update->work.items[index]];
    const ground *source = &update->staged;
    const octree_node *node = job->node;
    bool keeps_samples = node->level == 0 && !node->chunk.samples && field_is_costly(source->field);
    sample_block block;

    TRY(create_block(source, node, scratch, &block));

    if (node->level == 0 && node->is_edited && node->chunk.mesh && !keeps_samples)
        return mesh_edited_slices(source, &block, job, scratch);

    if (node->chunk.samples)
        block_unpack(node->chunk.samples, &block);
    else
        TRY(ground_read_unedited(source, &block, scratch));

    /* Without edits the samples are still the field's after meshing, when it is known whether they are
     * wanted. */
    cell_box extent = block_extent(&block);
    bool has_edits = store_meets(source->edits, &extent);

    if (has_edits && keeps_samples)
        TRY_MEMORY(job->samples = block_pack(&block, scratch));

    if (has_edits)
        store_overlay(source->edits, &block);

    TRY(mesh_block(source, &block, job, scratch));

    if (!has_edits && keeps_samples && job->mesh)
        TRY_MEMORY(job->samples = block_pack(&block, scratch));

    return SCREE_OK;
}
