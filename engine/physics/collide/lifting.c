/* A hull's underside is clipped against the ground face by face. A capsule is lifted as a few of its balls.
 */

#include "physics/collide/lifting.h"

/* Cosines. A face that is steeper than the first is no underside. No height can be measured to a polygon that
   is steeper than the second. */
#define LEAST_OVERHANG 1e-3
#define LEAST_LEVELNESS 0.02

void outline_hull_face(const hull_shape *hull, const hull_face *face, const wide_pose *frame,
                       face_outline *outline)
{
    outline->normal = frame ? wide_rotated(frame, widen(face->normal)) : widen(face->normal);
    outline->count = face->count;

    for (uint32_t i = 0; i < face->count; i++) {
        vec3f corner = hull->points[hull->corners[face->first + i]];
        outline->corners[i] = frame ? wide_posed(frame, corner) : widen(corner);
    }
}

bool lift_outline(const face_outline *ground, const face_outline *face, vec3 up, double margin,
                  cluster_set *found)
{
    /* The one that is more level is the one to measure to. */
    bool to_ground = dot(ground->normal, up) >= -dot(face->normal, up);
    const face_outline *reference = to_ground ? ground : face;
    vec3 toward = to_ground ? up : scaled(up, -1), clipped[MOST_PATCH_POINTS];
    double levelness = dot(reference->normal, toward);

    if (levelness < LEAST_LEVELNESS)
        return false;

    uint32_t count = clip_outline(to_ground ? face : ground, reference, toward, clipped), kept = 0;
    manifold_point points[MOST_PATCH_POINTS];

    for (uint32_t i = 0; i < count; i++) {
        double height = dot(minus(clipped[i], reference->corners[0]), reference->normal) / levelness;

        if (height <= margin)
            points[kept++] =
                (manifold_point){narrow(minus(clipped[i], scaled(toward, height / 2))), (float)height};
    }

    if (kept > 0)
        clusters_add(found, narrow(up), points, kept);

    return kept > 0;
}

static bool lift_hull(const face_outline *ground, const posed_convex *body, vec3 up, double margin,
                      cluster_set *found)
{
    const hull_shape *hull = as_hull(body->shape);
    vec3f own_up = narrow(wide_unrotated(&body->frame, up));
    float level = (float)(dot(minus(highest_corner(ground, up), body->frame.position), up) + margin);
    face_outline outline;
    bool any = false;

    for (const hull_face *face = hull->faces; face < hull->faces + hull->face_count; face++) {
        bool is_low = false;

        if (dotf(face->normal, own_up) > -LEAST_OVERHANG)
            continue;

        for (uint32_t i = 0; i < face->count; i++)
            is_low |= dotf(hull->points[hull->corners[face->first + i]], own_up) <= level;

        if (is_low) {
            outline_hull_face(hull, face, &body->frame, &outline);
            any |= lift_outline(ground, &outline, up, margin, found);
        }
    }

    return any;
}

/* The point lies straight beneath the centre, or a rolling ball would seem to be coming down on it. */
static bool lift_ball(const face_outline *ground, vec3 center, double radius, vec3 up, double margin,
                      cluster_set *found)
{
    vec3 away = minus(center, nearest_on_polygon(ground->corners, ground->count, ground->normal, center));
    double height = dot(away, up), squared_drop = radius * radius - (dot(away, away) - height * height);

    if (squared_drop <= 0)
        return false;

    double apart = height - sqrt(squared_drop);
    manifold_point point = {narrow(minus(center, scaled(up, radius + apart / 2))), (float)apart};

    if (apart <= margin)
        clusters_add(found, narrow(up), &point, 1);

    return apart <= margin;
}

/* The point of one segment that is nearest to another. */
static vec3 nearest_to_edge(vec3 from, vec3 to, vec3 start, vec3 end)
{
    vec3 edge = minus(end, start), across = cross(minus(to, from), edge);
    double squared = dot(across, across);
    double share = squared > 0 ? dot(cross(minus(start, from), edge), across) / squared : 0;

    return nearest_on_segment(from, to,
                              nearest_on_segment(start, end, mix(from, to, lesser(greater(share, 0), 1))));
}

bool lift_convex(const face_outline *ground, const posed_convex *body, vec3 up, double margin,
                 cluster_set *found)
{
    if (body->shape->kind == SHAPE_HULL)
        return lift_hull(ground, body, up, margin, found);

    double radius = body->core.radius;
    vec3 from = wide_posed(&body->frame, body->core.points[0]);
    bool any = lift_ball(ground, from, radius, up, margin, found);

    if (body->shape->kind == SHAPE_SPHERE)
        return any;

    vec3 to = wide_posed(&body->frame, body->core.points[1]);

    any |= lift_ball(ground, to, radius, up, margin, found);

    for (uint32_t i = 0; i < ground->count; i++) {
        vec3 start = ground->corners[i], end = ground->corners[(i + 1) % ground->count];

        any |= lift_ball(ground, nearest_to_edge(from, to, start, end), radius, up, margin, found);
        any |= lift_ball(ground, nearest_on_segment(from, to, start), radius, up, margin, found);
    }

    return any;
}
