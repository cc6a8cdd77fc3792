/* Checks a PLY, in text or binary, and copies it in one plain layout: little-endian floats for the known
   properties of each vertex, and then a list of indices for each face. */

#include "io/model/ply.h"

#include <float.h>

#define PADDING 0x41414141U

static double decode_number(const number_type *type, uint64_t bits)
{
    double range = ldexp(1, 8 * (int)type->size);
    double wide;
    float single;

    if (!type->is_real)
        return type->is_signed && (double)bits >= range / 2 ? (double)bits - range : (double)bits;

    memcpy(&wide, &bits, sizeof wide);
    memcpy(&single, &(uint32_t){(uint32_t)bits}, sizeof single);
    return type->size == sizeof single ? single : wide;
}

/* A word that is no number gives NaN, which matters only in a position or an index. */
static scree_status read_value(ply_check *ply, const number_type *type, double *value)
{
    input *in = ply->in;
    uint64_t bits = 0;

    if (ply->is_text) {
        text_span token = next_word(&ply->copy->line);
        const char *end = token.start;

        if (!scan_number(&end, value) || end != token.start + token.length)
            *value = NAN;

        return token.length > 0 ? SCREE_OK : expected(ply, token, "as many numbers as the header says");
    }

    if (in->size - ply->next_byte < type->size)
        return FAIL(&in->error, SCREE_BAD_DATA, "the file is cut short");

    for (uint32_t i = 0; i < type->size; i++)
        bits |= (uint64_t)in->bytes[ply->next_byte++] << 8 * (ply->is_big_endian ? type->size - 1 - i : i);

    *value = decode_number(type, bits);
    return SCREE_OK;
}

static int64_t current_line(const ply_check *ply)
{
    return ply->is_text ? ply->copy->line.number : NO_ELEMENT;
}

static scree_status read_list(ply_check *ply, const property *field, uint32_t item)
{
    input *in = ply->in;
    double count, index;

    TRY(read_value(ply, field->count_type, &count));

    if (!is_count(count, LONGEST_FACE + 1) || (count == 0 && field->slot == CORNERS))
        return FAIL_AT(&in->error, SCREE_BAD_DATA, current_line(ply), "a list cannot have the length %.10g",
                       count);

    if (field->slot == CORNERS)
        TRY(LIST_PUSH(&in->scratch, &ply->faces, (uint32_t)count));

    for (uint32_t i = 0; i < (uint32_t)count; i++) {
        TRY(read_value(ply, field->type, &index));

        if (field->slot != CORNERS)
            continue;

        if (!is_count(index, ply->vertex_count))
            return FAIL_AT(&in->error, SCREE_BAD_DATA, current_line(ply),
                           "the index %.10g of face %u is out of range, as the file has %u vertices", index,
                           item, ply->vertex_count);

        TRY(LIST_PUSH(&in->scratch, &ply->faces, (uint32_t)index));
    }

    return SCREE_OK;
}

static scree_status put_word(rewrite *copy, uint32_t word)
{
    const uint8_t bytes[] = {(uint8_t)word, (uint8_t)(word >> 8), (uint8_t)(word >> 16),
                             (uint8_t)(word >> 24)};

    return put_span(copy, (text_span){(const char *)bytes, sizeof bytes});
}

static scree_status write_vertex(ply_check *ply, const double *values, uint32_t item)
{
    TRY(put_word(ply->copy, PADDING));

    for (int slot = 0; slot < SLOT_COUNT; slot++) {
        uint32_t word;

        if (slot < 3 && !(fabs(values[slot]) <= FLT_MAX))
            return FAIL_AT(&ply->in->error, SCREE_BAD_DATA, current_line(ply),
                           "the position of vertex %u is not a finite number", item);

        memcpy(&word,
               &(float){(float)(slot < 3 ? shift_coordinate(ply->copy, slot, values[slot]) : values[slot])},
               sizeof word);

        if (ply->has_slot[slot])
            TRY(put_word(ply->copy, word));
    }

    return SCREE_OK;
}

static scree_status copy_item(ply_check *ply, const element *group, uint32_t item)
{
    double values[SLOT_COUNT] = {0}, value;

    for (uint32_t i = 0; i < group->properties.count; i++) {
        const property *field = &group->properties.items[i];

        if (field->count_type) {
            TRY(read_list(ply, field, item));
            continue;
        }

        TRY(read_value(ply, field->type, &value));

        if (field->slot >= FIRST_COLOR && !field->type->is_real)
            value /= field->type->size == 2 ? UINT16_MAX : UINT8_MAX;

        if (field->slot != UNUSED)
            values[field->slot] = value;
    }

    return group->is_vertex ? write_vertex(ply, values, item) : SCREE_OK;
}

/* The size of the header if the rest of the file is binary, and otherwise 0. */
static size_t binary_header_size(const input *in)
{
    bool is_binary = false;

    for (size_t at = 0; at < in->size;) {
        const uint8_t *end = memchr(in->bytes + at, '\n', in->size - at);
        text_span line = {(const char *)in->bytes + at,
                          end ? (size_t)(end - in->bytes) + 1 - at : in->size - at};

        at += line.length;
        is_binary |= span_starts_with(span_trim(line), "format binary");

        if (span_is(span_trim(line), "end_header"))
            return is_binary ? at : 0;
    }

    return 0;
}

static scree_status copy_ply(rewrite *copy)
{
    ply_check ply = {.copy = copy, .in = copy->in, .next_byte = binary_header_size(copy->in)};

    ply.is_text = ply.next_byte == 0;
    TRY(read_ply_header(&ply));

    if (!ply.has_slot[0] || !ply.has_slot[1] || !ply.has_slot[2] || !ply.has_slot[CORNERS] ||
        ply.face_count == 0)
        return FAIL(&ply.in->error, SCREE_BAD_DATA, "the file has no triangles");

    TRY(write_ply_header(&ply));

    for (const element *group = ply.elements.items; group != LIST_END(&ply.elements); group++)
        for (uint32_t item = 0; item < group->count && group->properties.count > 0; item++)
            TRY(copy_item(&ply, group, item));

    for (uint32_t i = 0; i < ply.faces.count; i++)
        TRY(put_word(copy, ply.faces.items[i]));

    return SCREE_OK;
}

scree_status check_ply(model_reader *from)
{
    input *in = from->in;
    size_t header_size = binary_header_size(in);

    if (header_size > 0)
        TRY_MEMORY(in->text = copy_bytes(&in->scratch, in->bytes, header_size));
    else
        TRY(input_decode_text(in));

    return rewrite_file(from, copy_ply);
}
