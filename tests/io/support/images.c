#include "io/support/images.h"

#include <stdio.h>

static void set_palette_and_transparency(png_structp png, png_infop info, png_kind kind)
{
    png_color greys[256];
    png_byte clear = 0;
    png_color_16 black = {0};

    if (kind.color_type == PNG_COLOR_TYPE_PALETTE) {
        int count = 1 << kind.bit_depth;

        for (int i = 0; i < count; i++)
            greys[i].red = greys[i].green = greys[i].blue = (png_byte)(255 * i / (count - 1));

        png_set_PLTE(png, info, greys, count);
    }

    if (kind.black_is_clear)
        png_set_tRNS(png, info, &clear, 1, &black);
}

/* One byte for each sample, or two at a depth of 16. */
static png_byte *put_pixel(png_byte *out, uint32_t color, png_kind kind)
{
    bool is_colored = kind.color_type == PNG_COLOR_TYPE_RGB || kind.color_type == PNG_COLOR_TYPE_RGBA;
    bool present[] = {true, is_colored, is_colored, (kind.color_type & PNG_COLOR_MASK_ALPHA) != 0};

    for (int channel = 0; channel < 4; channel++) {
        png_byte sample = (png_byte)(color >> (24 - 8 * channel));

        for (int bits = kind.bit_depth; present[channel] && bits > 0; bits -= 8)
            *out++ = bits < 8 ? (png_byte)(sample >> (8 - bits)) : sample;
    }

    return out;
}

test_path write_image(const char *name, int width, int height, pixel_source *pixel, png_kind kind)
{
    test_path path = scratch_path(name);
    FILE *file = fopen(path.text, "wb");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_byte *row = test_allocate((size_t)width, 8);

    assert_that(file != NULL);
    png_init_io(png, file);
    png_set_IHDR(png, info, (png_uint_32)width, (png_uint_32)height, kind.bit_depth, kind.color_type,
                 kind.interlaced ? PNG_INTERLACE_ADAM7 : PNG_INTERLACE_NONE, 0, 0);
    set_palette_and_transparency(png, info, kind);
    png_write_info(png, info);
    png_set_packing(png);

    for (int pass = png_set_interlace_handling(png); pass > 0; pass--) {
        for (int y = 0; y < height; y++) {
            png_byte *out = row;

            for (int x = 0; x < width; x++)
                out = put_pixel(out, pixel(x, y), kind);

            png_write_row(png, row);
        }
    }

    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    free(row);
    assert_int_equal(fclose(file), 0);
    return path;
}
