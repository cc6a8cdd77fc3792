/* Stable cascades (Valient 2008). Each is fitted to a sphere, whose size does not change as the camera turns,
   and moves by whole texels, so the edge of a shadow stays still. */

#include "render/material/cascades.h"

/* Each slice ends this many times as far off as the one before. */
#define SLICE_RATIO 2.7

/* The share at the end of a slice that the next one also holds, for shaders to blend them. */
#define SLICE_OVERLAP 0.12

/* The depth that a map holds on the sun's side of its sphere, in radii. Casters beyond are clamped to that.
 */
#define SUNWARD_REACH 7.0

enum {
    SMALLEST_RESOLUTION = 256,
    FILTER_MARGIN = 6 /* texels, for snapping, the offset along the normal, and the filter */
};

typedef struct slice_sphere {
    double distance, radius; /* its centre lies along the camera's forward */
} slice_sphere;

static slice_sphere sphere_around_slice(const frame_camera *camera, double start, double end)
{
    double spread = camera->half_width * camera->half_width + camera->half_height * camera->half_height;
    double middle = (start + end) / 2;

    if (camera->is_flat)
        return (slice_sphere){middle, sqrt(spread + (end - middle) * (end - middle))};

    /* As far from the near corners as from the far ones, unless that is beyond the slice. */
    double distance = lesser(middle * (1 + spread), end);

    return (slice_sphere){distance, sqrt(spread * end * end + (end - distance) * (end - distance))};
}

static void fit_cascade(const frame_camera *camera, slice_sphere sphere, sun_cascades *cascades, int index)
{
    cascade_record *record = &cascades->records[index];
    scree_plane *sides = cascades->casters[index].sides;
    double texel = 2 * sphere.radius / (cascades->resolution - 2 * FILTER_MARGIN);
    double half_side = texel * cascades->resolution / 2;

    for (int i = 0; i < 3; i++) {
        vec3 axis = cascades->axes[i];
        double camera_place = dot(axis, camera->at);
        double wanted = camera_place + sphere.distance * dot(axis, camera->forward);
        double center = floor(wanted / texel + 0.5) * texel - camera_place;
        double scale = i < 2 ? 1 / half_side : 1 / (half_side * (2 + SUNWARD_REACH));

        record->scale[i] = (float)scale;
        record->offset[i] = (float)((i < 2 ? -center : half_side - center) * scale);

        sides[2 * i] = (scree_plane){axis, center - half_side};
        sides[2 * i + 1] = i < 2 ? (scree_plane){scaled(axis, -1), -center - half_side} : (scree_plane){0};
    }

    record->texel_size = (float)texel;
}

void cascades_fit(const frame_camera *camera, const view_light *light, uint32_t screen_height,
                  sun_cascades *cascades)
{
    plane_frame(light->to_sun, &cascades->axes[0], &cascades->axes[1]);
    cascades->axes[2] = light->to_sun;

    /* Up to three texels across for each row of pixels. */
    cascades->resolution = SHADOW_ATLAS_SIZE / 2;
    while (cascades->resolution > SMALLEST_RESOLUTION && cascades->resolution > 3 * screen_height)
        cascades->resolution /= 2;

    double end = lesser(light->shadow_distance, camera->far);

    for (int i = CASCADE_COUNT - 1; i >= 0; i--) {
        double start = i > 0 ? end / SLICE_RATIO : 0;

        fit_cascade(camera, sphere_around_slice(camera, start * (1 - SLICE_OVERLAP), end), cascades, i);
        cascades->records[i].end = (float)end;
        end = start;
    }
}
