/* Names from strangers. */

#include "rules/protocol/names.h"

#include "core/random.h"
#include "support/test.h"

#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <wctype.h>

static void expect_name(const char *given, const char *expected)
{
    char name[NAME_SIZE];

    make_plain_name(given, name);
    assert_string_equal(name, expected);
}

TEST(ordinary_names_are_kept)
{
    static const char *const names[] = {
        "Ace 7",      "Zo\u00EB",      "Zoe\u0308", "\u661F\u306E\u5B50", "\u0646\u062C\u0645",
        "\U0001F680", "%s%n \"a\" <b>"};

    for (size_t i = 0; i < COUNT_OF(names); i++)
        expect_name(names[i], names[i]);
}

TEST(nothing_is_left_to_steer_a_terminal)
{
    expect_name("\033[2JAce\033]0;x\a", "[2JAce]0;x");
    expect_name("Ace\r\nhas left", "Ace has left");
    expect_name("A\b\177ce\xC2\x9B"
                "31m",
                "Ace31m");
    expect_name("A\xE2\x80\xA8Z", "A Z");
}

TEST(nothing_is_left_to_turn_or_hide_text)
{
    /* Overrides, isolates and marks of direction; then a zero-width space, a byte-order mark and a tag. */
    expect_name("A\xE2\x80\xAEx\xE2\x80\xACZ", "AxZ");
    expect_name("A\xE2\x81\xA7x\xE2\x81\xA9Z", "AxZ");
    expect_name("A\xE2\x80\x8F\xD8\x9CZ", "AZ");
    expect_name("A\xE2\x80\x8B\xEF\xBB\xBF\xF3\xA0\x81\x81Z", "AZ");
    expect_name("\u0301A\u0301\u0302\u0303\u0304", "A\u0301\u0302");
}

TEST(bad_utf8_is_left_out)
{
    /* Stray and cut short; overlong; a surrogate; beyond Unicode. */
    static const char *const names[] = {"A\x80\xFFZ",     "A\xE2\x82Z",     "AZ\xF0\x9F",        "A\xC0\x9BZ",
                                        "A\xE0\x81\x81Z", "A\xED\xA0\x80Z", "A\xF4\x90\x80\x80Z"};

    for (size_t i = 0; i < COUNT_OF(names); i++)
        expect_name(names[i], "AZ");
}

TEST(a_name_is_never_blank)
{
    expect_name(NULL, "Pilot");
    expect_name("", "Pilot");
    expect_name(" \t\033\u3164\u00A0", "Pilot");
    expect_name("  Ace   7 ", "Ace 7");
}

TEST(a_long_name_is_cut_between_characters)
{
    expect_name("abcdefghijklmnopqrstuvwxyz", "abcdefghijklmnopqrstuvw");
    expect_name("abcdefghijklmnopqrstuv\u00E9", "abcdefghijklmnopqrstuv");
    expect_name("abcdefghijklmnopqrstuv wxyz", "abcdefghijklmnopqrstuv");
}

TEST(any_bytes_give_text_that_the_c_library_finds_plain)
{
    random_stream random = {1};

    if (!setlocale(LC_CTYPE, "C.UTF-8"))
        skip();

    for (int i = 0; i < 20000; i++) {
        char given[48] = "", name[NAME_SIZE];
        wchar_t wide[NAME_SIZE];

        for (uint32_t k = random_below(&random, sizeof given); k-- > 0;)
            given[k] = (char)(random_below(&random, 2) ? 0x80 + random_below(&random, 64)
                                                       : 1 + random_below(&random, 255));

        make_plain_name(given, name);
        expect_name(name, name);

        size_t count = mbstowcs(wide, name, NAME_SIZE);

        assert_in_range(count, 1, NAME_SIZE - 1);

        for (size_t k = 0; k < count; k++)
            assert_false(iswcntrl((wint_t)wide[k]));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ordinary_names_are_kept),
        cmocka_unit_test(nothing_is_left_to_steer_a_terminal),
        cmocka_unit_test(nothing_is_left_to_turn_or_hide_text),
        cmocka_unit_test(bad_utf8_is_left_out),
        cmocka_unit_test(a_name_is_never_blank),
        cmocka_unit_test(a_long_name_is_cut_between_characters),
        cmocka_unit_test(any_bytes_give_text_that_the_c_library_finds_plain),
    };

    return RUN_TESTS(tests);
}
