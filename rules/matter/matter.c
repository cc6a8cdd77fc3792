/* Checking a blow, and taking it. What it makes is gathered first, and gets its ids once all has gone well.
 */

#include "rules/matter/matter.h"

#include "core/context.h"
#include "core/random.h"
#include "core/space.h"
#include "rules/matter/breaking.h"
#include "rules/matter/inventory.h"

matter *matter_create(scree_context *context, const shipyard *yard, scree_error *error)
{
    if (REQUIRE(error, context) != SCREE_OK || REQUIRE(error, yard) != SCREE_OK)
        return NULL;

    matter *stuff = HEAP_NEW(context->memory, matter);

    if (!stuff) {
        error_explain(error, SCREE_OUT_OF_MEMORY);
        return NULL;
    }

    stuff->shop.context = context_retain(context);
    stuff->shop.yard = yard;
    grain_fill(&stuff->shop.tile);
    return stuff;
}

void matter_destroy(matter *stuff)
{
    if (!stuff)
        return;

    inventory_clear(&stuff->things);
    chronicle_clear(&stuff->past);
    scree_context_destroy(stuff->shop.context);
    heap_free(stuff);
}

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

static void note_deed(matter *stuff, const blow *dealt, uint32_t previous, const blow_outcome *outcome)
{
    uint32_t number = chronicle_note(&stuff->past, dealt, previous, outcome->first_new);
    substance *target = inventory_find(&stuff->things, dealt->target);

    if (target)
        target->last_deed = number;

    for (uint32_t i = 0; i < outcome->new_count; i++)
        inventory_find(&stuff->things, outcome->first_new + i)->last_deed = number;
}

scree_status matter_take(matter *stuff, const blow *dealt, blow_outcome *outcome, scree_error *error)
{
    TRY(REQUIRE(error, outcome));
    *outcome = (blow_outcome){0};

    TRY(REQUIRE(error, stuff));
    TRY(REQUIRE(error, dealt));

    const substance *target = inventory_find(&stuff->things, dealt->target);
    uint32_t previous = target ? target->last_deed : 0;

    TRY(error_explain(error, chronicle_reserve(&stuff->past, stuff->shop.context->memory)));
    TRY(take_blow(&stuff->shop, &stuff->things, dealt, outcome, error));

    if (dealt->kind != BLOW_REMOVE)
        note_deed(stuff, dealt, previous, outcome);

    return SCREE_OK;
}

/* Looking */

const lump *matter_find(const matter *stuff, thing_id id)
{
    const substance *body = inventory_find(&stuff->things, id);

    return body ? &body->shown : NULL;
}

const lump *matter_at(const matter *stuff, uint32_t index)
{
    return index < stuff->things.count ? &stuff->things.items[index]->shown : NULL;
}

static uint64_t hash_of_substance(const substance *body)
{
    return scramble(body->hash + ((uint64_t)body->shown.kind << 8 | body->shown.owner)) | 1;
}

uint64_t matter_hash_of(const matter *stuff, thing_id id)
{
    const substance *body = inventory_find(&stuff->things, id);

    return body ? hash_of_substance(body) : 0;
}

uint64_t matter_hash(const matter *stuff)
{
    uint64_t hash = stuff->things.last_id;

    for (uint32_t i = 0; i < stuff->things.count; i++)
        hash = scramble(hash + stuff->things.items[i]->shown.id) ^ hash_of_substance(stuff->things.items[i]);

    return hash;
}
