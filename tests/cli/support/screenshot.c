/* Counts a picture's colours, coarsely. */

#include "cli/support/screenshot.h"

#include "support/scratch.h"

#include <png.h>

#include <stdlib.h>

void assert_screenshot_is_varied(const char *name, uint32_t width, uint32_t height)
{
    png_image image = {.version = PNG_IMAGE_VERSION};
    bool is_used[1 << 12] = {false};
    uint32_t colors = 0;

    assert_true(png_image_begin_read_from_file(&image, scratch_path(name).text));
    assert_int_equal(image.width, width);
    assert_int_equal(image.height, height);
    image.format = PNG_FORMAT_RGBA;

    uint8_t *pixels = test_allocate((size_t)width * height, 4);

    assert_true(png_image_finish_read(&image, NULL, pixels, 0, NULL));

    for (const uint8_t *pixel = pixels; pixel < pixels + 4 * width * height; pixel += 4) {
        bool *use = &is_used[(pixel[0] >> 4) << 8 | (pixel[1] >> 4) << 4 | pixel[2] >> 4];

        assert_int_equal(pixel[3], 255);
        colors += !*use;
        *use = true;
    }

    /* The sky and the overlay alone have far fewer. */
    assert_in_range(colors, 120, COUNT_OF(is_used));
    free(pixels);
}
