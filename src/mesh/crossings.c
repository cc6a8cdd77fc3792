/* Two triangles cross if each has corners on both sides of the other, and a side of one pierces the other. */

#include "mesh/crossings.h"

#include "core/error.h"
#include "mesh/links.h"

typedef struct crossing_search {
    lattice *mesh;
    arena *scratch;
    crossing_set *found;
} crossing_search;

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

static scree_status test_pairs(void *user, const aabb_pair *pairs, uint32_t count)
{
    const crossing_search *search = user;
    lattice *mesh = search->mesh;

    for (const aabb_pair *pair = pairs; pair < pairs + count; pair++) {
        const uint32_t *a = mesh->corners + 3 * pair->a, *b = mesh->corners + 3 * pair->b;
        uint32_t shared = shared_corners(a, b);
        crossing cut = {{pair->a, pair->b}, {NO_INDEX, NO_INDEX}};
        straddle straddles[2];

        if ((shared & (shared - 1)) != 0 || !find_straddle(mesh, pair->a, pair->b, shared, &straddles[0]) ||
            !find_straddle(mesh, pair->b, pair->a, shared_corners(b, a), &straddles[1]) ||
            !find_ends(mesh, straddles, &cut))
            continue;

        search->found->count++;

        if (!search->found->counts_only)
            TRY(LIST_PUSH(search->scratch, &search->found->list, cut));
    }

    return SCREE_OK;
}

scree_status find_crossings(lattice *mesh, arena *scratch, crossing_set *found)
{
    aabb *boxes = ARENA_ARRAY(scratch, aabb, mesh->triangle_count);
    TRY_MEMORY(boxes);

    for (uint32_t t = 0; t < mesh->triangle_count; t++)
        boxes[t] = aabb_of_triangle(lattice_corner(mesh, 3 * t), lattice_corner(mesh, 3 * t + 1),
                                    lattice_corner(mesh, 3 * t + 2));

    TRY(aabb_tree_build(boxes, mesh->triangle_count, scratch, &found->tree));
    return aabb_tree_find_pairs(&found->tree, test_pairs, &(crossing_search){mesh, scratch, found});
}
