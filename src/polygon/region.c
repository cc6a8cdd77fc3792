/* Questions that one pass over a region's edges can answer. */

#include "polygon/region.h"

region region_of_box(grid_box box, label inside, edge storage[FRAME_EDGE_COUNT])
{
    grid_point upper_left = {box.min.x, box.max.y};
    grid_point lower_right = {box.max.x, box.min.y};

    storage[0] = (edge){box.min, lower_right, inside, LABEL_OUTSIDE};
    storage[1] = (edge){box.min, upper_left, LABEL_OUTSIDE, inside};
    storage[2] = (edge){upper_left, box.max, LABEL_OUTSIDE, inside};
    storage[3] = (edge){lower_right, box.max, inside, LABEL_OUTSIDE};
    return (region){storage, FRAME_EDGE_COUNT};
}

/* Each edge beneath the point turns one label into the next, and exclusive-or does that in any order. */
label region_label_at(region area, grid_point point)
{
    label found = LABEL_OUTSIDE;

    for (const edge *line = area.edges; line < area.edges + area.count && line->from.x <= point.x; line++)
        if (line->to.x > point.x && orientation(line->from, line->to, point) >= 0)
            found ^= line->left ^ line->right;

    return found;
}

uint64_t region_twice_solid_area(region area)
{
    uint64_t sum = 0;

    for (const edge *line = area.edges; line < area.edges + area.count; line++) {
        uint64_t term = shoelace_term(line->from, line->to);
        sum += is_solid(line->left) ? term : 0;
        sum -= is_solid(line->right) ? term : 0;
    }

    return sum;
}

grid_box region_solid_bounds(region area)
{
    grid_box bounds = EMPTY_GRID_BOX;

    for (const edge *line = area.edges; line < area.edges + area.count; line++)
        if (borders_solid(line))
            bounds = box_union(bounds, box_around(line->from, line->to));

    return bounds;
}

grid_box region_difference_bounds(region a, region b)
{
    grid_box bounds = EMPTY_GRID_BOX;
    uint32_t i = 0, j = 0;

    while (i < a.count || j < b.count) {
        if (i < a.count && j < b.count && same_edge(&a.edges[i], &b.edges[j])) {
            i++;
            j++;
            continue;
        }

        bool a_first = j == b.count || (i < a.count && edge_precedes(&a.edges[i], &b.edges[j]));
        const edge *line = a_first ? &a.edges[i++] : &b.edges[j++];

        bounds = box_union(bounds, box_around(line->from, line->to));
    }

    return bounds;
}

static bool inner_edge_touches(const edge *edges, uint32_t count, grid_point point)
{
    for (const edge *line = edges; line < edges + count; line++)
        if ((same_point(line->from, point) | same_point(line->to, point)) && !is_on_frame(line))
            return true;

    return false;
}

uint32_t join_frame_edges(edge *edges, uint32_t count)
{
    edge *last_on_side[FRAME_EDGE_COUNT] = {NULL};
    uint32_t kept = 0;

    for (uint32_t i = 0; i < count; i++) {
        edge line = edges[i];

        if (is_on_frame(&line)) {
            edge **last = &last_on_side[2 * (line.from.x == line.to.x) + (line.left == LABEL_OUTSIDE)];

            if (*last && (*last)->left == line.left && (*last)->right == line.right &&
                !inner_edge_touches(edges, count, line.from)) {
                (*last)->to = line.to;
                continue;
            }

            *last = &edges[kept];
        }

        edges[kept++] = line;
    }

    return kept;
}
