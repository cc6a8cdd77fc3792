/* Checks a view's camera and light, and makes the camera's matrices. */

#include "render/frame/camera.h"

#include "core/space.h"
#include "core/trig.h"

/* Lengths stay within these, so that their products and reciprocals fit a shader's floats. */
#define LEAST_LENGTH 1e-15
#define GREATEST_LENGTH 1e15

/* Without a far distance, a flat camera sees this many times its height. */
#define FLAT_DEPTHS 100.0
#define LEAST_FLAT_RANGE 1000.0

#define DEFAULT_SHADOW_DISTANCE 60.0

static const view_light daylight = {
    .to_sun = {0.55, 0.7, 0.45},
    .sun = {4.4f, 3.9f, 3.2f},
    .sky = {0.11f, 0.29f, 0.76f},
    .horizon = {0.62f, 0.74f, 0.88f},
    .ground = {0.3f, 0.26f, 0.2f},
};

/* Zero stands for a default. */
static scree_status check_length(double length, const char *name, scree_error *error)
{
    if (length == 0 || (length >= LEAST_LENGTH && length <= GREATEST_LENGTH))
        return SCREE_OK;

    return FAIL(error, SCREE_INVALID_ARGUMENT, "the view's `%s` is %g, and must be 0 or from %g to %g", name,
                length, LEAST_LENGTH, GREATEST_LENGTH);
}

static scree_status check_camera(const view_camera *given, scree_error *error)
{
    if (!vec3_is_finite(given->at) || !vec3_is_finite(given->forward) || !vec3_is_finite(given->up))
        return FAIL(error, SCREE_INVALID_ARGUMENT, "the camera's place or direction is not finite");
    if (!(given->field_of_view < RADIANS_PER_TURN / 2))
        return FAIL(error, SCREE_INVALID_ARGUMENT, "the field of view is %g, and must be under pi radians",
                    given->field_of_view);

    TRY(check_length(given->field_of_view, "field_of_view", error));
    TRY(check_length(given->flat_height, "flat_height", error));
    TRY(check_length(given->near, "near", error));
    return given->far == INFINITY ? SCREE_OK : check_length(given->far, "far", error);
}

static void set_row(double matrix[16], int row, vec3 v, double last)
{
    matrix[row] = v.x;
    matrix[4 + row] = v.y;
    matrix[8 + row] = v.z;
    matrix[12 + row] = last;
}

static void set_column(shader_matrix *matrix, int column, vec3 v, double last)
{
    float *values = matrix->columns[column];

    values[0] = (float)v.x;
    values[1] = (float)v.y;
    values[2] = (float)v.z;
    values[3] = (float)last;
}

static scree_status make_matrices(frame_camera *camera, scree_error *error)
{
    const vec3 none = {0};
    scree_frustum exact = {0};
    double *to_clip = exact.view_projection;

    set_row(to_clip, 0, scaled(camera->right, 1 / camera->half_width), 0);
    set_row(to_clip, 1, scaled(camera->up, -1 / camera->half_height), 0);
    set_column(&camera->from_clip, 0, scaled(camera->right, camera->half_width), 0);
    set_column(&camera->from_clip, 1, scaled(camera->up, -camera->half_height), 0);

    if (camera->is_flat) {
        set_row(to_clip, 2, scaled(camera->forward, -1 / camera->depth_range),
                1 + camera->near / camera->depth_range);
        set_row(to_clip, 3, none, 1);
        set_column(&camera->from_clip, 2, scaled(camera->forward, -camera->depth_range), 0);
        set_column(&camera->from_clip, 3, scaled(camera->forward, camera->near + camera->depth_range), 1);
    } else {
        set_row(to_clip, 2, none, camera->near);
        set_row(to_clip, 3, camera->forward, 0);
        set_column(&camera->from_clip, 2, none, 1 / camera->near);
        set_column(&camera->from_clip, 3, camera->forward, 0);
    }

    for (int i = 0; i < 16; i++)
        camera->to_clip.columns[i / 4][i % 4] = (float)to_clip[i];

    return frustum_from_camera(&exact, &camera->frustum, error);
}

scree_status frame_camera_from(const view_camera *given, uint32_t width, uint32_t height,
                               frame_camera *camera, scree_error *error)
{
    TRY(check_camera(given, error));

    camera_lens lens = camera_lens_of(given, width, height);
    *camera = (frame_camera){.at = given->at,
                             .right = lens.right,
                             .up = lens.up,
                             .forward = lens.forward,
                             .is_flat = lens.is_flat,
                             .half_width = lens.half_width,
                             .half_height = lens.half_height,
                             .near = lens.near,
                             .far = given->far != 0 ? given->far : INFINITY};

    if (camera->far <= camera->near)
        return FAIL(error, SCREE_INVALID_ARGUMENT, "the camera's `far` is not beyond its `near`");

    if (camera->is_flat)
        camera->depth_range = isfinite(camera->far)
                                  ? camera->far - camera->near
                                  : greater(FLAT_DEPTHS * given->flat_height, LEAST_FLAT_RANGE);

    return make_matrices(camera, error);
}

static bool is_light(float amount)
{
    return amount >= 0 && amount <= GREATEST_LENGTH;
}

scree_status complete_color(linear_color *color, linear_color usual, scree_error *error)
{
    if (!is_light(color->red) || !is_light(color->green) || !is_light(color->blue))
        return FAIL(error, SCREE_INVALID_ARGUMENT, "a colour of light is negative or not finite");

    if (color->red == 0 && color->green == 0 && color->blue == 0)
        *color = usual;

    return SCREE_OK;
}

scree_status frame_light_from(const view_light *given, view_light *light, scree_error *error)
{
    if (!vec3_is_finite(given->to_sun))
        return FAIL(error, SCREE_INVALID_ARGUMENT, "the direction to the sun is not finite");

    if (!(given->sun_radius >= 0 && given->sun_radius <= 1))
        return FAIL(error, SCREE_INVALID_ARGUMENT, "the view's `sun_radius` is not an angle from 0 to 1");

    TRY(check_length(given->shadow_distance, "shadow_distance", error));
    TRY(check_length(given->fog_distance, "fog_distance", error));
    TRY(check_length(given->lamp_reach, "lamp_reach", error));
    TRY(check_length(given->occlusion_reach, "occlusion_reach", error));

    *light = *given;
    light->to_sun = direction_of(largest_magnitude(given->to_sun) > 0 ? given->to_sun : daylight.to_sun);

    if (light->shadow_distance == 0)
        light->shadow_distance = DEFAULT_SHADOW_DISTANCE;

    TRY(complete_color(&light->sun, daylight.sun, error));
    TRY(complete_color(&light->sky, daylight.sky, error));
    TRY(complete_color(&light->horizon, daylight.horizon, error));
    TRY(complete_color(&light->ground, daylight.ground, error));
    return complete_color(&light->lamp, daylight.lamp, error);
}
