/* Filling holes. Open sides are traced into simple loops. A flat loop is triangulated in its plane, around
   any islands in it, such as the bore of a pipe; any other gets a film. */

#include "mesh/repair/repair.h"

#include "core/disjoint_sets.h"
#include "core/sort.h"
#include "core/spatial/aabb_tree.h"
#include "mesh/repair/film.h"
#include "polygon/untangle.h"

#define FLATNESS 1e-3 /* how far a flat loop may stray from its plane, over the root of its area */
#define PARALLEL_COSINE 0.999

enum {
    ISLAND_SAMPLES = 16
};

/* It runs the way that its cap does, against the sides that it is made of. */
typedef struct hole {
    uint32_t first, count; /* in the list of rim sides */
    vec3 anchor, normal;
    double area, reach; /* how far from the plane still counts as in it */
    scree_box bounds;
    bool is_flat;
    bool is_outline; /* of a flat surface, which the cap would lie back on */
    bool is_island;
    uint32_t next_island; /* a chain from the hole that has them */
} hole;

typedef struct filler {
    repair *job;
    index_list rim_sides;
    LIST_OF(hole) holes;
    index_list cap_neighbors; /* for each new triangle, an old one at its rim */

    /* For the cap in hand. */
    index_list sides, corners;
    arena spare;
} filler;

static bool is_wider(const hole *a, const hole *b)
{
    return a->area > b->area;
}

DEFINE_SORT(sort_widest_first, hole, is_wider)

/* Where the cap's edge along this side starts. */
static vec3 rim_position(const repair *job, uint32_t side)
{
    return start_of_side(job, side_after(side));
}

static void measure_hole(const repair *job, const uint32_t *sides, hole *gap)
{
    vec3 facing = {0};

    gap->anchor = rim_position(job, sides[0]);
    gap->bounds = EMPTY_BOX;

    for (uint32_t i = 0; i < gap->count; i++) {
        facing =
            plus(facing, area_vector(gap->anchor, rim_position(job, sides[i]), start_of_side(job, sides[i])));
        gap->bounds = box_with_point(gap->bounds, rim_position(job, sides[i]));
    }

    gap->normal = unit(facing);
    gap->area = length_of(facing) / 2;
    gap->reach = greater(FLATNESS * sqrt(gap->area), job->rounding);
    gap->is_flat = gap->is_outline = gap->area > 0;

    for (uint32_t i = 0; i < gap->count; i++) {
        gap->is_flat &= fabs(dot(minus(rim_position(job, sides[i]), gap->anchor), gap->normal)) <= gap->reach;
        gap->is_outline &= dot(unit(area_of_triangle(job, sides[i] / 3)), gap->normal) < -PARALLEL_COSINE;
    }
}

/* Takes a loop off the end of the path. */
static scree_status close_loop(filler *state, index_list *path, uint32_t start, uint32_t *places)
{
    repair *job = state->job;
    hole gap = {.first = state->rim_sides.count, .count = path->count - start, .next_island = NO_INDEX};

    TRY(LIST_RESERVE(job->scratch, &state->rim_sides, gap.count));

    while (path->count > start) {
        uint32_t side = path->items[--path->count];

        places[job->links.starts[side]] = 0;
        state->rim_sides.items[state->rim_sides.count++] = side;
    }

    measure_hole(job, state->rim_sides.items + gap.first, &gap);
    return LIST_PUSH(job->scratch, &state->holes, gap);
}

static uint32_t next_open_side(const side_links *links, uint32_t side)
{
    side = side_after(side);

    while (links->twins[side] != NO_INDEX)
        side = side_after(links->twins[side]);

    return side;
}

/* A border that comes back to a point runs around two holes that touch there. */
static scree_status trace_holes(filler *state)
{
    repair *job = state->job;
    const side_links *links = &job->links;
    bool *is_traced = ARENA_ZEROED(job->scratch, bool, links->count);
    uint32_t *places = ARENA_ZEROED(job->scratch, uint32_t, job->skin.points.count); /* on the path, from 1 */
    index_list path = {0};

    TRY_MEMORY(is_traced);
    TRY_MEMORY(places);

    for (uint32_t first = 0; first < links->count; first++) {
        if (links->twins[first] != NO_INDEX)
            continue;

        for (uint32_t side = first; !is_traced[side]; side = next_open_side(links, side)) {
            is_traced[side] = true;
            TRY(LIST_PUSH(job->scratch, &path, side));
            places[links->starts[side]] = path.count;

            if (places[side_end(links, side)] > 0)
                TRY(close_loop(state, &path, places[side_end(links, side)] - 1, places));
        }
    }

    return sort_widest_first(state->holes.items, state->holes.count, job->scratch);
}

