/* Naming the nodes where crossings end and meet, and putting them in order along edges and crossings. */

#include "mesh/repair/cuts.h"

#include "core/sort.h"

/* More than the error of a node's position, in steps of the lattice. */
#define POSITION_ERROR 64

/* The end of a crossing at a piercing. The triangles on both sides of the edge each have one. */
typedef struct pierced_end {
    uint32_t side, triangle;
    uint32_t end; /* 2i for the start of crossing i, and 2i + 1 for its end */
    int32_t step;
    lattice *mesh;
} pierced_end;

/* Among the paths in one triangle. */
typedef struct meeting_search {
    cuts *all;
    arena *scratch;
    uint32_t triangle;
    uint32_t *members;
} meeting_search;

/* Going along a line, a point comes before a plane if it is on the side that the line starts from. */
static bool pierces_earlier(const pierced_end *a, const pierced_end *b)
{
    if (a->side != b->side || a->triangle == b->triangle)
        return a->side < b->side;

    return side_of_piercing(a->mesh, b->triangle, lattice_corner(a->mesh, a->side),
                            lattice_corner(a->mesh, side_after(a->side)), a->triangle) == b->step;
}

static bool stops_earlier(const stop *a, const stop *b)
{
    if (a->crossing != b->crossing)
        return a->crossing < b->crossing;

    return side_of_meeting(a->mesh, b->triangles[2], a->triangles) == b->step;
}

DEFINE_SORT(sort_pierced_ends, pierced_end, pierces_earlier)
DEFINE_SORT(sort_stops, stop, stops_earlier)

static uint32_t shared_point(const lattice *mesh, const crossing *cut)
{
    for (uint32_t i = 0; i < 3; i++)
        for (uint32_t j = 0; j < 3; j++)
            if (mesh->corners[3 * cut->triangles[0] + i] == mesh->corners[3 * cut->triangles[1] + j])
                return mesh->corners[3 * cut->triangles[0] + i];

    return NO_INDEX;
}

static scree_status add_piercing(cuts *all, const pierced_end *end, arena *scratch)
{
    vec3 from = lattice_corner(&all->mesh, end->side), to = lattice_corner(&all->mesh, side_after(end->side));
    double share = share_to_piercing(&all->mesh, from, to, end->triangle);

    all->first_piercings[end->side + 1]++;
    TRY(LIST_PUSH(scratch, &all->piercings, (piercing){end->side, end->triangle, end->step, 0, share}));
    return LIST_PUSH(scratch, &all->positions, mix(from, to, share));
}

static scree_status name_ends(cuts *all, arena *scratch)
{
    lattice *mesh = &all->mesh;
    pierced_end *ends = ARENA_ARRAY(scratch, pierced_end, 2 * all->crossings.count);
    uint32_t count = 0;
    TRY_MEMORY(ends);

    for (uint32_t end = 0; end < 2 * all->crossings.list.count; end++) {
        const crossing *cut = &all->crossings.list.items[end / 2];
        uint32_t side = cut->sides[end % 2];

        if (side == NO_INDEX) {
            all->paths[end / 2].nodes[end % 2] = shared_point(mesh, cut);
            continue;
        }

        uint32_t pierced = cut->triangles[side / 3 == cut->triangles[0]], lower = lower_side(all, side);

        ends[count++] = (pierced_end){lower, pierced, end,
                                      side_of_point(mesh, pierced, lattice_corner(mesh, lower)), mesh};
    }

    TRY(sort_pierced_ends(ends, count, scratch));

    for (uint32_t i = 0; i < count; i++) {
        if (i == 0 || ends[i].side != ends[i - 1].side || ends[i].triangle != ends[i - 1].triangle)
            TRY(add_piercing(all, &ends[i], scratch));

        all->paths[ends[i].end / 2].nodes[ends[i].end % 2] = all->positions.count - 1;
    }

    for (uint32_t side = 0; side < all->links->count; side++)
        all->first_piercings[side + 1] += all->first_piercings[side];

    return SCREE_OK;
}

static int side_of_end(cuts *all, uint32_t triangle, uint32_t path, int end)
{
    lattice *mesh = &all->mesh;
    uint32_t node = all->paths[path].nodes[end];

    if (node < all->mesh.point_count)
        return side_of_point(mesh, triangle, mesh->points[node]);

    const piercing *at = &all->piercings.items[node - all->mesh.point_count];

    return side_of_piercing(mesh, triangle, lattice_corner(mesh, at->side),
                            lattice_corner(mesh, side_after(at->side)), at->triangle);
}

static bool path_crosses_plane(cuts *all, uint32_t path, uint32_t triangle)
{
    return side_of_end(all, triangle, path, 0) != side_of_end(all, triangle, path, 1);
}

static uint32_t path_between(const cuts *all, uint32_t a, uint32_t b)
{
    const groups *paths = &all->paths_by_triangle;

    if (group_size(paths, a) > group_size(paths, b))
        return path_between(all, b, a);

    for (uint32_t i = 0; i < group_size(paths, a); i++)
        if (other_triangle(all, group_members(paths, a)[i]) == b)
            return group_members(paths, a)[i] / 2;

    return NO_INDEX;
}

