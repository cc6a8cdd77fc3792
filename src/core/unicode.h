/* Characters: taking them from UTF-8, turning a file's bytes into text, and keeping text safe to show. */

#ifndef CORE_UNICODE_H
#define CORE_UNICODE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    REPLACEMENT_CHARACTER = 0xFFFD,
    NO_CHARACTER = 0x110000,
    END_OF_TEXT = 0x1A, /* Ctrl-Z, which DOS editors and `copy a+b` put after the last line */
};

/* Whether a byte of UTF-8 is one of those that follow a character's first. */
static inline bool continues_character(char byte)
{
    return ((uint8_t)byte & 0xC0) == 0x80;
}

/* The character at the start of some UTF-8, and its length. A byte that begins none is NO_CHARACTER. */
uint32_t character_at(const char *text, size_t *length);

/* Puts `stand_in` for each character that would break a line or steer a terminal, for each byte that is not
   UTF-8, and for the ASCII characters in `unwanted`. */
void make_printable(char *text, const char *unwanted, char stand_in);

/* Whether the bytes begin with a byte-order mark of UTF-16. */
bool is_utf16(const uint8_t *bytes, size_t size);

/* The room that decode_text may need for a file of this size. */
static inline size_t decoded_room(const uint8_t *bytes, size_t size)
{
    return (is_utf16(bytes, size) ? size / 2 * 3 : size) + 1;
}

/* UTF-16 becomes UTF-8, and any other extension of ASCII stays as it is. The text has no byte-order mark and
   no final Ctrl-Z, and its lines end with one line feed. Returns its length, which counts any zeros in it. */
size_t decode_text(const uint8_t *bytes, size_t size, char *text);

#endif
