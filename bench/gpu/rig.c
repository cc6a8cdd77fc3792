#include "gpu/rig.h"

#include <stdio.h>

gpu_contest gpu_contest_open(void)
{
    gpu_contest contest = {.context = bench_context(1), .plain = bench_context(1)};
    scree_error error = {0};

    contest.gpu =
        scree_gpu_create(contest.context, &(scree_gpu_desc){.min_job_size = SCREE_GPU_EVERY_JOB}, &error);
    scree_gpu_attach(contest.gpu, contest.context, &error);
    bench_check(&error);
    return contest;
}

void gpu_contest_close(gpu_contest *contest)
{
    scree_gpu_destroy(contest->gpu);
    scree_context_destroy(contest->context);
    scree_context_destroy(contest->plain);
}

scree_kernel_info gpu_contest_kernel(const gpu_contest *contest, int32_t kernel)
{
    scree_error error = {0};
    scree_kernel_info info = {0};

    scree_gpu_get_kernel_info(contest->gpu, kernel, &info, &error);
    bench_check(&error);
    return info;
}

void gpu_contest_run(bench *report, const gpu_contest *contest, const char *name, int32_t kernel,
                     bench_side on_gpu, bench_side on_cpu, const char *goal)
{
    if (!bench_wants(report, name))
        return;

    uint64_t items_before = gpu_contest_kernel(contest, kernel).gpu_items;
    bench_case result = bench_compare(on_gpu, on_cpu);
    scree_gpu_info info = {0};
    char peer[2 * SCREE_GPU_NAME_SIZE];

    scree_gpu_get_info(contest->gpu, &info, NULL);

    if (info.fallbacks > 0)
        bench_fail(info.fallback_cause);

    if (gpu_contest_kernel(contest, kernel).gpu_items == items_before)
        bench_fail("the GPU did none of the work");

    bool is_software = info.type == SCREE_GPU_SOFTWARE;

    (void)snprintf(peer, sizeof peer, "one CPU thread; ours is %s%s", info.name,
                   is_software ? ", a software driver" : "");
    bench_report_as(report, result, name, peer, is_software ? NULL : goal);
}
