/* A loose part's mesh is an excerpt of the level: a box around the part, less the other solid in that box.
   Subtracting regions that keep clear of what stays then takes the part out. */

#include "brush/matter/detach.h"

#include "brush/matter/clearing.h"
#include "brush/matter/flood.h"
#include "brush/matter/hulls.h"
#include "brush/matter/skin.h"
#include "mesh/mesh.h"
#include "mesh/piece.h"

typedef struct detachment {
    block_forest forest;
    arena *scratch;
    loose_parts parts;
    index_list part_of_cell; /* NO_INDEX unless it is loose; cells that were found later are not listed */

    polyhedron_list removals;
    LIST_OF(scree_piece *) pieces;
} detachment;

static scree_status number_cells(detachment *job)
{
    while (job->part_of_cell.count < job->forest.cells.count)
        TRY(LIST_PUSH(job->scratch, &job->part_of_cell, NO_INDEX));

    for (uint32_t part = 0; part < job->parts.count; part++)
        for (uint32_t i = 0; i < job->parts.items[part].count; i++)
            job->part_of_cell.items[job->parts.items[part].items[i]] = part;

    return SCREE_OK;
}

/* Lists the other solid in the part's box, cut to that, and what of it stays in the level. */
static scree_status find_bystanders(detachment *job, uint32_t part, const excerpt *cutout, cell_list *others,
                                    cell_list *staying)
{
    index_list near = {0};

    TRY(find_cells_near(&job->forest, cutout->bounds, &near));

    for (uint32_t i = 0; i < near.count; i++) {
        uint32_t index = near.items[i];
        uint32_t owner = index < job->part_of_cell.count ? job->part_of_cell.items[index] : NO_INDEX;
        cell inside = {0};

        if (owner == part)
            continue;

        TRY(polyhedron_copy(&inside.shape, &job->forest.cells.items[index].shape, job->scratch));
        TRY(clip_to_box(&inside.shape, cutout->box, job->scratch));

        if (inside.shape.corners.count == 0)
            continue;

        inside.bounds = padded_bounds(corner_bounds(&inside.shape));
        TRY(LIST_PUSH(job->scratch, others, inside));

        if (owner == NO_INDEX)
            TRY(LIST_PUSH(job->scratch, staying, inside));
    }

    return SCREE_OK;
}

/* Gives no piece for a part so thin that rounding leaves it without volume. */
static scree_status make_piece(const level_world *level, const excerpt *cutout, const cell_list *cells,
                               arena *scratch, scree_piece **piece)
{
    collider_builder hulls = {.origin = origin_for(cutout->bounds)};
    surface skin;

    TRY(skin_of_excerpt(level, cutout, hulls.origin, scratch, &skin));
    TRY(add_hulls_of_cells(&hulls, cells, scratch));
    TRY(ensure_a_hull(&hulls, &skin, scratch));

    scree_piece_data parts = {.mesh = surface_to_mesh(&skin, level->world.memory),
                              .collider = collider_pack(level->world.memory, &hulls)};
    bool is_whole = parts.mesh && parts.collider;

    if (is_whole)
        piece_data_set_mass(&parts, mass_of_solid(hulls.origin, (const vec3f *)parts.mesh->positions,
                                                  parts.mesh->indices, parts.mesh->triangle_count));

    if (parts.volume <= 0) {
        piece_data_release(&parts);
        return is_whole ? SCREE_OK : SCREE_OUT_OF_MEMORY;
    }

    TRY_MEMORY(*piece = piece_create(level->world.memory, &parts));
    return SCREE_OK;
}

static scree_status take_part(detachment *job, uint32_t part, arena *lasting, scree_edit_result *result)
{
    const index_list *members = &job->parts.items[part];
    excerpt cutout = {.view = STAGED_BRUSHES, .bounds = EMPTY_BOX};
    cell_list cells = {0}, others = {0}, staying = {0};
    scree_piece *piece = NULL;

    for (uint32_t i = 0; i < members->count; i++) {
        TRY(LIST_PUSH(job->scratch, &cells, job->forest.cells.items[members->items[i]]));
        cutout.bounds = box_around_both(cutout.bounds, corner_bounds(&cells.items[i].shape));
    }

    result->bounds = box_around_both(result->bounds, cutout.bounds);
    cutout.bounds = box_with_room(cutout.bounds);

    TRY(exact_box_create(cutout.bounds, 0, job->scratch, &cutout.box));
    TRY(find_bystanders(job, part, &cutout, &others, &staying));
    TRY(plan_clearing(others, cells, job->scratch, &cutout.left_out));
    TRY(plan_clearing(cells, staying, job->scratch, &job->removals));
    TRY(LIST_RESERVE(lasting, &job->pieces, 1));

    arena_mark mark = arena_save(job->scratch);
    TRY(make_piece(job->forest.level, &cutout, &cells, job->scratch, &piece));
    arena_rewind(job->scratch, mark);

    if (piece)
        job->pieces.items[job->pieces.count++] = piece;

    result->pieces = job->pieces.items;
    result->piece_count = job->pieces.count;
    return SCREE_OK;
}

scree_status detach_loose_matter(part_writer *writer, const queued_edit *edit, const convex *shape,
                                 arena *scratch, scree_edit_result *result)
{
    detachment job = {.forest = {.level = writer->level, .scratch = scratch}, .scratch = scratch};

    TRY(staging_settle(writer->level, scratch));
    TRY(find_loose_parts(&job.forest, shape, result->bounds, edit, &job.parts));
    TRY(number_cells(&job));

    for (uint32_t part = 0; part < job.parts.count; part++)
        TRY(take_part(&job, part, &writer->level->world.update.memory, result));

    for (uint32_t i = 0; i < job.removals.count; i++)
        TRY(stage_region(writer, &job.removals.items[i], SCREE_SUBTRACT, scratch));

    return SCREE_OK;
}
