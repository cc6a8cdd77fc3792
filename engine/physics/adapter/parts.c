/* From a structure's state to bodies. All that is new is made before anything old is destroyed, so a failure
   can be undone. The state stays as it is until the structure's next update, so it can be tried again too. */

#include "physics/adapter/wreck.h"

static scree_status create_static_body(rubble *pile, const matter_desc *matter, wreck_piece *part,
                                       scree_error *error)
{
    scree_error failure = {0};
    shape *solid = shape_create_from_piece(pile->context, part->piece, &failure);

    if (!solid)
        return excuse_thinness(&failure);

    body_state state =
        state_in_frame(&matter->frame, origin_of_mesh(piece_contents(part->piece).mesh), solid);
    body_desc desc = desc_with_traits(&matter->traits, BODY_STATIC, solid, state);

    part->body = body_create(pile->sim, &desc, &failure);
    shape_release(solid);
    return part->body ? SCREE_OK : FAIL(error, failure.code, "%s", failure.message);
}

/* The parts that the wreck has already are shared with its list. */
static scree_status list_parts(rubble *pile, const wreck *standing, const scree_structure_state *state,
                               wreck_pieces *parts, scree_error *error)
{
    TRY_MEMORY(parts->items = heap_allocate(pile->context->memory, state->part_count, sizeof(wreck_piece)));

    for (uint32_t i = 0, cursor = 0; i < state->part_count; i++) {
        const scree_part *part = &state->parts[i];
        const wreck_piece *known = find_part(&standing->pieces, part->id, &cursor);
        wreck_piece *listed = &parts->items[parts->count++];

        *listed = known ? *known
                        : (wreck_piece){++pile->last_piece_id, part->id, scree_piece_retain(part->piece), 0};

        if (!known && state->is_anchored)
            TRY(create_static_body(pile, &standing->matter, listed, error));
    }

    return SCREE_OK;
}

/* Gives NULL if they are too thin. */
static scree_status shape_of_parts(rubble *pile, const wreck_pieces *parts, vec3 origin, shape **solid)
{
    scree_error failure = {0};

    arena_reset(&pile->scratch);
    scree_piece **pieces = ARENA_ARRAY(&pile->scratch, scree_piece *, parts->count);
    TRY_MEMORY(pieces);

    for (uint32_t i = 0; i < parts->count; i++)
        pieces[i] = parts->items[i].piece;

    *solid = shape_create_from_pieces(pile->context, pieces, parts->count, origin, &failure);
    return excuse_thinness(&failure);
}

/* If nothing is left that could be a body, the wreck keeps none. */
static scree_status reshape_body(rubble *pile, wreck *loose, const wreck_pieces *parts, vec3 center,
                                 scree_error *error)
{
    vec3 origin = loose->body ? loose->matter.frame.origin : center;
    shape *solid = NULL;
    scree_status status = SCREE_OK;

    if (parts->count > 0)
        TRY(shape_of_parts(pile, parts, origin, &solid));

    if (!solid || loose->matter.density * solid->volume < LEAST_LOOSE_MASS) {
        body_destroy(pile->sim, loose->body);
        loose->body = 0;
    } else if (loose->body) {
        status = body_set_shape(pile->sim, loose->body, solid, error);
    } else {
        status = wreck_create_body(pile, loose, solid, origin, (vec3){0}, error);
    }

    shape_release(solid);
    return status;
}

scree_status wreck_take_parts(rubble *pile, wreck *standing, scree_error *error)
{
    scree_structure_state state = state_of_structure(standing->structure);
    wreck_pieces parts = {0};
    scree_status status = list_parts(pile, standing, &state, &parts, error);

    if (status == SCREE_OK && !state.is_anchored)
        status = reshape_body(pile, standing, &parts, state.center, error);

    if (status != SCREE_OK) {
        wreck_pieces_release(pile, &parts, &standing->pieces);
        return status;
    }

    wreck_pieces_release(pile, &standing->pieces, &parts);
    standing->pieces = parts;
    standing->mass = state.mass;
    return SCREE_OK;
}

/* How much faster than its parent it leaves, in the simulation's space. */
static vec3 kick_of_debris(const blow_tally *tally, const scree_debris *debris, const piece_frame *frame)
{
    double speed = length_of(debris->impulse) / debris->mass;

    if (tally->absorbed > 0)
        speed = lesser(speed * tally->passed / tally->absorbed, tally->speed);

    return rotated(frame->at.rotation, scaled(unit(debris->impulse), speed));
}

/* The impulses that drive debris out of a free body are inner ones, so the whole recoils by them first. */
static void recoil(rubble *pile, const wreck *broken, const scree_structure_state *state)
{
    piece_frame frame = frame_of_wreck(pile, broken);

    for (uint32_t i = 0; i < state->debris_count; i++) {
        const scree_debris *debris = &state->debris[i];
        vec3 center = point_out_of_frame(&frame, piece_contents(debris->piece).center);
        vec3 impulse = scaled(kick_of_debris(&broken->tally, debris, &frame), -debris->mass);

        body_add_impulse(pile->sim, broken->body, impulse, &center, NULL);
    }
}

static scree_status append_debris(rubble *pile, const wreck *broken, const scree_structure_state *state)
{
    matter_desc matter = broken->matter;
    matter.frame = frame_of_wreck(pile, broken);

    for (uint32_t i = 0; i < state->debris_count; i++) {
        const scree_debris *debris = &state->debris[i];
        vec3 kick = kick_of_debris(&broken->tally, debris, &matter.frame);
        uint32_t count_before = pile->wrecks.count;
        wreck *loose;
        scree_status status = wreck_append_debris(pile, debris->piece, &matter, kick, &loose, NULL);

        if (status == SCREE_OUT_OF_MEMORY)
            return status;

        /* It is beyond the simulation's limits, and to fail would hold up every later update. */
        if (status != SCREE_OK) {
            wrecks_cut_back(pile, count_before);
            pile->dropped_mass += debris->mass;
        } else if (loose && debris->can_break) {
            TRY_MEMORY(loose->structure = scree_structure_from_debris(broken->structure, i, NULL));
        }
    }

    return SCREE_OK;
}

scree_status wreck_shed_debris(rubble *pile, wreck *broken, scree_error *error)
{
    scree_structure_state state = state_of_structure(broken->structure);
    uint32_t count_before = pile->wrecks.count;
    double dropped_before = pile->dropped_mass;
    body_info before;
    bool is_free = body_get_info(pile->sim, broken->body, &before);

    if (is_free)
        recoil(pile, broken, &state);

    scree_status status = append_debris(pile, broken, &state);

    if (status == SCREE_OK)
        status = wreck_take_parts(pile, broken, error);

    if (status != SCREE_OK) {
        wrecks_cut_back(pile, count_before);
        pile->dropped_mass = dropped_before;

        if (is_free)
            body_set_state(pile->sim, broken->body, &before.state, NULL);

        return status;
    }

    passages_begin(pile, broken, &state, count_before);
    pile->dropped_mass += state.density * state.dropped_volume;
    pile->break_count++;
    broken->stage = WRECK_QUIET;

    if (state.is_anchored ? state.part_count == 0 : !broken->body) {
        pile->dropped_mass += state.mass;
        wreck_clear(pile, broken);
    }

    return SCREE_OK;
}
