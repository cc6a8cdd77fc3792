/* Images. libpng parses a PNG, but the tracing of its pixels is ours, and so is the measuring of a texture.
 */

#include "io/support/images.h"
#include "fuzz/support/choices.h"
#include "fuzz/support/uses.h"
#include "io/image/image_size.h"

#include <string.h>

enum {
    WIDEST = 16,
    TALLEST = 24,
};

static uint32_t pixels[TALLEST][WIDEST];

static uint32_t pixel_at(int x, int y)
{
    return pixels[y][x];
}

static bool run_pixels(const trial *input)
{
    static const uint32_t colors[] = {0, 0xFF0000FF, 0, 0x00FF00FF, 0xFF0000FF, 0x0000FF80};
    choices from = {input->bytes, input->size};
    int width = 1 + (int)choose_below(&from, WIDEST), height = 0;
    scree_map_read_desc desc = {.trace = (int32_t)choose_below(&from, SCREE_TRACE_PIXELS + 1)};
    scree_error error = {0};

    desc.materials = choose_below(&from, 2);

    for (; height == 0 || (height < TALLEST && from.left > 0); height++)
        for (int x = 0; x < width; x++)
            pixels[height][x] = colors[choose_below(&from, COUNT_OF(colors))];

    test_path path = write_image("drawn.png", width, height, pixel_at, PLAIN_PNG);
    scree_world *map =
        scree_map_read(input->context, &(scree_source){.path = path.text}, &desc, NULL, &error);

    assert_no_error(&error);
    return use_world(input->context, map);
}

static bool run_texture(const trial *input)
{
    static const char *const extensions[] = {".tga", ".pcx", ".wal"};
    bool was_measured = false;

    for (size_t i = 0; i < COUNT_OF(extensions); i++) {
        image_size size;

        if (measure_image((byte_span){input->bytes, input->size}, extensions[i], &size)) {
            assert_that(size.width > 0 && size.height > 0 && strlen(size.extension) == strlen(".png"));
            was_measured = true;
        }
    }

    return was_measured;
}

static void seed_textures(scree_context *context)
{
    static const uint8_t jpeg[] = {0xFF, 0xD8, 0xFF, 0xE0, 0, 2, 0xFF, 0xC0, 0, 11, 8, 0, 4, 0, 8};
    static const uint8_t bmp[26] = {'B', 'M', [18] = 8, [22] = 4}, tga[18] = {[2] = 2, [12] = 8, [14] = 4};
    static const uint8_t pcx[128] = {10, [8] = 7, [10] = 3}, wal[100] = {[32] = 8, [36] = 4};

    (void)context;
    add_seed(jpeg, sizeof jpeg);
    add_seed(bmp, sizeof bmp);
    add_seed(tga, sizeof tga);
    add_seed(pcx, sizeof pcx);
    add_seed(wal, sizeof wal);
    add_seed_of_file(write_image("blank.png", 2, 2, pixel_at, PLAIN_PNG).text);
}

const fuzz_target image_targets[] = {
    {"pixels", run_pixels, seed_choices, FORM_BYTES},
    {"texture", run_texture, seed_textures, FORM_BYTES},
    {0},
};
