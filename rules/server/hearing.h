/* All that arrives from the guests. */

#ifndef RULES_SERVER_HEARING_H
#define RULES_SERVER_HEARING_H

#include "rules/server/guests.h"

/* Whatever is senseless, out of turn or impossible drops its sender. */
void hear_guests(server *host);

#endif
