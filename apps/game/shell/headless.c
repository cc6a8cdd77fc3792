/* Plays a match with no picture and no clock. */

#include "game/shell/modes.h"

#include "core/error.h"
#include "program/terminal.h"

scree_status play_headless(session *play, scree_error *error)
{
    scree_status status = SCREE_OK;
    progress meter = {0};

    TRY(session_start_unattended(play, error));
    progress_start(&meter, "playing", (uint32_t)play->given->ticks.value);

    while (status == SCREE_OK && !session_is_through(play)) {
        status = session_step(play, NULL, error);
        progress_set(&meter, play->source->state->tick);
    }

    progress_stop(&meter);
    return status;
}
