/* What a blow makes is gathered first, and gets its ids once all has gone well. */

#include "rules/matter/taking.h"

#include "core/error.h"
#include "core/space.h"
#include "rules/matter/breaking.h"

/* Checks */

static scree_status check_range(double value, double least, double most, const char *name, scree_error *error)
{
    if (!isfinite(value))
        return FAIL(error, SCREE_INVALID_ARGUMENT, "%s is not finite", name);

    if (value < least || value > most)
        return FAIL(error, SCREE_OUT_OF_RANGE, "%s is %g, which is not between %g and %g", name, value, least,
                    most);

    return SCREE_OK;
}

static scree_status check_point(vec3 point, scree_error *error)
{
    for (int axis = 0; axis < 3; axis++)
        TRY(check_range(component(point, axis), -FURTHEST_BLOW, FURTHEST_BLOW, "a blow's coordinate", error));

    return SCREE_OK;
}

static scree_status check_carve(const blow *dealt, thing_kind kind, scree_error *error)
{
    if (kind != THING_ASTEROID && kind != THING_STATION)
        return FAIL(error, SCREE_UNSUPPORTED, "thing %u is debris, which cannot be carved", dealt->target);

    TRY(check_point(dealt->at, error));
    TRY(check_point(dealt->to, error));
    TRY(check_range(dealt->radius, NARROWEST_CARVE, WIDEST_CARVE, "a carve's radius", error));
    return check_range(length_of(minus(dealt->to, dealt->at)), 0, LONGEST_CARVE, "a carve's length", error);
}

static scree_status check_blow_to_thing(const inventory *things, const blow *dealt, scree_error *error)
{
    const substance *body = inventory_find(things, dealt->target);

    if (!body)
        return FAIL(error, SCREE_INVALID_ARGUMENT, "there is no thing %u", dealt->target);

    if (dealt->kind == BLOW_CARVE)
        return check_carve(dealt, body->shown.kind, error);

    if (dealt->kind == BLOW_REMOVE)
        return SCREE_OK;

    if (body->shown.kind == THING_STATION)
        return FAIL(error, SCREE_UNSUPPORTED, "the station cannot be shattered");

    return check_point(dealt->at, error);
}

static scree_status check_making_blow(const inventory *things, const blow *dealt, scree_error *error)
{
    if (dealt->target != 0)
        return FAIL(error, SCREE_INVALID_ARGUMENT, "a blow that makes things has the target %u",
                    dealt->target);

    if (dealt->kind == BLOW_GROW)
        return check_range(dealt->radius, SMALLEST_GROWTH, LARGEST_GROWTH, "an asteroid's radius", error);

    if (dealt->kind == BLOW_WRECK)
        TRY(check_faction(dealt->owner, error));

    if (dealt->kind == BLOW_WRECK)
        return check_point(dealt->at, error);

    for (uint32_t i = 0; i < things->count; i++)
        if (things->items[i]->shown.kind == THING_STATION)
            return FAIL(error, SCREE_BAD_STATE, "there is a station already");

    return SCREE_OK;
}

static scree_status check_blow(const inventory *things, const blow *dealt, scree_error *error)
{
    if ((uint32_t)dealt->kind > BLOW_REMOVE)
        return FAIL(error, SCREE_INVALID_ARGUMENT, "there is no blow of kind %u", (uint32_t)dealt->kind);

    if (dealt->kind != BLOW_REMOVE &&
        (things->count > MOST_LUMPS - MOST_NEW_THINGS || things->last_id >= UINT32_MAX - MOST_NEW_THINGS))
        return FAIL(error, SCREE_OUT_OF_RANGE, "there is no room for more things");

    return dealt->kind <= BLOW_WRECK ? check_making_blow(things, dealt, error)
                                     : check_blow_to_thing(things, dealt, error);
}

/* Taking */

static scree_status deal(const workshop *shop, inventory *things, const blow *dealt, brood *young,
                         blow_outcome *outcome, scree_error *error)
{
    substance *body = inventory_find(things, dealt->target);

    switch (dealt->kind) {
    case BLOW_GROW:
    case BLOW_BUILD:
        return substance_grow(shop, dealt->kind == BLOW_GROW ? THING_ASTEROID : THING_STATION, dealt->seed,
                              dealt->radius, &young->members[young->count++], error);
    case BLOW_WRECK:
        return wreck_ship(shop, dealt, young, error);
    case BLOW_CARVE:
        TRY(carve_substance(body, shop, dealt, young, outcome, error));
        outcome->has_ended = outcome->has_changed && body->shown.volume < ROCK_CRUMB_VOLUME;
        return SCREE_OK;
    case BLOW_SHATTER:
        TRY(shatter_substance(body, shop, dealt, young, error));
        break;
    case BLOW_REMOVE:
        break;
    }

    outcome->has_changed = outcome->has_ended = true;
    return SCREE_OK;
}

static void commit_outcome(inventory *things, thing_id target, const brood *young, blow_outcome *outcome)
{
    if (outcome->has_ended)
        inventory_remove(things, target);

    outcome->first_new = things->last_id + 1;
    outcome->new_count = young->count;

    for (uint32_t i = 0; i < young->count; i++) {
        young->members[i]->shown.id = outcome->first_new + i;
        inventory_insert(things, young->members[i]);
    }
}

scree_status take_blow(const workshop *shop, inventory *things, const blow *dealt, blow_outcome *outcome,
                       scree_error *error)
{
    TRY(check_blow(things, dealt, error));

    scree_error inner = {0};
    brood young = {0};
    scree_status status = deal(shop, things, dealt, &young, outcome, &inner);

    if (status == SCREE_OK) {
        commit_outcome(things, dealt->target, &young, outcome);
        return SCREE_OK;
    }

    for (uint32_t i = 0; i < young.count; i++)
        substance_destroy(young.members[i]);

    *outcome = (blow_outcome){0};
    return pass_error_on(status, &inner, error);
}
