/* Rays, casts and overlaps against one convex shape. */

#include "physics/convex/convex.h"

#include "physics/convex/separation.h"

/* A shape is a wafer if its inner ball is this much smaller than its outer one. */
#define WAFER_SHARE 1e-3F

/* Where a line enters a shape, and leaves it. It misses if the first comes after the second. */
typedef struct ray_span {
    double enters, leaves;
    vec3 normal; /* where it enters; of any length */
} ray_span;

#define MISSED_SPAN ((ray_span){.enters = INFINITY, .leaves = -INFINITY})

static ray_span span_of_hull(const hull_shape *hull, vec3 from, vec3 path)
{
    ray_span span = {.enters = -INFINITY, .leaves = INFINITY};

    for (const hull_face *face = hull->faces; face < hull->faces + hull->face_count; face++) {
        vec3 normal = widen(face->normal);
        double height = dot(normal, from) - face->offset, rise = dot(normal, path);

        if (height > 0 && height + rise > 0)
            return MISSED_SPAN;

        if (height > 0 && height / -rise > span.enters) {
            span.enters = height / -rise;
            span.normal = normal;
        } else if (height <= 0 && height + rise > 0) {
            span.leaves = lesser(-height / rise, span.leaves);
        }
    }

    return span;
}

/* Of a ball about the origin. It goes by the line's nearest point, which stays exact for a ray from afar. */
static ray_span span_of_ball(double radius, vec3 from, vec3 path)
{
    double squared_length = dot(path, path);
    double middle = squared_length > 0 ? -dot(from, path) / squared_length : 0;
    vec3 nearest = plus(from, scaled(path, middle));
    double room = radius * radius - dot(nearest, nearest);

    if (room < 0)
        return MISSED_SPAN;

    if (squared_length == 0)
        return (ray_span){.enters = -INFINITY, .leaves = INFINITY};

    double half = sqrt(room / squared_length);
    return (ray_span){middle - half, middle + half, minus(nearest, scaled(path, half))};
}

static ray_span joined_spans(ray_span a, ray_span b)
{
    ray_span joined = a.enters <= b.enters ? a : b;

    joined.leaves = greater(a.leaves, b.leaves);
    return joined;
}

/* A line that passes through the flat end of a capsule's cylinder is within the ball there, so only the
   cylinder's side counts. */
static ray_span span_of_round(const round_shape *rounded, vec3 from, vec3 path)
{
    ray_span span = span_of_ball(rounded->radius, minus(from, widen(rounded->ends[0])), path);

    if (rounded->base.kind == SHAPE_SPHERE)
        return span;

    ray_span side = span_of_ball(rounded->radius, (vec3){from.x, 0, from.z}, (vec3){path.x, 0, path.z});
    double half_length = rounded->ends[1].y, first = greater(side.enters, 0);

    span = joined_spans(span, span_of_ball(rounded->radius, minus(from, widen(rounded->ends[1])), path));
    return first <= side.leaves && fabs(from.y + path.y * first) <= half_length ? side : span;
}

/* The planes of a wafer meet at such small angles that rounding moves their edges far, so its points decide.
 */
static bool misses_wafer(const shape *a, vec3f from, vec3f path)
{
    if (a->inner.radius > WAFER_SHARE * a->outer.radius)
        return false;

    const vec3f ends[] = {{0, 0, 0}, path};
    convex_core ray = {ends, NULL, 2, 0x1p-21F * a->outer.radius};
    core_pair pair = pair_of_cores(core_of_shape(a), ray, &(pose){from, NO_ROTATION});

    return !cores_overlap(&pair);
}

bool convex_cast_ray(const shape *a, vec3f from, vec3f path, cast_hit *hit)
{
    vec3 start = widen(from), way = widen(path);
    ray_span span =
        a->kind == SHAPE_HULL ? span_of_hull(as_hull(a), start, way) : span_of_round(as_round(a), start, way);

    if (greater(span.enters, 0) > lesser(span.leaves, 1) || misses_wafer(a, from, path))
        return false;

    if (span.enters <= 0)
        *hit = (cast_hit){.point = from};
    else
        *hit = (cast_hit){.share = (float)span.enters,
                          .point = narrow(plus(start, scaled(way, span.enters))),
                          .normal = narrow(unit(span.normal))};

    return true;
}

bool convex_shapes_overlap(const shape *a, const shape *b, const pose *b_in_a)
{
    core_pair pair = pair_of_cores(core_of_shape(a), core_of_shape(b), b_in_a);
    return cores_overlap(&pair);
}

bool convex_cast_shape(const shape *a, const shape *b, const pose *b_in_a, vec3f path, cast_hit *hit)
{
    core_pair pair = pair_of_cores(core_of_shape(a), core_of_shape(b), b_in_a);
    return cores_cast(&pair, path, hit);
}

bool convex_cast_ball(const shape *a, ball moving, vec3f path, cast_hit *hit)
{
    const vec3f center = {0, 0, 0};
    pose at = {moving.center, NO_ROTATION};
    core_pair pair = pair_of_cores(core_of_shape(a), (convex_core){&center, NULL, 1, moving.radius}, &at);

    return cores_cast(&pair, path, hit);
}
