/* Checking an edit, and applying it a tile at a time. Every tile reads the ground as it was before the edit.
 */

#include "terrain/edit/edits.h"

#include "terrain/edit/amounts.h"
#include "terrain/edit/detach.h"
#include "terrain/query/cells.h"

/* In cells. Squares of numbers up to this cannot overflow. */
#define LARGEST_NUMBER 1e100

typedef struct edit_run {
    const terrain_edit *edit;
    ground before;
    ground *staged;
    arena *scratch, *lasting;
    cell_boxes *changed;
    volume_tally total;
} edit_run;

static scree_status check_size(const ground *source, const scree_edit *edit, scree_error *error)
{
    scree_box box = bounds_of_edit(edit);

    if (greater(largest_magnitude(box.min), largest_magnitude(box.max)) > LARGEST_NUMBER * source->cell_size)
        return FAIL(error, SCREE_OUT_OF_RANGE, "the edit's shape reaches over %g cells from the origin",
                    LARGEST_NUMBER);

    if (edit->op != SCREE_INTERSECT) {
        if (cells_across(samples_near_box(source, &box, 0, source->bounds)) <= SCREE_MAX_EDIT_CELLS)
            return SCREE_OK;

        return FAIL(error, SCREE_OUT_OF_RANGE,
                    "the edit's shape is over %d cells across; make several smaller edits",
                    SCREE_MAX_EDIT_CELLS);
    }

    if (!source->is_bounded)
        return FAIL(error, SCREE_UNSUPPORTED, "an endless terrain cannot be intersected; give it bounds");

    if (cells_across(source->bounds) > SCREE_MAX_EDIT_CELLS)
        return FAIL(error, SCREE_OUT_OF_RANGE,
                    "the terrain is over %d cells across, which is too large to intersect",
                    SCREE_MAX_EDIT_CELLS);

    return SCREE_OK;
}

static bool has_volume(const scree_edit *edit)
{
    if (edit->shape != SCREE_BOX)
        return edit->radius > 0;

    return edit->at.x != edit->to.x && edit->at.y != edit->to.y && edit->at.z != edit->to.z;
}

scree_status terrain_edit_record(const ground *source, heap *memory, const scree_edit *edit,
                                 queued_edit **record, scree_error *error)
{
    if (edit->shape == SCREE_POLYGON)
        return FAIL(error, SCREE_UNSUPPORTED,
                    "a polygon cannot edit a terrain; use a sphere, a box or a capsule");

    TRY(check_size(source, edit, error));

    terrain_edit *made = HEAP_NEW(memory, terrain_edit);
    TRY_MEMORY(made);

    scree_box box = bounds_of_edit(edit);

    made->reach = cells_widened(source->bounds, -1);

    if (edit->op != SCREE_INTERSECT)
        made->reach = has_volume(edit)
                          ? samples_near_box(source, &box, EDIT_BAND - 1.0 / SAMPLE_UNIT, made->reach)
                          : NO_CELLS;

    made->shape = sample_shape_of(source, edit, made->reach.min);

    /* A shape without volume holds no sample, not even one that lies on it. */
    if (!has_volume(edit))
        made->shape = (sample_shape){
            .kind = SCREE_SPHERE, .is_inverted = made->shape.is_inverted, .radius = -LARGEST_NUMBER};

    *record = &made->queued;
    return SCREE_OK;
}

static bool needs_solid(int32_t op)
{
    return op != SCREE_ADD && op != SCREE_XOR;
}

/* Whether all that the edit did to a patch was to air that stayed air, or within solid that it only filled
 * again. */
static bool is_moot(int32_t op, const sample_patch *patch)
{
    uint64_t whole_row = bits_between(0, (int32_t)patch->before.size[0] - 1);

    for (uint32_t row = 0; row < patch->row_count; row++)
        if (patch->was_solid[row] != (needs_solid(op) ? 0 : whole_row) || patch->repainted[row] != 0)
            return false;

    return op != SCREE_XOR;
}

/* A tile stores its own samples, and counts the cells that begin at them or just before the edit's reach. */
static scree_status edit_tile(edit_run *run, const cell_box *tile)
{
    const terrain_edit *edit = run->edit;
    cell_box corners = *tile, cells = *tile;
    sample_patch patch;
    double least_depth, greatest_depth;

    for (int axis = 0; axis < 3; axis++) {
        corners.max[axis] += tile->max[axis] < edit->reach.max[axis];
        cells.min[axis] -= tile->min[axis] == edit->reach.min[axis];
    }

    cell_box read = cells_widened(corners, 1);
    bool is_large = cells_across(read) > CHUNK_CELLS;

    find_depth_range(&edit->shape, &corners, &least_depth, &greatest_depth);

    if (greatest_depth < -EDIT_BAND ||
        (is_large && needs_solid(edit->queued.op) && ground_classify(&run->before, &read) == ALL_AIR))
        return SCREE_OK;

    TRY(patch_read(&run->before, &read, run->scratch, &patch));
    TRY(operate_on_patch(edit, &corners, run->scratch, &patch));

    if (is_moot(edit->queued.op, &patch))
        return SCREE_OK;

    TRY(tally_patch(&run->total, &edit->queued, &patch, &cells, run->scratch));
    return patch_write(&patch, tile, run->staged, run->lasting, run->changed);
}

static scree_status edit_tiles(edit_run *run)
{
    uint32_t earlier_count = run->changed->count;

    for (tiling tiles = patch_tiling(run->edit->reach); next_tile(&tiles);) {
        arena_mark mark = arena_save(run->scratch);

        TRY(edit_tile(run, &tiles.tile));
        arena_rewind(run->scratch, mark);
    }

    /* An edit that nobody could see leaves no trace. */
    if (cells_are_none(run->total.bounds)) {
        store_release(run->staged->edits);
        run->staged->edits = store_retain(run->before.edits);
        run->changed->count = earlier_count;
    }

    return SCREE_OK;
}

scree_status terrain_edit_apply(scree_world *world, ground *staged, const queued_edit *edit, arena *scratch,
                                cell_boxes *changed, scree_edit_result *result)
{
    edit_run run = {.edit = (const terrain_edit *)edit,
                    .before = *staged,
                    .staged = staged,
                    .scratch = scratch,
                    .lasting = &world->update.memory,
                    .changed = changed,
                    .total.bounds = NO_CELLS};

    store_retain(run.before.edits);
    scree_status status = edit_tiles(&run);
    store_release(run.before.edits);

    TRY(status);
    TRY(report_amounts(&run.total, staged->cell_size, run.lasting, result));

    if (edit->detach)
        TRY(detach_from_ground(world, staged, run.edit, scratch, changed, result, &run.total.bounds));

    result->has_changed = !cells_are_none(run.total.bounds);

    if (result->has_changed)
        result->bounds = space_of_cells(staged, &run.total.bounds);

    return SCREE_OK;
}
