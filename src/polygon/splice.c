/* Splices a brush into a region, with no sweep: cut the edges that cross it, relabel what lies inside,
   and lay its sides from one crossing to the next. Crossings are simply rounded, where bend.h allows that. */

#include "polygon/bend.h"
#include "polygon/brush.h"

/* Where a side of the brush crosses an edge. */
typedef struct crossing {
    grid_point point;
    uint32_t side;
    uint32_t edge_index;
    int64_t progress; /* grows along the side */
    label beyond;     /* what the side runs into */
} crossing;

typedef struct splice {
    region area;
    const convex_brush *brush;
    const label *table;
    tally *changes;

    uint32_t *near; /* the edges that meet the brush's bounds */
    uint32_t *replaced;
    crossing *crossings;
    edge *fresh; /* grows at its end by stretches of edges, and at its start by the brush's outline */
    uint32_t near_count, replaced_count, crossing_count, fresh_count;

    bool edge_dropped, inner_edge_relabelled, frame_relabelled;
} splice;

static bool crossing_precedes(const crossing *a, const crossing *b)
{
    return a->side != b->side ? a->side < b->side : a->progress < b->progress;
}

DEFINE_SORT(sort_crossings, crossing, crossing_precedes)

static void find_near_edges(splice *job)
{
    const edge *edges = job->area.edges;
    grid_box bounds = job->brush->bounds;
    uint32_t count = 0;

    for (uint32_t i = 0; i < job->area.count && edges[i].from.x <= bounds.max.x; i++) {
        job->near[count] = i;
        count += edge_reaches_box(&edges[i], bounds);
    }

    job->near_count = count;
}

/* Whether both orientations put their points on one side of a line, with their pixels clear of it. */
static bool both_clear_on_one_side(int64_t first, int64_t second, int64_t reach)
{
    return ((first > reach) & (second > reach)) | ((first < -reach) & (second < -reach));
}

static bool either_in_reach(int64_t first, int64_t second, int64_t reach)
{
    return (magnitude(first) <= reach) | (magnitude(second) <= reach);
}

/* Finds where an edge enters and leaves the brush, leaving NULL where it does not.
   Returns false if an end of the edge or of a side is too close to call. */
static bool cross_brush(splice *job, uint32_t index, const crossing **entry, const crossing **leaving)
{
    const edge *line = &job->area.edges[index];
    grid_point a = line->from, b = line->to;

    for (uint64_t sides = brush_sides_near(job->brush, box_around(a, b)); sides; sides &= sides - 1) {
        uint32_t side = lowest_bit(sides);
        grid_point p = job->brush->corners[side], q = job->brush->corners[side + 1];

        int64_t a_side = orientation(p, q, a), b_side = orientation(p, q, b);
        int64_t side_length = taxicab_length(p, q), side_reach = side_length / 2;

        if (within_drift(a_side, b_side, side_length))
            return false;

        if (both_clear_on_one_side(a_side, b_side, side_reach))
            continue;

        int64_t p_side = orientation(a, b, p), q_side = orientation(a, b, q);
        int64_t edge_reach = taxicab_length(a, b) / 2;

        if (both_clear_on_one_side(p_side, q_side, edge_reach))
            continue;

        if (either_in_reach(p_side, q_side, edge_reach) | either_in_reach(a_side, b_side, side_reach))
            return false;

        grid_point point = crossing_pixel(a, b, a_side, b_side);
        crossing *found = &job->crossings[job->crossing_count++];

        *found =
            (crossing){point, side, index, taxicab_length(p, point), q_side > 0 ? line->left : line->right};
        *(b_side > 0 ? entry : leaving) = found;
    }

    return true;
}

static void add_fresh(splice *job, grid_point a, grid_point b, label left, label right)
{
    job->fresh[job->fresh_count++] = edge_between(a, b, left, right);
}

/* Relabels the stretch of an edge that lies inside the brush. */
static void add_inner_stretch(splice *job, edge stretch)
{
    relabel_edge(&stretch, job->table[stretch.left], job->table[stretch.right], job->changes);

    if (stretch.left == stretch.right) {
        job->edge_dropped = true;
        return;
    }

    job->frame_relabelled |= is_on_frame(&stretch);
    job->inner_edge_relabelled |= !is_on_frame(&stretch);
    add_fresh(job, stretch.from, stretch.to, stretch.left, stretch.right);
}

static void replace_edge(splice *job, uint32_t index, const crossing *entry, const crossing *leaving)
{
    edge line = job->area.edges[index];

    if (entry) {
        add_fresh(job, line.from, entry->point, line.left, line.right);
        line.from = entry->point;
    }

    if (leaving) {
        add_fresh(job, leaving->point, line.to, line.left, line.right);
        line.to = leaving->point;
    }

    add_inner_stretch(job, line);
    job->replaced[job->replaced_count++] = index;
}

static bool cut_near_edges(splice *job)
{
    for (uint32_t i = 0; i < job->near_count; i++) {
        uint32_t index = job->near[i];
        const edge *line = &job->area.edges[index];
        const crossing *entry = NULL, *leaving = NULL;

        /* The brush changes nothing beside such an edge, so it stays whole and straight. */
        if (((job->table[line->left] ^ line->left) | (job->table[line->right] ^ line->right)) == 0)
            continue;

        if (!brush_core_holds(job->brush, line->from) || !brush_core_holds(job->brush, line->to)) {
            if (!cross_brush(job, index, &entry, &leaving))
                return false;

            if (!entry && !leaving && !brush_surrounds(job->brush, line->from))
                continue;
        }

        replace_edge(job, index, entry, leaving);
    }

    return true;
}

