/* A binary record is its end, its count and size of properties, its name, the properties, and a list of
   records, which a record of zeros closes. In text it is `Name: properties { records }`. */

#include "io/fbx/records.h"

#include "io/gzip.h"

#include <stdlib.h>

#define SHORT_ARRAY "an array is shorter than it claims"

enum {
    VERSION_PLACE = 23,
    FIRST_RECORD = 27,
    FIRST_WIDE_VERSION = 7500, /* from this one on, a record's three numbers have 64 bits */
    DEEPEST_RECORD = 64,

    WORD_SIZE = 4,
    ARRAY_HEADER_SIZE = 3 * WORD_SIZE, /* its length, whether it is deflated, and its size as stored */
};

typedef struct record_walk {
    input *in;
    fbx_visitor *visit;
    void *user;
    size_t number_size;
} record_walk;

static scree_status fail_as_damaged(input *in)
{
    return FAIL(&in->error, SCREE_BAD_DATA, "the file is damaged or cut short");
}

/* Assimp makes room for the length that an array claims before it reads any of it. */
static bool claims_too_much(const uint8_t *properties, uint64_t size)
{
    if (size < 1 + ARRAY_HEADER_SIZE || !properties[0] || !strchr("difl", properties[0]))
        return false;

    const uint8_t *header = properties + 1;
    uint64_t claimed = (uint64_t)little_word(header) * (strchr("dl", properties[0]) ? 2 : 1) * WORD_SIZE;
    uint64_t stored = little_word(header + ARRAY_HEADER_SIZE - WORD_SIZE);
    bool is_deflated = little_word(header + WORD_SIZE) != 0;

    return stored > size || claimed > stored * (is_deflated ? DEFLATE_BEST_RATIO : 1) ||
           claimed > LARGEST_FILE;
}

/* Likewise in text, where the length follows a star, and each number takes a character at least. */
static bool text_claims_too_much(const char *star)
{
    return is_digit(star[1]) && strtoull(star + 1, NULL, 10) > strcspn(star + 1, "}*");
}

static scree_status walk_binary(const record_walk *walk, size_t at, size_t end, int depth)
{
    size_t header_size = 3 * walk->number_size + 1;

    while (depth <= DEEPEST_RECORD && end - at >= header_size) {
        const uint8_t *header = walk->in->bytes + at;
        text_span name = {(const char *)header + header_size, header[header_size - 1]};
        uint64_t record_end = little_word(header),
                 properties_size = little_word(header + 2 * walk->number_size);
        uint64_t children = (uint64_t)at + header_size + name.length + properties_size;

        if (record_end == 0)
            return SCREE_OK;

        if (children > record_end || record_end > end)
            break;

        const char *properties = name.start + name.length;

        if (claims_too_much((const uint8_t *)properties, properties_size))
            return FAIL(&walk->in->error, SCREE_BAD_DATA, SHORT_ARRAY);

        TRY(walk->visit(walk->user,
                        (fbx_record){name, depth, true, properties, properties + properties_size}));

        if (children < record_end)
            TRY(walk_binary(walk, (size_t)children, (size_t)record_end, depth + 1));

        at = (size_t)record_end;
    }

    return fail_as_damaged(walk->in);
}

static text_span name_before(const char *text, const char *colon)
{
    const char *end = colon, *start;

    while (end > text && is_space(end[-1]))
        end--;

    for (start = end; start > text && is_letter(start[-1]);)
        start--;

    return (text_span){start, (size_t)(end - start)};
}

static scree_status walk_text(const record_walk *walk)
{
    input *in = walk->in;
    const char *end = in->text + strlen(in->text);
    int depth = 0;

    for (const char *at = in->text; *at; at += *at != '\0') {
        if (*at == ';' || *at == '"')
            at += 1 + strcspn(at + 1, *at == ';' ? "\n" : "\"");
        else if (*at == ':')
            TRY(walk->visit(walk->user, (fbx_record){name_before(in->text, at), depth, false, at + 1, end}));
        else if (*at == '*' && text_claims_too_much(at))
            return FAIL_AT(&in->error, SCREE_BAD_DATA, input_line_at(in, at), SHORT_ARRAY);
        else
            depth += (*at == '{') - (*at == '}');

        if (depth < 0 || depth > DEEPEST_RECORD)
            return FAIL_AT(&in->error, SCREE_BAD_DATA, input_line_at(in, at), "the braces do not match");
    }

    return depth == 0 ? SCREE_OK : fail_as_damaged(in);
}

scree_status fbx_walk(input *in, fbx_visitor *visit, void *user)
{
    record_walk walk = {in, visit, user, .number_size = WORD_SIZE};

    if (in->text)
        return walk_text(&walk);

    if (in->size < FIRST_RECORD)
        return fail_as_damaged(in);

    if (little_word(in->bytes + VERSION_PLACE) >= FIRST_WIDE_VERSION)
        walk.number_size *= 2;

    return walk_binary(&walk, FIRST_RECORD, in->size, 0);
}

