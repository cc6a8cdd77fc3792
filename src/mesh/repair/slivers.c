/* Where flush faces were united, the steps between them have shrunk to needles. Tidying takes those whose
   ends have met. The rest are T-junctions, and go by splitting the triangle across their longest side. */

#include "mesh/repair/repair.h"

#include "core/disjoint_sets.h"

enum {
    MOST_ROUNDS = 32
};

/* Sums over a connected surface, kept at its lowest point. */
typedef struct lump_size {
    double volume, area;
} lump_size;

/* The longest side of a triangle that has a facet and is no wider than `width`, or NO_INDEX. */
static uint32_t spine_of_needle(const surface *skin, uint32_t index, double width)
{
    const surface_triangle *triangle = &skin->triangles.items[index];
    uint32_t spine = NO_INDEX;
    double longest = -1;

    if (triangle->facet == NO_INDEX)
        return NO_INDEX;

    for (int i = 0; i < 3; i++) {
        vec3 along = minus(corner_position(skin, triangle, i), corner_position(skin, triangle, (i + 1) % 3));

        if (dot(along, along) > longest) {
            longest = dot(along, along);
            spine = 3 * index + (uint32_t)i;
        }
    }

    return length_of(triangle_area_vector(skin, triangle)) <= width * sqrt(longest) ? spine : NO_INDEX;
}

/* A neighbour that is a needle with another spine must go first, or the two would trade places for ever. */
static uint32_t side_to_split(const surface *skin, const side_links *links, const bool *is_changed,
                              uint32_t spine, double width)
{
    for (uint32_t side = links->rings[spine]; side != spine; side = links->rings[side]) {
        if (links->starts[side] == links->starts[spine] || is_changed[side / 3])
            continue;

        uint32_t other_spine = spine_of_needle(skin, side / 3, width);

        if (other_spine == NO_INDEX || other_spine == side)
            return side;
    }

    return NO_INDEX;
}

/* Changes each triangle once at most. */
static scree_status split_off_needles(repair *job, double width, arena *spare, bool *any_split)
{
    surface *skin = &job->skin;
    bool *is_changed = ARENA_ZEROED(spare, bool, skin->triangles.count);
    side_links links;
    uint32_t kept = 0;

    TRY_MEMORY(is_changed);
    TRY(link_sides(skin, spare, &links));
    *any_split = false;

    for (uint32_t t = 0; t < skin->triangles.count; t++) {
        uint32_t spine = is_changed[t] ? NO_INDEX : spine_of_needle(skin, t, width);
        uint32_t side = spine == NO_INDEX ? NO_INDEX : side_to_split(skin, &links, is_changed, spine, width);

        if (side != NO_INDEX) {
            TRY(split_side(job, side, links.starts[side_before(spine)]));
            skin->triangles.items[t] = skin->triangles.items[--skin->triangles.count];
            is_changed[t] = is_changed[side / 3] = *any_split = true;
        }
    }

    for (uint32_t t = 0; t < skin->triangles.count; t++)
        if (!is_collapsed(skin, &skin->triangles.items[t]))
            skin->triangles.items[kept++] = skin->triangles.items[t];

    skin->triangles.count = kept;
    return SCREE_OK;
}

scree_status remove_slivers(repair *job, double width, uint32_t free_facet)
{
    surface *skin = &job->skin;
    arena spare = {.memory = job->scratch->memory};
    scree_status status = SCREE_OK;
    bool any_split = true;

    /* A facet of needles has no inside to triangulate anew, so each becomes a facet by itself. */
    for (uint32_t t = 0; t < skin->triangles.count; t++)
        if (spine_of_needle(skin, t, width) != NO_INDEX)
            skin->triangles.items[t].facet = free_facet++;

    TRY(surface_tidy(skin, width, job->scratch));

    for (int round = 0; round < MOST_ROUNDS && any_split && status == SCREE_OK; round++) {
        status = split_off_needles(job, width, &spare, &any_split);
        arena_reset(&spare);
    }

    arena_destroy(&spare);
    TRY(status);
    return surface_tidy(skin, width, job->scratch);
}

static bool has_body(const repair *job, lump_size size)
{
    return fabs(size.volume) > job->rounding * size.area;
}

scree_status settle_lumps(repair *job)
{
    surface *skin = &job->skin;
    surface_triangle *triangles = skin->triangles.items;
    uint32_t *lumps = sets_create(job->scratch, skin->points.count), kept = 0;
    lump_size *sizes = ARENA_ZEROED(job->scratch, lump_size, skin->points.count);

    TRY_MEMORY(lumps);
    TRY_MEMORY(sizes);

    for (uint32_t t = 0; t < skin->triangles.count; t++)
        for (int i = 1; i < 3; i++)
            sets_unite(lumps, corner_point(skin, &triangles[t], 0), corner_point(skin, &triangles[t], i));

    for (uint32_t t = 0; t < skin->triangles.count; t++) {
        uint32_t root = sets_find(lumps, corner_point(skin, &triangles[t], 0));
        vec3 area = triangle_area_vector(skin, &triangles[t]);

        sizes[root].volume +=
            dot(minus(corner_position(skin, &triangles[t], 0), point_at(job, root)), area) / 6;
        sizes[root].area += length_of(area) / 2;
    }

    for (uint32_t point = 0; point < skin->points.count; point++)
        job->record.cavities += sizes[point].volume < 0 && has_body(job, sizes[point]);

    for (uint32_t t = 0; t < skin->triangles.count; t++)
        if (has_body(job, sizes[sets_find(lumps, corner_point(skin, &triangles[t], 0))]))
            triangles[kept++] = triangles[t];

    skin->triangles.count = kept;
    return SCREE_OK;
}
