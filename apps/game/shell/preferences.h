/* The settings of one run: those that are kept in the user's configuration folder, under those that the
   command line gives for this run alone. */

#ifndef GAME_SHELL_PREFERENCES_H
#define GAME_SHELL_PREFERENCES_H

#include "game/shell/arguments.h"
#include "program/user_folder.h"

typedef struct preferences {
    game_settings chosen; /* what holds */
    game_settings kept;   /* what the file is to hold */
    file_path path;       /* empty if the user has no such folder */
    bool is_unsaved;
} preferences;

/* After a failure all that could not be read is as usual. */
scree_status preferences_read(preferences *wishes, const game_arguments *given, scree_error *error);

/* What the user changes is kept, even if the command line had given it. */
void preferences_change(preferences *wishes, const game_settings *changed);

/* Does nothing unless there was a change. */
scree_status preferences_save(preferences *wishes, scree_error *error);

#endif
