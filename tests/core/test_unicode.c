/* Decoding text, and making it printable. */

#include "core/unicode.h"
#include "support/test.h"

#include <stdlib.h>
#include <string.h>

static void assert_decodes(const char *file, size_t size, const char *expected)
{
    const uint8_t *bytes = (const uint8_t *)file;
    char *text = test_allocate(decoded_room(bytes, size), 1);

    assert_int_equal(decode_text(bytes, size, text), strlen(expected));
    assert_string_equal(text, expected);
    free(text);
}

TEST(utf16_becomes_utf8_with_its_pairs_joined)
{
    assert_decodes("\xFF\xFE\xEB\x00\xAC\x20\x3D\xD8\x00\xDE", 10, "\xC3\xAB\xE2\x82\xAC\xF0\x9F\x98\x80");
    assert_decodes("\xFE\xFF\xDB\xFF\xDF\xFF", 6, "\xF4\x8F\xBF\xBF");
    assert_decodes("\xFE\xFF\xDC\x00\xD8\x00\x00z\xD8\x00", 10, "\xEF\xBF\xBD\xEF\xBF\xBDz\xEF\xBF\xBD");
}

TEST(only_a_final_ctrl_z_is_dropped)
{
    assert_decodes("x\x1Ay\r\n\x1A\x1A", 7, "x\x1Ay\n");
    assert_decodes("\xFF\xFEx\0\x1A", 5, "x");
    assert_decodes("\x1A", 1, "");
}

TEST(what_is_not_a_printable_character_is_replaced)
{
    const char *const cases[][2] = {
        {"\xC3\xAB \xE2\x82\xAC \xF0\x9F\x98\x80", "\xC3\xAB \xE2\x82\xAC \xF0\x9F\x98\x80"},
        {"\t\n\x1B\x7F\xC2\x9B\xE2\x80\xA8#", "_______"},
        {"\xC0\xAF", "__"},           /* overlong */
        {"\xED\xA0\x80", "___"},      /* a surrogate */
        {"\xF4\x90\x80\x80", "____"}, /* past the last character */
        {"x\xE2\x82", "x__"},         /* cut short */
    };

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[32];

        memcpy(text, cases[i][0], strlen(cases[i][0]) + 1);
        make_printable(text, "#", '_');
        assert_string_equal(text, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(utf16_becomes_utf8_with_its_pairs_joined),
        cmocka_unit_test(only_a_final_ctrl_z_is_dropped),
        cmocka_unit_test(what_is_not_a_printable_character_is_replaced),
    };

    return RUN_TESTS(tests);
}
