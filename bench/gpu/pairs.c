/* Batches of small triangles in a small box, of which about a quarter meet, as in a deep contact. The time
   is that of the filter and of the exact test of what it leaves. */

#include "core/context.h"
#include "core/random.h"
#include "gpu/cases.h"
#include "gpu/rig.h"
#include "physics/collide/triangle_pairs.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct pair_run {
    scree_context *context;
    const flat_triangle *triangles;
    const triangle_batch *batch;
    arena *scratch;
    uint64_t hits; /* the sum of the numbers of the pairs that meet */
} pair_run;

static double time_pairs(void *work)
{
    pair_run *run = work;
    double start = bench_now();

    if (filter_in_context(run->context, run->batch, run->scratch) != SCREE_OK)
        bench_fail("out of memory");

    run->hits = 0;

    for (size_t i = 0; i < run->batch->pair_count; i++) {
        uint32_t verdict = run->batch->verdicts[i];

        if (verdict == TRIANGLES_UNDECIDED)
            verdict = triangles_meet(&run->triangles[2 * i], &run->triangles[2 * i + 1]);

        run->hits += verdict * (i + 1);
    }

    return bench_now() - start;
}

static flat_triangle *scatter_triangles(size_t count)
{
    flat_triangle *triangles = bench_allocate(count, sizeof(flat_triangle));
    random_stream stream = {count};

    for (size_t i = 0; i < 3 * count; i++) {
        vec3f *corner = &triangles[i / 3].corners[i % 3];

        corner->x = (float)random_between(&stream, -1, 1);
        corner->y = (float)random_between(&stream, -1, 1);
        corner->z = (float)random_between(&stream, -1, 1);
    }

    return triangles;
}

static void compare_batch(bench *report, const gpu_contest *contest, uint32_t count)
{
    flat_triangle *triangles = scatter_triangles(2 * (size_t)count);
    arena scratch = {.memory = contest->plain->memory};
    triangle_batch batch;
    char name[64];

    if (triangle_batch_create(&batch, count, &scratch) != SCREE_OK)
        bench_fail("out of memory");

    for (size_t i = 0; i < count; i++)
        triangle_batch_set(&batch, (uint32_t)i, &triangles[2 * i], &triangles[2 * i + 1]);

    pair_run on_gpu = {contest->context, triangles, &batch, &scratch, 0};
    pair_run on_cpu = {contest->plain, triangles, &batch, &scratch, 0};

    (void)snprintf(name, sizeof name, "gpu/triangle-pairs-%u", count);
    gpu_contest_run(report, contest, name, SCREE_KERNEL_TRIANGLE_PAIRS, (bench_side){time_pairs, &on_gpu},
                    (bench_side){time_pairs, &on_cpu}, NULL);
    bench_check_agreement("the sum of the hits", (double)on_gpu.hits, (double)on_cpu.hits, 0);

    arena_destroy(&scratch);
    free(triangles);
}

void bench_gpu_triangle_pairs(bench *report)
{
    gpu_contest contest = gpu_contest_open();

    for (uint32_t count = 1000; count <= 1000000; count *= 10)
        compare_batch(report, &contest, count);

    gpu_contest_close(&contest);
}
