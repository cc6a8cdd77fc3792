/* Ear clipping can go wrong where loops touch themselves, and then it turns triangles over. Those loops get a
   second try by the exact machinery of regions, to which touching is nothing special: they are snap-rounded
   to a fine grid and triangulated there. What that leaves between the loops and the triangles is hairlines,
   which ear clipping closes. */

#include "polygon/untangle.h"

#include "core/vector.h"
#include "polygon/arrangement.h"
#include "polygon/triangulate.h"

/* The second try looks at every corner for each triangle. */
enum {
    MOST_UNTANGLED_EDGES = 4096
};

/* An edge of the loops or of a triangle, between two corners. */
typedef struct stitch {
    uint64_t key; /* its two points, the lower first */
    uint32_t from, to;
} stitch;

typedef LIST_OF(stitch) stitch_list;

typedef struct untangler {
    const loop_edge *edges;
    uint32_t count;
    arena *scratch;

    grid_point *pixels;       /* for each corner */
    uint32_t *before, *after; /* the corners at the far ends of its edges */
} untangler;

static bool stitch_precedes(const stitch *a, const stitch *b)
{
    return a->key < b->key;
}

DEFINE_SORT(sort_stitches, stitch, stitch_precedes)

/* Twice the area of the triangles that run clockwise. */
static double turned_area(const loop_edge *edges, const uint32_t *corners, uint32_t count)
{
    double sum = 0;

    for (const uint32_t *t = corners; t < corners + count; t += 3)
        sum -= lesser(turn(edges[t[0]].start, edges[t[1]].start, edges[t[2]].start), 0);

    return sum;
}

static double reach_of(const loop_edge *edges, uint32_t count)
{
    double reach = 0;

    for (uint32_t i = 1; i < count; i++)
        reach = greater(reach, taxicab_distance(edges[0].start, edges[i].start));

    return reach;
}

static scree_status place_on_grid(untangler *job, double step)
{
    const loop_edge *edges = job->edges;

    TRY_MEMORY(job->pixels = ARENA_ARRAY(job->scratch, grid_point, job->count));
    TRY_MEMORY(job->before = ARENA_ZEROED(job->scratch, uint32_t, job->count));
    TRY_MEMORY(job->after = ARENA_ZEROED(job->scratch, uint32_t, job->count));

    for (uint32_t i = 0; i < job->count; i++) {
        job->pixels[i] = (grid_point){round_to_grid((edges[i].start.x - edges[0].start.x) / step),
                                      round_to_grid((edges[i].start.y - edges[0].start.y) / step)};

        for (uint32_t j = 0; j < job->count; j++) {
            if (edges[i].to == edges[j].from) {
                job->after[i] = j;
                job->before[j] = i;
            }
        }
    }

    return SCREE_OK;
}

static scree_status triangulate_on_grid(const untangler *job, triangulation *triangles)
{
    segment_list segments = {0};
    edge_list outline = {0};
    arrangement plane;
    uint32_t *right_faces;

    for (uint32_t i = 0; i < job->count; i++)
        TRY(add_winding_segment(&segments, job->pixels[i], job->pixels[job->after[i]], job->scratch));

    TRY(arrange_and_label(&segments, MAY_ROUND, job->scratch, &plane, &right_faces));

    for (uint32_t i = 0; i < plane.arc_count; i++) {
        int32_t right_winding = resolve_winding(&plane, right_faces, i);
        edge line = plane.arcs[i].line;

        line.left = plane.arcs[i].winding > 0 ? LABEL_FIRST_SOLID : LABEL_OUTSIDE;
        line.right = right_winding > 0 ? LABEL_FIRST_SOLID : LABEL_OUTSIDE;

        if (line.left != line.right)
            TRY(LIST_PUSH(job->scratch, &outline, line));
    }

    return triangulate(region_of_list(&outline), job->scratch, triangles);
}

/* The corner nearest to a pixel. Of several in it, one whose inside faces the given point. */
static uint32_t choose_corner(const untangler *job, grid_point pixel, grid_point inside)
{
    double least = INFINITY;
    uint32_t best = 0;

    for (uint32_t i = 0; i < job->count; i++) {
        double distance = squared_distance(job->pixels[i], pixel);

        if (distance == 0) {
            grid_point before = job->pixels[job->before[i]], after = job->pixels[job->after[i]];
            int sides = (orientation(before, pixel, inside) > 0) + (orientation(pixel, after, inside) > 0);

            distance = sides + (orientation(before, pixel, after) < 0) >= 2 ? -1 : 0;
        }

        best = distance < least ? i : best;
        least = lesser(distance, least);
    }

    return best;
}

