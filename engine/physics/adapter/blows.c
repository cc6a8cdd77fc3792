/* From blows to impacts, and back to momentum.

   The solver takes every body for unbreakable. Where one then gives way, both get back the part of the
   impulse that it did not absorb. Each stage notes how far it has come, so after a failure none is done
   twice. */

#include "physics/adapter/wreck.h"

static vec3 impulse_on_side(const blow *dealt, int side)
{
    return scaled(dealt->impulse, side == 0 ? -1 : 1);
}

static scree_status queue_impact(const rubble *pile, blow *dealt, int index)
{
    blow_side *side = &dealt->sides[index];
    wreck *struck = side->struck;

    if (!struck || side->impact > 0)
        return SCREE_OK;

    piece_frame frame = frame_of_wreck(pile, struck);
    scree_impact impact = {point_into_frame(&frame, side->at),
                           direction_into_frame(&frame, impulse_on_side(dealt, index)), dealt->radius};
    scree_status status = scree_structure_hit(struck->structure, &impact, NULL);

    if (status == SCREE_OUT_OF_MEMORY)
        return status;

    if (status == SCREE_OK) {
        side->impact = ++struck->impact_count;
        struck->stage = WRECK_STRUCK;
    } else {
        side->struck = NULL; /* its queue is full */
    }

    return SCREE_OK;
}

static scree_status update_structure(wreck *struck, scree_error *error)
{
    TRY(scree_structure_update(struck->structure, error));
    struck->stage = state_of_structure(struck->structure).removed_count > 0 ? WRECK_BROKEN : WRECK_QUIET;
    return SCREE_OK;
}

/* What does not give way takes all of it. A structure may have come with impacts of its own, before ours. */
static double absorbed_share(const blow_side *side)
{
    if (!side->struck || side->struck->stage != WRECK_BROKEN)
        return 1;

    scree_structure_state state = state_of_structure(side->struck->structure);
    return state.absorbed[state.impact_count - side->struck->impact_count + side->impact - 1];
}

static void push_side(rubble *pile, const blow_side *side, vec3 impulse)
{
    body_info body;

    if (body_get_info(pile->sim, side->body, &body)) {
        vec3 at = plus(body.center, side->arm);
        body_add_impulse(pile->sim, side->body, impulse, &at, NULL);
    }
}

/* Returns the share of the impulse that has now passed between the bodies. */
static double settle_momentum(rubble *pile, const blow *dealt)
{
    double passed = lesser(absorbed_share(&dealt->sides[0]), absorbed_share(&dealt->sides[1]));
    double owed = dealt->was_felt ? passed - 1 : passed;

    for (int side = 0; side < 2 && owed != 0; side++)
        push_side(pile, &dealt->sides[side], scaled(impulse_on_side(dealt, side), owed));

    return passed;
}

static scree_status run_stages(rubble *pile, double *absorbed, scree_error *error)
{
    for (uint32_t i = 0; i < pile->blows.count; i++)
        for (int side = 0; side < 2; side++)
            TRY(queue_impact(pile, &pile->blows.items[i], side));

    for (uint32_t i = 0; i < pile->wrecks.count; i++)
        if (pile->wrecks.items[i]->stage == WRECK_STRUCK)
            TRY(update_structure(pile->wrecks.items[i], error));

    for (uint32_t i = 0; i < pile->blows.count; i++)
        *absorbed = settle_momentum(pile, &pile->blows.items[i]);

    pile->blows.count = 0;

    for (uint32_t i = 0; i < pile->wrecks.count; i++) {
        wreck *each = pile->wrecks.items[i];
        each->impact_count = 0;

        if (each->stage == WRECK_BROKEN)
            TRY(wreck_shed_debris(pile, each, error));
    }

    return SCREE_OK;
}

scree_status blows_deal(rubble *pile, double *absorbed, scree_error *error)
{
    if (!pile->has_work)
        return SCREE_OK;

    scree_status status = run_stages(pile, absorbed, error);

    pile->has_work = status != SCREE_OK;
    wrecks_sweep(pile);
    return status;
}
