/* A real fight between sixteen bots, sent over lines that lose a tenth: a slow one, with 150 ms each way, for
   the bytes; and a prompt one, to compare what the client believes with the match of the same tick. */

#include "rules/play/skirmish.h"
#include "rules/protocol/downlink.h"

enum {
    SECONDS = 15,
    MOST_IDS = 4096,
};

static thing_motion beliefs[MOST_IDS];
static uint32_t belief_ticks[MOST_IDS], events_heard;

static void believe(const snapshot *read)
{
    for (const thing_motion *motion = read->motions; motion < read->motions + read->motion_count; motion++) {
        assert_that(motion->id < MOST_IDS);
        beliefs[motion->id] = *motion;
        belief_ticks[motion->id] = read->state.tick;
    }
}

static void count_events(const snapshot *read)
{
    events_heard += read->event_count;
}

typedef struct tally {
    uint32_t events, sightings, misplaced;
    size_t bytes;
} tally;

static void count_misplaced(const match_state *now, tally *sum)
{
    for (const thing_state *thing = now->things; thing < now->things + now->thing_count; thing++) {
        if (thing->id >= MOST_IDS || belief_ticks[thing->id] == 0)
            continue;

        double seconds = (now->tick - belief_ticks[thing->id]) * TICK_SECONDS;
        thing_motion believed = reckoned_motion(&beliefs[thing->id], seconds);
        double error = gap_between(believed.center, thing->center) +
                       angle_between(believed.state.at.rotation, thing->at.rotation) * thing->radius;

        sum->sightings++;
        sum->misplaced += error > 0.2 + 0.002 * gap_between(thing->center, now->ships[VIEWER].at.position);
    }
}

TEST(a_full_match_takes_well_under_the_budget_and_little_is_out_of_place)
{
    downlink *line = downlink_open((line_faults){.delay = 3, .loss = 0.1});
    downlink *prompt = downlink_open((line_faults){.loss = 0.1});
    shipyard *yard = shipyard_create(line->context, NULL);
    skirmish_desc desc = {.seed = 5, .bot_count = MOST_SHIPS, .skill = DIFFICULTY_HARD};
    skirmish *fight = skirmish_create(line->context, &desc, yard, NULL);
    tally sum = {0};

    assert_that(fight != NULL);
    line->listen = count_events;
    prompt->listen = believe;

    const match_state *now = match_get_state(skirmish_match(fight));

    while (now->tick < SECONDS * TICKS_PER_SECOND) {
        assert_ok(skirmish_step(fight, NULL, NULL));
        snapshot_writer_note_tick(line->writer, now);
        sum.events += now->events.count;

        if (now->tick % TICKS_PER_SNAPSHOT == 0) {
            sum.bytes += exchange(line, now);
            exchange(prompt, now);
            count_misplaced(now, &sum);
        }
    }

    print_message("%zu bytes a second; %u of %u events; %u of %u sightings out of place\n",
                  sum.bytes / SECONDS, events_heard, sum.events, sum.misplaced, sum.sightings);

    assert_that(sum.events > 300 && events_heard > 0.9 * sum.events);
    assert_that(sum.bytes / SECONDS < 18000);
    assert_that(sum.misplaced < sum.sightings / 20);

    skirmish_destroy(fight);
    shipyard_destroy(yard);
    downlink_close(line);
    downlink_close(prompt);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_full_match_takes_well_under_the_budget_and_little_is_out_of_place),
    };

    return RUN_TESTS(tests);
}
