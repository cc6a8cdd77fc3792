/* Draws the shadow maps, which hold depth alone. The cascades are layers of one image, drawn all at once by
   multiview. The things that are fading under their cloaks each have a tile of another. */

#include "render/shadows/shadow_plan.h"
#include "render/surface/scene_drawing.h"

extern const gpu_shader shadow_vert, shadow_clipped_vert, shadow_cutout_vert, shadow_cutout_frag;

/* shaders/caster.glsl has the same in GLSL. */
typedef struct caster_views {
    sun_space sun;
    shadow_box boxes[CASCADE_COUNT]; /* by layer */
} caster_views;

_Static_assert(sizeof(caster_views) <= GPU_PUSH_SIZE, "they are push constants");

static scree_status create(render_frame *frame, const gpu_targets *targets, void *state, scree_error *error)
{
    /* Backs cast too, so an open sheet has a shadow whichever way it faces. */
    gpu_pipeline_desc plain = {
        .vertex = frame->device->features.shaderClipDistance ? &shadow_clipped_vert : &shadow_vert,
        .depth_test = VK_COMPARE_OP_GREATER_OR_EQUAL,
        .depth_write = true,
        .depth_clamp = true,
    };
    gpu_pipeline_desc descs[SURFACE_KIND_COUNT] = {[PLAIN_SURFACE] = plain, [CUTOUT_SURFACE] = plain};

    descs[CUTOUT_SURFACE].vertex = &shadow_cutout_vert;
    descs[CUTOUT_SURFACE].fragment = &shadow_cutout_frag;
    return create_surface_pipelines(frame, targets, descs, state, error);
}

/* Draws what can cast into any of the layers that are being drawn. */
static void draw_casters(const pass_recording *pass, const caster_views *views, draw_filter filter)
{
    frustum_planes casters[CASCADE_COUNT];

    filter.casts_shadow = true;
    filter.views = casters;

    for (uint32_t layer = 0; layer < CASCADE_COUNT; layer++) {
        if (pass->view_mask >> layer & 1)
            casters[filter.view_count++] = casters_into(&views->boxes[layer], pass->frame->shadows->axes);
    }

    gpu_push(pass->commands, pass->frame->shading->layout, views, sizeof *views);
    draw_surfaces(pass, &filter, NULL);
}

static bool has_cascades(const render_frame *frame)
{
    return frame->shadows->maps.cascade_count > 0;
}

static void record_cascades(const pass_recording *pass)
{
    const shadow_uniforms *maps = &pass->frame->shadows->maps;
    caster_views views = {.sun = maps->sun};

    for (int i = 0; i < CASCADE_COUNT; i++)
        views.boxes[i] = maps->cascades[i].map.box;

    draw_casters(pass, &views, (draw_filter){0});
}

const render_pass shadows_pass = {
    .name = "shadows",
    .images = {{CASCADE_MAPS, SHADOW_FORMAT, .layers = CASCADE_COUNT, .side = shadow_map_side}},
    .uses = {{CASCADE_MAPS, .kind = USE_DEPTH}},
    .is_on = has_cascades,
    .state_size = sizeof(pass_pipelines),
    .create = create,
    .destroy = destroy_pass_pipelines,
    .record = record_cascades,
};

static bool has_fading_casters(const render_frame *frame)
{
    return frame->shadows->maps.fading_count > 0;
}

static void draw_within(VkCommandBuffer commands, float x, float y, float side)
{
    vkCmdSetViewport(commands, 0, 1, &(VkViewport){x, y, side, side, .maxDepth = 1});
    vkCmdSetScissor(commands, 0, 1, &(VkRect2D){{(int32_t)x, (int32_t)y}, {(uint32_t)side, (uint32_t)side}});
}

static void record_fading_casters(const pass_recording *pass)
{
    const shadow_uniforms *maps = &pass->frame->shadows->maps;

    for (uint32_t i = 0; i < maps->fading_count; i++) {
        const shadow_map *map = &maps->fading[i].map;

        draw_within(pass->commands, map->corner[0], map->corner[1], map->side);
        draw_casters(pass, &(caster_views){maps->sun, {map->box}},
                     (draw_filter){.cloak = ONLY_FADING, .only_cloaked = maps->fading[i].number});
    }

    draw_within(pass->commands, 0, 0, (float)pass->extent.width);
}

/* Its image has a layer, so that one function of the shaders can read both. */
const render_pass fading_shadows_pass = {
    .name = "fading shadows",
    .images = {{FADING_MAPS, SHADOW_FORMAT, .layers = 1, .side = shadow_map_side}},
    .uses = {{FADING_MAPS, .kind = USE_DEPTH}},
    .is_on = has_fading_casters,
    .state_size = sizeof(pass_pipelines),
    .create = create,
    .destroy = destroy_pass_pipelines,
    .record = record_fading_casters,
};
