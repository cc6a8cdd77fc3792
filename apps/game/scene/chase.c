/* The camera's place lags behind the ship's turns and thrust, so the ship swings in the picture and has
   weight. Its aim does not lag, so the middle of the picture is always where the guns point. */

#include "game/scene/chase.h"

#define TURN_LAG 0.11
#define THRUST_LAG 0.35
#define SWAY_SECONDS 0.2 /* the camera is left behind by the speed that it lacks, times this */
#define MOST_SWAY 3.0

#define NARROWEST_VIEW 1.0
#define WIDEST_VIEW 1.14
#define WIDEST_VIEW_SPEED 70.0

#define WRECK_DISTANCE 42.0
#define WRECK_LAG 0.5
#define WRECK_DRIFT_LAG 2.5
#define WRECK_ORBIT_RATE 0.3 /* radians a second */

#define ALARM_LAG 0.22
#define HARDEST_SHAKE 0.016 /* radians */
#define ALARMING_DAMAGE 22.0
#define ALARMING_RADII 5.0 /* a blast is felt this many of its radii away */

static const vec3 seat = {0, 5.4, 17};

static double alarm_of(const game_event *event, int32_t ship, vec3 at)
{
    switch (event->kind) {
    case EVENT_SHIP_HIT:
    case EVENT_CRASH:
        return event->ship == ship ? event->amount / ALARMING_DAMAGE : 0;
    case EVENT_SHIP_DESTROYED:
        return within_unit(1 - distance_between(event->at, at) / (2 * WRECK_DISTANCE));
    case EVENT_BLAST:
    case EVENT_BURST:
    case EVENT_SHATTERED:
        return 0.7 * within_unit(1 - distance_between(event->at, at) / (ALARMING_RADII * event->amount + 1));
    default:
        return 0;
    }
}

static void trail_ship(chase_camera *chase, const ship_state *ship)
{
    versor rotation = transform_of(ship->at).rotation;

    chase->rotation = versor_between(chase->rotation, rotation, closing_share(TURN_LAG));
    chase->velocity = mix(chase->velocity, ship->velocity, closing_share(THRUST_LAG));

    vec3 sway = scaled(minus(chase->velocity, ship->velocity), SWAY_SECONDS);

    chase->pivot = ship->at.position;
    chase->arm = plus(turned(chase->rotation, seat), scaled(sway, 1 / (1 + length_of(sway) / MOST_SWAY)));
    chase->gaze = scaled(turned(rotation, AHEAD), CHASE_AIM_DISTANCE);
}

static void circle_wreck(chase_camera *chase, const obstacles *around)
{
    versor orbit = versor_about(turned(chase->rotation, UPWARDS), WRECK_ORBIT_RATE * TICK_SECONDS);
    vec3 drift = scaled(chase->velocity, TICK_SECONDS);

    /* It looks well ahead, so that the pivot stops in the open. */
    if (free_share(around, chase->pivot, scaled(chase->velocity, WRECK_LAG)) < 1)
        chase->velocity = scaled(chase->velocity, 1 - closing_share(WRECK_LAG / 4));

    chase->pivot = plus(chase->pivot, scaled(drift, free_share(around, chase->pivot, drift)));
    chase->velocity = scaled(chase->velocity, 1 - closing_share(WRECK_DRIFT_LAG));
    chase->arm = turned(orbit, chase->arm);
    chase->arm = mix(chase->arm, scaled(unit(chase->arm), WRECK_DISTANCE), closing_share(WRECK_LAG));
    chase->gaze = scaled(chase->gaze, 1 - closing_share(WRECK_LAG / 3));
}

/* A ship that is further from its last place than it could have flown has been put somewhere else. */
static bool has_jumped(const chase_camera *chase, const ship_state *ship)
{
    return ship->is_alive && (!chase->was_alive || distance_between(chase->pivot, ship->before.position) > 1);
}

void chase_follow(chase_camera *chase, const match_state *state, int32_t ship, const obstacles *around)
{
    const ship_state *followed = &state->ships[ship];

    if (!chase->boom.is_rolling || has_jumped(chase, followed)) {
        *chase = (chase_camera){.rotation = versor_unit(transform_of(followed->at).rotation),
                                .velocity = followed->velocity};
        trail_ship(chase, followed);
    } else if (followed->is_alive) {
        trail_ship(chase, followed);
    } else {
        circle_wreck(chase, around);
    }

    chase->was_alive = followed->is_alive;
    chase->alarm *= 1 - closing_share(ALARM_LAG);

    for (uint32_t i = 0; i < state->events.count; i++)
        chase->alarm = within_unit(chase->alarm + alarm_of(&state->events.items[i], ship, chase->pivot));

    double haste = within_unit(length_of(chase->velocity) / WIDEST_VIEW_SPEED);

    boom_move(&chase->boom, around, chase->pivot,
              (camera_shot){plus(chase->pivot, chase->arm), plus(chase->pivot, chase->gaze),
                            turned(chase->rotation, UPWARDS),
                            NARROWEST_VIEW + (WIDEST_VIEW - NARROWEST_VIEW) * haste * haste});
}

/* From -1 to 1, with no beat that the eye finds. */
static double tremor(double time, double rate)
{
    return 0.6 * sin(rate * time) + 0.4 * sin(1.618 * rate * time + 1);
}

view_camera chase_view(const chase_camera *chase, const moment *now)
{
    view_camera camera = boom_camera(&chase->boom, now->share);
    double time = time_of(now->state, now->share), shake = HARDEST_SHAKE * chase->alarm;
    vec3 right = cross(camera.forward, camera.up);

    camera.forward = plus(camera.forward, plus(scaled(right, shake * tremor(time, 47)),
                                               scaled(camera.up, shake * tremor(time, 59))));
    camera.up = plus(camera.up, scaled(right, shake * tremor(time, 37)));
    return camera;
}
