/* The pipelines and draws of cloaked things. All share one vertex shader, so their depths are equal. */

#include "render/cloak/cloak_drawing.h"

#include "render/sky/sky_binding.h"

extern const gpu_shader cloak_vert, cloak_patches_frag, cloak_day_shell_frag, cloak_mapped_shell_frag,
    cloak_screen_shell_frag;

/* As in shaders/cloak.glsl. */
typedef struct cloak_constants {
    vec3f eye;
    uint32_t is_cube;
    vec3f center;
    float radius;
    float eye_radius, bend;
    float depth_range;
} cloak_constants;

/* Pipelines */

static gpu_pipeline_desc nearest_fronts_by(const gpu_shader *fragment)
{
    return (gpu_pipeline_desc){.vertex = &cloak_vert,
                               .fragment = fragment,
                               .cull = VK_CULL_MODE_BACK_BIT,
                               .depth_test = VK_COMPARE_OP_GREATER_OR_EQUAL,
                               .depth_write = true};
}

static scree_status describe_patches(render_frame *frame, const gpu_targets *targets,
                                     pass_pipelines *pipelines, scree_error *error)
{
    gpu_pipeline_desc descs[SURFACE_KIND_COUNT] = {nearest_fronts_by(&cloak_patches_frag)};

    descs[PLAIN_SURFACE].blend = GPU_BLEND_KEEP;
    descs[MAP_SURFACE] = descs[PLAIN_SURFACE];
    descs[MAP_SURFACE].cull = VK_CULL_MODE_NONE;
    descs[CUTOUT_SURFACE] = descs[MAP_SURFACE];
    descs[CUTOUT_SURFACE].constants[0] = true;
    return create_surface_pipelines(frame, targets, descs, pipelines, error);
}

static scree_status describe_shells(render_frame *frame, const gpu_targets *targets,
                                    const gpu_shader *fragment, pass_pipelines *pipelines, scree_error *error)
{
    gpu_pipeline_desc descs[SURFACE_KIND_COUNT] = {nearest_fronts_by(fragment)};

    descs[CUTOUT_SURFACE] = descs[PLAIN_SURFACE];
    descs[CUTOUT_SURFACE].cull = VK_CULL_MODE_NONE;
    descs[CUTOUT_SURFACE].constants[0] = true;
    return create_surface_pipelines(frame, targets, descs, pipelines, error);
}

scree_status create_cloak_state(render_frame *frame, const gpu_targets *targets, void *state,
                                scree_error *error)
{
    pass_pipelines *pipelines = ((cloak_state *)state)->pipelines;

    for (int i = 0; i < CLOAK_ROLE_COUNT; i++)
        pipelines[i].is_lazy = true;

    TRY(create_opaque_pipelines(frame, targets, &cloak_vert, VK_COMPARE_OP_GREATER_OR_EQUAL,
                                &pipelines[LIT_UNCLOAKED], error));
    TRY(create_opaque_pipelines(frame, targets, &cloak_vert, VK_COMPARE_OP_EQUAL, &pipelines[LIT_PATCHES],
                                error));
    TRY(describe_patches(frame, targets, &pipelines[PATCH_DEPTHS], error));
    TRY(describe_shells(frame, targets, &cloak_day_shell_frag, &pipelines[DAY_SHELLS], error));
    TRY(describe_shells(frame, targets, &cloak_mapped_shell_frag, &pipelines[MAPPED_SHELLS], error));
    return describe_shells(frame, targets, &cloak_screen_shell_frag, &pipelines[SCREEN_SHELLS], error);
}

void destroy_cloak_state(render_frame *frame, void *state)
{
    for (int i = 0; i < CLOAK_ROLE_COUNT; i++)
        destroy_pass_pipelines(frame, &((cloak_state *)state)->pipelines[i]);
}

/* Draws */

typedef struct cloak_draw {
    cloak_role role;
    const cloaked_thing *viewer;
    const cloaked_thing *thing; /* NULL for all that the filter keeps */
    draw_filter filter;
    const pass_images *images;
} cloak_draw;

