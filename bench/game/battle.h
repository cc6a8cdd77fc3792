/* Eight bots in the full field, on one thread, with no less destruction than the game is meant to bear. */

#ifndef BENCH_GAME_BATTLE_H
#define BENCH_GAME_BATTLE_H

#include "harness.h"

enum {
    LEAST_CARVES_PER_SECOND = 10,
    MOST_SECONDS_PER_SHATTER = 10,
    LEAST_CELLS_ACROSS = 32,
    LEAST_ASTEROIDS = 150,
};

typedef struct battle battle;

/* Of one stretch of play. Carves and shatters count only on asteroids of enough cells. */
typedef struct battle_figures {
    double median, p99, p999; /* milliseconds a tick */
    double carves_per_second, seconds_per_shatter;
    double megabytes; /* that the context holds, on average */
} battle_figures;

battle *battle_open(uint64_t seed);
void battle_close(battle *fight);

/* Plays on. It ends the program if the stretch falls short of any of the limits above. */
battle_figures battle_play(battle *fight, uint32_t seconds);

#endif
