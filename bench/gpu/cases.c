#include "gpu/cases.h"

void bench_gpu(bench *report)
{
    static const bench_group groups[] = {
        {"gpu/field", bench_gpu_fields},
        {"gpu/terrain", bench_gpu_terrains},
        {"gpu/fracture", bench_gpu_fractures},
        {"gpu/triangle-pairs", bench_gpu_triangle_pairs},
    };

    bench_run_groups(report, groups, sizeof groups / sizeof groups[0]);
}
