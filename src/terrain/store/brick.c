/* Packing bricks, and laying them over blocks. */

#include "terrain/store/brick.h"

static const int16_t LANE_BITS[BRICK_SIDE] = {1, 2, 4, 8, 16, 32, 64, 128};

static const int16_t AIR_ROW[BRICK_SIDE] = {OPEN_AIR, OPEN_AIR, OPEN_AIR, OPEN_AIR,
                                            OPEN_AIR, OPEN_AIR, OPEN_AIR, OPEN_AIR};
static const int16_t SOLID_ROW[BRICK_SIDE] = {DEEP_SOLID, DEEP_SOLID, DEEP_SOLID, DEEP_SOLID,
                                              DEEP_SOLID, DEEP_SOLID, DEEP_SOLID, DEEP_SOLID};

const int16_t *brick_row_values(const sample_brick *brick, uint32_t row)
{
    uint64_t bit = (uint64_t)1 << row;

    if (brick->stored_rows & bit)
        return brick->values + set_bit_count(brick->stored_rows & (bit - 1)) * BRICK_SIDE;

    return brick->solid_rows & bit ? SOLID_ROW : AIR_ROW;
}

/* Replaces those of a row's values that have their bit set. */
static inline void blend_row(int16_t *row, const int16_t *values, uint8_t bits)
{
    int16_t old[BRICK_SIDE], wanted[BRICK_SIDE];

    memcpy(old, row, sizeof old);
    memcpy(wanted, values, sizeof wanted);

    KEEP_LOOP
    for (int x = 0; x < BRICK_SIDE; x++)
        old[x] = (int16_t)(old[x] ^ ((old[x] ^ wanted[x]) & ((bits & LANE_BITS[x]) ? -1 : 0)));

    memcpy(row, old, sizeof old);
}

/* The same for the materials of a row whose values are a brick's, where those are solid. */
static inline void blend_materials(uint8_t *row, const uint8_t *materials, const int16_t *values,
                                   uint8_t bits)
{
    uint8_t old[BRICK_SIDE], wanted[BRICK_SIDE];

    memcpy(old, row, sizeof old);
    memcpy(wanted, materials, sizeof wanted);

    KEEP_LOOP
    for (int x = 0; x < BRICK_SIDE; x++) {
        int is_taken = ((bits & LANE_BITS[x]) != 0) & (values[x] < 0);
        old[x] = (uint8_t)(old[x] ^ ((old[x] ^ wanted[x]) & -is_taken));
    }

    memcpy(row, old, sizeof old);
}

static void fill_row(int16_t row[BRICK_SIDE], int16_t value)
{
    for (int x = 0; x < BRICK_SIDE; x++)
        row[x] = value;
}

void brick_unpack(const sample_brick *brick, open_brick *open)
{
    if (!brick) {
        memset(open, 0, sizeof *open);
        return;
    }

    memcpy(open->edited, brick->edited, sizeof open->edited);

    if (brick->has_several_materials)
        memcpy(open->materials, brick_materials(brick), sizeof open->materials);
    else
        memset(open->materials, brick->material, sizeof open->materials);

    int16_t uniform[BRICK_SIDE];

    fill_row(uniform, brick->value);
    memset(open->values, 0, sizeof open->values);

    for (uint32_t row = 0; row < BRICK_ROWS; row++)
        blend_row(open->values + row * BRICK_SIDE,
                  brick->has_several_values ? brick_row_values(brick, row) : uniform, brick->edited[row]);
}

static void describe_values(const open_brick *open, sample_brick *brick)
{
    uint32_t first = 0;

    while (open->edited[first] == 0)
        first++;

    int16_t value = open->values[first * BRICK_SIDE + lowest_bit(open->edited[first])], uniform[BRICK_SIDE];

    fill_row(uniform, value);

    for (uint32_t row = first; row < BRICK_ROWS && !brick->has_several_values; row++) {
        int16_t expected[BRICK_SIDE] = {0};

        blend_row(expected, uniform, open->edited[row]);
        brick->has_several_values = memcmp(expected, open->values + row * BRICK_SIDE, sizeof expected) != 0;
    }

    brick->value = brick->has_several_values ? 0 : value;
}

