/* The window, through SDL2. */

#include "platform/window.h"

#include "core/error.h"
#include "platform/gamepad.h"
#include "platform/keys.h"
#include "platform/typing.h"

#include <SDL_vulkan.h>

#include <stdlib.h>
#include <string.h>

enum {
    MAX_EXTENSIONS = 8,
    MAX_SIDE = 16384,
    MINIMISED_WAIT_MILLISECONDS = 100,
};

struct window {
    SDL_Window *handle;
    const char *extensions[MAX_EXTENSIONS];
    unsigned extension_count;

    input state;
    uint8_t down_count[KEY_COUNT]; /* both shift keys are one key of ours */
    char *dropped_path;

    bool is_captured, takes_text;
    gamepad pad;
};

/* With no desktop, SDL falls back on drivers that show nothing. */
static bool start_video(void)
{
    static const char *const unseen[] = {"offscreen", "dummy", "evdev"};

    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");

#if defined(__linux__) && !defined(__ANDROID__)
    /* Left to search, SDL would have Wayland's library complain, or take over the console. */
    if (!SDL_getenv("DISPLAY") && !SDL_getenv("WAYLAND_DISPLAY") && !SDL_getenv("SDL_VIDEODRIVER"))
        return false;
#endif

    bool is_seen = start_subsystem(SDL_INIT_VIDEO);

    for (size_t i = 0; is_seen && i < COUNT_OF(unseen); i++) {
        if (strcmp(SDL_GetCurrentVideoDriver(), unseen[i]) == 0) {
            stop_subsystem(SDL_INIT_VIDEO);
            is_seen = false;
        }
    }

    return is_seen;
}

bool display_is_available(void)
{
    if (!start_video())
        return false;

    stop_subsystem(SDL_INIT_VIDEO);
    return true;
}

/* A window that is larger than the desktop shrinks to fit it, and keeps its shape. */
static void fit_to_desktop(int *width, int *height)
{
    SDL_Rect desktop;

    if (SDL_GetDisplayUsableBounds(0, &desktop) != 0 || desktop.w < 1 || desktop.h < 1)
        return;

    double share = SDL_min(1, SDL_min((double)desktop.w / *width, (double)desktop.h / *height));

    *width = SDL_max(1, (int)(*width * share));
    *height = SDL_max(1, (int)(*height * share));
}

static scree_status show_window(window *shown, const window_desc *desc, scree_error *error)
{
    const Uint32 flags = SDL_WINDOW_VULKAN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI;
    int width = (int)desc->width, height = (int)desc->height;

    if (!desc->width || !desc->height || desc->width > MAX_SIDE || desc->height > MAX_SIDE)
        return FAIL(error, SCREE_OUT_OF_RANGE, "a window's sides are from 1 to %d", MAX_SIDE);

    fit_to_desktop(&width, &height);
    shown->handle =
        SDL_CreateWindow(desc->title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height, flags);
    shown->extension_count = MAX_EXTENSIONS;

    if (!shown->handle ||
        !SDL_Vulkan_GetInstanceExtensions(shown->handle, &shown->extension_count, shown->extensions))
        return FAIL(error, SCREE_UNSUPPORTED,
                    "could not open a window for Vulkan (%.200s). Install or update your GPU's Vulkan "
                    "driver. On Debian "
                    "and Ubuntu, the package mesa-vulkan-drivers has most, and one that needs no GPU",
                    SDL_GetError());

    SDL_StopTextInput();

    if (desc->wants_gamepad)
        gamepad_start(&shown->pad);

    window_get_size(shown, &shown->state.width, &shown->state.height);
    shown->state.mouse = (scree_vec2){shown->state.width / 2.0, shown->state.height / 2.0};
    return SCREE_OK;
}

window *window_open(const window_desc *desc, scree_error *error)
{
    if (!start_video()) {
        error_record(error, SCREE_UNSUPPORTED, NO_ELEMENT,
                     "there is no display to open a window on. Run this on a desktop, or set DISPLAY or "
                     "WAYLAND_DISPLAY to one");
        return NULL;
    }

    window *shown = calloc(1, sizeof *shown);

    if (!shown) {
        error_explain(error, SCREE_OUT_OF_MEMORY);
        stop_subsystem(SDL_INIT_VIDEO);
    } else if (show_window(shown, desc, error) != SCREE_OK) {
        window_close(shown);
        return NULL;
    }

    return shown;
}

void window_close(window *shown)
{
    if (!shown)
        return;

    if (shown->handle)
        SDL_DestroyWindow(shown->handle);

    gamepad_stop(&shown->pad);
    SDL_free(shown->dropped_path);
    free(shown);
    stop_subsystem(SDL_INIT_VIDEO);
}

/* Pixels to each of the desktop's units. */
static double pixel_scale(const window *shown)
{
    int units, pixels;

    SDL_GetWindowSize(shown->handle, &units, NULL);
    SDL_Vulkan_GetDrawableSize(shown->handle, &pixels, NULL);
    return units > 0 && pixels > 0 ? (double)pixels / units : 1;
}

/* Events */

static void note_key(window *shown, input_key key, bool is_down)
{
    if (key == KEY_COUNT)
        return;

    if (is_down && shown->down_count[key]++ == 0)
        shown->state.held[key] = shown->state.pressed[key] = true;

    if (!is_down && shown->down_count[key] > 0 && --shown->down_count[key] == 0) {
        shown->state.released[key] = true;
        shown->state.held[key] = false;
    }
}

