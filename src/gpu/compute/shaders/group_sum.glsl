// A prefix sum across a group, through shared memory alone, so that no size of subgroup is assumed.

#ifndef GROUP_SUM_GLSL
#define GROUP_SUM_GLSL

#include "groups.glsl"

// A run is summed by one invocation. An odd stride keeps the runs in different banks.
const uint SUM_RUN = 16, SUM_RUNS = GROUP_SIZE / SUM_RUN, SUM_STRIDE = SUM_RUN + 1;

shared uint run_sums[SUM_RUNS * SUM_STRIDE];

// The sum of the values of the invocations before this one. The whole group must call it together.
uint group_prefix_sum(uint value, out uint total)
{
    uint own = gl_LocalInvocationIndex, own_run = own / SUM_RUN;
    uint place = own_run * SUM_STRIDE + own % SUM_RUN;

    run_sums[place] = value;
    barrier();

    if (own < SUM_RUNS)
        for (uint i = own * SUM_STRIDE + 1; i < own * SUM_STRIDE + SUM_RUN; i++)
            run_sums[i] += run_sums[i - 1];

    barrier();

    uint before = run_sums[place] - value;
    total = 0;

    for (uint run = 0; run < SUM_RUNS; run++) {
        uint sum = run_sums[run * SUM_STRIDE + SUM_RUN - 1];

        before += run < own_run ? sum : 0;
        total += sum;
    }

    barrier();
    return before;
}

#endif
