/* What a snapshot tells, how exactly, at what cost, and what it keeps back. */

#include "rules/protocol/downlink.h"

static void check_vector(vec3 actual, vec3 expected, double step)
{
    assert_near(largest_magnitude(minus(actual, expected)), 0, step / 2);
}

static void busy_ship(made_match *made, ship_state *ship)
{
    ship->next_faction = FACTION_DELVER;
    ship->throttle = any_vector(made, 1);
    ship->cloak = 0.31;
    ship->ability_wait = 0.43;
    ship->respawn_wait = 11.3;
    ship->is_unfunded = ship->has_beam = true;
    ship->shelter = 2.2;
    ship->hook =
        (hook_state){HOOK_HOLDING, any_vector(made, 400), .held = 77, .length = 81.7, .is_taut = true};
    ship->beam_end = any_vector(made, 400);
    ship->kills = 12;
    ship->deaths = 9;
    ship->ore = 1234.56;
}

static void check_ship(const ship_state *read, const ship_state *ship)
{
    assert_true(read->is_present && read->is_alive);
    assert_true(read->faction == ship->faction && read->next_faction == ship->next_faction);
    assert_true(read->kills == ship->kills && read->deaths == ship->deaths);
    assert_true(read->is_unfunded == ship->is_unfunded && read->has_beam == ship->has_beam);
    assert_true(read->hook.phase == ship->hook.phase && read->hook.held == ship->hook.held);
    assert_true(read->hook.is_taut == ship->hook.is_taut);

    check_vector(read->at.position, ship->at.position, 1.0 / 64);
    check_vector(read->velocity, ship->velocity, 1.0 / 16);
    check_vector(read->spin, ship->spin, 1.0 / 32);
    check_vector(read->throttle, ship->throttle, 1.0 / 8);
    check_vector(read->hook.at, ship->hook.at, 1.0 / 16);
    check_vector(read->beam_end, ship->beam_end, 1.0 / 8);

    assert_near(angle_between(read->at.rotation, ship->at.rotation), 0, 0.002);
    assert_near(read->radius, ship->radius, 0.01);
    assert_near(read->shield, ship->shield, 0.5);
    assert_near(read->energy, ship->energy, 0.5);
    assert_near(read->cloak, ship->cloak, 0.01);
    assert_near(read->ability_wait, ship->ability_wait, 0.02);
    assert_near(read->respawn_wait, ship->respawn_wait, 0.125);
    assert_near(read->shelter, ship->shelter, 0.07);
    assert_near(read->hook.length, ship->hook.length, 0.125);
    assert_near(read->ore, ship->ore, 0.04);
}

TEST(ships_arrive_within_half_a_step_and_the_clients_own_far_more_finely)
{
    downlink *line = downlink_open((line_faults){0});
    made_match *made = make_match(0);
    const ship_state *ships = made->state.ships, *read = line->newest.state.ships;

    for (int32_t i = 0; i < MOST_SHIPS; i += 2)
        busy_ship(made, &made->state.ships[i]);

    for (int round = 0; round < 50; round++) {
        exchange(line, coast(made));

        for (int32_t i = 0; i < MOST_SHIPS; i++)
            check_ship(&read[i], &ships[i]);

        check_vector(read[VIEWER].at.position, ships[VIEWER].at.position, 1.0 / 4096);
        check_vector(read[VIEWER].velocity, ships[VIEWER].velocity, 1.0 / 4096);
        check_vector(read[VIEWER].spin, ships[VIEWER].spin, 1.0 / 4096);
        assert_near(angle_between(read[VIEWER].at.rotation, ships[VIEWER].at.rotation), 0, 4e-5);
        assert_near(read[VIEWER].energy, ships[VIEWER].energy, 0.001);
    }

    made->state.ships[5] = (ship_state){0};
    exchange(line, coast(made));
    assert_false(read[5].is_present || read[5].is_alive);

    free(made);
    downlink_close(line);
}

