/* Checking a blow, and taking it. */

#ifndef RULES_MATTER_TAKING_H
#define RULES_MATTER_TAKING_H

#include "rules/matter/inventory.h"

/* As matter_take, but with no chronicle. The outcome must be zero. */
scree_status take_blow(const workshop *shop, inventory *things, const blow *dealt, blow_outcome *outcome,
                       scree_error *error);

#endif
