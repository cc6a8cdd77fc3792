/* The blows that break things. Each adds what comes of it to a brood, which is the caller's even on failure.
 */

#ifndef RULES_MATTER_BREAKING_H
#define RULES_MATTER_BREAKING_H

#include "rules/matter/substance.h"

/* Sets the outcome's `has_changed` and `ore`. */
scree_status carve_substance(substance *body, const workshop *shop, const blow *dealt, brood *young,
                             blow_outcome *outcome, scree_error *error);

scree_status shatter_substance(const substance *body, const workshop *shop, const blow *dealt, brood *young,
                               scree_error *error);

scree_status wreck_ship(const workshop *shop, const blow *dealt, brood *young, scree_error *error);

#endif
