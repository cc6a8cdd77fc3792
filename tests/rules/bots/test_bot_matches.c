/* Short matches of bots alone, in a thinner field than the usual one, to be quick. */

#include "rules/support/sortie.h"

#define STUCK_DISTANCE 15.0 /* A ship is stuck that keeps within this of one place */
#define STUCK_SECONDS 15    /* for so long, which is longer than any rests behind cover. */

#define LEAST_KILL_SHARE 0.4 /* of a side, over all matches between equals */

typedef struct whereabouts {
    vec3 place;
    uint32_t since;
} whereabouts;

static sortie open_match(const match_desc *desc, difficulty concord, difficulty drift)
{
    sortie flight = sortie_open(desc);

    for (int i = 0; i < USUAL_BOTS; i++) {
        faction which = (faction)(i % FACTION_COUNT);
        int32_t ship = match_join(flight.scene.game, which, "Bot", NULL);

        bots_take_ship(flight.crew, ship, side_of(which) == SIDE_CONCORD ? concord : drift);
    }

    return flight;
}

static void assert_is_free(const match_state *state, const ship_state *ship, const shape *core,
                           whereabouts *last)
{
    const collision_filter only_rocks = {.layer = LAYER_ROCKS, .ignored_layers = ~(1U << LAYER_ROCKS)};

    if (!ship->is_alive || length_of(minus(ship->at.position, last->place)) > STUCK_DISTANCE)
        *last = (whereabouts){ship->at.position, state->tick};

    if (state->tick - last->since > STUCK_SECONDS * TICKS_PER_SECOND)
        fail_with("seed %d: a ship is stuck at tick %u", (int)state->seed, state->tick);

    if (ship->is_alive && simulation_overlap(state->physics, core, &ship->at, &only_rocks, NULL, 0, NULL) > 0)
        fail_with("seed %d: a ship is inside rock at tick %u", (int)state->seed, state->tick);
}

static void play(sortie *flight)
{
    const match_state *state = flight->scene.state;
    shape *core = shape_create_sphere(flight->scene.context, 0.2, NULL);
    whereabouts last[USUAL_BOTS] = {0};

    while (!state->has_ended) {
        fly_tick(flight);

        for (int ship = 0; ship < USUAL_BOTS; ship++)
            assert_is_free(state, &state->ships[ship], core, &last[ship]);

        if (state->tick == 10 * TICKS_PER_SECOND)
            assert_that(flight->scene.event_counts[EVENT_FIRED] > 0);
    }

    shape_release(core);
}

TEST(equal_bots_share_the_wins_and_kills_and_no_ship_is_stuck_or_in_rock)
{
    uint32_t wins[SIDE_COUNT + 1] = {0}, kills[SIDE_COUNT] = {0};

    for (uint64_t seed = 1; seed <= 8; seed++) {
        match_desc desc = {seed, ASTEROID_COUNT / 2, true, .kills_to_win = 7, .seconds = 120};
        sortie flight = open_match(&desc, DIFFICULTY_HARD, DIFFICULTY_HARD);
        const uint32_t *scores = flight.scene.state->scores;

        play(&flight);
        assert_that(scores[SIDE_CONCORD] > 0 && scores[SIDE_DRIFT] > 0);
        assert_that(scores[flight.scene.state->winner % SIDE_COUNT] >= desc.kills_to_win);

        wins[flight.scene.state->winner]++;
        kills[SIDE_CONCORD] += scores[SIDE_CONCORD];
        kills[SIDE_DRIFT] += scores[SIDE_DRIFT];
        sortie_close(&flight);
    }

    for (side team = 0; team < SIDE_COUNT; team++) {
        assert_that(wins[team] > 0);
        assert_that(kills[team] >= LEAST_KILL_SHARE * (kills[SIDE_CONCORD] + kills[SIDE_DRIFT]));
    }
}

TEST(the_harder_side_wins_whichever_it_is)
{
    for (int round = 0; round < 4; round++) {
        side better = (side)(round % SIDE_COUNT);
        difficulty skills[SIDE_COUNT] = {DIFFICULTY_EASY, DIFFICULTY_EASY};

        skills[better] = round < 2 ? DIFFICULTY_HARD : DIFFICULTY_NORMAL;

        sortie flight =
            open_match(&(match_desc){.seed = 7, .asteroid_count = 12, .kills_to_win = 8, .seconds = 400},
                       skills[SIDE_CONCORD], skills[SIDE_DRIFT]);

        play(&flight);
        assert_int_equal(flight.scene.state->winner, better);
        sortie_close(&flight);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equal_bots_share_the_wins_and_kills_and_no_ship_is_stuck_or_in_rock),
        cmocka_unit_test(the_harder_side_wins_whichever_it_is),
    };

    return RUN_TESTS(tests);
}
