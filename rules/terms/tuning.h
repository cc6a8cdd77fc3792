/* Every number that sets how the game plays. Lengths are in metres, and times in seconds unless named ticks.
   Saved replays depend on them: see "Later versions" in docs/saves.md before changing one. */

#ifndef RULES_TERMS_TUNING_H
#define RULES_TERMS_TUNING_H

#define TICKS_PER_SECOND 60
#define TICK_SECONDS (1.0 / TICKS_PER_SECOND)

/* A match */

#define MOST_SHIPS 16
#define USUAL_BOTS 8
#define KILLS_TO_WIN 25
#define MATCH_SECONDS 600
#define INTERMISSION_SECONDS 8 /* between a server's rounds */
#define RESPAWN_SECONDS 4
#define SHELTER_SECONDS 5.0 /* for which a new ship takes no damage, unless it attacks */
#define BLAME_SECONDS 6.0   /* for which a ship's end is put down to the last enemy that harmed it */

#define SPAWN_NEAREST 140.0 /* to the middle */
#define SPAWN_FARTHEST 300.0
#define SPAWN_CLEARANCE 18.0       /* from all that is solid */
#define SPAWN_ENEMY_DISTANCE 260.0 /* is best: safe, and soon back in the fight */

/* Ore */

#define STARTING_ORE 150
#define ORE_PER_CUBIC_METRE 0.22
#define RESPAWN_ORE 30
#define UNFUNDED_RESPAWN_SECONDS 12
#define MOST_UPGRADE_LEVEL 3

/* The first level's cost, and the share that each level adds. */
#define GUNS_TERMS 120, 0.10
#define ARMOR_TERMS 120, -0.08
#define DRILLS_TERMS 90, 0.25

/* Ships */

#define FULL_SHIELD 100.0
#define FULL_ENERGY 100.0
#define SHIELD_RECOVERY 4.0 /* a second */
#define SHIELD_PAUSE 3.0    /* after damage, before it recovers */
#define ENERGY_RECOVERY 7.0 /* a second */
#define THRUST_ENERGY 8.0   /* a second */
#define ENGINE_RESERVE 2.0  /* of energy, which the engines leave to the guns */
#define LIMP_THROTTLE 0.4   /* that the engines give with no energy */
#define TOP_SPEED 65.0      /* that the engines can reach */
#define TURN_RESPONSE 0.3   /* the share of its gap to the pilot's wish that the spin closes in a tick */
#define MOST_JOLT 1.2       /* radians a second that a blow can add to it */

#define RIM_PULL 70.0         /* an acceleration, above that of any engine */
#define RIM_WIDTH 20.0        /* over which it sets in */
#define RIM_RETURN_SPEED 15.0 /* at which it lets go */

#define SHIP_FRICTION 0.1
#define SHIP_BOUNCE 0.35
#define HARMLESS_CRASH_SPEED 10.0
#define CRASH_DAMAGE 1.0 /* for each metre a second above that */

/* Kilograms, acceleration, and radians a second. */
#define VEIL_HANDLING 8000, 34, 2.1
#define BASTION_HANDLING 14000, 27, 1.7
#define REAVER_HANDLING 10000, 32, 1.9
#define DELVER_HANDLING 12000, 29, 1.8

/* Weapons */

#define BOLT_DAMAGE 10.0
#define BOLT_ENERGY 1.0
#define BOLT_SPEED 260.0 /* on top of the ship's velocity */
#define BOLT_SECONDS 1.5
#define BOLT_TICKS 10       /* from one to the next */
#define BOLT_MARGIN 0.5     /* by which it may miss the ball around a ship, and still hit */
#define BOLT_IMPULSE 2500.0 /* newton seconds */
#define BOLT_CRATER_RADIUS 2.2
#define BOLT_CRATER_DEPTH 1.0
#define GUNS_MEET_AT 120.0

#define HOOK_SPEED 200.0
#define HOOK_RANGE 180.0
#define HOOK_MARGIN 2.0
#define TOW_MASS 100000.0 /* kilograms that the engines haul as well as the ship */

