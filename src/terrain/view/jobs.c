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
block_shape chunk_shape(const ground *source, const octree_node *node)
{
    cell_box box = node_box(node);
    block_shape shape = {.level = node->level};

    for (int axis = 0; axis < 3; axis++) {
        if (node->level == 0) {
            box.min[axis] =
                box.min[axis] > source->bounds.min[axis] ? box.min[axis] : source->bounds.min[axis];
            box.max[axis] =
                box.max[axis] < source->bounds.max[axis] ? box.max[axis] : source->bounds.max[axis];
        }

        shape.origin[axis] = box.min[axis] - (1 << node->level);
        shape.size[axis] = ((uint32_t)(box.max[axis] - box.min[axis]) >> node->level) + 3;
    }

    return shape;
}

scree_status read_ground_slab(const void *user, sample_block *block, arena *scratch)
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
                            .read_finer = read_ground_slab,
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
        block_unpack(node->chunk.samples, replaced.first, count_slices_read(block, replaced), block);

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

static bool wants_samples(const ground *source, const octree_node *node)
{
    return node->level == 0 && !node->chunk.samples && field_is_costly(source->field);
}

scree_status read_chunk(const ground *source, chunk_job *job, sample_block *block, arena *scratch)
{
    cell_box extent = block_extent(block);

    if (job->node->chunk.samples)
        block_unpack(job->node->chunk.samples, 0, block->size[2], block);
    else
        TRY(ground_read_unedited(source, block, scratch));

    if (!store_meets(source->edits, &extent))
        return SCREE_OK;

    if (wants_samples(source, job->node) && !job->samples)
        TRY_MEMORY(job->samples = block_pack(block, scratch));

    store_overlay(source->edits, block);
    return SCREE_OK;
}

scree_status run_chunk_job(terrain_update *update, uint32_t index, arena *scratch)
{
    chunk_job *job = chunk_job_at(update, index);
    const ground *source = &update->staged;
    const octree_node *node = job->node;
    block_shape shape = chunk_shape(source, node);
    sample_block block;

    TRY(block_create_shaped(&block, &shape, scratch));

    if (node->level == 0 && node->is_edited && node->chunk.mesh && !wants_samples(source, node))
        return mesh_edited_slices(source, &block, job, scratch);

    TRY(read_chunk(source, job, &block, scratch));
    TRY(mesh_block(source, &block, job, scratch));

    /* Without edits the samples are still the field's, and now it is known whether they are wanted. */
    if (wants_samples(source, node) && !job->samples && job->mesh)
        TRY_MEMORY(job->samples = block_pack(&block, scratch));

    return SCREE_OK;
}
