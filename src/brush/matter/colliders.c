/* A chunk's solid is what its brush was the last to make, within its patch's cell. So the chunks together
   fill the solid once. A solid void has no chunks of its own: each chunk takes a layer of it too. */

#include "brush/state/kind.h"

#include "brush/matter/hulls.h"

/* NULL if the brush is not divided. */
static const patch_cell *cell_of_chunk(const level_world *level, const chunk_slot *chunk)
{
    const built_brush *built = &((const level_entry *)chunk->owner)->built;
    const tile *own = built->tiles;

    while (own->slot != (uint32_t)(chunk - level->world.chunks.slots))
        own++;

    return own->patch->cell;
}

static scree_status clip_to_cell(polyhedron *region, const patch_cell *limits, arena *scratch)
{
    for (int side = 0; limits && side < 6; side++)
        if (isfinite(cell_side(&limits->box, side)))
            TRY(polyhedron_clip(region, (polyhedron_face){&limits->sides[side], false}, scratch));

    return SCREE_OK;
}

/* `within` may be NULL. */
static scree_status find_cells_of_chunk(cell_query query, const chunk_slot *chunk, const exact_box *within,
                                        arena *scratch, cell_list *cells)
{
    const brush *own = ((const level_entry *)chunk->owner)->built.brush;
    const patch_cell *limits = cell_of_chunk(query.level, chunk);
    polyhedron regions[2] = {0};
    const brush *makers[2] = {own, NULL};

    if (can_make_solid(query.level, own))
        TRY(convex_to_polyhedron(own->shape, scratch, &regions[0]));

    if (has_solid_void(query.level, query.view)) {
        exact_box layer;

        TRY(exact_box_create(box_widened(convex_rounded_bounds(own->shape), query.level->void_thickness), 0,
                             scratch, &layer));
        TRY(box_to_polyhedron(layer, scratch, &regions[1]));
    }

    for (int i = 0; i < 2 && !(query.stops_at_first && cells->count > 0); i++) {
        if (regions[i].corners.count == 0)
            continue;

        TRY(clip_to_cell(&regions[i], limits, scratch));

        if (within)
            TRY(clip_to_box(&regions[i], *within, scratch));

        query.maker = makers[i];
        TRY(find_cells(&query, &regions[i], scratch, cells));
    }

    return SCREE_OK;
}

scree_status level_build_collider(const scree_world *world, const chunk_slot *chunk, arena *scratch,
                                  scree_collider **collider)
{
    cell_query query = {.level = as_const_level(world), .view = PUBLISHED_BRUSHES};
    collider_builder builder = {.origin = origin_for(chunk->bounds)};
    cell_list cells = {0};

    TRY(find_cells_of_chunk(query, chunk, NULL, scratch, &cells));
    TRY(add_hulls_of_cells(&builder, &cells, scratch));
    TRY_MEMORY(*collider = collider_pack(world->memory, &builder));
    return SCREE_OK;
}

/* Without the memory to tell, it may. */
bool level_solid_meets_box(const scree_world *world, const chunk_slot *chunk, const scree_box *box)
{
    cell_query query = {.level = as_const_level(world), .view = PUBLISHED_BRUSHES, .stops_at_first = true};
    arena scratch = {.memory = world->memory};
    cell_list cells = {0};
    exact_box within;

    scree_status status = exact_box_create(*box, 1, &scratch, &within);

    if (status == SCREE_OK)
        status = find_cells_of_chunk(query, chunk, &within, &scratch, &cells);

    arena_destroy(&scratch);
    return status != SCREE_OK || cells.count > 0;
}
