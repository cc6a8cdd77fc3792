/* The public functions of libscree-gpu. */

#include "core/context.h"
#include "gpu/support/compute_rig.h"

#include <string.h>

static scree_context *counted_context(test_allocator *allocator)
{
    scree_context_desc desc = test_allocator_desc(allocator, 1);
    scree_context *context = scree_context_create(SCREE_API_VERSION, &desc, NULL);

    assert_non_null(context);
    return context;
}

TEST(a_listed_device_can_be_chosen)
{
    test_allocator allocator = {0};
    scree_context *context = counted_context(&allocator);
    scree_gpu_device first;
    scree_error error = {0};
    scree_gpu_info info;

    uint32_t count = scree_gpu_list_devices(context, NULL, 0, &error);
    assert_that(count > 0);
    assert_int_equal(scree_gpu_list_devices(context, &first, 1, &error), count);

    scree_gpu *gpu = scree_gpu_create(context, &(scree_gpu_desc){.device = &first}, &error);
    assert_ok(scree_gpu_get_info(gpu, &info, &error));
    assert_string_equal(info.name, first.name);
    assert_int_equal(info.type, first.type);
    assert_int_equal(info.bytes + info.submissions + info.fallbacks, 0);
    assert_no_error(&error);

    first.number += 100;
    assert_null(scree_gpu_create(context, &(scree_gpu_desc){.device = &first}, &error));
    assert_non_null(strstr(error.message, "not a usable one"));
    assert_error(&error, SCREE_INVALID_ARGUMENT);

    scree_gpu_destroy(gpu);
    scree_context_destroy(context);
    assert_nothing_leaked(&allocator);
}

TEST(small_jobs_stay_on_the_processor)
{
    static const uint64_t sizes[][2] = {
        {0, SCREE_GPU_DEFAULT_JOB_SIZE}, {500, 500}, {SCREE_GPU_EVERY_JOB, 1}};

    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        compute_rig rig;

        compute_rig_open_with(&rig, 1, (scree_gpu_desc){.min_job_size = sizes[i][0]});
        assert_true(accelerator_takes(&rig.context->accelerator, sizes[i][1]));
        assert_false(accelerator_takes(&rig.context->accelerator, sizes[i][1] - 1));
        assert_false(accelerator_takes(&rig.plain->accelerator, UINT64_MAX));
        compute_rig_close(&rig);
    }
}

TEST(a_gpu_lasts_as_long_as_any_of_its_users)
{
    for (int last = 0; last < 3; last++) {
        test_allocator allocator = {0};
        scree_context *contexts[] = {counted_context(&allocator), counted_context(&allocator)};
        scree_gpu *gpu = scree_gpu_create(contexts[0], NULL, NULL);

        assert_ok(scree_gpu_attach(gpu, contexts[0], NULL));
        assert_ok(scree_gpu_attach(gpu, contexts[1], NULL));

        for (int turn = 1; turn <= 3; turn++) {
            int user = (last + turn) % 3;
            scree_gpu_info info;

            assert_ok(scree_gpu_get_info(gpu, &info, NULL));

            if (user == 2)
                scree_gpu_destroy(gpu);
            else
                scree_context_destroy(contexts[user]);
        }

        assert_nothing_leaked(&allocator);
    }
}

TEST(wrong_arguments_are_errors)
{
    scree_error error = {0};
    scree_kernel_info kernel;
    compute_rig rig;

    compute_rig_open(&rig, 1);
    scree_gpu_destroy(NULL);

    assert_null(scree_gpu_create(NULL, NULL, &error));
    assert_error(&error, SCREE_INVALID_ARGUMENT);
    assert_int_equal(scree_gpu_list_devices(rig.plain, NULL, 1, &error), 0);
    assert_error(&error, SCREE_INVALID_ARGUMENT);
    scree_gpu_attach(NULL, rig.plain, &error);
    assert_error(&error, SCREE_INVALID_ARGUMENT);
    scree_gpu_attach(rig.gpu, rig.context, &error);
    assert_error(&error, SCREE_BAD_STATE);
    scree_gpu_get_info(rig.gpu, NULL, &error);
    assert_error(&error, SCREE_INVALID_ARGUMENT);
    scree_gpu_get_kernel_info(rig.gpu, SCREE_KERNEL_COUNT, &kernel, &error);
    assert_error(&error, SCREE_INVALID_ARGUMENT);

    for (int32_t i = 0; i < SCREE_KERNEL_COUNT; i++)
        assert_non_null(compute_rig_kernel(&rig, i).name);

    compute_rig_close(&rig);
}

TEST(creation_survives_each_failed_allocation)
{
    scree_gpu *gpu = NULL;
    uint64_t allowed = 0;

    for (; !gpu; allowed++) {
        test_allocator allocator = {0};
        scree_context *context = counted_context(&allocator);
        scree_error error = {0};

        test_allocator_refuse_after(&allocator, allowed);
        gpu = scree_gpu_create(context, NULL, &error);
        assert_error(&error, gpu ? SCREE_OK : SCREE_OUT_OF_MEMORY);

        scree_context_destroy(context);
        scree_gpu_destroy(gpu);
        assert_nothing_leaked(&allocator);
    }

    assert_that(allowed > 5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_listed_device_can_be_chosen),
        cmocka_unit_test(small_jobs_stay_on_the_processor),
        cmocka_unit_test(a_gpu_lasts_as_long_as_any_of_its_users),
        cmocka_unit_test(wrong_arguments_are_errors),
        cmocka_unit_test(creation_survives_each_failed_allocation),
    };

    return RUN_TESTS(tests);
}