static bool another_side_is_near(const convex_brush *brush, const crossing *meeting)
{
    grid_point point = meeting->point;
    uint64_t sides = brush_sides_near(brush, (grid_box){point, point}) & ~((uint64_t)1 << meeting->side);

    for (; sides; sides &= sides - 1)
        if (comes_near_pixel(brush->corners[lowest_bit(sides)], brush->corners[lowest_bit(sides) + 1], point))
            return true;

    return false;
}

static bool rounding_is_safe(const splice *job)
{
    for (const crossing *meeting = job->crossings; meeting < job->crossings + job->crossing_count; meeting++)
        if (another_side_is_near(job->brush, meeting) ||
            !edge_may_bend(job->area, &job->area.edges[meeting->edge_index], meeting->point))
            return false;

    return true;
}

/* Puts the edges of a convex arc before the fresh ones. Taken from its two ends, an arc that turns back just
   once comes out in order, which leaves the sort little to do. */
static void add_arc(splice *job, const grid_point *points, uint32_t edge_count, label inner, label outer)
{
    const grid_point *head = points, *tail = points + edge_count;
    edge *end = job->fresh, *start = end - edge_count;

    if (head[0].x < head[1].x) {
        for (edge *line = start; line < end; line++) {
            const grid_point *side = head->x <= tail->x ? head++ : --tail;
            *line = edge_between(side[0], side[1], inner, outer);
        }
    } else {
        for (edge *line = end; line > start; line--) {
            const grid_point *side = head[1].x >= tail[-1].x ? head++ : --tail;
            line[-1] = edge_between(side[0], side[1], inner, outer);
        }
    }

    job->fresh = start;
    job->fresh_count += edge_count;
}

/* Lays the brush's outline from a point on one side, past `corner_count` corners, to another point. */
static void lay_outline(splice *job, const crossing *start, uint32_t corner_count, grid_point finish)
{
    label outer = start->beyond, inner = job->table[outer];

    if (inner == outer)
        return;

    const grid_point *corners = job->brush->corners, *corner = corners + start->side;
    const grid_point *last_corner = corners + job->brush->side_count - 1;
    grid_point points[BRUSH_MAX_SIDES + 2];
    grid_box bounds = box_union(job->changes->bounds, (grid_box){finish, finish});
    uint64_t twice_area = 0;

    points[0] = start->point;

    for (uint32_t i = 1; i <= corner_count; i++) {
        corner = corner < last_corner ? corner + 1 : corners;
        points[i] = *corner;
        twice_area += shoelace_term(points[i - 1], *corner);
        bounds = box_union(bounds, (grid_box){*corner, *corner});
    }

    points[corner_count + 1] = finish;
    twice_area += shoelace_term(points[corner_count], finish);
    add_arc(job, points, corner_count + 1, inner, outer);

    job->changes->removed[outer] += twice_area;
    job->changes->added[inner] += twice_area;
    job->changes->bounds = bounds;
}

static void lay_brush_sides(splice *job)
{
    uint32_t side_count = job->brush->side_count;

    if (job->crossing_count == 0) {
        crossing start = {.point = job->brush->corners[0]};

        start.beyond = region_label_at(job->area, start.point);
        lay_outline(job, &start, side_count - 1, start.point);
        return;
    }

    const crossing *first = job->crossings, *last = first + job->crossing_count - 1;

    for (const crossing *start = first; start < last; start++)
        lay_outline(job, start, start[1].side - start->side, start[1].point);

    lay_outline(job, last, first->side + side_count - last->side, first->point);
}

/* The edges that were not replaced, merged with the fresh ones. */
static scree_status assemble(splice *job, arena *scratch, region *result)
{
    uint32_t count = job->area.count - job->replaced_count + job->fresh_count;
    edge *edges = ARENA_ARRAY(scratch, edge, count);

    TRY_MEMORY(edges);
    TRY(sort_edges(job->fresh, job->fresh_count, scratch));

    job->replaced[job->replaced_count] = job->area.count;
    replace_edges(job->area, job->replaced, (region){job->fresh, job->fresh_count}, edges);

    *result = (region){edges, count};
    return job->frame_relabelled && job->edge_dropped ? join_frame_edges(edges, count, scratch, result)
                                                      : SCREE_OK;
}

scree_status region_splice(region area, const convex_brush *brush, const label *table, arena *scratch,
                           tally *changes, region *result, bool *applied)
{
    splice job = {.area = area, .brush = brush, .table = table, .changes = changes};

    TRY_MEMORY(job.near = ARENA_ARRAY(scratch, uint32_t, area.count));
    find_near_edges(&job);

    /* An edge crosses a convex ring at most twice, and so falls into at most three stretches. */
    uint64_t most_crossings = 2 * (uint64_t)job.near_count;
    uint64_t most_laid = most_crossings + brush->side_count;

    TRY_MEMORY(job.replaced = ARENA_ARRAY(scratch, uint32_t, (uint64_t)job.near_count + 1));
    TRY_MEMORY(job.crossings = ARENA_ARRAY(scratch, crossing, most_crossings));
    TRY_MEMORY(job.fresh = ARENA_ARRAY(scratch, edge, most_laid + job.near_count + most_crossings));
    job.fresh += most_laid;

    /* Where some inner edges go and others stay, the overlay has bends to straighten. */
    *applied =
        cut_near_edges(&job) && !(job.edge_dropped && job.inner_edge_relabelled) && rounding_is_safe(&job);

    if (!*applied)
        return SCREE_OK;

    TRY(sort_crossings(job.crossings, job.crossing_count, scratch));
    lay_brush_sides(&job);

    return box_is_empty(changes->bounds) ? SCREE_OK : assemble(&job, scratch, result);
}
