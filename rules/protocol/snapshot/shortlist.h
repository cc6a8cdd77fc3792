/* The most urgent of some items, in order: more than one packet can hold. */

#ifndef RULES_PROTOCOL_SNAPSHOT_SHORTLIST_H
#define RULES_PROTOCOL_SNAPSHOT_SHORTLIST_H

#include <stdint.h>

enum {
    SHORTLIST_LENGTH = 128
};

typedef struct candidate {
    float urgency;
    uint32_t index;
} candidate;

typedef struct shortlist {
    candidate items[SHORTLIST_LENGTH + 1]; /* the last is where one falls off */
    uint32_t count;
} shortlist;

/* Of equals, the earlier stays ahead. */
static inline void shortlist_offer(shortlist *list, uint32_t index, double urgency)
{
    candidate offered = {(float)urgency, index};
    uint32_t place = list->count;

    for (; place > 0 && list->items[place - 1].urgency < offered.urgency; place--)
        list->items[place] = list->items[place - 1];

    list->items[place] = offered;
    list->count += list->count < SHORTLIST_LENGTH;
}

#endif
