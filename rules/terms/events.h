/* What happened in a tick, for those who draw it, sound it or count it. The rules never read them back. */

#ifndef RULES_TERMS_EVENTS_H
#define RULES_TERMS_EVENTS_H

#include "core/vector.h"

enum {
    NO_SHIP = -1,
    MOST_EVENTS = 256, /* in a tick; later ones are left out */
};

/* `ship` is whom it happens to or who does it, and `other` who is to blame. */
typedef enum event_kind {
    EVENT_FIRED,
    EVENT_TORPEDO_LAUNCHED,
    EVENT_HOOK_THROWN,
    EVENT_HOOK_CAUGHT,
    EVENT_HOOK_RELEASED,
    EVENT_CLOAKED,
    EVENT_UNCLOAKED,
    EVENT_BURST,          /* `amount` is its radius */
    EVENT_BLAST,          /* a torpedo went off; `amount` is its radius */
    EVENT_SHIP_HIT,       /* `amount` is the damage, and `direction` points to where it came from */
    EVENT_CRASH,          /* likewise */
    EVENT_SHIP_DESTROYED, /* `other` is the killer, or NO_SHIP */
    EVENT_SHIP_SPAWNED,
    EVENT_CARVED,    /* `amount` is the crater's radius, and `direction` the surface's normal */
    EVENT_SHATTERED, /* `amount` is the radius of what broke */
    EVENT_CUT_LOOSE, /* `amount` is the radius of what came off */
    EVENT_UPGRADED,  /* `ship` bought it, and `amount` is the upgrade. It has no place */
    EVENT_MATCH_ENDED,
} event_kind;

typedef struct game_event {
    event_kind kind;
    int32_t ship, other;
    vec3 at, direction;
    vec3 velocity; /* of the place */
    double amount;
    uint32_t material; /* that was struck */
} game_event;

typedef struct event_list {
    game_event items[MOST_EVENTS];
    uint32_t count;
} event_list;

/* What a pilot reads, rather than sees or hears. It is worth telling even late. */
static inline bool is_news(const game_event *event)
{
    return event->kind == EVENT_SHIP_DESTROYED || event->kind == EVENT_UPGRADED ||
           event->kind == EVENT_MATCH_ENDED;
}

static inline void add_event(event_list *events, const game_event *event)
{
    if (events->count < MOST_EVENTS)
        events->items[events->count++] = *event;
}

#endif
