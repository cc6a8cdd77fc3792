/* Making and unmaking wrecks. */

#include "physics/adapter/wreck.h"

#include "physics/adapter/prisms.h"

wreck *wreck_append(rubble *pile, const matter_desc *matter)
{
    if (LIST_RESERVE(&pile->memory, &pile->wrecks, 1) != SCREE_OK)
        return NULL;

    wreck *made = HEAP_NEW(pile->context->memory, wreck);

    if (!made)
        return NULL;

    *made = (wreck){.matter = *matter, .first_step = simulation_get_info(pile->sim).step_count};
    pile->wrecks.items[pile->wrecks.count++] = made;

    uint32_t *group = &made->matter.traits.filter.group;

    if (*group == 0 || *group >= FIRST_RUBBLE_GROUP)
        *group = FIRST_RUBBLE_GROUP | pile->group_count++;

    return made;
}

scree_status wreck_create_body(rubble *pile, wreck *loose, shape *solid, vec3 origin, vec3 kick,
                               scree_error *error)
{
    matter_desc *matter = &loose->matter;
    body_state state = state_in_frame(&matter->frame, origin, solid);
    body_desc desc = desc_with_traits(&matter->traits, BODY_DYNAMIC, solid, state);
    scree_error failure = {0};

    desc.state.velocity = plus(state.velocity, kick);
    desc.density = matter->density;
    loose->body = body_create(pile->sim, &desc, &failure);

    if (!loose->body)
        return FAIL(error, failure.code, "%s", failure.message);

    matter->frame.origin = origin;
    loose->kick = kick;
    loose->mass = matter->density * solid->volume;
    return SCREE_OK;
}

static scree_status append_with_shape(rubble *pile, scree_piece *piece, shape *solid,
                                      const matter_desc *matter, vec3 kick, wreck **made, scree_error *error)
{
    wreck *loose = wreck_append(pile, matter);

    TRY_MEMORY(loose);
    TRY_MEMORY(loose->pieces.items = HEAP_NEW(pile->context->memory, wreck_piece));

    loose->pieces.items[loose->pieces.count++] =
        (wreck_piece){++pile->last_piece_id, 0, scree_piece_retain(piece), 0};
    loose->is_debris = true;
    *made = loose;
    return wreck_create_body(pile, loose, solid, origin_of_mesh(piece_contents(piece).mesh), kick, error);
}

scree_status wreck_append_debris(rubble *pile, scree_piece *piece, const matter_desc *matter, vec3 kick,
                                 wreck **made, scree_error *error)
{
    scree_piece_data data = piece_contents(piece);
    double depth = matter->frame.depth;
    scree_error failure = {0};
    shape *solid = depth > 0 ? shape_create_prisms(pile->context, data.collider, depth, &failure)
                             : shape_create_from_piece(pile->context, piece, &failure);

    *made = NULL;

    if (!solid || matter->density * solid->volume < LEAST_LOOSE_MASS) {
        shape_release(solid);
        TRY(excuse_thinness(&failure));
        pile->dropped_mass += matter->density * data.volume * (depth > 0 ? depth : 1);
        return SCREE_OK;
    }

    scree_status status = append_with_shape(pile, piece, solid, matter, kick, made, error);

    shape_release(solid);
    return status;
}

piece_frame frame_of_wreck(const rubble *pile, const wreck *placed)
{
    piece_frame frame = placed->matter.frame;
    body_info body;

    if (body_get_info(pile->sim, placed->body, &body)) {
        frame = frame_of_body(&body, frame.origin);
        frame.depth = placed->matter.frame.depth;
    }

    return frame;
}

void wreck_pieces_release(rubble *pile, wreck_pieces *pieces, const wreck_pieces *kept)
{
    for (uint32_t i = 0, k = 0; i < pieces->count; i++) {
        const wreck_piece *held = &pieces->items[i];

        if (find_part(kept, held->part, &k))
            continue;

        body_destroy(pile->sim, held->body);
        scree_piece_release(held->piece);
    }

    heap_free(pieces->items);
    *pieces = (wreck_pieces){0};
}

void wreck_clear(rubble *pile, wreck *gone)
{
    for (uint32_t i = 0; i < pile->blows.count; i++)
        for (int side = 0; side < 2; side++)
            if (pile->blows.items[i].sides[side].struck == gone)
                pile->blows.items[i].sides[side].struck = NULL;

    wreck_pieces_release(pile, &gone->pieces, &(wreck_pieces){0});
    body_destroy(pile->sim, gone->body);
    scree_structure_destroy(gone->structure);
    *gone = (wreck){0};
}

void wrecks_sweep(rubble *pile)
{
    uint32_t kept = 0;

    for (uint32_t i = 0; i < pile->wrecks.count; i++) {
        wreck *each = pile->wrecks.items[i];

        if (each->pieces.count > 0)
            pile->wrecks.items[kept++] = each;
        else
            heap_free(each);
    }

    pile->wrecks.count = kept;
}

void wrecks_cut_back(rubble *pile, uint32_t count)
{
    while (pile->wrecks.count > count) {
        wreck *last = pile->wrecks.items[--pile->wrecks.count];

        wreck_clear(pile, last);
        heap_free(last);
    }
}
