/* Each node passes on to its children the boxes that meet it. */

#include "terrain/view/cover.h"

#include "core/vector.h"

bool cells_of_region(const ground *source, const scree_box *region, cell_box *cells)
{
    for (int axis = 0; axis < 3; axis++) {
        double first = ceil(component(region->min, axis) / source->cell_size) - 1;
        double last = floor(component(region->max, axis) / source->cell_size);

        first = greater(first, source->bounds.min[axis]);
        last = lesser(last, source->bounds.max[axis] - 1);

        if (first > last)
            return false;

        cells->min[axis] = (int32_t)first;
        cells->max[axis] = (int32_t)last;
    }

    return true;
}

double chunks_in(const cell_box *cells)
{
    double count = 1;

    for (int axis = 0; axis < 3; axis++)
        count *=
            floor((double)cells->max[axis] / CHUNK_CELLS) - floor((double)cells->min[axis] / CHUNK_CELLS) + 1;

    return count;
}

static scree_status cover_node(octree *tree, octree_node *node, const cell_box *boxes, uint32_t count,
                               arena *scratch)
{
    arena_mark mark = arena_save(scratch);
    cell_box *met = ARENA_ARRAY(scratch, cell_box, count), own = node_box(node);
    uint32_t met_count = 0;
    TRY_MEMORY(met);

    for (int axis = 0; axis < 3; axis++)
        own.max[axis]--;

    for (uint32_t i = 0; i < count; i++)
        if (cell_boxes_meet(&boxes[i], &own))
            met[met_count++] = boxes[i];

    if (met_count == 0)
        octree_clear(tree, node);
    else if (node->level == 0 && !node->is_shown)
        octree_show(tree, node, true);
    else if (node->level > 0 && !node->children)
        TRY(octree_divide(tree, node));

    for (int i = 0; node->children && i < 8; i++)
        TRY(cover_node(tree, &node->children->nodes[i], met, met_count, scratch));

    arena_rewind(scratch, mark);
    return SCREE_OK;
}

scree_status cover_boxes(octree *tree, const cell_box *boxes, uint32_t count, arena *scratch)
{
    return cover_node(tree, &tree->root, boxes, count, scratch);
}
