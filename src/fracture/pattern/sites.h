/* The patterns that are made from a seed. */

#ifndef FRACTURE_PATTERN_SITES_H
#define FRACTURE_PATTERN_SITES_H

#include "fracture/pattern/pattern.h"

/* Writes the recipe for a checked description of one of the seeded kinds. */
scree_status generate_sites(const scree_pattern_desc *desc, scree_pattern *pattern, arena *scratch,
                            scree_error *error);

#endif
