/* Making a match, and the pilots that come and go. */

#include "core/context.h"
#include "core/heap.h"
#include "rules/match/hook.h"
#include "rules/match/lives.h"
#include "rules/match/ore.h"
#include "rules/terms/text.h"

#include <string.h>

static bool make_parts(match *game, scree_context *context, const match_desc *desc, scree_error *error)
{
    for (faction which = 0; which < FACTION_COUNT; which++) {
        const ship_design *design = shipyard_design(game->yard, which);

        game->hulls[which] = shape_create_hull(context, design->outline, design->outline_count, error);
        if (!game->hulls[which])
            return false;
    }

    game->bore = shape_create_sphere(context, BEAM_CLEARANCE, error);
    game->physics = simulation_create(context, &(simulation_desc){.step = TICK_SECONDS}, error);
    if (!game->bore || !game->physics)
        return false;

    field_desc rocks = {
        .seed = desc->seed, .asteroid_count = desc->asteroid_count, .has_station = desc->has_station};

    game->state.physics = game->physics;
    game->rocks = field_create(context, &rocks, game->yard, game->physics, &game->state, error);
    return game->rocks != NULL;
}

static scree_status check_arguments(scree_context *context, const match_desc *desc, const shipyard *yard,
                                    scree_error *error)
{
    TRY(REQUIRE(error, context));
    TRY(REQUIRE(error, desc));
    TRY(REQUIRE(error, yard));

    if (desc->seconds > UINT32_MAX / TICKS_PER_SECOND)
        return FAIL(error, SCREE_INVALID_ARGUMENT, "a match cannot last %u seconds", desc->seconds);

    return SCREE_OK;
}

match *match_create(scree_context *context, const match_desc *desc, const shipyard *yard, scree_error *error)
{
    if (check_arguments(context, desc, yard, error) != SCREE_OK)
        return NULL;

    match *game = HEAP_NEW(context->memory, match);
    if (!game) {
        error_explain(error, SCREE_OUT_OF_MEMORY);
        return NULL;
    }

    game->yard = yard;
    game->chance = (random_stream){scramble(~desc->seed)};
    game->state.seed = desc->seed;
    game->state.round = desc->round;
    game->state.sides[SIDE_CONCORD].ore = game->state.sides[SIDE_DRIFT].ore = STARTING_ORE;
    game->state.kills_to_win = desc->kills_to_win;
    game->state.last_tick = desc->seconds * TICKS_PER_SECOND;
    game->state.winner = SIDE_COUNT;

    if (!make_parts(game, context, desc, error)) {
        match_destroy(game);
        return NULL;
    }

    return game;
}

void match_destroy(match *game)
{
    if (!game)
        return;

    field_destroy(game->rocks);
    simulation_destroy(game->physics);
    shape_release(game->bore);

    for (faction which = 0; which < FACTION_COUNT; which++)
        shape_release(game->hulls[which]);

    heap_free(game);
}

static void set_name(ship_state *ship, const char *name)
{
    size_t length = length_within(name, NAME_SIZE - 1);

    memcpy(ship->name, name, length);
    ship->name[length] = 0;
}

static scree_status seat_pilot(match *game, faction which, const char *name, int32_t *index,
                               scree_error *error)
{
    TRY(REQUIRE(error, game));
    TRY(REQUIRE(error, name));
    TRY(check_faction(which, error));

    for (*index = 0; game->state.ships[*index].is_present;)
        if (++*index == MOST_SHIPS)
            return FAIL(error, SCREE_INVALID_ARGUMENT, "the match is full: it has %d ships", MOST_SHIPS);

    ship_state *ship = &game->state.ships[*index];

    ship->faction = ship->next_faction = which;

    scree_status status = spawn_ship(game, *index, error);

    if (status != SCREE_OK) {
        *ship = (ship_state){0};
        return status;
    }

    ship->is_present = true;
    set_name(ship, name);
    return SCREE_OK;
}

int32_t match_join(match *game, faction which, const char *name, scree_error *error)
{
    int32_t index = NO_SHIP;

    return seat_pilot(game, which, name, &index, error) == SCREE_OK ? index : NO_SHIP;
}

static bool has_place(const match *game, int32_t ship)
{
    return game && ship >= 0 && ship < MOST_SHIPS;
}

void match_leave(match *game, int32_t ship)
{
    if (!has_place(game, ship))
        return;

    retire_ship(game, ship);
    game->state.ships[ship] = (ship_state){0};
    game->workings[ship] = (ship_workings){0};

    /* The next pilot in this place is to get no credit for what this one did. */
    disown_deeds(game, ship);
}

void match_forfeit_ship(match *game, int32_t ship)
{
    if (!has_place(game, ship) || !game->state.ships[ship].is_alive)
        return;

    order_new_ship(game, ship);
    retire_ship(game, ship);
}

scree_status match_choose_faction(match *game, int32_t ship, faction which, scree_error *error)
{
    if (!has_place(game, ship) || !game->state.ships[ship].is_present)
        return FAIL(error, SCREE_INVALID_ARGUMENT, "there is no pilot %d", ship);

    TRY(check_faction(which, error));
    game->state.ships[ship].next_faction = which;
    return SCREE_OK;
}

void match_label_pilot(match *game, int32_t ship, bool is_bot, uint16_t ping)
{
    if (!has_place(game, ship) || !game->state.ships[ship].is_present)
        return;

    game->state.ships[ship].is_bot = is_bot;
    game->state.ships[ship].ping = ping;
}

const match_state *match_get_state(const match *game)
{
    return &game->state;
}

field *match_field(match *game)
{
    return game->rocks;
}

scree_status match_place_ship(match *game, int32_t ship, const body_state *motion, scree_error *error)
{
    if (!has_place(game, ship) || !game->state.ships[ship].is_alive)
        return FAIL(error, SCREE_INVALID_ARGUMENT, "there is no ship %d to place", ship);

    ship_state *placed = &game->state.ships[ship];
    body_info body;

    TRY(body_set_state(game->physics, placed->body, motion, error));
    body_get_info(game->physics, placed->body, &body);
    placed->at = placed->before = body.state.at;
    placed->velocity = body.state.velocity;
    placed->spin = body.state.spin;
    cut_stretched_tethers(game);
    return SCREE_OK;
}
