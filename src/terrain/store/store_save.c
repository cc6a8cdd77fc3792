/* Saving and loading the edited bricks. docs/formats/scree.md has the format. */

#include "terrain/store/store.h"

enum {
    FLAG_PARTLY_EDITED = 1,
    FLAG_SEVERAL_VALUES = 2,
    FLAG_SEVERAL_MATERIALS = 4,
    KNOWN_FLAGS = 7,
};

/* Bytes on their way into words or out of them, lowest first. */
typedef struct byte_stream {
    uint32_t word, count;
} byte_stream;

static void save_byte(save_writer *writer, byte_stream *stream, uint8_t byte)
{
    stream->word |= (uint32_t)byte << (8 * stream->count++);

    if (stream->count == sizeof stream->word) {
        save_word(writer, stream->word);
        *stream = (byte_stream){0};
    }
}

static uint8_t load_byte(save_reader *reader, byte_stream *stream)
{
    if (stream->count % sizeof stream->word == 0)
        *stream = (byte_stream){.word = load_word(reader)};

    return (uint8_t)(stream->word >> (8 * stream->count++));
}

static bool is_edited(const uint8_t edited[BRICK_ROWS], uint32_t sample)
{
    return edited[sample / BRICK_SIDE] >> (sample % BRICK_SIDE) & 1;
}

static uint32_t flags_of(const sample_brick *brick)
{
    uint8_t in_all_rows = WHOLE_BRICK_ROW;

    for (int row = 0; row < BRICK_ROWS; row++)
        in_all_rows &= brick->edited[row];

    return (in_all_rows != WHOLE_BRICK_ROW ? FLAG_PARTLY_EDITED : 0U) |
           (brick->has_several_values ? FLAG_SEVERAL_VALUES : 0U) |
           (brick->has_several_materials ? FLAG_SEVERAL_MATERIALS : 0U);
}

static void save_brick(void *user, const int32_t corner[3], const sample_brick *brick)
{
    save_writer *writer = user;
    uint32_t flags = flags_of(brick);
    byte_stream stream = {0};

    for (int axis = 0; axis < 3; axis++)
        save_word(writer, (uint32_t)corner[axis]);

    save_word(writer, flags | (uint32_t)brick->material << 8 | (uint32_t)(uint16_t)brick->value << 16);

    for (int row = 0; (flags & FLAG_PARTLY_EDITED) && row < BRICK_ROWS; row++)
        save_byte(writer, &stream, brick->edited[row]);

    for (uint32_t i = 0; (flags & ~(uint32_t)FLAG_PARTLY_EDITED) && i < BRICK_SAMPLES; i++) {
        uint16_t value =
            (uint16_t)(brick->has_several_values ? brick_row_values(brick, i / BRICK_SIDE)[i % BRICK_SIDE]
                                                 : brick->value);

        if (!is_edited(brick->edited, i))
            continue;

        if (brick->has_several_values) {
            save_byte(writer, &stream, (uint8_t)value);
            save_byte(writer, &stream, (uint8_t)(value >> 8));
        }

        if (brick->has_several_materials && value > OPEN_AIR)
            save_byte(writer, &stream, brick_materials(brick)[i]);
    }

    if (stream.count > 0)
        save_word(writer, stream.word);
}

static void count_brick(void *user, const int32_t corner[3], const sample_brick *brick)
{
    (void)corner;
    (void)brick;
    ++*(uint64_t *)user;
}

void store_save(const store *edits, save_writer *writer)
{
    uint64_t count = 0;

    store_visit_bricks(edits, count_brick, &count);
    save_long(writer, count);
    store_visit_bricks(edits, save_brick, writer);
}

static scree_status load_samples(save_reader *reader, uint32_t material_count, open_brick *open,
                                 uint32_t *count)
{
    uint32_t head = load_word(reader), flags = head & UINT8_MAX;
    byte_stream stream = {0};

    brick_unpack(NULL, open);
    *count = 0;

    for (int row = 0; row < BRICK_ROWS; row++)
        open->edited[row] = flags & FLAG_PARTLY_EDITED ? load_byte(reader, &stream) : WHOLE_BRICK_ROW;

    for (uint32_t i = 0; i < BRICK_SAMPLES; i++) {
        uint32_t value = head >> 16;

        if (!is_edited(open->edited, i))
            continue;

        if (flags & FLAG_SEVERAL_VALUES) {
            value = load_byte(reader, &stream);
            value |= (uint32_t)load_byte(reader, &stream) << 8;
        }

        open->values[i] = (int16_t)value;
        ++*count;

        if (open->values[i] >= 0)
            continue;

        open->materials[i] =
            flags & FLAG_SEVERAL_MATERIALS ? load_byte(reader, &stream) : (uint8_t)(head >> 8);

        if (open->materials[i] >= material_count)
            return SCREE_BAD_DATA;
    }

    return flags > KNOWN_FLAGS || reader->overrun ? SCREE_BAD_DATA : SCREE_OK;
}

/* Forgets the edited samples outside a box. Says how many are left. */
static uint32_t crop_brick(open_brick *open, const int32_t corner[3], const cell_box *box)
{
    uint32_t count = 0;

    for (uint32_t i = 0; i < BRICK_SAMPLES; i++) {
        int32_t x = corner[0] + (int32_t)(i % BRICK_SIDE),
                y = corner[1] + (int32_t)(i / BRICK_SIDE % BRICK_SIDE),
                z = corner[2] + (int32_t)(i / BRICK_ROWS);

        if (cell_boxes_meet(&(cell_box){{x, y, z}, {x, y, z}}, box)) {
            count += is_edited(open->edited, i);
        } else {
            open->edited[i / BRICK_SIDE] &= (uint8_t) ~(1U << (i % BRICK_SIDE));
            open->values[i] = 0;
        }
    }

    return count;
}

scree_status store_load(store **edits, heap *memory, save_reader *reader, const store_limits *limits)
{
    for (uint64_t left = load_long(reader); left > 0; left--) {
        int32_t corner[3];
        open_brick open;
        uint32_t count;

        for (int axis = 0; axis < 3; axis++) {
            corner[axis] = (int32_t)load_word(reader);

            if (corner[axis] % BRICK_SIDE != 0 || corner[axis] < -SCREE_TERRAIN_LIMIT ||
                corner[axis] >= SCREE_TERRAIN_LIMIT)
                return SCREE_BAD_DATA;
        }

        TRY(load_samples(reader, limits->material_count, &open, &count));

        if (count == 0 || crop_brick(&open, corner, &limits->allowed) != count || store_find(*edits, corner))
            return SCREE_BAD_DATA;

        if (crop_brick(&open, corner, &limits->kept) > 0)
            TRY(store_put(edits, memory, corner, &open));
    }

    return SCREE_OK;
}
