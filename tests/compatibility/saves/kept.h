/* The files that releases wrote, which are never written again. */

#ifndef COMPATIBILITY_KEPT_H
#define COMPATIBILITY_KEPT_H

#include "support/test.h"

/* Give `bytes` to free. */
typedef struct kept_save {
    void *bytes;
    size_t size;
} kept_save;

/* `name` is such as "version-1/map.scree". */
test_path kept_path(const char *name);

/* Checks that the file is a save of this SCREE_KIND_*. */
kept_save read_kept(const char *name, int32_t kind);

/* Checks that loading lost nothing. While the format is the one that the save has, the hash of what was
   loaded is the save's checksum. Frees the save. */
void assert_loaded_whole(kept_save save, uint64_t hash);

/* As its header gives it. */
uint64_t checksum_of(kept_save save);

#endif
