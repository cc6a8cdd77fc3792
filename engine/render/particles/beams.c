/* A bolt is one beam and a tube light. A trail is a beam between each two of its points. */

#include "render/particles/beams.h"

#include "core/random.h"
#include "render/lights/light_list.h"
#include "render/particles/effect_list.h"
#include "render/particles/flaws.h"
#include "render/particles/glow_light.h"
#include "render/particles/tints.h"

#define USUAL_BOLT_RADIUS 0.1
#define USUAL_TRAIL_WIDTH 0.2

/* A bolt gives as much light as would a strip of its colour that is this many radii wide. */
#define SHINING_WIDTH 8.0

/* Of a trail's width, at its last point. */
#define LAST_WIDTH 0.3

const char *flaw_in_bolt(const bolt_desc *bolt)
{
    if (!bolt)
        return "no bolt";
    if (!vec3_is_finite(bolt->tail) || !vec3_is_finite(bolt->head))
        return "a point that is not finite";
    if (!is_amount(length_of(minus(bolt->head, bolt->tail))))
        return "a bolt that is longer than 1e9";
    if (!is_amount(bolt->radius) || !is_amount(bolt->light_reach))
        return "a radius or reach" NOT_AN_AMOUNT;

    return is_color(bolt->color) ? NULL : "a colour" NOT_AN_AMOUNT;
}

const char *flaw_in_trail(const trail_desc *trail)
{
    if (!trail || (!trail->points && trail->point_count > 0))
        return "no trail or no points";
    if (!is_amount(trail->width))
        return "a width" NOT_AN_AMOUNT;

    for (uint32_t i = 0; i < trail->point_count; i++) {
        if (!vec3_is_finite(trail->points[i]))
            return "a point that is not finite";
    }

    return is_color(trail->color) ? NULL : "a colour" NOT_AN_AMOUNT;
}

static void add_bolt_light(render_frame *frame, const bolt_desc *bolt, double radius)
{
    vec3 span = minus(bolt->head, bolt->tail);
    light_desc light = light_of_glow(bolt->color, SHINING_WIDTH * radius * (length_of(span) + 2 * radius));

    light.at = bolt->tail;
    light.span = span;
    light.radius = radius;
    light.reach = bolt->light_reach != 0 ? bolt->light_reach : light.reach;
    light_list_add(frame, &light);
}

scree_status add_bolt(render_frame *frame, const bolt_desc *bolt)
{
    if (!frame_uses(frame, TECHNIQUE_BOLTS) || is_black(bolt->color))
        return SCREE_OK;

    double radius = bolt->radius != 0 ? bolt->radius : USUAL_BOLT_RADIUS;
    beam_record beam = {.from = narrow(minus(bolt->head, frame->camera.at)),
                        .from_radius = (float)radius,
                        .to = narrow(minus(bolt->tail, frame->camera.at)),
                        .to_radius = (float)radius,
                        .color = bolt->color,
                        .seed = (float)random_between(&(random_stream){bolt->seed}, 0, 1),
                        .is_bolt = true};

    add_bolt_light(frame, bolt, radius);
    return effect_list_add_beam(frame, &beam);
}

/* `left` falls from 1 at the first point to 0 at the last. */
static float trail_radius_at(const trail_desc *trail, double left)
{
    double width = trail->width != 0 ? trail->width : USUAL_TRAIL_WIDTH;

    return (float)(width / 2 * (LAST_WIDTH + (1 - LAST_WIDTH) * left));
}

scree_status add_trail(render_frame *frame, const trail_desc *trail)
{
    if (!frame_uses(frame, TECHNIQUE_PARTICLES) || is_black(trail->color))
        return SCREE_OK;

    for (uint32_t i = 1; i < trail->point_count; i++) {
        vec3 from = trail->points[i - 1], to = trail->points[i];
        double step = 1.0 / (trail->point_count - 1), left = 1 - i * step;
        beam_record beam = {.from = narrow(minus(from, frame->camera.at)),
                            .from_radius = trail_radius_at(trail, left + step),
                            .to = narrow(minus(to, frame->camera.at)),
                            .to_radius = trail_radius_at(trail, left),
                            .color = trail->color,
                            .from_strength = (float)(left + step),
                            .to_strength = (float)left};

        if (largest_magnitude(minus(to, from)) > 0)
            TRY(effect_list_add_beam(frame, &beam));
    }

    return SCREE_OK;
}
