/* Two passes draw strokes. They come after tone mapping, so the first tests depth in its shader. The second
   needs no depth, which spares a frame that has only lines on top from resolving it. */

#include "render/overlay/overlay.h"
#include "render/overlay/quad_pipeline.h"

extern const gpu_shader stroke_vert, stroke_frag, hidden_stroke_frag;

static void record_strokes(const pass_recording *pass, const stroke_list *strokes, gpu_binding depth)
{
    for (uint32_t i = 0; i < strokes->count; i++) {
        const stroke_block *block = &strokes->items[i];
        gpu_binding bindings[] = {
            {.buffer = block->span.buffer, .offset = block->span.offset, .size = block->span.size}, depth};

        record_quads(pass, pass->state, bindings, block->count);
    }
}

static void destroy_lines(render_frame *frame, void *state)
{
    quad_pipeline_destroy(frame, state);
}

static bool has_hidden_lines(const render_frame *frame)
{
    return frame->overlay->hidden_strokes.count > 0;
}

static scree_status create_hidden_lines(render_frame *frame, const gpu_targets *targets, void *state,
                                        scree_error *error)
{
    quad_pipeline_desc desc = {.vertex = &stroke_vert, .fragment = &hidden_stroke_frag, .has_image = true};

    return quad_pipeline_create(frame, targets, &desc, state, error);
}

static void record_hidden_lines(const pass_recording *pass)
{
    const quad_pipeline *quads = pass->state;

    record_strokes(pass, &pass->frame->overlay->hidden_strokes, pass_image(pass, "depth", quads->sampler));
}

const render_pass lines_pass = {
    .name = "lines",
    .uses = {{SCREEN, .kind = USE_COLOR}, {"depth", .kind = USE_SAMPLED}},
    .is_on = has_hidden_lines,
    .state_size = sizeof(quad_pipeline),
    .create = create_hidden_lines,
    .record = record_hidden_lines,
    .destroy = destroy_lines,
};

static bool has_top_lines(const render_frame *frame)
{
    return frame->overlay->top_strokes.count > 0;
}

static scree_status create_top_lines(render_frame *frame, const gpu_targets *targets, void *state,
                                     scree_error *error)
{
    quad_pipeline_desc desc = {.vertex = &stroke_vert, .fragment = &stroke_frag};

    return quad_pipeline_create(frame, targets, &desc, state, error);
}

static void record_top_lines(const pass_recording *pass)
{
    record_strokes(pass, &pass->frame->overlay->top_strokes, (gpu_binding){0});
}

const render_pass top_lines_pass = {
    .name = "top lines",
    .uses = {{SCREEN, .kind = USE_COLOR}},
    .is_on = has_top_lines,
    .state_size = sizeof(quad_pipeline),
    .create = create_top_lines,
    .record = record_top_lines,
    .destroy = destroy_lines,
};
