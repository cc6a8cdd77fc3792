/* The rubble's calls: their checks, the cap on debris, and the list of pieces. */

#include "physics/adapter/wreck.h"

#include "core/space.h"

enum {
    DEFAULT_MOST_DEBRIS = 1000
};

static const double default_least_speed = 1, default_density = 2400;

/* A hit has an impulse but no speed, and dust that took all of it would leave at any. */
static const double speed_of_a_hit = 100;

static scree_status check_amount(double amount, const char *name, scree_error *error)
{
    if (isfinite(amount) && amount >= 0)
        return SCREE_OK;

    return FAIL(error, SCREE_INVALID_ARGUMENT, "the %s is negative or not finite", name);
}

rubble *rubble_create(scree_context *context, simulation *sim, const rubble_desc *desc, scree_error *error)
{
    rubble_desc chosen = desc ? *desc : (rubble_desc){0};

    if (REQUIRE(error, context) != SCREE_OK || REQUIRE(error, sim) != SCREE_OK ||
        check_amount(chosen.least_speed, "least speed", error) != SCREE_OK)
        return NULL;

    rubble *pile = HEAP_NEW(context->memory, rubble);

    if (!pile) {
        error_explain(error, SCREE_OUT_OF_MEMORY);
        return NULL;
    }

    *pile = (rubble){.context = context_retain(context),
                     .sim = sim,
                     .desc = {chosen.most_debris > 0 ? chosen.most_debris : DEFAULT_MOST_DEBRIS,
                              chosen.least_speed > 0 ? chosen.least_speed : default_least_speed},
                     .memory = {.memory = context->memory},
                     .scratch = {.memory = context->memory}};
    return pile;
}

void rubble_destroy(rubble *pile)
{
    if (!pile)
        return;

    wrecks_cut_back(pile, 0);
    arena_destroy(&pile->memory);
    arena_destroy(&pile->scratch);
    scree_context_destroy(pile->context);
    heap_free(pile);
}

rubble_info rubble_get_info(const rubble *pile)
{
    rubble_info info = {.dropped_mass = pile->dropped_mass, .break_count = pile->break_count};

    for (uint32_t i = 0; i < pile->wrecks.count; i++) {
        const wreck *each = pile->wrecks.items[i];

        info.piece_count += each->pieces.count;
        info.debris_count += each->is_debris;
        info.mass += each->mass;
    }

    return info;
}

/* Fills in the defaults. The traits are checked with the first body. */
static scree_status accept_matter(const matter_desc *given, matter_desc *matter, scree_error *error)
{
    *matter = given ? *given : (matter_desc){0};

    TRY(check_piece_frame(&matter->frame, error));
    TRY(check_amount(matter->density, "density", error));

    matter->frame.at.rotation = unit_rotation(matter->frame.at.rotation);
    matter->density = matter->density > 0 ? matter->density : default_density;
    return SCREE_OK;
}

static scree_status check_piece(const scree_piece *piece, uint32_t index, double depth, scree_error *error)
{
    scree_collider_data hulls = {0};

    if (!piece)
        return FAIL_AT(error, SCREE_INVALID_ARGUMENT, index, "piece %u is NULL", index);

    scree_collider_get_data(piece_contents(piece).collider, &hulls, NULL);

    if ((hulls.hull_count > 0 && hulls.triangle_count == 0) != (depth > 0))
        return FAIL_AT(error, SCREE_INVALID_ARGUMENT, index,
                       "a map's piece needs a depth, and no other takes one");

    return SCREE_OK;
}

static scree_status append_pieces(rubble *pile, scree_piece *const *pieces, uint32_t count,
                                  const matter_desc *matter, body_id *bodies, scree_error *error)
{
    for (uint32_t i = 0; i < count; i++) {
        wreck *made;

        TRY(check_piece(pieces[i], i, matter->frame.depth, error));
        TRY(wreck_append_debris(pile, pieces[i], matter, (vec3){0}, &made, error));

        if (bodies)
            bodies[i] = made ? made->body : 0;
    }

    return SCREE_OK;
}

