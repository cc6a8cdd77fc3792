/* Stable cascades (Valient 2008). Each is fitted to a sphere, whose size does not change as the camera turns,
   and moves by whole texels, so the edge of a shadow stays still. Slices are shells around the camera, which
   fit smaller spheres than slabs do, and keep a point in its cascade as the camera turns. */

#include "render/shadows/cascades.h"

/* Each slice ends this many times as far off as the one before. */
#define SLICE_RATIO 3.0

/* The share at the end of a slice that the next one also holds. shaders/sun_shadow.glsl blends over it. */
#define SLICE_OVERLAP 0.15

/* The filter's least radius at the start of a slice, in its texels. */
#define LEAST_BLUR 1.25

enum {
    TEXEL_MARGIN = 8 /* for snapping, the offset along the normal, and the least filter */
};

typedef struct slice_sphere {
    double distance, radius; /* its centre lies along the camera's forward */
} slice_sphere;

static slice_sphere sphere_around_slice(const frame_camera *camera, double start, double end)
{
    double spread = hypot(camera->half_width, camera->half_height);
    double middle = (start + end) / 2;

    if (camera->is_flat)
        return (slice_sphere){middle, hypot(spread, end - middle)};

    /* As far from the near corners as from the far ones, unless that is beyond those. */
    double cosine = 1 / hypot(1, spread);
    double distance = lesser(middle / cosine, end * cosine);

    return (slice_sphere){distance, hypot(end * cosine * spread, end * cosine - distance)};
}

/* It moves by steps of depth too, so that a caster's depths are always rounded alike. */
static shadow_box snapped_box(const frame_camera *camera, const cascades_desc *desc, slice_sphere sphere)
{
    double half_side = (sphere.radius + desc->margin) * desc->side / (desc->side - 2 * TEXEL_MARGIN);
    double texel = 2 * half_side / desc->side;
    double steps[3] = {texel, texel, (2 * half_side + desc->reach) / SHADOW_DEPTH_STEPS};
    shadow_box box = {.half_side = (float)half_side};

    for (int i = 0; i < 3; i++) {
        double camera_place = dot(desc->axes[i], camera->at);
        double wanted = camera_place + sphere.distance * dot(desc->axes[i], camera->forward);

        box.center[i] = (float)(floor(wanted / steps[i] + 0.5) * steps[i] - camera_place);
    }

    return box;
}

void cascades_fit(const frame_camera *camera, const cascades_desc *desc, cascade cascades[CASCADE_COUNT])
{
    double end = desc->distance;

    for (int i = CASCADE_COUNT - 1; i >= 0; i--) {
        double start = end / SLICE_RATIO, nearest = i > 0 ? start * (1 - SLICE_OVERLAP) : 0;
        shadow_box box = snapped_box(camera, desc, sphere_around_slice(camera, nearest, end));
        float blur = (float)(LEAST_BLUR * 2 * box.half_side / desc->side);

        cascades[i] = (cascade){
            .map = {box, .layer = (float)i, .side = (float)desc->side},
            .start = (float)start,
            .end = (float)end,
            .start_blur = blur,
            .end_blur = i + 1 < CASCADE_COUNT ? cascades[i + 1].start_blur : blur,
        };
        end = start;
    }
}

frustum_planes casters_into(const shadow_box *box, const vec3 axes[3])
{
    frustum_planes casters = {0};

    for (int i = 0; i < 3; i++)
        casters.sides[i] = (scree_plane){axes[i], box->center[i] - box->half_side};

    /* It is open towards the sun. */
    for (int i = 0; i < 2; i++)
        casters.sides[3 + i] = (scree_plane){scaled(axes[i], -1), -box->center[i] - box->half_side};

    return casters;
}
