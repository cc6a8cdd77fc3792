#include "fuzz/support/save_bytes.h"

#include "core/compiler.h"
#include "core/save.h"

#include <float.h>

static void copy_words(const void *source, save_writer *writer)
{
    for (save_reader words = *(const save_reader *)source; words.words_left > 0;)
        save_word(writer, load_word(&words));
}

void seal_saves(uint8_t *bytes, size_t size)
{
    for (size_t word = size / sizeof(uint32_t); word-- > 0;) {
        uint8_t *save = bytes + word * sizeof(uint32_t);
        size_t room = size - word * sizeof(uint32_t);
        uint32_t kind = save_claimed_kind(save, room);

        if (kind == 0)
            continue;

        save_reader words = {.next = save + SAVE_HEADER_SIZE,
                             .words_left = (room - SAVE_HEADER_SIZE) / sizeof(uint32_t)};
        uint64_t claimed =
            load_long(&(save_reader){.next = words.next - 2 * sizeof claimed, .words_left = 2});

        if (word > 0 && claimed < words.words_left)
            words.words_left = claimed;

        save_to_buffer((int32_t)kind, copy_words, &words, save, room, NULL);
    }
}

static uint32_t other_integer(uint32_t value, random_stream *random)
{
    const uint32_t others[] = {0,   1,     value + 1, value - 1, value * 2, 0U - value, 255,
                               256, 65536, 1U << 24,  1U << 30,  INT32_MAX, 1U << 31,   UINT32_MAX};

    return others[random_below(random, COUNT_OF(others))];
}

/* Finite if the value is, since every loader refuses the rest at once. */
static double other_real(double value, double least, double most, random_stream *random)
{
    const double others[] = {0,    1,     value + 1, value / 2, value * (1 - 0x1p-23), 1e-9, 1e9, 1e18,
                             1e30, least, most / 4,  most};
    double other = others[random_below(random, COUNT_OF(others))];

    return random_below(random, 4) == 0 ? -other : other;
}

bool alter_saved_number(uint8_t *bytes, size_t size, random_stream *random)
{
    if (size < SAVE_HEADER_SIZE + sizeof(double))
        return false;

    uint32_t last_word = (uint32_t)((size - SAVE_HEADER_SIZE - sizeof(double)) / sizeof(uint32_t));
    uint8_t *place = bytes + SAVE_HEADER_SIZE + sizeof(uint32_t) * random_below(random, last_word + 1);
    save_reader reader = {.next = place, .words_left = 2};
    save_writer writer = {.bytes = place};
    uint32_t kind = random_below(random, 3);

    if (kind == 0)
        save_word(&writer, other_integer(load_word(&reader), random));
    else if (kind == 1)
        save_float(&writer, (float)other_real(load_float(&reader), FLT_TRUE_MIN, FLT_MAX, random));
    else
        save_double(&writer, other_real(load_double(&reader), DBL_TRUE_MIN, DBL_MAX, random));

    return true;
}