TEST(the_standing_arrives_exactly)
{
    downlink *line = downlink_open((line_faults){0});
    match_state *now = test_allocate(1, sizeof *now);
    const match_state *read = &line->newest.state;

    *now = (match_state){.seed = 0xFEDCBA9887654321U,
                         .tick = 4000000000U,
                         .sides = {{4100000000U, {3, 0, 1}}, {17, {1, 2, 3}}},
                         .scores = {25, 24},
                         .kills_to_win = 25,
                         .last_tick = 36000,
                         .has_ended = true,
                         .winner = SIDE_COUNT,
                         .counts = {49, 5000000000U, 321}};
    exchange(line, now);

    assert_true(read->seed == now->seed && read->tick == now->tick && read->round == ROUND);
    assert_true(read->kills_to_win == 25 && read->last_tick == 36000);
    assert_true(read->has_ended && read->winner == SIDE_COUNT);
    assert_int_equal(line->newest.last_input, now->tick + 7);
    assert_memory_equal(&read->counts, &now->counts, sizeof now->counts);

    for (side each = 0; each < SIDE_COUNT; each++) {
        assert_true(read->scores[each] == now->scores[each] && read->sides[each].ore == now->sides[each].ore);
        assert_memory_equal(read->sides[each].levels, now->sides[each].levels, UPGRADE_COUNT);
    }

    free(now);
    downlink_close(line);
}

TEST(things_arrive_within_half_a_step_and_can_be_reckoned_on)
{
    downlink *line = downlink_open((line_faults){0});
    made_match *made = make_match(8);

    made->things[3].kind = THING_BOULDER;
    made->things[3].fade = made->things[4].fade = 0.4;
    exchange(line, coast(made));
    assert_int_equal(line->newest.motion_count, 8);

    for (const thing_motion *read = line->newest.motions; read < line->newest.motions + 8; read++) {
        const thing_state *thing = &made->things[read->id - 1];

        check_vector(read->center, thing->center, 1.0 / 64);
        check_vector(read->state.velocity, thing->velocity, 1.0 / 128);
        check_vector(read->state.spin, thing->spin, 1.0 / 2048);
        assert_near(angle_between(read->state.at.rotation, thing->at.rotation), 0, 0.0005);
        assert_near(gap_between(read->state.at.position, thing->at.position), 0, 0.05);
        assert_near(read->fade, thing->fade, 0.01);
    }

    while (made->state.tick < TICKS_PER_SNAPSHOT + 2 * TICKS_PER_SECOND)
        coast(made);

    for (uint32_t i = 0; i < 8; i++) {
        thing_motion later = reckoned_motion(&line->newest.motions[i], 2);
        const thing_state *thing = &made->things[later.id - 1];

        assert_near(gap_between(later.center, thing->center), 0, 0.03);
        assert_near(gap_between(later.state.at.position, thing->at.position), 0, 0.1);
        assert_near(later.fade, thing->kind == THING_BOULDER, 0);
    }

    free(made);
    downlink_close(line);
}

static void check_shots(const match_state *read, const match_state *now)
{
    assert_int_equal(read->shot_count, now->shot_count);

    for (uint32_t i = 0; i < now->shot_count; i++) {
        const shot_state *a = &read->shots[i], *b = &now->shots[i];

        assert_true(a->id == b->id && a->kind == b->kind && a->ship == b->ship && a->faction == b->faction);
        assert_near(gap_between(a->at, b->at), 0, 0.5);
        check_vector(a->velocity, b->velocity, 1.0 / 8);
        assert_near(a->age, b->age, 0.005);
    }
}

TEST(a_shot_that_the_client_has_costs_one_bit_until_it_turns_or_ends)
{
    downlink *with = downlink_open((line_faults){0}), *without = downlink_open((line_faults){0});
    made_match *made = make_match(0), *twin = make_match(0);
    size_t surplus = 0;

    for (int i = 0; i < 40; i++) {
        for (int shots = 0; i < 20 && shots < 8; shots++)
            make_shot(made);

        surplus = exchange(with, coast(made)) - exchange(without, coast(twin));
        check_shots(&with->newest.state, &made->state);
    }

    assert_int_equal(surplus, 160 / 8);

    shot_state *shots = made->state.shots;

    shots[40].velocity = scaled(shots[40].velocity, -1);
    shots[40].age = 0;
    memmove(&shots[9], &shots[10], (--made->state.shot_count - 9) * sizeof *shots);
    exchange(with, coast(made));
    check_shots(&with->newest.state, &made->state);

    free(made);
    free(twin);
    downlink_close(with);
    downlink_close(without);
}

TEST(changes_are_far_smaller_than_whole_states)
{
    downlink *heard = downlink_open((line_faults){0}), *unheard = downlink_open((line_faults){.loss = 1});
    made_match *made = make_match(20);
    size_t changes = 0, wholes = 0;

    for (int i = 0; i < 100; i++) {
        changes += exchange(heard, coast(made));
        wholes += exchange(unheard, &made->state);
    }

    assert_that(changes < wholes / 3);

    free(made);
    downlink_close(heard);
    downlink_close(unheard);
}

