/* Closing the cells. A face's cap is bounded by the segments in which triangles cross it, and by those
   stretches of its rims that lie in the solid. The winding number says which: it is zero at the walls, and
   changes by one wherever an edge of the diagram passes through a triangle. */

#include "core/sort.h"
#include "fracture/cut/rough.h"
#include "fracture/cut/stages.h"
#include "fracture/pattern/faces.h"
#include "polygon/untangle.h"

typedef struct capper {
    const cut_state *cut;
    arena *scratch;
    vec3 origin, across, up; /* of the face's plane, in the diagram's space */
    LIST_OF(loop_edge) edges;
} capper;

static bool piercing_precedes(const piercing *a, const piercing *b)
{
    return a->edge != b->edge ? a->edge < b->edge : a->along < b->along;
}

DEFINE_SORT(sort_piercings, piercing, piercing_precedes)

static uint32_t edge_between_vertices(const diagram *cells, uint32_t from, uint32_t place)
{
    uint32_t to = cells->vertices.items[from].neighbors[place];
    return from < to ? 4 * from + place
                     : 4 * to + (uint32_t)place_of(cells->vertices.items[to].neighbors, from);
}

static uint32_t count_piercings(const cut_state *cut, uint32_t edge, const piercing **first)
{
    const piercing *end = LIST_END(&cut->all.piercings);
    uint32_t count = 0;

    *first = cut->first_piercings[edge] ? &cut->all.piercings.items[cut->first_piercings[edge] - 1] : end;

    while (*first + count < end && (*first)[count].edge == edge)
        count++;

    return count;
}

static scree_status add_vertex_point(cut_state *cut, uint32_t index)
{
    const diagram_vertex *vertex = &cut->placed.cells.vertices.items[index];
    cut_point point = {
        vertex->at, round_position(cut, apply_transform(&cut->placed.to_solid, vertex->at)), {0}, 0, 0};

    for (int i = 0; i < 4; i++) {
        if (is_wall(vertex->cells[i]))
            return SCREE_BAD_STATE;

        point.cells[i] = vertex->cells[i];
    }

    cut->vertex_points[index] = solid_point_count(cut) + cut->all.points.count;
    return LIST_PUSH(&cut->memory, &cut->all.points, point);
}

static scree_status find_windings(cut_state *cut, arena *scratch)
{
    const diagram *cells = &cut->placed.cells;
    uint32_t *queue = ARENA_ZEROED(scratch, uint32_t, cells->vertices.count);
    bool *is_queued = ARENA_ZEROED(scratch, bool, cells->vertices.count);
    TRY_MEMORY(queue);
    TRY_MEMORY(is_queued);

    is_queued[0] = true;

    for (uint32_t i = 0, count = 1; i < count; i++) {
        for (uint32_t place = 0; place < 4; place++) {
            uint32_t from = queue[i], to = cells->vertices.items[from].neighbors[place];
            const piercing *piercings;

            if (is_queued[to])
                continue;

            cut->windings[to] = cut->windings[from];

            for (uint32_t j = count_piercings(cut, edge_between_vertices(cells, from, place), &piercings);
                 j-- > 0;)
                cut->windings[to] += from < to ? piercings[j].change : -piercings[j].change;

            if (cut->windings[to] != 0)
                TRY(add_vertex_point(cut, to));

            is_queued[to] = true;
            queue[count++] = to;
        }
    }

    return SCREE_OK;
}

scree_status start_caps(cut_state *cut, arena *scratch, stage_size *size)
{
    const diagram *cells = &cut->placed.cells;
    const harvest *all = &cut->all;
    uint32_t *faces = ARENA_ARRAY(scratch, uint32_t, all->segments.count);

    TRY_MEMORY(faces);
    TRY_MEMORY(cut->first_piercings =
                   ARENA_ZEROED(&cut->memory, uint32_t, 4 * (uint64_t)cells->vertices.count));
    TRY_MEMORY(cut->windings = ARENA_ZEROED(&cut->memory, int32_t, cells->vertices.count));
    TRY_MEMORY(cut->vertex_points = ARENA_ARRAY(&cut->memory, uint32_t, cells->vertices.count));

    for (uint32_t i = 0; i < all->segments.count; i++)
        faces[i] = all->segments.items[i].face;

    TRY(group_by_key(faces, all->segments.count, cells->faces.count, &cut->memory, &cut->segments_by_face));
    TRY(sort_piercings(all->piercings.items, all->piercings.count, scratch));

    for (uint32_t i = all->piercings.count; i > 0; i--)
        cut->first_piercings[all->piercings.items[i - 1].edge] = i;

    TRY(find_windings(cut, scratch));
    cut->first_rough_point = solid_point_count(cut) + all->points.count;

    if (cut->desc->roughness > 0)
        TRY(prepare_roughness(cut));

    uint64_t face_cost = cut->desc->roughness > 0 ? 20000 : 300;

    *size = (stage_size){cells->faces.count,
                         100 * (uint64_t)all->segments.count + face_cost * cells->faces.count};
    return SCREE_OK;
}

