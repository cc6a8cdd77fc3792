/* Removes the vertices that an operation has left without a purpose, so that editing does not pile them up.

   A vertex between just two edges goes if it lies exactly in line. If it has lost other edges, it is most
   likely a rounded crossing, and it also goes if the straight edge passes through its pixel and sweeps over
   nothing. That undoes the bend, and it never cuts a right angle that stands square to the grid. */

#include "polygon/arrangement.h"

typedef struct vertex {
    uint32_t first_end; /* of the arcs that remain; each end links to the next */
    uint32_t degree;
    uint32_t next_bend; /* once removed: the next vertex that the same arc has skipped */
    bool lost_arcs;
} vertex;

/* Arc i has the ends 2i and 2i + 1. */
typedef struct arc_end {
    uint32_t vertex; /* NO_INDEX once the arc is gone */
    uint32_t next;
} arc_end;

typedef struct graph {
    const grid_point *points;
    vertex *vertices;
    arc_end *ends;
    uint32_t *first_bends; /* for each arc, the vertices that it has skipped although they were out of line */
} graph;

static void attach_end(graph *net, uint32_t end, uint32_t at, bool remains)
{
    vertex *joint = &net->vertices[at];

    if (remains) {
        net->ends[end] = (arc_end){at, joint->first_end};
        joint->first_end = end;
        joint->degree++;
    } else {
        net->ends[end].vertex = NO_INDEX;
        joint->lost_arcs = true;
    }
}

static scree_status build_graph(const arrangement *plane, arena *scratch, graph *net)
{
    net->points = plane->points;
    TRY_MEMORY(net->vertices = ARENA_ARRAY(scratch, vertex, plane->point_count));
    TRY_MEMORY(net->ends = ARENA_ARRAY(scratch, arc_end, 2 * (uint64_t)plane->arc_count));
    TRY_MEMORY(net->first_bends = ARENA_ARRAY(scratch, uint32_t, plane->arc_count));

    for (uint32_t i = 0; i < plane->point_count; i++)
        net->vertices[i] = (vertex){.first_end = NO_INDEX};

    for (uint32_t i = 0; i < plane->arc_count; i++) {
        const arc *source = &plane->arcs[i];
        bool remains = source->line.left != source->line.right;

        attach_end(net, 2 * i, source->first, remains);
        attach_end(net, 2 * i + 1, source->last, remains);
        net->first_bends[i] = NO_INDEX;
    }

    return SCREE_OK;
}

static bool passes_inside_pixel(grid_point a, grid_point b, grid_point pixel)
{
    return box_holds(box_around(a, b), pixel) &&
           magnitude(orientation(a, b, pixel)) <= (taxicab_length(a, b) - 1) / 2;
}

/* Holding an edge to the vertices that it skipped before keeps a long run of removals from drifting. */
static bool passes_earlier_bends(const graph *net, uint32_t end, grid_point a, grid_point b)
{
    for (uint32_t bend = net->first_bends[end / 2]; bend != NO_INDEX; bend = net->vertices[bend].next_bend)
        if (!passes_inside_pixel(a, b, net->points[bend]))
            return false;

    return true;
}

static bool are_joined(const graph *net, uint32_t a, uint32_t b)
{
    for (uint32_t end = net->vertices[a].first_end; end != NO_INDEX; end = net->ends[end].next)
        if (net->ends[end ^ 1].vertex == b)
            return true;

    return false;
}

static bool triangle_is_clear(const graph *net, uint32_t a, uint32_t b, uint32_t c)
{
    const grid_point *points = net->points;

    if (orientation(points[a], points[b], points[c]) < 0)
        return triangle_is_clear(net, b, a, c);

    int32_t first = min_int((int32_t)a, min_int((int32_t)b, (int32_t)c));
    int32_t last = max_int((int32_t)a, max_int((int32_t)b, (int32_t)c));

    for (uint32_t i = (uint32_t)first + 1; i < (uint32_t)last; i++) {
        if (net->vertices[i].degree == 0 || i == a || i == b || i == c)
            continue;

        if (orientation(points[a], points[b], points[i]) >= 0 &&
            orientation(points[b], points[c], points[i]) >= 0 &&
            orientation(points[c], points[a], points[i]) >= 0)
            return false;
    }

    return true;
}

static void add_bend(graph *net, uint32_t end, uint32_t bend)
{
    net->vertices[bend].next_bend = net->first_bends[end / 2];
    net->first_bends[end / 2] = bend;
}

/* Stretches one arc of the vertex over the other. */
static void bypass(graph *net, uint32_t at, uint32_t kept_end, uint32_t dropped_end)
{
    uint32_t far_end = dropped_end ^ 1;
    uint32_t *link = &net->vertices[net->ends[far_end].vertex].first_end;

    while (*link != far_end)
        link = &net->ends[*link].next;

    *link = kept_end;
    net->ends[kept_end] = net->ends[far_end];
    net->ends[far_end].vertex = NO_INDEX;
    net->ends[dropped_end].vertex = NO_INDEX;
    net->vertices[at].degree = 0;

    for (uint32_t bend = net->first_bends[dropped_end / 2]; bend != NO_INDEX;) {
        uint32_t next = net->vertices[bend].next_bend;
        add_bend(net, kept_end, bend);
        bend = next;
    }
}

static void remove_if_needless(graph *net, uint32_t at, rounding mode)
{
    uint32_t later_end = net->vertices[at].first_end;
    uint32_t earlier_end = net->ends[later_end].next;
    uint32_t before = net->ends[earlier_end ^ 1].vertex, after = net->ends[later_end ^ 1].vertex;
    grid_point a = net->points[before], b = net->points[after];

    if (orientation(a, b, net->points[at]) == 0) {
        bypass(net, at, earlier_end, later_end);
        return;
    }

    if (mode == MAY_ROUND && net->vertices[at].lost_arcs && passes_inside_pixel(a, b, net->points[at]) &&
        passes_earlier_bends(net, earlier_end, a, b) && passes_earlier_bends(net, later_end, a, b) &&
        !are_joined(net, before, after) && triangle_is_clear(net, before, at, after)) {
        bypass(net, at, earlier_end, later_end);
        add_bend(net, earlier_end, at);
    }
}

scree_status straighten(const arrangement *plane, rounding mode, arena *scratch, region *result)
{
    graph net;
    TRY(build_graph(plane, scratch, &net));

    for (uint32_t i = 0; i < plane->point_count; i++)
        if (net.vertices[i].degree == 2)
            remove_if_needless(&net, i, mode);

    edge *edges = ARENA_ARRAY(scratch, edge, plane->arc_count);
    uint32_t count = 0;
    TRY_MEMORY(edges);

    for (uint32_t i = 0; i < plane->arc_count; i++) {
        const arc_end *ends = &net.ends[2 * (size_t)i];
        const edge *line = &plane->arcs[i].line;

        if (ends[0].vertex != NO_INDEX)
            edges[count++] =
                edge_between(net.points[ends[0].vertex], net.points[ends[1].vertex], line->left, line->right);
    }

    *result = (region){edges, count};
    return sort_edges(edges, count, scratch);
}
