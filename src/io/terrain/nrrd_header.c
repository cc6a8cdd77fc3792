/* Gathers the header's fields first, since they may come in any order, and then reads each. */

#include "io/terrain/nrrd_header.h"

#include "core/unicode.h"
#include "io/text.h"

enum {
    MOST_AXES = 16,
    LONGEST_HEADER = 1 << 24,
};

typedef enum field_id {
    TYPE,
    DIMENSION,
    SIZES,
    ENCODING,
    ENDIAN,
    SPACINGS,
    AXIS_MINS,
    AXIS_MAXS,
    CENTERS,
    SPACE_DIRECTIONS,
    SPACE_ORIGIN,
    DATA_FILE,
    LINE_SKIP,
    BYTE_SKIP,
    FIELD_COUNT,
} field_id;

typedef struct header_reader {
    input *in;
    nrrd_header *header;
    const char *values[FIELD_COUNT]; /* NULL where the file has none */
    int64_t lines[FIELD_COUNT];

    uint32_t dimension;
    uint32_t axes[3]; /* those of the file's that are the volume's */
} header_reader;

/* Bars part the spellings. The first is the one for messages. */
static const char *const field_names[FIELD_COUNT] = {
    [TYPE] = "type",
    [DIMENSION] = "dimension",
    [SIZES] = "sizes",
    [ENCODING] = "encoding",
    [ENDIAN] = "endian",
    [SPACINGS] = "spacings",
    [AXIS_MINS] = "axis mins",
    [AXIS_MAXS] = "axis maxs",
    [CENTERS] = "centers|centerings",
    [SPACE_DIRECTIONS] = "space directions",
    [SPACE_ORIGIN] = "space origin",
    [DATA_FILE] = "data file",
    [LINE_SKIP] = "line skip",
    [BYTE_SKIP] = "byte skip",
};

/* The other fields of the format, which say nothing of the surface. */
#define IDLE_FIELDS                                                                                       \
    "content|kinds|labels|units|space|space dimension|space units|measurement frame|thicknesses|min|max|" \
    "old min|old max|sample units|number|block size"

/* Ignores case and white space. */
static bool is_one_of(text_span text, const char *spellings)
{
    const char *end = text.start + text.length;

    for (const char *wanted = spellings; *wanted; wanted += *wanted == '|') {
        const char *at = skip_space(text.start);

        while (at < end && *wanted != '|' && lower_case(*at) == *wanted) {
            at = skip_space(at + 1);
            wanted = skip_space(wanted + 1);
        }

        if (at >= end && (*wanted == '|' || *wanted == '\0'))
            return true;

        wanted += strcspn(wanted, "|");
    }

    return false;
}

static scree_status take_line(header_reader *reader, const char *text, int64_t line)
{
    const char *colon = strchr(text, ':');

    if (text[0] == '#' || (colon && colon[1] == '='))
        return SCREE_OK;

    if (!colon)
        return input_expected(reader->in, line, text, "`field: value` or an empty line");

    text_span name = {text, (size_t)(colon - text)};

    for (field_id id = 0; id < FIELD_COUNT; id++) {
        if (!is_one_of(name, field_names[id]))
            continue;

        if (reader->values[id] && strcmp(reader->values[id], skip_space(colon + 1)) != 0)
            return FAIL_AT(&reader->in->error, SCREE_BAD_DATA, line, "`%.*s` is given twice", QUOTE(name));

        reader->values[id] = skip_space(colon + 1);
        reader->lines[id] = line;
        return SCREE_OK;
    }

    if (!is_one_of(name, IDLE_FIELDS) && !strstr(text, ":="))
        report_warning(reader->in->report, line, "the field `%.*s` is unknown, and ignored", QUOTE(name));

    return SCREE_OK;
}

static bool lists_data_files(const header_reader *reader)
{
    return reader->values[DATA_FILE] && span_is(token_at(reader->values[DATA_FILE]), "list");
}

/* As "slice%03d.raw 1 64 1" does. */
static bool numbers_data_files(const header_reader *reader)
{
    const char *value = reader->values[DATA_FILE];
    const char *after = value ? value + token_at(value).length : NULL;
    double first, last;

    return value && strchr(value, '%') && scan_number(&after, &first) && scan_number(&after, &last);
}

static scree_status gather_fields(header_reader *reader)
{
    input *in = reader->in;
    size_t *at = &reader->header->end;

    for (int64_t line = 1; *at < in->size && !lists_data_files(reader); line++) {
        const uint8_t *start = in->bytes + *at, *end = memchr(start, '\n', in->size - *at);
        text_span text =
            span_trim((text_span){(const char *)start, end ? (size_t)(end - start) : in->size - *at});

        *at = end ? (size_t)(end + 1 - in->bytes) : in->size;

        if (*at > LONGEST_HEADER)
            return FAIL(&in->error, SCREE_BAD_DATA, "no empty line ends the header within 16 MiB");

        if (!end && text.length > 0 && text.start[text.length - 1] == END_OF_TEXT)
            text.length--;

        if (text.length == 0)
            break;

        const char *copy = copy_bytes(&in->scratch, text.start, text.length);
        TRY_MEMORY(copy);

        if (line > 1)
            TRY(take_line(reader, copy, line));
        else if (!is_one_of(span_of(copy), "nrrd0001|nrrd0002|nrrd0003|nrrd0004|nrrd0005|nrrd00.01"))
            return input_expected(in, line, copy, "a line with one of NRRD0001 to NRRD0005 alone");
    }

    return SCREE_OK;
}

