/* Reads an NRRD's samples. The level of the surface is taken off them in doubles, so that a float's few
   digits are spent where they place the surface. */

#include "io/beside.h"
#include "io/gzip.h"
#include "io/terrain/grid.h"
#include "io/terrain/nrrd_header.h"
#include "io/text.h"

#include <float.h>

enum {
    SPARE_INFLATED_BYTES = 1 << 16
};

static scree_status fail_as_short(input *in, uint64_t found, uint64_t wanted, const char *unit)
{
    return FAIL(&in->error, SCREE_BAD_DATA,
                "the data are cut short: %llu %s, where the header calls for %llu", (unsigned long long)found,
                unit, (unsigned long long)wanted);
}

static void skip_bytes(input *in, size_t count)
{
    count = count < in->size ? count : in->size;
    in->bytes += count;
    in->size -= count;
}

static scree_status load_data_file(sample_grid *grid, const char *name)
{
    input *in = grid->in;
    byte_span file = {0};

    if (grid->has_path)
        TRY(load_file_beside(in, grid->context, name, &file));

    if (!file.bytes)
        return FAIL(&in->error, SCREE_FILE_ERROR,
                    "the data file `%.120s` is missing, unreadable or over 1 GiB", name);

    in->bytes = file.bytes;
    in->size = file.size;
    return SCREE_OK;
}

static scree_status inflate_data(input *in, uint64_t wanted)
{
    if (wanted > LARGEST_FILE)
        return FAIL(&in->error, SCREE_OUT_OF_RANGE, "the data would be over the limit of 1 GiB");

    if (wanted / DEFLATE_BEST_RATIO > in->size)
        return FAIL(&in->error, SCREE_BAD_DATA, "the gzip data are cut short: %zu bytes cannot hold %llu",
                    in->size, (unsigned long long)wanted);

    scree_status status = input_inflate(in, wanted + SPARE_INFLATED_BYTES);

    if (status == SCREE_OUT_OF_RANGE)
        return FAIL(&in->error, SCREE_BAD_DATA,
                    "the gzip stream swells far beyond the %llu bytes that the header calls for",
                    (unsigned long long)wanted);

    return status;
}

/* Moves the input to the first sample. */
static scree_status find_data(sample_grid *grid, const nrrd_header *header)
{
    input *in = grid->in;
    uint64_t wanted = (uint64_t)grid_sample_count(grid) * header->sample_size;
    size_t skip = header->byte_skip > 0 ? (size_t)header->byte_skip : 0;

    skip_bytes(in, header->end);

    if (header->data_file)
        TRY(load_data_file(grid, header->data_file));
    else if (in->text && header->encoding != NRRD_TEXT)
        return FAIL(
            &in->error, SCREE_BAD_DATA,
            "binary samples cannot follow a header in UTF-16, or one whose lines end in lone returns");

    /* Bytes to skip are counted as they are stored. */
    if (header->encoding == NRRD_TEXT && skip == 0)
        TRY(input_replace_by_text(in));

    for (int64_t left = header->line_skip; left > 0 && in->size > 0; skip_bytes(in, 1))
        left -= in->bytes[0] == '\n';

    if (header->encoding == NRRD_GZIP)
        TRY(inflate_data(in, skip + wanted));

    skip_bytes(in, skip);

    if (header->encoding == NRRD_TEXT)
        return SCREE_OK;

    if (in->size < wanted)
        return fail_as_short(in, in->size, wanted, "bytes");

    if (header->byte_skip < 0)
        skip_bytes(in, in->size - (size_t)wanted);

    if (in->size > wanted)
        report_warning(in->report, NO_ELEMENT,
                       "%zu bytes follow the samples; are the type and the sizes right?",
                       in->size - (size_t)wanted);

    return SCREE_OK;
}

static bool scan_sample(const char **at, double *value)
{
    if (scan_number(at, value))
        return true;

    const char *start = *at;
    bool is_negative = scan_char(at, '-');
    text_span word = scan_word(at);

    if (span_is(word, "inf") || span_is(word, "infinity"))
        *value = is_negative ? -INFINITY : INFINITY;
    else if (span_is(word, "nan"))
        *value = NAN;
    else
        *at = start;

    return *at != start;
}

