/* Flipping a flat triangle's longest side splits its neighbour at the middle point. */

#include "io/optimize/flats.h"

static vec3 corner_at(const indexed_surface *surface, const uint32_t *corners, size_t corner)
{
    return widen(surface->points[surface->point_of[corners[corner % 3]]]);
}

static bool is_flat(const indexed_surface *surface, const uint32_t *corners)
{
    return taxicab_norm(area_vector(corner_at(surface, corners, 0), corner_at(surface, corners, 1),
                                    corner_at(surface, corners, 2))) == 0;
}

static size_t middle_corner(const indexed_surface *surface, const uint32_t *corners)
{
    for (size_t k = 0; k < 2; k++) {
        vec3 at = corner_at(surface, corners, k);

        if (dot(minus(corner_at(surface, corners, k + 1), at),
                minus(corner_at(surface, corners, k + 2), at)) < 0)
            return k;
    }

    return 2;
}

/* The neighbour must share both vertices, so no flip crosses a seam. */
static bool flip(indexed_surface *surface, uint32_t *flat, const bool *is_kept)
{
    size_t k = middle_corner(surface, flat);
    uint32_t middle = flat[k], from = flat[(k + 1) % 3], to = flat[(k + 2) % 3];
    const uint32_t *point_of = surface->point_of;

    for (size_t i = 0; i < 3 * (size_t)surface->triangle_count; i++) {
        if (surface->indices[i] != to)
            continue;

        uint32_t *neighbor = &surface->indices[i - i % 3], apex = neighbor[(i + 2) % 3];

        if (neighbor[(i + 1) % 3] != from)
            continue;

        if (is_flat(surface, neighbor) || is_kept[point_of[middle]] || is_kept[point_of[from]] ||
            is_kept[point_of[to]] || is_kept[point_of[apex]])
            return false;

        neighbor[i % 3] = middle;
        flat[(k + 1) % 3] = apex;
        return true;
    }

    return false;
}

void flip_flat_triangles(indexed_surface *surface, const bool *is_kept)
{
    enum {
        MOST_PASSES = 8
    }; /* each peels a layer off a stack of flat triangles */
    bool has_flipped = true;

    for (int pass = 0; pass < MOST_PASSES && has_flipped; pass++) {
        has_flipped = false;

        for (size_t i = 0; i < surface->triangle_count; i++)
            if (is_flat(surface, &surface->indices[3 * i]))
                has_flipped |= flip(surface, &surface->indices[3 * i], is_kept);
    }
}
