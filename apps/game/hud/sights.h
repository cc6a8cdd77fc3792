/* Where things of the world fall on the display, in its easel's units. Nothing here paints. */

#ifndef GAME_HUD_SIGHTS_H
#define GAME_HUD_SIGHTS_H

#include "game/common/easel.h"
#include "game/common/moment.h"
#include "game/hud/log.h"

/* What the parts of the display paint a frame from. */
typedef struct outlook {
    easel board;
    const moment *now;
    const hud_log *log;
    double time;

    vec3 eye;
    camera_lens lens;

    const ship_state *own; /* NULL with no pilot, and then the rest is zero */
    placement own_at;
    side team;
} outlook;

/* What is out of view is pinned to an oval around the middle, on the side to turn to. */
typedef struct marker {
    bool is_in_view;
    scree_vec2 at;
    scree_vec2 outward; /* from the middle, of length 1 */
    double scale;       /* units a metre, if it is in view */
} marker;

outlook make_outlook(const easel *board, const view_camera *camera, const moment *now, const hud_log *log);

static inline vec3 guns_line(const placement *ship)
{
    return widen(rotatedf(ship->rotation, (vec3f){0, 0, -1}));
}

/* Where to aim a bolt, from a target's place and velocity as the shooter sees them; zero if none can reach.
 */
vec3 lead_of(vec3 offset, vec3 velocity);

/* The side of the screen that a direction leans to, of length 1. For straight ahead or behind it is down. */
scree_vec2 bearing_of(const outlook *seen, vec3 direction);

marker marker_of(const outlook *seen, vec3 point);

/* Of a direction from the pilot's ship, as far off as the crosshair: the two meet when the guns point so. */
marker marker_along(const outlook *seen, vec3 direction);

/* False without a target, or if no bolt can reach it. */
bool find_lead(const outlook *seen, vec3 *lead);

/* Whether the pilot gets a marker and a blip for another ship. */
static inline bool is_marked(const outlook *seen, const ship_state *ship)
{
    return ship != seen->own && is_sensed_by(ship, seen->team);
}

/* From 1 when something happens to 0 when `seconds` have passed. */
static inline double freshness(const outlook *seen, double time, double seconds)
{
    return clamped_share(1 - (seen->time - time) / seconds);
}

/* Whole until its last second. */
static inline easel fading_since(const outlook *seen, double time, double seconds)
{
    return faded_easel(&seen->board, freshness(seen, time, seconds) * seconds);
}

#endif
