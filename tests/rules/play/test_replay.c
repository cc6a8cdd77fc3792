/* A recorded match plays again bit for bit, and a damaged record says what is wrong with it. */

#include "core/random.h"
#include "rules/play/local_source.h"
#include "rules/play/replay.h"
#include "support/forgery.h"

#include <stdlib.h>
#include <string.h>

enum {
    TICKS = 5 * TICKS_PER_SECOND + 7,

    /* Places among a replay's words. */
    VERSION_WORD = 0,
    SEED_WORD = 1,
    BOTS_WORD = 3,
    SKILL_WORD = 4,
    FACTION_WORD = 6,
    TICKS_WORD = 8,
    FIRST_CONTROLS_WORD = 11 + 2 * (TICKS / TICKS_PER_CHECK + 1),
};

static scree_context *context;
static shipyard *yard;

static struct {
    uint8_t *bytes, *copy; /* the second is to damage */
    size_t size;
    ship_controls controls[TICKS];
    uint64_t hash, carves;
} recorded;

static int16_t any_axis(random_stream *dice)
{
    return (int16_t)((int32_t)random_below(dice, UINT16_MAX + 1) + INT16_MIN);
}

/* It fires all the while, and does all else at random. */
static ship_controls flail(random_stream *dice)
{
    ship_controls controls;

    controls.pitch = any_axis(dice);
    controls.yaw = any_axis(dice);
    controls.roll = any_axis(dice);
    controls.thrust = any_axis(dice);
    controls.strafe = any_axis(dice);
    controls.lift = any_axis(dice);
    controls.buttons = (uint8_t)random_below(dice, UINT8_MAX + 1) | BUTTON_FIRE;
    return controls;
}

static void record(void)
{
    skirmish_desc desc = {7, 9, DIFFICULTY_HARD, .has_player = true, .player_faction = FACTION_REAVER};
    match_source *live = open_skirmish(context, &desc, true, yard, NULL);
    random_stream dice = {1};

    for (int tick = 0; tick < TICKS; tick++) {
        recorded.controls[tick] = flail(&dice);
        assert_ok(live->step(live, &recorded.controls[tick], NULL));
    }

    recorded.size = live->save(live, NULL, 0, NULL);
    recorded.bytes = test_allocate(recorded.size, 1);
    recorded.copy = test_allocate(recorded.size + 1, 1);
    assert_int_equal(live->save(live, recorded.bytes, recorded.size, NULL), recorded.size);
    recorded.hash = live->hash(live);
    recorded.carves = live->state->counts.carves;
    live->close(live);
}

/* Gives the last hash, or 0 on failure. */
static uint64_t play_back(scree_context *within, const void *bytes, size_t size, scree_error *error)
{
    match_source *source = open_replay(within, bytes, size, yard, error);
    scree_status status = SCREE_OK;

    if (!source)
        return 0;

    while (status == SCREE_OK && !source->has_run_out)
        status = source->step(source, &(ship_controls){.thrust = FULL_AXIS}, error);

    uint64_t hash = status == SCREE_OK ? source->hash(source) : 0;

    source->close(source);
    return hash;
}

static void assert_says(const scree_error *error, const char *words)
{
    if (!strstr(error->message, words))
        fail_with("`%s` lacks `%s`", error->message, words);
}

static void assert_unreadable(const void *bytes, size_t size, const char *words)
{
    scree_error error = {0};

    assert_null(replay_load(context, bytes, size, &error));
    assert_says(&error, words);
}

static size_t forge(uint64_t word, uint32_t change)
{
    return forge_save(recorded.bytes, recorded.size, word, change, recorded.copy);
}

TEST(a_replay_gives_the_same_hash_on_any_thread_count)
{
    assert_true(recorded.carves > 0);

    for (uint32_t threads = 2; threads <= 5; threads += 3) {
        scree_context *other =
            scree_context_create(SCREE_API_VERSION, &(scree_context_desc){.threads = threads}, NULL);

        assert_int_equal(play_back(other, recorded.bytes, recorded.size, NULL), recorded.hash);
        scree_context_destroy(other);
    }
}

