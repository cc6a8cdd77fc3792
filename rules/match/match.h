/* A match: a simulation in fixed ticks, from the pilots' controls to a state and events. The same calls give
   the same bits on any machine and thread count. It treats bots and players alike. */

#ifndef RULES_MATCH_MATCH_H
#define RULES_MATCH_MATCH_H

#include "rules/field/field.h"

typedef struct match match;

/* Zeroed is empty space, with no end. */
typedef struct match_desc {
    uint64_t seed;
    uint32_t asteroid_count;
    bool has_station;
    uint32_t kills_to_win, seconds; /* 0 for no such end */
    uint32_t round;                 /* only to be shown */
} match_desc;

/* The full game, by the tuning. */
static inline match_desc usual_match(uint64_t seed)
{
    return (match_desc){seed, ASTEROID_COUNT, true, KILLS_TO_WIN, MATCH_SECONDS, 0};
}

/* The shipyard must outlive it. Returns NULL on failure. Destroying accepts NULL. */
match *match_create(scree_context *context, const match_desc *desc, const shipyard *yard, scree_error *error);
void match_destroy(match *game);

/* Gives a pilot the first free place, and a ship somewhere free. Returns the place, or NO_SHIP on failure. */
int32_t match_join(match *game, faction which, const char *name, scree_error *error);
void match_leave(match *game, int32_t ship);

/* Takes a pilot's ship away, with no wreck and no score. The next costs the ore and the wait of a lost one.
 */
void match_forfeit_ship(match *game, int32_t ship);

/* From the pilot's next life on. It may be of the other side. */
scree_status match_choose_faction(match *game, int32_t ship, faction which, scree_error *error);

/* Sets what the scoreboard says of a pilot. It ignores an empty place. */
void match_label_pilot(match *game, int32_t ship, bool is_bot, uint16_t ping);

/* One tick, with controls for each of the MOST_SHIPS places. After the end all drifts on, and nothing counts.
 */
scree_status match_step(match *game, const ship_controls *controls, scree_error *error);

/* It stays where it is, for as long as the match does. */
const match_state *match_get_state(const match *game);

uint64_t match_hash(const match *game);

/* The same without the library's hashes of geometry, which change with its save format, so this one can be
   kept. Geometry counts through what it does: where things' centres lie, and how bodies move. */
uint64_t match_course_hash(const match *game);

/* To set a scene, between ticks. A ship that is put beyond a tether's length comes free of it. */
field *match_field(match *game);
scree_status match_place_ship(match *game, int32_t ship, const body_state *motion, scree_error *error);

#endif
