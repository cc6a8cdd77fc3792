/* Cameras that the user steers. Their angles are in turns: a yaw of 0 looks along -Z and grows to the right,
   and the pitch grows upward. Both hold the mouse while they use it. */

#ifndef SANDBOX_COMMON_CAMERAS_H
#define SANDBOX_COMMON_CAMERAS_H

#include "sandbox/scene.h"

/* W, A, S and D fly, Q and E sink and rise, and Shift hurries. The right button or the arrows look around. */
typedef struct flying_camera {
    vec3 at;
    double yaw, pitch;
    double speed; /* units a second */
} flying_camera;

/* Rows of a table of key_help. */
/* clang-format off */
#define FLYING_HELP {"W A S D, Q E", "fly; Shift is faster"}, {"Right drag", "look around"}
#define ORBIT_HELP {"Right drag", "orbit"}, {"Middle drag", "pan; or Shift + right"}, {"Wheel", "zoom"}
/* clang-format on */

void flying_camera_steer(flying_camera *camera, scene_frame *frame);
void flying_camera_face(flying_camera *camera, vec3 target);
view_camera flying_camera_view(const flying_camera *camera);

/* The right button or the arrows orbit. The middle one pans, as does the right with Shift. The wheel zooms.
   The eye stays above the floor, which is at a height of 0. */
typedef struct orbit_camera {
    vec3 target;
    double yaw, pitch, distance;
} orbit_camera;

void orbit_camera_steer(orbit_camera *camera, scene_frame *frame);
view_camera orbit_camera_view(const orbit_camera *camera);

/* The ray under the mouse. Its direction has length 1. */
scree_ray pointer_ray(const view_camera *camera, const input *controls);

/* For scripts: puts the mouse over a point of the world. */
void point_at(input *controls, const view_camera *camera, vec3 point);

#endif
