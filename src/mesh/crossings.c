/* Two triangles cross if each has corners on both sides of the other, and a side of one pierces the other. */

#include "mesh/crossings.h"

#include "core/error.h"
#include "mesh/links.h"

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

/* Going around a triangle, a side that dives behind the other one starts the segment as that triangle sees
 * it. */
static bool find_ends(lattice *mesh, const straddle straddles[2], crossing *cut)
{
    for (uint32_t own = 0; own < 2; own++) {
        for (uint32_t i = 0; i < 3; i++) {
            uint32_t side = 3 * cut->triangles[own] + i;
            int from = straddles[own].sides[i], to = straddles[own].sides[(i + 1) % 3];

            if (from * to < 0 &&
                line_meets_triangle(mesh, lattice_corner(mesh, side), lattice_corner(mesh, side_after(side)),
                                    cut->triangles[1 - own]))
                cut->sides[own ^ (from < 0)] = side;
        }
    }

    return cut->sides[0] != NO_INDEX || cut->sides[1] != NO_INDEX;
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

    search->found->count++;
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
