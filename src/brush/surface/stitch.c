/* Only whether a point is on an edge's line needs an exact test. Rounding keeps the order of points along a
   line in every coordinate, so their rounded positions say which are between the ends, and in what order.
   Points that round alike become one, in all the edges that share them. */

#include "brush/surface/stitch.h"

#include "brush/surface/sieve.h"

typedef struct stitcher {
    const patch *source;
    const spot_set *spots;
    stitched_outlines *outlines;
    uint32_t *found;

    /* Of the face at hand. */
    const exact_plane *plane;
    sieve candidates;
} stitcher;

static ALWAYS_INLINE aabb box_of_edge(vec3f a, vec3f b)
{
    return aabbs_joined(aabb_of_point(a), aabb_of_point(b));
}

/* Exact, since the coordinates are multiples of 2^-20 below 2^25. */
static double distance_along(vec3f from, vec3f position)
{
    return taxicab_norm(minus(widen(position), widen(from)));
}

/* Appends the edge's start and the spots within it, for which there is room. */
static void stitch_edge(stitcher *work, uint32_t from, uint32_t to, const exact_plane *side)
{
    outline_point *points = work->outlines->points.items + work->outlines->points.count;
    const vec3f *positions = work->spots->positions;
    uint32_t found_count = sieve_find(&work->candidates, from, to, work->found), count = 1;

    points[0] = (outline_point){from, true};

    for (uint32_t i = 0; i < found_count; i++) {
        uint32_t spot = work->found[i], place = count;
        aabb box = box_of_edge(positions[from], positions[to]);

        if (!aabb_holds(&box, positions[spot]) || !spot_is_on_line(work->spots, spot, work->plane, side))
            continue;

        double distance = distance_along(positions[from], positions[spot]);

        for (; distance < distance_along(positions[from], positions[points[place - 1].spot]); place--)
            points[place] = points[place - 1];

        points[place] = (outline_point){spot, false};
        count++;
    }

    work->outlines->points.count += count;
}

static scree_status stitch_fragment(stitcher *work, const patch_fragment *fragment, arena *scratch)
{
    const patch_corner *corners = work->source->corners + fragment->first_corner;

    for (uint32_t i = 0; i < fragment->corner_count; i++) {
        uint32_t from = work->spots->own[corners[i].point];
        uint32_t to = work->spots->own[corners[i + 1 < fragment->corner_count ? i + 1 : 0].point];

        TRY(LIST_RESERVE(scratch, &work->outlines->points, work->candidates.count));

        if (from != to)
            stitch_edge(work, from, to, corners[i].side);
    }

    return SCREE_OK;
}

/* Of the face that begins with this fragment. */
static aabb bounds_of_face(const patch *source, uint32_t first)
{
    aabb bounds = fragment_bounds(source, &source->fragments[first]);

    for (uint32_t i = first + 1;
         i < source->fragment_count && source->fragments[i].face == source->fragments[first].face; i++)
        bounds = aabbs_joined(bounds, fragment_bounds(source, &source->fragments[i]));

    return bounds;
}

scree_status stitch_patch(const patch *source, const convex *shape, const spot_set *spots, arena *scratch,
                          stitched_outlines *outlines)
{
    stitcher work = {.source = source, .spots = spots, .outlines = outlines};

    *outlines = (stitched_outlines){.spots = spots};
    TRY_MEMORY(outlines->starts = ARENA_ARRAY(scratch, uint32_t, source->fragment_count + 1));
    TRY_MEMORY(work.found = ARENA_ARRAY(scratch, uint32_t, spots->count));
    TRY(sieve_create(&work.candidates, spots, scratch));
    TRY(LIST_RESERVE(scratch, &outlines->points, 2 * source->corner_count + spots->count));

    for (uint32_t i = 0; i < source->fragment_count; i++) {
        const patch_fragment *fragment = &source->fragments[i];

        if (work.plane != &shape->planes[fragment->face]) {
            aabb bounds = bounds_of_face(source, i);

            work.plane = &shape->planes[fragment->face];
            sieve_fill(&work.candidates, work.plane, &bounds);
        }

        outlines->starts[i] = outlines->points.count;
        TRY(stitch_fragment(&work, fragment, scratch));
    }

    outlines->starts[source->fragment_count] = outlines->points.count;
    return SCREE_OK;
}

static bool may_split(vec3f from, vec3f to, const exact_plane *side, vec3f position)
{
    aabb box = box_of_edge(from, to);

    return aabb_holds(&box, position) && !same_position(position, from) && !same_position(position, to) &&
           fabs(dot(side->normal, widen(position)) - side->offset) <=
               rounding_slack(largest_magnitude(widen(position)));
}

static bool may_split_fragment(const patch *source, const patch_fragment *fragment, const vec3f *positions,
                               uint32_t count)
{
    const patch_corner *corners = source->corners + fragment->first_corner;
    aabb bounds = fragment_bounds(source, fragment);

    for (uint32_t i = 0; i < count; i++) {
        if (!aabb_holds(&bounds, positions[i]))
            continue;

        for (uint32_t k = 0; k < fragment->corner_count; k++) {
            vec3f to = source->positions[corners[k + 1 < fragment->corner_count ? k + 1 : 0].point];

            if (may_split(source->positions[corners[k].point], to, corners[k].side, positions[i]))
                return true;
        }
    }

    return false;
}

bool may_be_stitched_to(const patch *source, const vec3f *positions, uint32_t count)
{
    vec3f within[64];

    for (uint32_t next = 0; next < count;) {
        uint32_t within_count = 0;

        for (; next < count && within_count < COUNT_OF(within); next++) {
            within[within_count] = positions[next];
            within_count += aabb_holds(&source->bounds, positions[next]);
        }

        for (uint32_t i = 0; i < source->fragment_count && within_count > 0; i++)
            if (may_split_fragment(source, &source->fragments[i], within, within_count))
                return true;
    }

    return false;
}
