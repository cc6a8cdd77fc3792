/* Saves that are altered, and have their checksum put right. */

#ifndef SUPPORT_FORGERY_H
#define SUPPORT_FORGERY_H

#include "support/test.h"

/* Adds `change` to one word after the header, or ends the save there if that is 0. `forged` needs room for
   the original. Returns the new size. */
size_t forge_save(const void *save, size_t size, uint64_t word, uint32_t change, void *forged);

#endif
