/* Carving a brush again: only the faces that a changed brush bears on, and only in the cells where it does.
 */

#include "brush/update/rebuild.h"

#include "brush/state/staging.h"
#include "brush/surface/blast.h"
#include "brush/surface/carve.h"
#include "brush/surface/layout.h"
#include "brush/surface/pack.h"

typedef struct recarver {
    const level_world *level;
    revision *revised;
    arena *scratch;

    bool keeps_faces;     /* the brush and the void are as they were */
    brush_list neighbors; /* as they will be */
    brush_list changed;   /* those among them that are new, and those that are gone */
} recarver;

static bool note_published(void *user, void *item)
{
    recarver *work = user;
    const level_entry *entry = item;
    brush_list *list = entry->revision && is_redefined(entry->revision) ? &work->changed : &work->neighbors;

    return LIST_PUSH(work->scratch, list, entry->built.brush) == SCREE_OK;
}

static bool note_staged(void *user, void *item)
{
    recarver *work = user;
    const brush *staged = ((const level_entry *)item)->revision->built.brush;

    return LIST_PUSH(work->scratch, &work->neighbors, staged) == SCREE_OK &&
           (!work->keeps_faces || LIST_PUSH(work->scratch, &work->changed, staged) == SCREE_OK);
}

static scree_status search(recarver *work, const box_tree *tree, box_visitor *note)
{
    return box_tree_search(tree, work->revised->built.brush->shape->bounds, note, work) ? SCREE_OK
                                                                                        : SCREE_OUT_OF_MEMORY;
}

static bool is_near_change(const recarver *work, const aabb *bounds)
{
    for (uint32_t i = 0; i < work->changed.count; i++)
        if (aabbs_meet(bounds, &work->changed.items[i]->shape->bounds))
            return true;

    return false;
}

static scree_status feels_change(const recarver *work, const open_face *face, bool *feels)
{
    face_cutter found = {0};

    for (uint32_t i = 0; i < work->changed.count && found.sides == 0; i++) {
        const convex *shape = work->changed.items[i]->shape;
        arena_mark mark = arena_save(work->scratch);

        if (!aabbs_meet(&face->bounds, &shape->tight_bounds))
            continue;

        TRY_MEMORY(found.planes = ARENA_ARRAY(work->scratch, const exact_plane *, shape->face_count));
        relate_to_face(face, shape, &found);
        arena_rewind(work->scratch, mark);
    }

    *feels = found.sides != 0;
    return SCREE_OK;
}

/* Gives NULL if the old patch will do. Without one, all faces are carved. */
static scree_status carve_patch(const recarver *work, layout_cell *place, patch_cell *cell, const patch *old,
                                patch **carved)
{
    const convex *shape = work->revised->built.brush->shape;
    face_fragments *faces = ARENA_ZEROED(work->scratch, face_fragments, shape->face_count);
    neighborhood around = {.self = work->revised->built.brush,
                           .rules = work->level->rules,
                           .void_volume = (uint8_t)work->level->update.state.void_volume};
    const exact_vertex *corners;

    TRY_MEMORY(faces);
    TRY(corners_with_memos(shape, work->scratch, &corners));

    for (uint32_t i = 0; i < shape->face_count; i++) {
        carved_fragment *fragments;
        open_face face;

        TRY(face_open(shape, corners, i, cell, work->scratch, &face));
        faces[i].is_carved = face.polygon.count > 0;

        if (faces[i].is_carved && old)
            TRY(feels_change(work, &face, &faces[i].is_carved));

        if (!faces[i].is_carved)
            continue;

        if (!around.neighbors)
            TRY(gather_neighbors(&around, &place->neighbors, work->scratch));

        TRY(carve_face(&around, &face, work->scratch, &fragments));
        faces[i].first = fragments;
    }

    *carved = NULL;
    return old && !around.neighbors
               ? SCREE_OK
               : patch_pack(faces, shape->face_count, old,
                            &(patch){.cell = cell, .possible = around.possible}, work->scratch, carved);
}

