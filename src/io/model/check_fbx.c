/* Checks the frame of an FBX: that its records nest, and that it reaches its end. Assimp checks the rest. */

#include "io/model/check.h"

enum {
    VERSION_PLACE = 23,
    FIRST_RECORD = 27,
    FIRST_WIDE_VERSION = 7500, /* from this one on, a record's three numbers have 64 bits */
    DEEPEST_RECORD = 64,
};

static scree_status fail_as_damaged(input *in)
{
    return FAIL(&in->error, SCREE_BAD_DATA, "the file is damaged or cut short");
}

/* A record is its end, its count and size of properties, its name, the properties, and a list of records.
   A record of zeros closes a list. */
static scree_status check_records(input *in, size_t at, size_t end, size_t number_size, int depth)
{
    size_t header_size = 3 * number_size + 1;

    while (depth <= DEEPEST_RECORD && end - at >= header_size) {
        const uint8_t *header = in->bytes + at;
        uint64_t record_end = little_word(header);
        uint64_t children =
            (uint64_t)at + header_size + header[header_size - 1] + little_word(header + 2 * number_size);

        if (record_end == 0)
            return SCREE_OK;

        if (children > record_end || record_end > end)
            break;

        if (children < record_end)
            TRY(check_records(in, (size_t)children, (size_t)record_end, number_size, depth + 1));

        at = (size_t)record_end;
    }

    return fail_as_damaged(in);
}

static scree_status check_braces(input *in)
{
    int depth = 0;

    for (const char *at = in->text; *at; at += *at != '\0') {
        if (*at == ';' || *at == '"')
            at += 1 + strcspn(at + 1, *at == ';' ? "\n" : "\"");
        else
            depth += (*at == '{') - (*at == '}');

        if (depth < 0 || depth > DEEPEST_RECORD)
            return FAIL_AT(&in->error, SCREE_BAD_DATA, input_line_at(in, at), "the braces do not match");
    }

    return depth == 0 ? SCREE_OK : fail_as_damaged(in);
}

scree_status check_fbx(model_reader *from)
{
    input *in = from->in;

    if (!begins_with(from->checked, "Kaydara FBX")) {
        TRY(input_decode_text(in));
        from->checked = (byte_span){(const uint8_t *)in->text, strlen(in->text)};
        return check_braces(in);
    }

    if (in->size < FIRST_RECORD)
        return fail_as_damaged(in);

    return check_records(in, FIRST_RECORD, in->size,
                         little_word(in->bytes + VERSION_PLACE) >= FIRST_WIDE_VERSION ? 8 : 4, 0);
}
