/* Finds the faces of an arrangement with a sweep. No arcs cross, so the sweep only has to keep the arcs
   under its line in order, and every decision is the sign of one orientation. */

#include "polygon/arrangement.h"

#include "core/disjoint_sets.h"

/* How many of the arcs under the sweep line pass beneath the point. */
static uint32_t count_beneath(const arc *arcs, const uint32_t *active, uint32_t count, grid_point point)
{
    uint32_t beneath = 0;

    while (count > 0) {
        uint32_t half = count / 2;
        const edge *middle = &arcs[active[beneath + half]].line;
        bool above = orientation(middle->from, middle->to, point) > 0;

        beneath += above ? count - half : 0;
        count = half;
    }

    return beneath;
}

scree_status find_faces(const arrangement *plane, arena *scratch, uint32_t **right_faces,
                        uint32_t **same_faces)
{
    const arc *arcs = plane->arcs;
    uint32_t *active = ARENA_ARRAY(scratch, uint32_t, plane->arc_count);

    TRY_MEMORY(active);
    TRY_MEMORY(*right_faces = ARENA_ARRAY(scratch, uint32_t, plane->arc_count));

    if (same_faces)
        TRY_MEMORY(*same_faces = sets_create(scratch, plane->arc_count + 1));

    uint32_t active_count = 0;
    uint32_t next = 0;

    for (uint32_t point = 0; point < plane->point_count; point++) {
        uint32_t place = count_beneath(arcs, active, active_count, plane->points[point]);
        uint32_t ending = 0, starting = 0;

        while (place + ending < active_count && arcs[active[place + ending]].last == point)
            ending++;

        while (next + starting < plane->arc_count && arcs[next + starting].first == point)
            starting++;

        uint32_t face = place > 0 ? active[place - 1] + 1 : 0;
        uint32_t face_over_point = ending > 0 ? active[place + ending - 1] + 1 : face;

        if (ending != starting)
            memmove(active + place + starting, active + place + ending,
                    (active_count - place - ending) * sizeof *active);

        active_count = active_count - ending + starting;

        for (uint32_t i = 0; i < starting; i++) {
            active[place + i] = next;
            (*right_faces)[next] = face;
            face = ++next;
        }

        if (same_faces)
            sets_unite(*same_faces, face, face_over_point);
    }

    return SCREE_OK;
}

static void resolve_labels(arrangement *plane, const uint32_t *right_faces)
{
    for (uint32_t i = 0; i < plane->arc_count; i++) {
        edge *line = &plane->arcs[i].line;
        label right = right_faces[i] > 0 ? plane->arcs[right_faces[i] - 1].line.left : LABEL_OUTSIDE;

        line->left ^= line->right ^ right;
        line->right = right;
    }
}

scree_status arrange_and_label(segment_list *segments, rounding mode, arena *scratch, arrangement *plane,
                               uint32_t **right_faces)
{
    TRY(arrange(segments, mode, scratch, plane));
    TRY(find_faces(plane, scratch, right_faces, NULL));
    resolve_labels(plane, *right_faces);
    return SCREE_OK;
}
