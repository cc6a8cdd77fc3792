#include "gpu/support/compute_rig.h"

void compute_rig_open_with(compute_rig *rig, uint32_t threads, scree_gpu_desc desc)
{
    scree_error error = {0};

    *rig = (compute_rig){0};
    scree_context_desc counted = test_allocator_desc(&rig->allocator, threads);

    desc.validate = true;
    rig->plain = scree_context_create(SCREE_API_VERSION, &(scree_context_desc){.threads = threads}, &error);
    rig->context = scree_context_create(SCREE_API_VERSION, &counted, &error);
    rig->gpu = scree_gpu_create(rig->context, &desc, &error);

    if (scree_gpu_attach(rig->gpu, rig->context, &error) != SCREE_OK)
        fail_with("%s", error.message);
}

void compute_rig_open(compute_rig *rig, uint32_t threads)
{
    compute_rig_open_with(rig, threads, (scree_gpu_desc){.min_job_size = SCREE_GPU_EVERY_JOB});
}

void compute_rig_close(compute_rig *rig)
{
    scree_gpu_info info = compute_rig_info(rig);

    if (info.validation_messages > 0)
        fail_with("%u messages from validation, of which the first is: %s", info.validation_messages,
                  info.first_validation_message);

    scree_gpu_destroy(rig->gpu);
    scree_context_destroy(rig->context);
    scree_context_destroy(rig->plain);
    assert_nothing_leaked(&rig->allocator);
}

scree_gpu_info compute_rig_info(const compute_rig *rig)
{
    scree_gpu_info info;

    assert_ok(scree_gpu_get_info(rig->gpu, &info, NULL));
    return info;
}

scree_kernel_info compute_rig_kernel(const compute_rig *rig, int32_t kernel)
{
    scree_kernel_info info;

    assert_ok(scree_gpu_get_kernel_info(rig->gpu, kernel, &info, NULL));
    return info;
}
