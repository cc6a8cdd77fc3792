/* The tree of edited bricks, against a plain list of them. */

#include "core/random.h"
#include "support/test.h"
#include "terrain/store/store.h"

#include <stdlib.h>

enum {
    BRICK_COUNT = 120,
    FIELD_VALUE = 1234,
    FIELD_MATERIAL = 9,
};

typedef struct listed_brick {
    int32_t corner[3];
    open_brick samples;
    store *version; /* just after it was put */
} listed_brick;

/* Most lie close together around the origin, and the rest at all distances. */
static void choose_corner(random_stream *random, int32_t corner[3])
{
    uint32_t reach = random_below(random, 3) ? 3 : 1U << random_below(random, 27);

    for (int axis = 0; axis < 3; axis++)
        corner[axis] = ((int32_t)random_below(random, 2 * reach) - (int32_t)reach) * BRICK_SIDE;
}

/* The bits of `kind` ask for gaps, several values and several materials. */
static void choose_samples(random_stream *random, uint32_t kind, open_brick *samples)
{
    const int16_t values[] = {DEEP_SOLID, OPEN_AIR, -1, 0, -5000, 77};
    uint32_t usual = random_below(random, COUNT_OF(values));

    for (uint32_t i = 0; i < BRICK_SAMPLES; i++) {
        if ((kind & 1) && random_below(random, 2))
            continue;

        samples->edited[i / BRICK_SIDE] |= (uint8_t)(1U << i % BRICK_SIDE);
        samples->values[i] = values[kind & 2 ? random_below(random, COUNT_OF(values)) : usual];
        samples->materials[i] = (uint8_t)(FIELD_MATERIAL + (kind & 4 ? random_below(random, 3) : usual % 2));
    }
}

static listed_brick *make_versions(heap *memory)
{
    listed_brick *bricks = test_allocate(BRICK_COUNT, sizeof(listed_brick));
    random_stream random = {1};

    for (uint32_t i = 0; i < BRICK_COUNT; i++) {
        choose_corner(&random, bricks[i].corner);
        choose_samples(&random, i, &bricks[i].samples);
        bricks[i].version = store_retain(i > 0 ? bricks[i - 1].version : NULL);
        assert_ok(store_put(&bricks[i].version, memory, bricks[i].corner, &bricks[i].samples));
    }

    return bricks;
}

static void free_versions(listed_brick *bricks, heap *memory)
{
    for (uint32_t i = 0; i < BRICK_COUNT; i++)
        store_release(bricks[i].version);

    free(bricks);
    heap_close(memory);
}

static void check_sample(const listed_brick *bricks, uint32_t count, const sample_block *block,
                         const uint32_t at[3])
{
    size_t index = sample_index(block, at[0], at[1], at[2]);
    int32_t corner[3];
    uint32_t place = 0;
    int64_t value = FIELD_VALUE;

    for (int axis = 0; axis < 3; axis++) {
        int32_t coordinate = block->origin[axis] + (int32_t)(at[axis] << block->level);

        corner[axis] = brick_start(coordinate);
        place |= (uint32_t)(coordinate - corner[axis]) << (BRICK_SHIFT * axis);
    }

    while (count > 0 && memcmp(bricks[count - 1].corner, corner, sizeof corner) != 0)
        count--;

    const open_brick *samples = count > 0 ? &bricks[count - 1].samples : NULL;

    if (samples && (samples->edited[place / BRICK_SIDE] >> place % BRICK_SIDE & 1) &&
        (block->level == 0 || samples->values[place] != OPEN_AIR))
        value = floor_shift(samples->values[place], block->level);

    /* Saturated solid is no shallower than the field's air is high. */
    if (value < 0 && samples->values[place] == DEEP_SOLID && value > ~FIELD_VALUE)
        value = ~FIELD_VALUE;

    assert_int_equal(block->values[index], value);
    assert_int_equal(material_at(block, index), value < 0 ? samples->materials[place] : FIELD_MATERIAL);
}

TEST(each_version_lays_its_own_samples_over_blocks_of_any_level)
{
    heap *memory = heap_open(&(scree_context_desc){0});
    listed_brick *bricks = make_versions(memory);
    arena scratch = {.memory = memory};
    random_stream random = {2};

    for (uint32_t trial = 0; trial < 300; trial++) {
        uint32_t count = 1 + random_below(&random, BRICK_COUNT), size[3];
        uint32_t level = trial % 2 ? trial / 2 % (COARSEST_LEVEL + 1) : trial % 3;
        const int32_t *near = bricks[random_below(&random, count)].corner;
        int32_t origin[3];
        sample_block block;

        for (int axis = 0; axis < 3; axis++) {
            size[axis] = 1 + random_below(&random, 20);
            origin[axis] = (int32_t)(floor_shift(near[axis] + 4, level) - random_below(&random, size[axis])) *
                           (1 << level);
        }

        arena_reset(&scratch);
        assert_ok(block_create(&block, origin, size, level, &scratch));
        block.material = FIELD_MATERIAL;

        for (size_t i = 0; i < (size_t)block.slice_stride * size[2]; i++)
            block.values[i] = FIELD_VALUE;

        store_overlay(bricks[count - 1].version, &block);

        for (uint32_t i = 0; i < size[0] * size[1] * size[2]; i++)
            check_sample(bricks, count, &block,
                         (uint32_t[3]){i % size[0], i / size[0] % size[1], i / size[0] / size[1]});
    }

    arena_destroy(&scratch);
    free_versions(bricks, memory);
}

typedef struct difference_check {
    const listed_brick *bricks;
    uint32_t visits[BRICK_COUNT];
} difference_check;

static void note_visit(void *user, const cell_box *box)
{
    difference_check *check = user;

    for (uint32_t i = 0; i < BRICK_COUNT; i++)
        check->visits[i] += memcmp(check->bricks[i].corner, box->min, sizeof box->min) == 0;
}

TEST(two_versions_differ_in_just_the_bricks_that_were_put_between_them)
{
    heap *memory = heap_open(&(scree_context_desc){0});
    listed_brick *bricks = make_versions(memory);

    for (uint32_t a = 0; a < BRICK_COUNT; a += 1 + a / 8) {
        for (uint32_t b = 0; b < BRICK_COUNT; b += 1 + b / 4) {
            difference_check found = {.bricks = bricks}, wanted = found;

            store_visit_differences(bricks[a].version, bricks[b].version, note_visit, &found);

            for (uint32_t i = (a < b ? a : b) + 1; i <= (a < b ? b : a); i++) {
                cell_box box = brick_box(bricks[i].corner);

                note_visit(&wanted, &box);
                assert_int_equal(store_meets(bricks[a].version, &box),
                                 store_find(bricks[a].version, box.min) != NULL);
            }

            for (uint32_t i = 0; i < BRICK_COUNT; i++)
                assert_int_equal(found.visits[i], wanted.visits[i] > 0);
        }
    }

    free_versions(bricks, memory);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_version_lays_its_own_samples_over_blocks_of_any_level),
        cmocka_unit_test(two_versions_differ_in_just_the_bricks_that_were_put_between_them),
    };

    return RUN_TESTS(tests);
}
