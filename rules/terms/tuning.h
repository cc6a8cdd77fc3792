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
#define FIELD_FLATNESS 0.55 /* the height of the belt that rocks keep to, over its width */
#define SMALLEST_ASTEROID 8.0
#define LARGEST_ASTEROID 45.0
#define ROCK_DENSITY 20.0 /* far too light, so that a ship can sling a small asteroid */
#define SCRAP_DENSITY 40.0
#define ROCK_FRICTION 0.3
#define ROCK_BOUNCE 0.45
#define LEAST_DRIFT 1.5 /* the speeds that asteroids start with */
#define MOST_DRIFT 5.0
#define LEAST_TUMBLE 0.8 /* and the speeds at which their surfaces turn */
#define MOST_TUMBLE 3.0
#define BIRTH_GAP 8.0 /* between a new asteroid and all other things */
#define BIRTH_GAP_TO_SHIPS 120.0
#define ARRIVAL_SPEED 7.0
#define STRAY_PULL 0.5 /* the share of a stray's outward speed that it loses in a second */
#define BELT_PULL 1.5  /* and the most, in m/s², while it is still within the field's radius */

/* A thing shatters when its damage reaches this, times its radius squared. */
#define ASTEROID_TOUGHNESS 1.6
#define DEBRIS_TOUGHNESS 0.7
#define SHATTERING_JOLT 16.0    /* or when a collision changes its speed by this much */
#define SMALLEST_TO_SHATTER 3.5 /* less just turns to dust */
#define DENTING_SPEED 18.0      /* from which a rock makes a hole in the station */
#define DENT_SHARE 0.45         /* of the rock's radius */
#define LARGEST_DENT 7.0
#define SHARD_SPEED 7.0 /* at which the outermost fly apart */
#define WRECK_SPEED 12.0
#define PARTING_SPEED 1.5 /* of what is cut off */

#define GRIT_RADIUS 2.5
#define MOST_DEBRIS 120       /* beyond which some fades early */
#define MOST_FADING_DEBRIS 60 /* beyond which some goes at once */
#define DEBRIS_SECONDS 5.0
#define DEBRIS_SECONDS_PER_METRE 4.0 /* of its radius, on top */
#define FADE_SECONDS 1.5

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