static scree_status parse_samples(input *in, size_t count, double **values)
{
    if (count > in->size / 2 + 1)
        return fail_as_short(in, in->size, 2 * (uint64_t)count - 1, "bytes of text");

    const char *at = copy_bytes(&in->scratch, in->bytes, in->size);

    TRY_MEMORY(at);
    TRY_MEMORY(*values = ARENA_ARRAY(&in->scratch, double, count));

    for (size_t i = 0; i < count; i++) {
        if (!*skip_space(at))
            return fail_as_short(in, i, count, "numbers");

        if (!scan_sample(&at, &(*values)[i]))
            return input_expected(in, NO_ELEMENT, at, "a sample");

        (void)scan_char(&at, ',');
    }

    if (*skip_space(at))
        report_warning(in->report, NO_ELEMENT, "text follows the samples; are the sizes right?");

    return SCREE_OK;
}

static double decode_sample(const nrrd_header *header, const uint8_t *bytes)
{
    uint32_t size = header->sample_size;
    uint8_t highest = bytes[header->is_big_endian ? 0 : size - 1];
    bool is_negative = header->number == NRRD_SIGNED && highest > INT8_MAX;
    uint64_t bits = is_negative ? UINT64_MAX : 0;

    for (uint32_t i = 0; i < size; i++)
        bits = bits << 8 | bytes[header->is_big_endian ? i : size - 1 - i];

    if (header->number != NRRD_FLOAT)
        return is_negative ? -(double)(~bits + 1) : (double)bits;

    uint32_t word = (uint32_t)bits;
    float single;
    double twice;

    memcpy(&single, &word, sizeof single);
    memcpy(&twice, &bits, sizeof twice);
    return size == sizeof single ? single : twice;
}

typedef struct sample_source {
    const nrrd_header *header;
    const uint8_t *bytes;
    double *parsed; /* NULL unless they are text */
} sample_source;

static double sample_at(const sample_source *source, size_t index)
{
    return source->parsed
               ? source->parsed[index]
               : decode_sample(source->header, source->bytes + index * source->header->sample_size);
}

static scree_status convert_samples(sample_grid *grid, const sample_source *source)
{
    size_t count = grid_sample_count(grid);
    double least = INFINITY, greatest = -INFINITY;
    int exponent;

    for (size_t i = 0; i < count; i++) {
        double value = sample_at(source, i);

        least = isfinite(value) ? lesser(least, value) : least;
        greatest = isfinite(value) ? greater(greatest, value) : greatest;
    }

    if (least > greatest)
        return FAIL(&grid->in->error, SCREE_BAD_DATA, "no sample is a finite number");

    grid->iso = grid->desc->has_iso ? grid->desc->iso : least / 2 + greatest / 2;

    if (greatest <= grid->iso)
        report_warning(grid->in->report, NO_ELEMENT, "nothing is above %g: the values run from %g to %g",
                       grid->iso, least, greatest);

    /* A power of two brings any doubles into a float's range. */
    (void)frexp(fmax(fabs(grid->iso), fmax(fabs(least), fabs(greatest))), &exponent);

    double scale = ldexp(1, exponent < DBL_MIN_EXP ? -DBL_MIN_EXP : -exponent);

    TRY_MEMORY(grid->samples = ARENA_ARRAY(&grid->in->scratch, float, count));

    /* NaN becomes the least value. */
    for (size_t i = 0; i < count; i++)
        grid->samples[i] =
            (float)(lesser(greater(sample_at(source, i), least), greatest) * scale - grid->iso * scale);

    return SCREE_OK;
}

scree_status read_nrrd(sample_grid *grid)
{
    nrrd_header header;

    TRY(read_nrrd_header(grid->in, &header));
    TRY(grid_set_size(grid, header.size));
    TRY(find_data(grid, &header));

    sample_source source = {.header = &header, .bytes = grid->in->bytes};

    if (header.encoding == NRRD_TEXT)
        TRY(parse_samples(grid->in, grid_sample_count(grid), &source.parsed));

    TRY(convert_samples(grid, &source));
    grid->field = SCREE_FIELD_VOLUME;
    grid->frame.origin = scaled(header.frame.origin, grid->desc->spacing);

    for (int axis = 0; axis < 3; axis++)
        grid->frame.axes[axis] = scaled(header.frame.axes[axis], grid->desc->spacing);

    return grid->desc->cubic ? grid_make_cubic(grid) : SCREE_OK;
}
