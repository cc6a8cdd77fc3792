/* The crew of bots: a pilot for each of their ships, and the planner that they share. */

#include "rules/bots/bots.h"

#include "core/context.h"
#include "rules/bots/pilot.h"
#include "rules/bots/spending.h"

struct bots {
    random_stream seeds;
    bool has_ship[MOST_SHIPS];
    pilot pilots[MOST_SHIPS];

    planner plans;
    int32_t served; /* the ship that the planner works for, or last did */
};

bots *bots_create(scree_context *context, uint64_t seed, scree_error *error)
{
    if (REQUIRE(error, context) != SCREE_OK)
        return NULL;

    bots *crew = HEAP_NEW(context->memory, bots);

    if (error_explain(error, crew ? planner_open(&crew->plans, context, error) : SCREE_OUT_OF_MEMORY) !=
        SCREE_OK) {
        bots_destroy(crew);
        return NULL;
    }

    crew->seeds = (random_stream){scramble(seed)};
    return crew;
}

void bots_destroy(bots *crew)
{
    if (crew)
        planner_close(&crew->plans);

    heap_free(crew);
}

static bool is_place(int32_t ship)
{
    return ship >= 0 && ship < MOST_SHIPS;
}

void bots_take_ship(bots *crew, int32_t ship, difficulty skill)
{
    if (!is_place(ship) || (uint32_t)skill >= DIFFICULTY_COUNT)
        return;

    crew->has_ship[ship] = true;
    crew->pilots[ship] = new_pilot(ship, skill, random_bits(&crew->seeds));
}

void bots_leave_ship(bots *crew, int32_t ship)
{
    if (is_place(ship))
        crew->has_ship[ship] = false;
}

static bool wants_route(const bots *crew, int32_t ship)
{
    return crew->has_ship[ship] && crew->pilots[ship].path.wants_route;
}

static int32_t next_to_serve(const bots *crew)
{
    for (int32_t turn = 1; turn <= MOST_SHIPS; turn++)
        if (wants_route(crew, (crew->served + turn) % MOST_SHIPS))
            return (crew->served + turn) % MOST_SHIPS;

    return NO_SHIP;
}

/* A tick's planning, for the bot whose search is under way or else for the next in turn that wants one. */
static scree_status plan_routes(bots *crew, const match_state *state)
{
    planner *plans = &crew->plans;

    /* A search that began before the digging has found cells closed that may now be open. */
    bool is_stale = crew->pilots[crew->served].path.changed_tick > plans->begun_tick;

    if (!plans->is_busy || is_stale || !wants_route(crew, crew->served)) {
        int32_t ship = next_to_serve(crew);

        plans->is_busy = false;

        if (ship == NO_SHIP)
            return SCREE_OK;

        crew->served = ship;
        TRY(planner_begin(plans, state, state->ships[ship].at.position, crew->pilots[ship].path.goal));
    }

    course *path = &crew->pilots[crew->served].path;

    TRY(planner_work(plans, state, &path->way));
    path->wants_route = plans->is_busy;
    return SCREE_OK;
}

/* The side's first bot of this crew; or NO_SHIP, if the side has a player to do its buying. */
static int32_t find_buyer(const bots *crew, const match_state *state, side team)
{
    int32_t buyer = NO_SHIP;

    for (int32_t i = 0; i < MOST_SHIPS; i++) {
        const ship_state *ship = &state->ships[i];

        if (!ship->is_present || side_of(ship->faction) != team)
            continue;

        if (!crew->has_ship[i] && !ship->is_bot)
            return NO_SHIP;

        if (crew->has_ship[i] && buyer == NO_SHIP)
            buyer = i;
    }

    return buyer;
}

scree_status bots_fly(bots *crew, const match_state *state, ship_controls *controls, scree_error *error)
{
    TRY(REQUIRE(error, crew));
    TRY(REQUIRE(error, state));
    TRY(REQUIRE(error, controls));

    uint32_t crowding[MOST_SHIPS] = {0};

    for (int32_t ship = 0; ship < MOST_SHIPS; ship++)
        if (crew->has_ship[ship] && crew->pilots[ship].foe.ship != NO_SHIP)
            crowding[crew->pilots[ship].foe.ship]++;

    for (int32_t ship = 0; ship < MOST_SHIPS; ship++)
        if (crew->has_ship[ship])
            controls[ship] = pilot_fly(&crew->pilots[ship], state, crowding);

    for (side team = 0; team < SIDE_COUNT; team++) {
        int32_t buyer = find_buyer(crew, state, team);

        if (buyer != NO_SHIP)
            controls[buyer].buttons |= button_to_buy(state, team);
    }

    return error_explain(error, plan_routes(crew, state));
}
