/* Each of two triangles that straddle each other covers an interval of the line where their planes meet. They
   cross if the intervals overlap (Guigue and Devillers 2003). */

#include "mesh/repair/crossings.h"

#include "core/error.h"

typedef struct crossing_search {
    lattice *mesh;
    arena *scratch;
    crossing_set *found;
    const uint8_t *plain_corners; /* for each triangle, a bit for each corner */
} crossing_search;

/* The triangles around a point, as seen along each axis. */
typedef struct star {
    uint32_t turns[3];
    uint32_t
        doubts; /* two bits for each axis: that they all face along it, and that they all face against it */
} star;

/* Where a triangle's corners lie from the other one's plane; 0 for a corner that they share. */
typedef struct straddle {
    int sides[3];
} straddle;

/* A side that passes through the other triangle's plane, or ends on it. */
typedef struct passage {
    uint32_t side;
    uint32_t front, back; /* its points */
} passage;

static ALWAYS_INLINE bool find_straddle(lattice *mesh, uint32_t triangle, uint32_t other,
                                        uint32_t shared_corners, straddle *result)
{
    /* With one corner shared, this starts after it and stops before it. */
    const uint32_t first = shared_corners >> 2 ? 0 : shared_corners;
    int lowest = 0, highest = 0;

    *result = (straddle){{0}};

    for (uint32_t i = 0, corner = first; i < (shared_corners ? 2U : 3U);
         i++, corner = corner == 2 ? 0 : corner + 1) {
        int side = side_of_point(mesh, other, lattice_corner(mesh, 3 * triangle + corner));

        result->sides[corner] = side;
        lowest = side < lowest ? side : lowest;
        highest = side > highest ? side : highest;
    }

    return lowest < 0 && highest > 0;
}

/* The side that leaves the front of the other triangle, or that returns to it. */
static passage find_passage(const lattice *mesh, uint32_t triangle, const straddle *across, bool dives)
{
    uint32_t from = 0;

    while ((across->sides[from] > 0) != dives || (across->sides[(from + 1) % 3] > 0) == dives)
        from++;

    uint32_t front = dives ? from : (from + 1) % 3, back = dives ? (from + 1) % 3 : from;

    return (passage){3 * triangle + from, mesh->corners[3 * triangle + front],
                     mesh->corners[3 * triangle + back]};
}

/* Positive if the first triangle's passage comes before the second's, along the line of the crossing. */
static int order_of_passages(lattice *mesh, passage first, passage second)
{
    const vec3 *points = mesh->points;

    if (first.back == second.back) /* the corner that they share */
        return 0;

    return -lattice_orientation(mesh, points[first.front], points[first.back], points[second.front],
                                points[second.back]);
}

/* The first triangle's interval runs from where it dives to where it rises, and the second's the other way.
 */
static bool find_ends(lattice *mesh, const straddle straddles[2], crossing *cut)
{
    passage starts[2], ends[2];

    for (int i = 0; i < 2; i++) {
        starts[i] = find_passage(mesh, cut->triangles[i], &straddles[i], i == 0);
        ends[i] = find_passage(mesh, cut->triangles[i], &straddles[i], i == 1);
    }

    if (order_of_passages(mesh, starts[0], ends[1]) <= 0 || order_of_passages(mesh, ends[0], starts[1]) >= 0)
        return false;

    int start_order = order_of_passages(mesh, starts[0], starts[1]),
        end_order = order_of_passages(mesh, ends[0], ends[1]);

    cut->sides[0] = start_order == 0 ? NO_INDEX : starts[start_order > 0].side;
    cut->sides[1] = end_order == 0 ? NO_INDEX : ends[end_order < 0].side;
    return true;
}

/* A bit for each of the first triangle's corners that the second has too. */
static inline uint32_t shared_corners(const uint32_t *a, const uint32_t *b)
{
    uint32_t bits = 0;

    for (uint32_t i = 0; i < 3; i++)
        bits |= (uint32_t)((a[i] == b[0]) | (a[i] == b[1]) | (a[i] == b[2])) << i;

    return bits;
}

static scree_status test_pair(const crossing_search *search, aabb_pair pair)
{
    lattice *mesh = search->mesh;
    const uint32_t *a = mesh->corners + 3 * pair.a, *b = mesh->corners + 3 * pair.b;
    crossing cut = {{pair.a, pair.b}, {NO_INDEX, NO_INDEX}};
    straddle straddles[2];

    if (!find_straddle(mesh, pair.a, pair.b, shared_corners(a, b), &straddles[0]) ||
        !find_straddle(mesh, pair.b, pair.a, shared_corners(b, a), &straddles[1]) ||
        !find_ends(mesh, straddles, &cut))
        return SCREE_OK;

    const uint32_t *weights = search->found->weights;

    search->found->count += weights ? (uint64_t)weights[pair.a] * weights[pair.b] : 1;
    return search->found->counts_only ? SCREE_OK : LIST_PUSH(search->scratch, &search->found->list, cut);
}

