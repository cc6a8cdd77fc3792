/* Every number that sets how the game plays. Lengths are in metres, and times in seconds unless named ticks.
 */

#ifndef RULES_TERMS_TUNING_H
#define RULES_TERMS_TUNING_H

#define TICKS_PER_SECOND 60
#define TICK_SECONDS (1.0 / TICKS_PER_SECOND)

/* A match */

#define MOST_SHIPS 16
#define USUAL_BOTS 8
#define KILLS_TO_WIN 25
#define MATCH_SECONDS 600
#define RESPAWN_SECONDS 4

/* Ships */

#define FULL_SHIELD 100.0
#define FULL_ENERGY 100.0
#define THRUST_ENERGY 10.0 /* a second */

/* Kilograms, acceleration, and radians a second. */
#define VEIL_HANDLING 8000, 34, 2.1
#define BASTION_HANDLING 14000, 27, 1.7
#define REAVER_HANDLING 10000, 32, 1.9
#define DELVER_HANDLING 12000, 29, 1.8

/* Weapons */

#define BOLT_DAMAGE 10.0
#define BOLT_ENERGY 1.0
#define BOLT_SPEED 120.0 /* on top of the ship's velocity */
#define HOOK_SPEED 200.0

/* Abilities */

#define CLOAK_HIDES_AT 0.7

/* The field */

#define FIELD_RADIUS 450.0 /* ships and rocks are turned back beyond it */
#define ASTEROID_COUNT 160

/* Breaking */

/* An asteroid's cells have this size, unless its radius would then have too few or too many. */
#define ASTEROID_CELL_SIZE 1.4
#define FEWEST_RADIUS_CELLS 18.5
#define MOST_RADIUS_CELLS 24.0

/* Ore lies where the grain is above a level between these: from a tenth of a rock to a hundredth. */
#define RICHEST_ORE_GRAIN 0.38
#define POOREST_ORE_GRAIN 0.68

#define LEAST_ASTEROID_CELLS 600 /* a part that is cut off with less volume is a boulder */
#define ROCK_CRUMB_VOLUME 1.5    /* cubic metres; what is smaller vanishes */
#define METAL_CRUMB_VOLUME 0.1
#define STATION_HOLE_SIDES 8

#define ASTEROID_PIECES 10
#define DEBRIS_PIECES 5
#define WRECK_PIECES 9
#define LEAST_PIECE_SHARE 0.004 /* of the whole; a smaller piece stays on its neighbour */
#define ROCK_BREAK_ROUGHNESS 0.5
#define PIECE_HULL_POINTS 20

/* Bots */

#endif
