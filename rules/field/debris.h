/* Clearing debris away. */

#ifndef RULES_FIELD_DEBRIS_H
#define RULES_FIELD_DEBRIS_H

#include "rules/field/things.h"

/* Ages it by a tick, and keeps it within its cap. What a hook holds does not age. */
scree_status clear_debris(field *rocks, scree_error *error);

#endif
