/* Handles keep their size in the picture, so their lengths here are shares of their distance from the eye. */

#include "sandbox/csg/gizmo.h"

#include "core/trig.h"

#define ARROW_LENGTH 0.12
#define RING_RADIUS 0.085
#define GRIP 0.012           /* how far a ray may miss a handle */
#define LEAST_SLANT 0.03     /* the sine of the least angle between a ray and what it touches */
#define TURN_STEP (1.0 / 72) /* five degrees */
#define RING_COLOR 0xFFE9A8FFU
#define LIT_COLOR 0xFFFFFFFFU
#define RIM_COLOR 0x11161EC0U

enum {
    RING_SEGMENTS = 48
};

static const vec3 world_axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
static const uint32_t axis_colors[3] = {0xFF5349FF, 0x6FE05AFF, 0x4C9BFFFF};

static handle side_handle(const brush_extent *extent, int index)
{
    vec3 outward = scaled(extent->axes[index / 2], index % 2 ? 1 : -1);
    return (handle){HANDLE_SIDE, index, plus(extent->center, scaled(outward, extent->reach[index / 2])),
                    outward};
}

static vec3 ring_point(vec3 center, double distance, int index)
{
    scree_vec2 around = unit_vector((double)index / RING_SEGMENTS);
    return plus(center, scaled((vec3){around.x, 0, around.y}, RING_RADIUS * distance));
}

/* The point of a line that is nearest to a ray. */
static bool touch_line(vec3 at, vec3 direction, const scree_ray *ray, vec3 *point)
{
    vec3 offset = minus(ray->from, at);
    double cosine = dot(direction, ray->direction), squared_sine = 1 - cosine * cosine;

    if (squared_sine < LEAST_SLANT * LEAST_SLANT)
        return false;

    *point = plus(at, scaled(direction,
                             (dot(offset, direction) - cosine * dot(offset, ray->direction)) / squared_sine));
    return dot(minus(*point, ray->from), ray->direction) > 0;
}

static bool touch_plane(vec3 at, vec3 normal, const scree_ray *ray, vec3 *point)
{
    double slant = dot(normal, ray->direction);

    if (fabs(slant) < LEAST_SLANT)
        return false;

    double distance = dot(minus(at, ray->from), normal) / slant;

    *point = plus(ray->from, scaled(ray->direction, distance));
    return distance > 0;
}

static bool touch(const handle *held, const scree_ray *ray, vec3 *point)
{

    return (held->kind == HANDLE_BODY ? touch_plane : touch_line)(held->at, held->direction, ray, point);
}

/* About the angle between a ray and the way to a point. */
static double miss(const scree_ray *ray, vec3 point)
{
    return length_of(minus(unit(minus(point, ray->from)), ray->direction));
}

static bool grips_arrow(const handle *arrow, double length, const scree_ray *ray)
{
    vec3 point;

    if (!touch(arrow, ray, &point))
        return false;

    double along = greater(0, lesser(dot(minus(point, arrow->at), arrow->direction), length));

    return miss(ray, plus(arrow->at, scaled(arrow->direction, along))) < GRIP;
}

handle find_handle(const brush_extent *extent, const scree_ray *ray)
{
    double distance = length_of(minus(extent->center, ray->from)), least_miss = GRIP;
    handle found = {0};

    for (int i = 0; i < 6; i++) {
        handle side = side_handle(extent, i);

        if (miss(ray, side.at) < least_miss) {
            least_miss = miss(ray, side.at);
            found = side;
        }
    }

    for (int i = 0; i < 3 && !found.kind; i++) {
        handle arrow = {HANDLE_ARROW, i, extent->center, world_axes[i]};

        if (grips_arrow(&arrow, ARROW_LENGTH * distance, ray))
            found = arrow;
    }

    for (int i = 0; i < RING_SEGMENTS && !found.kind; i++)
        if (miss(ray, ring_point(extent->center, distance, i)) < GRIP)
            found = (handle){HANDLE_RING, 0, extent->center, world_axes[1]};

    return found;
}

