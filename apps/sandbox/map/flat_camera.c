/* Speeds go with the height of the view, so the controls feel the same at any zoom. */

#include "sandbox/map/flat_camera.h"

#define PAN_SPEED 0.7  /* heights of the view a second */
#define ZOOM_RATE 1.3  /* of the height's logarithm, a second */
#define WHEEL_ZOOM 0.2 /* the same, for a notch */
#define HURRY 3

/* The closest view shows the grid's steps, and the furthest all of the grid. */
#define LEAST_STEPS_IN_VIEW 128
#define MOST_STEPS_IN_VIEW (2.0 * SCREE_MAP_GRID_LIMIT)

static double within(double value, double low, double high)
{
    return lesser(greater(value, low), high);
}

static void set_view_height(flat_camera *camera, double height)
{
    camera->height = within(height, LEAST_STEPS_IN_VIEW * camera->step, MOST_STEPS_IN_VIEW * camera->step);
}

static void pan_by(flat_camera *camera, double x, double y)
{
    double limit = SCREE_MAP_GRID_LIMIT * camera->step;

    camera->center.x = within(camera->center.x + x, -limit, limit);
    camera->center.y = within(camera->center.y + y, -limit, limit);
}

void flat_camera_frame(flat_camera *camera, scree_box box, double aspect)
{
    vec3 middle = box_center(box), size = box_size(box);

    camera->center = (scree_vec2){middle.x, middle.y};
    set_view_height(camera, greater(size.y, size.x / aspect));
}

vec3 flat_camera_pointer(const flat_camera *camera, const input *controls)
{
    double pixel = camera->height / controls->height;

    return (vec3){camera->center.x + (controls->mouse.x - 0.5 * controls->width) * pixel,
                  camera->center.y - (controls->mouse.y - 0.5 * controls->height) * pixel, 0};
}

/* The exponential function, as compound interest. */
static double growth_by(double exponent)
{
    double factor = 1 + within(exponent, -16, 16) / 1024;

    for (int i = 0; i < 10; i++)
        factor *= factor;

    return factor;
}

static void zoom_about_pointer(flat_camera *camera, const input *controls, double factor)
{
    vec3 before = flat_camera_pointer(camera, controls);

    set_view_height(camera, camera->height * factor);

    vec3 drift = minus(before, flat_camera_pointer(camera, controls));

    pan_by(camera, drift.x, drift.y);
}

void flat_camera_steer(flat_camera *camera, const scene_frame *frame)
{
    const input *controls = &frame->controls;
    const bool *held = controls->held;
    double hurry = held[KEY_SHIFT] ? HURRY : 1;
    double reach = PAN_SPEED * hurry * frame->seconds * camera->height;
    double pixel = camera->height / controls->height;

    if (held[MOUSE_MIDDLE] && !controls->pressed[MOUSE_MIDDLE])
        pan_by(camera, -controls->mouse_motion.x * pixel, controls->mouse_motion.y * pixel);

    /* Control gives the keys and the wheel other meanings. */
    if (held[KEY_CONTROL])
        return;

    pan_by(camera, reach * ((held['D'] || held[KEY_RIGHT]) - (held['A'] || held[KEY_LEFT])),
           reach * ((held['W'] || held[KEY_UP]) - (held['S'] || held[KEY_DOWN])));
    set_view_height(camera,
                    camera->height * growth_by(ZOOM_RATE * hurry * frame->seconds * (held['E'] - held['Q'])));
    zoom_about_pointer(camera, controls, growth_by(-WHEEL_ZOOM * hurry * controls->wheel));
}

view_camera flat_camera_view(const flat_camera *camera)
{
    /* On the grid, a chunk's offset from the camera is exact in floats, so no zoom opens a seam. */
    double x = camera->step * floor(camera->center.x / camera->step + 0.5);
    double y = camera->step * floor(camera->center.y / camera->step + 0.5);

    return (view_camera){.at = {x, y, 10}, .forward = {0, 0, -1}, .flat_height = camera->height};
}
