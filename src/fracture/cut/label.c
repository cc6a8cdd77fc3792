/* Labelling the solid's points with their cells, and finding where its edges change cells. Both walk from
   cell to neighbouring cell, so neither depends on how many cells there are.

   A point that lies on a border, as far as floats can tell, is taken to lie a little inside the solid. A face
   that runs along a border then belongs to the cell that has its material, and leaves no fin in the other. */

#include "core/trig.h"
#include "fracture/cut/stages.h"
#include "fracture/pattern/signs.h"

/* Sparing one face may harm another that is not square to it, but by less each time. */
enum {
    SPARING_PASSES = 3
};

scree_status start_labels(cut_state *cut, arena *scratch, stage_size *size)
{
    uint32_t count = solid_point_count(cut);
    (void)scratch;

    TRY_MEMORY(cut->ideals = ARENA_ARRAY(&cut->memory, vec3, count));
    TRY_MEMORY(cut->labels =
                   is_surveyed(cut) ? cut->survey->labels : ARENA_ARRAY(&cut->memory, uint32_t, count));
    TRY_MEMORY(cut->is_nudged = ARENA_ZEROED(&cut->memory, bool, count));

    *size = (stage_size){count, (is_surveyed(cut) ? 4 : 25) * (uint64_t)count};
    return SCREE_OK;
}

static uint32_t label_exactly(const diagram *cells, uint32_t cell, vec3 point)
{
    for (uint32_t i = cells->first_sides[cell]; i < cells->first_sides[cell + 1];) {
        const diagram_side *side = &cells->sides[i++];

        if (is_beyond(cells, cell, side, point, value_at(&side->gap, point))) {
            cell = side->neighbor;
            i = cells->first_sides[cell];
        }
    }

    return cell;
}

static double least_gap(const diagram *cells, uint32_t cell, vec3 point)
{
    double least = INFINITY;

    for (uint32_t i = cells->first_sides[cell]; i < cells->first_sides[cell + 1]; i++)
        least = lesser(least, value_at(&cells->sides[i].gap, point));

    return least;
}

static bool is_near_border(const diagram *cells, uint32_t cell, vec3 point, double tolerance)
{
    for (uint32_t i = cells->first_sides[cell]; i < cells->first_sides[cell + 1]; i++) {
        const affine *gap = &cells->sides[i].gap;
        double value = value_at(gap, point);

        if (value * value < tolerance * tolerance * dot(gap->slope, gap->slope))
            return true;
    }

    return false;
}

static vec3 ideal_of(const cut_state *cut, uint32_t point)
{
    return apply_transform(&cut->placed.to_diagram, widen(cut->solid->skin.points.items[point]));
}

/* Walks from a cell nearby. */
static scree_status label_with_care(const cut_state *cut, uint32_t point, uint32_t near, harvest *out)
{
    const diagram *cells = &cut->placed.cells;

    cut->labels[point] = label_exactly(cells, near, cut->ideals[point]);

    return is_near_border(cells, cut->labels[point], cut->ideals[point], tie_distance(cut))
               ? LIST_PUSH(&out->memory, &out->ties, point)
               : SCREE_OK;
}

static scree_status settle_doubts(const cut_state *cut, item_range items, harvest *out)
{
    for (uint32_t i = items.first; i < items.end; i++) {
        cut->ideals[i] = ideal_of(cut, i);

        if (cut->labels[i] & LABEL_IN_DOUBT)
            TRY(label_with_care(cut, i, cut->labels[i] - LABEL_IN_DOUBT, out));
        else
            out->surveyed_labels++;
    }

    return SCREE_OK;
}

/* Neighbours in the list are near in space, so most points are well inside the cell of the one before. */
scree_status label_points(const cut_state *cut, item_range items, arena *scratch, harvest *out)
{
    const diagram *cells = &cut->placed.cells;
    double tolerance = tie_distance(cut);
    uint32_t cell = cells->some_cell;
    (void)scratch;

    if (is_surveyed(cut))
        return settle_doubts(cut, items, out);

    for (uint32_t i = items.first; i < items.end; i++) {
        vec3 point = ideal_of(cut, i);

        cut->ideals[i] = point;
        cut->labels[i] = cell;

        if (least_gap(cells, cell, point) <= tolerance * cells->steepest[cell] + gap_error_at(point)) {
            TRY(label_with_care(cut, i, cell, out));
            cell = cut->labels[i];
        }
    }

    return SCREE_OK;
}