/* A ring may be seen from its edge, so it is dragged across the picture, as if by its near rim. */
static handle ring_rim(handle ring, const scree_ray *ray)
{
    ring.direction = unit(cross(ray->direction, world_axes[1]));
    return ring;
}

brush_drag begin_drag(const selection *chosen, handle held, const scree_ray *ray)
{
    brush_drag drag = {held.kind == HANDLE_RING ? ring_rim(held, ray) : held,
                       {0, 0, 0},
                       frame_of_brush(&chosen->desc),
                       chosen->extent};

    if (!touch(&drag.held, ray, &drag.first_touch))
        drag.held.kind = NO_HANDLE;

    return drag;
}

static double snapped(double value, double step)
{
    return step * floor(value / step + 0.5);
}

/* The opposite side stays in place. */
static brush_frame pull_side(const brush_drag *drag, double pull, double grid)
{
    const handle *side = &drag->held;
    double length = 2 * drag->first_extent.reach[side->index / 2];
    double wanted = greater(length + snapped(pull, grid), lesser(length, grid));

    return frame_stretched(drag->first_frame, minus(side->at, scaled(side->direction, length)),
                           side->direction, wanted / length);
}

bool follow_drag(const brush_drag *drag, const scree_ray *ray, double grid, brush_frame *frame)
{
    const handle *held = &drag->held;
    vec3 point;

    if (!touch(held, ray, &point))
        return false;

    vec3 way = minus(point, drag->first_touch);
    double along = dot(way, held->direction);

    if (held->kind == HANDLE_RING) {
        double circumference = RADIANS_PER_TURN * RING_RADIUS * length_of(minus(held->at, ray->from));

        *frame = frame_turned(drag->first_frame, held->at, world_axes[1],
                              snapped(along / circumference, TURN_STEP));
    } else if (held->kind == HANDLE_SIDE) {
        *frame = pull_side(drag, along, grid);
    } else {
        *frame = drag->first_frame;
        frame->origin =
            plus(frame->origin, (vec3){snapped(way.x, grid), snapped(way.y, grid), snapped(way.z, grid)});
    }

    return true;
}

static uint32_t color_of(const handle *lit, handle_kind kind, int index, uint32_t usual)
{
    return lit->kind == kind && lit->index == index ? LIT_COLOR : usual;
}

static void draw_arrow(renderer *painter, vec3 from, vec3 way, vec3 eye, uint32_t color)
{
    line_style style = {color, 3, true};
    vec3 tip = plus(from, way), neck = mix(from, tip, 0.84);
    vec3 barb = scaled(unit(cross(way, minus(tip, eye))), 0.06 * length_of(way));

    draw_line(painter, from, tip, &style);
    draw_line(painter, tip, plus(neck, barb), &style);
    draw_line(painter, tip, minus(neck, barb), &style);
}

void draw_gizmo(renderer *painter, const brush_extent *extent, vec3 eye, const handle *lit)
{
    vec3 center = extent->center;
    double distance = length_of(minus(center, eye));
    line_style ring = {color_of(lit, HANDLE_RING, 0, RING_COLOR), 2, true};

    draw_circle(painter, center, world_axes[1], RING_RADIUS * distance, &ring);

    for (int i = 0; i < 3; i++)
        draw_arrow(painter, center, scaled(world_axes[i], ARROW_LENGTH * distance), eye,
                   color_of(lit, HANDLE_ARROW, i, axis_colors[i]));

    for (int i = 0; i < 6; i++) {
        vec3 at = side_handle(extent, i).at;

        draw_dot(painter, at, &(line_style){RIM_COLOR, 11, true});
        draw_dot(painter, at, &(line_style){color_of(lit, HANDLE_SIDE, i, axis_colors[i / 2]), 8, true});
    }
}
