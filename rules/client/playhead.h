/* The moment of the server's match that a client shows. It keeps far enough behind the snapshots that the
   next has nearly always come, and it changes its pace rather than jump. Times are in ticks. */

#ifndef RULES_CLIENT_PLAYHEAD_H
#define RULES_CLIENT_PLAYHEAD_H

#include <stdint.h>

enum {
    USUAL_DELAY = 6,
    LONGEST_GUESS = 15, /* beyond the newest snapshot, where it stops */
};

/* Zeroed has heard nothing. */
typedef struct playhead {
    double shown;    /* never falls */
    double arriving; /* the tick of a snapshot that came just now, on average */
    double jitter;   /* by how much one differs from that, likewise */
    uint32_t newest;
    uint32_t beat; /* stays near `shown`, but rises by just one in nearly every tick */
} playhead;

/* Once a tick, from the first snapshot on, with the tick of the newest so far. */
void playhead_advance(playhead *head, uint32_t newest);

#endif
