/* The command line. */

#ifndef GAME_SHELL_ARGUMENTS_H
#define GAME_SHELL_ARGUMENTS_H

#include "game/common/settings.h"
#include "program/picture.h"

typedef struct game_arguments {
    given_whole seed, bots, ticks;
    int32_t skill_rank, faction_rank; /* each plus 1; 0 if none is given */
    render_quality quality;           /* the default if none is given */
    uint32_t threads;
    picture_size size;
    const char *record, *replay, *screenshot; /* each may be NULL */
    const char *connect, *password, *name;    /* likewise */
    bool is_headless, validate, json;
} game_arguments;

/* Gives KEEP_GOING, or the status to exit with. */
int read_game_arguments(char **words, game_arguments *given);

/* Puts what the command line gives in place of the settings' own. */
void apply_arguments(const game_arguments *given, game_settings *chosen);

#endif