/* Path i is the one that passes through triangle i. */
static scree_status add_meeting(cuts *all, meeting place, const uint32_t paths[3], arena *scratch)
{
    lattice *mesh = &all->mesh;

    for (int i = 0; i < 3; i++) {
        stop passing = {
            .crossing = paths[i],
            .node = all->positions.count,
            .triangles = {place.triangles[(i + 1) % 3], place.triangles[(i + 2) % 3], place.triangles[i]},
            .step = side_of_end(all, place.triangles[i], paths[i], 0),
            .mesh = mesh};

        TRY(LIST_PUSH(scratch, &all->stops, passing));
    }

    const uint32_t corner = 3 * place.triangles[0];

    place.weights = weights_of_meeting(mesh, place.triangles);
    TRY(LIST_PUSH(scratch, &all->meetings, place));
    return LIST_PUSH(scratch, &all->positions,
                     weighted_sum(lattice_corner(mesh, corner), lattice_corner(mesh, corner + 1),
                                  lattice_corner(mesh, corner + 2), place.weights));
}

static scree_status test_path_pairs(void *user, const aabb_pair *pairs, uint32_t count)
{
    const meeting_search *search = user;
    cuts *all = search->all;

    for (const aabb_pair *pair = pairs; pair < pairs + count; pair++) {
        uint32_t a = search->members[pair->a], b = search->members[pair->b];
        const uint32_t *a_nodes = all->paths[a / 2].nodes, *b_nodes = all->paths[b / 2].nodes;
        meeting place = {.triangles = {search->triangle, other_triangle(all, a), other_triangle(all, b)}};

        if (a_nodes[0] == b_nodes[0] || a_nodes[0] == b_nodes[1] || a_nodes[1] == b_nodes[0] ||
            a_nodes[1] == b_nodes[1] || !path_crosses_plane(all, a / 2, place.triangles[2]) ||
            !path_crosses_plane(all, b / 2, place.triangles[1]))
            continue;

        const uint32_t paths[] = {path_between(all, place.triangles[1], place.triangles[2]), b / 2, a / 2};

        if (paths[0] == NO_INDEX)
            all->mesh.is_degenerate = true;
        else
            TRY(add_meeting(all, place, paths, search->scratch));
    }

    return SCREE_OK;
}

/* Each meeting is found in the lowest of its triangles. */
static scree_status find_meetings_in(meeting_search search, arena *spare)
{
    const cuts *all = search.all;
    const uint32_t size = group_size(&all->paths_by_triangle, search.triangle);
    aabb *boxes = ARENA_ARRAY(spare, aabb, size);
    uint32_t count = 0;
    aabb_tree tree;

    TRY_MEMORY(boxes);
    TRY_MEMORY(search.members = ARENA_ARRAY(spare, uint32_t, size));

    for (uint32_t i = 0; i < size; i++) {
        uint32_t member = group_members(&all->paths_by_triangle, search.triangle)[i];
        const uint32_t *nodes = all->paths[member / 2].nodes;

        if (other_triangle(all, member) > search.triangle) {
            boxes[count] = aabb_of_segment(all->positions.items[nodes[0]], all->positions.items[nodes[1]],
                                           POSITION_ERROR);
            search.members[count++] = member;
        }
    }

    TRY(aabb_tree_build(boxes, count, spare, &tree));
    return aabb_tree_find_pairs(&tree, test_path_pairs, &search);
}

static scree_status find_meetings(cuts *all, arena *scratch)
{
    arena spare = {.memory = scratch->memory};
    scree_status status = SCREE_OK;

    for (uint32_t t = 0; t < all->mesh.triangle_count && status == SCREE_OK; t++) {
        if (group_size(&all->paths_by_triangle, t) > 1) {
            status =
                find_meetings_in((meeting_search){.all = all, .scratch = scratch, .triangle = t}, &spare);
            arena_reset(&spare);
        }
    }

    arena_destroy(&spare);
    TRY(status);
    TRY(sort_stops(all->stops.items, all->stops.count, scratch));

    for (uint32_t i = all->stops.count; i-- > 0;) {
        all->paths[all->stops.items[i].crossing].first_stop = i;
        all->paths[all->stops.items[i].crossing].stop_count++;
    }

    return SCREE_OK;
}

scree_status find_cuts(cuts *all, arena *scratch)
{
    const uint32_t count = all->crossings.list.count;

    if (all->mesh.is_degenerate)
        return SCREE_OK;

    uint32_t *triangles = ARENA_ARRAY(scratch, uint32_t, 2 * (uint64_t)count);

    TRY_MEMORY(triangles);
    TRY_MEMORY(all->paths = ARENA_ZEROED(scratch, cut_path, count));
    TRY_MEMORY(all->first_piercings = ARENA_ZEROED(scratch, uint32_t, all->links->count + 1));
    TRY(LIST_RESERVE(scratch, &all->positions, (uint64_t)all->mesh.point_count + count));

    memcpy(all->positions.items, all->mesh.points, all->mesh.point_count * sizeof(vec3));
    all->positions.count = all->mesh.point_count;

    for (uint32_t i = 0; i < 2 * count; i++)
        triangles[i] = all->crossings.list.items[i / 2].triangles[i % 2];

    TRY(group_by_key(triangles, 2 * count, all->mesh.triangle_count, scratch, &all->paths_by_triangle));
    TRY(name_ends(all, scratch));
    return find_meetings(all, scratch);
}
