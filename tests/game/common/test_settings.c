/* The settings and their file. */

#include "game/common/settings.h"
#include "support/scratch.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static void assert_same_settings(const game_settings *a, const game_settings *b)
{
    assert_int_equal(a->quality, b->quality);
    assert_near(a->sensitivity, b->sensitivity, 0);
    assert_int_equal(a->inverts_pitch, b->inverts_pitch);
    assert_near(a->volume, b->volume, 0);
    assert_int_equal(a->faction, b->faction);
    assert_int_equal(a->skill, b->skill);
    assert_int_equal(a->bot_count, b->bot_count);
    assert_int_equal(a->hosts_openly, b->hosts_openly);

    for (text_id which = 0; which < TEXT_COUNT; which++)
        assert_string_equal(a->texts[which], b->texts[which]);
}

TEST(every_value_of_every_setting_is_read_back)
{
    test_path path = scratch_path("round.txt");

    for (setting_id which = 0; which < SETTING_COUNT; which++) {
        const setting_form *form = setting_form_of(which);

        for (int value = form->least; value <= form->most; value += form->step) {
            game_settings written = usual_settings(), read;

            setting_set(&written, which, value);
            assert_ok(settings_write(path.text, &written, NULL));
            assert_ok(settings_read(path.text, &read, NULL));
            assert_same_settings(&read, &written);
            assert_int_equal(setting_get(&read, which), value);
        }
    }

    assert_int_equal(count_scratch_files("round"), 1);
}

TEST(texts_are_read_back_and_passwords_are_never_written)
{
    test_path path = scratch_path("texts.txt");
    game_settings written = usual_settings(), read;

    assert_true(text_set(&written, TEXT_NAME, "Zo\xC3\xAB = #1"));
    assert_true(text_set(&written, TEXT_ADDRESS, "localhost:1234"));
    assert_true(text_set(&written, TEXT_HOST_PORT, "4321"));

    game_settings expected = written;

    assert_true(text_set(&written, TEXT_PASSWORD, "sesame") &&
                text_set(&written, TEXT_HOST_PASSWORD, "sesame"));
    assert_ok(settings_write(path.text, &written, NULL));
    assert_ok(settings_read(path.text, &read, NULL));
    assert_same_settings(&read, &expected);

    char *text = test_read_file(path.text, NULL);

    assert_null(strstr(text, "sesame"));
    free(text);
}

TEST(a_missing_or_empty_file_gives_the_usual_settings)
{
    game_settings usual = usual_settings(), read = {0};

    assert_ok(settings_read(scratch_path("missing.txt").text, &read, NULL));
    assert_same_settings(&read, &usual);

    read = (game_settings){0};
    assert_ok(settings_read(scratch_text("empty.txt", "").text, &read, NULL));
    assert_same_settings(&read, &usual);
}

TEST(a_file_may_be_typed_by_hand_in_any_editor)
{
    const char *text = "\xEF\xBB\xBF"
                       "BOTS=3\r\n\r\n  # a comment = yes\r\n\tfaction\t=  delver  # mine\rvolume = 35 %\n"
                       "Quality = HIGH\ninvert = yes\ndifficulty = hard\nNAME =  Ada L \nsensitivity = 155";
    game_settings read,
        expected = {QUALITY_HIGH, 1.55, true, 0.35, FACTION_DELVER, DIFFICULTY_HARD, 3, false, {"Ada L"}};

    assert_ok(settings_read(scratch_text("typed.txt", text).text, &read, NULL));
    assert_same_settings(&read, &expected);
}

TEST(a_file_may_be_in_utf16_and_end_with_ctrl_z)
{
    const char *text = "bots = 3\r\nname = Zo\xEB\x1A";
    char saved[64] = "\xFF\xFE";
    game_settings read;

    for (size_t i = 0; text[i]; i++)
        saved[2 + 2 * i] = text[i];

    assert_ok(settings_read(scratch_file("wide.txt", saved, 2 + 2 * strlen(text)).text, &read, NULL));
    assert_int_equal(read.bot_count, 3);
    assert_string_equal(read.texts[TEXT_NAME], "Zo\xC3\xAB");
}

