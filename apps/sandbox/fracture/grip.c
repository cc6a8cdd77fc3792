/* The spring goes with its body, as when that breaks up, so each use looks whether it is still there. */

#include "sandbox/fracture/grip.h"

#define GRIP_HERTZ 3.0
#define GRIP_ACCELERATION 120.0

scree_status grip_take(grip *hold, simulation *sim, const body_hit *hit, vec3 eye, scree_error *error)
{
    body_info body;

    if (!body_get_info(sim, hit->body, &body) || body.kind != BODY_DYNAMIC)
        return SCREE_OK;

    joint_destroy(sim, hold->spring);
    hold->distance = length_of(minus(hit->point, eye));
    hold->spring =
        spring_create(sim, &(spring_desc){hit->body, hit->point, GRIP_HERTZ, GRIP_ACCELERATION}, error);
    return error->code;
}

scree_status grip_follow(grip *hold, simulation *sim, const scree_ray *ray, bool is_held, scree_error *error)
{
    joint_info joint;

    if (!is_held || !joint_get_info(sim, hold->spring, &joint)) {
        joint_destroy(sim, hold->spring);
        hold->spring = 0;
        return SCREE_OK;
    }

    /* A target under the floor slides along it instead. */
    double to_floor = ray->direction.y < 0 && ray->from.y > 0 ? ray->from.y / -ray->direction.y : INFINITY;

    return spring_set_target(
        sim, hold->spring, plus(ray->from, scaled(ray->direction, lesser(hold->distance, to_floor))), error);
}

void draw_grip(renderer *painter, const grip *hold, const simulation *sim)
{
    joint_info joint;

    if (!joint_get_info(sim, hold->spring, &joint))
        return;

    draw_line(painter, joint.ends[0], joint.ends[1], &(line_style){.width = 2, .on_top = true});
    draw_dot(painter, joint.ends[0], &(line_style){.width = 8, .on_top = true});
}
