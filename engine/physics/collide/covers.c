/* The true surface has more parts behind it than a hidden face has, since what hides a face is in front of
 * it. */

#include "physics/collide/covers.h"

#include "physics/collide/seams.h"

/* In metres. */
#define FLUSH_HEIGHT 1e-3

static bool is_behind(const shape_part *part, const cover *plane)
{
    posed_convex posed_part = pose_convex(part->shape, &part->pose);
    vec3 highest = lowest_point(&posed_part, scaled(plane->normal, -1));

    return dot(highest, plane->normal) <= plane->offset + FLUSH_HEIGHT;
}

static void add_cover(cover_set *set, cover plane)
{
    for (uint32_t i = 0; i < set->count; i++)
        if (dot(set->covers[i].normal, plane.normal) > SAME_DIRECTION)
            return;

    if (set->count < MOST_COVERS)
        set->covers[set->count++] = plane;
}

static void add_grazed_faces(cover_set *set, const shape_part *part, const posed_convex *body)
{
    const hull_shape *hull = as_hull(part->shape);
    wide_pose frame = widen_pose(&part->pose);

    for (const hull_face *face = hull->faces; face < hull->faces + hull->face_count; face++) {
        vec3 up = wide_rotated(&frame, widen(face->normal));
        double offset = face->offset + dot(frame.position, up);
        double graze = graze_of_plane(body, up, offset);

        if (graze < INFINITY)
            add_cover(set, (cover){up, offset, graze, 0});
    }
}

void find_covers(const compound_shape *ground, const aabb_pair *places, uint32_t count,
                 const posed_convex *body, cover_set *set)
{
    set->count = 0;

    for (uint32_t i = 0; i < count && count > 1; i++)
        if (ground->parts[places[i].a].shape->kind == SHAPE_HULL)
            add_grazed_faces(set, &ground->parts[places[i].a], body);

    for (cover *plane = set->covers; plane < set->covers + set->count; plane++)
        for (uint32_t i = 0; i < count; i++)
            plane->part_count += is_behind(&ground->parts[places[i].a], plane);
}

static const cover *widest_cover(const cover_set *set, const shape_part *part)
{
    const cover *widest = NULL;
    uint32_t most = 1;

    for (const cover *plane = set->covers; plane < set->covers + set->count; plane++) {
        if (plane->part_count < most || !is_behind(part, plane))
            continue;

        bool is_wider = plane->part_count > most;

        if (!is_wider && widest && dot(widest->normal, plane->normal) < CORNER_ANGLE)
            widest = NULL;
        else if (is_wider || (widest && plane->graze < widest->graze))
            widest = plane;

        most = plane->part_count;
    }

    return widest;
}

bool lift_covered_part(const cover_set *set, const shape_part *part, const posed_convex *body, double margin,
                       cluster_set *found)
{
    const cover *plane = part->shape->kind == SHAPE_HULL ? widest_cover(set, part) : NULL;

    if (!plane)
        return false;

    const hull_shape *hull = as_hull(part->shape);
    wide_pose frame = widen_pose(&part->pose);
    vec3f own_up = narrow(wide_unrotated(&frame, plane->normal));
    face_outline outline;

    for (const hull_face *face = hull->faces; face < hull->faces + hull->face_count; face++) {
        if (dotf(face->normal, own_up) <= 0)
            continue;

        outline_hull_face(hull, face, &frame, &outline);

        if (dot(highest_corner(&outline, plane->normal), plane->normal) >= plane->offset - margin)
            lift_convex(&outline, body, plane->normal, margin, found);
    }

    return true;
}
