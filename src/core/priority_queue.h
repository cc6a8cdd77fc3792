/* A binary heap of indices that gives the lowest priority first. */

#ifndef CORE_PRIORITY_QUEUE_H
#define CORE_PRIORITY_QUEUE_H

#include "core/arena.h"
#include "core/error.h"

typedef struct priority_entry {
    double priority;
    uint32_t index;
} priority_entry;

typedef LIST_OF(priority_entry) priority_queue;

static inline scree_status priority_push(priority_queue *queue, double priority, uint32_t index,
                                         arena *scratch)
{
    TRY(LIST_RESERVE(scratch, queue, 1));

    uint32_t place = queue->count++;

    for (; place > 0 && priority < queue->items[(place - 1) / 2].priority; place = (place - 1) / 2)
        queue->items[place] = queue->items[(place - 1) / 2];

    queue->items[place] = (priority_entry){priority, index};
    return SCREE_OK;
}

/* The queue must not be empty. */
static inline uint32_t priority_pop(priority_queue *queue)
{
    priority_entry *items = queue->items;
    uint32_t lowest = items[0].index;
    priority_entry last = items[--queue->count];
    uint32_t place = 0;

    for (uint32_t child = 1; child < queue->count; child = 2 * place + 1) {
        child += child + 1 < queue->count && items[child + 1].priority < items[child].priority;

        if (last.priority <= items[child].priority)
            break;

        items[place] = items[child];
        place = child;
    }

    items[place] = last;
    return lowest;
}

#endif
