/* The blocks that a context keeps for reuse, taken from it so that its next allocations can be refused. */

#ifndef SUPPORT_HOARD_H
#define SUPPORT_HOARD_H

#include "support/allocator.h"

/* Zeroed is empty. */
typedef struct hoard {
    struct hoard *next;
} hoard;

/* Leaves the allocator lending, and with no refusals counted. */
void hoard_cached_blocks(hoard *taken, scree_context *context, test_allocator *allocator);
void hoard_release(hoard *taken);

#endif
