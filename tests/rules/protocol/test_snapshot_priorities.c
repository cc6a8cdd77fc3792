/* Which things a snapshot tells of, when it cannot tell of all. */

#include "rules/protocol/downlink.h"

enum {
    SNAPSHOTS_PER_SECOND = TICKS_PER_SECOND / TICKS_PER_SNAPSHOT
};

static bool tells_of(const snapshot *read, thing_id id)
{
    for (uint32_t i = 0; i < read->motion_count; i++)
        if (read->motions[i].id == id)
            return true;

    return false;
}

static double distance_of(const made_match *made, thing_id id)
{
    return gap_between(made->things[id - 1].center, made->state.ships[VIEWER].at.position);
}

static void settle_down(downlink *line, made_match *made)
{
    for (int i = 0; i < SNAPSHOTS_PER_SECOND; i++)
        exchange(line, coast(made));
}

TEST(a_joiner_hears_of_the_nearest_things_first_and_of_all_within_a_second)
{
    downlink *line = downlink_open((line_faults){0});
    made_match *made = make_match(300);
    bool is_told[300] = {0};
    uint32_t told = 0;
    double farthest = 0;

    for (int i = 0; i < SNAPSHOTS_PER_SECOND; i++) {
        exchange(line, &made->state);

        for (uint32_t m = 0; m < line->newest.motion_count; m++) {
            thing_id id = line->newest.motions[m].id;

            if (is_told[id - 1])
                continue;

            assert_that(distance_of(made, id) >= farthest);
            farthest = distance_of(made, id);
            is_told[id - 1] = true;
            told++;
        }

        assert_that(i > 0 || told < 300);
    }

    assert_int_equal(told, 300);
    free(made);
    downlink_close(line);
}

TEST(a_thing_that_is_new_or_knocked_goes_at_once_and_one_that_drifts_seldom)
{
    downlink *line = downlink_open((line_faults){0});
    made_match *made = make_match(200);
    uint32_t sent = 0;

    made->state.ships[VIEWER].velocity = (vec3){0};
    settle_down(line, made);

    for (int i = 0; i < 10 * SNAPSHOTS_PER_SECOND; i++) {
        exchange(line, coast(made));
        sent += line->newest.motion_count;
    }

    assert_in_range(sent, 200, 200 * 10);

    thing_state *fresh = make_thing(made);

    fresh->at.position = fresh->center = plus(made->state.ships[VIEWER].at.position, (vec3){40, 0, 0});

    thing_id far = make_thing(made)->id;

    exchange(line, coast(made));
    assert_true(tells_of(&line->newest, fresh->id) && tells_of(&line->newest, far));
    exchange(line, coast(made));
    assert_false(tells_of(&line->newest, fresh->id));

    fresh->velocity.y += 15;
    exchange(line, coast(made));
    assert_true(tells_of(&line->newest, fresh->id));

    free(made);
    downlink_close(line);
}

TEST(a_thing_whose_packet_is_lost_goes_again_as_soon_as_that_is_known)
{
    downlink *line = downlink_open((line_faults){0});
    made_match *made = make_match(1);

    write_snapshot(line, coast(made));
    exchange(line, coast(made));
    assert_false(tells_of(&line->newest, 1));
    exchange(line, coast(made));
    assert_true(tells_of(&line->newest, 1));

    free(made);
    downlink_close(line);
}

TEST(far_things_are_not_starved_by_a_crowd_that_never_keeps_still)
{
    enum {
        CROWD = 200,
        ALL = 400
    };

    downlink *line = downlink_open((line_faults){0});
    made_match *made = make_match(ALL);
    uint32_t last_ticks[ALL] = {0}, near_count = 0, far_count = 0;

    for (int i = 0; i < 30 * SNAPSHOTS_PER_SECOND; i++) {
        for (thing_state *thing = made->things; thing < made->things + CROWD; thing++)
            thing->at.position = thing->center =
                plus(made->state.ships[VIEWER].at.position, any_vector(made, 30));

        assert_that(exchange(line, coast(made)) > LARGEST_SNAPSHOT - 50);

        for (uint32_t m = 0; m < line->newest.motion_count; m++) {
            last_ticks[line->newest.motions[m].id - 1] = made->state.tick;
            *(line->newest.motions[m].id <= CROWD ? &near_count : &far_count) += 1;
        }

        for (uint32_t thing = 0; thing < ALL; thing++)
            assert_that(made->state.tick - last_ticks[thing] < 6 * TICKS_PER_SECOND);
    }

    assert_that(near_count > 5 * far_count);
    free(made);
    downlink_close(line);
}

TEST(news_goes_before_the_nearest_effects_and_those_before_the_farthest)
{
    downlink *line = downlink_open((line_faults){0});
    made_match *made = make_match(0);
    vec3 eye = made->state.ships[VIEWER].at.position;
    game_event carve = {.kind = EVENT_CARVED, .other = NO_SHIP};

    for (int i = 200; i > 0; i--) {
        carve.amount = i;
        carve.at = plus(eye, scaled(unit(any_vector(made, 1)), i));
        add_event(&made->state.events, &carve);
    }

    add_event(&made->state.events, &(game_event){.kind = EVENT_SHIP_DESTROYED, .at = {900, 900, 900}});
    snapshot_writer_note_tick(line->writer, &made->state);
    exchange(line, &made->state);

    assert_in_range(line->newest.event_count, 10, 199);
    assert_int_equal(line->newest.events[0].event.kind, EVENT_SHIP_DESTROYED);

    for (uint32_t i = 1; i < line->newest.event_count; i++)
        assert_near(line->newest.events[i].event.amount, i, 0);

    free(made);
    downlink_close(line);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_joiner_hears_of_the_nearest_things_first_and_of_all_within_a_second),
        cmocka_unit_test(a_thing_that_is_new_or_knocked_goes_at_once_and_one_that_drifts_seldom),
        cmocka_unit_test(a_thing_whose_packet_is_lost_goes_again_as_soon_as_that_is_known),
        cmocka_unit_test(far_things_are_not_starved_by_a_crowd_that_never_keeps_still),
        cmocka_unit_test(news_goes_before_the_nearest_effects_and_those_before_the_farthest),
    };

    return RUN_TESTS(tests);
}
