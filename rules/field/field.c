/* A field's life, and the order of its tick. */

#include "core/context.h"
#include "core/error.h"
#include "rules/field/belt.h"
#include "rules/field/bodies.h"
#include "rules/field/breaking.h"
#include "rules/field/dealing.h"
#include "rules/field/debris.h"
#include "rules/terms/hashing.h"

static void end_tick(field *rocks)
{
    blow_list spare = rocks->last_dealt;

    rocks->last_dealt = rocks->dealt;
    rocks->dealt = spare;
    rocks->dealt.count = 0;
    rocks->has_shattered = false;
    follow_bodies(rocks);
}

static scree_status fill_field(field *rocks, const shipyard *yard, scree_error *error)
{
    TRY_MEMORY(rocks->stuff = matter_create(rocks->context, yard, error));

    if (rocks->desc.has_station)
        TRY(deal_blow(rocks, &(blow){.kind = BLOW_BUILD}, &(piece_frame){.at.rotation = NO_ROTATION}, NULL,
                      error));

    TRY(sow_belt(rocks, error));
    end_tick(rocks);
    return SCREE_OK;
}

field *field_create(scree_context *context, const field_desc *desc, const shipyard *yard, simulation *physics,
                    match_state *state, scree_error *error)
{
    if (REQUIRE(error, context) || REQUIRE(error, desc) || REQUIRE(error, physics) || REQUIRE(error, state))
        return NULL;

    field *rocks = HEAP_NEW(context->memory, field);

    if (!rocks) {
        error_explain(error, SCREE_OUT_OF_MEMORY);
        return NULL;
    }

    *rocks = (field){.context = context,
                     .desc = *desc,
                     .physics = physics,
                     .state = state,
                     .dice = {scramble(desc->seed)},
                     .lists.memory = context->memory};

    if (fill_field(rocks, yard, error) == SCREE_OK)
        return rocks;

    field_destroy(rocks);
    return NULL;
}

void field_destroy(field *rocks)
{
    if (!rocks)
        return;

    for (uint32_t i = 0; i < rocks->things.count; i++)
        body_destroy(rocks->physics, rocks->things.items[i].body);

    rocks->state->things = NULL;
    rocks->state->thing_count = 0;
    matter_destroy(rocks->stuff);
    arena_destroy(&rocks->lists);
    heap_free(rocks);
}

scree_status field_update(field *rocks, scree_error *error)
{
    TRY(break_what_collided(rocks, error));
    TRY(clear_debris(rocks, error));
    TRY(tend_belt(rocks, error));
    part_families(rocks);
    rocks->age++;
    end_tick(rocks);
    return SCREE_OK;
}

const thing_state *field_find(const field *rocks, thing_id id)
{
    return find_thing(rocks, id);
}

const blow *field_last_blows(const field *rocks, uint32_t *count)
{
    *count = rocks->last_dealt.count;
    return rocks->last_dealt.items;
}

const matter *field_matter(const field *rocks)
{
    return rocks->stuff;
}

uint64_t field_hash(const field *rocks)
{
    return scramble(field_course_hash(rocks) + matter_hash(rocks->stuff));
}

uint64_t field_course_hash(const field *rocks)
{
    uint64_t hash = scramble(rocks->dice.state);

    for (uint32_t i = 0; i < rocks->things.count; i++) {
        const thing_state *thing = &rocks->things.items[i];
        const thing_notes *notes = &rocks->notes.items[i];

        hash = HASH_WITH(hash, thing->id, thing->center.x, thing->center.y, thing->center.z, thing->fade);
        hash = HASH_WITH(hash, notes->family, notes->damage, notes->is_doomed, notes->ticks_left);
    }

    return hash;
}
