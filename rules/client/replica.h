/* A client's copy of the server's matter. It takes blows in order, compares hashes, and says what to fetch.

   A save comes in the same stream as the blows, and holds all that came before it. So while one is awaited,
   blows are taken as well as they can be, and what differs in the same thing is not news. */

#ifndef RULES_CLIENT_REPLICA_H
#define RULES_CLIENT_REPLICA_H

#include "rules/protocol/messages.h"

enum {
    MOST_FETCHES = 4 /* at a time. If more things differ, all are fetched */
};

typedef struct replica {
    matter *stuff;
    uint64_t hash_checks, desyncs;

    thing_id awaited[MOST_FETCHES + 1]; /* the last may be EVERY_THING */
    uint32_t awaited_count, asked_count;
    uint32_t doubted_since; /* the tick from which the hash of all has differed, or 0 */
} replica;

/* A blow that does not fit the copy has no outcome, and is a desync. It fails only for want of memory. */
scree_status replica_take(replica *copy, const blow *dealt, blow_outcome *outcome, scree_error *error);

void replica_check(replica *copy, const hash_check *check, uint32_t tick);

/* A save of one thing, which is empty if that is gone; or of EVERY_THING. */
scree_status replica_load(replica *copy, thing_id thing, const void *save, size_t size, scree_error *error);

/* Gives each thing to fetch once, and then false. */
bool replica_next_fetch(replica *copy, thing_id *thing);

#endif
