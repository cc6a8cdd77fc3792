/* Flattens curves into equal steps of their parameter. A chord over a step h strays at most h^2 / 8 times
   the curve's second derivative, which gives the number of steps. */

#include "io/svg/pen.h"

#include "core/trig.h"

#include <math.h>

enum {
    MOST_STEPS = 1024,

    /* A curve that is small on its page still keeps its form: chords stray at most its size over this. */
    FINENESS = 256,
};

affine affine_turn(double degrees)
{
    scree_vec2 axis = unit_vector(degrees / 360);

    return (affine){axis.x, axis.y, -axis.y, axis.x, 0, 0};
}

static scree_vec2 affine_apply(affine transform, scree_vec2 point)
{
    return (scree_vec2){transform.a * point.x + transform.c * point.y + transform.e,
                        transform.b * point.x + transform.d * point.y + transform.f};
}

/* The transform of a difference between points. */
static scree_vec2 affine_carry(affine transform, double x, double y)
{
    return (scree_vec2){transform.a * x + transform.c * y, transform.b * x + transform.d * y};
}

affine affine_compose(affine outer, affine inner)
{
    scree_vec2 x_axis = affine_carry(outer, inner.a, inner.b);
    scree_vec2 y_axis = affine_carry(outer, inner.c, inner.d);
    scree_vec2 origin = affine_apply(outer, (scree_vec2){inner.e, inner.f});

    return (affine){x_axis.x, x_axis.y, y_axis.x, y_axis.y, origin.x, origin.y};
}

static double carried_length(affine transform, double x, double y)
{
    scree_vec2 carried = affine_carry(transform, x, y);

    return sqrt(carried.x * carried.x + carried.y * carried.y);
}

static uint32_t step_count(const pen *tip, double second_derivative, double size)
{
    double steps = ceil(sqrt(second_derivative / (8 * fmin(tip->tolerance, size / FINENESS))));

    return steps > 1 ? (uint32_t)fmin(steps, MOST_STEPS) : 1;
}

scree_status pen_move_to(pen *tip, scree_vec2 to)
{
    TRY(drawing_end_ring(tip->art));
    return pen_line_to(tip, to);
}

scree_status pen_line_to(pen *tip, scree_vec2 to)
{
    tip->at = to;
    return drawing_add_point(tip->art, affine_apply(tip->transform, to));
}

static double bend_at(const pen *tip, scree_vec2 a, scree_vec2 b, scree_vec2 c)
{
    return carried_length(tip->transform, a.x - 2 * b.x + c.x, a.y - 2 * b.y + c.y);
}

static scree_vec2 blend(scree_vec2 from, scree_vec2 to, double share)
{
    return (scree_vec2){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}

scree_status pen_cubic_to(pen *tip, scree_vec2 first, scree_vec2 second, scree_vec2 to)
{
    scree_vec2 from = tip->at;
    double bend = fmax(bend_at(tip, from, first, second), bend_at(tip, first, second, to));
    double size = fmax(bend, carried_length(tip->transform, to.x - from.x, to.y - from.y));
    uint32_t steps = step_count(tip, 6 * bend, size);

    for (uint32_t i = 1; i < steps; i++) {
        double t = (double)i / steps;
        scree_vec2 middle = blend(first, second, t);
        scree_vec2 early = blend(blend(from, first, t), middle, t);
        scree_vec2 late = blend(middle, blend(second, to, t), t);

        TRY(pen_line_to(tip, blend(early, late, t)));
    }

    return pen_line_to(tip, to);
}

scree_status pen_quadratic_to(pen *tip, scree_vec2 control, scree_vec2 to)
{
    return pen_cubic_to(tip, blend(tip->at, control, 2.0 / 3), blend(to, control, 2.0 / 3), to);
}

/* Draws part of the unit circle under the transform `ellipse`, without its ends. Angles are in turns. */
static scree_status draw_ellipse(pen *tip, affine ellipse, double start, double sweep)
{
    affine whole = affine_compose(tip->transform, ellipse);
    double radius = fmax(carried_length(whole, 1, 0), carried_length(whole, 0, 1));
    double radians = sweep * RADIANS_PER_TURN;
    uint32_t steps = step_count(tip, radius * radians * radians, radius);

    for (uint32_t i = 1; i < steps; i++)
        TRY(pen_line_to(tip, affine_apply(ellipse, unit_vector(start + sweep * i / steps))));

    return SCREE_OK;
}

/* Finds the centre in the space where the ellipse is the unit circle and the chord's middle is the origin. */
scree_status pen_arc_to(pen *tip, const pen_arc *arc)
{
    scree_vec2 middle = blend(tip->at, arc->to, 0.5);
    scree_vec2 half = affine_carry(affine_turn(-arc->degrees), arc->to.x - middle.x, arc->to.y - middle.y);

    half = (scree_vec2){half.x / fabs(arc->radii.x), half.y / fabs(arc->radii.y)};

    double half_length = sqrt(half.x * half.x + half.y * half.y);
    if (half_length == 0 || !isfinite(half_length))
        return pen_line_to(tip, arc->to);

    /* Radii that are too short to span the chord grow until they do. */
    double growth = fmax(half_length, 1);
    double sine = half_length / growth;
    double cosine = sqrt(1 - sine * sine) * (arc->large ? -1 : 1);
    double way = arc->sweep ? 1 : -1;

    scree_vec2 along = {half.x / half_length, half.y / half_length};
    scree_vec2 center = {-along.y * cosine * way, along.x * cosine * way};

    affine ellipse = affine_compose(affine_move(middle.x, middle.y), affine_turn(arc->degrees));
    ellipse = affine_compose(ellipse, affine_scale(fabs(arc->radii.x) * growth, fabs(arc->radii.y) * growth));
    ellipse = affine_compose(ellipse, affine_move(center.x, center.y));

    double start = turns_of(-along.x * sine - center.x, -along.y * sine - center.y);

    TRY(draw_ellipse(tip, ellipse, start, 2 * turns_of(cosine, sine) * way));
    return pen_line_to(tip, arc->to);
}
