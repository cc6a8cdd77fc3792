/* A camera's defaults, and the ways between the world and its picture. */

#include "render/description/view.h"

#include "core/trig.h"

#define DEFAULT_FIELD_OF_VIEW 1.0
#define DEFAULT_NEAR 0.05

/* Under this sine of the angle between them, `up` no longer tells which way the picture is turned. */
#define LEAST_SINE 1e-9

vec3 direction_of(vec3 v)
{
    double longest = largest_magnitude(v);

    return longest > 0 ? unit((vec3){v.x / longest, v.y / longest, v.z / longest}) : (vec3){0};
}

camera_lens camera_lens_of(const view_camera *camera, double width, double height)
{
    camera_lens lens = {.forward = direction_of(camera->forward),
                        .is_flat = camera->flat_height != 0,
                        .near = camera->near != 0 ? camera->near : DEFAULT_NEAR};

    if (length_of(lens.forward) == 0)
        lens.forward = (vec3){0, 0, -1};

    vec3 up = largest_magnitude(camera->up) > 0 ? direction_of(camera->up) : (vec3){0, 1, 0};
    vec3 right = cross(lens.forward, up);

    if (length_of(right) > LEAST_SINE) {
        lens.right = unit(right);
        lens.up = cross(lens.right, lens.forward);
    } else {
        plane_frame(scaled(lens.forward, -1), &lens.right, &lens.up);
    }

    double angle = camera->field_of_view > 0 && isfinite(camera->field_of_view) ? camera->field_of_view
                                                                                : DEFAULT_FIELD_OF_VIEW;
    scree_vec2 edge = unit_vector(angle / 2 / RADIANS_PER_TURN);

    lens.half_height = lens.is_flat ? camera->flat_height / 2 : edge.y / edge.x;
    lens.half_width = lens.half_height * greater(width, 1) / greater(height, 1);
    return lens;
}

void camera_ray(const view_camera *camera, double width, double height, scree_vec2 pixel, vec3 *from,
                vec3 *direction)
{
    camera_lens lens = camera_lens_of(camera, width, height);
    double across = (2 * pixel.x / greater(width, 1) - 1) * lens.half_width;
    double above = (1 - 2 * pixel.y / greater(height, 1)) * lens.half_height;
    vec3 aside = plus(scaled(lens.right, across), scaled(lens.up, above));

    *from = lens.is_flat ? plus(camera->at, aside) : camera->at;
    *direction = lens.is_flat ? lens.forward : unit(plus(lens.forward, aside));
}

bool camera_project(const view_camera *camera, double width, double height, vec3 point, scree_vec2 *pixel)
{
    camera_lens lens = camera_lens_of(camera, width, height);
    vec3 offset = minus(point, camera->at);
    double distance = dot(offset, lens.forward);

    if (!(lens.is_flat ? distance >= 0 : distance > 0))
        return false;

    double spread = lens.is_flat ? 1 : distance;
    pixel->x = (1 + dot(offset, lens.right) / (spread * lens.half_width)) * width / 2;
    pixel->y = (1 - dot(offset, lens.up) / (spread * lens.half_height)) * height / 2;
    return true;
}