static void expect_refusal(const char *third_line, size_t size, const char *words)
{
    char text[256] = "bots = 3\r\n\n";
    size_t start = strlen(text);
    const char ending[] = "\ninvert = yes\nnonsense\n";
    game_settings read, expected = usual_settings();
    scree_error error = {0};

    memcpy(text + start, third_line, size);
    memcpy(text + start + size, ending, sizeof ending);
    settings_read(scratch_file("bad.txt", text, start + size + strlen(ending)).text, &read, &error);

    if (!strstr(error.message, "bad.txt: line 3: ") || !strstr(error.message, words))
        fail_with("the message was: %s", error.message);

    assert_int_equal(error.element, 3);
    assert_error(&error, SCREE_BAD_DATA);

    expected.bot_count = 3;
    expected.inverts_pitch = true;
    assert_same_settings(&read, &expected);
}

TEST(a_bad_line_is_named_and_the_others_still_count)
{
    static const char *const cases[][2] = {
        {"volume = 101", "from 0% to 100%, but found \"101\""},
        {"volume = -5", "found \"-5\""},
        {"volume = 0.5", "a whole number"},
        {"volume = 99999999999999999999999", "a whole number"},
        {"volume =", "found nothing"},
        {"sensitivity = nan", "found \"nan\""},
        {"quality = ultra", "Auto, Low, Medium or High"},
        {"faction = Vei", "Veil, Bastion, Reaver or Delver"},
        {"volumes = 5", "bots or host_for, but found \"volumes\""},
        {"name = A name that is much too long", "a name of at most 23 bytes"},
        {"name = \x1B[2J", "\"?[2J\""},
        {"address = two words", "HOST:PORT"},
        {"host_port = -1", "a port's number"},
        {"password = open", "found \"password\""},
        {"volume # = 5", "key = value"},
        {"volume 5", "key = value"},
        {"bots = 5", "already set in line 1"},
        {"\x1B[2J", "\"?[2J\""},
    };

    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        expect_refusal(cases[i][0], strlen(cases[i][0]), cases[i][1]);

    expect_refusal("volume = 5\0x", 12, "UTF-8");
}

TEST(what_is_no_settings_file_is_refused)
{
    const size_t size = 1 << 20;
    char *huge = test_allocate(size, 1);
    game_settings read, usual = usual_settings();
    scree_error error = {0};

    memset(huge, '\n', size);
    settings_read(scratch_file("huge.txt", huge, size).text, &read, &error);
    assert_error(&error, SCREE_FILE_ERROR);
    free(huge);

    settings_read(scratch_path("").text, &read, &error);
    assert_error(&error, SCREE_FILE_ERROR);
    assert_same_settings(&read, &usual);

    settings_write(scratch_path("no/folder.txt").text, &usual, &error);
    assert_error(&error, SCREE_FILE_ERROR);
}

TEST(values_out_of_range_are_written_as_the_nearest_that_can_be_read)
{
    game_settings wild = {.sensitivity = NAN, .volume = 1e300, .bot_count = UINT32_MAX}, read;
    test_path path = scratch_path("wild.txt");

    assert_ok(settings_write(path.text, &wild, NULL));
    assert_ok(settings_read(path.text, &read, NULL));
    assert_near(read.volume, 1, 0);
    assert_int_equal(read.bot_count, setting_form_of(SETTING_BOTS)->most);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_value_of_every_setting_is_read_back),
        cmocka_unit_test(texts_are_read_back_and_passwords_are_never_written),
        cmocka_unit_test(a_missing_or_empty_file_gives_the_usual_settings),
        cmocka_unit_test(a_file_may_be_typed_by_hand_in_any_editor),
        cmocka_unit_test(a_file_may_be_in_utf16_and_end_with_ctrl_z),
        cmocka_unit_test(a_bad_line_is_named_and_the_others_still_count),
        cmocka_unit_test(what_is_no_settings_file_is_refused),
        cmocka_unit_test(values_out_of_range_are_written_as_the_nearest_that_can_be_read),
    };

    return RUN_TESTS(tests);
}
