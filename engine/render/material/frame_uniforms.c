/* The camera and the light, as the shaders get them. */

#include "render/material/frame_uniforms.h"

#include "core/trig.h"
#include "render/material/colors.h"
#include "render/material/swatch.h"

/* Shaders' time starts again after this many seconds, in which all that drifts has come round. */
#define TIME_PERIOD 1000.0

/* Without anisotropy, slanted surfaces blur less if their textures are sampled too finely. */
#define TRILINEAR_FOOTPRINT 0.6f

/* shaders/common/frame.glsl has the same in GLSL, and says what each is. */
typedef struct frame_uniforms {
    shader_matrix to_clip;
    vec3f right;
    float is_flat;
    vec3f up;
    float time;
    vec3f forward;
    float footprint;

    vec3f to_sun;
    float fog_density;
    linear_color sun;
    float inverse_far;
    linear_color sky;
    float exposure;
    linear_color horizon;
    float uses_maps;
    linear_color ground;
    float has_background;
    linear_color lamp;
    float lamp_falloff;
    float background[4];

    float zoom_offset[2], zoom_repeats, zoom_blend;

    float sun_radius;
    uint32_t star_seed;
    float has_sky_map;
    float sky_padding;

    struct {
        vec3f axis;
        float padding;
    } to_planet[3];
} frame_uniforms;

/* From irradiance, so that no shader has to divide by pi. */
static linear_color brightness_of_white_under(linear_color light)
{
    const float share = (float)(2 / RADIANS_PER_TURN);

    return (linear_color){light.red * share, light.green * share, light.blue * share};
}

static double fraction_of(double value)
{
    return value - floor(value);
}

/* A map's finest detail is two swatches whose sizes are powers of four, fixed in the world. The coarser has
   from one to four pixels to a texel, and gives way to the finer as the camera closes in. */
static void set_zoom_detail(const render_frame *frame, frame_uniforms *uniforms)
{
    const frame_camera *camera = &frame->camera;
    double seen_height =
        2 * camera->half_height * (camera->is_flat ? 1 : greater(fabs(camera->at.z), camera->near));
    double level = log2(frame->scene_height / (seen_height * SWATCH_SIZE)) / 2;
    double repeats = exp2(2 * floor(level));

    uniforms->zoom_offset[0] = (float)fraction_of(camera->at.x * repeats);
    uniforms->zoom_offset[1] = (float)fraction_of(camera->at.y * repeats);
    uniforms->zoom_repeats = (float)repeats;
    uniforms->zoom_blend = (float)fraction_of(level);
}

gpu_binding stage_frame_uniforms(render_frame *frame)
{
    const frame_camera *camera = &frame->camera;
    const view_light *light = &frame->light;

    frame_uniforms uniforms = {
        .to_clip = camera->to_clip,
        .right = narrow(scaled(camera->right, camera->half_width)),
        .up = narrow(scaled(camera->up, camera->half_height)),
        .forward = narrow(camera->forward),
        .is_flat = camera->is_flat,
        .time = (float)(TIME_PERIOD * fraction_of(frame->time / TIME_PERIOD)),
        .footprint = can_afford_anisotropy(frame->device) ? 1 : TRILINEAR_FOOTPRINT,

        .to_sun = narrow(light->to_sun),
        .sun = brightness_of_white_under(light->sun),
        .sun_radius = (float)light->sun_radius,
        .has_sky_map = light->sky_map != NULL,
        .star_seed = frame->star_seed,
        .sky = light->sky,
        .horizon = light->horizon,
        .ground = light->ground,
        .lamp = light->lamp,
        .lamp_falloff = light->lamp_reach > 0 ? (float)(1 / (light->lamp_reach * light->lamp_reach)) : 0,
        .fog_density = light->fog_distance > 0 ? (float)(1 / light->fog_distance) : 0,
        .inverse_far = camera->is_flat ? 0 : (float)(1 / camera->far),
        .has_background = frame->background != 0,
        .uses_maps = frame_uses(frame, TECHNIQUE_MATERIAL_MAPS),
        .exposure = (float)frame->exposure,
    };

    for (int i = 0; i < 3; i++)
        uniforms.to_planet[i].axis = narrow(frame->planet_axes[i]);

    unpack_color(frame->background, uniforms.background);
    set_zoom_detail(frame, &uniforms);
    return frame_stage_copy(frame, &uniforms, sizeof uniforms);
}
