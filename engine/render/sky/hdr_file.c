/* The format is Ward's ("Real Pixels", 1991): lines of text, an empty one, the size, and then scanlines whose
   pixels are three mantissas and an exponent. A scanline is flat, has the old runs of whole pixels, or has
   runs within each channel. stb_image reads it too, but takes a file that is cut short for a whole one. */

#include "render/sky/hdr_file.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    LONGEST_HEADER = 1 << 16,
    KEPT_OF_A_LINE = 80,

    PIXEL_SIZE = 4,
    EXPONENT_OFFSET = 128 + 8,

    SHORTEST_CODED_SCANLINE = 8,
    RUN_MARK = 128,
};

/* One of the two directions in which pixels follow each other. */
typedef struct scan_axis {
    char name;
    bool is_reversed; /* against our own order, which is rightwards and downwards */
    uint64_t length;
} scan_axis;

typedef struct hdr_reader {
    FILE *file;
    scree_error *error;
    uint32_t header_size;

    scan_axis across, along; /* the scanlines */
    uint32_t scanline;       /* counted from 0 */
    uint8_t (*pixels)[PIXEL_SIZE];
} hdr_reader;

/* The header */

/* Without its end, or the blanks before that. */
static scree_status read_line(hdr_reader *reader, char line[KEPT_OF_A_LINE])
{
    size_t length = 0;

    for (int byte; (byte = getc(reader->file)) != '\n';) {
        if (byte == EOF)
            return FAIL(reader->error, SCREE_BAD_DATA, "the file ends within its header");
        if (++reader->header_size > LONGEST_HEADER)
            return FAIL(reader->error, SCREE_BAD_DATA, "the header has not ended after %d bytes",
                        LONGEST_HEADER);

        if (length < KEPT_OF_A_LINE - 1)
            line[length++] = (char)byte;
    }

    while (length > 0 && strchr(" \t\r", line[length - 1]))
        length--;

    line[length] = '\0';
    return SCREE_OK;
}

static scree_status check_format(hdr_reader *reader, const char *line)
{
    static const char key[] = "FORMAT=";

    if (strncmp(line, key, strlen(key)) != 0)
        return SCREE_OK;

    const char *value = line + strlen(key);

    if (strcmp(value + strspn(value, " \t"), "32-bit_rle_rgbe") == 0)
        return SCREE_OK;

    return FAIL(reader->error, SCREE_UNSUPPORTED, "its FORMAT is not 32-bit_rle_rgbe");
}

/* As in "-Y 512". Gives the text after it, or NULL. */
static const char *parse_axis(const char *text, scan_axis *axis)
{
    text += strspn(text, " \t");

    if ((text[0] != '-' && text[0] != '+') || (text[1] != 'X' && text[1] != 'Y'))
        return NULL;

    const char *digits = text + 2 + strspn(text + 2, " \t");
    size_t count = strspn(digits, "0123456789");

    *axis = (scan_axis){text[1], (text[0] == '+') == (text[1] == 'Y'), strtoull(digits, NULL, 10)};
    return count > 0 ? digits + count : NULL;
}

static scree_status read_header(hdr_reader *reader)
{
    char line[KEPT_OF_A_LINE];

    if (fread(line, 1, 2, reader->file) != 2 || memcmp(line, "#?", 2) != 0)
        return FAIL(reader->error, SCREE_BAD_DATA, "it is not a Radiance picture, which begins with \"#?\"");

    TRY(read_line(reader, line));

    do {
        TRY(read_line(reader, line));
        TRY(check_format(reader, line));
    } while (line[0] != '\0');

    TRY(read_line(reader, line));

    const char *rest = parse_axis(line, &reader->across);
    rest = rest ? parse_axis(rest, &reader->along) : NULL;

    if (!rest || *rest != '\0' || reader->across.name == reader->along.name)
        return FAIL(reader->error, SCREE_BAD_DATA,
                    "the header is not followed by a size, such as \"-Y 512 +X 1024\"");

    return SCREE_OK;
}

/* Scanlines */

static scree_status fail_in_scanline(const hdr_reader *reader, const char *fault)
{
    return FAIL_AT(reader->error, SCREE_BAD_DATA, reader->scanline + 1, "scanline %u of %u %s",
                   reader->scanline + 1, (uint32_t)reader->across.length, fault);
}

static scree_status read_bytes(hdr_reader *reader, uint8_t *bytes, size_t count)
{
    if (fread(bytes, 1, count, reader->file) != count)
        return fail_in_scanline(reader, "is cut short by the end of the file");

    return SCREE_OK;
}

