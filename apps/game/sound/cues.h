/* The game's sounds. */

#ifndef GAME_SOUND_CUES_H
#define GAME_SOUND_CUES_H

#include "game/sound/synth.h"

typedef enum sound_cue {
    /* These loop. */
    CUE_AMBIENCE,
    CUE_ENGINE,
    CUE_BEAM,
    CUE_ALARM,
    LOOP_COUNT,

    CUE_BOLT = LOOP_COUNT,
    CUE_TORPEDO,
    CUE_HOOK_THROW,
    CUE_HOOK_CATCH,
    CUE_CLOAK,
    CUE_UNCLOAK,
    CUE_BURST,
    CUE_EXPLOSION,
    CUE_SHIELD_HIT,
    CUE_CRASH,
    CUE_CHIP,
    CUE_SHATTER,
    CUE_SPAWN,

    /* These are heard in the cockpit, or in a menu. */
    CUE_HIT_SCORED,
    CUE_KILL_SCORED,
    CUE_UPGRADE,
    CUE_VICTORY,
    CUE_DEFEAT,
    CUE_MENU_MOVE,
    CUE_MENU_CHOOSE,
    CUE_COUNT,
} sound_cue;

const sound_recipe *recipe_of_cue(sound_cue cue);

#endif
