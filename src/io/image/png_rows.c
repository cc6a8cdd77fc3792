/* Decoding with libpng. Samples are taken as they are stored, with no gamma. Only an interlaced image is
   ever held whole. */

#include "io/image/png_rows.h"

#include "io/gzip.h"
#include "io/image/png_hooks.h"

enum {
    LONGEST_SIDE = 1000000,
    MOST_PIXELS = 1 << 30,
    MOST_INTERLACED_PIXELS = 1 << 28,
};

typedef struct png_decoder {
    input *in;
    size_t position;
    png_structp png;
    png_infop info;
    uint8_t *pixels;

    png_header *header;
    bool keeps_depth;
    row_visitor *visit;
    void *user;
} png_decoder;

static void read_bytes(png_structp png, png_bytep bytes, size_t count)
{
    png_decoder *decoder = png_get_io_ptr(png);

    if (count > decoder->in->size - decoder->position)
        png_error(png, "the file ends too soon");

    memcpy(bytes, decoder->in->bytes + decoder->position, count);
    decoder->position += count;
}

static scree_status read_header(png_decoder *decoder)
{
    png_structp png = decoder->png;
    png_infop info = decoder->info;

    png_set_read_fn(png, decoder, read_bytes);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_read_info(png, info);

    png_header header = *decoder->header = (png_header){
        .width = png_get_image_width(png, info),
        .height = png_get_image_height(png, info),
        .has_alpha =
            (png_get_color_type(png, info) & PNG_COLOR_MASK_ALPHA) || png_get_valid(png, info, PNG_INFO_tRNS),
        .is_deep = png_get_bit_depth(png, info) == 16,
    };

    uint64_t pixel_count = (uint64_t)header.width * header.height;
    bool interlaced = png_get_interlace_type(png, info) != PNG_INTERLACE_NONE;
    uint32_t most_pixels = interlaced ? MOST_INTERLACED_PIXELS : MOST_PIXELS;

    if (header.width > LONGEST_SIDE || header.height > LONGEST_SIDE || pixel_count > most_pixels)
        return FAIL(&decoder->in->error, SCREE_OUT_OF_RANGE,
                    "an image of %u x %u is over the limit of %d pixels a side or %u in all", header.width,
                    header.height, LONGEST_SIDE, most_pixels);

    if (pixel_count * png_get_bit_depth(png, info) / 8 / DEFLATE_BEST_RATIO > decoder->in->size)
        png_error(png, "the file is too short for the size that it claims");

    return SCREE_OK;
}

static scree_status read_rows(png_decoder *decoder)
{
    png_structp png = decoder->png;

    png_set_expand(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xFFFF, PNG_FILLER_AFTER);

    if (!decoder->keeps_depth)
        png_set_strip_16(png);

    int pass_count = png_set_interlace_handling(png);
    uint32_t kept_rows = pass_count > 1 ? decoder->header->height : 1;
    size_t row_size =
        (decoder->keeps_depth && decoder->header->is_deep ? 8 : 4) * (size_t)decoder->header->width;

    png_read_update_info(png, decoder->info);
    decoder->pixels = heap_allocate_zeroed(decoder->in->scratch.memory, kept_rows, row_size);
    TRY_MEMORY(decoder->pixels);

    for (int pass = 1; pass <= pass_count; pass++) {
        for (uint32_t y = 0; y < decoder->header->height; y++) {
            uint8_t *row = decoder->pixels + y % kept_rows * row_size;

            png_read_row(png, row, NULL);

            if (pass == pass_count)
                TRY(decoder->visit(decoder->user, row));
        }
    }

    png_read_end(png, NULL);
    return SCREE_OK;
}

/* The decoder lives in the caller's frame, so the jump leaves it intact. */
static scree_status decode_guarded(png_decoder *decoder)
{
    if (setjmp(png_jmpbuf(decoder->png)))
        return decoder->in->error.code;

    TRY(read_header(decoder));
    return decoder->visit ? read_rows(decoder) : SCREE_OK;
}

static scree_status decode(png_decoder decoder)
{
    input *in = decoder.in;
    png_hooks hooks = {in->scratch.memory, &in->error, SCREE_BAD_DATA, "the PNG is damaged"};

    decoder.png = hooked_png_reader(&hooks);
    decoder.info = png_create_info_struct(decoder.png);

    scree_status status = decoder.info ? decode_guarded(&decoder) : SCREE_OUT_OF_MEMORY;

    heap_free(decoder.pixels);
    png_destroy_read_struct(&decoder.png, &decoder.info, NULL);

    /* Short of memory, libpng drops a tRNS chunk and carries on. */
    return status == SCREE_OK && hooks.code == SCREE_OUT_OF_MEMORY ? SCREE_OUT_OF_MEMORY : status;
}

scree_status decode_png(input *in, png_header *header, row_visitor *visit, void *user)
{
    return decode((png_decoder){.in = in, .header = header, .visit = visit, .user = user});
}

scree_status decode_png_in_full_depth(input *in, png_header *header, row_visitor *visit, void *user)
{
    return decode(
        (png_decoder){.in = in, .header = header, .keeps_depth = true, .visit = visit, .user = user});
}
