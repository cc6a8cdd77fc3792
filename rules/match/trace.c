/* Things are left to the physics' casts. A ship is tested in its own moving frame. */

#include "rules/match/trace.h"

/* Things stand still while they are tested. So a moving point is traced from a little way back, or a rock
   that flies at it could swallow it between two ticks. */
#define LOOK_BACK 1.5

/* The share of the path at which it enters a ball around the origin; over 1 if it does not. */
static double share_to_ball(vec3 from, vec3 path, double radius)
{
    double outside = dot(from, from) - radius * radius, closing = -dot(from, path);
    double discriminant = closing * closing - dot(path, path) * outside;

    if (outside <= 0)
        return 0;

    return closing > 0 && discriminant >= 0 ? outside / (closing + sqrt(discriminant)) : INFINITY;
}

/* The share of the path likewise. */
static double find_thing(const match *game, const trace *line, trace_hit *hit)
{
    vec3 direction = unit(line->path), back = scaled(direction, line->seconds > 0 ? LOOK_BACK : 0);
    placement start = {minus(line->from, back), NO_ROTATION};
    vec3 path = plus(line->path, back);
    body_hit met;
    body_info body;

    if (line->probe ? !simulation_cast_shape(game->physics, line->probe, &start, path, ONLY_ROCKS, &met, NULL)
                    : !simulation_cast_ray(game->physics, start.position, path, ONLY_ROCKS, &met, NULL))
        return INFINITY;

    body_get_info(game->physics, met.body, &body);
    *hit = (trace_hit){.ship = NO_SHIP,
                       .thing = (thing_id)body.tag,
                       .at = plus(start.position, scaled(path, met.share)),
                       .normal = met.share > 0 ? met.normal : scaled(direction, -1)};

    return lesser(dot(minus(hit->at, line->from), direction) / length_of(line->path), 1);
}

bool find_first_hit(const match *game, const trace *line, trace_hit *hit)
{
    double nearest = find_thing(game, line, hit);

    for (int32_t i = 0; i < MOST_SHIPS; i++) {
        const ship_state *ship = &game->state.ships[i];

        if (!is_enemy_of(ship, line->owner))
            continue;

        vec3 from = minus(line->from, ship->at.position);
        vec3 path = minus(line->path, scaled(ship->velocity, line->seconds));
        double share = share_to_ball(from, path, ship->radius + line->margin);

        if (share <= 1 && share < nearest) {
            nearest = share;
            *hit = (trace_hit){.ship = i,
                               .at = plus(line->from, scaled(line->path, share)),
                               .normal = unit(plus(from, scaled(path, share)))};
        }
    }

    return nearest <= 1;
}