static void note_mouse(window *shown, scree_vec2 place, scree_vec2 motion)
{
    double scale = pixel_scale(shown);

    shown->state.mouse_motion.x += motion.x * scale;
    shown->state.mouse_motion.y += motion.y * scale;

    if (!shown->is_captured)
        shown->state.mouse = (scree_vec2){place.x * scale, place.y * scale};
}

static void note_event(window *shown, const SDL_Event *event)
{
    if (shown->takes_text)
        note_typing(event, shown->state.typed);

    switch (event->type) {
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        if (!event->key.repeat)
            note_key(shown, key_of_scancode((int)event->key.keysym.scancode), event->type == SDL_KEYDOWN);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        note_mouse(shown, (scree_vec2){event->button.x, event->button.y}, (scree_vec2){0});
        note_key(shown, key_of_mouse_button(event->button.button), event->type == SDL_MOUSEBUTTONDOWN);
        break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        note_key(shown, key_of_gamepad_button(event->cbutton.button),
                 event->type == SDL_CONTROLLERBUTTONDOWN);
        break;
    case SDL_CONTROLLERDEVICEADDED:
    case SDL_CONTROLLERDEVICEREMOVED:
        gamepad_choose(&shown->pad);
        break;
    case SDL_MOUSEMOTION:
        note_mouse(shown, (scree_vec2){event->motion.x, event->motion.y},
                   (scree_vec2){event->motion.xrel, event->motion.yrel});
        break;
    case SDL_MOUSEWHEEL:
        shown->state.wheel += event->wheel.preciseY;
        break;
    case SDL_DROPFILE:
        shown->state.dropped_path = shown->dropped_path = event->drop.file;
        break;
    case SDL_DROPTEXT:
        SDL_free(event->drop.file);
        break;
    case SDL_WINDOWEVENT:
        shown->state.has_lost_focus |= event->window.event == SDL_WINDOWEVENT_FOCUS_LOST;
        break;
    case SDL_QUIT:
        shown->state.wants_to_quit = true;
        break;
    default:
        break;
    }
}

static void begin_poll(window *shown)
{
    SDL_free(shown->dropped_path);
    shown->dropped_path = NULL;
    shown->state = (input){.mouse = shown->state.mouse};

    for (int key = 0; key < KEY_COUNT; key++)
        shown->state.held[key] = shown->down_count[key] > 0;
}

/* A frame is told of one press, one release of a button or one dropped file at the most, and what follows
   waits for the next. So on a slow frame two taps are still two, a click stays where it was made, and a
   modifier is held for just the keys that it was held for. */
static bool ends_frame(const SDL_Event *event)
{
    return event->type == SDL_DROPFILE || event->type == SDL_MOUSEBUTTONDOWN ||
           event->type == SDL_MOUSEBUTTONUP || event->type == SDL_CONTROLLERBUTTONDOWN ||
           (event->type == SDL_KEYDOWN && !event->key.repeat);
}

const input *window_poll(window *shown)
{
    if (shown->state.width == 0)
        SDL_WaitEventTimeout(NULL, MINIMISED_WAIT_MILLISECONDS);

    begin_poll(shown);
    SDL_PumpEvents();

    for (SDL_Event event; SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) > 0;) {
        note_event(shown, &event);

        if (ends_frame(&event))
            break;
    }

    gamepad_read_axes(&shown->pad, &shown->state);
    window_get_size(shown, &shown->state.width, &shown->state.height);
    return &shown->state;
}

/* The rest */

void window_get_size(const window *shown, uint32_t *width, uint32_t *height)
{
    int across = 0, down = 0;

    if (!(SDL_GetWindowFlags(shown->handle) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN)))
        SDL_Vulkan_GetDrawableSize(shown->handle, &across, &down);

    *width = (uint32_t)across;
    *height = (uint32_t)down;
}

void window_set_title(window *shown, const char *title)
{
    SDL_SetWindowTitle(shown->handle, title);
}

void window_capture_mouse(window *shown, bool captured)
{
    if (captured == shown->is_captured || SDL_SetRelativeMouseMode(captured ? SDL_TRUE : SDL_FALSE) != 0)
        return;

    double scale = pixel_scale(shown);
    shown->is_captured = captured;

    if (!captured)
        SDL_WarpMouseInWindow(shown->handle, (int)(shown->state.mouse.x / scale),
                              (int)(shown->state.mouse.y / scale));
}

void window_take_text(window *shown, bool takes_text)
{
    if (takes_text && !shown->takes_text)
        SDL_StartTextInput();
    else if (!takes_text && shown->takes_text)
        SDL_StopTextInput();

    shown->takes_text = takes_text;
}

const char *const *window_vulkan_extensions(const window *shown, uint32_t *count)
{
    *count = shown->extension_count;
    return shown->extensions;
}

bool window_create_surface(void *shown, void *instance, uint64_t *surface)
{
    VkSurfaceKHR made;

    if (!SDL_Vulkan_CreateSurface(((window *)shown)->handle, instance, &made))
        return false;

    /* A handle is 64 bits everywhere, but a pointer only where pointers are. */
    memcpy(surface, &made, sizeof *surface);
    return true;
}
