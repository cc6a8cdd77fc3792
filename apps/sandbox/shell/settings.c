/* Reads the options, and refuses wrong usage before any work is done. */

#include "sandbox/shell/settings.h"

#include "platform/window.h"
#include "program/gpu_option.h"

#include <stdlib.h>

enum {
    LONGEST_SIDE = 16384,
    MOST_FRAMES = 1000000000,
};

static const char usage[] =
    "Usage: scree-sandbox [FILE] [OPTIONS]\n\n"
    "Shows scree's four kinds of geometry, and lets you edit them. FILE is anything that `scree` reads, and\n"
    "opens in the scene that suits it; so does a file that is dropped on the window. A PNG is a map, or\n"
    "with --scene terrain a height map. Tab changes the scene, and the window lists the other keys.\n\n";

/* Returns what follows the number, or NULL. */
static const char *read_side(const char *text, uint32_t *side)
{
    char *end;
    unsigned long long number = strtoull(text, &end, 10);

    *side = (uint32_t)number;
    return *text >= '0' && *text <= '9' && number >= 1 && number <= LONGEST_SIDE ? end : NULL;
}

static bool read_size(const char *text, picture_size *size)
{
    text = read_side(text, &size->width);
    text = text && (*text == 'x' || *text == 'X') ? read_side(text + 1, &size->height) : NULL;
    return text && !*text;
}

static int refuse_usage(void)
{
    say("see `scree-sandbox --help`");
    return EXIT_USAGE;
}

int read_settings(char **arguments, sandbox_settings *settings)
{
    const char *size = NULL;
    bool wants_help = false, wants_version = false, asks_of_display = false;

    *settings = (sandbox_settings){.scene = ANY_SCENE, .size = {1280, 720}};

    const option table[] = {
        {"--scene", NULL, SCENE_NAMES, "the scene to start in", parse_choice, &settings->scene, 0, 0},
        {"--screenshot", NULL, "PNG", "plays a short edit with no window, and writes its last frame",
         parse_path, &settings->screenshot, 0, 0},
        {"--size", NULL, "WxH", "of the window or the picture (default 1280x720)", parse_path, &size, 0, 0},
        {"--frames", NULL, "N", "ends after this many frames", parse_whole, &settings->frames, 1,
         MOST_FRAMES},
        GPU_OPTION(&settings->gpu),
        {"--validate", NULL, NULL, "runs Vulkan's validation layer, and fails on any message", parse_switch,
         &settings->validate, 0, 0},
        {"--json", NULL, NULL, "prints the last frame's figures as one JSON object", parse_switch,
         &settings->json, 0, 0},
        {"--has-display", NULL, NULL, "only ends, with status 0 if a window could be opened", parse_switch,
         &asks_of_display, 0, 0},
        {"--version", NULL, NULL, "prints the version", parse_switch, &wants_version, 0, 0},
        {"--help", "-h", NULL, "prints this help", parse_switch, &wants_help, 0, 0},
        {0},
    };

    if (!parse_arguments(arguments, (const option *[]){table, NULL}, &settings->file))
        return refuse_usage();

    if (wants_help) {
        (void)fputs(usage, stdout);
        print_options(table);
        return EXIT_SUCCESS;
    }

    if (wants_version) {
        printf("scree-sandbox %s\n", SCREE_VERSION);
        return EXIT_SUCCESS;
    }

    if (asks_of_display)
        return display_is_available() ? EXIT_SUCCESS : EXIT_FAILURE;

    if (size && !read_size(size, &settings->size))
        say("--size takes WxH, such as 640x360, with sides from 1 to %d, not `%s`", LONGEST_SIDE, size);
    else if (settings->screenshot && scree_format_of_path(settings->screenshot, NULL) != SCREE_FORMAT_PNG)
        say("%s: a screenshot's name must end in .png", settings->screenshot);
    else
        return KEEP_GOING;

    return refuse_usage();
}
