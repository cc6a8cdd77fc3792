/* What a frame is seen from, and lit by. */

#ifndef RENDER_DESCRIPTION_VIEW_H
#define RENDER_DESCRIPTION_VIEW_H

#include "core/vector.h"
#include "render/description/handles.h"
#include "render/description/quality.h"

typedef struct linear_color {
    float red, green, blue;
} linear_color;

static inline bool is_black(linear_color color)
{
    return color.red == 0 && color.green == 0 && color.blue == 0;
}

typedef struct view_camera {
    vec3 at;
    vec3 forward, up;     /* of any length; zero for -Z and +Y */
    double field_of_view; /* radians from top to bottom; 0 for 1 */
    double flat_height;   /* if not 0, there is no perspective, and this much of the world fills the height */
    double near;          /* 0 for 0.05 */
    double far;           /* worlds' chunks beyond it are culled, and fog hides that; 0 for no limit */
} view_camera;

/* Zeroed is a clear day with the sun from the upper right. */
typedef struct view_light {
    vec3 to_sun;
    linear_color sun, sky, horizon, ground; /* an irradiance, and three colours that light what faces them */
    double shadow_distance;                 /* from the camera; 0 for 60 */
    double fog_distance;                    /* at which half is hidden; 0 for no fog */
    bool has_no_shadows;
    double sun_radius; /* as an angle, which sets how soft shadows are; 0 for a sky map's own, or else 0.01 */

    /* In place of the day's sky and its three colours. Its brightest area is the sun, in all that is not
       given above. */
    const sky_map *sky_map;

    /* A lamp at the camera, for caves and rooms. Its light falls to half at its reach. */
    linear_color lamp;
    double lamp_reach;

    /* Corners and contacts are darkened over about this distance; 0 for none. It needs perspective. */
    double occlusion_reach;
} view_light;

typedef struct view {
    view_camera camera;
    view_light light;
    uint32_t background; /* 0xRRGGBBAA, exactly, in place of the sky; 0 for the sky */
    double time;         /* seconds, for what ripples */
    bool has_no_culling;

    double exposure;         /* a factor on all light; 0 for 1 */
    uint32_t turned_off;     /* render_technique bits */
    bool shows_light_counts; /* a heat map of the lights in each tile */

    /* The share of the width and height at which the scene is drawn, under a sharp overlay; 0 for 1. */
    double resolution;
} view;

/* A camera with its defaults filled in, for a picture of some shape. */
typedef struct camera_lens {
    vec3 right, up, forward; /* of length 1, and square to each other */
    bool is_flat;
    double half_width, half_height; /* of what it sees: at a distance of 1, or at any if it is flat */
    double near;
} camera_lens;

camera_lens camera_lens_of(const view_camera *camera, double width, double height);

/* Of length 1 for any finite vector but zero, however long or short. */
vec3 direction_of(vec3 v);

/* The ray through a point of the picture, in pixels from its top left. Its direction has length 1. */
void camera_ray(const view_camera *camera, double width, double height, scree_vec2 pixel, vec3 *from,
                vec3 *direction);

/* Where a point of the world is in the picture. False if it is behind the camera. */
bool camera_project(const view_camera *camera, double width, double height, vec3 point, scree_vec2 *pixel);

#endif
