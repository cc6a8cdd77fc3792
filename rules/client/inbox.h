/* Messages that wait, in order, for their tick to be shown. */

#ifndef RULES_CLIENT_INBOX_H
#define RULES_CLIENT_INBOX_H

#include "core/heap.h"

typedef struct letter {
    struct letter *next;
    uint32_t tick;
    size_t size;
    uint8_t bytes[];
} letter;

/* Zeroed is empty. */
typedef struct inbox {
    letter *first, *last;
    size_t size;
} inbox;

scree_status inbox_add(inbox *box, heap *memory, uint32_t tick, const void *bytes, size_t size,
                       scree_error *error);

/* The first, if its tick has come; or NULL. Give it to heap_free. */
letter *inbox_take(inbox *box, uint32_t tick);

void inbox_clear(inbox *box);

#endif
