/* Hashes of the rules' state take it number by number, so that padding never counts. */

#ifndef RULES_TERMS_HASHING_H
#define RULES_TERMS_HASHING_H

#include "core/random.h"

#include <string.h>

/* Doubles hold all the counters exactly. Adding zero gives both zeros one sign. */
static inline uint64_t hash_with_numbers(uint64_t hash, const double *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        double number = numbers[i] + 0.0;
        uint64_t bits;

        memcpy(&bits, &number, sizeof bits);
        hash = scramble(hash + bits);
    }

    return hash;
}

#define HASH_WITH(hash, ...)                               \
    hash_with_numbers(hash, (const double[]){__VA_ARGS__}, \
                      sizeof(const double[]){__VA_ARGS__} / sizeof(double))

#endif
