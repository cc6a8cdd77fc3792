/* A record for each place, from the viewer's on. A ship is expected to have coasted since the baseline. */

#include "rules/protocol/snapshot/ships.h"

#include "rules/protocol/snapshot/reckoning.h"
#include "rules/protocol/snapshot/secrecy.h"

#define LARGEST_SHIP 64.0
#define FULLEST_GAUGE 1024.0
#define LONGEST_WAIT 1024.0
#define MOST_ORE_DUG 1e8
#define HIDING_PLACE ((vec3){0, -FARTHEST_SENT, 0})

/* A ship as one viewer may know it. */
typedef struct seen_ship {
    ship_state ship;
    bool is_hidden;
} seen_ship;

static const record_member members[] = {
    FLAG_MEMBER(seen_ship, ship.is_present),
    FLAG_MEMBER(seen_ship, ship.is_alive),
    FLAG_MEMBER(seen_ship, is_hidden),
    RANGE_MEMBER(seen_ship, ship.faction, 0, FACTION_COUNT - 1),
    RANGE_MEMBER(seen_ship, ship.next_faction, 0, FACTION_COUNT - 1),
    AMOUNT_MEMBER(seen_ship, ship.radius, LARGEST_SHIP, 6, 12),

    VECTOR_MEMBER(seen_ship, ship.at.position, FARTHEST_SENT, 6, 12),
    ROTATION_MEMBER(seen_ship, ship.at.rotation, 10, 16),
    VECTOR_MEMBER(seen_ship, ship.velocity, FASTEST_SENT, 4, 12),
    VECTOR_MEMBER(seen_ship, ship.spin, FASTEST_SPIN_SENT, 5, 12),
    VECTOR_MEMBER(seen_ship, ship.throttle, 2, 3, 6),

    AMOUNT_MEMBER(seen_ship, ship.shield, FULLEST_GAUGE, 0, 6),
    AMOUNT_MEMBER(seen_ship, ship.energy, FULLEST_GAUGE, 0, 10),
    AMOUNT_MEMBER(seen_ship, ship.cloak, 1, 6, 10),
    AMOUNT_MEMBER(seen_ship, ship.ability_wait, 1, 5, 12),
    AMOUNT_MEMBER(seen_ship, ship.respawn_wait, LONGEST_WAIT, 2, 8),
    FLAG_MEMBER(seen_ship, ship.is_unfunded),
    AMOUNT_MEMBER(seen_ship, ship.shelter, LONGEST_WAIT, 3, 8),

    RANGE_MEMBER(seen_ship, ship.hook.phase, HOOK_STOWED, HOOK_HOLDING),
    VECTOR_MEMBER(seen_ship, ship.hook.at, FARTHEST_SENT, 4, 10),
    COUNTER_MEMBER(seen_ship, ship.hook.held),
    AMOUNT_MEMBER(seen_ship, ship.hook.length, FARTHEST_SENT, 2, 10),
    FLAG_MEMBER(seen_ship, ship.hook.is_taut),
    FLAG_MEMBER(seen_ship, ship.has_beam),
    VECTOR_MEMBER(seen_ship, ship.beam_end, FARTHEST_SENT, 3, 6),

    COUNTER_MEMBER(seen_ship, ship.kills),
    COUNTER_MEMBER(seen_ship, ship.deaths),
    AMOUNT_MEMBER(seen_ship, ship.ore, MOST_ORE_DUG, 4, 4),
};

static record_layout layout_for(int32_t ship, int32_t viewer)
{
    return (record_layout){members, COUNT_OF(members), .is_fine = ship == viewer};
}

static seen_ship as_seen_by(const ship_state *ship, const ship_state *viewer)
{
    /* What the scoreboard shows. */
    if (is_hidden_from(ship, viewer))
        return (seen_ship){.is_hidden = true,
                           .ship = {.is_present = true,
                                    .is_alive = true,
                                    .faction = ship->faction,
                                    .next_faction = ship->next_faction,
                                    .radius = ship->radius,
                                    .cloak = 1,
                                    .kills = ship->kills,
                                    .deaths = ship->deaths,
                                    .ore = ship->ore}};

    seen_ship seen = {.ship = *ship};

    if (ship->hook.phase == HOOK_STOWED)
        seen.ship.hook = (hook_state){0};

    if (!ship->has_beam)
        seen.ship.beam_end = (vec3){0};

    return seen;
}

static ship_record expected_record(const record_layout *layout, const ship_record *known, double seconds)
{
    ship_record expected = *known;
    seen_ship seen = {0};
    ship_state *ship = &seen.ship;

    dequantise(layout, known->numbers, &seen);

    if (ship->is_alive) {
        ship->at.position = reckoned_place(ship->at.position, ship->velocity, seconds);
        ship->at.rotation = reckoned_rotation(ship->at.rotation, ship->spin, seconds);
        quantise(layout, &seen, expected.numbers);
    }

    return expected;
}

void put_ships(frame_draft *draft)
{
    const ship_state *ships = draft->state->ships;
    double seconds = seconds_between(draft->baseline->tick, draft->frame->tick);

    for (int32_t turn = 0; turn < MOST_SHIPS; turn++) {
        int32_t index = (draft->viewer + turn) % MOST_SHIPS;
        record_layout layout = layout_for(index, draft->viewer);
        seen_ship seen = as_seen_by(&ships[index], &ships[draft->viewer]);
        ship_record expected = expected_record(&layout, &draft->baseline->ships[index], seconds);
        ship_record *record = &draft->frame->ships[index];
        size_t start = draft->out.position;

        quantise(&layout, &seen, record->numbers);
        put_record(&draft->out, &layout, record->numbers, expected.numbers);

        /* It takes numbers far beyond those of play to crowd a ship out. That one coasts on. */
        if (!keep_if_it_fits(draft, start)) {
            *record = expected;
            put_record(&draft->out, &layout, record->numbers, expected.numbers);
        }
    }
}

static ship_state ship_as_shown(const seen_ship *seen)
{
    ship_state ship = seen->ship;

    if (!ship.is_present)
        return (ship_state){0};

    if (seen->is_hidden)
        ship.at.position = HIDING_PLACE;

    ship.at.rotation = unit_rotation(ship.at.rotation);
    ship.before = ship.at;
    ship.hook.before = ship.hook.at;
    return ship;
}

bool take_ships(frame_reading *reading)
{
    double seconds = seconds_between(reading->baseline->tick, reading->frame->tick);

    for (int32_t turn = 0; turn < MOST_SHIPS; turn++) {
        int32_t index = (reading->viewer + turn) % MOST_SHIPS;
        record_layout layout = layout_for(index, reading->viewer);
        ship_record *record = &reading->frame->ships[index];
        seen_ship seen = {0};

        *record = expected_record(&layout, &reading->baseline->ships[index], seconds);

        if (!take_record(&reading->in, &layout, record->numbers))
            return false;

        dequantise(&layout, record->numbers, &seen);
        reading->told->state.ships[index] = ship_as_shown(&seen);
    }

    return true;
}
