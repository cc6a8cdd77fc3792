/* Reads the options, and refuses wrong usage before any work is done. */

#include "sandbox/shell/settings.h"

#include "platform/window.h"
#include "program/gpu_option.h"
#include "program/quality_option.h"
#include "sandbox/gallery/exhibits.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_FRAMES = 1000000000,
    HELP_WIDTH = 100,
};

static const char usage[] =
    "Usage: scree-sandbox [FILE] [OPTIONS]\n\n"
    "Shows scree's four kinds of geometry, and lets you edit them. FILE is anything that `scree` reads, and\n"
    "opens in the scene that suits it; so does a file that is dropped on the window. A PNG is a map, or\n"
    "with --scene terrain a height map. A model is there to break, or with --scene gallery to look at.\n"
    "Tab changes the scene, and the window lists the other keys.\n\n";

static bool read_exhibit(const char *name, uint32_t *index)
{
    for (*index = 0; *index < GALLERY_EXHIBIT_COUNT; ++*index)
        if (strcmp(name, gallery_exhibits[*index].name) == 0)
            return true;

    return false;
}

/* Returns the column at which it ends. */
static int print_in_list(const char *name, int column)
{
    if (column + (int)strlen(name) >= HELP_WIDTH)
        column = printf("\n ");

    return column + printf(" %s", name);
}

static void print_help(const option *table)
{
    (void)fputs(usage, stdout);
    print_options(table);

    int column = printf("\nExhibits:");

    for (uint32_t i = 0; i < GALLERY_EXHIBIT_COUNT; i++)
        column = print_in_list(gallery_exhibits[i].name, column);

    column = printf("\nTechniques:");

    for (const picture_switch *each = picture_switches; each->key; each++)
        if (each->name)
            column = print_in_list(each->name, column);

    printf("\n");
}

/* The options that are only text to the table. */
typedef struct given_words {
    const char *exhibit, *without;
} given_words;

/* Says what is wrong, if anything is. */
static bool read_words(const given_words *given, sandbox_settings *settings)
{
    bool opens_sky = settings->file && is_sky_file(settings->file);

    if (settings->scene == ANY_SCENE && (given->exhibit || opens_sky))
        settings->scene = GALLERY_SCENE;

    if (settings->screenshot && !is_screenshot_name(settings->screenshot))
        return false;

    if (given->exhibit && settings->scene != GALLERY_SCENE)
        say("--exhibit is for the gallery, not for --scene %s", scene_kinds[settings->scene]->name);
    else if (given->exhibit && !read_exhibit(given->exhibit, &settings->exhibit))
        say("the gallery has no exhibit `%s`", given->exhibit);
    else if (opens_sky && settings->sky)
        say("expected one sky, not both %s and %s", settings->file, settings->sky);
    else {
        if (opens_sky) {
            settings->sky = settings->file;
            settings->file = NULL;
        }

        return !given->without || choose_to_do_without(&settings->chosen, given->without);
    }

    return false;
}

int read_settings(char **arguments, sandbox_settings *settings)
{
    given_words given = {0};
    int32_t quality = QUALITY_DEFAULT;
    bool wants_help = false, wants_version = false, asks_of_display = false;

    *settings = (sandbox_settings){.scene = ANY_SCENE, .size = USUAL_PICTURE_SIZE};

    const option table[] = {
        {"--scene", NULL, SCENE_NAMES, "the scene to start in", parse_choice, &settings->scene, 0, 0},
        {"--screenshot", NULL, "PNG", "plays a short edit with no window, and writes its last frame",
         parse_path, &settings->screenshot, 0, 0},
        SIZE_OPTION(&settings->size),
        {"--frames", NULL, "N", "ends after this many frames", parse_whole, &settings->frames, 1,
         MOST_FRAMES},
        QUALITY_OPTION(&quality),
        {"--exhibit", NULL, "NAME", "starts in the gallery, close to that exhibit", parse_path,
         &given.exhibit, 0, 0},
        {"--without", NULL, "NAME,...", "turns those techniques off", parse_path, &given.without, 0, 0},
        {"--heat-map", NULL, NULL, "shows how many lights each tile has", parse_switch,
         &settings->chosen.shows_heat_map, 0, 0},
        {"--sky", NULL, "HDR", "a Radiance panorama, to see and to be lit by", parse_path, &settings->sky, 0,
         0},
        {"--no-overlay", NULL, NULL, "starts with the keys and figures hidden", parse_switch,
         &settings->has_no_overlay, 0, 0},
        GPU_OPTION(&settings->gpu),
        VALIDATE_OPTION(&settings->validate),
        {"--json", NULL, NULL, "prints the last frame's figures as one JSON object", parse_switch,
         &settings->json, 0, 0},
        {"--has-display", NULL, NULL, "only ends, with status 0 if a window could be opened", parse_switch,
         &asks_of_display, 0, 0},
        {"--version", NULL, NULL, "prints the version", parse_switch, &wants_version, 0, 0},
        {"--help", "-h", NULL, "prints this help", parse_switch, &wants_help, 0, 0},
        {0},
    };

    if (!parse_arguments(arguments, (const option *[]){table, NULL}, &settings->file))
        return refuse_usage(NULL);

    if (wants_help) {
        print_help(table);
        return EXIT_SUCCESS;
    }

    if (wants_version) {
        printf("scree-sandbox %s\n", SCREE_VERSION);
        return EXIT_SUCCESS;
    }

    if (asks_of_display)
        return display_is_available() ? EXIT_SUCCESS : EXIT_FAILURE;

    settings->chosen.quality = (render_quality)quality;
    return read_words(&given, settings) ? KEEP_GOING : refuse_usage(NULL);
}
