/* Jobs on the worker: their commands, their pooled buffers, their statistics and their failures. */

#include "core/context.h"
#include "core/random.h"
#include "gpu/compute/commands.h"
#include "gpu/support/compute_rig.h"

#include <string.h>

extern const gpu_shader number_items_comp;

enum {
    KERNEL = SCREE_KERNEL_LABELS,
    MEGABYTE = 1 << 20,
};

typedef struct word_work {
    uint32_t count;
    compute_buffer words, result;
    bool is_indirect;
} word_work;

static void record_sum(compute_job *job, void *user)
{
    const word_work *work = user;

    compute_prefix_sum(job, &work->words, work->count);
    compute_lap(job, KERNEL);
    compute_copy(job, &work->words, 0, &work->result, 0, work->result.size);
    compute_lap(job, KERNEL);
}

static scree_status run_sum(compute_job *job, uint32_t count, bool *is_right)
{
    word_work work = {.count = count};
    uint64_t size = ((uint64_t)count + 1) * sizeof(uint32_t);
    random_stream stream = {count}, again = stream;
    uint32_t sum = 0;

    TRY(compute_take(job, COMPUTE_INPUT, size, &work.words));
    TRY(compute_take(job, COMPUTE_OUTPUT, size, &work.result));

    for (uint32_t i = 0; i <= count; i++)
        ((uint32_t *)work.words.mapped)[i] = random_below(&stream, 1000);

    TRY(compute_run(job, record_sum, &work));
    *is_right = true;

    for (uint32_t i = 0; i <= count; sum += random_below(&again, 1000), i++)
        *is_right &= ((const uint32_t *)work.result.mapped)[i] == sum;

    return SCREE_OK;
}

typedef enum sum_outcome {
    SUM_RIGHT,
    SUM_WRONG,
    SUM_FELL_BACK,
} sum_outcome;

static sum_outcome sum_on_gpu(scree_gpu *gpu, uint32_t count)
{
    compute_job job = compute_open(gpu);
    bool is_right = false;

    if (!compute_close(&job, run_sum(&job, count, &is_right)))
        return SUM_FELL_BACK;

    return is_right ? SUM_RIGHT : SUM_WRONG;
}

static void assert_fallbacks(const compute_rig *rig, uint64_t count, const char *cause)
{
    scree_gpu_info info = compute_rig_info(rig);

    assert_int_equal(info.fallbacks, count);
    assert_non_null(strstr(info.fallback_cause, cause));
}

TEST(prefix_sums_are_right_at_the_ends_of_tiles_and_levels)
{
    static const uint32_t counts[] = {
        0, 1, 15, 16, 2047, 2048, 2049, 100000, 2047 * 2048 - 1, 2048 * 2048 + 1};
    compute_rig rig;

    compute_rig_open(&rig, 1);

    for (size_t i = 0; i < COUNT_OF(counts); i++)
        assert_int_equal(sum_on_gpu(rig.gpu, counts[i]), SUM_RIGHT);

    scree_kernel_info kernel = compute_rig_kernel(&rig, KERNEL);

    assert_int_equal(kernel.submissions, COUNT_OF(counts));
    assert_int_equal(compute_rig_info(&rig).submissions, COUNT_OF(counts));
    assert_that(kernel.milliseconds > 0);
    assert_that(compute_rig_kernel(&rig, SCREE_KERNEL_FIELD).milliseconds == 0);
    compute_rig_close(&rig);
}

static void record_numbering(compute_job *job, void *user)
{
    const word_work *work = user;
    compute_call call = {.shader = &number_items_comp, .push = &work->count, .push_size = sizeof work->count};
    compute_buffer plan;

    if (work->is_indirect && compute_take(job, COMPUTE_SCRATCH, 3 * sizeof(uint32_t), &plan) == SCREE_OK) {
        compute_call planning = call;

        planning.constants[0] = true;
        planning.buffers[0] = call.indirect = &plan;
        planning.groups = 1;
        compute_dispatch(job, &planning);
    } else {
        compute_fill(job, &work->words, 7);
        call.groups = work->count;
    }

    call.buffers[0] = &work->words;
    compute_dispatch(job, &call);
    compute_copy(job, &work->words, 0, &work->result, 0, work->result.size);
}

TEST(many_groups_are_folded_and_buffers_last_between_runs)
{
    word_work work = {.count = 65537};
    compute_rig rig;

    compute_rig_open(&rig, 1);
    compute_job job = compute_open(rig.gpu);

    assert_ok(compute_take(&job, COMPUTE_SCRATCH, work.count * sizeof(uint32_t), &work.words));
    assert_ok(compute_take(&job, COMPUTE_OUTPUT, work.words.size, &work.result));
    assert_ok(compute_run(&job, record_numbering, &work));
    work.is_indirect = true;
    assert_ok(compute_run(&job, record_numbering, &work));

    for (uint32_t i = 0; i < work.count; i++)
        assert_int_equal(((const uint32_t *)work.result.mapped)[i], 7 + 2 * i);

    assert_true(compute_close(&job, SCREE_OK));
    compute_rig_close(&rig);
}

typedef struct crowd {
    scree_gpu *gpu;
    sum_outcome outcomes[64];
} crowd;

static void sum_in_crowd(void *user, uint32_t index, arena *scratch)
{
    crowd *all = user;

    (void)scratch;
    all->outcomes[index] = sum_on_gpu(all->gpu, 100 * index);
}

