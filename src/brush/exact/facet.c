/* A new vertex is where the polygon's plane, an edge's and the cutting one meet, so no error builds up
   however often a polygon is split (Sugihara and Iri 1989; Bernstein and Fussell 2009). */

#include "brush/exact/facet.h"

#include "core/error.h"

facet_box facet_box_of(facet polygon)
{
    scree_box box = EMPTY_BOX;

    for (uint32_t i = 0; i < polygon.count; i++)
        box = box_with_point(box, polygon.corners[i].vertex->position);

    double margin = 0x1p-36 * (taxicab_norm(box.min) + taxicab_norm(box.max));

    return (facet_box){box_center(box), plus(scaled(box_size(box), 0.5), (vec3){margin, margin, margin})};
}

/* The part where the corners' sides are negative, after they are multiplied by `sign`. */
static uint32_t collect_part(facet polygon, const int8_t *sides, int sign, facet_corner along_cut,
                             const exact_vertex crossings[2], facet_corner *part)
{
    uint32_t count = 0;

    for (uint32_t i = 0; i < polygon.count; i++) {
        facet_corner corner = polygon.corners[i];
        int here = sign * sides[i], next = sign * sides[i + 1];

        if (here < 0 || (here == 0 && next < 0))
            part[count++] = corner;

        if (here * next < 0)
            corner.vertex = &crossings[sides[i] > 0];

        if (here <= 0 && next > 0)
            part[count++] = (facet_corner){corner.vertex, along_cut.side, along_cut.is_flipped};
        else if (here > 0 && next < 0)
            part[count++] = corner;
    }

    return count;
}

scree_status facet_split(facet polygon, const exact_plane *support, const exact_plane *cut, arena *scratch,
                         facet *below, facet *above)
{
    int8_t *sides = ARENA_ARRAY(scratch, int8_t, polygon.count + 1);
    bool reaches_below = false, reaches_above = false;
    TRY_MEMORY(sides);

    for (uint32_t i = 0; i < polygon.count; i++) {
        sides[i] = (int8_t)vertex_side(polygon.corners[i].vertex, cut);
        reaches_below |= sides[i] < 0;
        reaches_above |= sides[i] > 0;
    }

    if (!reaches_below || !reaches_above) {
        *below = reaches_above ? (facet){0} : polygon;
        *above = reaches_above ? polygon : (facet){0};
        return SCREE_OK;
    }

    facet_corner *corners = ARENA_ARRAY(scratch, facet_corner, polygon.count + 4);
    exact_vertex *crossings = ARENA_ARRAY(scratch, exact_vertex, 2);

    TRY_MEMORY(corners);
    TRY_MEMORY(crossings);
    sides[polygon.count] = sides[0];

    for (uint32_t i = 0; i < polygon.count; i++)
        if (sides[i] * sides[i + 1] < 0)
            vertex_from_planes(support, polygon.corners[i].side, cut, &crossings[sides[i] > 0]);

    *below = (facet){corners,
                     collect_part(polygon, sides, 1, (facet_corner){NULL, cut, false}, crossings, corners)};
    corners += below->count;
    *above = (facet){corners,
                     collect_part(polygon, sides, -1, (facet_corner){NULL, cut, true}, crossings, corners)};
    return SCREE_OK;
}
