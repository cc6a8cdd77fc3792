/* A match to set scenes in: ships are put where a test wants them, and events are counted. */

#ifndef RULES_SUPPORT_STAGE_H
#define RULES_SUPPORT_STAGE_H

#include "rules/match/match.h"
#include "support/test.h"

enum {
    EVENT_KIND_COUNT = EVENT_MATCH_ENDED + 1
};

typedef struct stage {
    scree_context *context;
    match *game;
    const match_state *state;
    const ship_state *ships;

    ship_controls controls[MOST_SHIPS]; /* held until they are changed */
    uint32_t event_counts[EVENT_KIND_COUNT];
    game_event last_events[EVENT_KIND_COUNT];
} stage;

/* One for the whole program. */
const shipyard *stage_shipyard(void);

/* NULL is empty space, and one thread. */
stage stage_open(const match_desc *desc, const scree_context_desc *context);
void stage_close(stage *scene);

/* Runs ticks, and checks after each that all shields and energies are within their bounds. */
void run_ticks(stage *scene, uint32_t count);
void run_seconds(stage *scene, double seconds);

/* Runs until there is one more event of a kind, and gives it. Fails if none comes in time. */
game_event run_until(stage *scene, event_kind kind, double most_seconds);

/* Adds a ship that looks along -Z. It still has a new ship's shelter, until `lose_shelter`. */
int32_t add_ship(stage *scene, faction which, vec3 at);
void lose_shelter(stage *scene);

/* It then looks along -Z again. */
void put_ship(stage *scene, int32_t ship, vec3 at, vec3 velocity);

/* A round asteroid that does not spin. */
thing_id add_rock(stage *scene, double radius, vec3 at, vec3 velocity);
const thing_state *rock_of(stage *scene, thing_id id);

void assert_vector_near(vec3 actual, vec3 expected, double tolerance);

#endif
