/* A frame from its beginning to the screen.

   Every frame ends in one submission, even one that failed or has no area, so that uploads go on and what was
   retired is freed. The queue lets the CPU run a few frames ahead, and only then makes it wait. */

#include "render/renderer_state.h"

#include "render/batch/draw_list.h"
#include "render/display/canvas.h"
#include "render/lights/light_list.h"
#include "render/material/shading.h"
#include "render/overlay/overlay.h"
#include "render/shadows/shadow_plan.h"
#include "render/sky/sky_binding.h"

static bool has_area(VkExtent2D size)
{
    return size.width > 0 && size.height > 0;
}

static uint32_t share_of(uint32_t pixels, double share)
{
    return (uint32_t)greater(floor(pixels * share + 0.5), 1);
}

static scree_status take_view(render_frame *frame, const view *seen, VkExtent2D size, scree_error *error)
{
    double resolution = seen->resolution != 0 ? seen->resolution : 1;

    if (!(resolution > 0 && resolution <= 1))
        return FAIL(error, SCREE_INVALID_ARGUMENT, "the view's resolution is %g, not from 0 to 1",
                    resolution);
    if (!isfinite(seen->time))
        return FAIL(error, SCREE_INVALID_ARGUMENT, "the view's time is not finite");
    if (!(seen->exposure >= 0 && isfinite(seen->exposure)))
        return FAIL(error, SCREE_INVALID_ARGUMENT, "the view's exposure is negative or not finite");

    TRY(frame_camera_from(&seen->camera, size.width, size.height, &frame->camera, error));
    TRY(frame_light_from(&seen->light, &frame->light, error));
    TRY(take_sky_light(frame, &seen->light, error));

    frame->width = size.width;
    frame->height = size.height;
    frame->scene_width = share_of(size.width, resolution);
    frame->scene_height = share_of(size.height, resolution);
    frame->background = seen->background;
    frame->time = seen->time;
    frame->has_no_culling = seen->has_no_culling;
    frame->exposure = seen->exposure != 0 ? seen->exposure : 1;
    frame->turned_off = seen->turned_off;
    frame->shows_light_counts = seen->shows_light_counts;
    return SCREE_OK;
}

static scree_status open_frame(renderer *painter, const view *seen, scree_error *error)
{
    render_frame *frame = &painter->frame;

    if (frame->is_open)
        return FAIL(error, SCREE_BAD_STATE, "a frame was begun before the last one was ended");

    VkExtent2D size = painter->size = painter->next_size;
    frame->is_open = true;
    frame->counts = (frame_counts){0};

    TRY(REQUIRE(error, seen));
    TRY(renderer_check_size(painter, size, error));

    if (painter->window && has_area(size))
        TRY(swapchain_fit(painter->window, &size, error));

    if (!has_area(size))
        return SCREE_OK;

    TRY(take_view(frame, seen, size, error));
    frame->number++;
    arena_recycle(&frame->scratch);
    frame->nebulae = NULL;
    frame->lights = NULL;
    frame->skinning = NULL;
    draw_list_begin(frame);
    overlay_begin(frame->overlay);
    frame->effects = NULL;
    painter->is_drawing = true;
    return SCREE_OK;
}

void renderer_begin(renderer *painter, const view *seen)
{
    if (painter)
        frame_check(&painter->frame, open_frame(painter, seen, &painter->frame.fault));
}

static scree_status draw_in_window(renderer *painter, VkCommandBuffer commands, scree_error *error)
{
    const gpu_image *screen;
    TRY(swapchain_acquire(painter->window, &screen, error));

    if (!screen)
        return SCREE_OK;

    graph_record(painter->graph, commands, screen);
    return swapchain_present(painter->window, commands, error);
}

static scree_status draw_on_canvas(renderer *painter, VkCommandBuffer commands, uint8_t *pixels,
                                   scree_error *error)
{
    render_frame *frame = &painter->frame;

    if (frame->width != painter->size.width || frame->height != painter->size.height)
        return FAIL(error, SCREE_BAD_STATE,
                    "the window is now %u x %u; resize the renderer before reading it", frame->width,
                    frame->height);

    TRY(canvas_fit(frame->queue, painter->screen_format, painter->size, &painter->canvas, error));
    graph_record(painter->graph, commands, &painter->canvas);
    return pixels ? canvas_read(frame->queue, &painter->canvas, pixels, error) : SCREE_OK;
}

static scree_status draw_frame(renderer *painter, uint8_t *pixels, scree_error *error)
{
    render_frame *frame = &painter->frame;
    VkCommandBuffer commands;

    if (!frame->is_open)
        return FAIL(error, SCREE_BAD_STATE, "a frame was ended that was not begun");
    if (!painter->is_drawing && pixels && has_area(painter->size))
        return FAIL(error, SCREE_BAD_STATE, "a minimised window has no picture to read");
    if (!painter->is_drawing)
        return SCREE_OK;

    draw_list_close(frame);
    TRY(error_explain(error, light_list_close(frame)));
    shading_finish(frame->shading);
    TRY(error_explain(error, plan_shadows(frame)));
    TRY(graph_prepare(painter->graph, error));
    TRY(gpu_commands(frame->queue, &commands, error));

    return painter->window && !pixels ? draw_in_window(painter, commands, error)
                                      : draw_on_canvas(painter, commands, pixels, error);
}

static void note_figures(renderer *painter)
{
    uint64_t uploaded = gpu_uploaded_bytes(painter->frame.queue);
    const gpu_lap *laps = graph_times(painter->graph, &painter->time_count);

    for (uint32_t i = 0; i < painter->time_count; i++)
        painter->times[i] = (pass_time){laps[i].name, laps[i].milliseconds};

    painter->counts = painter->frame.counts;
    painter->uploaded_bytes = uploaded - painter->uploaded_before;
    painter->uploaded_before = uploaded;
}

static scree_status close_frame(renderer *painter, uint8_t *pixels, scree_error *error)
{
    render_frame *frame = &painter->frame;
    uint64_t submission = gpu_open_submission(frame->queue);

    if (frame->fault.code == SCREE_OK)
        frame_check(frame, draw_frame(painter, pixels, &frame->fault));

    if (gpu_open_submission(frame->queue) == submission)
        frame_check(frame, gpu_submit(frame->queue, NULL, &frame->fault));

    note_figures(painter);
    frame->is_open = painter->is_drawing = false;

    scree_status status = frame->fault.code;
    if (status != SCREE_OK)
        error_record(error, status, frame->fault.element, "%s", frame->fault.message);

    frame->fault.code = SCREE_OK;
    return status;
}

scree_status renderer_end(renderer *painter, scree_error *error)
{
    TRY(REQUIRE(error, painter));
    return close_frame(painter, NULL, error);
}

scree_status renderer_end_and_read(renderer *painter, uint8_t *pixels, scree_error *error)
{
    TRY(REQUIRE(error, painter));
    frame_check(&painter->frame, REQUIRE(&painter->frame.fault, pixels));
    return close_frame(painter, pixels, error);
}
