/* Plays a match with no picture: a server's by the clock, and any other as fast as it can. */

#include "game/shell/modes.h"

#include "core/error.h"
#include "program/interruption.h"
#include "program/metronome.h"
#include "program/terminal.h"

scree_status play_headless(session *play, scree_error *error)
{
    scree_status status = SCREE_OK;
    progress meter = {0};

    /* A server's rounds have no last one, so this is the usual way to leave. */
    if (play->given->connect)
        catch_interruptions();

    TRY(session_start_unattended(play, error));
    progress_start(&meter, "playing", (uint32_t)play->given->ticks.value);

    metronome beat = metronome_start(TICKS_PER_SECOND);

    while (status == SCREE_OK && !session_is_through(play) && !is_interrupted()) {
        status = session_step(play, NULL, error);
        progress_set(&meter, (uint32_t)play->tick_times.count);

        if (play->is_networked)
            metronome_wait(&beat);
    }

    progress_stop(&meter);
    return status;
}
