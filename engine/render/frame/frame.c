/* A frame's fault, and its transient memory. */

#include "render/frame/frame.h"

bool frame_check(render_frame *frame, scree_status status)
{
    if (error_explain(&frame->fault, status) != SCREE_OK)
        error_record(&frame->fault, status, NO_ELEMENT, "the frame could not be drawn");

    return status == SCREE_OK;
}

gpu_span frame_stage(render_frame *frame, uint64_t size)
{
    gpu_span span;

    return frame_check(frame, gpu_stage(frame->queue, size, &span, &frame->fault)) ? span : (gpu_span){0};
}

gpu_binding frame_stage_copy(render_frame *frame, const void *bytes, uint64_t size)
{
    gpu_span span = frame_stage(frame, size);
    if (span.mapped && size > 0)
        memcpy(span.mapped, bytes, (size_t)size);

    return (gpu_binding){.buffer = span.buffer, .offset = span.offset, .size = span.size};
}

bool frame_make_set(render_frame *frame, const gpu_set_layout *layout, const gpu_binding *bindings,
                    VkDescriptorSet *set)
{
    return frame->fault.code == SCREE_OK &&
           frame_check(frame, gpu_make_set(frame->queue, layout, bindings, set, &frame->fault));
}
