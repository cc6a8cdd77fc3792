/* Faces are clipped as Sutherland and Hodgman did (1974), by planes that hold the normal of the contact. */

#include "physics/convex/patch.h"

/* A face is chosen from a point this far above the contact, as a share of the hull's radius. From there the
   faces at the contact are in the order of their tilt, and those elsewhere lie lower. */
#define LOOKOUT_HEIGHT 0.02

/* In metres. Points whose depths are this near are as deep, so rounding does not choose between them. */
#define SAME_DEPTH 1e-4F

/* In metres. A point that widens a patch by less adds nothing. */
#define LEAST_SPREAD 2.5e-4F

static inline vec3 point_in_frame(const wide_pose *frame, vec3f point)
{
    return frame ? wide_posed(frame, point) : widen(point);
}

void outline_toward(const shape *convex, const wide_pose *frame, vec3 at, vec3 toward, face_outline *outline)
{
    if (convex->kind != SHAPE_HULL) {
        outline->normal = (vec3){0};
        outline->count = convex->kind == SHAPE_SPHERE ? 1 : 2;

        for (uint32_t i = 0; i < outline->count; i++)
            outline->corners[i] = point_in_frame(frame, as_round(convex)->ends[i]);

        return;
    }

    const hull_shape *hull = as_hull(convex);
    vec3 lookout = plus(at, scaled(toward, LOOKOUT_HEIGHT * convex->outer.radius));

    if (frame)
        lookout = wide_unrotated(frame, minus(lookout, frame->position));

    const hull_face *face =
        &hull->faces[plane_farthest_beneath(hull->plane_blocks, hull->face_count, narrow(lookout))];
    const uint8_t *corners = hull->corners + face->first;

    outline->normal = frame ? wide_rotated(frame, widen(face->normal)) : widen(face->normal);
    outline->count = face->count;

    for (uint32_t i = 0; i < face->count; i++)
        outline->corners[i] = point_in_frame(frame, hull->points[corners[i]]);
}

/* Keeps what has a product of at least `level` with `inward`. Only rounding could add more than one corner.
 */
static inline uint32_t clip_by_plane(const vec3 *from, uint32_t count, vec3 inward, double level, vec3 *to)
{
    const vec3 *last = &from[count - 1];
    double last_height = dot(*last, inward) - level;
    uint32_t kept = 0;

    for (uint32_t i = 0; i < count; i++) {
        double height = dot(from[i], inward) - level;
        bool is_side = count > 2 || i == 1;

        if ((height < 0) != (last_height < 0) && is_side && kept <= count)
            to[kept++] = mix(*last, from[i], last_height / (last_height - height));

        if (height >= 0 && kept <= count)
            to[kept++] = from[i];

        last = &from[i];
        last_height = height;
    }

    return kept;
}

uint32_t clip_outline(const face_outline *incident, const face_outline *reference, vec3 toward,
                      vec3 clipped[MOST_PATCH_POINTS])
{
    vec3 spare[MOST_PATCH_POINTS];
    const vec3 *from = incident->corners, *start = &reference->corners[reference->count - 1];
    uint32_t count = incident->count;

    for (uint32_t i = 0; i < reference->count && count > 0; i++) {
        vec3 inward = cross(toward, minus(reference->corners[i], *start));
        vec3 *to = (reference->count - i) % 2 == 1 ? clipped : spare;

        count = clip_by_plane(from, count, inward, dot(*start, inward), to);
        from = to;
        start = &reference->corners[i];
    }

    return count;
}

/* Of the deepest, the one that lies farthest in a fixed direction, to which no usual edge is square. */
static uint32_t first_point(const manifold_point *points, uint32_t count)
{
    const vec3f askew = {0.8017F, 0.2673F, 0.5345F};
    float deepest = INFINITY, most = -INFINITY;
    uint32_t first = 0;

    for (uint32_t i = 0; i < count; i++)
        deepest = lesserf(points[i].separation, deepest);

    for (uint32_t i = 0; i < count; i++) {
        float along = dotf(minusf(points[i].position, points[0].position), askew);
        float score = points[i].separation <= deepest + SAME_DEPTH ? along : -INFINITY;

        first = score > most ? i : first;
        most = greaterf(score, most);
    }

    return first;
}

/* Adds the point that lies farthest from the first, across the normal. */
static void add_second_point(const manifold_point *points, uint32_t count, manifold *patch)
{
    float most = LEAST_SPREAD * LEAST_SPREAD;
    uint32_t second = count;

    for (uint32_t i = 0; i < count; i++) {
        float spread =
            squared_lengthf(crossf(minusf(points[i].position, patch->points[0].position), patch->normal));

        second = spread > most ? i : second;
        most = greaterf(spread, most);
    }

    if (second < count)
        patch->points[patch->count++] = points[second];
}

/* Adds the point that lies farthest outside a side of the patch, whose points go counter-clockwise. */
static bool add_outer_point(const manifold_point *points, uint32_t count, manifold *patch)
{
    uint32_t best = count, place = 0;
    float most = 0;

    for (uint32_t side = 0; side < patch->count; side++) {
        vec3f start = patch->points[side].position;
        vec3f end = patch->points[side + 1 < patch->count ? side + 1 : 0].position;
        vec3f outward = crossf(minusf(end, start), patch->normal);
        float least = LEAST_SPREAD * LEAST_SPREAD * squared_lengthf(outward);

        for (uint32_t i = 0; i < count; i++) {
            float area = dotf(minusf(points[i].position, start), outward);

            if ((area > most) & (area * area > least)) {
                most = area;
                best = i;
                place = side + 1;
            }
        }
    }

    if (best == count)
        return false;

    for (uint32_t i = patch->count++; i > place; i--)
        patch->points[i] = patch->points[i - 1];

    patch->points[place] = points[best];
    return true;
}

void keep_best_points(const manifold_point *points, uint32_t count, manifold *patch)
{
    patch->count = 0;
    if (count == 0)
        return;

    patch->points[patch->count++] = points[count > 1 ? first_point(points, count) : 0];

    if (count > 1)
        add_second_point(points, count, patch);

    if (count > 2 && patch->count == 2 && add_outer_point(points, count, patch) && count > 3)
        add_outer_point(points, count, patch);
}
