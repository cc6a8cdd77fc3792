/* The player's own ship, as it will be once the server has flown all the controls that were sent. With each
   snapshot it is put where the server had it, and flown again through the controls that came after. */

#ifndef RULES_CLIENT_PREDICTION_H
#define RULES_CLIENT_PREDICTION_H

#include "rules/client/scenery.h"

enum {
    KEPT_INPUTS = 64 /* and so the most ticks that are predicted */
};

typedef struct flown_input {
    ship_controls controls;
    bool has_fired;
} flown_input;

/* Zeroed is empty. */
typedef struct input_log {
    flown_input items[KEPT_INPUTS]; /* a ring, by number */
    uint32_t last;
} input_log;

typedef struct prediction {
    const shipyard *yard;
    scenery *set;
    shape *hulls[FACTION_COUNT];

    ship_state ship; /* it has no body while there is nothing to predict */
    uint32_t tick;   /* of the server, that it stands for */
    joint_id tether;
    uint32_t guns_ready_at; /* an input's number */

    easing rest;
    placement shown, shown_before;
    double last_miss; /* metres by which the last snapshot moved it */
} prediction;

/* Close it even if it fails to open. */
scree_status prediction_open(prediction *guess, const shipyard *yard, scenery *set, scree_error *error);
void prediction_close(prediction *guess);

/* `heard` is the ship at `tick`, when the server had flown up to `last_flown`. */
scree_status prediction_correct(prediction *guess, const ship_state *heard, uint32_t tick,
                                uint32_t last_flown, const input_log *inputs, scree_error *error);

/* Flies the log's last input, and notes there whether it fires. */
scree_status prediction_advance(prediction *guess, input_log *inputs, scree_error *error);

/* When the ship is seen to end. */
void prediction_end_life(prediction *guess);

#endif
