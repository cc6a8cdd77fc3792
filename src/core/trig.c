/* Taylor series on a reduced range, from adds, multiplies, divides and square roots alone,
   all of which IEEE 754 rounds exactly. */

#include "core/trig.h"

#include <math.h>

/* Enough for 53 bits within an eighth of a turn, and for tangents up to 0.2. */
enum {
    SINE_TERMS = 9,
    ARCTANGENT_TERMS = 12
};

scree_vec2 unit_vector(double turns)
{
    double fraction = turns - floor(turns);
    double quarters = floor(4 * fraction + 0.5);
    double angle = (fraction - quarters / 4) * RADIANS_PER_TURN;
    double square = angle * angle;

    double cosine = 1;
    double sine = 1;

    for (int n = 2 * SINE_TERMS; n > 0; n -= 2) {
        cosine = 1 - cosine * square / (n * (n - 1));
        sine = 1 - sine * square / (n * (n + 1));
    }

    sine *= angle;

    switch ((int)quarters % 4) {
    case 0:
        return (scree_vec2){cosine, sine};
    case 1:
        return (scree_vec2){-sine, cosine};
    case 2:
        return (scree_vec2){-cosine, -sine};
    default:
        return (scree_vec2){sine, -cosine};
    }
}

/* For a tangent from 0 to 1. Halving the angle twice brings it where the series is quick. */
static double arctangent_in_turns(double tangent)
{
    for (int halving = 0; halving < 2; halving++)
        tangent /= 1 + sqrt(1 + tangent * tangent);

    double sum = 0;

    for (int n = 2 * ARCTANGENT_TERMS - 1; n > 0; n -= 2)
        sum = 1.0 / n - sum * tangent * tangent;

    return 4 * tangent * sum / RADIANS_PER_TURN;
}

double turns_of(double x, double y)
{
    double run = fabs(x);
    double rise = fabs(y);

    if (run == 0 && rise == 0)
        return 0;

    double turns = rise <= run ? arctangent_in_turns(rise / run) : 0.25 - arctangent_in_turns(run / rise);

    if (x < 0)
        turns = 0.5 - turns;

    return y < 0 ? -turns : turns;
}
