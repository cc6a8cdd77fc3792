/* A histogram whose bins are evenly spaced in the logarithm, from 60 nanoseconds to four minutes. */

#include "program/timings.h"

#include "core/compiler.h"
#include "core/vector.h"

#define SHORTEST_MILLISECONDS 0x1p-14

void timings_add(timings *all, double milliseconds)
{
    double bin = log2(greater(milliseconds / SHORTEST_MILLISECONDS, 1)) * TIMING_BINS_PER_OCTAVE;
    size_t last = COUNT_OF(all->bins) - 1;

    all->bins[(size_t)lesser(bin, (double)last)]++;
    all->count++;
}

double timings_percentile(const timings *all, double share)
{
    double rank = greater(ceil(share * (double)all->count), 1);
    uint64_t passed = 0;

    for (uint32_t bin = 0; bin < COUNT_OF(all->bins); bin++) {
        passed += all->bins[bin];

        if ((double)passed >= rank)
            return SHORTEST_MILLISECONDS * exp2((bin + 0.5) / TIMING_BINS_PER_OCTAVE);
    }

    return 0;
}
