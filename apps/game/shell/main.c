/* scree-game: space combat in an asteroid field where everything breaks. */

#include "core/error.h"
#include "game/shell/modes.h"
#include "program/terminal.h"

#include <stdlib.h>

static scree_status play_as_asked(session *play, scree_error *error)
{
    if (play->given->screenshot)
        return play_for_screenshot(play, error);

    return play->given->is_headless ? play_headless(play, error) : play_in_window(play, error);
}

static int run(const game_arguments *given)
{
    scree_error error = {0};
    session play;
    scree_status status = session_open(&play, given, &error);

    if (status == SCREE_OK)
        status = play_as_asked(&play, &error);

    /* After a failure too, when its replay is worth the most. */
    scree_status ended = session_end_match(&play, &error);

    session_close(&play);

    if (error_explain(&error, status != SCREE_OK ? status : ended) != SCREE_OK) {
        say("%s", error.message);
        return EXIT_FAILURE;
    }

    if (given->json)
        print_report_json(&play.report);
    else if (given->screenshot)
        printf("wrote %s\n", given->screenshot);
    else if (given->is_headless)
        print_report(&play.report);

    return EXIT_SUCCESS;
}

int main(int argc, char **argv)
{
    game_arguments given;

    set_program_name("scree-game");

    int status = read_game_arguments(argv + (argc > 0), &given);

    return exit_status_after_output(status == KEEP_GOING ? run(&given) : status);
}
