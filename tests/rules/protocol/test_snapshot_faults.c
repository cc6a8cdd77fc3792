/* Snapshots over a bad line, and packets that make no sense. */

#include "rules/protocol/downlink.h"

enum {
    THINGS = 150,
    EVENTS = 900,
};

static const line_faults bad_lines[] = {
    {.delay = 2, .jitter = 1, .loss = 0.1},
    {.delay = 1, .jitter = 6, .loss = 0.4, .repeats = 0.3},
    {.delay = 18, .jitter = 2, .loss = 0.1}, /* too slow for any baseline to be kept */
};

static thing_motion beliefs[THINGS];
static uint32_t belief_ticks[THINGS], times_heard[EVENTS];

static void believe(const snapshot *read)
{
    for (const thing_motion *motion = read->motions; motion < read->motions + read->motion_count; motion++) {
        beliefs[motion->id - 1] = *motion;
        belief_ticks[motion->id - 1] = read->state.tick;
    }
}

static void stir(made_match *made)
{
    made->things[random_below(&made->chance, THINGS)].velocity = any_vector(made, 20);
    made->state.ships[random_below(&made->chance, MOST_SHIPS)].velocity = any_vector(made, 20);
    made->state.scores[SIDE_DRIFT]++;
}

TEST(a_client_comes_to_agree_over_any_line_and_after_a_long_silence)
{
    for (size_t f = 0; f < COUNT_OF(bad_lines); f++) {
        downlink *line = downlink_open(bad_lines[f]);
        made_match *made = make_match(THINGS);
        const match_state *read = &line->newest.state;

        line->listen = believe;

        for (int i = 0; i < 600; i++) {
            line->faults.loss = i >= 200 && i < 280 ? 1 : bad_lines[f].loss;

            if (i < 300)
                stir(made);

            exchange(line, coast(made));
        }

        double lag = (made->state.tick - read->tick) * TICK_SECONDS;

        assert_int_equal(read->scores[SIDE_DRIFT], 300);

        for (int32_t i = 0; i < MOST_SHIPS; i++) {
            const ship_state *ship = &made->state.ships[i];

            assert_near(
                gap_between(plus(read->ships[i].at.position, scaled(ship->velocity, lag)), ship->at.position),
                0, 0.02);
        }

        for (uint32_t i = 0; i < THINGS; i++) {
            thing_motion now =
                reckoned_motion(&beliefs[i], (made->state.tick - belief_ticks[i]) * TICK_SECONDS);

            assert_near(gap_between(now.center, made->things[i].center), 0, 0.1);
            assert_near(angle_between(now.state.at.rotation, made->things[i].at.rotation), 0, 0.01);
        }

        free(made);
        downlink_close(line);
    }
}

/* An event's amount is its number, and it happens in the snapshot of a third of that. */
static void count_events(const snapshot *read)
{
    for (uint32_t i = 0; i < read->event_count; i++) {
        const timed_event *timed = &read->events[i];
        uint32_t number = (uint32_t)timed->event.amount;

        assert_int_equal(timed->tick, (number / 3 + 1) * TICKS_PER_SNAPSHOT);
        assert_true(i == 0 || timed[-1].tick <= timed->tick);
        assert_true(timed->event.ship == 4 && timed->event.other == NO_SHIP);
        assert_int_equal(timed->event.material, MATERIAL_ARMOR);
        assert_near(gap_between(timed->event.at, (vec3){number / 7.0, 1, 2}), 0, 1.0 / 32);
        assert_near(gap_between(timed->event.direction, (vec3){0.6, 0, -0.8}), 0, 0.02);
        assert_near(gap_between(timed->event.velocity, (vec3){3.1, 4, 5}), 0, 0.125);
        times_heard[number]++;
    }
}

static void happen(made_match *made, uint32_t number)
{
    add_event(&made->state.events, &(game_event){.kind = number % 3 ? EVENT_CARVED : EVENT_SHIP_DESTROYED,
                                                 .ship = 4,
                                                 .other = NO_SHIP,
                                                 .at = {number / 7.0, 1, 2},
                                                 .direction = {0.6, 0, -0.8},
                                                 .velocity = {3.1, 4, 5},
                                                 .amount = number,
                                                 .material = MATERIAL_ARMOR});
}

