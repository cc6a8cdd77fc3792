/* The shapes of edits. A round one lies behind planes whose normals are the nodes of a grid on an octahedron,
   spread out by sines so that the faces come out about equal. The planes touch a slightly smaller sphere or
   capsule, whose radius gives the true volume. They have few bits, since exact tests cost less with those. */

#include "brush/matter/edits.h"

#include "brush/matter/parts.h"
#include "core/trig.h"

/* Meshes could not show less. */
#define LEAST_RADIUS 0x1p-20

enum {
    DEFAULT_SEGMENTS = 16,
    FEWEST_SEGMENTS = 3,

    /* Steps from an axis to the next. A shape has 4 order² + 2 faces. */
    HIGHEST_ORDER = 15,

    NORMAL_BITS = 5,
    RADIUS_BITS = 10, /* the centre moves to a grid this much finer than the radius */
};

/* A sphere or a capsule. */
typedef struct rounding {
    int order;
    double spread[HIGHEST_ORDER + 1]; /* a part of a normal, for each step along its axis */

    vec3 ends[2]; /* in steps of the grid */
    double steps_per_unit;
    double radius; /* that the planes touch */

    vec3 frame[3]; /* the last lies along the capsule */
    double normal_scale;
} rounding;

static vec3 nearest_whole(vec3 v)
{
    return (vec3){round(v.x), round(v.y), round(v.z)};
}

static int exponent_of(double value)
{
    int exponent;

    (void)frexp(value, &exponent);
    return exponent;
}

static vec3 grid_normal(const rounding *shape, int x, int y, int z)
{
    return (vec3){copysign(shape->spread[x < 0 ? -x : x], x), copysign(shape->spread[y < 0 ? -y : y], y),
                  copysign(shape->spread[z < 0 ? -z : z], z)};
}

/* Of the polyhedron around a ball of radius 1: its volume, and the area of its equator. */
static scree_status measure_unit_shape(const rounding *shape, arena *scratch, double *volume, double *area)
{
    const double scale = 0x1p20;
    polyhedron octant;
    exact_box box;

    TRY(exact_box_create((scree_box){{0, 0, 0}, {2, 2, 2}}, 0, scratch, &box));
    TRY(box_to_polyhedron(box, scratch, &octant));
    *area = 0;

    for (int x = 0; x <= shape->order; x++) {
        for (int y = 0; x + y <= shape->order; y++) {
            vec3 normal = scaled(grid_normal(shape, x, y, shape->order - x - y), scale);
            exact_plane *plane = ARENA_ARRAY(scratch, exact_plane, 1);

            TRY_MEMORY(plane);
            TRY(plane_from_words((int64_t)normal.x, (int64_t)normal.y, (int64_t)normal.z,
                                 (int64_t)length_of(normal), scratch, plane));
            TRY(polyhedron_clip(&octant, (polyhedron_face){plane, false}, scratch));
        }

        /* Between two tangents lies a kite, whose area is the tangent of half their angle. */
        if (x < shape->order) {
            vec3 a = unit(grid_normal(shape, x, shape->order - x, 0));
            vec3 b = unit(grid_normal(shape, x + 1, shape->order - x - 1, 0));

            *area += 4 * length_of(cross(a, b)) / (1 + dot(a, b));
        }
    }

    *volume = 8 * polyhedron_volume(&octant);
    return SCREE_OK;
}

/* By Newton's method, from the true radius. */
static scree_status fit_radius(rounding *shape, double radius, double true_length, arena *scratch)
{
    double length = length_of(minus(shape->ends[1], shape->ends[0])) / shape->steps_per_unit;
    double wanted = RADIANS_PER_TURN * radius * radius * (radius * 2 / 3 + true_length / 2);
    double volume, area, r = radius;

    TRY(measure_unit_shape(shape, scratch, &volume, &area));

    for (int i = 0; i < 5; i++)
        r -= (r * r * (volume * r + area * length) - wanted) / (r * (3 * volume * r + 2 * area * length));

    shape->radius = r;
    return SCREE_OK;
}

/* The sides of a slanted capsule need longer normals, or they would taper. */
static void orient(rounding *shape, double radius)
{
    const int most_extra_bits = 40;
    vec3 along = minus(shape->ends[1], shape->ends[0]);
    double length = length_of(along);

    shape->frame[2] = length > 0 ? unit(along) : (vec3){0, 0, 1};
    shape->normal_scale = 1;
    plane_frame(shape->frame[2], &shape->frame[0], &shape->frame[1]);

    if (taxicab_norm(along) > largest_magnitude(along)) {
        int extra_bits = 3 + exponent_of(1 + length / shape->steps_per_unit / radius);
        shape->normal_scale = ldexp(1, extra_bits < most_extra_bits ? extra_bits : most_extra_bits);
    }
}

