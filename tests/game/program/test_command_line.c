/* scree-game as a user runs it, with no display and no Vulkan driver. */

#include "cli/support/program.h"

TEST(the_help_names_every_option_and_the_version_is_told)
{
    static const char *const options[] = {
        "--seed N",     "--bots N",     "--record FILE",    "--replay FILE", "--headless",
        "--ticks N",    "--threads N",  "--screenshot PNG", "--size WxH",    "--json",
        "--quality",    "--difficulty", "--validate",       "--version",     "--connect HOST:PORT",
        "--password P", "--name NAME",  "--faction"};

    assert_int_equal(scree("--help"), 0);

    for (size_t i = 0; i < COUNT_OF(options); i++)
        assert_contains(printed, options[i]);

    assert_int_equal(scree("--version"), 0);
    assert_contains(printed, "scree-game ");
}

TEST(wrong_usage_exits_with_2)
{
    static const char *const cases[][2] = {
        {"--speed 3", "no option --speed"},
        {"match.replay", "needs --replay"},
        {"--bots 17 --headless", "from 0 to 16"},
        {"--bots 16", "at most 15"},
        {"--ticks -1", "--ticks takes a whole number"},
        {"--seed 18446744073709551616", "--seed takes a whole number"},
        {"--difficulty brutal", "easy|normal|hard"},
        {"--size 640", "--size takes WxH"},
        {"--screenshot fight.jpg", "must end in .png"},
        {"--record", "needs a value"},
        {"--record a --replay b", "not both"},
        {"--headless --connect nowhere", "takes HOST:PORT"},
        {"--headless --connect 127.0.0.1:0 --seed 1", "--seed is for a match on this machine"},
        {"--headless --connect 127.0.0.1:0 --bots 1", "--bots is for a match on this machine"},
        {"--headless --connect 127.0.0.1:0 --record a", "--record is for a match on this machine"},
        {"--headless --connect 127.0.0.1:0 --replay a", "--replay is for a match on this machine"},
        {"--connect 127.0.0.1:0 --difficulty easy", "is that of the bot"},
        {"--headless --connect 127.0.0.1:0 --password "
         "0123456789012345678901234567890123456789012345678901234567890123",
         "at most 63 bytes"},
        {"--password open", "needs --connect"},
        {"--headless --name Ada", "--name needs a ship of your own"},
        {"--replay a --faction veil", "--faction needs a ship of your own"},
        {"--faction pirates", "veil|bastion|reaver|delver"},
    };

    assert_each_fails(cases, COUNT_OF(cases), 2);
}

TEST(what_is_missing_or_damaged_is_named)
{
    static const char *const cases[][2] = {
        {"--headless --replay missing", "missing: cannot read it"},
        {"--headless --replay .", "not a plain file"},
        {"--headless --replay words", "words: this is not a scree replay"},
        {"--headless --replay cut", "cut: the replay is cut short"},
        {"--headless --replay map.scree", "map.scree: this is one of scree's saves"},
        {"--replay cut", "cut: the replay is cut short"},
        {"--headless --record nowhere/match", "nowhere/match: cannot write it"},
        {"--screenshot nowhere/fight.png", "nowhere/fight.png: cannot write it"},
        {"--screenshot fight.png", "mesa-vulkan-drivers"},
        {"--json", "--headless"},
        {"--headless --connect 127.0.0.1:65536", "port"},
    };
    scree_world *map = read_text("POLYGON((0 0, 1 0, 1 1, 0 0))");

    write_map(map, "map.scree");
    scree_world_destroy(map);
    scratch_text("words", "Dear diary");
    scratch_text("cut", "\x89SCREE\r\n");
    assert_each_fails(cases, COUNT_OF(cases), 1);
    assert_int_equal(count_scratch_files("fight"), 0);
}

TEST(a_recorded_match_is_replayed_to_the_same_figures)
{
    uint64_t hash = hash_from("--headless --seed 4 --ticks 600 --threads 1 --record match --json");
    const cJSON *times = cJSON_GetObjectItem(result, "tick_ms");
    double carves = number_of(result, "carves");

    assert_int_equal(cJSON_GetArraySize(result), 5);
    assert_true(carves > 0 && number_of(result, "kills") >= 0 && number_of(result, "fractures") >= 0);
    assert_true(number_of(times, "median") > 0 && number_of(times, "p99") >= number_of(times, "median"));

    assert_int_equal(hash_from("--headless --replay match --threads 3 --json"), hash);
    assert_int_equal(number_of(result, "carves"), carves);
    assert_string_equal(complained, "");

    assert_int_equal(scree("--headless --replay match --ticks 61"), 0);
    assert_contains(printed, "after 0:01 (61 ticks)");
}

TEST(the_seed_the_bots_and_the_difficulty_each_change_the_match)
{
    uint64_t usual = hash_from("--headless --ticks 120 --json");

    assert_int_not_equal(hash_from("--headless --ticks 120 --json --seed 1"), usual);
    assert_int_not_equal(hash_from("--headless --ticks 120 --json --bots 16"), usual);
    assert_int_not_equal(hash_from("--headless --ticks 120 --json --difficulty easy"), usual);
}

TEST(with_no_ticks_given_a_match_is_played_to_its_end)
{
    assert_int_equal(scree("--headless --bots 0"), 0);
    assert_contains(printed, "after 10:00 (36000 ticks): a draw");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_help_names_every_option_and_the_version_is_told),
        cmocka_unit_test(wrong_usage_exits_with_2),
        cmocka_unit_test(what_is_missing_or_damaged_is_named),
        cmocka_unit_test(a_recorded_match_is_replayed_to_the_same_figures),
        cmocka_unit_test(the_seed_the_bots_and_the_difficulty_each_change_the_match),
        cmocka_unit_test(with_no_ticks_given_a_match_is_played_to_its_end),
    };

    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    unsetenv("XDG_RUNTIME_DIR");
    setenv("VK_ICD_FILENAMES", scratch_path("no-driver.json").text, true);
    setenv("VK_DRIVER_FILES", scratch_path("no-driver.json").text, true);
    return RUN_TESTS(tests);
}