TEST(a_replay_keeps_every_value_of_the_controls)
{
    replay *tape = replay_load(context, recorded.bytes, recorded.size, NULL);

    assert_int_equal(replay_tick_count(tape), TICKS);

    for (uint32_t tick = 0; tick < TICKS; tick++) {
        ship_controls kept = replay_controls(tape, tick);

        assert_memory_equal(&kept, &recorded.controls[tick], offsetof(ship_controls, buttons) + 1);
    }

    replay_destroy(tape);
}

TEST(a_long_recording_keeps_what_it_noted_before_it_grew)
{
    enum {
        LONG = 3 * 60 * TICKS_PER_SECOND
    };
    match *game = match_create(context, &(match_desc){0}, yard, NULL);
    replay *tape = replay_create(context, &(skirmish_desc){.has_player = true}, game, NULL);

    for (int tick = 0; tick < LONG; tick++)
        assert_ok(replay_note_tick(tape, &(ship_controls){.lift = (int16_t)tick}, game, NULL));

    for (uint32_t tick = 0; tick < LONG; tick++)
        assert_int_equal(replay_controls(tape, tick).lift, tick);

    assert_ok(replay_check(tape, game, NULL));
    replay_destroy(tape);
    match_destroy(game);
}

TEST(each_truncation_is_called_one)
{
    assert_unreadable("", 0, "not a scree replay");

    for (size_t size = 1; size < recorded.size; size++)
        assert_unreadable(recorded.bytes, size, "the replay is cut short");
}

TEST(each_flipped_bit_and_an_added_byte_are_noticed)
{
    memcpy(recorded.copy, recorded.bytes, recorded.size);
    assert_unreadable(recorded.copy, recorded.size + 1, "the replay is longer");

    for (size_t bit = 0; bit < 8 * recorded.size; bit++) {
        recorded.copy[bit / 8] ^= 1U << bit % 8;
        assert_unreadable(recorded.copy, recorded.size, bit / 8 < 24 ? "replay" : "the replay is damaged");
        recorded.copy[bit / 8] ^= 1U << bit % 8;
    }
}

TEST(nonsense_under_a_right_checksum_is_refused)
{
    assert_unreadable(recorded.copy, forge(VERSION_WORD, 1), "of the rules");
    assert_unreadable(recorded.copy, forge(BOTS_WORD, MOST_SHIPS), "room for 15 bots");
    assert_unreadable(recorded.copy, forge(SKILL_WORD, 1), "no difficulty");
    assert_unreadable(recorded.copy, forge(FACTION_WORD, 1U << 31), "no faction");
    assert_unreadable(recorded.copy, forge(TICKS_WORD, 1), "its length");
    assert_unreadable(recorded.copy, forge(TICKS_WORD, 1U << 31), "its length");

    for (uint64_t word = 1; word <= FIRST_CONTROLS_WORD; word++)
        assert_unreadable(recorded.copy, forge(word, 0), "its length");
}

TEST(a_match_that_goes_another_way_is_caught_within_a_second)
{
    const struct {
        uint64_t word;
        uint32_t change;
        const char *words;
    } cases[] = {
        {SEED_WORD, 1, "from its start"},
        {FIRST_CONTROLS_WORD + 4 * 70, 0x80008000, "between ticks 60 and 120"},
        {TICKS_WORD + 1, 1, "between ticks 300 and 307"},
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        scree_error error = {0};

        assert_int_equal(play_back(context, recorded.copy, forge(cases[i].word, cases[i].change), &error), 0);
        assert_says(&error, cases[i].words);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_replay_gives_the_same_hash_on_any_thread_count),
        cmocka_unit_test(a_replay_keeps_every_value_of_the_controls),
        cmocka_unit_test(a_long_recording_keeps_what_it_noted_before_it_grew),
        cmocka_unit_test(each_truncation_is_called_one),
        cmocka_unit_test(each_flipped_bit_and_an_added_byte_are_noticed),
        cmocka_unit_test(nonsense_under_a_right_checksum_is_refused),
        cmocka_unit_test(a_match_that_goes_another_way_is_caught_within_a_second),
    };

    context = scree_context_create(SCREE_API_VERSION, &(scree_context_desc){.threads = 1}, NULL);
    yard = shipyard_create(context, NULL);
    record();

    int status = RUN_TESTS(tests);

    free(recorded.bytes);
    free(recorded.copy);
    shipyard_destroy(yard);
    scree_context_destroy(context);
    return status;
}
