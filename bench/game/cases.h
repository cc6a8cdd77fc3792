/* The benchmarks of the game's tick. */

#ifndef BENCH_GAME_CASES_H
#define BENCH_GAME_CASES_H

#include "harness.h"

void bench_game(bench *report);

#endif
