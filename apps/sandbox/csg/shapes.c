/* A brush is made around its own origin and placed by its transform, which is all that the editor changes. */

#include "sandbox/csg/shapes.h"

#include "core/trig.h"

enum {
    ARCH_SEGMENTS = 12,
    ARCH_POINTS = 2 * (ARCH_SEGMENTS + 3),
    LEAST_ROUND_SEGMENTS = 12,
    MOST_ROUND_SEGMENTS = 32,
};

static const struct {
    const char *name;
    int32_t shape;
} forms[FORM_COUNT] = {
    [FORM_BOX] = {"box", SCREE_BRUSH_BOX},
    [FORM_ARCH] = {"arch", SCREE_BRUSH_HULL},
    [FORM_CYLINDER] = {"cylinder", SCREE_BRUSH_CYLINDER},
    [FORM_SPHERE] = {"sphere", SCREE_BRUSH_SPHERE},
    [FORM_WEDGE] = {"wedge", SCREE_BRUSH_WEDGE},
    [FORM_CONE] = {"cone", SCREE_BRUSH_CONE},
};

const char *form_name(brush_form form)
{
    return forms[form].name;
}

static void outline_arch(vec3 size, vec3 points[ARCH_POINTS])
{
    double radius = size.x / 2, rise = lesser(radius, size.y);

    for (int end = -1; end <= 1; end += 2) {
        double z = end * size.z / 2;

        *points++ = (vec3){-radius, 0, z};
        *points++ = (vec3){radius, 0, z};

        for (int i = 0; i <= ARCH_SEGMENTS; i++) {
            scree_vec2 around = unit_vector(0.5 * i / ARCH_SEGMENTS);

            *points++ = (vec3){radius * around.x, size.y - rise + rise * around.y, z};
        }
    }
}

/* Wider shapes get more, in fours. */
static uint32_t segments_around(double width)
{
    return (uint32_t)lesser(LEAST_ROUND_SEGMENTS + 4 * floor(width), MOST_ROUND_SEGMENTS);
}

uint64_t add_planned_brush(scree_world *level, const brush_plan *plan, scree_error *error)
{
    static const uint32_t volumes[] = {
        [ROLE_SOLID] = SCREE_VOLUME_SOLID, [ROLE_AIR] = SCREE_VOLUME_AIR, [ROLE_FLOOD] = SCREE_VOLUME_WATER};

    vec3 size = plan->size, arch[ARCH_POINTS];
    scree_brush_desc desc = {.shape = forms[plan->form].shape,
                             .box = {{-size.x / 2, 0, -size.z / 2}, {size.x / 2, size.y, size.z / 2}},
                             .segments = segments_around(size.x),
                             .action = plan->role == ROLE_FLOOD ? SCREE_BRUSH_CONVERT : SCREE_BRUSH_FILL,
                             .volume = volumes[plan->role],
                             .time = plan->time,
                             .material = plan->material};
    brush_frame frame = frame_turned(frame_of_brush(&desc), (vec3){0}, (vec3){0, 1, 0}, plan->turns);

    /* A face may have a material whose number is too high for a brush. */
    scree_face_style style = {.material = plan->material};

    if (plan->material >= SCREE_MAX_MATERIALS) {
        desc.material = 0;
        desc.styles = &style;
        desc.style_count = 1;
    }

    if (plan->form == FORM_ARCH) {
        outline_arch(size, arch);
        desc.points = arch;
        desc.count = ARCH_POINTS;
    }

    frame.origin = plan->foot;
    set_brush_frame(&desc, &frame);
    return scree_brush_add(level, &desc, error);
}

static vec3 column_of(const double rows[12], int column)
{
    return (vec3){rows[column], rows[4 + column], rows[8 + column]};
}

brush_frame frame_of_brush(const scree_brush_desc *desc)
{
    const double *rows = desc->transform;

    if (taxicab_norm(column_of(rows, 0)) == 0)
        return (brush_frame){.axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};

    return (brush_frame){{column_of(rows, 0), column_of(rows, 1), column_of(rows, 2)}, column_of(rows, 3)};
}

void set_brush_frame(scree_brush_desc *desc, const brush_frame *frame)
{
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            desc->transform[4 * row + column] =
                component(column < 3 ? frame->axes[column] : frame->origin, row);
}

/* Rodrigues' formula. */
static vec3 turned(vec3 v, vec3 axis, scree_vec2 angle)
{
    vec3 along = scaled(axis, dot(axis, v));
    return plus(along, plus(scaled(minus(v, along), angle.x), scaled(cross(axis, v), angle.y)));
}

brush_frame frame_turned(brush_frame frame, vec3 pivot, vec3 axis, double turns)
{
    scree_vec2 angle = unit_vector(turns);

    for (int i = 0; i < 3; i++)
        frame.axes[i] = turned(frame.axes[i], axis, angle);

    frame.origin = plus(pivot, turned(minus(frame.origin, pivot), axis, angle));
    return frame;
}

static vec3 stretched(vec3 v, vec3 direction, double factor)
{
    return plus(v, scaled(direction, dot(v, direction) * (factor - 1)));
}

brush_frame frame_stretched(brush_frame frame, vec3 pivot, vec3 direction, double factor)
{
    for (int i = 0; i < 3; i++)
        frame.axes[i] = stretched(frame.axes[i], direction, factor);

    frame.origin = plus(pivot, stretched(minus(frame.origin, pivot), direction, factor));
    return frame;
}