static scree_status read_coded_channel(hdr_reader *reader, int channel)
{
    for (uint32_t done = 0; done < reader->along.length;) {
        uint8_t code, values[RUN_MARK];
        TRY(read_bytes(reader, &code, 1));

        bool is_run = code > RUN_MARK;
        uint32_t count = is_run ? (uint32_t)code - RUN_MARK : code;

        if (count == 0 || count > reader->along.length - done)
            return fail_in_scanline(reader, "has a run that is empty or too long");

        TRY(read_bytes(reader, values, is_run ? 1 : count));

        for (uint32_t i = 0; i < count; i++)
            reader->pixels[done++][channel] = values[is_run ? 0 : i];
    }

    return SCREE_OK;
}

static bool is_repeat(const uint8_t *pixel)
{
    return pixel[0] == 1 && pixel[1] == 1 && pixel[2] == 1;
}

/* Its first pixel has been read. A repeat counts copies of the pixel before, and one that follows it counts
   256 times as many. */
static scree_status read_flat_scanline(hdr_reader *reader)
{
    uint8_t(*pixels)[PIXEL_SIZE] = reader->pixels;
    uint64_t unit = 1;

    if (is_repeat(pixels[0]))
        return fail_in_scanline(reader, "begins with a repeat");

    for (uint32_t done = 1; done < reader->along.length;) {
        TRY(read_bytes(reader, pixels[done], PIXEL_SIZE));

        if (!is_repeat(pixels[done])) {
            done++;
            unit = 1;
            continue;
        }

        uint64_t count = unit * pixels[done][3];

        if (unit > reader->along.length || count > reader->along.length - done)
            return fail_in_scanline(reader, "has a run that is too long");

        for (; count > 0; count--, done++)
            memcpy(pixels[done], pixels[done - 1], PIXEL_SIZE);

        unit <<= 8;
    }

    return SCREE_OK;
}

static scree_status read_scanline(hdr_reader *reader)
{
    uint8_t *first = reader->pixels[0];
    TRY(read_bytes(reader, first, PIXEL_SIZE));

    if (reader->along.length < SHORTEST_CODED_SCANLINE || first[0] != 2 || first[1] != 2 || first[2] >= 128)
        return read_flat_scanline(reader);

    if (((uint32_t)first[2] << 8 | first[3]) != reader->along.length)
        return fail_in_scanline(reader, "is not as long as the header says");

    for (int channel = 0; channel < PIXEL_SIZE; channel++)
        TRY(read_coded_channel(reader, channel));

    return SCREE_OK;
}

/* In pixels from the picture's first, for that many steps along an axis. */
static size_t offset_along(const scan_axis *axis, uint32_t steps, uint32_t width)
{
    size_t place = axis->is_reversed ? (size_t)axis->length - 1 - steps : steps;

    return axis->name == 'Y' ? place * width : place;
}

static void place_scanline(const hdr_reader *reader, float *picture, uint32_t width)
{
    size_t start = offset_along(&reader->across, reader->scanline, width);

    for (uint32_t i = 0; i < reader->along.length; i++) {
        const uint8_t *coded = reader->pixels[i];
        float *pixel = picture + 3 * (start + offset_along(&reader->along, i, width));
        float step = coded[3] ? ldexpf(1, coded[3] - EXPONENT_OFFSET) : 0;

        for (int channel = 0; channel < 3; channel++)
            pixel[channel] = (float)coded[channel] * step;
    }
}

static scree_status read_picture(hdr_reader *reader, arena *memory, panorama *picture)
{
    TRY(read_header(reader));

    bool is_in_rows = reader->along.name == 'X';
    uint64_t width = is_in_rows ? reader->along.length : reader->across.length;
    uint64_t height = is_in_rows ? reader->across.length : reader->along.length;
    TRY(panorama_check_size(width, height, reader->error));

    float *pixels = ARENA_ARRAY(memory, float, 3 * width * height);
    TRY_MEMORY(pixels);
    TRY_MEMORY(reader->pixels = arena_take(memory, reader->along.length, PIXEL_SIZE));

    for (; reader->scanline < reader->across.length; reader->scanline++) {
        TRY(read_scanline(reader));
        place_scanline(reader, pixels, (uint32_t)width);
    }

    *picture = (panorama){pixels, (uint32_t)width, (uint32_t)height};
    return SCREE_OK;
}

static scree_status fail_to_read(const char *path, scree_error *error)
{
    return FAIL(error, SCREE_FILE_ERROR, "%s: %s", path, strerror(errno));
}

scree_status hdr_read(const char *path, arena *memory, panorama *picture, scree_error *error)
{
    scree_error cause = {0};
    hdr_reader reader = {.file = fopen(path, "rb"), .error = &cause};

    if (!reader.file)
        return fail_to_read(path, error);

    scree_status status = error_explain(&cause, read_picture(&reader, memory, picture));

    if (ferror(reader.file))
        status = fail_to_read(path, error);
    else if (status != SCREE_OK)
        error_record(error, status, cause.element, "%s: %s", path, cause.message);

    (void)fclose(reader.file);
    return status;
}