#define SLING_SECONDS 8.0     /* for which a rock that was let go is its slinger's doing */
#define SLING_DAMAGE 4.0      /* times that of a plain crash */
#define SLING_AID_SPEED 15.0  /* A rock at least so fast, */
#define SLING_AID_COSINE 0.9  /* that flies so nearly at an enemy, */
#define SLING_AID_SECONDS 5.0 /* and can be there so soon, */
#define SLING_AID_PULL 45.0   /* curves towards it with this acceleration. */

/* Abilities */

#define CLOAK_HIDES_AT 0.7
#define CLOAK_SHIMMER_RANGE 120.0 /* beyond which a server tells no enemy where a cloaked ship is */
#define CLOAK_FADE_SECONDS 0.6
#define CLOAK_ENERGY 12.0       /* a second */
#define CLOAK_LEAST_ENERGY 10.0 /* to begin */
#define CLOAK_PAUSE 3.0
#define AMBUSH_SECONDS 1.5 /* after it was hidden, in which its bolts */
#define AMBUSH_DAMAGE 1.4  /* do this many times their damage to ships */

#define BURST_RADIUS 45.0
#define BURST_DAMAGE 35.0 /* This and the next are at the middle, and fall to a third at the edge. */
#define BURST_SPEED 60.0
#define BURST_MOST_MASS 150000.0 /* what is heavier is thrown more slowly */
#define BURST_ENERGY 15.0
#define BURST_PAUSE 7.0

#define TORPEDO_SPEED 150.0
#define TORPEDO_SECONDS 2.5
#define TORPEDO_MARGIN 6.0
#define TORPEDO_ENERGY 15.0
#define TORPEDO_PAUSE 9.0
#define TORPEDO_CRATER_RADIUS 9.0 /* in the station */
#define TORPEDO_ROCK_DAMAGE 1e6
#define BLAST_RADIUS 35.0
#define BLAST_DAMAGE 75.0 /* This and the next fall as a burst's do. */
#define BLAST_SPEED 25.0

#define BEAM_RANGE 100.0
#define BEAM_ENERGY 16.0 /* a second */
#define BEAM_PAUSE 2.0   /* after it has run dry */
#define BEAM_TICKS 10    /* from one bite to the next */
#define BEAM_DAMAGE 12.0 /* a bite */
#define BEAM_DEBRIS_DAMAGE 60.0
#define BEAM_MARGIN 1.5
#define BEAM_CLEARANCE 5.5 /* it bores until a ball of this radius passes */
#define BEAM_BORE_RADIUS 7.0
#define BEAM_BORE_DEPTH 3.0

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
#define MOST_KNOCK 25.0 /* the speed that one strike can give to something light */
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
#define FEWEST_RADIUS_CELLS 19.0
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
#define PIECE_HULL_POINTS 24

/* Bots */

/* Reaction, aim's error, agility, the guns' rest; speed, range, the shield that it flees at; the tricks'
 * pause. */
#define EASY_TALENT 0.9, 0.20, 0.55, 2.0, 24, 95, 50, 24
#define NORMAL_TALENT 0.5, 0.17, 0.75, 1.4, 34, 80, 40, 14
#define HARD_TALENT 0.2, 0.07, 1.0, 0.6, 42, 65, 20, 4

#define BOT_GLANCE_TICKS 6 /* between looks at the field */

/* In the choice of a foe, these count as metres. */
#define BOT_LOYALTY 50.0
#define BOT_GRUDGE 60.0
#define BOT_CROWD_DISLIKE 70.0 /* for each other bot that is after him */
#define BOT_DISTRACTION 120.0  /* a nearer enemy ends a search */

#define BOT_GUN_RANGE 220.0
#define BOT_BURST_SECONDS 0.8
#define BOT_AIM_TOLERANCE 0.06 /* radians */
#define BOT_WANDER_SECONDS 0.3
#define BOT_THIN_ROCK 30.0
#define BOT_DIG_SECONDS 4.0

