/* What the passes that shade the scene share. */

#include "render/material/shading.h"

#include "render/material/frame_uniforms.h"

#define ANISOTROPY 8.0f

#define UNIFORMS VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER
#define STORAGE VK_DESCRIPTOR_TYPE_STORAGE_BUFFER
#define IMAGE VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER

static const VkDescriptorType light_types[LIGHT_SLOT_COUNT] = {
    [SLOT_LIGHT_UNIFORMS] = UNIFORMS, [SLOT_LIGHTS] = STORAGE,      [SLOT_LIGHT_TILES] = STORAGE,

    [SLOT_SKY_UNIFORMS] = UNIFORMS,   [SLOT_IRRADIANCE] = UNIFORMS, [SLOT_SPECULAR_SKY] = IMAGE,
    [SLOT_BRDF_TABLE] = IMAGE,

    [SLOT_SHADOW_UNIFORMS] = STORAGE, [SLOT_CASCADE_MAPS] = IMAGE,  [SLOT_FADING_MAPS] = IMAGE,
};

static scree_status create_layout(shading *shared, gpu_device *device, scree_error *error)
{
    static const VkDescriptorType frame_types[] = {UNIFORMS};
    static const VkDescriptorType pass_types[PASS_IMAGE_COUNT] = {IMAGE, IMAGE, IMAGE, IMAGE};
    static const VkDescriptorType material_types[] = {STORAGE, IMAGE, IMAGE, IMAGE};

    TRY(gpu_set_layout_create(device, frame_types, 1, &shared->sets[FRAME_SET], error));
    TRY(gpu_set_layout_create(device, pass_types, PASS_IMAGE_COUNT, &shared->sets[PASS_SET], error));
    TRY(gpu_set_layout_create(device, material_types, 4, &shared->sets[MATERIAL_SET], error));
    TRY(gpu_set_layout_create(device, light_types, LIGHT_SLOT_COUNT, &shared->sets[LIGHT_SET], error));

    VkDescriptorSetLayout handles[SHADING_SET_COUNT];

    for (int i = 0; i < SHADING_SET_COUNT; i++)
        handles[i] = shared->sets[i].handle;

    return gpu_pipeline_layout_create(device, handles, SHADING_SET_COUNT, &shared->layout, error);
}

static scree_status create_samplers(shading *shared, gpu_device *device, scree_error *error)
{
    gpu_sampler_desc tiling = {.anisotropy = can_afford_anisotropy(device) ? ANISOTROPY : 0};
    gpu_sampler_desc screen = {.address = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE};

    TRY(gpu_sampler_create(device, &tiling, &shared->tiling_sampler, error));
    TRY(gpu_sampler_create(device, &screen, &shared->screen_sampler, error));
    return gpu_sampler_create(device, &(gpu_sampler_desc){.nearest = true}, &shared->texel_sampler, error);
}

shading *shading_create(render_frame *frame, scree_error *error)
{
    shading *shared = HEAP_NEW(frame->memory, shading);
    if (!shared) {
        error_explain(error, SCREE_OUT_OF_MEMORY);
        return NULL;
    }

    shared->frame = frame;
    if (create_layout(shared, frame->device, error) == SCREE_OK &&
        create_samplers(shared, frame->device, error) == SCREE_OK)
        return shared;

    shading_destroy(shared);
    return NULL;
}

void shading_destroy(shading *shared)
{
    if (!shared)
        return;

    gpu_device *device = shared->frame->device;

    vkDestroySampler(device->handle, shared->tiling_sampler, NULL);
    vkDestroySampler(device->handle, shared->screen_sampler, NULL);
    vkDestroySampler(device->handle, shared->texel_sampler, NULL);
    vkDestroyPipelineLayout(device->handle, shared->layout, NULL);

    for (int i = 0; i < SHADING_SET_COUNT; i++)
        gpu_set_layout_destroy(device, &shared->sets[i]);

    for (int i = 0; i < PATTERN_COUNT; i++)
        heap_free(shared->swatches[i]);

    heap_free(shared);
}

void shading_finish(shading *shared)
{
    render_frame *frame = shared->frame;

    shared->uniforms = stage_frame_uniforms(frame);
}

bool shading_bind_set(render_frame *frame, VkCommandBuffer commands, shading_set set,
                      const gpu_binding *bindings)
{
    const shading *shared = frame->shading;
    VkDescriptorSet made;

    if (!frame_make_set(frame, &shared->sets[set], bindings, &made))
        return false;

    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, shared->layout, set, 1, &made, 0,
                            NULL);
    return true;
}

bool shading_bind(const pass_recording *pass, const pass_images *images)
{
    if (!shading_bind_set(pass->frame, pass->commands, FRAME_SET, &pass->frame->shading->uniforms))
        return false;

    if (!images)
        return true;

    /* Lavapipe 22.3 reads even the descriptors that no shader uses, so none stays unwritten. */
    pass_images filled = *images;

    for (int i = 1; i < PASS_IMAGE_COUNT; i++)
        filled.bindings[i] = filled.bindings[filled.bindings[i].view ? i : 0];

    return shading_bind_set(pass->frame, pass->commands, PASS_SET, filled.bindings);
}

bool shading_bind_light(const pass_recording *pass, const light_bindings *light)
{
    light_bindings filled = *light;

    for (int i = 0; i < LIGHT_SLOT_COUNT; i++) {
        gpu_binding *slot = &filled.slots[i];

        for (int other = 0; other < LIGHT_SLOT_COUNT && !slot->buffer && !slot->view; other++) {
            if (light_types[other] == light_types[i])
                *slot = light->slots[other];
        }
    }

    return shading_bind_set(pass->frame, pass->commands, LIGHT_SET, filled.slots);
}
