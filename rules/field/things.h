/* The field's own records, and the table of its things. */

#ifndef RULES_FIELD_THINGS_H
#define RULES_FIELD_THINGS_H

#include "core/arena.h"
#include "core/random.h"
#include "physics/adapter/piece_frame.h"
#include "rules/field/field.h"

/* What only the field knows of a thing. */
typedef struct thing_notes {
    vec3 origin; /* of its body, in its frame */

    /* Things of one family pass through each other. A new piece is of that of what it came from, and starts
       its own once it is clear of them all. */
    thing_id family;
    bool is_grit;

    double damage;
    bool is_doomed; /* it waits for its turn to shatter */
    vec3 weak_spot; /* from which it will, in its frame */
    int32_t culprit;

    uint32_t ticks_left; /* of debris */
} thing_notes;

typedef LIST_OF(blow) blow_list;

struct field {
    scree_context *context;
    field_desc desc;
    simulation *physics;
    match_state *state;
    matter *stuff;
    random_stream dice;

    arena lists; /* which only grow */
    LIST_OF(thing_state) things;
    LIST_OF(thing_notes) notes; /* one for each thing */
    blow_list dealt, last_dealt;

    uint32_t age;       /* in updates */
    bool has_shattered; /* since the last one */
};

/* Pointers to things and notes are valid until the next blow. NULL for an id that has none. */
thing_state *find_thing(const field *rocks, thing_id id);

/* Its id is above all others. Returns NULL for want of memory. */
thing_state *append_thing(field *rocks, const thing_state *thing, const thing_notes *notes);

/* Its body goes with it. */
void erase_thing(field *rocks, thing_state *thing);

/* Where a thing's frame is now, and how it moves. */
piece_frame frame_of_thing(const field *rocks, const thing_state *thing);

/* Copies all but the frame's place from the body. */
void read_motion(const field *rocks, thing_state *thing);

/* Brings each thing to where its body has got to. */
void follow_bodies(field *rocks);

/* Evenly spread in the ball of radius 1. */
vec3 roll_in_ball(field *rocks);

static inline thing_notes *notes_of(const field *rocks, const thing_state *thing)
{
    return &rocks->notes.items[thing - rocks->things.items];
}

static inline bool is_debris(const thing_state *thing)
{
    return thing->kind != THING_ASTEROID && thing->kind != THING_STATION;
}

#endif
