/* Ticking a behaviour tree. */

#include "rules/bots/tree.h"

static outcome behave_in_turn(const behaviour *node, pilot *self, outcome to_go_on)
{
    outcome result = to_go_on;

    for (const behaviour *const *child = node->children; *child && result == to_go_on; child++)
        result = behave(*child, self);

    return result;
}

static outcome behave_together(const behaviour *node, pilot *self)
{
    outcome result = OUTCOME_SUCCESS;

    for (const behaviour *const *child = node->children; *child; child++) {
        outcome own = behave(*child, self);

        if (own != OUTCOME_SUCCESS && result != OUTCOME_FAILURE)
            result = own;
    }

    return result;
}

outcome behave(const behaviour *node, pilot *self)
{
    switch (node->kind) {
    case BEHAVIOUR_CONDITION:
        return node->holds(self) ? OUTCOME_SUCCESS : OUTCOME_FAILURE;
    case BEHAVIOUR_ACTION:
        return node->act(self);
    case BEHAVIOUR_SEQUENCE:
        return behave_in_turn(node, self, OUTCOME_SUCCESS);
    case BEHAVIOUR_FALLBACK:
        return behave_in_turn(node, self, OUTCOME_FAILURE);
    case BEHAVIOUR_PARALLEL:
        return behave_together(node, self);
    }

    return OUTCOME_FAILURE;
}