static void push_constants(const pass_recording *pass, const cloak_draw *draw)
{
    const frame_camera *camera = &pass->frame->camera;
    cloak_constants constants = {.depth_range = (float)camera->depth_range};

    if (draw->viewer) {
        constants.is_cube = true;
        constants.eye = narrow(draw->viewer->center);
        constants.eye_radius = (float)draw->viewer->radius;
    }

    if (draw->thing) {
        constants.center = narrow(draw->thing->center);
        constants.radius = (float)draw->thing->radius;
        constants.bend = bend_of(draw->thing, camera);
    }

    gpu_push(pass->commands, pass->frame->shading->layout, &constants, sizeof constants);
}

static void record_draw(const pass_recording *pass, const cloak_draw *draw)
{
    pass_recording with_pipelines = *pass;
    draw_filter filter = draw->filter;
    frustum_planes faces[CUBE_FACES];

    with_pipelines.state = &((cloak_state *)pass->state)->pipelines[draw->role];
    filter.only_cloaked = draw->thing ? draw->thing->number : 0;

    if (draw->viewer) {
        filter.except_cloaked = draw->viewer->number;
        filter.views = faces;

        for (uint32_t face = 0; face < CUBE_FACES; face++)
            if (pass->view_mask >> face & 1)
                faces[filter.view_count++] = cube_face_frustum(draw->viewer->center, face);
    }

    push_constants(pass, draw);
    draw_surfaces(&with_pipelines, &filter, draw->images);
}

static bool bind_light_for(const pass_recording *pass, const cloaked_thing *viewer)
{
    return viewer ? bind_light_from(pass, viewer->center) : bind_light(pass);
}

void draw_uncloaked(const pass_recording *pass, const cloaked_thing *viewer)
{
    if (bind_light_for(pass, viewer))
        record_draw(pass, &(cloak_draw){.role = LIT_UNCLOAKED, .viewer = viewer});
}

/* The patches write their depth, and the usual shaders then light whatever has exactly that depth. */
void draw_solid_patches(const pass_recording *pass, const cloaked_thing *viewer)
{
    const cloaked_things *things = cloaked_things_of(pass->frame);
    draw_filter fading = {.cloak = ONLY_FADING};

    if (!bind_light_for(pass, viewer))
        return;

    for (const cloaked_thing *thing = things->items; thing != LIST_END(things); thing++)
        if (thing->cloak < 1 && thing->radius > 0)
            record_draw(pass, &(cloak_draw){PATCH_DEPTHS, viewer, thing, .filter = fading});

    fading.is_main = !viewer;
    record_draw(pass, &(cloak_draw){LIT_PATCHES, viewer, .filter = fading});
}

static void draw_shell(const pass_recording *pass, cloak_draw draw)
{
    draw.filter.cloak = ONLY_CLOAKED;
    record_draw(pass, &draw);

    /* Glass fades as a whole, in its own pass, but it bends light like the rest. */
    draw.filter.is_translucent = true;
    record_draw(pass, &draw);
}

void draw_cube_shell(const pass_recording *pass, const cloaked_thing *viewer, uint32_t cube)
{
    static const char *const colors[MOST_CLOAK_CUBES] = {CUBE_COLOR(1), CUBE_COLOR(2), CUBE_COLOR(3)};
    static const char *const depths[MOST_CLOAK_CUBES] = {CUBE_DEPTH(1), CUBE_DEPTH(2), CUBE_DEPTH(3)};

    render_frame *frame = pass->frame;
    pass_images images = {{sky_image(frame), pass_image(pass, colors[cube], frame->shading->screen_sampler),
                           pass_image(pass, depths[cube], frame->shading->texel_sampler),
                           planet_image(frame)}};

    draw_shell(pass, (cloak_draw){.role = frame->light.sky_map ? MAPPED_SHELLS : DAY_SHELLS,
                                  .viewer = viewer,
                                  .thing = cube_owners_of(frame).things[cube],
                                  .images = &images});
}

void draw_screen_shell(const pass_recording *pass, const cloaked_thing *thing)
{
    const shading *shared = pass->frame->shading;
    pass_images images = {{pass_image(pass, "color", shared->screen_sampler),
                           pass_image(pass, "depth", shared->texel_sampler)}};

    draw_shell(pass, (cloak_draw){.role = SCREEN_SHELLS, .thing = thing, .images = &images});
}