static scree_status make_tile(const recarver *work, layout_cell *place, bool is_whole, tile *made)
{
    patch_cell *cell = NULL;

    if (!is_whole)
        TRY_MEMORY(cell = cell_create(work->scratch->memory, &place->box));

    scree_status status = carve_patch(work, place, cell, NULL, &made->patch);

    cell_release(cell);
    work->revised->is_rebuilt = true;
    return status;
}

static bool takes_blasts(const recarver *work, const patch *old)
{
    return work->level->update.only_subtracts &&
           are_blasts_to(old, work->revised->built.brush->shape, work->level->rules, &work->changed);
}

/* Without a place, the changes are known to be blasts. */
static scree_status renew_tile(const recarver *work, layout_cell *place, const tile *old, tile *made)
{
    if (!place || is_near_change(work, &place->bounds)) {
        if (!place || takes_blasts(work, old->patch)) {
            TRY(blast_patch(old->patch, work->revised->built.brush->shape, &work->changed, work->scratch,
                            &made->patch));
            work->revised->is_rebuilt = true;
        } else {
            TRY(carve_patch(work, place, old->patch->cell, old->patch, &made->patch));
        }
    }

    if (!made->patch || patches_look_alike(made->patch, old->patch)) {
        made->mesh = scree_mesh_retain(old->mesh);
        made->solid_triangles = old->solid_triangles;
    }

    if (made->patch)
        work->revised->is_rebuilt = true;
    else
        made->patch = patch_retain(old->patch);

    return SCREE_OK;
}

/* Then it need not even look for its neighbours. */
static bool is_only_blasted(const recarver *work)
{
    const built_brush *before = &work->revised->entry->built;

    if (!work->keeps_faces || before->tile_count > 1)
        return false;

    for (uint32_t i = 0; i < work->changed.count; i++)
        if (may_divide(before->brush, work->changed.items[i]))
            return false;

    return takes_blasts(work, before->tiles[0].patch);
}

static scree_status carve_tiles(recarver *work)
{
    built_brush *built = &work->revised->built;
    layout_cells cells = {0};
    uint32_t hint = 0;

    TRY(LIST_RESERVE(work->scratch, &work->neighbors, 64));
    TRY(search(work, &work->level->update.tree, note_staged));
    TRY(sort_latest_first(&work->changed, work->scratch));

    if (is_only_blasted(work)) {
        TRY_MEMORY(built->tiles = HEAP_NEW(work->scratch->memory, tile));
        built->tile_count = 1;
        return renew_tile(work, NULL, work->revised->entry->built.tiles, built->tiles);
    }

    TRY(search(work, &work->level->tree, note_published));
    TRY(lay_out_cells(built->brush, work->neighbors, work->scratch, &cells));
    TRY_MEMORY(built->tiles = heap_allocate_zeroed(work->scratch->memory, cells.count, sizeof(tile)));

    arena_mark mark = arena_save(work->scratch);

    for (uint32_t i = 0; i < cells.count; i++) {
        layout_cell *place = &cells.items[i];
        const tile *old =
            work->keeps_faces ? find_tile(&work->revised->entry->built, &place->box, &hint) : NULL;
        tile *made = &built->tiles[built->tile_count++];

        TRY(old ? renew_tile(work, place, old, made) : make_tile(work, place, cells.count == 1, made));
        arena_rewind(work->scratch, mark);
    }

    return SCREE_OK;
}

scree_status recarve(const level_world *level, revision *revised, arena *scratch)
{
    recarver work = {.level = level,
                     .revised = revised,
                     .scratch = scratch,
                     .keeps_faces = !is_redefined(revised) && !rebuilds_all(level)};

    if (revised->built.brush)
        TRY(carve_tiles(&work));

    return rebuilds_all(level) ? SCREE_OK : find_moved_points(revised, scratch);
}
