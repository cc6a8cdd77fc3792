/* A renderer's life: making its parts in order, its figures, and taking it down. */

#include "render/renderer_state.h"

#include "core/context.h"
#include "render/batch/draw_list.h"
#include "render/material/shading.h"
#include "render/overlay/overlay.h"
#include "render/pass_list.h"
#include "render/sky/sky_stock.h"

static bool is_software(const gpu_device *device)
{
    return device->properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
}

scree_status renderer_check_size(const renderer *painter, VkExtent2D size, scree_error *error)
{
    const VkPhysicalDeviceLimits *limits = &painter->frame.device->properties.limits;
    uint32_t most = limits->maxImageDimension2D;

    most = limits->maxFramebufferWidth < most ? limits->maxFramebufferWidth : most;
    most = limits->maxFramebufferHeight < most ? limits->maxFramebufferHeight : most;

    if (size.width <= most && size.height <= most)
        return SCREE_OK;

    return FAIL(error, SCREE_OUT_OF_RANGE,
                "a picture of %u x %u is too large: this device draws up to %u a side", size.width,
                size.height, most);
}

static scree_status open_device(renderer *painter, const renderer_desc *desc, scree_error *error)
{
    render_frame *frame = &painter->frame;
    const surface_source *surface = desc->surface;
    gpu_desc wanted = {.validate = desc->validate};

    if (surface) {
        if (!surface->create)
            return FAIL(error, SCREE_INVALID_ARGUMENT, "the surface has no function to create it");

        wanted.extensions = surface->extensions;
        wanted.extension_count = surface->extension_count;
        wanted.create_surface = surface->create;
        wanted.user = surface->user;
    }

    TRY_MEMORY(frame->device = gpu_device_create(frame->memory, &wanted, error));
    TRY(renderer_check_size(painter, painter->next_size, error));
    TRY_MEMORY(frame->queue = gpu_queue_create(frame->device, frame->device->main_family, error));

    painter->screen_format = VK_FORMAT_R8G8B8A8_SRGB;

    if (surface) {
        TRY_MEMORY(painter->window = swapchain_create(frame->queue, error));
        painter->screen_format = swapchain_format(painter->window);
    }

    return SCREE_OK;
}

static render_quality usual_quality(const renderer *painter)
{
    if (!is_software(painter->frame.device))
        return QUALITY_HIGH;

    return painter->window ? QUALITY_LOW : QUALITY_MEDIUM;
}

/* After a failure, the renderer has the passes that it had. */
static scree_status make_passes(renderer *painter, render_quality quality, uint32_t samples,
                                scree_error *error)
{
    render_frame *frame = &painter->frame;
    const quality_preset *old_quality = frame->quality;
    uint32_t old_samples = frame->samples;

    if ((uint32_t)quality > QUALITY_HIGH)
        return FAIL(error, SCREE_INVALID_ARGUMENT, "there is no quality numbered %d", (int)quality);

    frame->quality = quality_preset_of(quality != QUALITY_DEFAULT ? quality : usual_quality(painter));
    frame->samples = gpu_choose_samples(frame->device, samples ? samples : frame->quality->samples);

    graph_desc passes = {all_passes, painter->screen_format, frame->samples,
                         .draws_views_apart = mixes_up_views(frame->device)};
    render_graph *made = graph_create(frame, &passes, error);

    if (!made) {
        frame->quality = old_quality;
        frame->samples = old_samples;
        return SCREE_OUT_OF_MEMORY;
    }

    vkDeviceWaitIdle(frame->device->handle);
    graph_destroy(painter->graph);
    painter->graph = made;
    painter->time_count = 0;
    return SCREE_OK;
}

static scree_status make_parts(renderer *painter, const renderer_desc *desc, scree_error *error)
{
    render_frame *frame = &painter->frame;

    TRY(open_device(painter, desc, error));
    TRY_MEMORY(frame->shading = shading_create(frame, error));
    TRY_MEMORY(frame->skies = sky_stock_create(frame, error));
    TRY_MEMORY(frame->draws = draw_list_create(frame, error));
    TRY_MEMORY(frame->overlay = overlay_create(frame, error));
    return make_passes(painter, desc->quality, desc->samples, error);
}

renderer *renderer_create(scree_context *context, const renderer_desc *desc, scree_error *error)
{
    if (REQUIRE(error, context) != SCREE_OK || REQUIRE(error, desc) != SCREE_OK)
        return NULL;

    renderer *painter = HEAP_NEW(context->memory, renderer);
    if (!painter) {
        error_explain(error, SCREE_OUT_OF_MEMORY);
        return NULL;
    }

    painter->frame.context = context_retain(context);
    painter->frame.memory = painter->frame.scratch.memory = context->memory;
    painter->next_size = (VkExtent2D){desc->width, desc->height};

    /* A part that is NULL for another reason than memory has said so, and the first error stands. */
    if (error_explain(error, make_parts(painter, desc, error)) == SCREE_OK)
        return painter;

    renderer_destroy(painter);
    return NULL;
}

uint32_t renderer_destroy(renderer *painter)
{
    if (!painter)
        return 0;

    render_frame *frame = &painter->frame;

    if (frame->queue) {
        vkDeviceWaitIdle(frame->device->handle);
        graph_destroy(painter->graph);
        overlay_destroy(frame->overlay);
        draw_list_destroy(frame->draws);
        sky_stock_destroy(frame, frame->skies);
        shading_destroy(frame->shading);
        gpu_retire_image(frame->queue, &painter->canvas);
        swapchain_destroy(painter->window);
        gpu_queue_destroy(frame->queue);
    }

    uint32_t messages = gpu_device_destroy(frame->device);
    arena_destroy(&frame->scratch);
    scree_context_destroy(frame->context);
    heap_free(painter);
    return messages;
}

void renderer_resize(renderer *painter, uint32_t width, uint32_t height)
{
    if (painter)
        painter->next_size = (VkExtent2D){width, height};
}

scree_status renderer_set_quality(renderer *painter, render_quality quality, uint32_t samples,
                                  scree_error *error)
{
    TRY(REQUIRE(error, painter));

    if (painter->frame.is_open)
        return FAIL(error, SCREE_BAD_STATE, "the quality was changed within a frame");

    return error_explain(error, make_passes(painter, quality, samples, error));
}

renderer_stats renderer_get_stats(const renderer *painter)
{
    if (!painter)
        return (renderer_stats){0};

    const gpu_device *device = painter->frame.device;
    gpu_memory_usage memory = gpu_get_memory_usage(device);

    return (renderer_stats){.device_name = device->properties.deviceName,
                            .is_software = is_software(device),
                            .quality = painter->frame.quality->level,
                            .draw_calls = painter->counts.draw_calls,
                            .world_draw_calls = painter->counts.world_draw_calls,
                            .triangles = painter->counts.triangles,
                            .lights = painter->counts.lights,
                            .dropped_lights = painter->counts.dropped_lights,
                            .uploaded_bytes = painter->uploaded_bytes,
                            .used_bytes = memory.used_bytes,
                            .allocated_bytes = memory.allocated_bytes,
                            .validation_messages = gpu_validation_messages(device),
                            .passes = painter->times,
                            .pass_count = painter->time_count};
}
