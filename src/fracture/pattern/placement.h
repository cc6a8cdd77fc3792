/* Placing a pattern on a solid. Positions on the solid are from its origin. */

#ifndef FRACTURE_PATTERN_PLACEMENT_H
#define FRACTURE_PATTERN_PLACEMENT_H

#include "fracture/pattern/pattern.h"

/* The owner of a cell whose material does not break off. */
#define STAYS NO_INDEX

/* The map p -> (rows . p) + shift. */
typedef struct transform {
    vec3 rows[3];
    vec3 shift;
} transform;

/* A diagram, and where it lies. The solid is taken into the diagram's space, so a pattern's diagram stays
   exact wherever it is put. */
typedef struct placement {
    diagram cells;
    transform to_diagram, to_solid;
    double stretch;         /* the most by which `to_diagram` lengthens anything */
    const uint32_t *owners; /* for each cell; NULL if each is its own */
} placement;

static inline vec3 apply_transform(const transform *map, vec3 point)
{
    return plus((vec3){dot(map->rows[0], point), dot(map->rows[1], point), dot(map->rows[2], point)},
                map->shift);
}

/* The function of a point that equals the given one of that point's image. */
static inline affine pull_back(const transform *map, const affine *function)
{
    vec3 slope = plus(plus(scaled(map->rows[0], function->slope.x), scaled(map->rows[1], function->slope.y)),
                      scaled(map->rows[2], function->slope.z));

    return (affine){slope, value_at(function, map->shift)};
}

static inline uint32_t owner_of(const placement *placed, uint32_t cell)
{
    return placed->owners ? placed->owners[cell] : cell;
}

/* Where a gap is zero, on the solid, with a unit normal that points out of the gap's cell. */
scree_plane plane_of_gap(const placement *placed, const affine *gap);

/* What a fracture's description says of the pattern's place, checked. */
scree_status check_placement(const scree_pattern *pattern, const scree_solid *solid,
                             const scree_fracture_desc *desc, scree_error *error);

/* For a pattern of sites or of slicing planes. SCREE_OUT_OF_RANGE means that the planes make too many cells.
 */
scree_status place_pattern(const scree_pattern *pattern, const scree_solid *solid,
                           const scree_fracture_desc *desc, arena *memory, placement *placed);

/* For one convex cell, with these planes and this owner, against all around it, which stays.
   Sets `touches` to whether the cell may meet the solid at all. */
scree_status place_convex_cell(const scree_plane *planes, uint32_t count, uint32_t owner,
                               const scree_solid *solid, const scree_fracture_desc *desc, arena *memory,
                               placement *placed, bool *touches);

#endif
