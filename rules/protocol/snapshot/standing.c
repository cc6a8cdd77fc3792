/* One record, which is expected to be as it was. */

#include "rules/protocol/snapshot/standing.h"

#include <string.h>

_Static_assert((int)UPGRADE_COUNT <= (int)MOST_NUMBERS_IN_MEMBER, "a side's levels are one member");

#define LEVELS_MEMBER(name)                                                                  \
    {                                                                                        \
        offsetof(match_state, name), MEMBER_BYTE, UPGRADE_COUNT, 0, MOST_UPGRADE_LEVEL, 0, 0 \
    }

static const record_member members[] = {
    WIDE_MEMBER(match_state, seed),
    COUNTER_MEMBER(match_state, kills_to_win),
    COUNTER_MEMBER(match_state, last_tick),
    COUNTER_MEMBER(match_state, scores[SIDE_CONCORD]),
    COUNTER_MEMBER(match_state, scores[SIDE_DRIFT]),
    COUNTER_MEMBER(match_state, sides[SIDE_CONCORD].ore),
    COUNTER_MEMBER(match_state, sides[SIDE_DRIFT].ore),
    LEVELS_MEMBER(sides[SIDE_CONCORD].levels),
    LEVELS_MEMBER(sides[SIDE_DRIFT].levels),
    FLAG_MEMBER(match_state, has_ended),
    RANGE_MEMBER(match_state, winner, 0, SIDE_COUNT),
    WIDE_MEMBER(match_state, counts.kills),
    WIDE_MEMBER(match_state, counts.carves),
    WIDE_MEMBER(match_state, counts.fractures),
};

static const record_layout layout = {members, COUNT_OF(members), false};

void put_standing(frame_draft *draft)
{
    quantise(&layout, draft->state, draft->frame->standing);
    put_record(&draft->out, &layout, draft->frame->standing, draft->baseline->standing);
}

bool take_standing(frame_reading *reading)
{
    int32_t *numbers = reading->frame->standing;

    memcpy(numbers, reading->baseline->standing, sizeof reading->frame->standing);

    if (!take_record(&reading->in, &layout, numbers))
        return false;

    dequantise(&layout, numbers, &reading->told->state);
    return true;
}