/* Returns how many of the jobs fell back. */
static uint32_t run_crowd(const compute_rig *rig)
{
    crowd all = {.gpu = rig->gpu};
    arena scratch = {.memory = rig->plain->memory};
    uint32_t fallen = 0;

    pool_run(rig->plain->workers, sum_in_crowd, &all, COUNT_OF(all.outcomes), &scratch);
    arena_destroy(&scratch);

    for (size_t i = 0; i < COUNT_OF(all.outcomes); i++) {
        assert_int_not_equal(all.outcomes[i], SUM_WRONG);
        fallen += all.outcomes[i] == SUM_FELL_BACK;
    }

    return fallen;
}

TEST(any_thread_may_hand_over_work_even_while_the_device_is_lost)
{
    compute_rig rig;

    compute_rig_open(&rig, 6);
    assert_int_equal(run_crowd(&rig), 0);
    assert_true(accelerator_takes(&rig.context->accelerator, 1));

    compute_set_trials(rig.gpu, (compute_trials){.lost_submission = 21});
    assert_int_equal(run_crowd(&rig), 64 - 20);
    assert_fallbacks(&rig, 64 - 20, "lost");
    assert_true(compute_rig_info(&rig).is_lost);
    assert_false(accelerator_takes(&rig.context->accelerator, UINT32_MAX));
    compute_rig_close(&rig);
}

TEST(like_jobs_reuse_their_buffers)
{
    compute_rig rig;

    compute_rig_open(&rig, 1);
    assert_int_equal(sum_on_gpu(rig.gpu, 5000), SUM_RIGHT);
    uint64_t bytes = compute_rig_info(&rig).bytes;

    for (uint32_t i = 0; i < 100; i++)
        assert_int_equal(sum_on_gpu(rig.gpu, 4200 + 37 * i), SUM_RIGHT);

    assert_that(bytes > 0);
    assert_int_equal(compute_rig_info(&rig).peak_bytes, bytes);
    compute_rig_close(&rig);
}

TEST(a_refused_buffer_fails_its_job_alone)
{
    compute_rig rig;

    compute_rig_open(&rig, 1);

    /* The third is taken by the recorder. */
    for (uint32_t refused = 1; refused <= 3; refused++) {
        compute_set_trials(rig.gpu, (compute_trials){.refused_buffer = refused});
        assert_int_equal(sum_on_gpu(rig.gpu, 5000), SUM_FELL_BACK);
        assert_fallbacks(&rig, refused, "out of memory");
        assert_int_equal(sum_on_gpu(rig.gpu, 5000), SUM_RIGHT);
    }

    assert_false(compute_rig_info(&rig).is_lost);
    compute_rig_close(&rig);
}

TEST(idle_buffers_make_way_under_the_memory_limit)
{
    compute_rig rig;

    compute_rig_open_with(&rig, 1, (scree_gpu_desc){.memory_limit = MEGABYTE});
    assert_int_equal(sum_on_gpu(rig.gpu, 30000), SUM_RIGHT);
    assert_int_equal(sum_on_gpu(rig.gpu, 60000), SUM_RIGHT);
    assert_int_equal(sum_on_gpu(rig.gpu, 70000), SUM_FELL_BACK);
    assert_fallbacks(&rig, 1, "memory limit");
    assert_int_equal(sum_on_gpu(rig.gpu, 60000), SUM_RIGHT);
    assert_that(compute_rig_info(&rig).peak_bytes <= MEGABYTE);
    compute_rig_close(&rig);
}

TEST(a_buffer_beyond_the_device_fails_its_job)
{
    compute_buffer buffer;
    compute_rig rig;

    compute_rig_open(&rig, 1);
    compute_job job = compute_open(rig.gpu);
    scree_status status = compute_take(&job, COMPUTE_SCRATCH, compute_largest_buffer(rig.gpu) + 1, &buffer);

    assert_false(compute_close(&job, status));
    assert_fallbacks(&rig, 1, "hold at most");
    compute_rig_close(&rig);
}

TEST(a_job_survives_each_failed_allocation)
{
    uint64_t fallbacks = 0;

    for (uint64_t allowed = 0, refusals = 1; refusals > 0; allowed++) {
        compute_rig rig;

        compute_rig_open(&rig, 1);
        test_allocator_refuse_after(&rig.allocator, allowed);
        assert_int_not_equal(sum_on_gpu(rig.gpu, 5000), SUM_WRONG);

        test_allocator_stop_refusing(&rig.allocator);
        refusals = rig.allocator.refusals;
        fallbacks += compute_rig_info(&rig).fallbacks;
        assert_int_equal(sum_on_gpu(rig.gpu, 5000), SUM_RIGHT);
        compute_rig_close(&rig);
    }

    assert_that(fallbacks > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(prefix_sums_are_right_at_the_ends_of_tiles_and_levels),
        cmocka_unit_test(many_groups_are_folded_and_buffers_last_between_runs),
        cmocka_unit_test(any_thread_may_hand_over_work_even_while_the_device_is_lost),
        cmocka_unit_test(like_jobs_reuse_their_buffers),
        cmocka_unit_test(a_refused_buffer_fails_its_job_alone),
        cmocka_unit_test(idle_buffers_make_way_under_the_memory_limit),
        cmocka_unit_test(a_buffer_beyond_the_device_fails_its_job),
        cmocka_unit_test(a_job_survives_each_failed_allocation),
    };

    return RUN_TESTS(tests);
}
