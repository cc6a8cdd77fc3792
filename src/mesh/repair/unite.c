/* The union of a surface's shells: the parts of its triangles that have winding number 0 in front, and so 1
   behind (after Zhou, Grinspun, Zorin and Jacobson 2016).

   Real models are full of flush faces and shared edges. So the topology is decided on a copy in which each
   shell has swollen by a few roundings of a float, each by its own amount, and every point has then been
   shaken by far less. Parts that touched now overlap, one of any two coplanar faces is on top, and nothing is
   degenerate. The result is laid back on the true triangles, where the slivers between them shrink to nothing
   and are tidied away. */

#include "mesh/repair/repair.h"

#include "core/random.h"
#include "mesh/repair/cuts.h"
#include "polygon/untangle.h"

/* In units of the least swelling. */
#define SHAKE 0x1p-14
#define ADDED_SWELLING 0.4 /* so that a cap never covers a face of the input */
#define SLIVER_WIDTH 8
#define SETTLING_DISTANCE 32 /* the farthest that a node moves to be on all of its true triangles */

#define GOLDEN_SHARE 0.6180339887498949 /* its multiples, less their whole parts, stay far apart */

enum {
    MOST_ATTEMPTS = 4
};

typedef struct uniter {
    repair *job;
    double swelling, scale;
    cuts all;

    LIST_OF(surface_triangle) kept;
    uint32_t *last_wedges; /* for each node: its newest wedge, or 0 */

    /* For the triangle in hand. */
    arena spare;
    uint32_t triangle;
    vec3 across, up;
    LIST_OF(loop_edge) edges;
} uniter;

/* `mitres` is NULL to shake without swelling. */
static scree_status find_perturbed_crossings(uniter *state, const vec3 *mitres, uint64_t seed)
{
    const repair *job = state->job;
    const double shake = SHAKE * state->swelling;
    vec3 *points = ARENA_ZEROED(job->scratch, vec3, job->skin.points.count);
    random_stream random = {seed};
    TRY_MEMORY(points);

    for (uint32_t side = 0; mitres && side < job->links.count; side++) {
        uint32_t point = job->links.starts[side], shell = job->shells[side / 3];
        double rank = shell * GOLDEN_SHARE;

        points[point] = scaled(mitres[point], state->swelling * (2 - (rank - floor(rank))));
    }

    for (uint32_t i = 0; i < job->skin.points.count; i++) {
        points[i].x += random_between(&random, -shake, shake);
        points[i].y += random_between(&random, -shake, shake);
        points[i].z += random_between(&random, -shake, shake);
        points[i] = lattice_point_near(scaled(plus(point_at(job, i), points[i]), state->scale));
    }

    state->all = (cuts){.mesh = {.points = points,
                                 .corners = job->links.starts,
                                 .point_count = job->skin.points.count,
                                 .triangle_count = job->skin.triangles.count,
                                 .is_closed = true},
                        .links = &job->links};

    TRY(lattice_prepare(&state->all.mesh, job->scratch));
    return find_crossings(&state->all.mesh, job->scratch, &state->all.crossings);
}

static double true_height(const repair *job, uint32_t triangle, vec3 point)
{
    return dot(area_of_triangle(job, triangle), minus(point, start_of_side(job, 3 * triangle)));
}

/* Where planes are nearly parallel, their true crossing may be far away, or nowhere. */
static vec3f settled(const uniter *state, vec3 perturbed, vec3 exact)
{
    return narrow(length_of(minus(exact, perturbed)) <= SETTLING_DISTANCE * state->swelling ? exact
                                                                                            : perturbed);
}

static vec3f place_piercing(const uniter *state, const piercing *at)
{
    const repair *job = state->job;
    vec3 from = start_of_side(job, at->side), to = start_of_side(job, side_after(at->side));
    double height = true_height(job, at->triangle, from), drop = height - true_height(job, at->triangle, to);
    double share = drop != 0 ? greater(0, lesser(height / drop, 1)) : at->share;

    return settled(state, mix(from, to, at->share), mix(from, to, share));
}

static vec3f place_meeting(const uniter *state, const meeting *at)
{
    const repair *job = state->job;
    const uint32_t first = 3 * at->triangles[0];
    vec3 a = start_of_side(job, first), b = start_of_side(job, first + 1), c = start_of_side(job, first + 2);
    vec3 heights[2];

    for (int i = 0; i < 2; i++) {
        uint32_t other = at->triangles[i + 1];

        heights[i] =
            unit((vec3){true_height(job, other, a), true_height(job, other, b), true_height(job, other, c)});
    }

    vec3 weights = cross(heights[0], heights[1]);
    double total = weights.x + weights.y + weights.z;

    return settled(state, weighted_sum(a, b, c, at->weights),
                   weighted_sum(a, b, c, total != 0 ? scaled(weights, 1 / total) : at->weights));
}

