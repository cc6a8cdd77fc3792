/* A map's part of a save is its options, and then its tree from the top down (see docs/formats/scree.md).
   Meshes are not saved, since they follow from the chunks. */

#ifndef MAP_SAVE_FORMAT_H
#define MAP_SAVE_FORMAT_H

#include <stdint.h>

/* In place of a leaf's number of edges. */
#define INNER_NODE UINT32_MAX

enum {
    WORDS_PER_EDGE = 5,
    FLAG_NEVER_MERGE = 1,
    FLAG_FIRST_SPLIT_DONE = 2,
};

#endif
