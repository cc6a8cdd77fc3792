/* What every field promises of its blocks and its bounds. */

#include "core/simd.h"
#include "support/terrain/fields.h"

#include <inttypes.h>
#include <stdlib.h>

static void for_each_example(void (*check)(const field_example *example, test_field *opened,
                                           random_stream *random))
{
    size_t count;
    const field_example *examples = field_examples(&count);

    for (size_t i = 0; i < count; i++) {
        test_field opened = open_field(&examples[i].desc, SCREE_SIMD_AUTO);

        check(&examples[i], &opened, &(random_stream){i});
        close_field(&opened);
    }
}

/* Blocks of the shapes that the view, seams, edits and rays read, at levels from the finest to the coarsest.
 */
static uint64_t hash_example(const field_example *example, int32_t simd)
{
    static const uint32_t shapes[][4] = {{35, 35, 35, 0}, {19, 17, 18, 2}, {13, 50, 9, 4},
                                         {3, 67, 21, 1},  {67, 3, 11, 3},  {67, 3, 3, 6},
                                         {1, 1, 1, 0},    {7, 9, 7, 10},   {5, 5, 5, COARSEST_LEVEL}};

    test_field opened = open_field(&example->desc, simd);
    random_stream random = {5};
    uint64_t hash = 0;

    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        int32_t origin[3];

        random_origin(example, shapes[i], shapes[i][3], &random, origin);

        sample_block block = filled_block(&opened, origin, shapes[i], shapes[i][3]);
        hash = scramble(hash + hash_block(&block));
    }

    close_field(&opened);
    return hash;
}

/* Saves hold only edits, so these must never change. See GENERATOR_VERSION. */
TEST(every_instruction_set_gives_the_released_samples)
{
    static const uint64_t released[] = {
        0x97161FD951176BA4U, /* hills */
        0xB1FABCE5AA1BEDBCU, /* far hills */
        0xBC6D7E7763B2622FU, /* plain */
        0x861484C29715D627U, /* asteroid */
        0xF6E1AA7EBA159CCAU, /* large asteroid */
        0xAE3C6A0AE52A2CBFU, /* planet */
        0xCB8CA95CEDF24A79U, /* small planet */
        0x0E4B03567C495F89U, /* giant planet */
        0x756368C8595BA747U, /* caves */
        0x7216B5A1EE57A93DU, /* ridged */
        0xAAE8E431E2A9AF98U, /* warped */
        0x1F0C88C4D9385E9CU, /* round */
        0x07A24244E2FE6F71U, /* sixteen octaves */
        0x9820BE8EC661879FU, /* heights */
        0x518056D83E014206U, /* volume */
        0x78A169BE186CE205U, /* function */
    };

    size_t count;
    const field_example *examples = field_examples(&count);

    assert_int_equal(count, COUNT_OF(released));

    for (int32_t simd = SCREE_SIMD_SCALAR; simd <= SCREE_SIMD_NEON; simd++) {
        for (size_t i = 0; i < count && simd_is_available(simd); i++) {
            uint64_t hash = hash_example(&examples[i], simd);

            if (hash != released[i])
                fail_with("%s gives %016" PRIX64 " with %s", examples[i].name, hash, simd_name(simd));
        }
    }
}

static void check_parts(const field_example *example, test_field *opened, random_stream *random)
{
    const uint32_t whole_size[3] = {21, 55, 14};

    for (uint32_t level = 0; level <= 6; level += 2) {
        int32_t origin[3];

        random_origin(example, whole_size, level, random, origin);

        sample_block whole = filled_block(opened, origin, whole_size, level);

        for (int turn = 0; turn < 16; turn++) {
            uint32_t size[3], first[3];

            for (int axis = 0; axis < 3; axis++) {
                size[axis] = 1 + random_below(random, turn >> axis & 1 ? whole_size[axis] : 3);
                first[axis] = random_below(random, whole_size[axis] - size[axis] + 1);
                origin[axis] = whole.origin[axis] + (int32_t)(first[axis] << level);
            }

            sample_block part = filled_block(opened, origin, size, level), window = whole;

            memcpy(window.size, size, sizeof size);
            window.values += sample_index(&whole, first[0], first[1], first[2]);
            window.materials += sample_index(&whole, first[0], first[1], first[2]);

            if (hash_block(&part) != hash_block(&window))
                fail_with("%s: a part differs from the whole at level %u", example->name, level);
        }
    }
}

TEST(a_sample_does_not_depend_on_its_block)
{
    for_each_example(check_parts);
}

