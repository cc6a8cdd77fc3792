/* Both cameras are a yaw and a pitch, so the horizon stays level. */

#include "sandbox/common/cameras.h"

#include "core/trig.h"

#define TURNS_PER_PIXEL 0.0005
#define TURNS_PER_SECOND 0.25
#define STEEPEST_PITCH 0.245 /* just short of straight up, where the yaw would mean nothing */
#define HURRY 4.0
#define ZOOM_PER_NOTCH 0.12
#define NEAREST_ORBIT 0.05
#define FURTHEST_ORBIT 80.0
#define LOWEST_EYE 0.1

static vec3 heading(double yaw, double pitch)
{
    scree_vec2 around = unit_vector(yaw), up = unit_vector(pitch);
    return (vec3){around.y * up.x, up.y, -around.x * up.x};
}

static vec3 rightward(double yaw)
{
    return heading(yaw + 0.25, 0);
}

static void turn_head(double *yaw, double *pitch, bool follows_mouse, scene_frame *frame)
{
    const input *controls = &frame->controls;
    double by_key = TURNS_PER_SECOND * frame->seconds;
    double by_mouse = follows_mouse ? TURNS_PER_PIXEL : 0;

    *yaw += key_axis(controls, KEY_LEFT, KEY_RIGHT) * by_key + controls->mouse_motion.x * by_mouse;
    *pitch += key_axis(controls, KEY_DOWN, KEY_UP) * by_key - controls->mouse_motion.y * by_mouse;
    *pitch = greater(-STEEPEST_PITCH, lesser(*pitch, STEEPEST_PITCH));
    frame->holds_mouse |= follows_mouse;
}

/* In the frame of a press, the mouse's motion is mostly from before it. */
static bool is_dragging(const input *controls, input_key button)
{
    return controls->held[button] && !controls->pressed[button];
}

void flying_camera_steer(flying_camera *camera, scene_frame *frame)
{
    const input *controls = &frame->controls;

    turn_head(&camera->yaw, &camera->pitch, is_dragging(controls, MOUSE_RIGHT), frame);

    /* With Control, the letters are commands. */
    if (controls->held[KEY_CONTROL])
        return;

    vec3 way = plus(scaled(heading(camera->yaw, camera->pitch), key_axis(controls, 'S', 'W')),
                    scaled(rightward(camera->yaw), key_axis(controls, 'A', 'D')));
    double speed = camera->speed * (controls->held[KEY_SHIFT] ? HURRY : 1);

    way.y += key_axis(controls, 'Q', 'E');
    camera->at = plus(camera->at, scaled(unit(way), speed * frame->seconds));
}

void flying_camera_face(flying_camera *camera, vec3 target)
{
    vec3 way = minus(target, camera->at);
    double pitch = turns_of(sqrt(way.x * way.x + way.z * way.z), way.y);

    camera->yaw = turns_of(-way.z, way.x);
    camera->pitch = greater(-STEEPEST_PITCH, lesser(pitch, STEEPEST_PITCH));
}

view_camera flying_camera_view(const flying_camera *camera)
{
    return (view_camera){.at = camera->at, .forward = heading(camera->yaw, camera->pitch)};
}

/* What is as far away as the target keeps up with the mouse. */
static void pan(orbit_camera *camera, const input *controls)
{
    vec3 right = rightward(camera->yaw);
    vec3 up = cross(right, heading(camera->yaw, camera->pitch));
    vec3 shift = minus(scaled(up, controls->mouse_motion.y), scaled(right, controls->mouse_motion.x));

    camera->target = plus(camera->target, scaled(shift, camera->distance / greater(controls->height, 1)));
}

static void stay_above_floor(orbit_camera *camera)
{
    camera->target.y = greater(camera->target.y, LOWEST_EYE);

    double drop = lesser(camera->target.y - LOWEST_EYE, camera->distance);

    camera->pitch =
        lesser(camera->pitch, turns_of(sqrt(camera->distance * camera->distance - drop * drop), drop));
}

void orbit_camera_steer(orbit_camera *camera, scene_frame *frame)
{
    const input *controls = &frame->controls;
    bool drags = is_dragging(controls, MOUSE_RIGHT);
    bool pans = is_dragging(controls, MOUSE_MIDDLE) || (drags && controls->held[KEY_SHIFT]);
    double zoom = 1 + ZOOM_PER_NOTCH * fabs(controls->wheel);

    turn_head(&camera->yaw, &camera->pitch, drags && !pans, frame);

    if (pans) {
        pan(camera, controls);
        frame->holds_mouse = true;
    }

    camera->distance *= controls->wheel > 0 ? 1 / zoom : zoom;
    camera->distance = greater(NEAREST_ORBIT, lesser(camera->distance, FURTHEST_ORBIT));
    stay_above_floor(camera);
}

view_camera orbit_camera_view(const orbit_camera *camera)
{
    vec3 forward = heading(camera->yaw, camera->pitch);
    return (view_camera){.at = minus(camera->target, scaled(forward, camera->distance)), .forward = forward};
}

scree_ray pointer_ray(const view_camera *camera, const input *controls)
{
    scree_ray ray = {0};

    camera_ray(camera, greater(controls->width, 1), greater(controls->height, 1), controls->mouse, &ray.from,
               &ray.direction);
    return ray;
}

void point_at(input *controls, const view_camera *camera, vec3 point)
{
    scree_vec2 pixel;

    if (camera_project(camera, controls->width, controls->height, point, &pixel))
        controls->mouse = pixel;
}
