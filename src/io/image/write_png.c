/* Writes a picture of a map: chooses its scale, and hands the rasteriser's rows to libpng. */

#include "io/image/png_hooks.h"
#include "io/image/raster.h"
#include "io/map/page.h"
#include "io/text.h"
#include "io/writer.h"

#include <math.h>

/* Sizes in pixels. A picture has one for each unit unless that would break the first three. */
enum {
    SHORTEST_AS_IT_IS = 32,
    LONGEST_AS_IT_IS = 32768,
    MOST_PIXELS_AS_IT_IS = 1 << 26,
    LONGEST_SCALED = 2048,

    QUICK_COMPRESSION = 3,
};

typedef struct png_encoder {
    writer *to;
    raster_view view;
    raster *canvas;
    png_structp png;
    png_infop info;
} png_encoder;

static raster_view view_of(scree_box page)
{
    double width = page.max.x - page.min.x;
    double height = page.max.y - page.min.y;
    double longer = longer_side(page);
    double scale = 1;

    if (longer < SHORTEST_AS_IT_IS || longer > LONGEST_AS_IT_IS || width * height > MOST_PIXELS_AS_IT_IS) {
        int exponent;

        (void)frexp(LONGEST_SCALED / longer, &exponent);
        scale = ldexp(0.5, exponent);
    }

    double left = floor(page.min.x * scale);
    double top = ceil(page.max.y * scale);

    return (raster_view){
        .top_left = {left / scale, top / scale},
        .scale = scale,
        .width = (uint32_t)(ceil(page.max.x * scale) - left),
        .height = (uint32_t)(top - floor(page.min.y * scale)),
    };
}

static void write_bytes(png_structp png, png_bytep bytes, size_t count)
{
    output_bytes(png_get_io_ptr(png), bytes, count);
}

static void leave_unflushed(png_structp png)
{
    (void)png;
}

/* An image without transparency would be read by brightness, so a wholly solid one gets a trace of it. */
static void write_rows(png_encoder *encoder)
{
    size_t size = 4 * (size_t)encoder->view.width;
    bool opaque = true;

    for (uint32_t y = 0; y < encoder->view.height; y++) {
        uint8_t *row = raster_next_row(encoder->canvas);

        for (size_t alpha = 3; opaque && alpha < size; alpha += 4)
            opaque = row[alpha] == UINT8_MAX;

        if (opaque && y + 1 == encoder->view.height)
            row[size - 1]--;

        png_write_row(encoder->png, row);
    }
}

static scree_status encode_guarded(png_encoder *encoder)
{
    if (setjmp(png_jmpbuf(encoder->png)))
        return encoder->to->error.code;

    png_set_write_fn(encoder->png, &encoder->to->out, write_bytes, leave_unflushed);
    png_set_IHDR(encoder->png, encoder->info, encoder->view.width, encoder->view.height, 8,
                 PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    png_set_filter(encoder->png, PNG_FILTER_TYPE_BASE, PNG_FILTER_NONE);
    png_set_compression_level(encoder->png, QUICK_COMPRESSION);

    png_write_info(encoder->png, encoder->info);
    write_rows(encoder);
    png_write_end(encoder->png, NULL);
    return SCREE_OK;
}

scree_status write_png(writer *to, const scree_outline_data *outline)
{
    png_hooks hooks = {to->scratch.memory, &to->error, SCREE_FILE_ERROR, "cannot encode the PNG"};
    png_encoder encoder = {.to = to, .view = view_of(to->page)};

    if (encoder.view.scale != 1) {
        char scale[NUMBER_TEXT_SIZE];

        format_number(scale, encoder.view.scale);
        report_warning(to->report, NO_ELEMENT, "the picture is scaled to %s pixels a unit", scale);
    }

    encoder.canvas = raster_create(&to->scratch, &encoder.view, to->world, outline);
    TRY_MEMORY(encoder.canvas);

    encoder.png = hooked_png_writer(&hooks);
    encoder.info = png_create_info_struct(encoder.png);

    scree_status status = encoder.info ? encode_guarded(&encoder) : SCREE_OUT_OF_MEMORY;

    png_destroy_write_struct(&encoder.png, &encoder.info);
    return status;
}
