/* The one way in which the field changes geometry. */

#ifndef RULES_FIELD_DEALING_H
#define RULES_FIELD_DEALING_H

#include "rules/field/things.h"

/* Deals a blow to the matter, lists it, and makes things and bodies follow. New things move as parts of the
   target, or of `frame` for a blow that has none. A piece that is too thin for a body is removed by a further
   blow, so some of the outcome's ids may have no thing. `frame` and `outcome` may be NULL. */
scree_status deal_blow(field *rocks, const blow *dealt, const piece_frame *frame, blow_outcome *outcome,
                       scree_error *error);

static inline scree_status remove_thing(field *rocks, thing_id id, scree_error *error)
{
    return deal_blow(rocks, &(blow){.kind = BLOW_REMOVE, .target = id}, NULL, NULL, error);
}

#endif