static void check_levels(const field_example *example, test_field *opened, random_stream *random)
{
    enum {
        SIDE = 9
    };

    const uint32_t size[3] = {SIDE, SIDE, SIDE}, fine_size[3] = {2 * SIDE, 2 * SIDE, 2 * SIDE};

    for (uint32_t level = 1; level <= COARSEST_LEVEL; level += level < 7 ? 1 : 13) {
        int32_t origin[3];

        random_origin(example, size, level, random, origin);

        sample_block coarse = filled_block(opened, origin, size, level);
        sample_block fine = filled_block(opened, origin, fine_size, level - 1);

        for (uint32_t i = 0; i < SIDE * SIDE * SIDE; i++) {
            uint32_t x = i % SIDE, y = i / SIDE % SIDE, z = i / (SIDE * SIDE);
            int16_t value = coarse.values[sample_index(&coarse, x, y, z)];
            int16_t finer = fine.values[sample_index(&fine, 2 * x, 2 * y, 2 * z)];

            assert_that((value < 0) == (finer < 0));

            /* Heights take their slope from the level's own neighbours. */
            if (example->desc.field != SCREE_FIELD_HEIGHTS && abs(finer) < OPEN_AIR)
                assert_that(value == floor_shift(finer, 1));
        }
    }
}

TEST(a_point_keeps_its_sign_at_every_level)
{
    for_each_example(check_levels);
}

static contents contents_of_block(const sample_block *block)
{
    uint32_t count = block->size[0] * block->size[1] * block->size[2], solid_count = 0;

    for (uint32_t z = 0; z < block->size[2]; z++)
        for (uint32_t y = 0; y < block->size[1]; y++)
            for (uint32_t x = 0; x < block->size[0]; x++)
                solid_count += block->values[sample_index(block, x, y, z)] < 0;

    return solid_count == 0 ? ALL_AIR : solid_count == count ? ALL_SOLID : MAYBE_BOTH;
}

static void check_classes(const field_example *example, test_field *opened, random_stream *random)
{
    uint32_t counts[3] = {0};

    for (uint32_t turn = 0; turn < 3000; turn++) {
        uint32_t level = turn % 4 == 0 ? random_below(random, 5) : 0, size[3];
        int32_t origin[3];

        for (int axis = 0; axis < 3; axis++)
            size[axis] = 1 + random_below(random, turn % 3 == 0 ? 2 : 9);

        random_origin(example, size, level, random, origin);

        sample_block block = filled_block(opened, origin, size, level);
        cell_box box = block_extent(&block);
        contents claimed = field_classify(opened->source, &box);

        if (claimed != MAYBE_BOTH && claimed != contents_of_block(&block))
            fail_with("%s is misjudged at %d, %d, %d", example->name, origin[0], origin[1], origin[2]);

        counts[claimed]++;
        arena_reset(&opened->scratch);
    }

    if (counts[ALL_AIR] == 0 || counts[ALL_SOLID] == 0 || counts[MAYBE_BOTH] > 2000)
        fail_with("%s: %u of air, %u solid and %u undecided", example->name, counts[0], counts[1], counts[2]);
}

TEST(classes_are_true_and_often_decided)
{
    for_each_example(check_classes);
}

static void check_whole_space(const field_example *example, test_field *opened, random_stream *random)
{
    const int32_t far = SCREE_TERRAIN_LIMIT;

    (void)example;
    (void)random;
    assert_int_equal(field_classify(opened->source, &(cell_box){{-far, -far, -far}, {far, far, far}}),
                     MAYBE_BOTH);
}

TEST(all_of_space_holds_both)
{
    for_each_example(check_whole_space);
}

static void check_materials(const field_example *example, test_field *opened, random_stream *random)
{
    enum {
        SIDE = 5
    };

    const uint32_t size[3] = {SIDE, SIDE, SIDE};

    for (int turn = 0; turn < 200; turn++) {
        int32_t origin[3];
        bool has_several = false;

        random_origin(example, size, 0, random, origin);

        sample_block block = filled_block(opened, origin, size, 0);

        for (uint32_t i = 0; i < SIDE * SIDE * SIDE; i++) {
            uint8_t material =
                material_at(&block, sample_index(&block, i % SIDE, i / SIDE % SIDE, i / (SIDE * SIDE)));

            has_several |= material != material_at(&block, 0);
            assert_that(material < field_material_count(opened->source) || example->desc.function);
        }

        assert_int_equal(block.has_several_materials, has_several);
    }
}

TEST(a_block_says_when_it_has_one_material)
{
    for_each_example(check_materials);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_instruction_set_gives_the_released_samples),
        cmocka_unit_test(a_sample_does_not_depend_on_its_block),
        cmocka_unit_test(a_point_keeps_its_sign_at_every_level),
        cmocka_unit_test(classes_are_true_and_often_decided),
        cmocka_unit_test(all_of_space_holds_both),
        cmocka_unit_test(a_block_says_when_it_has_one_material),
    };

    return RUN_TESTS(tests);
}
