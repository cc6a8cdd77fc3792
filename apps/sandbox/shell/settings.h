/* The command line. */

#ifndef SANDBOX_SHELL_SETTINGS_H
#define SANDBOX_SHELL_SETTINGS_H

#include "program/picture.h"
#include "sandbox/shell/scene_choice.h"
#include "sandbox/shell/switches.h"

typedef struct sandbox_settings {
    const char *file;       /* NULL for the built-in samples */
    const char *screenshot; /* NULL for a window */
    const char *sky;        /* NULL for each scene's own */
    int32_t scene;          /* ANY_SCENE for the one that suits the file */
    uint32_t exhibit;
    picture_size size;
    picture_choices chosen;
    uint64_t frames; /* 0 for the whole script, or in a window for no end */
    bool has_no_overlay, gpu, validate, json;
} sandbox_settings;

/* Gives KEEP_GOING, or the status to exit with. */
int read_settings(char **arguments, sandbox_settings *settings);

#endif
