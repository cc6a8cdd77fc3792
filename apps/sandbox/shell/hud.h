/* The overlay: the scenes and their keys, the frame's figures, the tool, and notices. */

#ifndef SANDBOX_SHELL_HUD_H
#define SANDBOX_SHELL_HUD_H

#include "sandbox/shell/scene_choice.h"
#include "sandbox/shell/switches.h"

enum {
    NOTICE_SIZE = SCREE_MESSAGE_SIZE,
    DEVICE_SIZE = 64,
    FIGURE_SIZE = 32,
    MOST_FIGURES = 80,
};

typedef struct hud_figure {
    char name[FIGURE_SIZE], value[FIGURE_SIZE];
    float share; /* of the GPU's time, for a pass; below 0 for any other figure */
} hud_figure;

/* Start it zeroed. */
typedef struct hud {
    bool is_hidden; /* notices still show */
    double frame_milliseconds, edit_milliseconds;

    char device[DEVICE_SIZE];
    hud_figure figures[MOST_FIGURES]; /* the passes come last */
    uint32_t figure_count;
    uint32_t dropped_lights; /* a warning shows while there are any */
    uint32_t switched_on;    /* the bits of picture_switches */

    char status[NOTICE_SIZE], notice[NOTICE_SIZE];
    double notice_seconds; /* that are left */
    bool notice_is_failure;
} hud;

void hud_notify(hud *overlay, const char *text, bool is_failure);
bool hud_is_showing(const hud *overlay, const char *text);

/* What a scene's update said. */
void hud_take_frame(hud *overlay, const scene_frame *frame);

/* Reads the last frame's figures. */
void hud_take_stats(hud *overlay, const stage *shared);

/* Leaves out what does not fit. */
void draw_hud(renderer *painter, const hud *overlay, int32_t shown, float width, float height);

#endif
