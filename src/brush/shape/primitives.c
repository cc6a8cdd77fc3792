/* Each shape is laid out in the cube from -1 to 1, and stretched exactly to its box.

   A round shape is a ring of corners, scaled and lifted along a profile. Only the sines and cosines of those
   two are rounded. So a cone has one apex, a sphere's quads are flat and meet in fours, and shapes of one
   width and depth share their ring. */

#include "brush/shape/primitives.h"

#include "brush/shape/hull.h"
#include "core/space.h"
#include "core/trig.h"

enum {
    DEFAULT_SEGMENTS = 16,

    /* Sines and cosines are whole numbers of 1 / RING_STEPS: as fine as a float, and planes stay small. */
    RING_STEPS = 1 << 24,
};

typedef struct fine_box {
    int64_t min[3], max[3];
} fine_box;

/* On each axis, a coordinate c is (scale c - shift) / divisor in the cube. */
typedef struct box_frame {
    big3 scale, shift;
    big divisor;
} box_frame;

/* The points (u, v) where RING_STEPS (across u + up v) = offset. */
typedef struct outline_side {
    int64_t across, up, offset;
} outline_side;

typedef struct shaping {
    arena *scratch;
    exact_plane_list *planes;
    fine_box box;
    box_frame frame;
    uint32_t segments;
} shaping;

static scree_status check_point(vec3 point, int64_t element, const char *name, scree_error *error)
{
    if (!vec3_is_finite(point))
        return FAIL_AT(error, SCREE_INVALID_ARGUMENT, element, "%s is not finite", name);

    if (largest_magnitude(point) > SCREE_LEVEL_LIMIT)
        return FAIL_AT(error, SCREE_OUT_OF_RANGE, element, "%s lies beyond the level's limit of %d", name,
                       SCREE_LEVEL_LIMIT);

    return SCREE_OK;
}

static scree_status take_box(scree_box given, fine_box *box, scree_error *error)
{
    TRY(check_point(given.min, NO_ELEMENT, "the box's minimum", error));
    TRY(check_point(given.max, NO_ELEMENT, "the box's maximum", error));

    for (int axis = 0; axis < 3; axis++) {
        box->min[axis] = to_fine_steps(component(given.min, axis));
        box->max[axis] = to_fine_steps(component(given.max, axis));

        if (box->min[axis] >= box->max[axis])
            return FAIL(error, SCREE_BAD_DATA, "the box is flat or inside out along %c", "XYZ"[axis]);
    }

    return SCREE_OK;
}

/* In lowest terms, which leaves each plane less to cancel. */
static void frame_box(const fine_box *box, box_frame *frame)
{
    big *terms[] = {&frame->scale.x, &frame->scale.y, &frame->scale.z, &frame->shift.x,
                    &frame->shift.y, &frame->shift.z, &frame->divisor};
    big widths[3], steps = big_from_word(2 * FINE_STEPS);

    for (int axis = 0; axis < 3; axis++)
        widths[axis] = big_from_word(box->max[axis] - box->min[axis]);

    for (int axis = 0; axis < 3; axis++) {
        big other_widths = big_multiply(&widths[(axis + 1) % 3], &widths[(axis + 2) % 3]);
        big sum = big_from_word(box->min[axis] + box->max[axis]);

        *terms[axis] = big_multiply(&other_widths, &steps);
        *terms[3 + axis] = big_multiply(&other_widths, &sum);
        frame->divisor = big_multiply(&other_widths, &widths[axis]);
    }

    big common = frame->divisor;

    for (size_t i = 0; i < COUNT_OF(terms); i++)
        common = big_gcd(&common, terms[i]);

    for (size_t i = 0; i < COUNT_OF(terms); i++)
        *terms[i] = big_divide_exactly(terms[i], &common);
}

/* Takes a plane in the cube. */
static scree_status add_plane(shaping *shape, const plane_integers *given)
{
    const box_frame *frame = &shape->frame;
    big stretched = big_multiply(&given->offset, &frame->divisor);
    big moved = big3_dot(&given->normal, &frame->shift);
    plane_integers placed = {{big_multiply(&given->normal.x, &frame->scale.x),
                              big_multiply(&given->normal.y, &frame->scale.y),
                              big_multiply(&given->normal.z, &frame->scale.z)},
                             big_add(&stretched, &moved)};
    exact_plane plane;

    TRY(plane_from_integers(&placed, shape->scratch, &plane));
    return LIST_PUSH(shape->scratch, shape->planes, plane);
}

/* Takes a bit for each of -X, +X, -Y, +Y, -Z and +Z. */
static scree_status add_box_sides(shaping *shape, uint32_t sides)
{
    for (int side = 0; side < 6; side++) {
        const int64_t *corner = side % 2 ? shape->box.max : shape->box.min;
        exact_plane plane;

        if (!((sides >> side) & 1))
            continue;

        TRY(plane_across_axis(side / 2, side % 2 ? 1 : -1, corner[side / 2], shape->scratch, &plane));
        TRY(LIST_PUSH(shape->scratch, shape->planes, plane));
    }

    return SCREE_OK;
}

enum {
    LEFT_SIDE = 1 << 0,
    BOTTOM_SIDE = 1 << 2,
    TOP_SIDE = 1 << 3,
    ALL_SIDES = (1 << 6) - 1,
};

static scree_status add_wedge(shaping *shape)
{
    plane_integers slope = {{big_from_word(-1), big_from_word(1), big_from_word(0)}, big_from_word(0)};

    TRY(add_plane(shape, &slope));
    return add_box_sides(shape, ALL_SIDES & ~(LEFT_SIDE | TOP_SIDE));
}

