/* Pilots' names, which come from strangers. */

#ifndef RULES_PROTOCOL_NAMES_H
#define RULES_PROTOCOL_NAMES_H

#include "rules/terms/state.h"

/* Makes any bytes a name: valid UTF-8, with nothing that steers a terminal or the direction of text.
   It is never empty. `given` may be NULL, or `name` itself. */
void make_plain_name(const char *given, char name[NAME_SIZE]);

#endif
