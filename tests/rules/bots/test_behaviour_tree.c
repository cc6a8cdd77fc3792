/* The nodes of behaviour trees, on leaves that record their turns. */

#include "rules/bots/tree.h"

#include "support/test.h"

#include <string.h>

struct pilot {
    char turns[16];
    bool is_alarmed;
};

static outcome take_turn(pilot *self, char letter, outcome result)
{
    self->turns[strlen(self->turns)] = letter;
    return result;
}

static outcome succeed(pilot *self)
{
    return take_turn(self, 's', OUTCOME_SUCCESS);
}

static outcome fall_short(pilot *self)
{
    return take_turn(self, 'f', OUTCOME_FAILURE);
}

static outcome run(pilot *self)
{
    return take_turn(self, 'r', OUTCOME_RUNNING);
}

static bool is_alarmed(const pilot *self)
{
    return self->is_alarmed;
}

static void assert_ticks(const behaviour *tree, const char *turns, outcome expected)
{
    pilot self = {0};

    assert_int_equal(behave(tree, &self), expected);
    assert_string_equal(self.turns, turns);
}

TEST(a_sequence_stops_at_the_first_child_that_does_not_succeed)
{
    assert_ticks(SEQUENCE(DO(succeed), DO(succeed)), "ss", OUTCOME_SUCCESS);
    assert_ticks(SEQUENCE(DO(succeed), DO(fall_short), DO(succeed)), "sf", OUTCOME_FAILURE);
    assert_ticks(SEQUENCE(DO(succeed), DO(run), DO(succeed)), "sr", OUTCOME_RUNNING);
}

TEST(a_fallback_stops_at_the_first_child_that_does_not_fail)
{
    assert_ticks(FALLBACK(DO(fall_short), DO(fall_short)), "ff", OUTCOME_FAILURE);
    assert_ticks(FALLBACK(DO(fall_short), DO(succeed), DO(run)), "fs", OUTCOME_SUCCESS);
    assert_ticks(FALLBACK(DO(fall_short), DO(run), DO(succeed)), "fr", OUTCOME_RUNNING);
}

TEST(a_parallel_ticks_every_child_and_gives_the_worst_outcome)
{
    assert_ticks(PARALLEL(DO(succeed), DO(succeed)), "ss", OUTCOME_SUCCESS);
    assert_ticks(PARALLEL(DO(run), DO(succeed)), "rs", OUTCOME_RUNNING);
    assert_ticks(PARALLEL(DO(run), DO(fall_short), DO(run), DO(succeed)), "rfrs", OUTCOME_FAILURE);
}

TEST(an_earlier_branch_interrupts_one_that_is_running)
{
    const behaviour *tree = FALLBACK(SEQUENCE(WHEN(is_alarmed), DO(succeed)), DO(run));
    pilot self = {0};

    assert_int_equal(behave(tree, &self), OUTCOME_RUNNING);
    self.is_alarmed = true;
    assert_int_equal(behave(tree, &self), OUTCOME_SUCCESS);
    assert_string_equal(self.turns, "rs");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sequence_stops_at_the_first_child_that_does_not_succeed),
        cmocka_unit_test(a_fallback_stops_at_the_first_child_that_does_not_fail),
        cmocka_unit_test(a_parallel_ticks_every_child_and_gives_the_worst_outcome),
        cmocka_unit_test(an_earlier_branch_interrupts_one_that_is_running),
    };

    return RUN_TESTS(tests);
}
