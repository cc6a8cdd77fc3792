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
        side->impact = ++struck->tally.impact_count;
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

static bool gave_way(const blow_side *side)
{
    return side->struck && side->struck->stage == WRECK_BROKEN;
}

/* What does not give way takes all of it. A structure may have come with impacts of its own, before ours. */
static double absorbed_share(const blow_side *side)
{
    if (!gave_way(side))
        return 1;

    scree_structure_state state = state_of_structure(side->struck->structure);
    return state.absorbed[state.impact_count - side->struck->tally.impact_count + side->impact - 1];
}

double closing_speed_of_blow(const simulation *sim, const blow *dealt)
{
    vec3 velocities[2] = {0};
    body_info body;

    for (int side = 0; side < 2; side++)
        if (body_get_info(sim, dealt->sides[side].body, &body))
            velocities[side] = velocity_at(&body, plus(body.center, dealt->sides[side].arm));

    return dot(minus(velocities[0], velocities[1]), unit(dealt->impulse));
}

static void pass_impulse(simulation *sim, const blow *dealt, double share)
{
    body_info body;

    for (int side = 0; side < 2; side++) {
        if (!body_get_info(sim, dealt->sides[side].body, &body))
            continue;

        vec3 at = plus(body.center, dealt->sides[side].arm);
        body_add_impulse(sim, dealt->sides[side].body, scaled(impulse_on_side(dealt, side), share), &at,
                         NULL);
    }
}

/* Among other contacts, as on a shard that is squeezed, all that is owed could fling a body away. So it stops
   at the speed that this contact alone would have left. */
static void give_back(simulation *sim, const blow *dealt, double passed)
{
    double wanted = dealt->speed + passed * (dealt->end_speed - dealt->speed);
    double before = closing_speed_of_blow(sim, dealt);

    if (before >= wanted)
        return;

    pass_impulse(sim, dealt, passed - 1);
    double after = closing_speed_of_blow(sim, dealt);

    if (after > wanted)
        pass_impulse(sim, dealt, (1 - passed) * (after - wanted) / (after - before));
}

/* Debris that left faster than the bodies approached, that of both sides together, would add energy. */
static void tally_blow(const blow *dealt, double passed)
{
    double impulse = length_of(dealt->impulse);
    bool both_gave_way = gave_way(&dealt->sides[0]) && gave_way(&dealt->sides[1]);

    for (const blow_side *side = dealt->sides; side < dealt->sides + 2; side++) {
        if (!gave_way(side))
            continue;

        blow_tally *tally = &side->struck->tally;

        tally->absorbed += impulse * absorbed_share(side);
        tally->passed += impulse * passed;
        tally->speed = greater(tally->speed, both_gave_way ? dealt->speed / 2 : dealt->speed);
    }
}

/* Returns the share of the impulse that has now passed between the bodies. */
static double settle_momentum(rubble *pile, const blow *dealt)
{
    double passed = lesser(absorbed_share(&dealt->sides[0]), absorbed_share(&dealt->sides[1]));

    if (!dealt->was_felt)
        pass_impulse(pile->sim, dealt, passed);
    else if (passed < 1)
        give_back(pile->sim, dealt, passed);

    tally_blow(dealt, passed);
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

        if (each->stage == WRECK_BROKEN)
            TRY(wreck_shed_debris(pile, each, error));

        each->tally = (blow_tally){0};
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