scree_status rubble_add_pieces(rubble *pile, scree_piece *const *pieces, uint32_t count,
                               const matter_desc *matter, body_id *bodies, scree_error *error)
{
    matter_desc accepted;

    TRY(REQUIRE(error, pile));
    TRY(count > 0 ? REQUIRE(error, pieces) : SCREE_OK);
    TRY(accept_matter(matter, &accepted, error));

    uint32_t count_before = pile->wrecks.count;
    double dropped_before = pile->dropped_mass;
    scree_status status = append_pieces(pile, pieces, count, &accepted, bodies, error);

    if (status != SCREE_OK) {
        wrecks_cut_back(pile, count_before);
        pile->dropped_mass = dropped_before;
    }

    return error_explain(error, status);
}

static scree_status check_structure(const scree_structure *structure, matter_desc *matter, scree_error *error)
{
    scree_structure_state state;

    TRY(scree_structure_get_state(structure, &state, error));
    matter->density = state.density;

    if (state.part_count > 0 && !piece_contents(state.parts[0].piece).collider)
        return FAIL(error, SCREE_INVALID_ARGUMENT, "the structure has no hulls: decompose its solid first");

    if (state.is_anchored && !frame_is_at_rest(&matter->frame))
        return FAIL(error, SCREE_INVALID_ARGUMENT, "the frame of an anchored structure must be at rest");

    if (matter->frame.depth > 0)
        return FAIL(error, SCREE_INVALID_ARGUMENT, "a structure takes no depth");

    return SCREE_OK;
}

body_id rubble_add_structure(rubble *pile, scree_structure *structure, const matter_desc *matter,
                             scree_error *error)
{
    matter_desc accepted;

    if (REQUIRE(error, pile) != SCREE_OK || accept_matter(matter, &accepted, error) != SCREE_OK ||
        check_structure(structure, &accepted, error) != SCREE_OK)
        return 0;

    wreck *made = wreck_append(pile, &accepted);

    if (!made) {
        error_explain(error, SCREE_OUT_OF_MEMORY);
        return 0;
    }

    made->structure = structure;

    if (error_explain(error, wreck_take_parts(pile, made, error)) != SCREE_OK || !any_body_of_wreck(made)) {
        error_record(error, SCREE_INVALID_ARGUMENT, NO_ELEMENT,
                     "the structure has nothing to make a body of");
        made->structure = NULL;
        wrecks_cut_back(pile, pile->wrecks.count - 1);
        return 0;
    }

    /* What cannot stand falls in the first update. */
    made->stage = WRECK_STRUCK;
    pile->has_work = true;
    return any_body_of_wreck(made);
}

static wreck *wreck_of_body(const rubble *pile, body_id body)
{
    for (uint32_t i = 0; body && i < pile->wrecks.count; i++) {
        wreck *each = pile->wrecks.items[i];

        if (each->body == body)
            return each;

        for (uint32_t k = 0; !each->body && k < each->pieces.count; k++)
            if (each->pieces.items[k].body == body)
                return each;
    }

    return NULL;
}

bool rubble_remove(rubble *pile, body_id body)
{
    wreck *gone = pile ? wreck_of_body(pile, body) : NULL;

    if (!gone)
        return false;

    wreck_clear(pile, gone);
    wrecks_sweep(pile);
    return true;
}

/* By mass alone, new shards would vanish before old boulders, and by age alone boulders before dust. */
static wreck *least_missed_debris(const rubble *pile)
{
    simulation_info sim = simulation_get_info(pile->sim);
    wreck *least = NULL;
    double least_worth = INFINITY;

    for (uint32_t i = 0; i < pile->wrecks.count; i++) {
        wreck *each = pile->wrecks.items[i];
        double seconds = greater(0, (double)sim.step_count - (double)each->first_step) * sim.step;
        double worth = each->mass / (1 + seconds);

        if (each->is_debris && worth < least_worth) {
            least = each;
            least_worth = worth;
        }
    }

    return least;
}

