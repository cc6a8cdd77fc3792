/* Altering the numbers in a text. */

#ifndef FUZZ_SUPPORT_TEXT_NUMBERS_H
#define FUZZ_SUPPORT_TEXT_NUMBERS_H

#include "core/random.h"

#include <scree/base.h>

/* Puts one that lies at some limit in place of another. Returns the new size, or 0 if it finds no number or
 * no room. */
size_t alter_spelled_number(uint8_t *text, size_t size, size_t capacity, random_stream *random);

#endif
