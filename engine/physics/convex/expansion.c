/* A polytope of the difference's corners grows through its nearest triangle, until nothing lies beyond that.
 */

#include "physics/convex/expansion.h"

enum {
    MOST_EXPANSION_CORNERS = 160,
    MOST_EXPANSION_FACETS = 2 * MOST_EXPANSION_CORNERS - 4,
};

/* A corner sees a facet if it lies this far above it, in metres. One that is in its plane must not, lest it
   be in line with a side. */
#define LEAST_RISE 1e-10

typedef struct expansion_facet {
    vec3 normal;
    double height;
    uint8_t corners[3];
} expansion_facet;

typedef struct expansion {
    uint32_t corner_count, facet_count;
    difference_corner corners[MOST_EXPANSION_CORNERS];
    expansion_facet facets[MOST_EXPANSION_FACETS];
} expansion;

/* The sides of the facets that a new corner sees, less those that two of them share. */
typedef struct expansion_rim {
    uint32_t count;
    uint16_t sides[3 * MOST_EXPANSION_FACETS]; /* the start in the high byte, and the end in the low */
} expansion_rim;

static inline void add_facet(expansion *grown, uint32_t i, uint32_t j, uint32_t k)
{
    const difference_corner *corners = grown->corners;
    vec3 area = area_vector(corners[i].at, corners[j].at, corners[k].at);
    double length = length_of(area);
    vec3 normal = scaled(area, length > 0 ? 1 / length : 0);

    /* A facet without area is never the nearest, and never seen. */
    double height = length > 0 ? dot(normal, corners[i].at) : INFINITY;
    grown->facets[grown->facet_count++] =
        (expansion_facet){normal, height, {(uint8_t)i, (uint8_t)j, (uint8_t)k}};
}

static const expansion_facet *nearest_facet(const expansion *grown)
{
    uint32_t nearest = 0;
    double least = INFINITY;

    for (uint32_t f = 0; f < grown->facet_count; f++) {
        nearest = grown->facets[f].height < least ? f : nearest;
        least = lesser(grown->facets[f].height, least);
    }

    return &grown->facets[nearest];
}

static inline void add_to_rim(expansion_rim *rim, uint32_t from, uint32_t to)
{
    for (uint32_t i = 0; i < rim->count; i++) {
        if (rim->sides[i] == (to << 8 | from)) {
            rim->sides[i] = rim->sides[--rim->count];
            return;
        }
    }

    rim->sides[rim->count++] = (uint16_t)(from << 8 | to);
}

/* False if there is no room, which leaves the polytope of no use. */
static bool add_corner(expansion *grown, difference_corner corner)
{
    expansion_rim rim;
    rim.count = 0;

    for (uint32_t f = grown->facet_count; f-- > 0;) {
        expansion_facet *facet = &grown->facets[f];

        if (dot(facet->normal, corner.at) - facet->height > LEAST_RISE) {
            for (int i = 2, j = 0; j < 3; i = j++)
                add_to_rim(&rim, facet->corners[i], facet->corners[j]);

            *facet = grown->facets[--grown->facet_count];
        }
    }

    if (rim.count == 0 || grown->corner_count == MOST_EXPANSION_CORNERS ||
        grown->facet_count + rim.count > MOST_EXPANSION_FACETS)
        return false;

    uint32_t added = grown->corner_count++;
    grown->corners[added] = corner;

    for (uint32_t i = 0; i < rim.count; i++)
        add_facet(grown, rim.sides[i] >> 8, rim.sides[i] & 0xFFU, added);

    return true;
}

void expand_to_nearest_face(simplex *inside, const core_pair *pair)
{
    expansion grown;

    memcpy(grown.corners, inside->corners, sizeof inside->corners);
    grown.corner_count = 4;
    grown.facet_count = 0;
    add_facet(&grown, 0, 2, 1);
    add_facet(&grown, 0, 1, 3);
    add_facet(&grown, 1, 2, 3);
    add_facet(&grown, 2, 0, 3);

    expansion_facet best = grown.facets[0];
    double least = INFINITY;

    for (bool goes_on = true; goes_on;) {
        const expansion_facet *nearest = nearest_facet(&grown);
        difference_corner next = farthest_in_difference(pair, nearest->normal);
        double height = dot(next.at, nearest->normal);
        bool is_face = height - nearest->height <= LEAST_GAIN;

        if (nearest->height < INFINITY && (is_face || height < least)) {
            best = *nearest;
            least = height;
        }

        goes_on = !is_face && add_corner(&grown, next);
    }

    for (int i = 0; i < 3; i++)
        inside->corners[i] = grown.corners[best.corners[i]];

    inside->count = 3;
    inside->normal = best.normal;
    inside->height = least;
}