/* Weighs each triangle's normal by its angle (Thürmer and Wüthrich 1998). Only nudged points get one. */
static void add_point_normals(const cut_state *cut, vec3 *normals)
{
    const surface *skin = &cut->solid->skin;

    for (size_t corner = 0; corner < 3 * (size_t)skin->triangles.count; corner++) {
        uint32_t point = cut->solid->corners[corner];

        if (!cut->is_nudged[point])
            continue;

        const surface_triangle *triangle = &skin->triangles.items[corner / 3];
        vec3 at = widen(skin->points.items[point]);
        vec3 ahead = minus(corner_position(skin, triangle, (int)((corner + 1) % 3)), at);
        vec3 behind = minus(corner_position(skin, triangle, (int)((corner + 2) % 3)), at);
        vec3 normal = cross(ahead, behind);

        normals[point] =
            plus(normals[point], scaled(unit(normal), turns_of(dot(ahead, behind), length_of(normal))));
    }
}

/* At a saddle, faces along one border may look both ways, and no nudge suits them all. Taking from the normal
   what would push a face the wrong way leaves the point on the border, and the face to its other corners. */
static void spare_opposed_faces(const cut_state *cut, vec3 *normals)
{
    const surface *skin = &cut->solid->skin;

    for (size_t t = 0; t < skin->triangles.count; t++) {
        const uint32_t *points = cut->solid->corners + 3 * t;

        if (!(cut->is_nudged[points[0]] && cut->is_nudged[points[1]] && cut->is_nudged[points[2]]))
            continue;

        vec3 facing = unit(triangle_area_vector(skin, &skin->triangles.items[t]));

        for (int i = 0; i < 3; i++)
            normals[points[i]] =
                minus(normals[points[i]], scaled(facing, lesser(dot(normals[points[i]], facing), 0)));
    }
}

static scree_status nudge_ties(cut_state *cut, arena *scratch)
{
    const index_list *ties = &cut->all.ties;
    vec3 *normals = ARENA_ARRAY(scratch, vec3, solid_point_count(cut));
    TRY_MEMORY(normals);

    for (uint32_t i = 0; i < ties->count; i++) {
        cut->is_nudged[ties->items[i]] = true;
        normals[ties->items[i]] = (vec3){0};
    }

    add_point_normals(cut, normals);

    for (uint32_t i = 0; i < ties->count; i++)
        normals[ties->items[i]] = unit(normals[ties->items[i]]);

    for (int pass = 0; pass < SPARING_PASSES; pass++)
        spare_opposed_faces(cut, normals);

    for (uint32_t i = 0; i < ties->count; i++) {
        uint32_t point = ties->items[i];
        vec3 inward = scaled(normals[point], -NUDGE_DEPTH * cut->solid->tolerance);

        cut->ideals[point] = apply_transform(&cut->placed.to_diagram,
                                             plus(widen(cut->solid->skin.points.items[point]), inward));
        cut->labels[point] = label_exactly(&cut->placed.cells, cut->labels[point], cut->ideals[point]);
    }

    return SCREE_OK;
}

scree_status start_crossings(cut_state *cut, arena *scratch, stage_size *size)
{
    if (cut->all.ties.count > 0)
        TRY(nudge_ties(cut, scratch));

    uint32_t count = cut->solid->edge_count;

    TRY_MEMORY(cut->first_crossings = ARENA_ZEROED(&cut->memory, uint32_t, (uint64_t)count + 1));

    *size = is_surveyed(cut) ? (stage_size){cut->survey->edges.count, 40 * (uint64_t)cut->survey->edges.count}
                             : (stage_size){count, 10 * (uint64_t)count};
    return SCREE_OK;
}