static bool hole_holds_point(const filler *state, const hole *gap, vec3 point)
{
    vec3 across, up;
    bool is_inside = false;

    if (fabs(dot(minus(point, gap->anchor), gap->normal)) > gap->reach)
        return false;

    plane_frame(gap->normal, &across, &up);

    for (uint32_t i = 0; i < gap->count; i++) {
        uint32_t side = state->rim_sides.items[gap->first + i];
        vec3 from = minus(rim_position(state->job, side), point),
             to = minus(start_of_side(state->job, side), point);
        bool rises = dot(to, up) > 0;

        if (rises != (dot(from, up) > 0) && rises == (dot(cross(from, to), gap->normal) > 0))
            is_inside = !is_inside;
    }

    return is_inside;
}

static bool hole_holds_loop(const filler *state, const hole *outer, const hole *inner)
{
    if (!outer->is_flat || fabs(dot(outer->normal, inner->normal)) < PARALLEL_COSINE ||
        inner->area > (1 - FLATNESS) * outer->area)
        return false;

    for (uint32_t i = 0; i < inner->count; i += inner->count / ISLAND_SAMPLES + 1) {
        uint32_t side = state->rim_sides.items[inner->first + i];

        /* Off the corner, at which the two may touch. */
        if (!hole_holds_point(state, outer,
                              mix(rim_position(state->job, side), start_of_side(state->job, side), 0.1)))
            return false;
    }

    return true;
}

/* A loop is an island of the narrowest hole around it, if it runs the other way. */
static void adopt_if_island(filler *state, const aabb_tree *tree, uint32_t index)
{
    hole *holes = state->holes.items, *inner = &holes[index];
    uint32_t around = NO_INDEX;
    aabb_search search;

    aabb_search_begin(&search, tree, aabb_of_segment(inner->anchor, inner->anchor, 0));

    for (uint32_t other; aabb_search_next(&search, &other);)
        if (other < index && (around == NO_INDEX || other > around) &&
            hole_holds_loop(state, &holes[other], inner))
            around = other;

    if (around == NO_INDEX || holes[around].is_island || holes[around].is_outline ||
        dot(holes[around].normal, inner->normal) > 0)
        return;

    inner->is_island = true;
    inner->next_island = holes[around].next_island;
    holes[around].next_island = index;
}

static scree_status find_islands(filler *state)
{
    const hole *holes = state->holes.items;
    aabb *boxes = ARENA_ARRAY(&state->spare, aabb, state->holes.count);
    aabb_tree tree;
    TRY_MEMORY(boxes);

    for (uint32_t i = 0; i < state->holes.count; i++)
        boxes[i] = aabb_of_segment(holes[i].bounds.min, holes[i].bounds.max, holes[i].reach);

    TRY(aabb_tree_build(boxes, state->holes.count, &state->spare, &tree));

    for (uint32_t i = 0; i < state->holes.count; i++)
        if (holes[i].is_flat)
            adopt_if_island(state, &tree, i);

    return SCREE_OK;
}

static scree_status triangulate_flat(filler *state, const hole *gap)
{
    const repair *job = state->job;
    loop_edge *edges = ARENA_ARRAY(&state->spare, loop_edge, state->sides.count);
    vec3 across, up;
    TRY_MEMORY(edges);

    plane_frame(gap->normal, &across, &up);

    for (uint32_t i = 0; i < state->sides.count; i++) {
        uint32_t side = state->sides.items[i];
        vec3 offset = minus(rim_position(job, side), gap->anchor);

        edges[i] = (loop_edge){
            side_end(&job->links, side), job->links.starts[side], {dot(offset, across), dot(offset, up)}};
    }

    return triangulate_loops(edges, state->sides.count, job->rounding, &state->spare, &state->corners);
}

static double area_of_cap(const filler *state)
{
    const uint32_t *sides = state->sides.items, *corners = state->corners.items;
    double area = 0;

    for (uint32_t i = 0; i < state->corners.count; i += 3)
        area += length_of(area_vector(rim_position(state->job, sides[corners[i]]),
                                      rim_position(state->job, sides[corners[i + 1]]),
                                      rim_position(state->job, sides[corners[i + 2]])));

    return area;
}

static scree_status triangulate_curved(filler *state, const hole *gap)
{
    rim_point *rim = ARENA_ARRAY(&state->spare, rim_point, state->sides.count);
    TRY_MEMORY(rim);

    for (uint32_t i = 0; i < state->sides.count; i++) {
        uint32_t side = state->sides.items[i];

        rim[i] = (rim_point){rim_position(state->job, side), unit(area_of_triangle(state->job, side / 3))};
    }

    TRY(span_film(rim, state->sides.count, &state->spare, &state->corners));

    if (state->sides.count <= FILM_EXACT_POINTS || gap->area == 0)
        return SCREE_OK;

    /* The film may have cut corners, which the loop's shadow on its mean plane does not. */
    const index_list film = state->corners;
    const double film_area = area_of_cap(state);

    state->corners = (index_list){0};
    TRY(triangulate_flat(state, gap));

    if (film_area <= area_of_cap(state))
        state->corners = film;

    return SCREE_OK;
}

