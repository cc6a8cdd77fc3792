/* Whatever keeps the GPU from a fracture, the pieces are the same. */

#include "gpu/support/twin_solids.h"

static const scree_pattern_desc cells = {.count = 30, .seed = 5};

static twin_solids open_twins(compute_rig *rig, scree_gpu_desc desc)
{
    compute_rig_open_with(rig, 1, desc);
    return twins_of_shape(rig, shape_sphere(1, 16));
}

static twin_solids open_eager_twins(compute_rig *rig)
{
    return open_twins(rig, (scree_gpu_desc){.min_job_size = SCREE_GPU_EVERY_JOB});
}

static void close_twins(twin_solids *twins)
{
    twins_destroy(twins);
    compute_rig_close(twins->rig);
}

static void assert_all_on_cpu(shared_work work, uint64_t fallbacks)
{
    assert_int_equal(work.fallbacks, fallbacks);
    assert_int_equal(work.gpu_labels + work.gpu_clips, 0);
    assert_that(work.cpu_labels > 0 && work.cpu_clips > 0);
}

TEST(records_that_have_no_room_are_made_again_once)
{
    compute_rig rig;
    twin_solids twins = open_eager_twins(&rig);
    shared_work roomy = break_twins(&twins, cells, NULL);

    compute_set_trials(rig.gpu, (compute_trials){.tiny_outputs = true});

    shared_work cramped = break_twins(&twins, cells, NULL);

    assert_int_equal(roomy.repeats, 0);
    assert_int_equal(cramped.repeats, 1);
    assert_int_equal(cramped.submissions, 2);
    assert_int_equal(cramped.gpu_clips, roomy.gpu_clips);
    assert_that(cramped.gpu_clips > 0);
    close_twins(&twins);
}

TEST(a_device_that_is_lost_in_either_submission_loses_nothing)
{
    for (uint32_t lost = 1; lost <= 2; lost++) {
        compute_rig rig;
        twin_solids twins = open_eager_twins(&rig);

        compute_set_trials(rig.gpu, (compute_trials){.tiny_outputs = true, .lost_submission = lost});
        assert_all_on_cpu(break_twins(&twins, cells, NULL), 1);
        assert_true(compute_rig_info(&rig).is_lost);
        assert_all_on_cpu(break_twins(&twins, cells, NULL), 0);
        close_twins(&twins);
    }
}

TEST(each_buffer_may_be_refused)
{
    compute_rig rig;
    twin_solids twins = open_eager_twins(&rig);
    uint32_t refused = 1;

    for (;; refused++) {
        compute_set_trials(rig.gpu, (compute_trials){.tiny_outputs = true, .refused_buffer = refused});

        shared_work work = break_twins(&twins, cells, NULL);

        if (work.gpu_clips > 0)
            break;

        assert_all_on_cpu(work, 1);
        assert_that(refused < 100);
    }

    assert_that(refused > 20);
    close_twins(&twins);
}

TEST(each_allocation_of_the_host_may_fail)
{
    compute_rig rig;
    twin_solids twins = open_eager_twins(&rig);
    scree_pattern *pattern = new_pattern((scree_pattern_desc){.count = 3});
    uint64_t expected = hash_and_destroy(scree_fracture_create(twins.on_gpu, pattern, NULL, NULL));

    for (uint64_t passed = 0; rig.allocator.refusals == passed; passed++) {
        scree_error error = {0};

        test_allocator_refuse_after(&rig.allocator, passed);

        scree_fracture *fracture = scree_fracture_create(twins.on_gpu, pattern, NULL, &error);

        test_allocator_stop_refusing(&rig.allocator);

        if (fracture)
            assert_int_equal(hash_and_destroy(fracture), expected);
        else
            assert_error(&error, SCREE_OUT_OF_MEMORY);
    }

    assert_that(compute_rig_info(&rig).fallbacks > 0);
    scree_pattern_destroy(pattern);
    close_twins(&twins);
}

TEST(a_small_solid_stays_on_the_cpu)
{
    compute_rig rig;
    twin_solids twins = open_twins(&rig, (scree_gpu_desc){.min_job_size = 10000});
    shared_work work = break_twins(&twins, cells, NULL);

    assert_all_on_cpu(work, 0);
    assert_int_equal(work.submissions, 0);
    close_twins(&twins);
}

TEST(a_fracture_may_be_dropped_after_its_survey)
{
    compute_rig rig;
    twin_solids twins = open_eager_twins(&rig);
    scree_pattern *pattern = new_pattern(cells);
    scree_fracture *fracture = scree_fracture_begin(twins.on_gpu, pattern, NULL, NULL);

    assert_int_equal(scree_fracture_prepare(fracture, NULL), 1);
    assert_ok(scree_fracture_run_job(fracture, 0, NULL));
    assert_int_equal(compute_rig_kernel(&rig, SCREE_KERNEL_CLIPS).submissions, 1);

    scree_fracture_destroy(fracture);
    scree_pattern_destroy(pattern);
    close_twins(&twins);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(records_that_have_no_room_are_made_again_once),
        cmocka_unit_test(a_device_that_is_lost_in_either_submission_loses_nothing),
        cmocka_unit_test(each_buffer_may_be_refused),
        cmocka_unit_test(each_allocation_of_the_host_may_fail),
        cmocka_unit_test(a_small_solid_stays_on_the_cpu),
        cmocka_unit_test(a_fracture_may_be_dropped_after_its_survey),
    };

    return RUN_TESTS(tests);
}