/* Every node becomes the point with its number. */
static scree_status place_nodes(uniter *state)
{
    const cuts *all = &state->all;
    surface *skin = &state->job->skin;

    TRY(LIST_RESERVE(state->job->scratch, &skin->points, all->positions.count - all->mesh.point_count));

    for (uint32_t i = 0; i < all->piercings.count; i++)
        skin->points.items[skin->points.count++] = place_piercing(state, &all->piercings.items[i]);

    for (uint32_t i = 0; i < all->meetings.count; i++)
        skin->points.items[skin->points.count++] = place_meeting(state, &all->meetings.items[i]);

    return SCREE_OK;
}

static scree_vec2 flattened(const uniter *state, uint32_t node)
{
    vec3 offset =
        minus(state->all.positions.items[node], lattice_corner(&state->all.mesh, 3 * state->triangle));
    return (scree_vec2){dot(offset, state->across), dot(offset, state->up)};
}

static scree_status add_edge(uniter *state, uint32_t from, uint32_t to)
{
    return LIST_PUSH(&state->spare, &state->edges, (loop_edge){from, to, flattened(state, from)});
}

static scree_status outline_side(uniter *state, uint32_t side)
{
    const cuts *all = &state->all;
    const uint32_t lower = lower_side(all, side);
    const uint32_t first = all->first_piercings[lower], count = all->first_piercings[lower + 1] - first;
    uint32_t from = all->links->starts[side];
    int32_t winding = all->windings[side];

    for (uint32_t i = 0; i < count; i++) {
        uint32_t index = first + (lower == side ? i : count - 1 - i);

        if (winding == 0)
            TRY(add_edge(state, from, all->mesh.point_count + index));

        from = all->mesh.point_count + index;
        winding += lower == side ? all->piercings.items[index].step : -all->piercings.items[index].step;
    }

    return winding == 0 ? add_edge(state, from, side_end(all->links, side)) : SCREE_OK;
}

/* A path has its own winding on its left, and one more on its right. */
static scree_status outline_path(uniter *state, uint32_t member)
{
    const cut_path *path = &state->all.paths[member / 2];
    uint32_t from = path->nodes[0];
    int32_t winding = path->winding;

    for (uint32_t i = 0; i <= path->stop_count; i++) {
        const stop *next = i < path->stop_count ? &state->all.stops.items[path->first_stop + i] : NULL;
        uint32_t to = next ? next->node : path->nodes[1];

        if (winding == 0 || winding == -1)
            TRY((winding == 0) == (member % 2 == 0) ? add_edge(state, from, to) : add_edge(state, to, from));

        from = to;
        winding += next ? next->step : 0;
    }

    return SCREE_OK;
}

/* The shares of the second and third corner in a point of a triangle. */
static scree_vec2 shares_in_triangle(const vec3 corners[3], vec3 point)
{
    vec3 facing = area_vector(corners[0], corners[1], corners[2]);
    double whole = dot(facing, facing);

    if (whole == 0)
        return (scree_vec2){-1, -1};

    return (scree_vec2){dot(area_vector(corners[0], point, corners[2]), facing) / whole,
                        dot(area_vector(corners[0], corners[1], point), facing) / whole};
}

static wedge wedge_of_node(const uniter *state, uint32_t node)
{
    const double leeway = 0x1p-12;
    const repair *job = state->job;
    const wedge *wedges[3];
    vec3 corners[3], perturbed[3];

    for (uint32_t i = 0, side = 3 * state->triangle; i < 3; i++, side++) {
        wedges[i] = &job->skin.wedges.items[*wedge_at(&job->skin, side)];
        corners[i] = start_of_side(job, side);
        perturbed[i] = lattice_corner(&state->all.mesh, side);
    }

    scree_vec2 shares = shares_in_triangle(corners, point_at(job, node));

    /* Only the perturbed copy of a needle is sure to hold the node. */
    if (shares.x < -leeway || shares.y < -leeway || shares.x + shares.y > 1 + leeway)
        shares = shares_in_triangle(perturbed, state->all.positions.items[node]);

    return blend_wedges(wedges[0], wedges[1], wedges[2], shares.x, shares.y, node);
}

static bool wedges_are_equal(const wedge *a, const wedge *b)
{
    return taxicab_norm(minus(widen(a->normal), widen(b->normal))) == 0 && a->uv[0] == b->uv[0] &&
           a->uv[1] == b->uv[1] && memcmp(a->color, b->color, sizeof a->color) == 0;
}

