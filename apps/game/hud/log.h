/* What the display remembers of past ticks. It moves on by ticks alone, so it is the same at any frame rate.
   Times are the match's seconds. */

#ifndef GAME_HUD_LOG_H
#define GAME_HUD_LOG_H

#include "rules/terms/state.h"

#define LONG_AGO (-1e9)
#define HAUL_SECONDS 2.5 /* without ore, after which a haul is over */

enum {
    LOGGED_BLOWS = 6,
    LOGGED_KILLS = 5,
};

typedef struct logged_blow {
    double time, damage;
    vec3 toward; /* its source */
} logged_blow;

/* A copy, since the pilot may have left by the time that it is shown. */
typedef struct logged_pilot {
    int32_t ship; /* or NO_SHIP */
    side team;
    char name[NAME_SIZE];
} logged_pilot;

typedef struct logged_kill {
    double time;
    logged_pilot killer, victim;
} logged_kill;

/* The ore that the pilot has dug in one go. */
typedef struct logged_haul {
    double time; /* of the last of it */
    uint32_t ore;
} logged_haul;

typedef struct logged_purchase {
    double time;
    logged_pilot buyer;
    upgrade which;
} logged_purchase;

typedef struct hud_log {
    double start; /* of the first tick that it saw */

    int32_t target;   /* the enemy nearest to the guns' line, or NO_SHIP */
    double locked_at; /* when it became that */

    /* How far along the guns' line the crosshair stands, at this tick and the one before. It follows the
       target, since the camera sees that line from the side. */
    double range, range_before;

    double lagging_shield; /* follows a fall slowly, to show what a blow cost */
    double last_hit_given;

    logged_blow blows[LOGGED_BLOWS]; /* taken; newest first */
    logged_kill kills[LOGGED_KILLS]; /* likewise */
    logged_kill own_kill, own_death; /* the last of each */

    uint32_t own_ore; /* as of the last tick */
    logged_haul haul;
    logged_purchase purchase; /* the last of the pilot's side */
} hud_log;

void hud_log_reset(hud_log *log);
void hud_log_note_tick(hud_log *log, const match_state *state, int32_t ship);

#endif
