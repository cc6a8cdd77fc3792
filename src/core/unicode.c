/* UTF-8 and UTF-16, as chapter 3 of the Unicode Standard defines them. */

#include "core/unicode.h"

#include <string.h>

#define UTF8_MARK "\xEF\xBB\xBF"

enum {
    /* Text that was copied from a web page often has these for spaces. */
    NO_BREAK_SPACE = 0xA0,
    FIRST_BYTE_OF_NO_BREAK_SPACE = 0xC2, /* in UTF-8 */

    LINE_SEPARATOR = 0x2028,
    PARAGRAPH_SEPARATOR = 0x2029,

    HIGH_SURROGATES = 0xD800,
    LOW_SURROGATES = 0xDC00,
    SURROGATE_BITS = 10,
};

/* The least character that takes so many bytes of UTF-8. */
static const uint32_t least_of_length[] = {[2] = 0x80, [3] = 0x800, [4] = 0x10000};

static bool is_surrogate(uint32_t code)
{
    return code >= HIGH_SURROGATES && code < LOW_SURROGATES + (1 << SURROGATE_BITS);
}

uint32_t character_at(const char *text, size_t *length)
{
    const uint8_t *bytes = (const uint8_t *)text;

    *length = 1;

    if (bytes[0] < 0x80)
        return bytes[0];

    if (bytes[0] < 0xC0 || bytes[0] >= 0xF8)
        return NO_CHARACTER;

    size_t claimed = 2 + (size_t)(bytes[0] >= 0xE0) + (size_t)(bytes[0] >= 0xF0);
    uint32_t character = bytes[0] & (0x7FU >> claimed);

    for (size_t i = 1; i < claimed; i++) {
        if (!continues_character(text[i]))
            return NO_CHARACTER;

        character = character << 6 | (bytes[i] & 0x3FU);
    }

    if (character < least_of_length[claimed] || character >= NO_CHARACTER || is_surrogate(character))
        return NO_CHARACTER;

    *length = claimed;
    return character;
}

static bool is_printable(uint32_t character)
{
    bool is_control = character < ' ' || (character >= 0x7F && character < NO_BREAK_SPACE);

    return !is_control && character != LINE_SEPARATOR && character != PARAGRAPH_SEPARATOR &&
           character != NO_CHARACTER;
}

void make_printable(char *text, const char *unwanted, char stand_in)
{
    size_t length = 0;

    for (const char *next = text; *next; next += length) {
        if (is_printable(character_at(next, &length)) && !strchr(unwanted, *next)) {
            memmove(text, next, length);
            text += length;
        } else {
            *text++ = stand_in;
        }
    }

    *text = '\0';
}

bool is_utf16(const uint8_t *bytes, size_t size)
{
    return size >= 2 && (memcmp(bytes, "\xFF\xFE", 2) == 0 || memcmp(bytes, "\xFE\xFF", 2) == 0);
}

/* For a character beyond ASCII. */
static char *put_utf8(char *out, uint32_t character)
{
    size_t length = 2 + (size_t)(character >= least_of_length[3]) + (size_t)(character >= least_of_length[4]);

    for (size_t i = length - 1; i > 0; i--, character >>= 6)
        out[i] = (char)(0x80 | (character & 0x3F));

    out[0] = (char)(0xFF00U >> length | character);
    return out + length;
}

static uint32_t utf16_unit(const uint8_t *bytes, size_t at)
{
    bool is_big_endian = bytes[0] == 0xFE;

    return bytes[at + is_big_endian] + 256U * bytes[at + !is_big_endian];
}

static uint32_t take_utf16(const uint8_t *bytes, size_t size, size_t *at)
{
    uint32_t first = utf16_unit(bytes, *at);

    *at += 2;

    if (!is_surrogate(first))
        return first;

    uint32_t second = *at + 2 <= size ? utf16_unit(bytes, *at) : 0;

    if (first >= LOW_SURROGATES || second < LOW_SURROGATES || !is_surrogate(second))
        return REPLACEMENT_CHARACTER;

    *at += 2;
    return least_of_length[4] + ((first - HIGH_SURROGATES) << SURROGATE_BITS) + (second - LOW_SURROGATES);
}

size_t decode_text(const uint8_t *bytes, size_t size, char *text)
{
    bool is_wide = is_utf16(bytes, size);
    bool is_marked = size >= strlen(UTF8_MARK) && memcmp(bytes, UTF8_MARK, strlen(UTF8_MARK)) == 0;
    char *out = text;
    uint32_t previous = 0;

    for (size_t at = is_wide ? 2 : is_marked * strlen(UTF8_MARK); at + is_wide < size;) {
        uint32_t code = is_wide ? take_utf16(bytes, size, &at) : bytes[at++];

        if (code == NO_BREAK_SPACE && (is_wide || previous == FIRST_BYTE_OF_NO_BREAK_SPACE)) {
            out -= !is_wide;
            code = ' ';
        }

        if (is_wide && code >= 0x80)
            out = put_utf8(out, code);
        else if (code != '\n' || previous != '\r')
            *out++ = (char)(code == '\r' ? '\n' : code);

        previous = code;
    }

    while (out > text && out[-1] == END_OF_TEXT)
        out--;

    *out = '\0';
    return (size_t)(out - text);
}