static bool is_hidden(const downlink *line, int32_t ship)
{
    return length_of(line->newest.state.ships[ship].at.position) > 2 * FIELD_RADIUS;
}

/* The bytes that tell of a cloaked ship at some distance, which is hit. */
static parcel sighting(downlink *line, int32_t cloaked, vec3 offset, int32_t attacker)
{
    made_match *made = make_match(0);
    ship_state *ship = &made->state.ships[cloaked];

    ship->cloak = CLOAK_HIDES_AT;
    ship->at.position = plus(made->state.ships[VIEWER].at.position, offset);
    ship->velocity = ship->spin = ship->throttle = unit(offset);
    add_event(
        &made->state.events,
        &(game_event){.kind = EVENT_SHIP_HIT, .ship = cloaked, .other = attacker, .at = ship->at.position});
    snapshot_writer_note_tick(line->writer, &made->state);
    exchange(line, &made->state);

    bool is_placed = gap_between(line->newest.state.ships[cloaked].at.position, ship->at.position) < 0.1;

    assert_true(is_hidden(line, cloaked) != is_placed && line->newest.state.ships[cloaked].is_alive);
    free(made);
    return line->written;
}

TEST(a_far_cloaked_enemy_leaves_no_trace_in_the_bytes)
{
    const int32_t enemy = FACTION_VEIL, ally = FACTION_DELVER;
    const vec3 near = {CLOAK_SHIMMER_RANGE - 1, 0, 0}, far = {0, CLOAK_SHIMMER_RANGE + 1, 0};
    downlink *line = downlink_open((line_faults){0}), *other = downlink_open((line_faults){0});
    parcel here = sighting(line, enemy, far, ally), there = sighting(other, enemy, (vec3){300, 0, 9}, ally);

    assert_true(is_hidden(line, enemy) && line->newest.event_count == 0);
    assert_int_equal(here.size, there.size);
    assert_memory_equal(here.bytes, there.bytes, here.size);

    sighting(line, enemy, far, VIEWER);
    assert_true(is_hidden(line, enemy) && line->newest.event_count == 1);

    sighting(line, enemy, near, ally);
    assert_true(!is_hidden(line, enemy) && line->newest.event_count == 1);

    sighting(line, ally, far, enemy);
    assert_true(!is_hidden(line, ally) && line->newest.event_count == 1);

    downlink_close(line);
    downlink_close(other);
}

TEST(numbers_far_beyond_play_still_make_a_packet_that_fits_and_reads)
{
    downlink *line = downlink_open((line_faults){0});
    made_match *made = make_match(300);
    const ship_state *read = line->newest.state.ships;

    while (made->state.shot_count < MOST_SHOTS)
        make_shot(made);

    for (ship_state *ship = made->state.ships; ship < made->state.ships + MOST_SHIPS; ship++) {
        busy_ship(made, ship);
        ship->at.position = ship->hook.at = ship->beam_end = any_vector(made, 1e9);
        ship->velocity = ship->spin = (vec3){INFINITY, NAN, -1e300};
        ship->kills = ship->deaths = ship->hook.held = 1U << 31;
    }

    exchange(line, &made->state);
    assert_true(read[VIEWER].is_present && !read[VIEWER - 1].is_present);

    for (int i = 0; i < 40; i++)
        exchange(line, &made->state);

    for (int32_t i = 0; i < MOST_SHIPS; i++)
        assert_true(read[i].kills == 1U << 31 && isfinite(length_of(read[i].velocity)));

    free(made);
    downlink_close(line);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ships_arrive_within_half_a_step_and_the_clients_own_far_more_finely),
        cmocka_unit_test(the_standing_arrives_exactly),
        cmocka_unit_test(things_arrive_within_half_a_step_and_can_be_reckoned_on),
        cmocka_unit_test(a_shot_that_the_client_has_costs_one_bit_until_it_turns_or_ends),
        cmocka_unit_test(changes_are_far_smaller_than_whole_states),
        cmocka_unit_test(a_far_cloaked_enemy_leaves_no_trace_in_the_bytes),
        cmocka_unit_test(numbers_far_beyond_play_still_make_a_packet_that_fits_and_reads),
    };

    return RUN_TESTS(tests);
}
