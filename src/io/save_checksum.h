/* What ties a file beside a save to that save. The hash of what was loaded would not do, since it changes
   with the format's version. */

#ifndef IO_SAVE_CHECKSUM_H
#define IO_SAVE_CHECKSUM_H

#include "core/save.h"

/* Of a save that has been checked. It ends the header. */
static inline uint64_t checksum_of_save(const void *save)
{
    const uint8_t *checksum = (const uint8_t *)save + SAVE_HEADER_SIZE - sizeof(uint64_t);

    return load_long(&(save_reader){.next = checksum, .words_left = 2});
}

#endif
