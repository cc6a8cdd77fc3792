/* From high dynamic range to the screen: exposure, bloom and occlusion, over the view's background. */

#include "render/post/bloom.h"
#include "render/surface/scene_drawing.h"

extern const gpu_shader tone_mapping_frag, tone_resolve_frag;

#define KNEE 0.6f
#define SPILL 0.035f

/* shaders/tone_mapping.glsl says what each is. */
typedef struct tone_settings {
    float scene_size[2];
    float bloom_scale[2];
    float scattered, knee, spill;
} tone_settings;

static scree_status create(render_frame *frame, const gpu_targets *targets, void *state, scree_error *error)
{
    gpu_pipeline_desc desc = {.fragment = frame->samples > 1 ? &tone_resolve_frag : &tone_mapping_frag,
                              .constants = {frame->samples}};

    return create_picture_pipeline(frame, targets, desc, state, error);
}

static void record(const pass_recording *pass)
{
    const render_frame *frame = pass->frame;
    VkSampler sampler = frame->shading->screen_sampler;
    pass_images images = {{pass_image(pass, "color", sampler), pass_image(pass, "occlusion", sampler),
                           pass_image(pass, "bloom", sampler)}};

    bool rolls_off = frame_uses(frame, TECHNIQUE_TONE_MAPPING);
    float width = (float)frame->scene_width, height = (float)frame->scene_height;
    uint32_t block = frame->quality->bloom_block;
    VkExtent2D bloom = bloom_extent(frame, 0);

    tone_settings settings = {
        .scene_size = {width, height},
        .bloom_scale = {width / (float)(block * bloom.width), height / (float)(block * bloom.height)},
        .scattered = pass_has(pass, "bloom") ? BLOOM_STRENGTH : 0,
        .knee = rolls_off ? KNEE : 1,
        .spill = rolls_off ? SPILL : 0};

    gpu_push(pass->commands, frame->shading->layout, &settings, sizeof settings);
    draw_whole_picture(pass, &images);
}

const render_pass tone_mapping_pass = {
    .name = "tone mapping",
    .uses = {{SCREEN, .kind = USE_COLOR},
             {"color", .kind = USE_EACH_SAMPLE},
             {"occlusion", USE_SAMPLED, .is_optional = true},
             {"bloom", USE_SAMPLED, .is_optional = true}},
    .state_size = sizeof(pass_pipelines),
    .create = create,
    .destroy = destroy_pass_pipelines,
    .record = record,
};
