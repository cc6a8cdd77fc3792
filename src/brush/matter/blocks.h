/* The staged solid as cells that are found only when they are asked for.

   Each maker's solid is one block, which is halved again and again where many small brushes crowd it. */

#ifndef BRUSH_MATTER_BLOCKS_H
#define BRUSH_MATTER_BLOCKS_H

#include "brush/matter/cells.h"
#include "core/index_table.h"

typedef struct block {
    const brush *maker; /* NULL for the void */
    scree_box box;
    bool is_open;

    /* Once it is open it has two halves, side by side, or else cells. */
    uint32_t first_half; /* NO_INDEX without them */
    uint32_t first_cell, cell_count;
} block;

/* Start one with its level and its arena. No brush may be staged while it is in use. */
typedef struct block_forest {
    const level_world *level;
    arena *scratch;

    LIST_OF(block) blocks;
    cell_list cells;

    index_list roots;
    index_table roots_by_maker;
} block_forest;

/* Appends the whole blocks that meet a box, in an order that depends on the brushes alone. */
scree_status find_root_blocks(block_forest *forest, scree_box box, index_list *roots);

/* Gives it its halves or its cells, unless it has them. */
scree_status open_block(block_forest *forest, uint32_t index);

/* Appends the cells whose bounds meet a box. */
scree_status find_cells_near(block_forest *forest, scree_box box, index_list *cells);

#endif
