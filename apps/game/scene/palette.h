/* What the game's materials look like. */

#ifndef GAME_SCENE_PALETTE_H
#define GAME_SCENE_PALETTE_H

#include "render/renderer.h"
#include "rules/terms/factions.h"

typedef struct palette {
    material_set *rocks;                 /* all triplanar, so that rock, ore and dust blend */
    material_set *station;               /* and its scrap */
    material_set *ships[FACTION_COUNT];  /* with their moving parts */
    material_set *wrecks[FACTION_COUNT]; /* the same, with the lights out */
} palette;

/* A failure leaves it zeroed, and a zeroed one may be destroyed. */
scree_status palette_create(palette *sets, renderer *painter, scree_error *error);
void palette_destroy(palette *sets);

#endif
