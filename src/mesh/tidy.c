/* Tidying works on the borders of facets rather than on triangles. Merging two points, cancelling an edge
   against its reverse, and skipping a point on both sides of a border each keep a surface closed, so none of
   them needs a test on the geometry to be safe. A facet that was touched is then triangulated from its
   border. */

#include "mesh/surface.h"

#include "core/disjoint_sets.h"
#include "core/groups.h"
#include "core/index_table.h"
#include "polygon/untangle.h"

/* An edge of a facet that no other triangle of that facet has in reverse. */
typedef struct border {
    uint32_t from, to;
    uint32_t wedge; /* at `from` */
    uint32_t facet; /* NO_INDEX once it is gone */
} border;

typedef struct junction {
    uint32_t leaving[2], arriving[2]; /* the first two of each */
    uint32_t leaving_count, arriving_count;
    bool is_pinned; /* by a triangle that has no facet */
    uint32_t last_seen_in;
} junction;

typedef struct tidier {
    surface *skin;
    arena *scratch;
    double tolerance;

    uint32_t *facet_of; /* for each triangle: its facet numbered from 0, or NO_INDEX */
    bool *is_dropped;
    uint32_t facet_count;
    bool *is_touched; /* for each facet */

    LIST_OF(border) borders;
    junction *junctions;
} tidier;

static bool is_short(const surface *skin, const surface_triangle *triangle, int side, double tolerance)
{
    vec3 along =
        minus(corner_position(skin, triangle, side), corner_position(skin, triangle, (side + 1) % 3));
    return dot(along, along) < tolerance * tolerance;
}

static scree_status number_facets(tidier *job)
{
    const surface_triangle *triangles = job->skin->triangles.items;
    uint32_t count = job->skin->triangles.count;
    index_table firsts;

    TRY_MEMORY(job->facet_of = ARENA_ARRAY(job->scratch, uint32_t, count));
    TRY_MEMORY(job->is_dropped = ARENA_ZEROED(job->scratch, bool, count));
    TRY(table_create(&firsts, count, job->scratch));

    for (uint32_t t = 0; t < count; t++) {
        job->facet_of[t] = NO_INDEX;

        if (triangles[t].facet == NO_INDEX)
            continue;

        uint32_t *slot = table_first(&firsts, triangles[t].facet);

        while (*slot != NO_INDEX &&
               (triangles[*slot].facet != triangles[t].facet || triangles[*slot].tag != triangles[t].tag))
            slot = table_next(&firsts, slot);

        job->facet_of[t] = *slot == NO_INDEX ? job->facet_count++ : job->facet_of[*slot];
        *slot = t;
    }

    TRY_MEMORY(job->is_touched = ARENA_ZEROED(job->scratch, bool, job->facet_count));
    return SCREE_OK;
}

static void touch(tidier *job, uint32_t triangle)
{
    if (job->facet_of[triangle] != NO_INDEX)
        job->is_touched[job->facet_of[triangle]] = true;
}

static scree_status merge_short_edges(tidier *job, bool *any_merged)
{
    surface *skin = job->skin;
    uint32_t *merged = sets_create(job->scratch, skin->points.count);
    TRY_MEMORY(merged);

    for (uint32_t t = 0; t < skin->triangles.count; t++) {
        const surface_triangle *triangle = &skin->triangles.items[t];

        for (int i = 0; i < 3 && triangle->facet != NO_INDEX; i++) {
            if (is_short(skin, triangle, i, job->tolerance)) {
                sets_unite(merged, corner_point(skin, triangle, i),
                           corner_point(skin, triangle, (i + 1) % 3));
                *any_merged = true;
            }
        }
    }

    if (!*any_merged)
        return SCREE_OK;

    for (uint32_t t = 0; t < skin->triangles.count; t++)
        for (int i = 0; i < 3; i++)
            if (merged[corner_point(skin, &skin->triangles.items[t], i)] !=
                corner_point(skin, &skin->triangles.items[t], i))
                touch(job, t);

    for (uint32_t i = 0; i < skin->wedges.count; i++)
        skin->wedges.items[i].point = sets_find(merged, skin->wedges.items[i].point);

    for (uint32_t t = 0; t < skin->triangles.count; t++)
        job->is_dropped[t] = is_collapsed(skin, &skin->triangles.items[t]);

    return SCREE_OK;
}

static bool are_back_to_back(const surface *skin, const surface_triangle *a, const surface_triangle *b)
{
    for (int i = 0; i < 3; i++)
        if (corner_point(skin, a, 0) == corner_point(skin, b, i))
            return corner_point(skin, a, 1) == corner_point(skin, b, (i + 2) % 3) &&
                   corner_point(skin, a, 2) == corner_point(skin, b, (i + 1) % 3);

    return false;
}

