/* Loads a source into memory, and turns bytes into text. */

#include "io/input.h"

#include "core/context.h"
#include "core/unicode.h"
#include "io/text.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>

enum {
    FIRST_READ_SIZE = 4096
};

void *copy_bytes(arena *memory, const void *bytes, size_t size)
{
    char *copy = ARENA_ARRAY(memory, char, (uint64_t)size + 1);

    if (!copy)
        return NULL;

    copy[size] = '\0';
    return size > 0 ? memcpy(copy, bytes, size) : copy;
}

static scree_status fail_to_read(input *in)
{
    return FAIL(&in->error, SCREE_FILE_ERROR, "cannot read the file: %s", strerror(errno));
}

static scree_status fail_as_too_large(input *in)
{
    return FAIL(&in->error, SCREE_OUT_OF_RANGE, "the file is larger than the limit of 1 GiB");
}

/* Reads to the end, since a pipe cannot tell its size beforehand. */
static scree_status read_stream(input *in, FILE *file)
{
    long known_size = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : 0;
    LIST_OF(uint8_t) bytes = {0};

    (void)fseek(file, 0, SEEK_SET);
    clearerr(file);

    do {
        bool knows_rest = bytes.count > 0 && known_size > (long)bytes.count;

        if (bytes.count > LARGEST_FILE || (knows_rest && known_size > LARGEST_FILE))
            return fail_as_too_large(in);

        uint32_t wanted = knows_rest ? (uint32_t)known_size - bytes.count + 1 : FIRST_READ_SIZE;

        TRY(LIST_RESERVE(&in->scratch, &bytes, wanted));
        bytes.count += (uint32_t)fread(bytes.items + bytes.count, 1, wanted, file);
    } while (!feof(file) && !ferror(file));

    in->bytes = bytes.items;
    in->size = bytes.count;
    return ferror(file) ? fail_to_read(in) : SCREE_OK;
}

scree_status input_open(input *in, scree_context *context, const scree_source *source, scree_report *report)
{
    *in = (input){
        .name = source->path ? source->path : "(memory)",
        .bytes = source->data,
        .size = source->size,
        .scratch = {.memory = context->memory},
        .report = report,
    };

    if (source->data)
        return source->size > LARGEST_FILE ? fail_as_too_large(in) : SCREE_OK;

    if (!source->path)
        return FAIL(&in->error, SCREE_INVALID_ARGUMENT, "the source has neither a path nor data");

    FILE *file = fopen(source->path, "rb");
    if (!file)
        return fail_to_read(in);

    scree_status status = read_stream(in, file);
    (void)fclose(file);
    return status;
}

scree_status input_close(input *in, scree_status status, scree_error *error)
{
    arena_destroy(&in->scratch);

    if (error_explain(&in->error, status) == SCREE_OK)
        return SCREE_OK;

    return report_error(error, in->name, in->error.element, &in->error);
}

bool is_plain_file(const char *path)
{
    struct stat facts;

    return stat(path, &facts) == 0 && (facts.st_mode & S_IFMT) == S_IFREG;
}

scree_status load_plain_file(scree_context *context, const char *path, arena *memory, byte_span *contents)
{
    *contents = (byte_span){0};

    if (!is_plain_file(path))
        return SCREE_OK;

    input file;
    scree_status status = input_open(&file, context, &(scree_source){.path = path}, NULL);

    if (status == SCREE_OK) {
        *contents = (byte_span){copy_bytes(memory, file.bytes, file.size), file.size};
        status = contents->bytes ? SCREE_OK : SCREE_OUT_OF_MEMORY;
    }

    input_close(&file, SCREE_OK, NULL);
    return status == SCREE_OUT_OF_MEMORY ? status : SCREE_OK;
}

scree_status input_decode_text(input *in)
{
    if (is_utf16(in->bytes, in->size) && in->size % 2 != 0 && in->bytes[in->size - 1] != END_OF_TEXT)
        return FAIL(&in->error, SCREE_BAD_DATA, "the file ends in the middle of a UTF-16 character");

    char *text = ARENA_ARRAY(&in->scratch, char, decoded_room(in->bytes, in->size));
    TRY_MEMORY(text);

    size_t length = decode_text(in->bytes, in->size, text);

    if (strlen(text) < length)
        return FAIL(&in->error, SCREE_BAD_DATA,
                    "the file is not text, nor a binary format that scree reads (byte %zu is zero)",
                    strlen(text));

    in->text = text;
    return SCREE_OK;
}

scree_status input_replace_by_text(input *in)
{
    TRY(input_decode_text(in));
    in->bytes = (const uint8_t *)in->text;
    in->size = strlen(in->text);
    return SCREE_OK;
}

int64_t input_line_at(const input *in, const char *place)
{
    int64_t line = 1;

    for (const char *at = in->text; at < place; at++)
        line += *at == '\n' && at[1] != '\0';

    return line;
}

scree_status input_expected(input *in, int64_t line, const char *place, const char *wanted)
{
    text_span found = token_at(skip_space(place));

    if (found.length == 0)
        return FAIL_AT(&in->error, SCREE_BAD_DATA, line, "expected %s, but nothing follows", wanted);

    return FAIL_AT(&in->error, SCREE_BAD_DATA, line, "expected %s, but found `%.*s`", wanted, QUOTE(found));
}
