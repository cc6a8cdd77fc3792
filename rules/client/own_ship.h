/* Showing the predicted ship in a match that is shown late. Its bolts are flown here from the moment of
   firing, in place of the server's, and harm nothing. What else the server says it did is moved up to it. */

#ifndef RULES_CLIENT_OWN_SHIP_H
#define RULES_CLIENT_OWN_SHIP_H

#include "rules/client/prediction.h"

enum {
    MOST_OWN_BOLTS = 16,
    MOST_TURNED_BOLTS = 32,
};

/* Zeroed is one that was never shown. */
typedef struct own_picture {
    placement last_seen; /* alive. It stays there while it is dead */

    shot_state bolts[MOST_OWN_BOLTS];
    uint32_t bolt_count, fired_count;

    /* Enemies' bolts that were last within reach of its burst, which would make them its own. */
    uint32_t turnable[MOST_TURNED_BOLTS];
    uint32_t turnable_count;
} own_picture;

/* Once a tick, on a state that is otherwise complete. `lead` is how many ticks the prediction is ahead of it.
 */
void show_own_ship(own_picture *mine, const prediction *guess, bool has_fired, double lead, int32_t own,
                   match_state *state);

#endif
