/* Reads the width and the height where each format keeps them. */

#include "io/image/image_size.h"

enum {
    LONGEST_SIDE = 1 << 16,

    /* The sizes of headers, as far as they are read or checked. */
    PNG_HEADER = 24,
    BMP_HEADER = 26,
    TGA_HEADER = 18,
    PCX_HEADER = 128,
    WAL_HEADER = 100,
    JPEG_FRAME_HEADER = 9,

    JPEG_MARKER = 0xFF,
    PCX_MARK = 0x0A,
    TGA_RUN_LENGTH_BIT = 8,
};

static uint32_t little_half(const uint8_t *bytes)
{
    return bytes[0] | (uint32_t)bytes[1] << 8;
}

static uint32_t big_half(const uint8_t *bytes)
{
    return (uint32_t)bytes[0] << 8 | bytes[1];
}

static uint32_t big_word(const uint8_t *bytes)
{
    return big_half(bytes) << 16 | big_half(bytes + 2);
}

/* Three markers in their range are for tables. */
static bool begins_frame(uint8_t marker)
{
    return marker >= 0xC0 && marker <= 0xCF && marker != 0xC4 && marker != 0xC8 && marker != 0xCC;
}

static image_size measure_jpeg(byte_span file)
{
    for (size_t at = 2; at + JPEG_FRAME_HEADER <= file.size && file.bytes[at] == JPEG_MARKER;) {
        const uint8_t *segment = file.bytes + at;

        if (begins_frame(segment[1]))
            return (image_size){big_half(segment + 7), big_half(segment + 5), ".jpg"};

        at += segment[1] == JPEG_MARKER ? 1 : 2 + big_half(segment + 2);
    }

    return (image_size){0};
}

/* A negative height says that the rows run from the top. */
static image_size measure_bmp(const uint8_t *bytes)
{
    uint32_t height = little_word(bytes + 22);

    return (image_size){little_word(bytes + 18), height > INT32_MAX ? 0 - height : height, ".bmp"};
}

static bool is_tga(byte_span file)
{
    uint32_t type = file.size >= TGA_HEADER ? file.bytes[2] & ~(uint32_t)TGA_RUN_LENGTH_BIT : 0;

    return type >= 1 && type <= 3 && file.bytes[1] <= 1;
}

static image_size read_header(byte_span file, const char *extension)
{
    const uint8_t *bytes = file.bytes;

    if (begins_with(file, "\x89PNG") && file.size >= PNG_HEADER)
        return (image_size){big_word(bytes + 16), big_word(bytes + 20), ".png"};

    if (begins_with(file, "\xFF\xD8"))
        return measure_jpeg(file);

    if (strcmp(extension, ".wal") == 0 && file.size >= WAL_HEADER)
        return (image_size){little_word(bytes + 32), little_word(bytes + 36), ".wal"};

    if (strcmp(extension, ".tga") == 0 && is_tga(file))
        return (image_size){little_half(bytes + 12), little_half(bytes + 14), ".tga"};

    if (strcmp(extension, ".pcx") == 0 && file.size >= PCX_HEADER && bytes[0] == PCX_MARK)
        return (image_size){little_half(bytes + 8) - little_half(bytes + 4) + 1,
                            little_half(bytes + 10) - little_half(bytes + 6) + 1, ".pcx"};

    return begins_with(file, "BM") && file.size >= BMP_HEADER ? measure_bmp(bytes) : (image_size){0};
}

bool measure_image(byte_span file, const char *extension, image_size *size)
{
    *size = read_header(file, extension);
    return size->width > 0 && size->height > 0 && size->width <= LONGEST_SIDE && size->height <= LONGEST_SIDE;
}
