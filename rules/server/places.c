/* Players choose freely, and bots make the sides even around them. A pilot counts for the faction of his next
   life, so that a change of side is answered once. */

#include "rules/server/places.h"

#include "core/random.h"
#include "rules/play/seating.h"
#include "rules/terms/text.h"

#include <stdio.h>
#include <string.h>

enum {
    TICKS_PER_ROSTER = 2 * TICKS_PER_SECOND,
    LEAST_TICKS_PER_ROSTER = TICKS_PER_SECOND / 4, /* so that coming and going costs the others little */
};

/* Names */

static bool is_name_taken(server *host, const char *name)
{
    FOR_EACH_GUEST(each, host)
        if (each->is_player && strcmp(each->name, name) == 0)
            return true;

    for (int32_t i = 0; i < MOST_SHIPS; i++)
        if (host->round.is_bot[i] && strcmp(state_of(host)->ships[i].name, name) == 0)
            return true;

    return false;
}

void choose_unique_name(server *host, const char *wanted, char name[NAME_SIZE])
{
    (void)snprintf(name, NAME_SIZE, "%s", wanted);

    for (uint8_t number = 2; is_name_taken(host, name); number++)
        (void)snprintf(name, NAME_SIZE, "%.*s %d", (int)length_within(wanted, NAME_SIZE - sizeof " 255"),
                       wanted, number);
}

static const char *free_call_sign(server *host)
{
    uint64_t number = scramble(state_of(host)->seed) % MOST_SHIPS;

    /* There is one for each place. */
    while (is_name_taken(host, call_sign(number)))
        number++;

    return call_sign(number);
}

/* Bots */

typedef struct census {
    uint32_t factions[FACTION_COUNT], sides[SIDE_COUNT], bots[SIDE_COUNT];
    uint32_t total;
} census;

static void count_pilot(census *counted, faction which, bool is_bot)
{
    counted->factions[which]++;
    counted->sides[side_of(which)]++;
    counted->bots[side_of(which)] += is_bot;
    counted->total++;
}

static census take_census(server *host)
{
    census counted = {0};

    FOR_EACH_GUEST(each, host)
        if (each->is_player)
            count_pilot(&counted, each->faction, false);

    for (int32_t i = 0; i < MOST_SHIPS; i++)
        if (host->round.is_bot[i])
            count_pilot(&counted, state_of(host)->ships[i].next_faction, true);

    return counted;
}

static side other_side(side own)
{
    return own == SIDE_CONCORD ? SIDE_DRIFT : SIDE_CONCORD;
}

static side larger_side(const census *counted)
{
    return counted->sides[SIDE_DRIFT] > counted->sides[SIDE_CONCORD] ? SIDE_DRIFT : SIDE_CONCORD;
}

/* The one of a side that will be missed least: a dead one, or else the one with the fewest kills. */
static int32_t spare_bot(const server *host, side of)
{
    int32_t spare = NO_SHIP;
    uint32_t least_worth = UINT32_MAX;

    for (int32_t i = 0; i < MOST_SHIPS; i++) {
        const ship_state *ship = &state_of(host)->ships[i];
        uint32_t worth = ship->is_alive ? 1 + ship->kills : 0;

        if (host->round.is_bot[i] && side_of(ship->next_faction) == of && worth <= least_worth) {
            least_worth = worth;
            spare = i;
        }
    }

    return spare;
}

static void dismiss_bots(server *host)
{
    for (census now = take_census(host); now.total > host->desc.bot_count; now = take_census(host)) {
        side larger = larger_side(&now);
        int32_t ship = spare_bot(host, now.bots[larger] > 0 ? larger : other_side(larger));

        if (ship == NO_SHIP)
            return;

        bots_leave_ship(host->round.crew, ship);
        match_leave(host->round.game, ship);
        host->round.is_bot[ship] = false;
    }
}

static scree_status enlist_bots(server *host, scree_error *error)
{
    for (census now = take_census(host); now.total < host->desc.bot_count; now = take_census(host)) {
        int32_t ship = match_join(host->round.game, next_faction(now.factions), free_call_sign(host), error);

        if (ship == NO_SHIP)
            return error->code;

        bots_take_ship(host->round.crew, ship, host->desc.skill);
        match_label_pilot(host->round.game, ship, true, 0);
        host->round.is_bot[ship] = true;
    }

    return SCREE_OK;
}

static scree_status even_out_sides(server *host, scree_error *error)
{
    for (;;) {
        census now = take_census(host);
        side larger = larger_side(&now);

        if (now.sides[larger] <= now.sides[other_side(larger)] + 1 || now.bots[larger] == 0)
            return SCREE_OK;

        TRY(match_choose_faction(host->round.game, spare_bot(host, larger), next_faction(now.factions),
                                 error));
    }
}

/* Players */

static scree_status seat_players(server *host, scree_error *error)
{
    FOR_EACH_GUEST(each, host) {
        if (!each->is_player)
            continue;

        if (each->ship != NO_SHIP) {
            TRY(match_choose_faction(host->round.game, each->ship, each->faction, error));
            continue;
        }

        each->ship = match_join(host->round.game, each->faction, each->name, error);
        if (each->ship == NO_SHIP)
            return error->code;

        /* Or leaving would be a free repair, and a way around the wait. */
        if (claim_leaver(&host->round.leavers, &each->from))
            match_forfeit_ship(host->round.game, each->ship);
    }

    return SCREE_OK;
}

scree_status fill_places(server *host, scree_error *error)
{
    dismiss_bots(host);
    TRY(seat_players(host, error));
    TRY(enlist_bots(host, error));
    return even_out_sides(host, error);
}

/* The roster */

static void note_pings(server *host)
{
    FOR_EACH_GUEST(each, host) {
        if (!each->is_player)
            continue;

        double milliseconds = 1000 * endpoint_traffic(host->end, each->peer).round_trip_seconds;

        match_label_pilot(host->round.game, each->ship, false,
                          (uint16_t)lesser(round(milliseconds), UINT16_MAX));
    }
}

scree_status tell_roster(server *host, scree_error *error)
{
    uint64_t age = host->stats.ticks - host->last_roster_tick;

    if (age < (host->is_roster_stale ? LEAST_TICKS_PER_ROSTER : TICKS_PER_ROSTER))
        return SCREE_OK;

    message roster = {.kind = MESSAGE_ROSTER};

    note_pings(host);

    for (int32_t i = 0; i < MOST_SHIPS; i++) {
        const ship_state *ship = &state_of(host)->ships[i];

        roster.pilots[i] =
            (pilot_entry){.is_present = ship->is_present, .is_bot = ship->is_bot, .ping = ship->ping};
        memcpy(roster.pilots[i].name, ship->name, NAME_SIZE);
    }

    host->is_roster_stale = false;
    host->last_roster_tick = host->stats.ticks;
    return tell_all(host, &roster, error);
}
