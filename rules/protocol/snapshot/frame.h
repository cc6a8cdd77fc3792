/* A frame is what one snapshot told, in the very numbers that were sent. Both ends keep the last few, so that
   the next can be told as changes from any that has arrived. */

#ifndef RULES_PROTOCOL_SNAPSHOT_FRAME_H
#define RULES_PROTOCOL_SNAPSHOT_FRAME_H

#include "core/error.h"
#include "rules/protocol/snapshot/records.h"
#include "rules/protocol/snapshots.h"

enum {
    RECEIPT_BITS = 32, /* in an input_packet, besides the newest */
    AGE_BITS = 5,
    FRAMES_KEPT = 1 << AGE_BITS,
    MOST_SHOTS_IN_FRAME = 256, /* more than 16 ships can keep in flight */

    /* The numbers in each kind of record. */
    STANDING_NUMBERS = 32,
    SHIP_NUMBERS = 48,
    SHOT_NUMBERS = 11,
    THING_NUMBERS = 18,
};

typedef struct ship_record {
    int32_t numbers[SHIP_NUMBERS];
} ship_record;

/* It keeps the tick at which it was sent, so that no rounding adds up as it is handed from frame to frame. */
typedef struct shot_record {
    uint32_t id, tick;
    int32_t numbers[SHOT_NUMBERS];
} shot_record;

typedef struct thing_record {
    thing_id id;
    int32_t numbers[THING_NUMBERS];
} thing_record;

typedef struct snapshot_frame {
    uint32_t number; /* from 1 */
    uint32_t tick;

    int32_t standing[STANDING_NUMBERS];
    ship_record ships[MOST_SHIPS];

    shot_record shots[MOST_SHOTS_IN_FRAME]; /* all that the client has, in ascending order of id */
    uint32_t shot_count;

    thing_record things[MOST_MOTIONS]; /* only those in this packet */
    uint32_t thing_count;
} snapshot_frame;

/* Zeroed is empty. */
typedef struct frame_history {
    snapshot_frame frames[FRAMES_KEPT];
    snapshot_frame nothing; /* stays zero: the baseline where there is none */
} frame_history;

/* NULL if it is not kept. */
static inline const snapshot_frame *find_frame(const frame_history *history, uint32_t number)
{
    const snapshot_frame *frame = &history->frames[number % FRAMES_KEPT];

    return number > 0 && frame->number == number ? frame : NULL;
}

static inline double seconds_between(uint32_t earlier_tick, uint32_t later_tick)
{
    return ((double)later_tick - earlier_tick) * TICK_SECONDS;
}

static inline scree_status check_viewer(int32_t ship, scree_error *error)
{
    if (ship < 0 || ship >= MOST_SHIPS)
        return FAIL(error, SCREE_OUT_OF_RANGE, "a match has no ship %d", (int)ship);

    return SCREE_OK;
}

/* What the parts of a snapshot are written from. */
typedef struct frame_draft {
    bit_writer out;
    size_t limit; /* the bit that the present part must not pass */

    const match_state *state;
    int32_t viewer; /* the client's ship */

    const frame_history *history;
    const snapshot_frame *baseline;
    snapshot_frame *frame;
} frame_draft;

/* And what they are read into. */
typedef struct frame_reading {
    bit_reader in;
    int32_t viewer;

    const frame_history *history;
    const snapshot_frame *baseline;
    snapshot_frame *frame;
    snapshot *told;
} frame_reading;

/* Each item of a list follows a 1, and a 0 ends the list. Returns where the item starts. */
static inline size_t begin_item(frame_draft *draft)
{
    put_bits(&draft->out, 1, 1);
    return draft->out.position - 1;
}

/* Takes back what was written from `start` on, unless it fits. */
static inline bool keep_if_it_fits(frame_draft *draft, size_t start)
{
    bool fits = draft->out.position < draft->limit;

    if (!fits)
        draft->out.position = start;

    return fits;
}

static inline void end_list(frame_draft *draft)
{
    put_bits(&draft->out, 0, 1);
}

static inline bool has_next_item(frame_reading *reading)
{
    return take_bits(&reading->in, 1) != 0;
}

static inline double distance_from_viewer(const frame_draft *draft, vec3 place)
{
    return length_of(minus(place, draft->state->ships[draft->viewer].at.position));
}

#endif