/* A flat tetrahedron that has lost an edge leaves two triangles back to back. */
static scree_status drop_fins(tidier *job)
{
    const surface *skin = job->skin;
    index_table table;

    TRY(table_create(&table, skin->triangles.count, job->scratch));

    for (uint32_t t = 0; t < skin->triangles.count; t++) {
        const surface_triangle *triangle = &skin->triangles.items[t];
        uint64_t hash = 0;

        if (job->is_dropped[t])
            continue;

        for (int i = 0; i < 3; i++)
            hash += hash_with(hash_with(0, corner_point(skin, triangle, i)), 0);

        uint32_t *slot = table_first(&table, hash);

        while (*slot != NO_INDEX &&
               (job->is_dropped[*slot] || !are_back_to_back(skin, triangle, &skin->triangles.items[*slot])))
            slot = table_next(&table, slot);

        if (*slot == NO_INDEX) {
            *slot = t;
        } else {
            job->is_dropped[t] = job->is_dropped[*slot] = true;
            touch(job, t);
            touch(job, *slot);
        }
    }

    return SCREE_OK;
}

static void add_or_cancel_border(tidier *job, const index_table *table, border edge)
{
    border *borders = job->borders.items;
    uint32_t *slot =
        table_first(table, hash_with(hash_with(edge.from ^ edge.to, edge.from + edge.to), edge.facet));

    for (; *slot != NO_INDEX; slot = table_next(table, slot)) {
        border *other = &borders[*slot];

        if (other->facet == edge.facet && other->from == edge.to && other->to == edge.from) {
            other->facet = NO_INDEX;
            return;
        }
    }

    *slot = job->borders.count;
    borders[job->borders.count++] = edge;
}

static scree_status find_borders(tidier *job)
{
    const surface *skin = job->skin;
    uint64_t loose_count = 0;
    index_table table;

    for (uint32_t t = 0; t < skin->triangles.count; t++)
        loose_count += job->facet_of[t] != NO_INDEX;

    TRY(table_create(&table, 3 * loose_count, job->scratch));
    TRY(LIST_RESERVE(job->scratch, &job->borders, 3 * loose_count));
    TRY_MEMORY(job->junctions = ARENA_ZEROED(job->scratch, junction, skin->points.count));

    for (uint32_t t = 0; t < skin->triangles.count; t++) {
        const surface_triangle *triangle = &skin->triangles.items[t];

        for (int i = 0; i < 3 && !job->is_dropped[t]; i++) {
            border edge = {corner_point(skin, triangle, i), corner_point(skin, triangle, (i + 1) % 3),
                           triangle->wedges[i], job->facet_of[t]};

            if (edge.facet == NO_INDEX)
                job->junctions[edge.from].is_pinned = true;
            else
                add_or_cancel_border(job, &table, edge);
        }
    }

    for (uint32_t i = 0; i < job->borders.count; i++) {
        const border *edge = &job->borders.items[i];
        junction *from = &job->junctions[edge->from], *to = &job->junctions[edge->to];

        if (edge->facet != NO_INDEX) {
            from->leaving[from->leaving_count++ % 2] = i;
            to->arriving[to->arriving_count++ % 2] = i;
        }
    }

    return SCREE_OK;
}

/* The middle point may lie between the others, or be the tip of a spike. */
static bool are_in_line(const tidier *job, uint32_t first, uint32_t middle, uint32_t last)
{
    const vec3f *points = job->skin->points.items;
    vec3 back = minus(widen(points[first]), widen(points[middle])),
         ahead = minus(widen(points[last]), widen(points[middle]));
    vec3 twice_area = cross(back, ahead), span = minus(ahead, back);
    double longest = greater(dot(span, span), greater(dot(back, back), dot(ahead, ahead)));

    return first != last && dot(twice_area, twice_area) <= job->tolerance * job->tolerance * longest;
}

static void extend_border(tidier *job, uint32_t arriving, uint32_t leaving)
{
    border *kept = &job->borders.items[arriving], *gone = &job->borders.items[leaving];
    junction *end = &job->junctions[gone->to];

    for (int i = 0; i < 2; i++)
        if (end->arriving[i] == leaving)
            end->arriving[i] = arriving;

    job->is_touched[kept->facet] = true;
    kept->to = gone->to;
    gone->facet = NO_INDEX;
}