/* Properties */

/* NULL if the properties have too few. */
static const uint8_t *take_bytes(fbx_record *record, uint64_t size)
{
    const char *bytes = record->next;

    if (size > (uint64_t)(record->end - bytes))
        return NULL;

    record->next += size;
    return (const uint8_t *)bytes;
}

/* What follows a type's letter, if that is one of those given. */
static const uint8_t *take_typed(fbx_record *record, const char *types, size_t size)
{
    const uint8_t *bytes = take_bytes(record, 1 + size);

    return bytes && bytes[0] && strchr(types, bytes[0]) ? bytes + 1 : NULL;
}

/* In text. Passes what parts two properties, and then the mark if it is there. */
static bool take_mark(fbx_record *record, char mark)
{
    record->next += strspn(record->next, ", \t\n");

    bool is_there = *record->next == mark;

    record->next += is_there;
    return is_there;
}

static int64_t take_digits(fbx_record *record)
{
    bool is_negative = take_mark(record, '-');
    int64_t number = 0;

    /* One that is too large wraps around. */
    for (; is_digit(*record->next); record->next++)
        number = number % (INT64_MAX / 10) * 10 + (*record->next - '0');

    return is_negative ? -number : number;
}

int64_t fbx_take_id(fbx_record *record)
{
    if (!record->is_binary)
        return take_digits(record);

    const uint8_t *bytes = take_typed(record, "L", sizeof(int64_t));

    return bytes ? (int64_t)(little_word(bytes) | (uint64_t)little_word(bytes + WORD_SIZE) << 32) : 0;
}

text_span fbx_take_string(fbx_record *record)
{
    if (record->is_binary) {
        const uint8_t *length = take_typed(record, "S", WORD_SIZE);
        const uint8_t *bytes = length ? take_bytes(record, little_word(length)) : NULL;

        return bytes ? (text_span){(const char *)bytes, little_word(length)} : span_of("");
    }

    if (!take_mark(record, '"'))
        return span_of("");

    text_span string = {record->next, strcspn(record->next, "\"")};

    record->next += string.length;
    take_mark(record, '"');
    return string;
}

/* It is `*length { a: 1, 2, 3 }`, and assimp goes by the numbers that it finds. Gives where they end. */
static const char *open_text_array(fbx_record *record)
{
    if (!take_mark(record, '*'))
        return record->next;

    record->next += strcspn(record->next, ":}");
    take_mark(record, ':');
    return record->next + strcspn(record->next, "}");
}

uint32_t fbx_take_array_length(fbx_record *record)
{
    if (record->is_binary) {
        const uint8_t *header = take_typed(record, "difl", ARRAY_HEADER_SIZE);

        return header ? little_word(header) : 0;
    }

    uint32_t length = 1;

    for (const char *end = open_text_array(record); record->next < end; record->next++)
        length += *record->next == ',';

    return length;
}

static uint32_t greatest_in_text(fbx_record *record)
{
    uint32_t greatest = 0;

    for (const char *end = open_text_array(record); record->next < end; record->next += record->next < end) {
        uint32_t index = (uint32_t)take_digits(record);

        greatest = index > greatest ? index : greatest;
    }

    return greatest;
}

static scree_status greatest_in_binary(input *in, fbx_record *record, uint32_t *greatest)
{
    const uint8_t *header = take_typed(record, "i", ARRAY_HEADER_SIZE);

    if (!header || little_word(header) == 0)
        return SCREE_OK;

    uint64_t size = (uint64_t)WORD_SIZE * little_word(header);
    uint32_t stored_size = little_word(header + ARRAY_HEADER_SIZE - WORD_SIZE);
    const uint8_t *words = take_bytes(record, stored_size);
    bool is_deflated = little_word(header + WORD_SIZE) != 0;

    if (!words || size > (uint64_t)stored_size * (is_deflated ? DEFLATE_BEST_RATIO : 1) ||
        size > LARGEST_FILE)
        return fail_as_damaged(in);

    if (is_deflated) {
        input inflated = {.bytes = words, .size = stored_size, .scratch = in->scratch};
        scree_status status = input_inflate_zlib(&inflated, size);

        in->scratch = inflated.scratch;
        words = inflated.bytes;

        if (status != SCREE_OK || inflated.size != size)
            return status == SCREE_OUT_OF_MEMORY ? status : fail_as_damaged(in);
    }

    for (size_t at = 0; at < size; at += WORD_SIZE)
        *greatest = little_word(words + at) > *greatest ? little_word(words + at) : *greatest;

    return SCREE_OK;
}

scree_status fbx_take_greatest_index(input *in, fbx_record *record, uint32_t *greatest)
{
    arena_mark mark = arena_save(&in->scratch);

    *greatest = record->is_binary ? 0 : greatest_in_text(record);

    if (record->is_binary)
        TRY(greatest_in_binary(in, record, greatest));

    arena_rewind(&in->scratch, mark);
    return SCREE_OK;
}