/* Of `angle` steps, where `quarter` of them make a quarter turn. Mirrored angles give equal sizes. */
static int64_t cosine(int64_t angle, int64_t quarter)
{
    int64_t folded = (angle < 0 ? -angle : angle) % (4 * quarter);

    if (folded > 2 * quarter)
        folded = 4 * quarter - folded;

    if (folded > quarter)
        return -cosine(2 * quarter - folded, quarter);

    return (int64_t)(unit_vector((double)folded / (double)(4 * quarter)).x * RING_STEPS + 0.5);
}

/* A side of a regular polygon that starts at (1, 0) and runs counter-clockwise. */
static outline_side polygon_side(int64_t side, int64_t side_count)
{
    int64_t from = 4 * side, to = from + 4, quarter = side_count;
    int64_t u = cosine(from, quarter), v = cosine(from - quarter, quarter);
    int64_t across = cosine(to - quarter, quarter) - v, up = u - cosine(to, quarter);

    return (outline_side){across, up, across * u + up * v};
}

static big product(int64_t a, int64_t b)
{
    big first = big_from_word(a), second = big_from_word(b);
    return big_multiply(&first, &second);
}

/* Sweeps a side of the profile, whose coordinates are radius and height, around Y from +X towards -Z. */
static scree_status add_band(shaping *shape, outline_side profile)
{
    int64_t outward = profile.across * RING_STEPS;

    for (uint32_t i = 0; i < shape->segments; i++) {
        outline_side ring = polygon_side(i, shape->segments);
        plane_integers plane = {{product(outward, ring.across * RING_STEPS),
                                 product(profile.up * RING_STEPS, ring.offset),
                                 product(outward, -ring.up * RING_STEPS)},
                                product(profile.offset, ring.offset)};

        TRY(add_plane(shape, &plane));
    }

    return SCREE_OK;
}

/* From the equator to a pole. */
static uint32_t sphere_half_bands(uint32_t segments)
{
    return (segments + 3) / 4;
}

static scree_status add_sphere(shaping *shape)
{
    int64_t half = sphere_half_bands(shape->segments);

    for (int64_t band = -half; band < half; band++)
        TRY(add_band(shape, polygon_side(band, 4 * half)));

    return SCREE_OK;
}

static scree_status add_round_shape(shaping *shape, const scree_brush_desc *desc, scree_error *error)
{
    uint32_t segments = desc->segments ? desc->segments : DEFAULT_SEGMENTS;
    uint32_t caps = desc->shape == SCREE_BRUSH_CYLINDER ? 2 : 1;
    uint64_t face_count = desc->shape == SCREE_BRUSH_SPHERE
                              ? 2 * (uint64_t)sphere_half_bands(segments) * segments
                              : (uint64_t)segments + caps;

    if (segments < 3)
        return FAIL(error, SCREE_OUT_OF_RANGE, "a round shape needs 3 segments or more, not %u", segments);

    if (segments > SCREE_MAX_BRUSH_FACES || face_count > SCREE_MAX_BRUSH_FACES)
        return FAIL(error, SCREE_OUT_OF_RANGE, "%u segments would give the shape more than %d faces",
                    segments, SCREE_MAX_BRUSH_FACES);

    shape->segments = segments;

    if (desc->shape == SCREE_BRUSH_SPHERE)
        return add_sphere(shape);

    if (desc->shape == SCREE_BRUSH_CONE) {
        TRY(add_band(shape, (outline_side){2, 1, RING_STEPS}));
        return add_box_sides(shape, BOTTOM_SIDE);
    }

    TRY(add_band(shape, (outline_side){1, 0, RING_STEPS}));
    return add_box_sides(shape, BOTTOM_SIDE | TOP_SIDE);
}

static scree_status add_hull(const scree_brush_desc *desc, arena *scratch, exact_plane_list *planes,
                             scree_error *error)
{
    TRY(REQUIRE(error, desc->points));

    if (desc->count > SCREE_MAX_BRUSH_POINTS)
        return FAIL(error, SCREE_OUT_OF_RANGE, "a hull takes up to %d points, not %u", SCREE_MAX_BRUSH_POINTS,
                    desc->count);

    if (desc->count < 4)
        return FAIL(error, SCREE_BAD_DATA, "a hull needs 4 points or more, not %u", desc->count);

    fine_point *points = ARENA_ARRAY(scratch, fine_point, desc->count);
    TRY_MEMORY(points);

    for (uint32_t i = 0; i < desc->count; i++) {
        TRY(check_point(desc->points[i], i, "a point of the hull", error));
        points[i] = to_fine_point(desc->points[i]);
    }

    return exact_exact_hull_planes(points, desc->count, scratch, planes, error);
}

scree_status primitive_planes(const scree_brush_desc *desc, arena *scratch, exact_plane_list *planes,
                              scree_error *error)
{
    if (desc->shape == SCREE_BRUSH_HULL)
        return add_hull(desc, scratch, planes, error);

    shaping shape = {.scratch = scratch, .planes = planes};
    TRY(take_box(desc->box, &shape.box, error));

    if (desc->shape == SCREE_BRUSH_BOX)
        return add_box_sides(&shape, ALL_SIDES);

    frame_box(&shape.box, &shape.frame);
    return desc->shape == SCREE_BRUSH_WEDGE ? add_wedge(&shape) : add_round_shape(&shape, desc, error);
}
