/* Keeping things and bodies in step with the matter. */

#include "rules/field/dealing.h"

#include "core/error.h"
#include "rules/field/bodies.h"

static cradle cradle_of_thing(const field *rocks, const thing_state *parent)
{
    const lump *geometry = matter_find(rocks->stuff, parent->id);
    double density = parent->kind == THING_STATION ? SCRAP_DENSITY : ROCK_DENSITY;

    if (is_debris(parent))
        density = parent->mass / geometry->volume;

    return (cradle){frame_of_thing(rocks, parent), parent->at, notes_of(rocks, parent)->family, density};
}

/* A ship's pieces together weigh what it did. */
static double density_of_wreck(const field *rocks, faction owner, const blow_outcome *outcome)
{
    double volume = 0;

    for (uint32_t i = 0; i < outcome->new_count; i++)
        volume += matter_find(rocks->stuff, outcome->first_new + i)->volume;

    return faction_traits_of(owner)->mass / volume;
}

/* Even after a failure, no lump is left without a thing. */
static scree_status embody_new(field *rocks, const blow_outcome *outcome, const cradle *source,
                               scree_error *error)
{
    scree_status status = SCREE_OK;

    for (thing_id id = outcome->first_new; id < outcome->first_new + outcome->new_count; id++) {
        if (status == SCREE_OK)
            status = embody_lump(rocks, matter_find(rocks->stuff, id), source, error);

        if (!find_thing(rocks, id))
            TRY(remove_thing(rocks, id, error));
    }

    return status;
}

scree_status deal_blow(field *rocks, const blow *dealt, const piece_frame *frame, blow_outcome *outcome,
                       scree_error *error)
{
    thing_state *target = find_thing(rocks, dealt->target);
    cradle source = {.density = ROCK_DENSITY};
    blow_outcome result = {0};

    if (target)
        source = cradle_of_thing(rocks, target);
    else if (frame)
        source = (cradle){*frame, frame->at, 0, ROCK_DENSITY};

    TRY(error_explain(error, LIST_RESERVE(&rocks->lists, &rocks->dealt, 1)));
    TRY(matter_take(rocks->stuff, dealt, &result, error));
    rocks->dealt.items[rocks->dealt.count++] = *dealt;

    if (outcome)
        *outcome = result;

    if (dealt->kind == BLOW_WRECK && result.new_count > 0) {
        source.family = result.first_new;
        source.density = density_of_wreck(rocks, dealt->owner, &result);
    }

    if (target && result.has_ended)
        erase_thing(rocks, target);
    else if (target && result.has_changed)
        TRY(reshape_thing(rocks, target, matter_find(rocks->stuff, target->id), error));

    return embody_new(rocks, &result, &source, error);
}