TEST(no_event_comes_twice_and_lost_ones_are_tried_again)
{
    for (size_t f = 0; f < COUNT_OF(bad_lines); f++) {
        downlink *line = downlink_open(bad_lines[f]);
        made_match *made = make_match(0);

        line->listen = count_events;
        memset(times_heard, 0, sizeof times_heard);

        for (uint32_t i = 0; i < EVENTS / 3 + 200; i++) {
            coast(made);

            for (uint32_t number = 3 * i; number < 3 * i + 3 && number < EVENTS; number++)
                happen(made, number);

            snapshot_writer_note_tick(line->writer, &made->state);
            exchange(line, &made->state);
        }

        uint32_t heard = 0, kills = 0;

        for (uint32_t number = 0; number < EVENTS; number++) {
            assert_in_range(times_heard[number], 0, 1);
            heard += times_heard[number];
            kills += number % 3 ? 0 : times_heard[number];
        }

        assert_that(kills >= 0.99 * EVENTS / 3);
        assert_that(f > 0 || (kills == EVENTS / 3 && heard >= 0.99 * EVENTS));
        free(made);
        downlink_close(line);
    }
}

/* Writes a snapshot that has some of everything, as changes from the last. */
static const parcel *write_busy_snapshot(downlink *line, made_match *made)
{
    coast(made);
    stir(made);
    make_shot(made);
    happen(made, 1);
    snapshot_writer_note_tick(line->writer, &made->state);
    return write_snapshot(line, &made->state);
}

/* From a block of just its size, so that a sanitizer sees any read beyond. */
static scree_status read_copy(downlink *line, const uint8_t *bytes, size_t size, const snapshot **read)
{
    uint8_t *copy = memcpy(test_allocate(size ? size : 1, 1), bytes, size);
    scree_error error = {0};
    scree_status status = snapshot_read(line->reader, copy, size, read, &error);

    assert_error(&error, status);
    assert_true(status == SCREE_OK || (status == SCREE_BAD_DATA && !*read));
    free(copy);
    return status;
}

TEST(a_packet_that_is_short_or_long_is_refused_and_changes_nothing)
{
    downlink *line = downlink_open((line_faults){0});
    made_match *made = make_match(THINGS);
    uint8_t bytes[2 * LARGEST_SNAPSHOT] = {0};
    const snapshot *read;

    for (int i = 0; i < 40; i++)
        exchange(line, coast(made));

    const parcel *whole = write_busy_snapshot(line, made);

    memcpy(bytes, whole->bytes, whole->size);

    for (size_t size = 0; size < sizeof bytes; size++)
        assert_true(size == whole->size || read_copy(line, bytes, size, &read) == SCREE_BAD_DATA);

    assert_ok(read_copy(line, bytes, whole->size, &read));
    assert_true(read && read->event_count == 1 && read->state.shot_count == 1);

    assert_ok(read_copy(line, bytes, whole->size, &read));
    assert_null(read);

    free(made);
    downlink_close(line);
}

static void check_placement(const placement *at)
{
    assert_true(isfinite(length_of(at->position)));
    assert_near(squared_lengthf(vector_part(at->rotation)) + at->rotation.w * at->rotation.w, 1, 1e-5);
}

static void check_fit_to_show(const snapshot *read)
{
    const match_state *now = &read->state;

    assert_in_range(now->winner, 0, SIDE_COUNT);
    assert_in_range(now->sides[SIDE_DRIFT].levels[UPGRADE_DRILLS], 0, MOST_UPGRADE_LEVEL);

    for (const ship_state *ship = now->ships; ship < now->ships + MOST_SHIPS; ship++) {
        assert_true(ship->faction < FACTION_COUNT && ship->next_faction < FACTION_COUNT);
        assert_true(ship->hook.phase <= HOOK_HOLDING && ship->cloak >= 0 && ship->cloak <= 1);
        assert_true(ship->is_present || !ship->is_alive);

        if (ship->is_present)
            check_placement(&ship->at);
    }

    for (const shot_state *shot = now->shots; shot < now->shots + now->shot_count; shot++) {
        assert_true(shot->ship >= 0 && shot->ship < MOST_SHIPS && shot->faction < FACTION_COUNT);
        assert_true(shot == now->shots || shot[-1].id < shot->id);
    }

    for (const timed_event *timed = read->events; timed < read->events + read->event_count; timed++) {
        assert_true(timed->event.kind <= EVENT_MATCH_ENDED && timed->event.material < MATERIAL_COUNT);
        assert_in_range(timed->event.ship + 1, timed->event.kind <= EVENT_SHIP_SPAWNED, MOST_SHIPS);
        assert_in_range(timed->event.other + 1, 0, MOST_SHIPS);
    }

    for (uint32_t i = 0; i < read->motion_count; i++)
        check_placement(&read->motions[i].state.at);
}

