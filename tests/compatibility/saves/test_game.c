/* The files that players keep: their settings, and replays. */

#include "kept.h"

#include "game/common/settings.h"
#include "rules/play/local_source.h"
#include "rules/play/replay.h"

#include <stdlib.h>

static scree_error error;

TEST(every_setting_is_still_read)
{
    game_settings chosen;

    settings_read(kept_path("version-1/game.conf").text, &chosen, &error);
    assert_no_error(&error);

    assert_that(chosen.quality == QUALITY_MEDIUM && chosen.sensitivity == 1.5 && chosen.inverts_pitch);
    assert_that(chosen.volume == 0.25 && chosen.faction == FACTION_DELVER && chosen.skill == DIFFICULTY_HARD);
    assert_that(chosen.bot_count == 11 && chosen.hosts_openly);
    assert_string_equal(chosen.texts[TEXT_NAME], "Wing #2");
    assert_string_equal(chosen.texts[TEXT_ADDRESS], "127.0.0.1:4100");
    assert_string_equal(chosen.texts[TEXT_HOST_PORT], "4200");
}

/* Each step checks the match against the recorded hashes. A replay holds controls and not state, so if this
   fails, players' replays no longer play: see "Later versions" in docs/saves.md. */
static match_counts play_to_the_end(scree_context *context, kept_save save, uint32_t tick_count)
{
    shipyard *yard = shipyard_create(context, NULL);
    match_source *source = open_replay(context, save.bytes, save.size, yard, &error);

    assert_no_error(&error);

    while (!source->has_run_out) {
        source->step(source, &(ship_controls){0}, &error);
        assert_no_error(&error);
    }

    match_counts counts = source->state->counts;

    assert_int_equal(source->state->tick, tick_count);
    source->close(source);
    shipyard_destroy(yard);
    return counts;
}

TEST(a_players_replay_plays_as_it_was_recorded)
{
    scree_context *context =
        scree_context_create(SCREE_API_VERSION, &(scree_context_desc){.threads = 1}, NULL);
    kept_save save = {0};

    save.bytes = test_read_file(kept_path("version-1/skirmish.replay").text, &save.size);

    replay *tape = replay_load(context, save.bytes, save.size, &error);

    assert_no_error(&error);

    const skirmish_desc *desc = replay_desc(tape);
    ship_controls last = replay_controls(tape, 69);

    assert_that(desc->seed == 7 && desc->bot_count == 3 && desc->skill == DIFFICULTY_HARD);
    assert_that(desc->has_player && desc->player_faction == FACTION_REAVER);
    assert_that(last.yaw == -69 && last.thrust == FULL_AXIS && last.buttons == BUTTON_FIRE);
    play_to_the_end(context, save, 70);

    replay_destroy(tape);
    free(save.bytes);
    scree_context_destroy(context);
}

/* From `scree-game --headless --seed 3 --bots 15 --ticks 2700 --record battle.replay`. */
TEST(a_battle_plays_as_it_was_recorded)
{
    scree_context *context =
        scree_context_create(SCREE_API_VERSION, &(scree_context_desc){.threads = 1}, NULL);
    kept_save save = {0};

    save.bytes = test_read_file(kept_path("version-1/battle.replay").text, &save.size);

    match_counts counts = play_to_the_end(context, save, 2700);

    assert_that(counts.kills == 9 && counts.carves == 437 && counts.fractures == 15);

    free(save.bytes);
    scree_context_destroy(context);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_setting_is_still_read),
        cmocka_unit_test(a_players_replay_plays_as_it_was_recorded),
        cmocka_unit_test(a_battle_plays_as_it_was_recorded),
    };

    return RUN_TESTS(tests);
}