/* Triangles cannot cross if they share an edge or a plain point. That settles most pairs, so it is decided
   without branches, 64 pairs at a time. */
static scree_status test_pairs(void *user, const aabb_pair *pairs, uint32_t count)
{
    const crossing_search *search = user;
    const uint32_t *corners = search->mesh->corners;

    for (uint32_t first = 0; first < count; first += 64) {
        uint64_t open = 0;

        for (uint32_t i = 0; i < 64 && first + i < count; i++) {
            aabb_pair pair = pairs[first + i];
            uint32_t shared = shared_corners(corners + 3 * pair.a, corners + 3 * pair.b);

            open |= (uint64_t)((shared & ((shared - 1) | search->plain_corners[pair.a])) == 0) << i;
        }

        for (; open; open &= open - 1)
            TRY(test_pair(search, pairs[first + lowest_bit(open)]));
    }

    return SCREE_OK;
}

static void add_to_stars(const lattice *mesh, uint32_t triangle, star *stars)
{
    const lattice_plane *plane = &mesh->planes[triangle];
    uint32_t doubts = 0;

    for (int axis = 0; axis < 3; axis++) {
        double facing = component(plane->normal, axis);

        doubts |= (uint32_t)((facing <= plane->error) | (facing >= -plane->error) << 1) << 2 * axis;
    }

    for (uint32_t i = 0; i < 3; i++) {
        const uint32_t *corners = mesh->corners + 3 * triangle;
        vec3 hub = mesh->points[corners[i]], from = mesh->points[corners[(i + 1) % 3]],
             to = mesh->points[corners[(i + 2) % 3]];
        star *around = &stars[corners[i]];

        around->doubts |= doubts;
        around->turns[0] += (uint32_t)((from.y <= hub.y) & (to.y > hub.y));
        around->turns[1] += (uint32_t)((from.z <= hub.z) & (to.z > hub.z));
        around->turns[2] += (uint32_t)((from.x <= hub.x) & (to.x > hub.x));
    }
}

/* Seen along some axis, the triangles around a plain point all face one way and go around it once. */
static scree_status find_plain_corners(const lattice *mesh, arena *scratch, uint8_t *plain_corners)
{
    arena_mark mark = arena_save(scratch);
    star *stars = ARENA_ZEROED(scratch, star, mesh->point_count);
    bool *is_plain = ARENA_ZEROED(scratch, bool, mesh->point_count);

    TRY_MEMORY(stars);
    TRY_MEMORY(is_plain);

    for (uint32_t t = 0; t < mesh->triangle_count; t++)
        add_to_stars(mesh, t, stars);

    for (uint32_t point = 0; point < mesh->point_count; point++)
        for (int axis = 0; axis < 3; axis++)
            is_plain[point] |= (stars[point].turns[axis] == 1) & ((stars[point].doubts >> 2 * axis & 3) != 3);

    for (uint32_t t = 0; t < mesh->triangle_count; t++) {
        const uint32_t *corners = mesh->corners + 3 * t;

        plain_corners[t] =
            (uint8_t)(is_plain[corners[0]] | is_plain[corners[1]] << 1 | is_plain[corners[2]] << 2);
    }

    arena_rewind(scratch, mark);
    return SCREE_OK;
}

scree_status find_crossings(lattice *mesh, arena *scratch, crossing_set *found)
{
    uint8_t *plain_corners = ARENA_ZEROED(scratch, uint8_t, mesh->triangle_count);
    TRY_MEMORY(plain_corners);

    if (mesh->is_closed)
        TRY(find_plain_corners(mesh, scratch, plain_corners));

    aabb *boxes = ARENA_ARRAY(scratch, aabb, mesh->triangle_count);
    TRY_MEMORY(boxes);

    for (uint32_t t = 0; t < mesh->triangle_count; t++)
        boxes[t] = aabb_of_triangle(lattice_corner(mesh, 3 * t), lattice_corner(mesh, 3 * t + 1),
                                    lattice_corner(mesh, 3 * t + 2));

    TRY(aabb_tree_build(boxes, mesh->triangle_count, scratch, &found->tree));
    return aabb_tree_find_pairs(&found->tree, test_pairs,
                                &(crossing_search){mesh, scratch, found, plain_corners});
}
