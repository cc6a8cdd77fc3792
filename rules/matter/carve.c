/* Carving a world, and making things of what that cuts off.

   A terrain keeps its largest part and gives the others as pieces. For a large one to be dug further it needs
   a terrain of its own: a twin of the asteroid as it was, which takes the same carve while it is anchored in
   that part. */

#include "rules/matter/breaking.h"

#include "core/arena.h"
#include "core/context.h"
#include "core/error.h"
#include "rules/terms/materials.h"

/* The share by which a twin's volume may differ from its piece's. With more, its anchor has held another
 * part. */
#define TWIN_TOLERANCE 1e-4

typedef struct carving {
    substance *body;
    const workshop *shop;
    scree_edit edit;
    scree_snapshot *before;
    arena scratch;
    scree_error *error;

    LIST_OF(scree_piece *) pieces; /* retained */
    void *save_before;             /* NULL until a twin needs it */
    size_t save_size;
} carving;

static scree_edit edit_of(const blow *dealt)
{
    return (scree_edit){.op = SCREE_SUBTRACT,
                        .shape = largest_magnitude(minus(dealt->to, dealt->at)) > dealt->radius / 16
                                     ? SCREE_CAPSULE
                                     : SCREE_SPHERE,
                        .at = dealt->at,
                        .to = dealt->to,
                        .radius = dealt->radius,
                        .detach = true,
                        .segments = STATION_HOLE_SIDES,
                        .was_held = true};
}

static scree_status apply_edit(scree_world *world, const scree_edit *edit, scree_error *error)
{
    if (scree_world_edit(world, edit, error) == 0)
        return status_of_handle(NULL, error);

    scree_status status = scree_world_update(world, error);

    if (status != SCREE_OK)
        scree_world_discard(world, NULL);

    return status;
}

static scree_status take_result(carving *work, blow_outcome *outcome)
{
    scree_edit_result result = {0};

    scree_world_next_result(work->body->world, &result);
    outcome->has_changed = result.has_changed;

    for (uint32_t i = 0; i < result.amount_count; i++)
        if (result.amounts[i].material == MATERIAL_ORE)
            outcome->ore = result.amounts[i].removed;

    TRY(LIST_RESERVE(&work->scratch, &work->pieces, result.piece_count));

    for (uint32_t i = 0; i < result.piece_count; i++)
        work->pieces.items[work->pieces.count++] = scree_piece_retain(result.pieces[i]);

    return SCREE_OK;
}

/* Twins */

static scree_status save_world(carving *work)
{
    work->save_size = scree_world_save(work->body->world, NULL, 0, work->error);
    TRY_MEMORY(work->save_before = arena_take(&work->scratch, work->save_size, 1));

    size_t written = scree_world_save(work->body->world, work->save_before, work->save_size, work->error);

    return written > 0 ? SCREE_OK : status_of_handle(NULL, work->error);
}

static scree_status save_as_it_was(carving *work)
{
    scree_world *world = work->body->world;
    scree_snapshot *after = scree_snapshot_create(world, work->error);
    scree_status status = status_of_handle(after, work->error);

    if (status == SCREE_OK)
        status = scree_world_restore(world, work->before, work->error);

    if (status == SCREE_OK)
        status = save_world(work);

    if (status == SCREE_OK)
        status = scree_world_restore(world, after, work->error);

    scree_snapshot_destroy(after);
    return status;
}

static vec3 furthest_point(const scree_piece *piece, vec3 from)
{
    scree_piece_data whole;
    scree_mesh_data mesh;
    vec3 furthest = from;

    scree_piece_get_data(piece, &whole, NULL);
    scree_mesh_get_data(whole.mesh, &mesh, NULL);

    for (uint32_t i = 0; i < mesh.vertex_count; i++) {
        vec3 point = plus(mesh.origin, widen(((const vec3f *)mesh.positions)[i]));

        if (length_of(minus(point, from)) > length_of(minus(furthest, from)))
            furthest = point;
    }

    return furthest;
}

static scree_status make_twin(carving *work, const scree_piece *piece, substance **made)
{
    vec3 held = furthest_point(piece, mix(work->edit.at, work->edit.to, 0.5));

    if (!work->save_before)
        TRY(save_as_it_was(work));

    TRY(substance_begin(work->shop, THING_ASTEROID, work->body->seed, work->body->radius, made));
    TRY(substance_open_saved(*made, work->shop, work->save_before, work->save_size, work->error));
    TRY(scree_world_set_anchor((*made)->world, 0, &(scree_box){held, held}, work->error));
    TRY(apply_edit((*made)->world, &work->edit, work->error));
    TRY(scree_world_set_anchor((*made)->world, 0, NULL, work->error));
    return substance_refresh(*made, work->shop, work->error);
}

static bool deserves_twin(const carving *work, double volume, const brood *young)
{
    double cell = work->body->form ? work->body->form->cell_size : INFINITY;

    return volume >= LEAST_ASTEROID_CELLS * cell * cell * cell && young->count < MOST_NEW_THINGS;
}

static scree_status adopt_piece(carving *work, scree_piece *piece, brood *young)
{
    double volume = volume_of_piece(piece);

    if (deserves_twin(work, volume, young)) {
        substance **twin = &young->members[young->count++];

        *twin = NULL;
        TRY(make_twin(work, piece, twin));

        if (fabs((*twin)->shown.volume - volume) <= TWIN_TOLERANCE * volume)
            return SCREE_OK;

        substance_destroy(young->members[--young->count]);
    }

    return brood_add_piece(young, work->shop, work->body->form ? THING_BOULDER : THING_SCRAP, 0, piece);
}

/* All that follows the update. */
static scree_status settle(carving *work, brood *young, blow_outcome *outcome)
{
    TRY(take_result(work, outcome));

    if (!outcome->has_changed)
        return SCREE_OK;

    for (uint32_t i = 0; i < work->pieces.count; i++)
        TRY(adopt_piece(work, work->pieces.items[i], young));

    TRY(substance_refresh(work->body, work->shop, work->error));
    work->body->is_carved = true;
    work->body->shown.revision++;
    return SCREE_OK;
}

static scree_status run_carving(carving *work, brood *young, blow_outcome *outcome)
{
    TRY(substance_open(work->body, work->shop, work->error));

    work->before = scree_snapshot_create(work->body->world, work->error);
    TRY(status_of_handle(work->before, work->error));
    TRY(apply_edit(work->body->world, &work->edit, work->error));

    scree_status status = settle(work, young, outcome);

    if (status != SCREE_OK)
        scree_world_restore(work->body->world, work->before, NULL);

    return status;
}

scree_status carve_substance(substance *body, const workshop *shop, const blow *dealt, brood *young,
                             blow_outcome *outcome, scree_error *error)
{
    carving work = {.body = body,
                    .shop = shop,
                    .edit = edit_of(dealt),
                    .scratch.memory = shop->context->memory,
                    .error = error};
    scree_status status = run_carving(&work, young, outcome);

    for (uint32_t i = 0; i < work.pieces.count; i++)
        scree_piece_release(work.pieces.items[i]);

    scree_snapshot_destroy(work.before);
    arena_destroy(&work.scratch);
    substance_rest(body);
    return status;
}
