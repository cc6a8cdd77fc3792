/* An input as a series of choices. Past its end, each is the first on offer. */

#ifndef FUZZ_SUPPORT_CHOICES_H
#define FUZZ_SUPPORT_CHOICES_H

#include "fuzz/target.h"

#include "core/random.h"
#include "core/vector.h"

#include <float.h>

typedef struct choices {
    const uint8_t *next;
    size_t left;
} choices;

/* One byte, so `count` is at most 256. */
static inline uint32_t choose_below(choices *from, uint32_t count)
{
    if (from->left == 0)
        return 0;

    from->left--;
    return *from->next++ % count;
}

/* Mostly halves from -8 to 8, so that shapes often meet exactly. Some miss those by a hair, and a few are
 * absurd. */
static inline double choose_number(choices *from)
{
    static const double absurd[] = {NAN, INFINITY, -DBL_MAX, DBL_MIN, 1e-300, 1e6, -16777216, 1e18};
    uint32_t code = choose_below(from, 256);
    double half = (double)(code % 33) / 2 - 8;

    if (code == 255)
        return absurd[choose_below(from, COUNT_OF(absurd))];

    if (code >= 200)
        return half + ldexp(code % 2 ? 0.7 : -0.7, -(int)choose_below(from, 40));

    return half;
}

static inline vec3 choose_point(choices *from)
{
    double x = choose_number(from), y = choose_number(from);

    return (vec3){x, y, choose_number(from)};
}

static inline scree_box choose_box(choices *from)
{
    vec3 a = choose_point(from), b = choose_point(from);

    return (scree_box){{lesser(a.x, b.x), lesser(a.y, b.y), lesser(a.z, b.z)},
                       {greater(a.x, b.x), greater(a.y, b.y), greater(a.z, b.z)}};
}

/* Any bytes are choices, so random ones will do for seeds. */
static inline void seed_choices(scree_context *context)
{
    random_stream random = {1};
    uint8_t bytes[160];

    (void)context;

    for (size_t size = 40; size <= sizeof bytes; size += 40) {
        for (size_t i = 0; i < size; i++)
            bytes[i] = (uint8_t)random_below(&random, 256);

        add_seed(bytes, size);
    }
}

#endif
