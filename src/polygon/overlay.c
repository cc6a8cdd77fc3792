/* Every operation here takes the same road: arrange all the segments, label the faces in one sweep,
   and keep the arcs that still part two labels. */

#include "polygon/overlay.h"

static scree_status add_shape_segments(segment_list *segments, const shape *figure, arena *scratch)
{
    const grid_point *ring = figure->points;

    TRY(LIST_RESERVE(scratch, segments, figure->point_count));

    for (uint32_t r = 0; r < figure->ring_count; r++) {
        uint32_t size = figure->ring_sizes[r];

        for (uint32_t i = 0, before = size - 1; i < size; before = i++)
            if (!same_point(ring[before], ring[i]))
                segments->items[segments->count++] = (segment){
                    .line = edge_between(ring[before], ring[i], 0, 0),
                    .winding = point_precedes(&ring[before], &ring[i]) ? 1 : -1,
                };

        ring += size;
    }

    return SCREE_OK;
}

static label apply_rule(label_rule rule, const shape *figure, int32_t winding, label face)
{
    return winding_is_inside(figure->fill_rule, winding) ? rule.inside[face] : rule.outside[face];
}

scree_status region_overlay(region area, const shape *figure, label_rule rule, arena *scratch, tally *changes,
                            region *result)
{
    segment_list segments = {0};
    arrangement plane;
    uint32_t *right_faces;

    TRY(LIST_RESERVE(scratch, &segments, (uint64_t)area.count + figure->point_count));
    TRY(add_region_segments(&segments, area, scratch));
    TRY(add_shape_segments(&segments, figure, scratch));
    TRY(arrange_and_label(&segments, MAY_ROUND, scratch, &plane, &right_faces));

    /* Each arc's step in winding number becomes the number on its left. */
    for (uint32_t i = 0; i < plane.arc_count; i++) {
        arc *current = &plane.arcs[i];
        int32_t right_winding = right_faces[i] > 0 ? plane.arcs[right_faces[i] - 1].winding : 0;

        current->winding += right_winding;
        relabel_edge(&current->line, apply_rule(rule, figure, current->winding, current->line.left),
                     apply_rule(rule, figure, right_winding, current->line.right), changes);
    }

    return box_is_empty(changes->bounds) ? SCREE_OK : straighten(&plane, MAY_ROUND, scratch, result);
}

scree_status region_relabel(region area, const label *table, arena *scratch, tally *changes, region *result)
{
    edge *edges = ARENA_ARRAY(scratch, edge, area.count);
    uint32_t count = 0;
    bool inner_edge_remains = false;
    TRY_MEMORY(edges);

    for (uint32_t i = 0; i < area.count; i++) {
        edge *line = &edges[count];

        *line = area.edges[i];
        relabel_edge(line, table[line->left], table[line->right], changes);
        count += line->left != line->right;
        inner_edge_remains |= line->left != line->right && !is_on_frame(line);
    }

    *result = (region){edges, count};

    if (count == area.count)
        return SCREE_OK;

    if (!inner_edge_remains)
        return join_frame_edges(edges, count, scratch, result);

    /* Edges have gone and others remain, which may leave bends to straighten. */
    for (uint32_t i = 0; i < area.count; i++) {
        edges[i] = area.edges[i];
        edges[i].left = table[edges[i].left];
        edges[i].right = table[edges[i].right];
    }

    return region_join(&(region){edges, area.count}, 1, MAY_ROUND, scratch, result);
}

scree_status region_join(const region *parts, uint32_t count, rounding mode, arena *scratch, region *result)
{
    segment_list segments = {0};
    arrangement plane;
    uint32_t *right_faces;
    uint64_t total = 0;

    for (uint32_t i = 0; i < count; i++)
        total += parts[i].count;

    TRY(LIST_RESERVE(scratch, &segments, total));

    for (uint32_t i = 0; i < count; i++)
        TRY(add_region_segments(&segments, parts[i], scratch));

    TRY(arrange_and_label(&segments, KEEP_EXACT, scratch, &plane, &right_faces));
    return straighten(&plane, mode, scratch, result);
}
