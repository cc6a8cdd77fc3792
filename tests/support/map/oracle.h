/* GEOS as the oracle for areas, booleans and validity. Give each geometry to GEOSGeom_destroy. */

#ifndef SUPPORT_MAP_ORACLE_H
#define SUPPORT_MAP_ORACLE_H

#include "support/map/rings.h"

#include <geos_c.h>

GEOSGeometry *oracle_empty(void);

/* The polygons of one material, exactly as the outline has them. */
GEOSGeometry *oracle_from_outline(const scree_outline_data *outline, uint32_t material);

/* Rings that may cross and touch, or the shape of an edit. */
GEOSGeometry *oracle_from_rings(ring_set rings, int32_t fill_rule);
GEOSGeometry *oracle_from_edit(const scree_edit *edit);

/* SCREE_ADD, SCREE_SUBTRACT, SCREE_INTERSECT or SCREE_XOR. The first gives a new geometry, and the second
   replaces `*subject`. */
GEOSGeometry *oracle_combine(const GEOSGeometry *subject, int32_t op, const GEOSGeometry *shape);
void oracle_apply(GEOSGeometry **subject, int32_t op, const GEOSGeometry *shape);

double oracle_area(const GEOSGeometry *shape);
double oracle_length(const GEOSGeometry *shape);

void assert_valid_for_oracle(const GEOSGeometry *shape);

/* The area where the map's material and the shape differ is at most a band of one grid step along the
   shape's outline. */
void assert_map_matches_oracle(const scree_world *map, uint32_t material, const GEOSGeometry *expected);

#endif
