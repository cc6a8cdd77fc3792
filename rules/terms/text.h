/* Cutting UTF-8 short. */

#ifndef RULES_TERMS_TEXT_H
#define RULES_TERMS_TEXT_H

#include <string.h>

/* The bytes of the most whole characters that fit in so many. */
static inline size_t length_within(const char *text, size_t room)
{
    size_t length = strlen(text);

    if (length > room)
        for (length = room; length > 0 && ((unsigned char)text[length] & 0xC0) == 0x80;)
            length--;

    return length;
}

#endif
