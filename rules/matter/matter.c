/* Making matter, keeping the chronicle of its blows, and looking at it. */

#include "rules/matter/matter.h"

#include "core/context.h"
#include "core/error.h"
#include "core/random.h"
#include "rules/matter/members.h"
#include "rules/matter/taking.h"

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

/* Changing */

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
