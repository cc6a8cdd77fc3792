/* The largest triangle that is left gives a plane. The triangles that lie in it join it, and the face is the
   convex outline of the points that do. That needs no links between triangles, so no sliver can break it. */

#include "physics/shape/hull_faces.h"

#include "core/error.h"

/* Points count as in a plane up to this far from it, in metres, and up to a share of the hull's thickness. */
#define FLATNESS 1e-4
#define FLATNESS_SHARE 1e-3

/* In a hull so thin that all of it is near the plane, only triangles with this cosine to it may join. */
#define LEAST_JOINING_COSINE 0.99

typedef struct loose_triangle {
    vec3 normal;
    double area; /* doubled */
    const uint8_t *corners;
} loose_triangle;

typedef struct flat_point {
    double x, y;
    uint8_t index;
} flat_point;

typedef struct face_finder {
    const convex_hull *hull;
    scree_box bounds;
    loose_triangle *loose;
    uint32_t loose_count;

    /* Of the face in hand. */
    vec3 normal;
    double offset;
    bool is_thin;
    bool in_plane[MOST_HULL_POINTS];
    uint32_t member_count;
    uint8_t members[MOST_HULL_POINTS];
} face_finder;

double hull_rounding_along(scree_box bounds, vec3 direction)
{
    double sum = 0;

    for (int axis = 0; axis < 3; axis++) {
        double low = component(bounds.min, axis), high = component(bounds.max, axis);
        sum += fabs(component(direction, axis)) * (1e-6 * (high - low) + 0x1p-23 * greater(-low, high));
    }

    return sum;
}

static void gather_triangles(face_finder *finder)
{
    const vec3f *points = finder->hull->points;

    for (uint32_t t = 0; t < finder->hull->triangle_count; t++) {
        const uint8_t *corners = finder->hull->triangles[t].corners;
        vec3 area =
            area_vector(widen(points[corners[0]]), widen(points[corners[1]]), widen(points[corners[2]]));
        double length = length_of(area);

        if (length > 0)
            finder->loose[finder->loose_count++] =
                (loose_triangle){scaled(area, 1 / length), length, corners};
    }
}

static loose_triangle take_largest(face_finder *finder)
{
    uint32_t largest = 0;
    double most = 0;

    for (uint32_t t = 0; t < finder->loose_count; t++) {
        largest = finder->loose[t].area > most ? t : largest;
        most = greater(finder->loose[t].area, most);
    }

    loose_triangle taken = finder->loose[largest];
    finder->loose[largest] = finder->loose[--finder->loose_count];
    return taken;
}

static void find_members(face_finder *finder, const loose_triangle *seed)
{
    const convex_hull *hull = finder->hull;
    double level = dot(widen(hull->points[seed->corners[0]]), seed->normal);
    double heights[MOST_HULL_POINTS], top = 0, bottom = 0;

    for (uint32_t i = 0; i < hull->point_count; i++) {
        heights[i] = dot(widen(hull->points[i]), seed->normal) - level;
        top = greater(heights[i], top);
        bottom = lesser(heights[i], bottom);
    }

    double rounding = 2 * hull_rounding_along(finder->bounds, seed->normal);
    double tolerance = rounding + lesser(FLATNESS, FLATNESS_SHARE * (top - bottom));

    finder->normal = seed->normal;
    finder->offset = level + top;
    finder->is_thin = FLATNESS_SHARE * (top - bottom) < rounding;
    finder->member_count = 0;

    for (uint32_t i = 0; i < hull->point_count; i++) {
        finder->in_plane[i] = fabs(heights[i]) <= tolerance;
        finder->members[finder->member_count] = (uint8_t)i;
        finder->member_count += finder->in_plane[i];
    }
}

static void drop_joined_triangles(face_finder *finder)
{
    for (uint32_t t = finder->loose_count; t-- > 0;) {
        const uint8_t *corners = finder->loose[t].corners;

        if ((finder->in_plane[corners[0]] & finder->in_plane[corners[1]] & finder->in_plane[corners[2]]) &&
            (!finder->is_thin || dot(finder->loose[t].normal, finder->normal) > LEAST_JOINING_COSINE))
            finder->loose[t] = finder->loose[--finder->loose_count];
    }
}

/* The members as they lie in the plane, from left to right. */
static void flatten_members(const face_finder *finder, flat_point *sorted)
{
    vec3 across, up;
    plane_frame(finder->normal, &across, &up);

    for (uint32_t i = 0; i < finder->member_count; i++) {
        vec3 point = widen(finder->hull->points[finder->members[i]]);
        flat_point flat = {dot(point, across), dot(point, up), finder->members[i]};
        uint32_t at = i;

        for (; at > 0 &&
               (flat.x < sorted[at - 1].x || (flat.x == sorted[at - 1].x && flat.y < sorted[at - 1].y));
             at--)
            sorted[at] = sorted[at - 1];

        sorted[at] = flat;
    }
}

static bool turns_left(const flat_point *a, const flat_point *b, const flat_point *c)
{
    return (b->x - a->x) * (c->y - a->y) > (b->y - a->y) * (c->x - a->x);
}

/* Andrew's monotone chains (1979). Returns the number of corners, or 0 if rounding left no polygon. */
static uint32_t outline_members(const face_finder *finder, uint8_t *corners)
{
    flat_point sorted[MOST_HULL_POINTS];
    const flat_point *chain[2 * MOST_HULL_POINTS];
    uint32_t count = 0, members = finder->member_count;

    flatten_members(finder, sorted);

    for (int side = 0; side < 2 && members >= 3; side++) {
        uint32_t start = count;

        for (uint32_t i = 0; i < members; i++) {
            const flat_point *next = &sorted[side == 0 ? i : members - 1 - i];

            while (count >= start + 2 && !turns_left(chain[count - 2], chain[count - 1], next))
                count--;

            chain[count++] = next;
        }

        count--; /* the other chain begins there */
    }

    if (count < 3 || count > members)
        return 0;

    for (uint32_t i = 0; i < count; i++)
        corners[i] = chain[i]->index;

    return count;
}

static scree_status add_next_face(face_finder *finder, arena *scratch, hull_faces *found)
{
    loose_triangle seed = take_largest(finder);
    uint32_t first = found->corners.count, count = 0;

    find_members(finder, &seed);
    TRY(LIST_RESERVE(scratch, &found->corners, finder->hull->point_count));

    if (finder->member_count > 3) {
        drop_joined_triangles(finder);
        count = outline_members(finder, found->corners.items + first);
    }

    if (count == 0) {
        count = 3;
        memcpy(found->corners.items + first, seed.corners, count);
    }

    found->corners.count += count;
    return LIST_PUSH(scratch, &found->faces,
                     (hull_face){narrow(seed.normal), (float)finder->offset, first, count});
}

scree_status hull_find_faces(const convex_hull *hull, arena *scratch, hull_faces *found)
{
    face_finder finder = {.hull = hull, .bounds = bounds_of_points(hull->points, hull->point_count)};

    *found = (hull_faces){0};
    TRY_MEMORY(finder.loose = ARENA_ARRAY(scratch, loose_triangle, hull->triangle_count));
    TRY(LIST_RESERVE(scratch, &found->faces, hull->triangle_count));
    TRY(LIST_RESERVE(scratch, &found->corners, 3 * hull->triangle_count + hull->point_count));
    gather_triangles(&finder);

    while (finder.loose_count > 0)
        TRY(add_next_face(&finder, scratch, found));

    return SCREE_OK;
}
