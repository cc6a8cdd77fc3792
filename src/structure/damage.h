/* What an impact breaks out. */

#ifndef STRUCTURE_DAMAGE_H
#define STRUCTURE_DAMAGE_H

#include "structure/structure.h"

/* The pattern for a structure that was given none. NULL on failure. */
scree_pattern *damage_default_pattern(scree_context *context, uint64_t seed, scree_error *error);

/* Splits the parts that the impact reaches, and gives the share of its impulse that they took. */
scree_status damage_apply(structure_work *work, const scree_impact *impact, double *absorbed);

#endif
