/* Behaviour trees, in the reactive form of Colledanchise and Ögren (2018): each tick starts at the root, so
   an earlier branch interrupts a later one at once. A tree is constant, and all that lasts is in the pilot.
 */

#ifndef RULES_BOTS_TREE_H
#define RULES_BOTS_TREE_H

#include <stdbool.h>

typedef struct pilot pilot;

typedef enum outcome {
    OUTCOME_FAILURE,
    OUTCOME_SUCCESS,
    OUTCOME_RUNNING,
} outcome;

typedef enum behaviour_kind {
    BEHAVIOUR_CONDITION,
    BEHAVIOUR_ACTION,
    BEHAVIOUR_SEQUENCE, /* its children in turn, until one does not succeed */
    BEHAVIOUR_FALLBACK, /* its children in turn, until one does not fail */
    BEHAVIOUR_PARALLEL, /* all its children. It fails if any does, and else runs while any does */
} behaviour_kind;

typedef struct behaviour behaviour;

struct behaviour {
    behaviour_kind kind;
    bool (*holds)(const pilot *self);
    outcome (*act)(pilot *self);
    const behaviour *const *children; /* the last is NULL */
};

/* Each gives a pointer to a node, which lasts for ever if it is written outside a function. */
#define WHEN(condition) (&(const behaviour){.kind = BEHAVIOUR_CONDITION, .holds = (condition)})
#define DO(action) (&(const behaviour){.kind = BEHAVIOUR_ACTION, .act = (action)})
#define SEQUENCE(...) BRANCH(BEHAVIOUR_SEQUENCE, __VA_ARGS__)
#define FALLBACK(...) BRANCH(BEHAVIOUR_FALLBACK, __VA_ARGS__)
#define PARALLEL(...) BRANCH(BEHAVIOUR_PARALLEL, __VA_ARGS__)

#define BRANCH(which, ...) \
    (&(const behaviour){.kind = (which), .children = (const behaviour *const[]){__VA_ARGS__, 0}})

outcome behave(const behaviour *node, pilot *self);

#endif
