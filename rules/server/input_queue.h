/* One client's controls, between their arrival and their tick. Whatever arrives, one is flown in a tick. */

#ifndef RULES_SERVER_INPUT_QUEUE_H
#define RULES_SERVER_INPUT_QUEUE_H

#include "rules/protocol/inputs.h"
#include "rules/terms/tuning.h"

enum {
    MOST_WAITING_INPUTS = 16,
    INPUT_CUSHION = 2,                     /* that may always wait, against jitter */
    TICKS_PER_TRIM = TICKS_PER_SECOND / 2, /* after which what more has always waited is skipped */
    MOST_REPEATS = TICKS_PER_SECOND / 2,   /* of the last input, before the hands count as off */
};

/* Zeroed is empty. */
typedef struct input_queue {
    ship_controls waiting[MOST_WAITING_INPUTS]; /* by their numbers */
    uint32_t flown, newest;                     /* those after the one and up to the other wait */
    ship_controls last;
    uint8_t skipped_buttons; /* go with the next, so that no tap is lost */
    uint32_t repeats;
    uint32_t least_waiting, ticks_since_trim;
} input_queue;

void input_queue_add(input_queue *queue, const input_packet *packet);

/* Once a tick. */
ship_controls input_queue_take(input_queue *queue);

#endif
