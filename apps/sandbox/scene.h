/* What the sandbox's shell and its scenes know of each other. The shell owns Tab, Escape, F1 to F12,
   and Control with S and E. */

#ifndef SANDBOX_SCENE_H
#define SANDBOX_SCENE_H

#include "platform/input.h"
#include "program/terminal.h"
#include "render/renderer.h"

#include <stdio.h>

/* Formats into an array of char, and cuts off what does not fit. */
#define SET_TEXT(array, ...) ((void)(snprintf(array, sizeof(array), __VA_ARGS__) < 0 && ((array)[0] = 0)))

/* What lasts for as long as the program does. */
typedef struct stage {
    scree_context *context;
    renderer *painter;
    uint32_t first_exhibit; /* of the gallery */
} stage;

/* One frame, as a scene sees it. The scene fills in the last four. */
typedef struct scene_frame {
    input controls;
    double seconds; /* since the last frame, and at most a tenth */
    double time;

    double edit_milliseconds; /* spent in scree's edits and updates; stays 0 if nothing was edited */
    bool holds_mouse;         /* hides the pointer and keeps it in place, for looking around */
    char status[160];         /* the tool and its settings */
    char notice[160];         /* to show for a few seconds */
} scene_frame;

typedef struct key_help {
    const char *keys, *action;
} key_help;

typedef struct scene_kind {
    const char *name, *title;
    const key_help *help; /* ends with NULL keys */
    bool has_switches;    /* it leaves the letters to the shell, which turns techniques on and off by them */

    /* Opens a file, or the built-in sample for NULL. Returns NULL on failure. */
    void *(*open)(const stage *shared, const char *path, scree_report *report, scree_error *error);
    void (*close)(void *scene);

    /* The shell shows a failure's message, and goes on. */
    scree_status (*update)(void *scene, scene_frame *frame, scree_error *error);

    view (*look)(const void *scene); /* with a time of 0 for the shell's */
    void (*draw)(void *scene);       /* between the renderer's begin and end */

    /* Plays the user in a short edit: sets the controls of one frame of a screenshot, before its update.
       Frames are a sixtieth of a second apart, and the edit takes `script_length` of them.
       It need only set `held` and `mouse`: the presses, releases and motion follow from the frame before.
       NULL for a scene that only runs for that long. */
    void (*play)(void *scene, uint32_t frame_number, input *controls);
    uint32_t script_length;

    /* In the format of the path's extension, which may be .scree. NULL if there is nothing to write. */
    scree_status (*write)(void *scene, const char *path, scree_error *error);
    const char *export_extension; /* with its dot */
} scene_kind;

extern const scene_kind map_scene, csg_scene, terrain_scene, fracture_scene, gallery_scene;

#endif
