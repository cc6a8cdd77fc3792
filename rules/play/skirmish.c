/* Seats the pilots, and in each tick lets the bots choose their controls before the match takes its step. */

#include "rules/play/skirmish.h"

#include "core/context.h"
#include "core/error.h"
#include "core/random.h"
#include "rules/bots/bots.h"
#include "rules/play/seating.h"

struct skirmish {
    match *game;
    bots *crew;
    bool has_player;
};

static scree_status seat_pilots(skirmish *fight, const skirmish_desc *desc, scree_error *error)
{
    uint32_t seated[FACTION_COUNT] = {0};
    uint64_t first_sign = scramble(desc->seed) % MOST_SHIPS;

    if (desc->has_player) {
        if (match_join(fight->game, desc->player_faction, "You", error) == NO_SHIP)
            return error->code;

        seated[desc->player_faction]++;
    }

    for (uint32_t i = 0; i < desc->bot_count; i++) {
        faction which = next_faction(seated);
        int32_t ship = match_join(fight->game, which, call_sign(first_sign + i), error);

        if (ship == NO_SHIP)
            return error->code;

        match_label_pilot(fight->game, ship, true, 0);
        bots_take_ship(fight->crew, ship, desc->skill);
        seated[which]++;
    }

    return SCREE_OK;
}

scree_status skirmish_check_desc(const skirmish_desc *desc, scree_error *error)
{
    uint32_t room = MOST_SHIPS - desc->has_player;

    if (desc->bot_count > room)
        return FAIL(error, SCREE_OUT_OF_RANGE, "a match has room for %u bots, not %u", room, desc->bot_count);

    TRY(check_difficulty(desc->skill, error));
    return check_faction(desc->player_faction, error);
}

static scree_status set_up(skirmish *fight, scree_context *context, const skirmish_desc *desc,
                           const shipyard *yard, scree_error *error)
{
    match_desc terms = usual_match(desc->seed);

    TRY(skirmish_check_desc(desc, error));

    if (desc->is_endless)
        terms.kills_to_win = terms.seconds = 0;

    fight->has_player = desc->has_player;
    TRY_MEMORY(fight->game = match_create(context, &terms, yard, error));
    TRY_MEMORY(fight->crew = bots_create(context, desc->seed, error));
    return seat_pilots(fight, desc, error);
}

skirmish *skirmish_create(scree_context *context, const skirmish_desc *desc, const shipyard *yard,
                          scree_error *error)
{
    scree_error fault = {0};
    skirmish *fight = HEAP_NEW(context->memory, skirmish);
    scree_status status = fight ? set_up(fight, context, desc, yard, &fault) : SCREE_OUT_OF_MEMORY;

    if (error_explain(&fault, status) == SCREE_OK)
        return fight;

    error_record(error, fault.code, fault.element, "%s", fault.message);
    skirmish_destroy(fight);
    return NULL;
}

void skirmish_destroy(skirmish *fight)
{
    if (!fight)
        return;

    bots_destroy(fight->crew);
    match_destroy(fight->game);
    heap_free(fight);
}

scree_status skirmish_step(skirmish *fight, const ship_controls *player, scree_error *error)
{
    ship_controls controls[MOST_SHIPS] = {0};

    if (fight->has_player && player)
        controls[PLAYER_SHIP] = *player;

    TRY(bots_fly(fight->crew, match_get_state(fight->game), controls, error));
    return match_step(fight->game, controls, error);
}

const match *skirmish_match(const skirmish *fight)
{
    return fight->game;
}

field *skirmish_field(skirmish *fight)
{
    return match_field(fight->game);
}
