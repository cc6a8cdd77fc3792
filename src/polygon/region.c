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

uint32_t find_frame_edges(region area, uint32_t *indices)
{
    size_t count = 0;

    for (uint32_t i = 0; i < area.count; i++) {
        indices[count] = i;
        count += is_on_frame(&area.edges[i]);
    }

    return (uint32_t)count;
}

/* Fresh edges are few and come in clusters, so long runs of old ones are copied on a predictable branch. */
void replace_edges(region area, const uint32_t *omitted, region fresh, edge *merged)
{
    const edge *next = fresh.edges, *end = fresh.edges + fresh.count;
    int32_t next_x = next < end ? next->from.x : INT32_MAX;

    for (uint32_t first = 0; first < area.count; first = *omitted++ + 1) {
        const edge *stop = area.edges + *omitted;

        for (const edge *line = area.edges + first; line < stop; line++) {
            while (next_x <= line->from.x && edge_precedes(next, line)) {
                *merged++ = *next++;
                next_x = next < end ? next->from.x : INT32_MAX;
            }

            *merged++ = *line;
        }
    }

    while (next < end)
        *merged++ = *next++;
}

static bool inner_edge_touches(const edge *edges, uint32_t count, grid_point point)
{
    for (const edge *line = edges; line < edges + count && line->from.x <= point.x; line++)
        if ((same_point(line->from, point) | same_point(line->to, point)) && !is_on_frame(line))
            return true;

    return false;
}

scree_status join_frame_edges(edge *edges, uint32_t count, arena *scratch, region *result)
{
    uint32_t *frame = ARENA_ARRAY(scratch, uint32_t, count);
    TRY_MEMORY(frame);

    uint32_t frame_count = find_frame_edges((region){edges, count}, frame);
    uint32_t joined_count = 0;
    edge *last_on_side[FRAME_EDGE_COUNT] = {NULL};

    /* The edges that are joined to an earlier one take over the front of the list. */
    for (uint32_t i = 0; i < frame_count; i++) {
        edge *line = &edges[frame[i]];
        edge **last = &last_on_side[2 * (line->from.x == line->to.x) + (line->left == LABEL_OUTSIDE)];

        if (*last && ((*last)->left | (*last)->right) == (line->left | line->right) &&
            !inner_edge_touches(edges, count, line->from)) {
            (*last)->to = line->to;
            frame[joined_count++] = frame[i];
        } else {
            *last = line;
        }
    }

    for (uint32_t i = 0; i < joined_count; i++) {
        uint32_t first = frame[i] + 1, end = i + 1 < joined_count ? frame[i + 1] : count;
        memmove(edges + first - i - 1, edges + first, (end - first) * sizeof(edge));
    }

    *result = (region){edges, count - joined_count};
    return SCREE_OK;
}
