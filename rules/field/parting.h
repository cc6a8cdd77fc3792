/* Setting new pieces in motion, on top of what they share with their parent. Momentum is kept. */

#ifndef RULES_FIELD_PARTING_H
#define RULES_FIELD_PARTING_H

#include "rules/field/things.h"

/* Sends the pieces of something that broke away from their middle, the outermost at about `speed`. */
void scatter_pieces(field *rocks, const blow_outcome *outcome, double speed);

/* Nudges what was cut off and its parent apart, along the line between their centres. */
void ease_apart(field *rocks, thing_state *piece, thing_state *parent);

#endif
