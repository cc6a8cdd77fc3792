/* One ray finds the winding number at a corner of each shell. From there it spreads along sides and
   crossings, and changes by one wherever those pass through a triangle. */

#include "mesh/repair/cuts.h"

#include "core/error.h"

#define UNKNOWN_WINDING INT32_MIN

/* The paths that end in a corner of a triangle. */
typedef struct corner_paths {
    int32_t step; /* from the side that arrives there to the one that leaves */
    bool has_any;
} corner_paths;

typedef struct spreader {
    cuts *all;
    corner_paths *corners;
    bool *is_reached; /* for each triangle */
    uint32_t *pending;
} spreader;

static void find_corner_paths(const spreader *state)
{
    const cuts *all = state->all;

    for (uint32_t member = 0; member < 2 * all->crossings.list.count; member++) {
        const uint32_t own = member % 2, triangle = all->crossings.list.items[member / 2].triangles[own];
        const uint32_t *nodes = all->paths[member / 2].nodes;

        for (uint32_t side = 3 * triangle; side < 3 * triangle + 3; side++) {
            int32_t step =
                (all->links->starts[side] == nodes[own]) - (all->links->starts[side] == nodes[1 - own]);

            state->corners[side].step += step;
            state->corners[side].has_any |= step != 0;
        }
    }
}

/* What passing through a triangle, if the segment does, adds to the winding number. */
static int32_t step_through(lattice *mesh, vec3 from, vec3 to, uint32_t triangle)
{
    int side = side_of_point(mesh, triangle, from);
    return side != side_of_point(mesh, triangle, to) && line_meets_triangle(mesh, from, to, triangle) ? side
                                                                                                      : 0;
}

/* Comes in along the X axis to a point inside the triangle, and goes on across it to the corner. */
static int32_t winding_at_corner(cuts *all, uint32_t side)
{
    lattice *mesh = &all->mesh;
    const uint32_t triangle = side / 3;
    const vec3 corner = lattice_corner(mesh, side);
    const vec3 inner = weighted_sum(corner, lattice_corner(mesh, side_after(side)),
                                    lattice_corner(mesh, side_before(side)), (vec3){0.5, 0.25, 0.25});
    const vec3 outside = {LATTICE_LIMIT, inner.y, inner.z};
    int32_t winding = side_of_point(mesh, triangle, outside) > 0 ? 0 : -1;
    aabb_search search;

    aabb_search_begin(&search, &all->crossings.tree, aabb_of_segment(inner, outside, 0));

    for (uint32_t other; aabb_search_next(&search, &other);)
        if (other != triangle)
            winding += step_through(mesh, outside, inner, other);

    for (uint32_t i = 0; i < group_size(&all->paths_by_triangle, triangle); i++) {
        uint32_t member = group_members(&all->paths_by_triangle, triangle)[i];

        winding += step_through(mesh, inner, corner, other_triangle(all, member));
    }

    return winding;
}

static int32_t step_along_side(const cuts *all, uint32_t side)
{
    uint32_t lower = lower_side(all, side);
    int32_t step = 0;

    for (uint32_t i = all->first_piercings[lower]; i < all->first_piercings[lower + 1]; i++)
        step += all->piercings.items[i].step;

    return lower == side ? step : -step;
}

/* Two ways to one place must agree. */
static void set_winding(cuts *all, uint32_t side, int32_t winding)
{
    all->mesh.is_degenerate |= all->windings[side] != UNKNOWN_WINDING && all->windings[side] != winding;
    all->windings[side] = winding;
}

static void spread_over_shell(const spreader *state, uint32_t first)
{
    cuts *all = state->all;
    uint32_t count = 1;

    all->windings[first] = winding_at_corner(all, first);
    state->is_reached[first / 3] = true;
    state->pending[0] = first;

    while (count > 0) {
        uint32_t side = state->pending[--count];

        for (int i = 0; i < 3; i++, side = side_after(side)) {
            uint32_t twin = all->links->twins[side];
            int32_t at_end = all->windings[side] + step_along_side(all, side);

            set_winding(all, side_after(side), at_end + state->corners[side_after(side)].step);
            set_winding(all, twin, at_end);

            if (!state->is_reached[twin / 3]) {
                state->is_reached[twin / 3] = true;
                state->pending[count++] = twin;
            }
        }
    }
}

static void wind_piercings(cuts *all)
{
    int32_t winding = 0;

    for (uint32_t i = 0; i < all->piercings.count; i++) {
        piercing *at = &all->piercings.items[i];

        if (i == all->first_piercings[at->side])
            winding = all->windings[at->side];

        at->winding = at->step > 0 ? winding : winding - 1;
        winding += at->step;
    }
}

/* One end of every path is a piercing. */
static void wind_path(cuts *all, cut_path *path)
{
    const piercing *piercings = all->piercings.items;
    int32_t step = 0;

    for (uint32_t i = 0; i < path->stop_count; i++)
        step += all->stops.items[path->first_stop + i].step;

    if (path->nodes[0] >= all->mesh.point_count)
        path->winding = piercings[path->nodes[0] - all->mesh.point_count].winding;
    else
        path->winding = piercings[path->nodes[1] - all->mesh.point_count].winding - step;

    if (path->nodes[1] >= all->mesh.point_count)
        all->mesh.is_degenerate |=
            piercings[path->nodes[1] - all->mesh.point_count].winding != path->winding + step;
}

scree_status find_windings(cuts *all, arena *scratch)
{
    const uint32_t side_count = all->links->count;
    spreader state = {.all = all};

    TRY_MEMORY(all->windings = ARENA_ARRAY(scratch, int32_t, side_count));
    TRY_MEMORY(state.corners = ARENA_ZEROED(scratch, corner_paths, side_count));
    TRY_MEMORY(state.is_reached = ARENA_ZEROED(scratch, bool, side_count / 3));
    TRY_MEMORY(state.pending = ARENA_ARRAY(scratch, uint32_t, side_count / 3));
    find_corner_paths(&state);

    for (uint32_t side = 0; side < side_count; side++)
        all->windings[side] = UNKNOWN_WINDING;

    for (uint32_t side = 0; side < side_count; side++)
        if (!state.is_reached[side / 3] && !state.corners[side].has_any)
            spread_over_shell(&state, side);

    for (uint32_t t = 0; t < side_count / 3; t++)
        all->mesh.is_degenerate |= !state.is_reached[t];

    if (all->mesh.is_degenerate)
        return SCREE_OK;

    wind_piercings(all);

    for (uint32_t i = 0; i < all->crossings.list.count; i++)
        wind_path(all, &all->paths[i]);

    return SCREE_OK;
}