static void spoil(parcel *packet, random_stream *chance)
{
    uint32_t first = random_below(chance, (uint32_t)packet->size);

    packet->bytes[first] ^= (uint8_t)(1U << random_below(chance, 8));

    if (random_below(chance, 4) == 0)
        for (size_t i = first; i < packet->size; i++)
            packet->bytes[i] = (uint8_t)random_bits(chance);
}

TEST(a_spoilt_packet_is_refused_or_gives_what_is_fit_to_show)
{
    uint32_t taken = 0, refused = 0;
    random_stream chance = {11};

    for (int trial = 0; trial < 40; trial++) {
        downlink *line = downlink_open((line_faults){0});
        made_match *made = make_match(THINGS);

        for (int i = 0; i < trial % 12; i++)
            exchange(line, coast(made));

        for (int i = 0; i < 100; i++) {
            parcel packet = *write_busy_snapshot(line, made);
            const snapshot *read;

            spoil(&packet, &chance);
            refused += read_copy(line, packet.bytes, packet.size, &read) != SCREE_OK;
            taken += read != NULL;

            if (read)
                check_fit_to_show(read);
        }

        free(made);
        downlink_close(line);
    }

    assert_true(taken > 200 && refused > 200);
}

TEST(another_rounds_packets_are_passed_over_and_false_receipts_are_found_out)
{
    downlink *line = downlink_open((line_faults){0});
    made_match *made = make_match(0);
    snapshot_reader *later = snapshot_reader_create(line->context, ROUND + 1, VIEWER, NULL);
    const snapshot *read;

    exchange(line, coast(made));
    exchange(line, coast(made));
    assert_ok(snapshot_read(later, line->written.bytes, line->written.size, &read, NULL));
    assert_null(read);

    const input_packet honest[] = {{.round = ROUND},
                                   {.round = ROUND, .last_snapshot = 2, .earlier_snapshots = 1},
                                   {.round = ROUND - 1, .last_snapshot = 900}};
    const input_packet lying[] = {{.round = ROUND, .last_snapshot = 3},
                                  {.round = ROUND, .last_snapshot = 2, .earlier_snapshots = 2},
                                  {.round = ROUND, .earlier_snapshots = 1}};

    for (size_t i = 0; i < COUNT_OF(honest); i++) {
        assert_true(snapshot_writer_note_receipts(line->writer, &honest[i]));
        assert_false(snapshot_writer_note_receipts(line->writer, &lying[i]));
    }

    snapshot_reader_destroy(later);
    free(made);
    downlink_close(line);
}

TEST(neither_end_is_made_for_a_ship_that_cannot_be)
{
    scree_context *context = scree_context_create(SCREE_API_VERSION, NULL, NULL);
    scree_error error = {0};

    assert_null(snapshot_writer_create(context, ROUND, NO_SHIP, &error));
    assert_error(&error, SCREE_OUT_OF_RANGE);
    assert_null(snapshot_reader_create(context, ROUND, MOST_SHIPS, &error));
    assert_error(&error, SCREE_OUT_OF_RANGE);
    scree_context_destroy(context);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_client_comes_to_agree_over_any_line_and_after_a_long_silence),
        cmocka_unit_test(no_event_comes_twice_and_lost_ones_are_tried_again),
        cmocka_unit_test(a_packet_that_is_short_or_long_is_refused_and_changes_nothing),
        cmocka_unit_test(a_spoilt_packet_is_refused_or_gives_what_is_fit_to_show),
        cmocka_unit_test(another_rounds_packets_are_passed_over_and_false_receipts_are_found_out),
        cmocka_unit_test(neither_end_is_made_for_a_ship_that_cannot_be),
    };

    return RUN_TESTS(tests);
}