/* A solid that cuts itself a little has places of winding 2 or -1. Counting those keeps the pieces closed. */
static scree_status add_edges(capper *job, uint32_t from, uint32_t to, int32_t times)
{
    if (times < 0)
        return add_edges(job, to, from, -times);

    for (; times > 0; times--) {
        vec3 ideal = cut_point_at(job->cut, from)->ideal;

        if (job->edges.count == 0)
            job->origin = ideal;

        ideal = minus(ideal, job->origin);
        TRY(LIST_PUSH(job->scratch, &job->edges,
                      (loop_edge){from, to, {dot(ideal, job->across), dot(ideal, job->up)}}));
    }

    return SCREE_OK;
}

static scree_status add_rim(capper *job, const diagram_rim *rim)
{
    const cut_state *cut = job->cut;
    uint32_t lower = rim->edge / 4, higher = cut->placed.cells.vertices.items[lower].neighbors[rim->edge % 4];
    int32_t direction = rim->vertex == lower ? 1 : -1, winding = cut->windings[lower];
    uint32_t from = winding != 0 ? cut->vertex_points[lower] : NO_INDEX;
    const piercing *piercings;
    uint32_t count = count_piercings(cut, rim->edge, &piercings);

    for (uint32_t i = 0; i < count; i++) {
        TRY(add_edges(job, from, piercings[i].point, direction * winding));
        from = piercings[i].point;
        winding += piercings[i].change;
    }

    if (winding != cut->windings[higher])
        return SCREE_BAD_STATE;

    return winding != 0 ? add_edges(job, from, cut->vertex_points[higher], direction * winding) : SCREE_OK;
}

static scree_status cap_face(const cut_state *cut, uint32_t index, arena *scratch, harvest *out)
{
    const diagram *cells = &cut->placed.cells;
    const diagram_face *face = &cells->faces.items[index];
    uint32_t segment_count = group_size(&cut->segments_by_face, index);
    capper job = {.cut = cut, .scratch = scratch};
    index_list corners = {0};

    /* Nudges leave slits and steps of up to this size. */
    double thinnest = 2 * NUDGE_DEPTH * cut->solid->tolerance * cut->placed.stretch;

    plane_frame(unit(scaled(gap_between(cells, face->cells[0], face->cells[1]).slope, -1)), &job.across,
                &job.up);
    TRY(LIST_RESERVE(scratch, &job.edges, (uint64_t)segment_count + face->rim_count));

    for (uint32_t i = 0; i < segment_count; i++) {
        const cut_segment *segment =
            &cut->all.segments.items[group_members(&cut->segments_by_face, index)[i]];
        TRY(add_edges(&job, segment->from, segment->to, 1));
    }

    for (uint32_t i = 0; i < face->rim_count; i++)
        TRY(add_rim(&job, &cells->rims.items[face->first_rim + i]));

    TRY(triangulate_loops(job.edges.items, job.edges.count, thinnest, scratch, &corners));

    if (cut->desc->roughness > 0 &&
        owner_of(&cut->placed, face->cells[0]) != owner_of(&cut->placed, face->cells[1]))
        return add_rough_cap(cut, index, job.edges.items, job.edges.count, &corners, scratch, out);

    TRY(LIST_RESERVE(&out->memory, &out->caps, corners.count / 3));

    for (const uint32_t *t = corners.items; t != LIST_END(&corners); t += 3)
        out->caps.items[out->caps.count++] = (cap_triangle){
            {job.edges.items[t[0]].from, job.edges.items[t[1]].from, job.edges.items[t[2]].from}, index};

    return SCREE_OK;
}

scree_status cap_faces(const cut_state *cut, item_range items, arena *scratch, harvest *out)
{
    for (uint32_t i = items.first; i < items.end; i++) {
        if (has_cap(cut, i)) {
            arena_mark mark = arena_save(scratch);

            TRY(cap_face(cut, i, scratch, out));
            arena_rewind(scratch, mark);
        }
    }

    return SCREE_OK;
}
