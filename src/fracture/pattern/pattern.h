/* The inside of a pattern. */

#ifndef FRACTURE_PATTERN_PATTERN_H
#define FRACTURE_PATTERN_PATTERN_H

#include "core/context.h"
#include "core/error.h"
#include "core/save.h"
#include "fracture/pattern/diagram.h"

#include <scree/fracture.h>

/* How far a solid may reach from a pattern's sites, in units of their own spread. */
#define SITE_DIAGRAM_REACH 0x1p20

/* Bricks take two sites each, and also lie where a solid has no material. */
enum {
    MOST_SITES = 8 * SCREE_MAX_CELLS
};

/* All that defines a pattern: sites, or planes. */
typedef struct pattern_recipe {
    int32_t kind; /* SCREE_PATTERN_SITES, _PLANES or _CELLS */

    LIST_OF(vec3) sites;
    index_list
        owners; /* for each site, the pattern's cell that its own is part of; empty if that is itself */
    vec3 axis;
    double axis_weight; /* what a distance along the axis counts for, squared: 1 for plain Voronoi cells */

    LIST_OF(scree_plane) planes; /* with unit normals */
    index_list cell_sizes;
} pattern_recipe;

struct scree_pattern {
    shared_count references;
    arena storage;
    pattern_recipe recipe;

    /* For sites. A point p of the pattern lies at (p - center) / radius in the diagram.
       Planes have no size of their own, so their diagrams are made for each solid. */
    diagram cells;
    vec3 center;
    double radius;
};

/* An empty pattern with one reference, or NULL. Its recipe's lists belong in its storage. */
scree_pattern *pattern_allocate(heap *memory);

/* Checks the recipe, and makes what follows from it. */
scree_status pattern_complete(scree_pattern *pattern, arena *scratch, scree_error *error);

/* A pattern as the end of a save. Reading gives a bare status, and may leave a pattern to destroy even on
   failure. */
void pattern_write(save_writer *writer, const scree_pattern *pattern);
scree_status pattern_read(save_reader *reader, arena *scratch, scree_pattern **pattern);

static inline scree_pattern *pattern_retain(scree_pattern *pattern)
{
    shared_add(&pattern->references, 1);
    return pattern;
}

#endif
