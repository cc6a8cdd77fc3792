/* Turning strikes, collisions and the ends of ships into blows. */

#ifndef RULES_FIELD_BREAKING_H
#define RULES_FIELD_BREAKING_H

#include "rules/field/things.h"

/* Looks at the last step's contacts, and shatters the next thing that is due. */
scree_status break_what_collided(field *rocks, scree_error *error);

#endif
