/* Checks a light, measures it from the camera, and bounds what it lights by a capsule. */

#include "render/lights/light_record.h"

#include "core/space.h"
#include "core/trig.h"

/* Within these, all that a shader works out fits in a float. */
#define LEAST_REACH 1e-6
#define GREATEST_LENGTH 1e9
#define GREATEST_INTENSITY 1e15
#define GREATEST_DISTANCE 1e15

/* An irradiance, after exposure, at which a light with no reach of its own ends. */
#define DIMMEST 0.01

/* Between the cosines of a spot's two angles. */
#define SHARPEST_EDGE 1e-5

#define HALF_TURN (RADIANS_PER_TURN / 2)

static bool is_from_0_to(double value, double most)
{
    return value >= 0 && value <= most;
}

static bool is_a_spot(const light_desc *light)
{
    return largest_magnitude(light->direction) > 0;
}

static double brightest_channel(linear_color color)
{
    return greater(color.red, greater(color.green, color.blue));
}

const char *flaw_in_light(const light_desc *light)
{
    if (!light)
        return "no light";
    if (!vec3_is_finite(light->at) || !vec3_is_finite(light->direction))
        return "a place or direction that is not finite";

    if (!is_from_0_to(light->intensity.red, GREATEST_INTENSITY) ||
        !is_from_0_to(light->intensity.green, GREATEST_INTENSITY) ||
        !is_from_0_to(light->intensity.blue, GREATEST_INTENSITY))
        return "an intensity that is not from 0 to 1e15";

    if (!is_from_0_to(light->reach, GREATEST_LENGTH) || !is_from_0_to(light->radius, GREATEST_LENGTH) ||
        !is_from_0_to(length_of(light->span), GREATEST_LENGTH))
        return "a reach, radius or span that is not from 0 to 1e9";

    if (!is_from_0_to(light->outer_angle, HALF_TURN) || !is_from_0_to(light->inner_angle, light->outer_angle))
        return "angles that are not in the order 0, inner, outer, pi";

    return is_a_spot(light) && light->outer_angle == 0 ? "a spot with no outer angle" : NULL;
}

static double reach_of(const render_frame *frame, const light_desc *light)
{
    double unaided = sqrt(brightest_channel(light->intensity) * frame->exposure / DIMMEST);

    return greater(light->reach != 0 ? light->reach : lesser(unaided, GREATEST_LENGTH), LEAST_REACH);
}

/* The bound shrinks to the smallest sphere around the lit sector: through its tip if that is narrow, and
   about its rim if it is wide. */
static void narrow_to_cone(const light_desc *light, light_record *record)
{
    vec3 axis = direction_of(light->direction);
    double outer = cos(light->outer_angle), range = record->bound_radius;
    double slope = 1 / greater(cos(light->inner_angle) - outer, SHARPEST_EDGE);

    record->axis = narrow(axis);
    record->cone_slope = (float)slope;
    record->cone_offset = (float)(-outer * slope);

    if (outer <= 0)
        return;

    bool is_narrow = light->outer_angle < HALF_TURN / 4;
    double ahead = is_narrow ? range / (2 * outer) : range * outer;

    record->bound_start = narrow(plus(widen(record->start), scaled(axis, ahead)));
    record->bound_radius = (float)(is_narrow ? ahead : range * sin(light->outer_angle));
}

bool light_record_from(const render_frame *frame, const light_desc *light, light_record *record)
{
    const float share = (float)(1 / HALF_TURN);
    vec3 start = minus(light->at, frame->camera.at), span = light->span;
    double radius = light->radius, reach = reach_of(frame, light);
    linear_color color = light->intensity;

    if (brightest_channel(color) == 0 || !(largest_magnitude(start) < GREATEST_DISTANCE))
        return false;

    if (!frame_uses(frame, TECHNIQUE_AREA_LIGHTS)) {
        start = plus(start, scaled(span, 0.5));
        reach += radius + length_of(span) / 2;
        span = (vec3){0};
        radius = 0;
    }

    *record = (light_record){.start = narrow(start),
                             .radius = (float)radius,
                             .span = narrow(span),
                             .inverse_reach = (float)(1 / reach),
                             .brightness = {color.red * share, color.green * share, color.blue * share},
                             .cone_offset = 1,
                             .bound_start = narrow(start),
                             .bound_radius = (float)(radius + reach)};

    if (is_a_spot(light))
        narrow_to_cone(light, record);

    return true;
}

bool light_may_reach(const light_record *light, const frustum_planes *planes)
{
    for (const scree_plane *side = planes->sides; side < planes->sides + FRUSTUM_SIDES; side++) {
        double furthest = dot(side->normal, widen(light->bound_start)) +
                          greater(dot(side->normal, widen(light->span)), 0) +
                          length_of(side->normal) * light->bound_radius;

        if (furthest < side->offset)
            return false;
    }

    return true;
}

double light_prominence(const light_record *light, vec3 viewer)
{
    vec3 away = minus(plus(widen(light->start), scaled(widen(light->span), 0.5)), viewer);

    return brightest_channel(light->brightness) / (dot(away, away) + LEAST_REACH * LEAST_REACH);
}
