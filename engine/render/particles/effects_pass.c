/* Lays particles, bolts and trails over the scene, in premultiplied colour. It tests the scene's depth, and
   reads it too. Vertex shaders fetch their records from the set in which a surface has its material. */

#include "render/particles/billows.h"
#include "render/particles/layering.h"
#include "render/passes/lit_surfaces.h"

extern const gpu_shader sprite_vert, glow_frag, puff_frag, beam_vert, beam_frag;

typedef enum effect_kind {
    GLOWS,
    GLOWS_AND_PUFFS,
    BEAMS,
    EFFECT_KIND_COUNT,
} effect_kind;

enum {
    QUAD_VERTICES = 6,
    BOX_VERTICES = 36,
};

/* All but the targets are made when they are first needed. */
typedef struct effects_state {
    gpu_targets targets;
    VkPipeline pipelines[EFFECT_KIND_COUNT];
    gpu_image billows;
} effects_state;

/* shaders/effect.glsl says what each is. */
typedef struct effect_constants {
    float near, depth_range, pixel_height, softness;
} effect_constants;

static bool is_on(const render_frame *frame)
{
    return frame->effects != NULL;
}

static scree_status create(render_frame *frame, const gpu_targets *targets, void *state, scree_error *error)
{
    (void)frame;
    (void)error;

    ((effects_state *)state)->targets = *targets;
    return SCREE_OK;
}

static void destroy(render_frame *frame, void *state)
{
    effects_state *own = state;

    for (int kind = 0; kind < EFFECT_KIND_COUNT; kind++)
        vkDestroyPipeline(frame->device->handle, own->pipelines[kind], NULL);

    gpu_image_destroy(frame->device, &own->billows);
}

static scree_status provide_pipeline(render_frame *frame, effects_state *own, effect_kind kind)
{
    if (own->pipelines[kind])
        return SCREE_OK;

    /* A beam's box is drawn from within, so that the camera may be in it. */
    gpu_pipeline_desc descs[EFFECT_KIND_COUNT] = {
        [GLOWS] = {.vertex = &sprite_vert, .fragment = &glow_frag},
        [GLOWS_AND_PUFFS] = {.vertex = &sprite_vert,
                             .fragment = &puff_frag,
                             .constants = {frame->quality->has_dust_shadows}},
        [BEAMS] = {.vertex = &beam_vert, .fragment = &beam_frag, .cull = VK_CULL_MODE_FRONT_BIT},
    };
    gpu_pipeline_desc *desc = &descs[kind];

    desc->layout = frame->shading->layout;
    desc->targets = own->targets;
    desc->depth_test = VK_COMPARE_OP_GREATER_OR_EQUAL;
    desc->blend = GPU_BLEND_PREMULTIPLIED;
    return gpu_pipeline_create(frame->device, desc, &own->pipelines[kind], &frame->fault);
}

/* The set's images are not read, but none may stay unwritten. */
static bool bind_records(const pass_recording *pass, gpu_binding records, gpu_binding any_image)
{
    const gpu_set_layout *layout = &pass->frame->shading->sets[MATERIAL_SET];
    gpu_binding bindings[GPU_MAX_BINDINGS];

    for (uint32_t i = 0; i < layout->count; i++)
        bindings[i] = layout->types[i] == VK_DESCRIPTOR_TYPE_STORAGE_BUFFER ? records : any_image;

    return shading_bind_set(pass->frame, pass->commands, MATERIAL_SET, bindings);
}

static scree_status bind_resources(const pass_recording *pass, gpu_binding records)
{
    render_frame *frame = pass->frame;
    effects_state *own = pass->state;
    bool has_puffs = frame->effects->has_puffs;
    pass_images images = {{pass_image(pass, "depth", frame->shading->texel_sampler)}};
    effect_constants constants = {(float)frame->camera.near, (float)frame->camera.depth_range,
                                  (float)pixel_height_of(frame), frame_uses(frame, TECHNIQUE_SOFT_PARTICLES)};

    if (has_puffs && !own->billows.handle)
        TRY(billows_create(frame, &own->billows, &frame->fault));

    images.bindings[1] = (gpu_binding){.view = own->billows.view, .sampler = frame->shading->screen_sampler};
    gpu_push(pass->commands, frame->shading->layout, &constants, sizeof constants);

    bool is_bound = shading_bind(pass, &images) && bind_records(pass, records, images.bindings[0]) &&
                    (!has_puffs || bind_light(pass));
    return is_bound ? SCREE_OK : frame->fault.code;
}

static scree_status draw_layers(const pass_recording *pass)
{
    render_frame *frame = pass->frame;
    effects_state *own = pass->state;
    effect_layers layers = {0};

    TRY(frame->fault.code);
    TRY(layer_effects(frame, &layers));
    TRY(bind_resources(pass, layers.records));

    for (uint32_t i = 0; i < layers.runs.count; i++) {
        const effect_run *run = &layers.runs.items[i];
        effect_kind kind = run->is_of_beams ? BEAMS : frame->effects->has_puffs ? GLOWS_AND_PUFFS : GLOWS;
        uint32_t vertices = run->is_of_beams ? BOX_VERTICES : QUAD_VERTICES;

        TRY(provide_pipeline(frame, own, kind));
        vkCmdBindPipeline(pass->commands, VK_PIPELINE_BIND_POINT_GRAPHICS, own->pipelines[kind]);
        vkCmdDraw(pass->commands, run->count * vertices, 1, run->first * vertices, 0);
        frame->counts.draw_calls++;
    }

    return SCREE_OK;
}

static void record(const pass_recording *pass)
{
    frame_check(pass->frame, draw_layers(pass));
}

const render_pass effects_pass = {
    .name = "effects",
    .uses = {{"color", .kind = USE_COLOR},
             {"depth", .kind = USE_DEPTH_TEST},
             {"depth", .kind = USE_SAMPLED, .is_early = true},
             USES_OF_TILED_LIGHT},
    .is_on = is_on,
    .state_size = sizeof(effects_state),
    .create = create,
    .destroy = destroy,
    .record = record,
};