static scree_status add_stitch(const untangler *job, stitch_list *stitches, uint32_t from, uint32_t to)
{
    uint64_t a = job->edges[from].from, b = job->edges[to].from;
    return LIST_PUSH(job->scratch, stitches, (stitch){a < b ? a << 32 | b : b << 32 | a, from, to});
}

/* Appends the triangles by their corners, and each of their edges in reverse. */
static scree_status adopt_triangles(const untangler *job, const triangulation *triangles, index_list *corners,
                                    stitch_list *stitches)
{
    for (const uint32_t *t = triangles->indices;
         t < triangles->indices + 3 * (size_t)triangles->triangle_count; t += 3) {
        const grid_point at[] = {triangles->points[t[0]], triangles->points[t[1]], triangles->points[t[2]]};
        grid_point middle = {(at[0].x + at[1].x + at[2].x) / 3, (at[0].y + at[1].y + at[2].y) / 3};
        uint32_t chosen[3], points[3];

        for (int i = 0; i < 3; i++) {
            chosen[i] = choose_corner(job, at[i], middle);
            points[i] = job->edges[chosen[i]].from;
        }

        for (int i = 0; i < 3 && points[0] != points[1] && points[1] != points[2] && points[2] != points[0];
             i++) {
            TRY(LIST_PUSH(job->scratch, corners, chosen[i]));
            TRY(add_stitch(job, stitches, chosen[(i + 1) % 3], chosen[i]));
        }
    }

    return SCREE_OK;
}

/* The stitches that no reverse cancels are the loops of the hairlines. */
static scree_status close_hairlines(const untangler *job, stitch_list *stitches, double thinnest,
                                    index_list *corners)
{
    stitch *kept = stitches->items;
    uint32_t count = 0, first_corner = corners->count;

    TRY(sort_stitches(stitches->items, stitches->count, job->scratch));

    for (uint32_t i = 0; i < stitches->count; i++) {
        stitch next = stitches->items[i];

        if (count > 0 && kept[count - 1].key == next.key &&
            job->edges[kept[count - 1].from].from != job->edges[next.from].from)
            count--;
        else
            kept[count++] = next;
    }

    loop_edge *rest = ARENA_ARRAY(job->scratch, loop_edge, count);
    TRY_MEMORY(rest);

    for (uint32_t i = 0; i < count; i++)
        rest[i] = (loop_edge){job->edges[kept[i].from].from, job->edges[kept[i].to].from,
                              job->edges[kept[i].from].start};

    TRY(clip_ears(rest, count, thinnest, job->scratch, corners));

    for (uint32_t i = first_corner; i < corners->count; i++)
        corners->items[i] = kept[corners->items[i]].from;

    return SCREE_OK;
}

static scree_status untangle(untangler *job, double step, index_list *corners)
{
    stitch_list stitches = {0};
    triangulation triangles;

    TRY(place_on_grid(job, step));
    TRY(triangulate_on_grid(job, &triangles));
    TRY(adopt_triangles(job, &triangles, corners, &stitches));

    for (uint32_t i = 0; i < job->count; i++)
        TRY(add_stitch(job, &stitches, i, job->after[i]));

    return close_hairlines(job, &stitches, 2 * step, corners);
}

scree_status triangulate_loops(const loop_edge *edges, uint32_t count, double thinnest, arena *scratch,
                               index_list *corners)
{
    uint32_t first = corners->count;

    TRY(clip_ears(edges, count, thinnest, scratch, corners));

    double turned =
        corners->count > first ? turned_area(edges, corners->items + first, corners->count - first) : 0;

    if (turned == 0 || count > MOST_UNTANGLED_EDGES)
        return SCREE_OK;

    double reach = reach_of(edges, count), step = greater(thinnest, reach * 0x1p-28);
    index_list second = {0};

    if (turned <= 4 * step * reach)
        return SCREE_OK;

    TRY(untangle(&(untangler){.edges = edges, .count = count, .scratch = scratch}, step, &second));

    if (second.count > 0 && turned_area(edges, second.items, second.count) < turned) {
        corners->count = first;

        for (uint32_t i = 0; i < second.count; i++)
            TRY(LIST_PUSH(scratch, corners, second.items[i]));
    }

    return SCREE_OK;
}
