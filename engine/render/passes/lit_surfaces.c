/* Gathers the light of every technique for the shaders of surfaces. */

#include "render/passes/lit_surfaces.h"

#include "render/sky/sky_binding.h"

extern const gpu_shader surface_frag, terrain_frag, map_frag;

scree_status create_opaque_pipelines(render_frame *frame, const gpu_targets *targets,
                                     const gpu_shader *vertex, VkCompareOp depth_test,
                                     pass_pipelines *pipelines, scree_error *error)
{
    gpu_pipeline_desc descs[SURFACE_KIND_COUNT] = {
        [PLAIN_SURFACE] = {.fragment = &surface_frag, .cull = VK_CULL_MODE_BACK_BIT},
        [TEXTURED_SURFACE] = {.fragment = &surface_frag, .constants = {true}, .cull = VK_CULL_MODE_BACK_BIT},
        [CUTOUT_SURFACE] = {.fragment = &surface_frag, .constants = {true, true}},
        [TERRAIN_SURFACE] = {.fragment = &terrain_frag, .cull = VK_CULL_MODE_BACK_BIT},
        [MAP_SURFACE] = {.fragment = &map_frag},
    };

    for (int kind = 0; kind < SURFACE_KIND_COUNT; kind++) {
        descs[kind].vertex = vertex;
        descs[kind].depth_test = depth_test;
        descs[kind].depth_write = true;
    }

    pipelines->is_lit = true;
    return create_surface_pipelines(frame, targets, descs, pipelines, error);
}

static bool bind_all_light(const pass_recording *pass, const vec3 *viewer)
{
    light_bindings light = {0};

    fill_light_slots(pass, viewer, &light);
    fill_sky_slots(pass->frame, &light);
    fill_shadow_slots(pass, &light);
    return shading_bind_light(pass, &light);
}

bool bind_light(const pass_recording *pass)
{
    return bind_all_light(pass, NULL);
}

bool bind_light_from(const pass_recording *pass, vec3 viewer)
{
    return bind_all_light(pass, &viewer);
}
