/* Keeps where a point has been. Marks are set at even steps of time, whatever the frame rate. The history is
   the point itself, the marks, and an end that slides from the last mark to the one before. */

#include "render/particles/particles.h"

#include "render/particles/flaws.h"

#include <string.h>

enum {
    MARK_COUNT = TRAIL_HISTORY_POINTS - 1,
    STEPS_IN_HISTORY = MARK_COUNT - 1,
};

static const char *flaw_in_move(vec3 at, double seconds, double duration)
{
    if (!vec3_is_finite(at))
        return "a point that is not finite";
    if (!is_amount(seconds) || !is_amount(duration))
        return "a time" NOT_AN_AMOUNT;

    return duration * GREATEST_AMOUNT >= 1 ? NULL : "no duration";
}

static void add_marks(trail_history *history, vec3 at, double steps)
{
    double due = floor(history->since_mark + steps);
    uint32_t added = (uint32_t)lesser(due, MARK_COUNT);

    history->since_mark = history->since_mark + steps - due;
    memmove(history->marks + added, history->marks, (MARK_COUNT - added) * sizeof(vec3));

    for (uint32_t i = 0; i < added; i++)
        history->marks[i] = mix(at, history->points[0], (history->since_mark + i) / steps);
}

scree_status trail_follow(trail_history *history, vec3 at, double seconds, double duration,
                          scree_error *error)
{
    TRY(REQUIRE(error, history));
    TRY(refuse_flaw(__func__, flaw_in_move(at, seconds, duration), error));

    if (history->point_count > 0) {
        add_marks(history, at, seconds / duration * STEPS_IN_HISTORY);
    } else {
        for (int i = 0; i < MARK_COUNT; i++)
            history->marks[i] = at;
    }

    history->point_count = TRAIL_HISTORY_POINTS;
    history->points[0] = at;
    memcpy(history->points + 1, history->marks, sizeof history->marks);
    history->points[MARK_COUNT] =
        mix(history->marks[MARK_COUNT - 1], history->marks[MARK_COUNT - 2], history->since_mark);
    return SCREE_OK;
}
