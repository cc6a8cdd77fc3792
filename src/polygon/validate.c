/* Checks everything that region.h promises, since the fast code trusts all of it. */

#include "polygon/overlay.h"

/* Whether LABEL_OUTSIDE appears only along the box, and on the outer side. */
static bool frame_fits(const edge *line, grid_box box)
{
    bool level = line->from.y == line->to.y, upright = line->from.x == line->to.x;

    if (line->left == LABEL_OUTSIDE)
        return (level && line->from.y == box.max.y) || (upright && line->from.x == box.min.x);

    if (line->right == LABEL_OUTSIDE)
        return (level && line->from.y == box.min.y) || (upright && line->from.x == box.max.x);

    return true;
}

static bool edges_are_well_formed(region area, grid_box box)
{
    for (const edge *line = area.edges; line < area.edges + area.count; line++) {
        if (!box_holds(box, line->from) || !box_holds(box, line->to) ||
            !point_precedes(&line->from, &line->to) || line->left == line->right || !frame_fits(line, box))
            return false;

        if (line > area.edges && !edge_precedes(line - 1, line))
            return false;
    }

    return area.count >= FRAME_EDGE_COUNT;
}

static bool any_edges_cross(region area)
{
    const edge *end = area.edges + area.count;

    for (const edge *one = area.edges; one < end; one++)
        for (const edge *other = one + 1; other < end && other->from.x < one->to.x; other++)
            if (segments_cross(one->from, one->to, other->from, other->to))
                return true;

    return false;
}

static bool arcs_are_the_edges(const arrangement *plane, region area)
{
    if (plane->arc_count != area.count)
        return false;

    for (uint32_t i = 0; i < area.count; i++)
        if (!same_edge(&plane->arcs[i].line, &area.edges[i]))
            return false;

    return true;
}

/* Once round any vertex must lead back to the same label. */
static bool boundaries_are_closed(const arrangement *plane, label *changes)
{
    for (const arc *current = plane->arcs; current < plane->arcs + plane->arc_count; current++) {
        changes[current->first] ^= current->line.left ^ current->line.right;
        changes[current->last] ^= current->line.left ^ current->line.right;
    }

    for (uint32_t i = 0; i < plane->point_count; i++)
        if (changes[i] != 0)
            return false;

    return true;
}

scree_status region_validate(region area, grid_box box, arena *scratch, bool *valid)
{
    *valid = false;

    if (!edges_are_well_formed(area, box) || any_edges_cross(area))
        return SCREE_OK;

    segment_list segments = {0};
    arrangement plane;
    uint32_t *right_faces;

    TRY(add_region_segments(&segments, area, scratch));
    TRY(arrange_and_label(&segments, KEEP_EXACT, scratch, &plane, &right_faces));

    label *changes = ARENA_ZEROED(scratch, label, plane.point_count);
    TRY_MEMORY(changes);

    *valid = arcs_are_the_edges(&plane, area) && boundaries_are_closed(&plane, changes);
    return SCREE_OK;
}
