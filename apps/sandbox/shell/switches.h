/* What the user has chosen of the picture: its quality and exposure, and which techniques it does without.
   These hold in every scene. */

#ifndef SANDBOX_SHELL_SWITCHES_H
#define SANDBOX_SHELL_SWITCHES_H

#include "sandbox/scene.h"

/* Beside the bits of render_technique. */
enum {
    SWITCH_MSAA = 1 << 29,
    SWITCH_HEAT_MAP = 1 << 30,
};

typedef struct picture_switch {
    const char *name; /* for --without; NULL for one that starts off */
    const char *key, *title;
    uint32_t bit;
} picture_switch;

/* Ends with a NULL key. */
extern const picture_switch picture_switches[];

/* Zeroed is the device's usual picture. */
typedef struct picture_choices {
    render_quality quality;
    uint32_t samples; /* 0 for what the quality says */
    uint32_t turned_off;
    bool shows_heat_map;
    double stops; /* of exposure */
} picture_choices;

/* Turns off those that are named, with commas between. Says what is wrong with any other text. */
bool choose_to_do_without(picture_choices *chosen, const char *names);

/* The bits of those that are on. */
uint32_t switches_that_are_on(const picture_choices *chosen, const renderer *painter);

/* The switches' own keys, and those of the exposure. */
scree_status follow_switch_keys(picture_choices *chosen, renderer *painter, const input *controls,
                                scree_error *error);

/* From high it goes round to low. */
scree_status choose_next_quality(picture_choices *chosen, renderer *painter, scree_error *error);

void apply_choices(const picture_choices *chosen, view *seen);

#endif
