/* Inflates through zlib, with a limit on how far a small file may swell. */

#include "io/gzip.h"

#define ZLIB_CONST
#include <zlib.h>

#define GZIP_MARK "\x1F\x8B"

enum {
    GZIP_WINDOW = 16 + MAX_WBITS, /* asks zlib for gzip's header and checksum */

    /* Levels shrink about 12 times. */
    ALWAYS_ALLOWED = 32 << 20,
    HIGHEST_RATIO = 100,
    USUAL_RATIO = 32,
};

typedef LIST_OF(uint8_t) byte_list;

static void *take_for_zlib(void *scratch, unsigned count, unsigned size)
{
    return arena_take(scratch, count, size);
}

static void leave_in_arena(void *scratch, void *memory)
{
    (void)scratch;
    (void)memory;
}

static uint64_t smaller(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

/* A file ends with its size, but that may be false, or only that of its last member. */
static uint64_t guess_size(const input *in)
{
    return in->size < 4 ? 0
                        : smaller(little_word(in->bytes + in->size - 4), USUAL_RATIO * (uint64_t)in->size);
}

static scree_status explain(input *in, const z_stream *stream, int outcome)
{
    if (outcome == Z_MEM_ERROR)
        return SCREE_OUT_OF_MEMORY;

    if (outcome == Z_BUF_ERROR)
        return FAIL(&in->error, SCREE_BAD_DATA, "the gzip file is cut short");

    return FAIL(&in->error, SCREE_BAD_DATA, "the gzip file is damaged: %s",
                stream->msg ? stream->msg : zError(outcome));
}

static scree_status inflate_members(input *in, z_stream *stream, uint64_t limit, byte_list *out)
{
    TRY(LIST_RESERVE(&in->scratch, out, smaller(guess_size(in), limit) + 1));

    for (;;) {
        TRY(LIST_RESERVE(&in->scratch, out, 1));
        stream->next_out = out->items + out->count;
        stream->avail_out = (unsigned)(smaller(out->capacity, limit + 1) - out->count);

        int outcome = inflate(stream, Z_NO_FLUSH);

        out->count = (uint32_t)(stream->next_out - out->items);

        if (out->count > limit)
            return SCREE_OUT_OF_RANGE;

        if (outcome == Z_STREAM_END) {
            if (!begins_with((byte_span){stream->next_in, stream->avail_in}, GZIP_MARK))
                return SCREE_OK;

            outcome = inflateReset(stream);
        }

        if (outcome != Z_OK)
            return explain(in, stream, outcome);
    }
}

static scree_status inflate_input(input *in, uint64_t limit, int window)
{
    byte_list out = {0};
    z_stream stream = {.next_in = in->bytes,
                       .avail_in = (unsigned)in->size,
                       .zalloc = take_for_zlib,
                       .zfree = leave_in_arena,
                       .opaque = &in->scratch};
    int outcome = inflateInit2(&stream, window);

    TRY(outcome == Z_OK ? inflate_members(in, &stream, limit, &out) : explain(in, &stream, outcome));
    in->bytes = out.items;
    in->size = out.count;
    return SCREE_OK;
}

scree_status input_inflate(input *in, uint64_t limit)
{
    return inflate_input(in, limit, GZIP_WINDOW);
}

scree_status input_inflate_zlib(input *in, uint64_t limit)
{
    return inflate_input(in, limit, MAX_WBITS);
}

scree_status input_unzip(input *in)
{
    if (!begins_with((byte_span){in->bytes, in->size}, GZIP_MARK))
        return SCREE_OK;

    uint64_t limit = smaller(ALWAYS_ALLOWED + HIGHEST_RATIO * (uint64_t)in->size, LARGEST_FILE);
    scree_status status = input_inflate(in, limit);

    if (status == SCREE_OUT_OF_RANGE)
        return FAIL(&in->error, status, "the gzip file swells beyond the limit of %u MiB for one of its size",
                    (uint32_t)(limit >> 20));

    return status;
}
