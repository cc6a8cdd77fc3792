/* Each side's pilots with their kills, deaths, ore and pings, during a match and after it. */

#ifndef GAME_COMMON_SCOREBOARD_H
#define GAME_COMMON_SCOREBOARD_H

#include "game/common/easel.h"
#include "rules/terms/state.h"

/* The places of a side's ships, by most kills and then by fewest deaths. Returns how many. */
uint32_t rank_pilots(const match_state *state, side team, int32_t ranked[MOST_SHIPS]);

/* In the middle of the area, and no taller. The row of `ship` stands out. */
void paint_scoreboard(const easel *board, easel_box area, const match_state *state, int32_t ship);

#endif