static void cap_debris(rubble *pile)
{
    if (pile->wrecks.count <= pile->desc.most_debris)
        return;

    for (uint32_t count = rubble_get_info(pile).debris_count; count > pile->desc.most_debris; count--) {
        wreck *gone = least_missed_debris(pile);

        pile->dropped_mass += gone->mass;
        wreck_clear(pile, gone);
    }

    wrecks_sweep(pile);
}

/* A wreck that a failure left broken has to catch up before it is struck again. */
static scree_status take_contacts(rubble *pile, scree_error *error)
{
    uint64_t steps = simulation_get_info(pile->sim).step_count;
    double absorbed;

    TRY(blows_deal(pile, &absorbed, error));

    if (steps == pile->known_steps)
        return SCREE_OK;

    TRY(blows_find(pile));
    pile->known_steps = steps;
    pile->has_work = pile->blows.count > 0;
    return blows_deal(pile, &absorbed, error);
}

scree_status rubble_update(rubble *pile, scree_error *error)
{
    TRY(REQUIRE(error, pile));
    TRY(error_explain(error, take_contacts(pile, error)));
    passages_end(pile);
    cap_debris(pile);
    return SCREE_OK;
}

static scree_status strike(rubble *pile, body_id body, const scree_impact *impact, double *absorbed,
                           scree_error *error)
{
    wreck *struck = wreck_of_body(pile, body);

    if (!struck)
        return FAIL(error, SCREE_INVALID_ARGUMENT, "the body is not one of the rubble's");

    /* Only a failure leaves a wreck half done. Catching up may be the end of this one. */
    if (pile->blows.count > 0 || struck->stage == WRECK_BROKEN) {
        TRY(blows_deal(pile, absorbed, error));
        struck = wreck_of_body(pile, body);
    }

    body_info info = {0};
    body_get_info(pile->sim, body, &info);

    blow dealt = {.sides[1] = {body, impact->at, minus(impact->at, info.center),
                               struck && struck->structure ? struck : NULL, 0},
                  .impulse = impact->impulse,
                  .radius = impact->radius,
                  .speed = speed_of_a_hit};

    TRY(LIST_PUSH(&pile->memory, &pile->blows, dealt));
    pile->has_work = true;
    return blows_deal(pile, absorbed, error);
}

scree_status rubble_hit(rubble *pile, body_id body, const scree_impact *impact, double *absorbed,
                        scree_error *error)
{
    double unwanted;

    TRY(REQUIRE(error, pile));
    TRY(REQUIRE(error, impact));
    TRY(check_position(&impact->at, error));
    TRY(check_amount(length_of(impact->impulse), "impulse", error));
    TRY(check_amount(impact->radius, "radius", error));

    return error_explain(error, strike(pile, body, impact, absorbed ? absorbed : &unwanted, error));
}

bool rubble_next_piece(const rubble *pile, rubble_cursor *cursor, rubble_piece *piece)
{
    while (cursor->wreck < pile->wrecks.count &&
           cursor->piece >= pile->wrecks.items[cursor->wreck]->pieces.count)
        *cursor = (rubble_cursor){cursor->wreck + 1, 0};

    if (cursor->wreck >= pile->wrecks.count)
        return false;

    const wreck *owner = pile->wrecks.items[cursor->wreck];
    const wreck_piece *held = &owner->pieces.items[cursor->piece++];
    scree_mesh *mesh = piece_contents(held->piece).mesh;
    piece_frame frame = frame_of_wreck(pile, owner);

    *piece = (rubble_piece){.id = held->id,
                            .piece = held->piece,
                            .mesh = mesh,
                            .at = {point_out_of_frame(&frame, origin_of_mesh(mesh)), frame.at.rotation},
                            .frame = frame,
                            .body = owner->body ? owner->body : held->body,
                            .tag = owner->matter.traits.tag};
    return true;
}
