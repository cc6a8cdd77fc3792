/* Welding open borders. Points inside the surface never move, so fine detail is safe from the tolerance. */

#include "mesh/repair/repair.h"

#include "core/sort.h"
#include "core/spatial/aabb_tree.h"

enum {
    WIDENINGS = 2,
    WIDENING_FACTOR = 10,
};

/* The sides that are alone on their edges. Item 2i of the tree is the start of side i, and 2i + 1 its end. */
typedef struct open_borders {
    index_list sides;
    aabb_tree ends;
} open_borders;

/* A point of one border that lies along a side of another. */
typedef struct t_junction {
    double distance; /* from the side's start */
    uint32_t point;
} t_junction;

typedef LIST_OF(t_junction) t_junction_list;

static bool is_farther(const t_junction *a, const t_junction *b)
{
    return a->distance != b->distance ? a->distance > b->distance : a->point < b->point;
}

DEFINE_SORT(sort_farthest_first, t_junction, is_farther)

static uint32_t point_of_end(const repair *job, const open_borders *borders, uint32_t end)
{
    uint32_t side = borders->sides.items[end / 2];
    return end % 2 ? side_end(&job->links, side) : job->links.starts[side];
}

static scree_status find_open_borders(const repair *job, open_borders *borders)
{
    *borders = (open_borders){0};

    for (uint32_t side = 0; side < job->links.count; side++)
        if (job->links.rings[side] == side)
            TRY(LIST_PUSH(job->scratch, &borders->sides, side));

    aabb *boxes = ARENA_ARRAY(job->scratch, aabb, 2 * (uint64_t)borders->sides.count);
    TRY_MEMORY(boxes);

    for (uint32_t end = 0; end < 2 * borders->sides.count; end++) {
        vec3 at = point_at(job, point_of_end(job, borders, end));

        boxes[end] = aabb_of_segment(at, at, 0);
    }

    return aabb_tree_build(boxes, 2 * borders->sides.count, job->scratch, &borders->ends);
}

/* A point takes over all the free ones within reach. Welds do not chain, so none moves a point any farther.
 */
static void gather_points(repair *job, const open_borders *borders, uint32_t point, uint32_t *targets)
{
    vec3 at = point_at(job, point);
    aabb_search search;

    targets[point] = point;
    aabb_search_begin(&search, &borders->ends, aabb_of_segment(at, at, job->weld_tolerance));

    for (uint32_t end; aabb_search_next(&search, &end);) {
        uint32_t other = point_of_end(job, borders, end);

        if (targets[other] == NO_INDEX && length_of(minus(point_at(job, other), at)) <= job->weld_tolerance) {
            targets[other] = point;
            job->record.welded_vertices++;
        }
    }
}

static scree_status weld_points(repair *job)
{
    const uint32_t welded_before = job->record.welded_vertices;
    surface *skin = &job->skin;
    uint32_t *targets = ARENA_ARRAY(job->scratch, uint32_t, skin->points.count);
    open_borders borders;

    TRY_MEMORY(targets);
    TRY(find_open_borders(job, &borders));
    memset(targets, 0xFF, skin->points.count * sizeof *targets);

    for (uint32_t end = 0; end < 2 * borders.sides.count; end++)
        if (targets[point_of_end(job, &borders, end)] == NO_INDEX)
            gather_points(job, &borders, point_of_end(job, &borders, end), targets);

    if (job->record.welded_vertices == welded_before)
        return SCREE_OK;

    for (wedge *corner = skin->wedges.items; corner != LIST_END(&skin->wedges); corner++)
        if (targets[corner->point] != NO_INDEX)
            corner->point = targets[corner->point];

    return relink(job);
}

/* Only a border that runs back along the side counts, since splitting for any other would close nothing. */
static scree_status find_t_junctions(const repair *job, const open_borders *borders, uint32_t side,
                                     t_junction_list *found)
{
    const double reach = job->weld_tolerance;
    vec3 from = start_of_side(job, side), along = side_vector(job, side), direction = unit(along);
    aabb_search search;

    found->count = 0;
    aabb_search_begin(&search, &borders->ends, aabb_of_segment(from, plus(from, along), reach));

    for (uint32_t end; aabb_search_next(&search, &end);) {
        uint32_t point = point_of_end(job, borders, end);
        vec3 offset = minus(point_at(job, point), from),
             other = side_vector(job, borders->sides.items[end / 2]);
        double distance = dot(offset, direction);
        double swerve = length_of(cross(other, direction)),
               overhang = 1 + length_of(other) / length_of(along);

        if (point != job->links.starts[side_before(side)] && point != side_end(&job->links, side) &&
            distance > 0 && distance < length_of(along) && length_of(cross(offset, direction)) <= reach &&
            dot(other, along) < 0 && swerve <= 2 * reach * overhang)
            TRY(LIST_PUSH(job->scratch, found, (t_junction){distance, point}));
    }

    return sort_farthest_first(found->items, found->count, job->scratch);
}

/* Splits one side of each triangle at most. */
static scree_status split_at_t_junctions(repair *job, bool *any_split)
{
    open_borders borders;
    t_junction_list found = {0};
    uint32_t last_split = NO_INDEX;

    TRY(find_open_borders(job, &borders));

    for (uint32_t i = 0; i < borders.sides.count; i++) {
        uint32_t side = borders.sides.items[i];

        if (side / 3 == last_split)
            continue;

        TRY(find_t_junctions(job, &borders, side, &found));

        for (uint32_t j = 0; j < found.count; j++) {
            if (j == 0 || found.items[j].point != found.items[j - 1].point)
                TRY(split_side(job, side, found.items[j].point));

            last_split = side / 3;
        }
    }

    *any_split = last_split != NO_INDEX;
    return *any_split ? relink(job) : SCREE_OK;
}

/* A surface of such loose triangles has cracks everywhere, rather than borders. */
static bool is_mostly_border(const side_links *links)
{
    uint32_t open_sides = 0;

    for (uint32_t side = 0; side < links->count; side++)
        open_sides += links->rings[side] == side;

    return open_sides > links->count / 2;
}

scree_status weld_borders(repair *job)
{
    bool any_split = true;

    TRY(weld_points(job));

    const bool is_soup = job->may_widen_weld && is_mostly_border(&job->links);

    for (int i = 0; i < WIDENINGS && is_soup; i++) {
        job->weld_tolerance *= WIDENING_FACTOR;
        TRY(weld_points(job));
    }

    for (int round = 0; round < 3 && any_split; round++)
        TRY(split_at_t_junctions(job, &any_split));

    return SCREE_OK;
}
