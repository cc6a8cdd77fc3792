/* How things move, as far as a client knows: each coasts on from the last that was heard of it. A thing's
   motion and its geometry travel apart, so either may come first. Times are in ticks. */

#ifndef RULES_CLIENT_TRACKS_H
#define RULES_CLIENT_TRACKS_H

#include "core/arena.h"
#include "rules/client/easing.h"
#include "rules/matter/matter.h"
#include "rules/protocol/snapshots.h"

typedef struct track {
    thing_motion motion;
    double tick;     /* of that motion */
    easing rest;     /* about its centre of mass */
    double shown_at; /* 0 if it never was */
} track;

typedef struct timed_motion {
    uint32_t tick;
    thing_motion news;
} timed_motion;

/* Start it as `(tracks){.lists.memory = heap}`, and end it by destroying that arena. */
typedef struct tracks {
    arena lists;
    LIST_OF(track) known; /* in ascending order of id */
    LIST_OF(timed_motion) waiting;
    double now;
} tracks;

scree_status tracks_hear(tracks *all, const snapshot *news);

/* Once a tick. */
scree_status tracks_advance(tracks *all, double now);

/* NULL if nothing is known. It is valid until the tracks next change. */
track *tracks_find(const tracks *all, thing_id id);

/* A new piece starts as a part of what it came from, which is shown as `parent` says. */
scree_status tracks_branch(tracks *all, const lump *piece, const track *parent);

void tracks_forget(tracks *all, thing_id id);

thing_motion track_motion(const track *path, double tick);

/* Of the thing's frame. */
placement track_shown_place(const track *path, double tick);

#endif