/* The side through which the line leaves a cell that it meets, and in which it does not end. */
static const diagram_side *find_exit(const diagram *cells, uint32_t cell, vec3 from, vec3 to)
{
    const diagram_side *found = NULL;

    for (uint32_t i = cells->first_sides[cell]; i < cells->first_sides[cell + 1]; i++) {
        const diagram_side *side = &cells->sides[i];

        if (is_beyond(cells, cell, side, to, value_at(&side->gap, to)) &&
            (!found || leaves_earlier(cells, cell, side, found, from, to)))
            found = side;
    }

    return found;
}

static double share_at_zero(const affine *gap, vec3 from, vec3 to)
{
    double at_start = value_at(gap, from), drop = at_start - value_at(gap, to);
    return drop != 0 ? lesser(greater(at_start / drop, 0), 1) : 0.5;
}

static cut_point make_crossing(const cut_state *cut, solid_edge edge, uint32_t cell, const diagram_side *side)
{
    vec3 from = widen(position_of(cut, edge.from)), to = widen(position_of(cut, edge.to));
    double share = share_at_zero(&side->gap, cut->ideals[edge.from], cut->ideals[edge.to]);
    vec3 ideal = mix(cut->ideals[edge.from], cut->ideals[edge.to], share);

    /* The nudge must not show, unless the edge runs so nearly along the border that it decided the place. */
    if (cut->is_nudged[edge.from] || cut->is_nudged[edge.to]) {
        const transform *map = &cut->placed.to_diagram;
        double true_share = share_at_zero(&side->gap, apply_transform(map, from), apply_transform(map, to));

        if (fabs(true_share - share) * length_of(minus(to, from)) < largest_correction(cut))
            share = true_share;
    }

    return (cut_point){ideal,
                       round_position(cut, mix(from, to, share)),
                       {cell, side->neighbor, NO_INDEX, NO_INDEX},
                       (float)share,
                       0};
}

static scree_status search_edge(const cut_state *cut, solid_edge edge, harvest *out)
{
    for (uint32_t cell = cut->labels[edge.from]; cell != cut->labels[edge.to];) {
        const diagram_side *side =
            find_exit(&cut->placed.cells, cell, cut->ideals[edge.from], cut->ideals[edge.to]);

        if (!side)
            return SCREE_BAD_STATE;

        TRY(LIST_PUSH(&out->memory, &out->points, make_crossing(cut, edge, cell, side)));
        cell = side->neighbor;
    }

    return SCREE_OK;
}

static scree_status copy_crossings(const cut_state *cut, solid_edge edge, const uint32_t *record,
                                   harvest *out)
{
    for (uint32_t cell = cut->labels[edge.from]; record;
         record = record_at(&cut->survey->edges, record[RECORD_NEXT])) {
        const diagram_side *side = &cut->placed.cells.sides[record[CROSSING_SIDE]];

        TRY(LIST_PUSH(&out->memory, &out->points, make_crossing(cut, edge, cell, side)));
        cell = side->neighbor;
    }

    return SCREE_OK;
}

/* `record` is that of its first crossing in the survey, or NULL. */
static scree_status cross_edge(const cut_state *cut, uint32_t index, const uint32_t *record, harvest *out)
{
    solid_edge edge = cut->solid->edges[index];
    uint32_t count_before = out->points.count;

    TRY(record ? copy_crossings(cut, edge, record, out) : search_edge(cut, edge, out));

    /* Summed when the next round starts. */
    cut->first_crossings[index + 1] = out->points.count - count_before;
    return SCREE_OK;
}

static scree_status cross_listed_edges(const cut_state *cut, item_range items, harvest *out)
{
    const survey_list *listed = &cut->survey->edges;

    for (uint32_t i = items.first; i < items.end; i++)
        TRY(cross_edge(cut, listed_element(listed, i), first_record(listed, i), out));

    return SCREE_OK;
}

scree_status cross_edges(const cut_state *cut, item_range items, arena *scratch, harvest *out)
{
    const solid_edge *edges = cut->solid->edges;
    (void)scratch;

    if (is_surveyed(cut))
        return cross_listed_edges(cut, items, out);

    for (uint32_t i = items.first; i < items.end; i++)
        if (cut->labels[edges[i].from] != cut->labels[edges[i].to])
            TRY(cross_edge(cut, i, NULL, out));

    return SCREE_OK;
}
