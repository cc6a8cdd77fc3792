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

scree_status create_cloak_state(render_frame *frame, const gpu_targets *targets, void *state,
                                scree_error *error)
{
    (void)frame;
    (void)error;

    ((cloak_state *)state)->targets = *targets;
    return SCREE_OK;
}

void destroy_cloak_state(render_frame *frame, void *state)
{
    cloak_state *own = state;

    destroy_pass_pipelines(frame, &own->uncloaked);
    destroy_pass_pipelines(frame, &own->patches);
    destroy_pass_pipelines(frame, &own->solids);
    destroy_pass_pipelines(frame, &own->day_shells);
    destroy_pass_pipelines(frame, &own->mapped_shells);
    destroy_pass_pipelines(frame, &own->screen_shells);
}

/* Pipelines */

/* A failure leaves none, so that the next frame tries again. */
static bool keep_if_made(render_frame *frame, pass_pipelines *pipelines, scree_status status)
{
    if (frame_check(frame, status))
        return true;

    destroy_pass_pipelines(frame, pipelines);
    *pipelines = (pass_pipelines){0};
    return false;
}

static bool provide_lit(const pass_recording *pass, pass_pipelines *pipelines, VkCompareOp depth_test)
{
    render_frame *frame = pass->frame;
    const cloak_state *own = pass->state;

    return pipelines->of_kind[PLAIN_SURFACE] ||
           keep_if_made(frame, pipelines,
                        create_opaque_pipelines(frame, &own->targets, &cloak_vert, depth_test, pipelines,
                                                &frame->fault));
}

static bool provide(const pass_recording *pass, pass_pipelines *pipelines,
                    const gpu_pipeline_desc descs[SURFACE_KIND_COUNT])
{
    render_frame *frame = pass->frame;
    const cloak_state *own = pass->state;

    return pipelines->of_kind[PLAIN_SURFACE] ||
           keep_if_made(frame, pipelines,
                        create_surface_pipelines(frame, &own->targets, descs, pipelines, &frame->fault));
}

static gpu_pipeline_desc nearest_fronts_by(const gpu_shader *fragment)
{
    return (gpu_pipeline_desc){.vertex = &cloak_vert,
                               .fragment = fragment,
                               .cull = VK_CULL_MODE_BACK_BIT,
                               .depth_test = VK_COMPARE_OP_GREATER_OR_EQUAL,
                               .depth_write = true};
}

static bool provide_patches(const pass_recording *pass, pass_pipelines *pipelines)
{
    gpu_pipeline_desc descs[SURFACE_KIND_COUNT] = {nearest_fronts_by(&cloak_patches_frag)};

    descs[PLAIN_SURFACE].blend = GPU_BLEND_KEEP;
    descs[MAP_SURFACE] = descs[PLAIN_SURFACE];
    descs[MAP_SURFACE].cull = VK_CULL_MODE_NONE;
    descs[CUTOUT_SURFACE] = descs[MAP_SURFACE];
    descs[CUTOUT_SURFACE].constants[0] = true;
    return provide(pass, pipelines, descs);
}

/* Draws */

typedef struct cloak_draw {
    const cloaked_thing *viewer;
    const cloaked_thing *thing; /* NULL for all that the filter keeps */
    draw_filter filter;
    pass_pipelines *pipelines;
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

    with_pipelines.state = draw->pipelines;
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
    cloak_state *own = pass->state;

    if (provide_lit(pass, &own->uncloaked, VK_COMPARE_OP_GREATER_OR_EQUAL) && bind_light_for(pass, viewer))
        record_draw(pass, &(cloak_draw){viewer, .pipelines = &own->uncloaked});
}

/* The patches write their depth, and the usual shaders then light whatever has exactly that depth. */
void draw_solid_patches(const pass_recording *pass, const cloaked_thing *viewer)
{
    const cloaked_things *things = cloaked_things_of(pass->frame);
    cloak_state *own = pass->state;
    draw_filter fading = {.cloak = ONLY_FADING, .except_cloaked = viewer ? viewer->number : 0};

    if (!has_draws(pass->frame, &fading) || !provide_patches(pass, &own->patches) ||
        !provide_lit(pass, &own->solids, VK_COMPARE_OP_EQUAL) || !bind_light_for(pass, viewer))
        return;

    for (const cloaked_thing *thing = things->items; thing < things->items + things->count; thing++)
        if (thing->cloak < 1 && thing->radius > 0)
            record_draw(pass, &(cloak_draw){viewer, thing, fading, &own->patches, NULL});

    fading.is_main = !viewer;
    record_draw(pass, &(cloak_draw){viewer, NULL, fading, &own->solids, NULL});
}

static void draw_shell(const pass_recording *pass, cloak_draw draw, const gpu_shader *fragment)
{
    gpu_pipeline_desc descs[SURFACE_KIND_COUNT] = {nearest_fronts_by(fragment)};

    if (!provide(pass, draw.pipelines, descs))
        return;

    draw.filter.cloak = ONLY_CLOAKED;
    record_draw(pass, &draw);

    /* Glass fades as a whole, in its own pass, but it bends light like the rest. */
    draw.filter.is_translucent = true;
    record_draw(pass, &draw);
}

static void bind_surroundings(const pass_recording *pass, const char *color, const char *depth,
                              gpu_binding bindings[2])
{
    bindings[0] = pass_image(pass, color, pass->frame->shading->screen_sampler);
    bindings[1] = pass_image(pass, depth, pass->frame->shading->texel_sampler);
}

void draw_cube_shell(const pass_recording *pass, const cloaked_thing *viewer, uint32_t cube)
{
    static const char *const colors[MOST_CLOAK_CUBES] = {CUBE_COLOR(1), CUBE_COLOR(2), CUBE_COLOR(3)};
    static const char *const depths[MOST_CLOAK_CUBES] = {CUBE_DEPTH(1), CUBE_DEPTH(2), CUBE_DEPTH(3)};

    cloak_state *own = pass->state;
    bool has_map = pass->frame->light.sky_map != NULL;
    pass_images images = {{sky_image(pass->frame)}};
    cloak_draw draw = {.viewer = viewer,
                       .thing = cube_owners_of(pass->frame).things[cube],
                       .pipelines = has_map ? &own->mapped_shells : &own->day_shells,
                       .images = &images};

    bind_surroundings(pass, colors[cube], depths[cube], images.bindings + 1);
    draw_shell(pass, draw, has_map ? &cloak_mapped_shell_frag : &cloak_day_shell_frag);
}

void draw_screen_shell(const pass_recording *pass, const cloaked_thing *thing)
{
    cloak_state *own = pass->state;
    pass_images images = {0};

    bind_surroundings(pass, "color", "depth", images.bindings);
    draw_shell(pass, (cloak_draw){.thing = thing, .pipelines = &own->screen_shells, .images = &images},
               &cloak_screen_shell_frag);
}
