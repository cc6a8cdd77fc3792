/* The parts of the display. Those that show a pilot's own affairs need an outlook that has one. */

#ifndef GAME_HUD_PARTS_H
#define GAME_HUD_PARTS_H

#include "game/hud/sights.h"

#define HUD_MARGIN 18.0
#define GAUGES_WIDTH 200.0
#define STORES_HEIGHT 58.0

#define INK_SHIELD 0x5CC8FFFFU
#define INK_FRIEND 0x6FE8A8FFU
#define INK_ENEMY 0xFF5A4AFFU

#define LOW_SHIELD (0.3 * FULL_SHIELD)

/* markers.c: brackets, friends, and arrows to what is out of view. */
void paint_markers(const outlook *seen);

/* crosshair.c: with the lead, the drift, and hits given and taken. */
void paint_crosshair(const outlook *seen, scree_vec2 steering);

/* gauges.c */
void paint_gauges(const outlook *seen);

/* stores.c: the pool of ore, and the upgrades. */
void paint_stores(const outlook *seen, bool has_gamepad);

/* bulletins.c: all that is said in words. The first three need no pilot. */
void paint_stall(const outlook *seen);
void paint_score(const outlook *seen);
void paint_kill_feed(const outlook *seen);
void paint_alerts(const outlook *seen);
void paint_respawn(const outlook *seen);
void paint_hints(const outlook *seen, bool has_gamepad);

#endif
