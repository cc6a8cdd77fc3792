/* All that moves, from a server to one client: quantised, as changes from what that client is known to have,
   and nearest things first, until the packet is full. Any packet may be lost. */

#ifndef RULES_PROTOCOL_SNAPSHOTS_H
#define RULES_PROTOCOL_SNAPSHOTS_H

#include "rules/protocol/inputs.h"
#include "rules/terms/state.h"

enum {
    TICKS_PER_SNAPSHOT = 3,
    LARGEST_SNAPSHOT = 1100, /* bytes, so that it is one datagram */
    MOST_MOTIONS = 128,
};

/* A thing's motion as of the snapshot's tick. */
typedef struct thing_motion {
    thing_id id;
    body_state state; /* `at` is of the thing's frame */
    vec3 center;      /* of mass, in the world */
    double fade;
    bool fades_in; /* as a new asteroid does; debris fades out */
} thing_motion;

/* Where a thing is so much later or earlier, if nothing touches it. The writer counts on a client to reckon
   thus, and sends a thing again the sooner, the further this would be off. */
thing_motion reckoned_motion(const thing_motion *motion, double seconds);

typedef struct timed_event {
    uint32_t tick;
    game_event event;
} timed_event;

typedef struct snapshot {
    uint32_t last_input; /* of this client's, that the server had flown by then */

    /* The tick, the scores, the sides, the ships and the shots; no roster, controls, bodies, things or
       events. The client's own ship is fine enough to predict from. A cloaked enemy that is too far away
       to shimmer has a false place, far outside the field. */
    match_state state;

    thing_motion motions[MOST_MOTIONS]; /* some of them */
    uint32_t motion_count;

    /* Oldest first. Each comes once at most, and is tried again for a while if its packet is lost. */
    timed_event events[MOST_EVENTS];
    uint32_t event_count;
} snapshot;

/* The two ends of one client's snapshots in one round. They are NULL on failure. Destroying accepts NULL. */
typedef struct snapshot_writer snapshot_writer;
typedef struct snapshot_reader snapshot_reader;

snapshot_writer *snapshot_writer_create(scree_context *context, uint32_t round, int32_t ship,
                                        scree_error *error);
void snapshot_writer_destroy(snapshot_writer *writer);

/* After every tick, for its events. */
void snapshot_writer_note_tick(snapshot_writer *writer, const match_state *state);

/* False if the packet claims a snapshot that was never written. */
bool snapshot_writer_note_receipts(snapshot_writer *writer, const input_packet *packet);

/* Returns the size, or 0 on failure. */
size_t snapshot_write(snapshot_writer *writer, const match_state *state, uint32_t last_input,
                      uint8_t bytes[LARGEST_SNAPSHOT], scree_error *error);

snapshot_reader *snapshot_reader_create(scree_context *context, uint32_t round, int32_t ship,
                                        scree_error *error);
void snapshot_reader_destroy(snapshot_reader *reader);

/* Gives what the packet held, valid until the next call; or NULL for one that is stale or of another round.
   One that makes no sense is SCREE_BAD_DATA, and changes nothing. */
scree_status snapshot_read(snapshot_reader *reader, const void *bytes, size_t size, const snapshot **read,
                           scree_error *error);

void snapshot_reader_give_receipts(const snapshot_reader *reader, input_packet *packet);

#endif