static void choose_stored_rows(const open_brick *open, sample_brick *brick)
{
    for (uint32_t row = 0; brick->has_several_values && row < BRICK_ROWS; row++) {
        const int16_t *values = open->values + row * BRICK_SIDE;
        bool is_solid = memcmp(values, SOLID_ROW, sizeof SOLID_ROW) == 0;
        bool is_air = memcmp(values, AIR_ROW, sizeof AIR_ROW) == 0;

        brick->solid_rows |= (uint64_t)is_solid << row;
        brick->stored_rows |= (uint64_t)(!is_solid & !is_air & (open->edited[row] != 0)) << row;
    }
}

static void describe_materials(const open_brick *open, sample_brick *brick)
{
    uint8_t in_any = 0, in_all = UINT8_MAX; /* bits of the solid samples' materials */

    for (int i = 0; i < BRICK_SAMPLES; i++) {
        uint8_t solid = open->values[i] < 0 ? UINT8_MAX : 0;

        in_any |= open->materials[i] & solid;
        in_all &= open->materials[i] | (uint8_t)~solid;
    }

    brick->has_solid = in_all <= in_any;
    brick->has_several_materials = in_all < in_any;
    brick->material = brick->has_several_materials ? 0 : in_any;
}

sample_brick *brick_pack(const open_brick *open, heap *memory)
{
    sample_brick head = {0};

    describe_values(open, &head);
    choose_stored_rows(open, &head);
    describe_materials(open, &head);

    sample_brick *brick = heap_allocate(memory, 1, brick_bytes(&head));
    if (!brick)
        return NULL;

    *brick = head;
    shared_store(&brick->references, 1);
    memcpy(brick->edited, open->edited, sizeof brick->edited);

    int16_t *end = brick->values;

    for (uint64_t rows = brick->stored_rows; rows != 0; rows &= rows - 1, end += BRICK_SIDE)
        memcpy(end, open->values + lowest_bit(rows) * BRICK_SIDE, BRICK_SIDE * sizeof(int16_t));

    if (brick->has_several_materials)
        memcpy(end, open->materials, BRICK_SAMPLES);

    return brick;
}

void brick_release(sample_brick *brick)
{
    if (brick && shared_drop(&brick->references))
        heap_free(brick);
}

/* The points that a brick and a block share. */
typedef struct shared_points {
    uint32_t first[3], last[3]; /* in the brick */
    uint32_t start[3];          /* the first, in the block */
    uint32_t row_bits;
} shared_points;

static shared_points find_shared_points(const int32_t corner[3], const sample_block *block)
{
    int64_t step = (int64_t)1 << block->level;
    shared_points shared = {0};

    for (int axis = 0; axis < 3; axis++) {
        int64_t offset = (int64_t)corner[axis] - block->origin[axis];
        int64_t start = offset > 0 ? (offset + step - 1) >> block->level : 0;
        int64_t last = (block->size[axis] - 1) * step - offset;

        shared.start[axis] = (uint32_t)start;
        shared.first[axis] = (uint32_t)(start * step - offset);
        shared.last[axis] = last < BRICK_SIDE ? (uint32_t)last : BRICK_SIDE - 1;
    }

    for (int64_t x = shared.first[0]; x <= shared.last[0]; x += step)
        shared.row_bits |= 1U << x;

    return shared;
}

/* A saturated value says only that the surface is far. If it has the field's sign, the field knows better. If
   not, it is made as large as the field's values around it, or else vertices would huddle by it and the edit
   would shrink. */
static inline int16_t value_at_level(int16_t edited, int16_t unedited, uint32_t level)
{
    int16_t shifted = (int16_t)floor_shift(edited, level), mirrored = (int16_t)~unedited;

    if (level == 0 || (edited != DEEP_SOLID && edited != OPEN_AIR))
        return shifted;

    if ((edited < 0) == (unedited < 0))
        return unedited;

    return (mirrored < shifted) == (edited < 0) ? mirrored : shifted;
}

