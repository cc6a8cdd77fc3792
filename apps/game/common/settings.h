/* What a player has chosen, which is kept from one run to the next. */

#ifndef GAME_COMMON_SETTINGS_H
#define GAME_COMMON_SETTINGS_H

#include "render/description/quality.h"
#include "rules/terms/factions.h"

#include <scree/base.h>

typedef struct game_settings {
    render_quality quality;
    double sensitivity; /* a factor */
    bool inverts_pitch;
    double volume; /* 0 to 1 */

    faction faction;
    difficulty skill;
    uint32_t bot_count;
} game_settings;

game_settings usual_settings(void);

/* A file that is not there gives the usual ones. What a damaged file fails to give stays as usual, and the
   error names its line. */
scree_status settings_read(const char *path, game_settings *chosen, scree_error *error);

/* A failure leaves the old file as it was. */
scree_status settings_write(const char *path, const game_settings *chosen, scree_error *error);

#endif
