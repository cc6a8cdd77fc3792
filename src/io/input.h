/* A file that is being read: its bytes, its text, and where its errors and warnings go. */

#ifndef IO_INPUT_H
#define IO_INPUT_H

#include "core/arena.h"
#include "core/error.h"
#include "io/report.h"

#define PNG_MARK "\x89PNG"
#define SAVE_MARK "\x89SCREE"

enum {
    LARGEST_FILE = 1 << 30
};

typedef struct byte_span {
    const uint8_t *bytes;
    size_t size;
} byte_span;

static inline bool begins_with(byte_span span, const char *mark)
{
    return span.size >= strlen(mark) && memcmp(span.bytes, mark, strlen(mark)) == 0;
}

static inline uint32_t little_word(const uint8_t *bytes)
{
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

/* A copy in the arena, or NULL. A NUL follows it. */
void *copy_bytes(arena *memory, const void *bytes, size_t size);

/* A reader records its errors in `error` without the file's name, and with the line as the element. */
typedef struct input {
    const char *name;
    const uint8_t *bytes;
    size_t size;
    const char *text; /* set by input_decode_text */

    arena scratch;
    scree_report *report;
    scree_error error;
} input;

/* Call input_close whether or not this succeeds. */
scree_status input_open(input *in, scree_context *context, const scree_source *source, scree_report *report);

/* Unlike a pipe or a device, whose reading might never end. */
bool is_plain_file(const char *path);

/* Loads a file into `memory`. Gives no bytes unless it is a plain file that can be read. */
scree_status load_plain_file(scree_context *context, const char *path, arena *memory, byte_span *contents);

/* Frees the scratch memory. If `status` is a failure, gives its cause to the caller's `error`. */
scree_status input_close(input *in, scree_status status, scree_error *error);

/* Sets `text`, as decode_text makes it. */
scree_status input_decode_text(input *in);

/* The same, and the text takes the place of the bytes. */
scree_status input_replace_by_text(input *in);

/* The line of a place in `text`, counted from 1. It takes a walk from the start. */
int64_t input_line_at(const input *in, const char *place);

/* Fails with "expected ..., but found" whatever is at `place`. */
scree_status input_expected(input *in, int64_t line, const char *place, const char *wanted);

#endif