static scree_status find_wedge(uniter *state, uint32_t node, uint32_t *index)
{
    surface *skin = &state->job->skin;

    for (uint32_t side = 3 * state->triangle; side < 3 * state->triangle + 3; side++) {
        if (state->job->links.starts[side] == node) {
            *index = *wedge_at(skin, side);
            return SCREE_OK;
        }
    }

    wedge made = wedge_of_node(state, node);
    uint32_t *last = &state->last_wedges[node];

    if (*last == 0 || !wedges_are_equal(&skin->wedges.items[*last], &made)) {
        *last = skin->wedges.count;
        TRY(LIST_PUSH(state->job->scratch, &skin->wedges, made));
    }

    *index = *last;
    return SCREE_OK;
}

static scree_status keep_outer_parts(uniter *state, uint32_t triangle)
{
    const groups *paths = &state->all.paths_by_triangle;
    surface_triangle part = state->job->skin.triangles.items[triangle];
    index_list corners = {0};

    arena_reset(&state->spare);
    memset(&state->edges, 0, sizeof state->edges);
    state->triangle = part.facet = triangle;
    plane_frame(unit(state->all.mesh.planes[triangle].normal), &state->across, &state->up);

    for (uint32_t side = 3 * triangle; side < 3 * triangle + 3; side++)
        TRY(outline_side(state, side));

    for (uint32_t i = 0; i < group_size(paths, triangle); i++)
        TRY(outline_path(state, group_members(paths, triangle)[i]));

    if (state->edges.count == 0)
        return SCREE_OK;

    TRY(triangulate_loops(state->edges.items, state->edges.count,
                          SLIVER_WIDTH * state->swelling * state->scale, &state->spare, &corners));

    for (uint32_t i = 0; i < corners.count; i += 3) {
        for (uint32_t j = 0; j < 3; j++)
            TRY(find_wedge(state, state->edges.items[corners.items[i + j]].from, &part.wedges[j]));

        if (!is_collapsed(&state->job->skin, &part))
            TRY(LIST_PUSH(state->job->scratch, &state->kept, part));
    }

    return SCREE_OK;
}

static scree_status keep_outer_surface(uniter *state)
{
    repair *job = state->job;
    surface *skin = &job->skin;

    TRY(place_nodes(state));
    TRY(LIST_RESERVE(job->scratch, &state->kept, skin->triangles.count));
    TRY_MEMORY(state->last_wedges = ARENA_ZEROED(job->scratch, uint32_t, skin->points.count));

    for (uint32_t t = 0; t < skin->triangles.count; t++) {
        if (is_cut(&state->all, t))
            TRY(keep_outer_parts(state, t));
        else if (state->all.windings[3 * t] == 0)
            TRY(LIST_PUSH(job->scratch, &state->kept, skin->triangles.items[t]));
    }

    skin->triangles.items = state->kept.items;
    skin->triangles.count = state->kept.count;
    skin->triangles.capacity = state->kept.capacity;
    job->record.crossing_pairs = state->all.crossings.count;

    return job->record.crossing_pairs > 0
               ? remove_slivers(job, SLIVER_WIDTH * state->swelling, state->all.mesh.triangle_count)
               : SCREE_OK;
}

static scree_status unite(uniter *state)
{
    repair *job = state->job;
    arena_mark mark = arena_save(job->scratch);

    /* Most clean models end here. */
    if (job->shell_count == 1) {
        TRY(find_perturbed_crossings(state, NULL, 0));
        arena_rewind(job->scratch, mark);

        if (state->all.crossings.count == 0 && !state->all.mesh.is_degenerate)
            return SCREE_OK;
    }

    for (uint64_t attempt = 1; attempt <= MOST_ATTEMPTS; attempt++) {
        vec3 *mitres;

        TRY(find_mitres(job, ADDED_SWELLING, &mitres));
        TRY(find_perturbed_crossings(state, mitres, attempt));
        TRY(find_cuts(&state->all, job->scratch));

        if (!state->all.mesh.is_degenerate)
            TRY(find_windings(&state->all, job->scratch));

        if (!state->all.mesh.is_degenerate) {
            TRY(keep_outer_surface(state));
            return settle_lumps(job);
        }

        arena_rewind(job->scratch, mark);
    }

    return SCREE_BAD_DATA;
}

scree_status unite_shells(repair *job)
{
    if (job->skin.triangles.count == 0)
        return SCREE_OK;

    scree_box bounds = surface_bounds(&job->skin);
    double magnitude = greater(largest_magnitude(bounds.min), largest_magnitude(bounds.max));
    uniter state = {.job = job,
                    .swelling = float_tolerance(bounds),
                    .scale = lattice_scale(magnitude),
                    .spare = {.memory = job->scratch->memory}};
    scree_status status = unite(&state);

    arena_destroy(&state.spare);
    return status;
}
