/* A frame's camera and light, with every default filled in.

   The GPU never sees a position in the world, only one less the camera's, which is worked out in doubles.
   So the camera is at the origin of what its matrices take, and a scene is as steady far out as near zero.
   Depth is reversed: 1 at the near plane and 0 furthest off, so test it with GREATER_OR_EQUAL.
   Clip space has Y down, as Vulkan's does, and fronts are VK_FRONT_FACE_COUNTER_CLOCKWISE. */

#ifndef RENDER_FRAME_CAMERA_H
#define RENDER_FRAME_CAMERA_H

#include "core/spatial/frustum.h"
#include "render/description/view.h"

/* Column by column, as in GLSL. */
typedef struct shader_matrix {
    float columns[4][4];
} shader_matrix;

typedef struct frame_camera {
    vec3 at;
    vec3 right, up, forward; /* of length 1, and square to each other */

    bool is_flat;                   /* it has no perspective */
    double half_width, half_height; /* of what it sees: at a distance of 1, or at any if it is flat */
    double near;
    double far; /* the distance beyond which chunks are culled, which may be INFINITY */

    /* At a distance d along `forward`, depth is near / d, or 1 - (d - near) / depth_range if it is flat. */
    double depth_range;

    shader_matrix to_clip, from_clip; /* from and to positions less `at` */
    frustum_planes frustum;           /* for positions less `at` too. It leaves `far` out */
} frame_camera;

/* Refuses what is not finite, and lengths that a shader's floats could not work with. */
scree_status frame_camera_from(const view_camera *given, uint32_t width, uint32_t height,
                               frame_camera *camera, scree_error *error);

/* Refuses light that is negative or not finite, and turns black into the usual colour. */
scree_status complete_color(linear_color *color, linear_color usual, scree_error *error);

/* Gives `to_sun` a length of 1, and each colour that is all zero its default. The lamp has none. */
scree_status frame_light_from(const view_light *given, view_light *light, scree_error *error);

#endif