/* One row of a brick. */
typedef struct brick_row {
    const int16_t *values;
    const uint8_t *materials; /* NULL if the block has the right ones already */
    uint32_t bits;            /* those that are edited, and points of the block */
} brick_row;

static inline void overlay_row(brick_row row, const shared_points *shared, sample_block *block, size_t start)
{
    /* A row that sticks out of the block's is blended whole too. What it covers there is left as it is. */
    if (block->level == 0 && start >= shared->first[0]) {
        start -= shared->first[0];
        blend_row(block->values + start, row.values, (uint8_t)row.bits);

        if (row.materials)
            blend_materials(block->materials + start, row.materials, row.values, (uint8_t)row.bits);

        return;
    }

    for (uint32_t level = block->level; row.bits; row.bits &= row.bits - 1) {
        uint32_t x = lowest_bit(row.bits);
        size_t index = start + ((x - shared->first[0]) >> level);

        block->values[index] = value_at_level(row.values[x], block->values[index], level);

        if (row.materials && row.values[x] < 0)
            block->materials[index] = row.materials[x];
    }
}

/* A bit for each of eight bytes that has one of the given bits. The product gathers their highest bits. */
static inline uint64_t bytes_with_any(const uint8_t bytes[8], uint32_t bits)
{
    const uint64_t ones = 0x0101010101010101U, low_bits = 0x7F * ones;
    uint64_t word = (uint64_t)bytes[0] | (uint64_t)bytes[1] << 8 | (uint64_t)bytes[2] << 16 |
                    (uint64_t)bytes[3] << 24 | (uint64_t)bytes[4] << 32 | (uint64_t)bytes[5] << 40 |
                    (uint64_t)bytes[6] << 48 | (uint64_t)bytes[7] << 56;

    word &= bits * ones;
    return ((((word & low_bits) + low_bits) | word) & ~low_bits) * 0x0002040810204081U >> 56;
}

/* A bit for each row that has an edited sample among the shared points. */
static uint64_t rows_to_overlay(const sample_brick *brick, const shared_points *shared, uint32_t step)
{
    uint64_t in_a_slice = 0, rows = 0;

    for (uint32_t y = shared->first[1]; y <= shared->last[1]; y += step)
        in_a_slice |= 1U << y;

    for (uint32_t z = shared->first[2]; z <= shared->last[2]; z += step)
        rows |= (bytes_with_any(brick->edited + z * BRICK_SIDE, shared->row_bits) & in_a_slice)
                << z * BRICK_SIDE;

    return rows;
}

void brick_overlay(const sample_brick *brick, const int32_t corner[3], sample_block *block)
{
    const shared_points shared = find_shared_points(corner, block);
    const uint32_t level = block->level;
    bool sets_materials = brick->has_solid && (brick->has_several_materials || block->has_several_materials ||
                                               brick->material != block->material);
    int16_t uniform_values[BRICK_SIDE];
    uint8_t uniform_materials[BRICK_SIDE];
    brick_row row = {.values = uniform_values, .materials = sets_materials ? uniform_materials : NULL};

    fill_row(uniform_values, brick->value);
    memset(uniform_materials, brick->material, sizeof uniform_materials);

    if (sets_materials)
        block_spread_material(block);

    for (uint64_t rows = rows_to_overlay(brick, &shared, 1U << level); rows; rows &= rows - 1) {
        uint32_t index = lowest_bit(rows);
        uint32_t y = shared.start[1] + ((index % BRICK_SIDE - shared.first[1]) >> level);
        uint32_t z = shared.start[2] + ((index / BRICK_SIDE - shared.first[2]) >> level);

        row.bits = brick->edited[index] & shared.row_bits;

        if (brick->has_several_values)
            row.values = brick_row_values(brick, index);

        if (brick->has_several_materials)
            row.materials = brick_materials(brick) + index * BRICK_SIDE;

        overlay_row(row, &shared, block, sample_index(block, shared.start[0], y, z));
    }
}