static void skip_if_straight(tidier *job, uint32_t point)
{
    const junction *at = &job->junctions[point];
    const border *borders = job->borders.items;

    if (at->is_pinned || at->leaving_count != 2 || at->arriving_count != 2)
        return;

    bool swapped = borders[at->arriving[0]].facet != borders[at->leaving[0]].facet;
    uint32_t arriving[] = {at->arriving[swapped], at->arriving[!swapped]};
    const border *in = &borders[arriving[0]], *out = &borders[at->leaving[0]];
    const border *back_in = &borders[arriving[1]], *back_out = &borders[at->leaving[1]];

    if (in->facet == out->facet && back_in->facet == back_out->facet && in->from == back_out->to &&
        out->to == back_in->from && are_in_line(job, in->from, point, out->to)) {
        extend_border(job, arriving[0], at->leaving[0]);
        extend_border(job, arriving[1], at->leaving[1]);
    }
}

static bool has_inner_points(tidier *job, uint32_t facet, const groups *triangles, const groups *borders)
{
    for (uint32_t i = 0; i < group_size(borders, facet); i++)
        job->junctions[job->borders.items[group_members(borders, facet)[i]].from].last_seen_in = facet + 1;

    for (uint32_t i = 0; i < group_size(triangles, facet); i++)
        for (int j = 0; j < 3; j++)
            if (job
                    ->junctions[corner_point(
                        job->skin, &job->skin->triangles.items[group_members(triangles, facet)[i]], j)]
                    .last_seen_in != facet + 1)
                return true;

    return false;
}

static scree_status triangulate_facet(tidier *job, surface_triangle model, const uint32_t *members,
                                      uint32_t count, surface *result)
{
    const border *borders = job->borders.items;
    const vec3f *points = job->skin->points.items;
    loop_edge *edges = ARENA_ARRAY(job->scratch, loop_edge, count);
    vec3 origin = widen(points[borders[members[0]].from]), normal = {0}, across, up;
    index_list corners = {0};
    TRY_MEMORY(edges);

    for (uint32_t i = 0; i < count; i++)
        normal = plus(normal, area_vector(origin, widen(points[borders[members[i]].from]),
                                          widen(points[borders[members[i]].to])));

    plane_frame(unit(normal), &across, &up);

    for (uint32_t i = 0; i < count; i++) {
        const border *edge = &borders[members[i]];
        vec3 offset = minus(widen(points[edge->from]), origin);

        edges[i] = (loop_edge){edge->from, edge->to, {dot(offset, across), dot(offset, up)}};
    }

    TRY(triangulate_loops(edges, count, 4 * job->tolerance, job->scratch, &corners));

    for (uint32_t i = 0; i < corners.count; i += 3) {
        for (uint32_t j = 0; j < 3; j++)
            model.wedges[j] = borders[members[corners.items[i + j]]].wedge;

        if (!is_collapsed(job->skin, &model))
            TRY(LIST_PUSH(job->scratch, &result->triangles, model));
    }

    return SCREE_OK;
}

static scree_status rebuild_touched_facets(tidier *job)
{
    surface *skin = job->skin;
    surface result = {0};
    uint32_t *border_facets = ARENA_ARRAY(job->scratch, uint32_t, job->borders.count);
    groups triangles, borders;
    TRY_MEMORY(border_facets);

    for (uint32_t i = 0; i < job->borders.count; i++)
        border_facets[i] = job->borders.items[i].facet;

    TRY(group_by_key(job->facet_of, skin->triangles.count, job->facet_count, job->scratch, &triangles));
    TRY(group_by_key(border_facets, job->borders.count, job->facet_count, job->scratch, &borders));
    TRY(LIST_RESERVE(job->scratch, &result.triangles, skin->triangles.count));

    for (uint32_t facet = 0; facet < job->facet_count; facet++)
        job->is_touched[facet] = job->is_touched[facet] || has_inner_points(job, facet, &triangles, &borders);

    for (uint32_t t = 0; t < skin->triangles.count; t++)
        if (!job->is_dropped[t] && (job->facet_of[t] == NO_INDEX || !job->is_touched[job->facet_of[t]]))
            result.triangles.items[result.triangles.count++] = skin->triangles.items[t];

    for (uint32_t facet = 0; facet < job->facet_count; facet++)
        if (job->is_touched[facet] && group_size(&borders, facet) > 0)
            TRY(triangulate_facet(job, skin->triangles.items[group_members(&triangles, facet)[0]],
                                  group_members(&borders, facet), group_size(&borders, facet), &result));

    skin->triangles = result.triangles;
    return SCREE_OK;
}

scree_status surface_tidy(surface *skin, double tolerance, arena *scratch)
{
    tidier job = {.skin = skin, .scratch = scratch, .tolerance = tolerance};
    bool any_merged = false;

    TRY(number_facets(&job));
    TRY(merge_short_edges(&job, &any_merged));

    if (any_merged)
        TRY(drop_fins(&job));

    TRY(find_borders(&job));

    for (uint32_t point = 0; point < skin->points.count; point++)
        skip_if_straight(&job, point);

    TRY(rebuild_touched_facets(&job));
    return surface_compact(skin, scratch);
}
