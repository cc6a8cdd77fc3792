/* Reads a PNG as a map: decides which pixels are solid and of which material, and has their runs traced.
   Where it must first learn something about the whole image, it decodes it again rather than keep it. */

#include "io/color.h"
#include "io/image/palette.h"
#include "io/image/png_rows.h"
#include "io/image/run_image.h"

enum {
    HALF_INTENSITY = 128,
    MOST_RUNS = 1 << 24,
};

typedef struct png_reader {
    input *in;
    png_header header;
    bool by_alpha;
    uint8_t least_alpha;
    palette *colors; /* NULL for one material */
    run_image image;
} png_reader;

/* The end of the stretch of equal pixels that starts at x. */
static uint32_t end_of_stretch(const uint8_t *pixels, uint32_t x, uint32_t width)
{
    const uint8_t *first = pixels + 4 * (size_t)x;

    do
        x++;
    while (x < width && memcmp(pixels + 4 * (size_t)x, first, 4) == 0);

    return x;
}

/* The pixel's colour made opaque, or 0 if it is not solid. */
static uint32_t solid_color(png_reader *reader, const uint8_t *pixel)
{
    int brightness = pixel[RED] | pixel[GREEN] | pixel[BLUE]; /* as high as the highest, in its top bit */

    if (pixel[ALPHA] < reader->least_alpha)
        reader->least_alpha = pixel[ALPHA];

    if ((reader->by_alpha ? pixel[ALPHA] : brightness) < HALF_INTENSITY)
        return 0;

    return opaque_color(pixel[RED], pixel[GREEN], pixel[BLUE]);
}

static scree_status count_row(void *user, const uint8_t *pixels)
{
    png_reader *reader = user;

    for (uint32_t x = 0, end; x < reader->header.width; x = end) {
        uint32_t color = solid_color(reader, pixels + 4 * (size_t)x);

        end = end_of_stretch(pixels, x, reader->header.width);

        if (color)
            TRY(palette_count(reader->colors, color, end - x));
    }

    return SCREE_OK;
}

static scree_status label_row(void *user, const uint8_t *pixels)
{
    png_reader *reader = user;
    run_image *image = &reader->image;

    for (uint32_t x = 0; x < image->width; x = end_of_stretch(pixels, x, image->width)) {
        uint32_t color = solid_color(reader, pixels + 4 * (size_t)x);
        uint32_t material = color && reader->colors ? palette_material(reader->colors, color) : 0;
        pixel_run run = {.x = x, .label = (uint16_t)(color ? material + 1 : EMPTY_LABEL)};

        if (x == 0 || run.label != image->runs.items[image->runs.count - 1].label)
            TRY(LIST_PUSH(&reader->in->scratch, &image->runs, run));
    }

    if (image->runs.count > MOST_RUNS)
        return FAIL(&reader->in->error, SCREE_OUT_OF_RANGE,
                    "the image is too noisy to trace: its rows have over %d runs of pixels", MOST_RUNS);

    image->row_starts[++image->height] = image->runs.count;
    return SCREE_OK;
}

static scree_status label_pixels(png_reader *reader)
{
    reader->image.height = 0;
    reader->image.runs.count = 0;
    return decode_png(reader->in, &reader->header, label_row, reader);
}

static scree_status count_colors(png_reader *reader)
{
    reader->colors = palette_create(&reader->in->scratch);
    TRY_MEMORY(reader->colors);
    return decode_png(reader->in, &reader->header, count_row, reader);
}

/* Runs a pass by alpha, and again by brightness if the image turns out to be opaque. */
static scree_status run_first_pass(png_reader *reader, scree_status (*pass)(png_reader *))
{
    reader->by_alpha = reader->header.has_alpha;
    TRY(pass(reader));

    if (reader->least_alpha >= HALF_INTENSITY && reader->least_alpha < UINT8_MAX)
        report_warning(reader->in->report, NO_ELEMENT,
                       "every pixel is solid by its alpha; make the image opaque to go by brightness");

    if (!reader->by_alpha || reader->least_alpha < UINT8_MAX)
        return SCREE_OK;

    reader->by_alpha = false;
    return pass(reader);
}

static scree_status label_by_color(png_reader *reader, drawing *art)
{
    TRY(run_first_pass(reader, count_colors));
    TRY(palette_choose(reader->colors));

    for (uint32_t i = 0; i < reader->colors->count; i++)
        art->materials[i] = (drawn_material){.used = true, .settings.color = reader->colors->colors[i]};

    TRY(label_pixels(reader));

    if (!reader->colors->is_reduced)
        return SCREE_OK;

    report_warning(reader->in->report, NO_ELEMENT, "the image has over %d colours, which became %u materials",
                   SCREE_MAX_MATERIALS, reader->colors->count);
    return absorb_specks(&reader->image, &reader->in->scratch);
}

scree_status read_png(drawing *art, const scree_map_read_desc *desc)
{
    png_reader reader = {.in = art->in, .least_alpha = UINT8_MAX};

    TRY(decode_png(art->in, &reader.header, NULL, NULL));

    reader.image.width = reader.header.width;
    reader.image.row_starts = ARENA_ZEROED(&art->in->scratch, uint32_t, reader.header.height + 1);
    TRY_MEMORY(reader.image.row_starts);

    TRY(desc->materials ? label_by_color(&reader, art) : run_first_pass(&reader, label_pixels));

    art->page.max = (scree_vec3){reader.header.width, reader.header.height, 0};
    art->is_traced = true;
    return trace_image(&reader.image, desc->trace, art);
}
