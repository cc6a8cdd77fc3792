/* Reads a save word by word, and writes it again. */

#include "support/forgery.h"

#include "core/save.h"

typedef struct alteration {
    save_reader original;
    uint64_t word;
    uint32_t change;
} alteration;

static void write_altered(const void *source, save_writer *writer)
{
    const alteration *altered = source;
    save_reader reader = altered->original;

    for (uint64_t i = 0; reader.words_left > 0 && (altered->change != 0 || i < altered->word); i++)
        save_word(writer, load_word(&reader) + (i == altered->word ? altered->change : 0));
}

size_t forge_save(const void *save, size_t size, uint64_t word, uint32_t change, void *forged)
{
    alteration altered = {.word = word, .change = change};

    assert_ok(load_begin(save, size, &altered.original, NULL));
    return save_to_buffer((int32_t)altered.original.kind, write_altered, &altered, forged, size, NULL);
}