/* `end` is 0 or 1 for a face of a cap, and -1 for a side, which goes by the middle. */
static scree_status touching_plane(const rounding *shape, vec3 local, int end, arena *scratch,
                                   exact_plane *plane)
{
    vec3 turned = plus(plus(scaled(shape->frame[0], local.x), scaled(shape->frame[1], local.y)),
                       scaled(shape->frame[2], local.z));
    vec3 normal = nearest_whole(scaled(turned, shape->normal_scale));
    vec3 center = end >= 0 ? shape->ends[end] : nearest_whole(mix(shape->ends[0], shape->ends[1], 0.5));

    big3 whole_normal = big3_from_vec3(normal, 0), whole_center = big3_from_vec3(center, 0);
    big to_center = big3_dot(&whole_normal, &whole_center);
    big beyond = big_from_double(round(shape->radius * shape->steps_per_unit * length_of(normal)), 0);
    plane_integers integers = {big3_from_vec3(scaled(normal, shape->steps_per_unit), 0),
                               big_add(&to_center, &beyond)};

    return plane_from_integers(&integers, scratch, plane);
}

static scree_status add_round_planes(const rounding *shape, arena *scratch, exact_plane_list *planes)
{
    int order = shape->order;

    TRY(LIST_RESERVE(scratch, planes, (uint32_t)(4 * order * order + 2)));

    for (int x = -order; x <= order; x++) {
        int room = order - (x < 0 ? -x : x);

        for (int y = -room; y <= room; y++) {
            int z = room - (y < 0 ? -y : y);

            TRY(touching_plane(shape, grid_normal(shape, x, y, z), z > 0 ? 1 : -1, scratch,
                               &planes->items[planes->count++]));

            if (z > 0)
                TRY(touching_plane(shape, grid_normal(shape, x, y, -z), 0, scratch,
                                   &planes->items[planes->count++]));
        }
    }

    return SCREE_OK;
}

static scree_status round_planes(const scree_edit *edit, vec3 to, arena *scratch, exact_plane_list *planes)
{
    uint32_t order = ((edit->segments ? edit->segments : DEFAULT_SEGMENTS) + 3) / 4;
    rounding shape = {.order = order < HIGHEST_ORDER ? (int)order : HIGHEST_ORDER};
    double longest_part = ldexp(1, shape.order > DEFAULT_SEGMENTS / 4 ? NORMAL_BITS + 3 : NORMAL_BITS);

    for (int i = 0; i <= shape.order; i++)
        shape.spread[i] = round(longest_part * unit_vector(0.25 * i / shape.order).y);

    shape.steps_per_unit = greater(ldexp(1, RADIUS_BITS + 1 - exponent_of(edit->radius)), 1);
    shape.ends[0] = nearest_whole(scaled(edit->at, shape.steps_per_unit));
    shape.ends[1] = nearest_whole(scaled(to, shape.steps_per_unit));

    orient(&shape, edit->radius);
    TRY(fit_radius(&shape, edit->radius, length_of(minus(to, edit->at)), scratch));
    return add_round_planes(&shape, scratch, planes);
}

static scree_status box_planes(const scree_edit *edit, arena *scratch, exact_plane_list *planes,
                               scree_error *error)
{
    exact_box box;

    TRY(exact_box_create(box_with_point((scree_box){edit->at, edit->at}, edit->to), 0, scratch, &box));

    if (!box.has_volume)
        return FAIL(error, SCREE_INVALID_ARGUMENT, "the edit's box is flat, so it has no volume");

    *planes = (exact_plane_list){box.sides, 6, 6};
    return SCREE_OK;
}

static scree_status check_rounding(const scree_edit *edit, scree_error *error)
{
    if (edit->radius < LEAST_RADIUS)
        return FAIL(error, SCREE_INVALID_ARGUMENT, "the edit has no volume: its radius of %g is below %g",
                    edit->radius, LEAST_RADIUS);

    if (edit->segments != 0 && (edit->segments < FEWEST_SEGMENTS || edit->segments > SCREE_MAX_SEGMENTS))
        return FAIL(error, SCREE_OUT_OF_RANGE, "a round shape has from %d to %d segments, not %u",
                    FEWEST_SEGMENTS, SCREE_MAX_SEGMENTS, edit->segments);

    return SCREE_OK;
}

static scree_status refuse_reach(scree_error *error)
{
    return FAIL(error, SCREE_OUT_OF_RANGE, "the edit reaches further than %d from the origin",
                SCREE_LEVEL_LIMIT);
}

scree_status edit_shape_create(const level_world *level, const scree_edit *edit, arena *scratch,
                               convex **shape, scree_error *error)
{
    vec3 to = edit->shape == SCREE_SPHERE ? edit->at : edit->to;
    double radius = edit->shape == SCREE_BOX ? 0 : edit->radius;
    exact_plane_list planes = {0};

    if (edit->shape == SCREE_POLYGON)
        return FAIL(error, SCREE_UNSUPPORTED, "a level takes spheres, boxes and capsules, but no polygons");

    if (greater(largest_magnitude(edit->at), largest_magnitude(to)) + radius > SCREE_LEVEL_LIMIT)
        return refuse_reach(error);

    if (edit->shape == SCREE_BOX) {
        TRY(box_planes(edit, scratch, &planes, error));
    } else {
        TRY(check_rounding(edit, error));
        TRY(round_planes(edit, to, scratch, &planes));
    }

    /* The corners of a round shape stand out a little. */
    scree_status status = edit_shape_from_planes(level, &planes, edit->material, scratch, shape);
    return status == SCREE_OUT_OF_RANGE ? refuse_reach(error) : status;
}
