/* Altering a save's bytes so that they still reach its loader. */

#ifndef FUZZ_SUPPORT_SAVE_BYTES_H
#define FUZZ_SUPPORT_SAVE_BYTES_H

#include "core/random.h"

#include <scree/base.h>

/* Puts lengths and checksums right. The save that begins the bytes reaches to their end. Those within it keep
 * their lengths. */
void seal_saves(uint8_t *bytes, size_t size);

/* Takes a word or two for an integer, a float or a double, and moves it a little or to an extreme. Returns
 * false if there are too few. */
bool alter_saved_number(uint8_t *bytes, size_t size, random_stream *random);

#endif
