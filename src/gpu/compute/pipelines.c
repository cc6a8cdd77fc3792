#include "gpu/compute/pipelines.h"

#include <string.h>

static uint32_t count_bindings(const compute_call *call)
{
    uint32_t count = 0;

    while (count < GPU_MAX_BINDINGS && call->buffers[count])
        count++;

    return count;
}

static bool suits_call(const compute_pipeline *pipeline, const compute_call *call)
{
    return pipeline->desc.shader == call->shader && pipeline->set_layout.count == count_bindings(call) &&
           memcmp(pipeline->desc.constants, call->constants, sizeof call->constants) == 0;
}

static scree_status build_pipeline(gpu_device *device, const compute_call *call, compute_pipeline *pipeline,
                                   scree_error *error)
{
    uint32_t count = count_bindings(call);
    uint32_t most = device->properties.limits.maxPerStageDescriptorStorageBuffers;
    VkDescriptorType types[GPU_MAX_BINDINGS];

    if (count > most)
        return FAIL(error, SCREE_UNSUPPORTED, "a kernel binds %u buffers, and this GPU allows %u", count,
                    most);

    for (uint32_t i = 0; i < GPU_MAX_BINDINGS; i++)
        types[i] = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;

    pipeline->desc.shader = call->shader;
    memcpy(pipeline->desc.constants, call->constants, sizeof call->constants);

    TRY(gpu_set_layout_create(device, types, count, &pipeline->set_layout, error));
    TRY(gpu_pipeline_layout_create(device, &pipeline->set_layout.handle, 1, &pipeline->desc.layout, error));
    return gpu_kernel_create(device, &pipeline->desc, &pipeline->handle, error);
}

static void destroy_pipeline(gpu_device *device, compute_pipeline *pipeline)
{
    vkDestroyPipeline(device->handle, pipeline->handle, NULL);
    vkDestroyPipelineLayout(device->handle, pipeline->desc.layout, NULL);
    gpu_set_layout_destroy(device, &pipeline->set_layout);
    heap_free(pipeline);
}

scree_status pipeline_shelf_find(pipeline_shelf *shelf, gpu_device *device, const compute_call *call,
                                 const compute_pipeline **found, scree_error *error)
{
    for (*found = shelf->first; *found; *found = (*found)->next)
        if (suits_call(*found, call))
            return SCREE_OK;

    compute_pipeline *pipeline = HEAP_NEW(device->memory, compute_pipeline);

    if (!pipeline)
        return error_explain(error, SCREE_OUT_OF_MEMORY);

    scree_status status = build_pipeline(device, call, pipeline, error);

    if (status != SCREE_OK) {
        destroy_pipeline(device, pipeline);
        return status;
    }

    pipeline->next = shelf->first;
    *found = shelf->first = pipeline;
    return SCREE_OK;
}

void pipeline_shelf_clear(pipeline_shelf *shelf, gpu_device *device)
{
    while (shelf->first) {
        compute_pipeline *pipeline = shelf->first;

        shelf->first = pipeline->next;
        destroy_pipeline(device, pipeline);
    }
}
