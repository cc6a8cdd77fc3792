/* The patterns that an exhibit breaks by. A structure keeps the one that it was made with, so another choice
   takes a new shelf, and the stage set up again. */

#ifndef SANDBOX_FRACTURE_PATTERN_SHELF_H
#define SANDBOX_FRACTURE_PATTERN_SHELF_H

#include <scree/fracture.h>

/* Choices, beside SCREE_PATTERN_UNIFORM to SCREE_PATTERN_BRICKS. */
enum {
    FITTING_PATTERN = -1,
    PATTERN_FROM_FILE = SCREE_PATTERN_BRICKS + 1,
};

enum {
    MOST_PATTERN_NEEDS = 8
};

/* In radii of an impact. The cells beyond 1 stay, and bound the hole. */
#define PATTERN_REACH 1.2

/* What some props ask of their pattern. */
typedef struct pattern_need {
    scree_vec3 size; /* of such a prop */
    int32_t fitting_kind;
    double fineness; /* a factor on the count of the fitting kind's cells */
} pattern_need;

typedef struct pattern_shelf {
    int32_t choice;
    scree_pattern *given;                    /* for all needs, and not the shelf's own; may be NULL */
    scree_pattern *made[MOST_PATTERN_NEEDS]; /* otherwise, for each */
} pattern_shelf;

/* Start it with only the choice and what is given. Clear it after a failure too. */
scree_status pattern_shelf_fill(pattern_shelf *shelf, scree_context *context, const pattern_need *needs,
                                uint32_t need_count, scree_error *error);
void pattern_shelf_clear(pattern_shelf *shelf);

static inline scree_pattern *pattern_for_need(const pattern_shelf *shelf, uint32_t need)
{
    return shelf->given ? shelf->given : shelf->made[need];
}

#endif