static const wedge *rim_wedge(const repair *job, uint32_t side)
{
    return &job->skin.wedges.items[*wedge_at(&job->skin, side)];
}

static bool has_uv_seam(const filler *state, const hole *gap)
{
    const uint32_t *sides = state->rim_sides.items + gap->first;

    for (uint32_t i = 0; i < gap->count; i++) {
        const float *arriving = rim_wedge(state->job, sides[i])->uv;
        const float *leaving = rim_wedge(state->job, side_after(sides[(i + 1) % gap->count]))->uv;

        if (arriving[0] != leaving[0] || arriving[1] != leaving[1])
            return true;
    }

    return false;
}

/* The cap carries on the rim's attributes. Across a seam that would smear the whole texture over it, so then
   it takes one spot of the triangle at the rim's longest side. Its normals are left to be made. */
static scree_status add_cap(filler *state, const hole *gap)
{
    repair *job = state->job;
    surface *skin = &job->skin;
    const uint32_t first_wedge = skin->wedges.count, *sides = state->sides.items;
    uint32_t longest = sides[0];

    for (uint32_t i = 0; i < state->sides.count; i++)
        if (length_of(side_vector(job, sides[i])) > length_of(side_vector(job, longest)))
            longest = sides[i];

    const bool is_plain = has_uv_seam(state, gap) || gap->next_island != NO_INDEX;
    const wedge spot = blend_wedges(rim_wedge(job, longest), rim_wedge(job, side_after(longest)),
                                    rim_wedge(job, side_before(longest)), 1.0 / 3, 1.0 / 3, 0);
    surface_triangle cap = {.facet = NO_INDEX,
                            .tag = TAG_ADDED | TAG_FIRST_OF_CAP,
                            .material = skin->triangles.items[longest / 3].material};

    for (uint32_t i = 0; i < state->sides.count; i++) {
        wedge corner = *rim_wedge(job, side_after(sides[i]));

        corner.normal = (vec3f){0};

        if (is_plain)
            memcpy(corner.uv, spot.uv, sizeof spot.uv);

        TRY(LIST_PUSH(job->scratch, &skin->wedges, corner));
    }

    for (uint32_t i = 0; i < state->corners.count; i += 3) {
        for (uint32_t j = 0; j < 3; j++)
            cap.wedges[j] = first_wedge + state->corners.items[i + j];

        if (is_collapsed(skin, &cap))
            continue;

        TRY(LIST_PUSH(job->scratch, &skin->triangles, cap));
        TRY(LIST_PUSH(job->scratch, &state->cap_neighbors, longest / 3));
        cap.tag = TAG_ADDED;
    }

    job->record.filled_holes++;
    return SCREE_OK;
}

static scree_status fill_hole(filler *state, uint32_t index)
{
    const hole *holes = state->holes.items;

    arena_reset(&state->spare);
    state->sides = state->corners = (index_list){0};

    for (uint32_t loop = index; loop != NO_INDEX; loop = holes[loop].next_island)
        for (uint32_t i = 0; i < holes[loop].count; i++)
            TRY(LIST_PUSH(&state->spare, &state->sides, state->rim_sides.items[holes[loop].first + i]));

    TRY(holes[index].is_flat ? triangulate_flat(state, &holes[index])
                             : triangulate_curved(state, &holes[index]));
    return add_cap(state, &holes[index]);
}

/* Old twins stay as they are, and each cap pairs up with its own rim. */
static scree_status link_caps(filler *state)
{
    repair *job = state->job;
    const side_links old = job->links;

    TRY(link_sides(&job->skin, job->scratch, &job->links));

    for (uint32_t side = 0; side < old.count; side++)
        if (old.twins[side] != NO_INDEX)
            job->links.twins[side] = old.twins[side];

    uint32_t *parts = sets_of_twins(job);
    TRY_MEMORY(parts);

    for (uint32_t i = 0; i < state->cap_neighbors.count; i++)
        sets_unite(parts, old.count / 3 + i, state->cap_neighbors.items[i]);

    return pair_sides(job, parts);
}

static scree_status fill_traced_holes(filler *state)
{
    TRY(find_islands(state));

    for (uint32_t i = 0; i < state->holes.count; i++)
        if (!state->holes.items[i].is_island)
            TRY(fill_hole(state, i));

    return link_caps(state);
}

scree_status fill_holes(repair *job)
{
    filler state = {.job = job, .spare = {.memory = job->scratch->memory}};

    TRY(trace_holes(&state));

    scree_status status = state.holes.count > 0 ? fill_traced_holes(&state) : SCREE_OK;

    arena_destroy(&state.spare);
    return status;
}
