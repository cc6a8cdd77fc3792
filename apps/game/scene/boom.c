/* A boom gives way to rock at once, and grows back slowly. */

#include "game/scene/boom.h"

#define REGROWTH_LAG 0.45
#define NEAR_PLANE 0.2

double free_share(const obstacles *around, vec3 from, vec3 path)
{
    const collision_filter rocks = {.ignored_layers = ~(1U << LAYER_ROCKS)};
    double length = length_of(path);
    body_hit hit;

    if (!around->physics || length == 0 ||
        !simulation_cast_shape(around->physics, around->probe, &(placement){from, NO_ROTATION}, path, &rocks,
                               &hit, NULL))
        return 1;

    if (hit.share > 0)
        return hit.share;

    /* The probe starts against rock, as in a narrow tunnel, so only a ray can tell the way out. */
    double longer = 1 + CAMERA_CLEARANCE / length;

    if (!simulation_cast_ray(around->physics, from, scaled(path, longer), &rocks, &hit, NULL))
        return 1;

    return within_unit(1 - (1 - hit.share) * longer);
}

void boom_move(camera_boom *boom, const obstacles *around, vec3 pivot, camera_shot wanted)
{
    double room = free_share(around, pivot, minus(wanted.eye, pivot));
    double regrown = boom->reach + (1 - boom->reach) * closing_share(REGROWTH_LAG);

    boom->reach = boom->is_rolling ? lesser(room, regrown) : room;
    wanted.eye = mix(pivot, wanted.eye, boom->reach);

    boom->before = boom->is_rolling ? boom->at : wanted;
    boom->at = wanted;
    boom->is_rolling = true;
}

view_camera boom_camera(const camera_boom *boom, double share)
{
    const camera_shot *before = &boom->before, *at = &boom->at;
    vec3 eye = mix(before->eye, at->eye, share);

    return (view_camera){.at = eye,
                         .forward = direction_of(minus(mix(before->aim, at->aim, share), eye)),
                         .up = mix(before->up, at->up, share),
                         .field_of_view =
                             before->field_of_view + (at->field_of_view - before->field_of_view) * share,
                         .near = NEAR_PLANE};
}

vec3 boom_velocity(const camera_boom *boom)
{
    return scaled(minus(boom->at.eye, boom->before.eye), TICKS_PER_SECOND);
}