#define BOT_FIGHT_DISTANCE 140.0
#define BOT_RANGE_SLACK 30.0 /* this far off its range, it closes as fast as it circles */
#define BOT_FOLLOWING 0.3    /* the share of its foe's velocity that it takes on */
#define BOT_JINK_SECONDS 1.2
#define BOT_JINK_REACTIONS 4 /* on top of that */
#define BOT_HASTE 1.5        /* times its fighting speed, to a fight or from one */
#define BOT_BOUNDS (0.7 * FIELD_RADIUS)
#define BOT_ARRIVAL 20.0
#define BOT_ROAM_SECONDS 10.0
#define BOT_SEARCH_SECONDS 8.0
#define BOT_SEARCH_RADIUS 50.0

#define BOT_DRAINED 10.0
#define BOT_SPARE_ENERGY 35.0
#define BOT_RECOVERY 40.0 /* of shield and energy, beyond where it fled */
#define BOT_RETREAT_SECONDS 10.0
#define BOT_STAND_SECONDS 8.0 /* between retreats */
#define BOT_FLIGHT 300.0      /* the farthest that it flies for cover */
#define BOT_SHELTERING_ROCK 14.0

#define BOT_ABILITY_REACH 0.8    /* the share of an ability's range that it trusts */
#define BOT_AMBUSH_ENERGY 25.0   /* that it keeps for the fight, when it stalks under the cloak */
#define BOT_STALKING_ENERGY 0.28 /* that it reckons for each metre of that */
#define BOT_AMBUSH_RANGE 45.0
#define BOT_BEAM_SECONDS 1.6
#define BOT_SLING_PAUSES 1.5 /* of its tricks' pauses, between slings */
#define BOT_SLING_SECONDS 8.0
#define BOT_SLING_SPEED 35.0
#define BOT_SLING_DISTANCE 330.0
#define BOT_HOOK_DISTANCE 80.0
#define BOT_LEAST_STONE 3.0

#define BOT_MINING_PAUSE 25.0
#define BOT_NEEDY_MINING_PAUSE 3.0 /* while its side has less than its reserve */
#define BOT_MINING_SECONDS 8.0
#define BOT_MINING_PEACE 110.0 /* a nearer foe keeps it from digging */
#define BOT_MINING_RANGE 45.0
#define BOT_PROSPECTING_DISTANCE 100.0
#define BOT_PROSPECTING_PAUSE 1.0
#define BOT_LEAST_OUTCROP 15.0 /* square metres */
#define BOT_SPARE_SHIPS 1      /* that the reserve pays for, and one more for each two pilots */
#define BOT_LAST_DRILLS 0.3    /* the share of a match after which they no longer pay */

#define BOT_LOOKOUT 200.0
#define BOT_BRAKING 0.5          /* the share of its thrust that it counts on */
#define BOT_THRUST_SECONDS 0.15  /* in which it means to make up a small lack of velocity */
#define BOT_SETTLING_SECONDS 0.7 /* likewise, of distance */
#define BOT_DODGE_SECONDS 2.0
#define BOT_BERTH 5.0 /* that it gives to ships and loose rocks */
#define BOT_WALL_GAP 1.0
#define BOT_SMALL_ROCK 8.0
#define BOT_FAST_ROCK 18.0 /* m/s */
#define BOT_CRAWL 12.0
#define BOT_TURN_GAIN 7.0
#define BOT_BANKING 0.6

#define ROUTE_CELL 6.0
#define ROUTE_CLEARANCE 6.0
#define ROUTE_HORIZON 180.0
#define ROUTE_RIM_CELLS 12 /* of the grid, all around the straight way */
#define ROUTE_CELLS_A_TICK 64
#define ROUTE_MOST_CELLS 4000
#define ROUTE_SECONDS 2 /* after which the field may offer a better one */
#define ROUTE_GOAL_DRIFT 40.0
#define ROUTE_DUG_VOLUME 900.0 /* that the rock in the way must lose for a new search: room for a ship */

#endif
