/* Describing a map. */

#include "map/kind.h"

typedef struct census {
    uint64_t twice_area, outline_vertices, cell_count;
    grid_box bounds;
} census;

typedef struct cell_listing {
    const map_world *map;
    scree_box *cells;
    uint32_t capacity, count;
} cell_listing;

static scree_status measure_leaf(void *user, map_node *leaf)
{
    census *totals = user;

    if (leaf->chunk) {
        totals->twice_area += region_twice_solid_area(chunk_region(leaf->chunk));
        totals->bounds = box_union(totals->bounds, region_solid_bounds(chunk_region(leaf->chunk)));
    }

    return SCREE_OK;
}

void map_measure(const scree_world *world, scree_world_info *info)
{
    const map_world *map = as_const_map(world);
    census totals = {.bounds = EMPTY_GRID_BOX};

    tree_visit(map->root, PUBLISHED, WHOLE_GRID, measure_leaf, &totals);
    info->amount = world_area(map, totals.twice_area);

    if (!box_is_empty(totals.bounds))
        info->bounds = world_box(map, totals.bounds);
}

/* An outline has as many vertices as edges. */
static scree_status count_leaf(void *user, map_node *leaf)
{
    census *totals = user;

    totals->cell_count++;
    totals->outline_vertices += chunk_inner_edge_count(leaf->chunk);
    return SCREE_OK;
}

scree_status scree_map_get_info(const scree_world *map, scree_map_info *info, scree_error *error)
{
    TRY(require_map(map, error));
    TRY(REQUIRE(error, info));

    const map_world *inside = as_const_map(map);
    census totals = {0};

    tree_visit(inside->root, PUBLISHED, WHOLE_GRID, count_leaf, &totals);

    *info = (scree_map_info){
        .resolution = inside->options.resolution,
        .outline_vertices = totals.outline_vertices,
        .cell_count = totals.cell_count,
        .has_pending_merges = inside->root->holds_mergeable && !inside->options.never_merge,
        .uv_scale = inside->options.uv_scale,
    };

    return SCREE_OK;
}

static scree_status list_cell(void *user, map_node *leaf)
{
    cell_listing *listing = user;

    if (listing->count < listing->capacity)
        listing->cells[listing->count] = world_box(listing->map, node_cell(leaf));

    listing->count++;
    return SCREE_OK;
}

uint32_t scree_map_get_cells(const scree_world *map, scree_box *cells, uint32_t capacity, scree_error *error)
{
    if (require_map(map, error) != SCREE_OK || (capacity > 0 && REQUIRE(error, cells) != SCREE_OK))
        return 0;

    cell_listing listing = {as_const_map(map), cells, capacity, 0};

    tree_visit(listing.map->root, PUBLISHED, WHOLE_GRID, list_cell, &listing);
    return listing.count;
}
