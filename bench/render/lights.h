/* A frame with 1,024 small lights: by tiles, and by a loop over all of them. */

#ifndef BENCH_RENDER_LIGHTS_H
#define BENCH_RENDER_LIGHTS_H

#include "harness.h"

void bench_lights(bench *report);

#endif
