/* It looks past the shoulder of the ship that is nearest to an enemy, and now and then cuts to another. */

#include "game/scene/cinema.h"

#define TAKE_TICKS (11 * TICKS_PER_SECOND)
#define MOURNING_TICKS (5 * TICKS_PER_SECOND / 2)
#define HEADING_LAG 1.8
#define DRIFT_LAG 0.8
#define FIELD_OF_VIEW 0.9

/* From the star, which is thus right of the middle, and clear of a menu. */
#define BACK 24.0
#define ASIDE (-9.0)
#define ABOVE 5.0
#define AIM_DISTANCE 70.0

/* With no ship to follow, it looks into the field from here. */
static const vec3 outlook = {0, 0.15 * FIELD_RADIUS, 1.2 * FIELD_RADIUS};

/* To its nearest enemy, or else to the middle of the field from very far. */
static vec3 way_to_foe(const match_state *state, const ship_state *ship)
{
    vec3 nearest = scaled(unit(ship->at.position), -10 * FIELD_RADIUS);
    bool has_foe = false;

    for (const ship_state *other = state->ships; other < state->ships + MOST_SHIPS; other++) {
        vec3 way = minus(other->at.position, ship->at.position);

        if (other->is_alive && side_of(other->faction) != side_of(ship->faction) &&
            (!has_foe || length_of(way) < length_of(nearest))) {
            nearest = way;
            has_foe = true;
        }
    }

    return length_of(nearest) > 0 ? nearest : scaled(AHEAD, 10 * FIELD_RADIUS);
}

static int32_t busiest_ship(const match_state *state)
{
    int32_t best = NO_SHIP;
    double least = INFINITY;

    for (int32_t i = 0; i < MOST_SHIPS; i++) {
        const ship_state *ship = &state->ships[i];
        double dullness = length_of(way_to_foe(state, ship)) + FIELD_RADIUS * ship->cloak;

        if (ship->is_alive && dullness < least) {
            best = i;
            least = dullness;
        }
    }

    return best;
}

static void cast_star(cinema_camera *cinema, const match_state *state)
{
    int32_t star = busiest_ship(state);

    cinema->cut_tick = state->tick + (star == NO_SHIP ? 1 : TAKE_TICKS);

    if (cinema->boom.is_rolling && star == cinema->star)
        return;

    *cinema = (cinema_camera){.star = star, .cut_tick = cinema->cut_tick, .pivot = outlook};
    cinema->heading = unit(star == NO_SHIP ? scaled(outlook, -1) : way_to_foe(state, &state->ships[star]));
}

/* Never straight up or down, where the picture would spin. */
static vec3 levelled(vec3 heading)
{
    vec3 flat = {heading.x, 0, heading.z};

    flat = length_of(flat) > 0 ? unit(flat) : AHEAD;
    return unit((vec3){flat.x, greater(-0.6, lesser(heading.y, 0.6)), flat.z});
}

static void stay_with_star(cinema_camera *cinema, const match_state *state, const obstacles *around)
{
    const ship_state *star = &state->ships[cinema->star];

    if (star->is_alive) {
        cinema->boom.is_rolling &= distance_between(cinema->pivot, star->before.position) < 1;
        cinema->pivot = star->at.position;
        cinema->velocity = star->velocity;
        cinema->heading =
            unit(mix(cinema->heading, unit(way_to_foe(state, star)), closing_share(HEADING_LAG)));
        return;
    }

    vec3 drift = scaled(cinema->velocity, TICK_SECONDS);

    cinema->pivot = plus(cinema->pivot, scaled(drift, free_share(around, cinema->pivot, drift)));
    cinema->velocity = scaled(cinema->velocity, 1 - closing_share(DRIFT_LAG));

    if (cinema->cut_tick > state->tick + MOURNING_TICKS)
        cinema->cut_tick = state->tick + MOURNING_TICKS;
}

void cinema_follow(cinema_camera *cinema, const match_state *state, const obstacles *around)
{
    if (!cinema->boom.is_rolling || state->tick >= cinema->cut_tick)
        cast_star(cinema, state);

    if (cinema->star != NO_SHIP)
        stay_with_star(cinema, state, around);

    transform stand = {.position = cinema->pivot,
                       .rotation = versor_facing(levelled(cinema->heading), UPWARDS)};

    boom_move(&cinema->boom, around, cinema->pivot,
              (camera_shot){transform_point(&stand, (vec3){ASIDE, ABOVE, BACK}),
                            transform_point(&stand, (vec3){ASIDE / 2, 0, -AIM_DISTANCE}), UPWARDS,
                            FIELD_OF_VIEW});
}
