/* A window to draw into with Vulkan, and its keyboard, mouse and gamepad. Only the main thread may use one.
 */

#ifndef PLATFORM_WINDOW_H
#define PLATFORM_WINDOW_H

#include "platform/input.h"

typedef struct window window;

typedef struct window_desc {
    const char *title;
    uint32_t width, height; /* in the desktop's units, of which a dense display has several pixels to one */
    bool wants_gamepad;
} window_desc;

/* Whether there is a desktop that a window could be shown on. */
bool display_is_available(void);

/* Returns NULL on failure, with a message that says what to do. */
window *window_open(const window_desc *desc, scree_error *error);

/* Destroy what draws into it first. Accepts NULL. */
void window_close(window *shown);

/* What happened since the last poll, valid until the next. While the window is minimised this waits a
   little for an event, so that a loop around it does not spin. */
const input *window_poll(window *shown);

void window_get_size(const window *shown, uint32_t *width, uint32_t *height); /* in pixels */

void window_set_title(window *shown, const char *title);

/* A captured mouse is hidden and keeps its place, and its motion never meets an edge. */
void window_capture_mouse(window *shown, bool captured);

/* Only meanwhile is anything `typed`. It is off at first, since an input method may take held keys for
 * typing. */
void window_take_text(window *shown, bool takes_text);

/* These two fill in a renderer's surface_source, whose `user` is the window. */
const char *const *window_vulkan_extensions(const window *shown, uint32_t *count);
bool window_create_surface(void *shown, void *instance, uint64_t *surface);

#endif
