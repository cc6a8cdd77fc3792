/* Trigonometry with the same bits on every platform, which libm's does not promise.
   Angles here are in turns, so that reducing them is exact and quarter turns give exact results. */

#ifndef CORE_TRIG_H
#define CORE_TRIG_H

#include <scree/base.h>

#define RADIANS_PER_TURN 6.283185307179586

/* The cosine and the sine, within a few units in the last place. `turns` must be finite. */
scree_vec2 unit_vector(double turns);

/* The angle from +X to (x, y), from -1/2 to 1/2; 0 for the zero vector. */
double turns_of(double x, double y);

#endif
