/* Each member has a bit that says whether it differs. If so its differences follow, with their signs in their
   lowest bits, after the one width that holds them all. */

#include "rules/protocol/snapshot/records.h"

#include <math.h>
#include <string.h>

enum {
    WIDTH_BITS = 5
};

static double steps_in_unit(const record_layout *layout, const record_member *member)
{
    return (double)(1U << (layout->is_fine ? member->fine_precision : member->precision));
}

static double load(member_type type, const void *place, uint32_t index)
{
    int32_t whole;

    switch (type) {
    case MEMBER_FLAG:
        return ((const bool *)place)[index];
    case MEMBER_BYTE:
        return ((const uint8_t *)place)[index];
    case MEMBER_WHOLE:
        memcpy(&whole, (const int32_t *)place + index, sizeof whole);
        return whole;
    case MEMBER_WIDE:
        return (int32_t)(uint32_t)(*(const uint64_t *)place >> (32 * index));
    case MEMBER_FLOAT:
        return ((const float *)place)[index];
    default:
        return ((const double *)place)[index];
    }
}

static void store(member_type type, void *place, uint32_t index, int32_t number, double step)
{
    switch (type) {
    case MEMBER_FLAG:
        ((bool *)place)[index] = number != 0;
        break;
    case MEMBER_BYTE:
        ((uint8_t *)place)[index] = (uint8_t)number;
        break;
    case MEMBER_WHOLE:
        memcpy((int32_t *)place + index, &number, sizeof number);
        break;
    case MEMBER_WIDE:
        *(uint64_t *)place = (index ? *(uint64_t *)place : 0) | (uint64_t)(uint32_t)number << (32 * index);
        break;
    case MEMBER_FLOAT:
        ((float *)place)[index] = (float)(number * step);
        break;
    default:
        ((double *)place)[index] = number * step;
    }
}

static double within_range(const record_member *member, double value)
{
    if (value >= member->least)
        return value < member->most ? value : member->most;

    return isnan(value) ? 0 : member->least;
}

void quantise(const record_layout *layout, const void *source, int32_t *numbers)
{
    for (uint32_t m = 0; m < layout->member_count; m++) {
        const record_member *member = &layout->members[m];
        const void *place = (const char *)source + member->offset;
        double scale = steps_in_unit(layout, member);

        for (uint32_t i = 0; i < member->count; i++) {
            double steps = within_range(member, load(member->type, place, i)) * scale;

            *numbers++ = (int32_t)(steps + copysign(0.5, steps));
        }
    }
}

void dequantise(const record_layout *layout, const int32_t *numbers, void *target)
{
    for (uint32_t m = 0; m < layout->member_count; m++) {
        const record_member *member = &layout->members[m];
        double step = 1 / steps_in_unit(layout, member);

        for (uint32_t i = 0; i < member->count; i++)
            store(member->type, (char *)target + member->offset, i, *numbers++, step);
    }
}

/* 0, -1, 1, -2 ... become 0, 1, 2, 3 ... Differences wrap, so that any number can follow any other. */
static uint32_t folded_difference(int32_t number, int32_t expected)
{
    uint32_t difference = (uint32_t)number - (uint32_t)expected;

    return (difference << 1) ^ (0U - (difference >> 31));
}

static int32_t with_folded_difference(int32_t expected, uint32_t folded)
{
    return (int32_t)((uint32_t)expected + ((folded >> 1) ^ (0U - (folded & 1))));
}

static uint32_t put_width(bit_writer *out, uint32_t bits)
{
    uint32_t width = 1;

    while (bits >>= 1)
        width++;

    put_bits(out, width - 1, WIDTH_BITS);
    return width;
}

static uint32_t take_width(bit_reader *in)
{
    return (uint32_t)take_bits(in, WIDTH_BITS) + 1;
}

void put_number(bit_writer *out, uint32_t number)
{
    put_bits(out, number, put_width(out, number));
}

uint32_t take_number(bit_reader *in)
{
    return (uint32_t)take_bits(in, take_width(in));
}

static void put_member(bit_writer *out, const record_member *member, const int32_t *numbers,
                       const int32_t *expected)
{
    uint32_t differences[MOST_NUMBERS_IN_MEMBER], all_bits = 0;

    for (uint32_t i = 0; i < member->count; i++) {
        differences[i] = folded_difference(numbers[i], expected[i]);
        all_bits |= differences[i];
    }

    put_bits(out, all_bits != 0, 1);

    /* A flag can differ in one way only. */
    if (all_bits == 0 || member->type == MEMBER_FLAG)
        return;

    uint32_t width = put_width(out, all_bits);

    for (uint32_t i = 0; i < member->count; i++)
        put_bits(out, differences[i], width);
}

static bool take_member(bit_reader *in, const record_member *member, double scale, int32_t *numbers)
{
    if (!take_bits(in, 1))
        return true;

    if (member->type == MEMBER_FLAG) {
        numbers[0] = !numbers[0];
        return true;
    }

    uint32_t width = take_width(in);

    for (uint32_t i = 0; i < member->count; i++) {
        numbers[i] = with_folded_difference(numbers[i], (uint32_t)take_bits(in, width));

        if (numbers[i] < member->least * scale || numbers[i] > member->most * scale)
            return false;
    }

    return true;
}

static size_t record_size(const record_layout *layout)
{
    size_t count = 0;

    for (uint32_t m = 0; m < layout->member_count; m++)
        count += layout->members[m].count;

    return count * sizeof(int32_t);
}

void put_record(bit_writer *out, const record_layout *layout, const int32_t *numbers, const int32_t *expected)
{
    bool differs = memcmp(numbers, expected, record_size(layout)) != 0;

    put_bits(out, differs, 1);

    for (uint32_t m = 0; differs && m < layout->member_count; m++) {
        put_member(out, &layout->members[m], numbers, expected);
        numbers += layout->members[m].count;
        expected += layout->members[m].count;
    }
}

bool take_record(bit_reader *in, const record_layout *layout, int32_t *numbers)
{
    if (!take_bits(in, 1))
        return true;

    for (uint32_t m = 0; m < layout->member_count; m++) {
        const record_member *member = &layout->members[m];

        if (!take_member(in, member, steps_in_unit(layout, member), numbers))
            return false;

        numbers += member->count;
    }

    return true;
}
