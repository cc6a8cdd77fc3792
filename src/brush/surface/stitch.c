/* Only whether a point is on an edge's line needs an exact test. Rounding keeps the order of points along a
   line in every coordinate, so their rounded positions say which are between the ends, and in what order.
   Points that round alike become one, in all the edges that share them. */

#include "brush/surface/stitch.h"

static bool holds(const aabb *box, vec3f p)
{
    return (box->min[0] <= p.x) & (p.x <= box->max[0]) & (box->min[1] <= p.y) & (p.y <= box->max[1]) &
           (box->min[2] <= p.z) & (p.z <= box->max[2]);
}

static aabb box_of_edge(vec3f a, vec3f b)
{
    return (aabb){{a.x < b.x ? a.x : b.x, a.y < b.y ? a.y : b.y, a.z < b.z ? a.z : b.z},
                  {a.x > b.x ? a.x : b.x, a.y > b.y ? a.y : b.y, a.z > b.z ? a.z : b.z}};
}

/* The most that rounding can change a height near this position. */
static double rounding_slack(vec3 position)
{
    return 0x1p-23 * taxicab_norm(position) + 0x1p-19;
}

static bool is_near_plane(vec3f position, const exact_plane *plane)
{
    return fabs(dot(plane->normal, widen(position)) - plane->offset) <= rounding_slack(widen(position));
}

/* The cheap part of the test whether a point lies within an edge. */
static bool may_split(vec3f from, vec3f to, const aabb *box, const exact_plane *side, vec3f position)
{
    return holds(box, position) && !same_position(position, from) && !same_position(position, to) &&
           is_near_plane(position, side);
}

scree_status collect_points(const patch *source, const aabb *bounds, arena *scratch, nearby_points *points)
{
    if (!aabbs_meet(&source->bounds, bounds))
        return SCREE_OK;

    TRY(LIST_RESERVE(scratch, points, source->point_count));

    for (uint32_t i = 0; i < source->point_count; i++) {
        points->items[points->count] = (nearby_point){source->positions[i], i, source};
        points->count += holds(bounds, source->positions[i]);
    }

    return SCREE_OK;
}

typedef struct stitcher {
    const patch *source;
    stitched_outlines *outlines;

    /* Of the face at hand. */
    const exact_plane *plane;
    nearby_point *candidates;
    uint32_t candidate_count;
} stitcher;

static bool lies_on_line(const nearby_point *candidate, const exact_plane *first, const exact_plane *second)
{
    exact_vertex vertex;

    patch_get_vertex(candidate->owner, candidate->point, &vertex);
    return vertex_side(&vertex, second) == 0 && vertex_side(&vertex, first) == 0;
}

/* Exact, since the coordinates are multiples of 2^-20 below 2^25. */
static double distance_along(vec3f from, vec3f position)
{
    return taxicab_norm(minus(widen(position), widen(from)));
}

/* Appends the edge's start and the points within it, for which there is room. */
static void stitch_edge(stitcher *work, vec3f from, vec3f to, const exact_plane *side)
{
    outline_point *points = work->outlines->points.items + work->outlines->points.count;
    aabb box = box_of_edge(from, to);
    uint32_t count = 1;

    points[0] = (outline_point){from, true};

    for (uint32_t i = 0; i < work->candidate_count; i++) {
        const nearby_point *candidate = &work->candidates[i];

        if (!may_split(from, to, &box, side, candidate->position))
            continue;

        double distance = distance_along(from, candidate->position);
        uint32_t place = count;

        while (distance < distance_along(from, points[place - 1].position))
            place--;

        if (same_position(points[place - 1].position, candidate->position) ||
            !lies_on_line(candidate, work->plane, side))
            continue;

        memmove(points + place + 1, points + place, (count - place) * sizeof(outline_point));
        points[place] = (outline_point){candidate->position, false};
        count++;
    }

    work->outlines->points.count += count;
}

static scree_status stitch_fragment(stitcher *work, const patch_fragment *fragment, arena *scratch)
{
    const patch_corner *corners = work->source->corners + fragment->first_corner;

    for (uint32_t i = 0; i < fragment->corner_count; i++) {
        vec3f from = work->source->positions[corners[i].point];
        vec3f to = work->source->positions[corners[i + 1 < fragment->corner_count ? i + 1 : 0].point];

        TRY(LIST_RESERVE(scratch, &work->outlines->points, work->candidate_count + 1));

        if (!same_position(from, to))
            stitch_edge(work, from, to, corners[i].side);
    }

    return SCREE_OK;
}

scree_status stitch_patch(const patch *source, const convex *shape, const nearby_points *points,
                          arena *scratch, stitched_outlines *outlines)
{
    stitcher work = {.source = source, .outlines = outlines};

    *outlines = (stitched_outlines){0};
    TRY_MEMORY(outlines->starts = ARENA_ARRAY(scratch, uint32_t, source->fragment_count + 1));
    TRY_MEMORY(work.candidates = ARENA_ARRAY(scratch, nearby_point, points->count));
    TRY(LIST_RESERVE(scratch, &outlines->points, 2 * source->corner_count + points->count));

    for (uint32_t i = 0; i < source->fragment_count; i++) {
        const patch_fragment *fragment = &source->fragments[i];

        if (work.plane != &shape->planes[fragment->face]) {
            work.plane = &shape->planes[fragment->face];
            work.candidate_count = 0;

            for (uint32_t k = 0; k < points->count; k++) {
                work.candidates[work.candidate_count] = points->items[k];
                work.candidate_count += is_near_plane(points->items[k].position, work.plane);
            }
        }

        outlines->starts[i] = outlines->points.count;
        TRY(stitch_fragment(&work, fragment, scratch));
    }

    outlines->starts[source->fragment_count] = outlines->points.count;
    return SCREE_OK;
}

bool may_be_stitched_to(const patch *source, vec3f position)
{
    for (uint32_t i = 0; i < source->fragment_count && holds(&source->bounds, position); i++) {
        const patch_corner *corners = source->corners + source->fragments[i].first_corner;
        uint32_t count = source->fragments[i].corner_count;

        for (uint32_t k = 0; k < count; k++) {
            vec3f from = source->positions[corners[k].point];
            vec3f to = source->positions[corners[k + 1 < count ? k + 1 : 0].point];
            aabb box = box_of_edge(from, to);

            if (may_split(from, to, &box, corners[k].side, position))
                return true;
        }
    }

    return false;
}