static scree_status refuse(header_reader *reader, field_id id, const char *wanted)
{
    const char *name = field_names[id];
    int length = (int)strcspn(name, "|");

    if (!reader->values[id])
        return FAIL(&reader->in->error, SCREE_BAD_DATA, "the header has no `%.*s`", length, name);

    return FAIL_AT(&reader->in->error, SCREE_BAD_DATA, reader->lines[id], "`%.*s` must be %s, not `%.*s`",
                   length, name, wanted, QUOTE(span_of(reader->values[id])));
}

static bool field_is(const header_reader *reader, field_id id, const char *spellings)
{
    return reader->values[id] && is_one_of(span_of(reader->values[id]), spellings);
}

static scree_status read_type(header_reader *reader)
{
    static const struct {
        nrrd_number number;
        uint32_t size;
        const char *spellings;
    } types[] = {
        {NRRD_SIGNED, 1, "signed char|char|int8|int8_t"},
        {NRRD_UNSIGNED, 1, "unsigned char|uchar|uint8|uint8_t"},
        {NRRD_SIGNED, 2, "short|short int|signed short|signed short int|int16|int16_t"},
        {NRRD_UNSIGNED, 2, "ushort|unsigned short|unsigned short int|uint16|uint16_t"},
        {NRRD_SIGNED, 4, "int|signed int|int32|int32_t"},
        {NRRD_UNSIGNED, 4, "uint|unsigned int|uint32|uint32_t"},
        {NRRD_SIGNED, 8, "long long|long long int|signed long long|signed long long int|int64|int64_t"},
        {NRRD_UNSIGNED, 8, "ulonglong|unsigned long long|unsigned long long int|uint64|uint64_t"},
        {NRRD_FLOAT, 4, "float|float32"},
        {NRRD_FLOAT, 8, "double|float64"},
    };

    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (field_is(reader, TYPE, types[i].spellings)) {
            reader->header->number = types[i].number;
            reader->header->sample_size = types[i].size;
            return SCREE_OK;
        }
    }

    return refuse(reader, TYPE, "an integer of 8 to 64 bits, float or double");
}

static scree_status read_encoding(header_reader *reader)
{
    nrrd_header *header = reader->header;

    if (field_is(reader, ENCODING, "gzip|gz"))
        header->encoding = NRRD_GZIP;
    else if (field_is(reader, ENCODING, "ascii|text|txt"))
        header->encoding = NRRD_TEXT;
    else if (!field_is(reader, ENCODING, "raw"))
        return refuse(reader, ENCODING, "raw, gzip or ascii");

    header->is_big_endian = field_is(reader, ENDIAN, "big");

    if (header->sample_size > 1 && header->encoding != NRRD_TEXT && !field_is(reader, ENDIAN, "little|big"))
        return refuse(reader, ENDIAN, "little or big");

    return SCREE_OK;
}

/* NaN stands for a number that is not known. */
static bool scan_known_or_not(const char **at, double *number)
{
    *number = NAN;
    return scan_number(at, number) || is_one_of(scan_word(at), "nan");
}

/* All are NaN if the field is absent. */
static bool scan_numbers(const header_reader *reader, field_id id, uint32_t count, double *numbers)
{
    const char *at = reader->values[id];

    for (uint32_t i = 0; i < count; i++) {
        numbers[i] = NAN;

        if (at && !(scan_known_or_not(&at, &numbers[i]) && token_at(at).length == 0))
            return false;
    }

    return !at || !*skip_space(at);
}

static bool is_whole(double number, double lowest, double highest)
{
    return number >= lowest && number <= highest && number == floor(number);
}

static scree_status read_sizes(header_reader *reader)
{
    double dimension, sizes[MOST_AXES];

    if (!scan_numbers(reader, DIMENSION, 1, &dimension) || !is_whole(dimension, 3, MOST_AXES))
        return refuse(reader, DIMENSION, "3 for a volume");

    reader->dimension = (uint32_t)dimension;

    bool is_listed = scan_numbers(reader, SIZES, reader->dimension, sizes);
    uint32_t spare = reader->dimension - 3, kept = 3;

    for (uint32_t i = 0; i < reader->dimension; i++)
        if (!is_listed || !is_whole(sizes[i], 1, INFINITY))
            return refuse(reader, SIZES, "a whole number above zero for each dimension");

    for (uint32_t i = reader->dimension; i-- > 0;) {
        if (sizes[i] == 1 && spare > 0) {
            spare--;
        } else if (kept > 0) {
            reader->axes[--kept] = i;
            reader->header->size[kept] = sizes[i];
        } else {
            return refuse(reader, SIZES, "1 on all axes but three, as a sample is one number");
        }
    }

    return SCREE_OK;
}

