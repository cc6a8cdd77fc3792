/* A sorted array. Ids only rise, so nearly all that is new goes at its end. */

#include "rules/matter/inventory.h"

#include "core/error.h"

/* Of the first whose id is no less. */
static uint32_t place_of(const inventory *things, thing_id id)
{
    uint32_t low = 0, high = things->count;

    while (low < high) {
        uint32_t middle = (low + high) / 2;

        if (things->items[middle]->shown.id < id)
            low = middle + 1;
        else
            high = middle;
    }

    return low;
}

substance *inventory_find(const inventory *things, thing_id id)
{
    uint32_t place = place_of(things, id);

    return place < things->count && things->items[place]->shown.id == id ? things->items[place] : NULL;
}

void inventory_insert(inventory *things, substance *body)
{
    uint32_t place = place_of(things, body->shown.id);

    for (uint32_t i = things->count++; i > place; i--)
        things->items[i] = things->items[i - 1];

    things->items[place] = body;

    if (body->shown.id > things->last_id)
        things->last_id = body->shown.id;
}

substance *inventory_take(inventory *things, thing_id id)
{
    uint32_t place = place_of(things, id);
    substance *taken = things->items[place];

    things->count--;

    for (uint32_t i = place; i < things->count; i++)
        things->items[i] = things->items[i + 1];

    return taken;
}

void inventory_remove(inventory *things, thing_id id)
{
    substance_destroy(inventory_take(things, id));
}

void inventory_clear(inventory *things)
{
    while (things->count > 0)
        substance_destroy(things->items[--things->count]);
}

scree_status pass_error_on(scree_status status, scree_error *inner, scree_error *outer)
{
    if (error_explain(inner, status) != SCREE_OK)
        error_record(outer, status, inner->element, "%s", inner->message);

    return status;
}
