/* A camera that looks straight at a map. W, A, S and D or the arrows pan, Q and E zoom, and Shift hurries.
   The middle button drags the map, and the wheel zooms about the pointer. */

#ifndef SANDBOX_MAP_FLAT_CAMERA_H
#define SANDBOX_MAP_FLAT_CAMERA_H

#include "sandbox/scene.h"

typedef struct flat_camera {
    scree_vec2 center;
    double height; /* of what it sees */
    double step;   /* of the map's grid, which bounds both */
} flat_camera;

/* Shows all of a box, in a picture of this width over height. */
void flat_camera_frame(flat_camera *camera, scree_box box, double aspect);

/* These need a picture that has a size. */
void flat_camera_steer(flat_camera *camera, const scene_frame *frame);
vec3 flat_camera_pointer(const flat_camera *camera, const input *controls);

view_camera flat_camera_view(const flat_camera *camera);

#endif