static bool is_cell_centered(const header_reader *reader, uint32_t axis)
{
    text_span word = token_at(reader->values[CENTERS] ? reader->values[CENTERS] : "");

    for (uint32_t i = 0; i < axis; i++)
        word = token_at(skip_space(word.start + word.length));

    return span_is(word, "cell");
}

/* The older way to place a volume, along the axes. */
static scree_status read_spacings(header_reader *reader)
{
    double numbers[3][MOST_AXES] = {{0}}, origin[3];
    const field_id ids[] = {SPACINGS, AXIS_MINS, AXIS_MAXS};

    for (size_t i = 0; i < COUNT_OF(ids); i++)
        if (!scan_numbers(reader, ids[i], reader->dimension, numbers[i]))
            return refuse(reader, ids[i], "a number for each dimension");

    for (int i = 0; i < 3; i++) {
        uint32_t axis = reader->axes[i];
        bool is_centered = is_cell_centered(reader, axis);
        double spacing = numbers[0][axis], low = numbers[1][axis], high = numbers[2][axis];

        if (isnan(spacing))
            spacing = (high - low) / (reader->header->size[i] - !is_centered);

        spacing = isfinite(spacing) ? spacing : 1;
        origin[i] = isnan(low) ? 0 : low + (is_centered ? spacing / 2 : 0);
        reader->header->frame.axes[i] = scaled(PLAIN_FRAME.axes[i], spacing);
    }

    reader->header->frame.origin = (vec3){origin[0], origin[1], origin[2]};
    return SCREE_OK;
}

/* Leaves `v` alone where the vector is `none`, or not known. A fourth coordinate is a time. */
static bool scan_vector(const char **at, vec3 *v)
{
    vec3 found;
    double time;

    if (!scan_char(at, '('))
        return is_one_of(scan_word(at), "none");

    if (!scan_known_or_not(at, &found.x) || !scan_char(at, ',') || !scan_known_or_not(at, &found.y) ||
        !scan_char(at, ',') || !scan_known_or_not(at, &found.z) ||
        (scan_char(at, ',') && !scan_known_or_not(at, &time)))
        return false;

    *v = isnan(taxicab_norm(found)) ? *v : found;
    return scan_char(at, ')');
}

static scree_status read_space(header_reader *reader)
{
    scree_terrain_frame *frame = &reader->header->frame;
    const char *at = reader->values[SPACE_ORIGIN];

    if (at && (!scan_vector(&at, &frame->origin) || *at))
        return refuse(reader, SPACE_ORIGIN, "one vector such as (0,0,0)");

    at = reader->values[SPACE_DIRECTIONS];

    for (uint32_t axis = 0, kept = 0; at && axis < reader->dimension; axis++) {
        vec3 ignored = {0};
        bool is_kept = kept < 3 && reader->axes[kept] == axis;

        if (!scan_vector(&at, is_kept ? &frame->axes[kept++] : &ignored) ||
            (axis + 1 == reader->dimension && *at))
            return refuse(reader, SPACE_DIRECTIONS, "a vector such as (1,0,0) for each dimension");
    }

    if (!frame_is_sound(frame))
        return FAIL(&reader->in->error, SCREE_OUT_OF_RANGE,
                    "the spacings or directions make the volume flat, or it lies beyond 10^15");

    return SCREE_OK;
}

static scree_status read_skip(header_reader *reader, field_id id, double lowest, int64_t *skip)
{
    double number;

    if (!reader->values[id])
        return SCREE_OK;

    if (!scan_numbers(reader, id, 1, &number) || !is_whole(number, lowest, LARGEST_FILE))
        return refuse(reader, id, "a whole number within the file");

    *skip = (int64_t)number;
    return SCREE_OK;
}

scree_status read_nrrd_header(input *in, nrrd_header *header)
{
    header_reader reader = {.in = in, .header = header};

    *header = (nrrd_header){0};
    TRY(gather_fields(&reader));
    TRY(read_type(&reader));
    TRY(read_sizes(&reader));
    TRY(read_encoding(&reader));
    TRY(read_spacings(&reader));
    TRY(read_space(&reader));
    TRY(read_skip(&reader, LINE_SKIP, 0, &header->line_skip));
    TRY(read_skip(&reader, BYTE_SKIP, -1, &header->byte_skip));

    header->data_file = reader.values[DATA_FILE];

    if (lists_data_files(&reader) || numbers_data_files(&reader))
        return refuse(&reader, DATA_FILE, "one file for all slices");

    return SCREE_OK;
}
