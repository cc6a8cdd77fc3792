/* The fields' shaders against the CPU, sample for sample. */

#include "gpu/compute/commands.h"
#include "gpu/support/compute_rig.h"
#include "gpu/terrain/field/fields.h"
#include "support/terrain/fields.h"
#include "terrain/store/ground.h"

#include <fenv.h>
#include <math.h>

enum {
    MOST_BLOCKS = 64,
    UNTOUCHED = 0x7E57AB1E, /* no sample has a top byte */
    LIMIT = SCREE_TERRAIN_LIMIT,
};

static const cell_box endless = {{-LIMIT, -LIMIT, -LIMIT}, {LIMIT, LIMIT, LIMIT}};

/* One for all tests, since a driver takes a while over each pipeline. */
static compute_rig rig;

/* A word is left out after each block. */
typedef struct block_list {
    field_block blocks[MOST_BLOCKS];
    uint32_t count, word_count;
} block_list;

/* What the compared samples held, to show that a test looked at more than air. */
typedef struct sample_census {
    uint32_t unsaturated;
    uint32_t materials; /* a bit for each */
} sample_census;

static void add_block(block_list *list, const int32_t origin[3], const uint32_t size[3], uint32_t level)
{
    assert_that(list->count < MOST_BLOCKS);

    list->blocks[list->count++] = (field_block){
        {origin[0], origin[1], origin[2]}, level, {size[0], size[1], size[2]}, list->word_count};
    list->word_count += size[0] * size[1] * size[2] + 1;
}

static void add_block_near(block_list *list, const field_example *example, const uint32_t size[3],
                           uint32_t level, random_stream *random)
{
    int32_t origin[3];

    random_origin(example, size, level, random, origin);
    add_block(list, origin, size, level);
}

/* Small blocks of any shape: some at full detail, and one at each level. */
static block_list blocks_at_every_level(const field_example *example, random_stream *random)
{
    block_list list = {0};

    for (int32_t level = -12; level <= COARSEST_LEVEL; level++) {
        uint32_t size[3];

        for (int axis = 0; axis < 3; axis++)
            size[axis] = 1 + random_below(random, 11);

        add_block_near(&list, example, size, level < 0 ? 0 : (uint32_t)level, random);
    }

    return list;
}

static void record_fields(compute_job *job, void *user)
{
    const field_dispatch *dispatch = user;

    compute_fill(job, dispatch->samples, UNTOUCHED);
    gpu_sample_fields(job, dispatch);
    compute_lap(job, SCREE_KERNEL_FIELD);
}

static void compare_block(const char *name, const sample_block *block, const uint32_t *words,
                          sample_census *census)
{
    uint32_t width = block->size[0], height = block->size[1], count = width * height * block->size[2];

    for (uint32_t i = 0; i < count; i++) {
        size_t index = sample_index(block, i % width, i / width % height, i / width / height);
        int16_t value = block->values[index];
        uint32_t material = material_at(block, index), expected = (uint16_t)value | material << 16;

        if (words[i] != expected)
            fail_with("%s: sample %u of the block at (%d, %d, %d), level %u, is %06x and not %06x", name, i,
                      block->origin[0], block->origin[1], block->origin[2], block->level, words[i], expected);

        census->unsaturated += value > DEEP_SOLID && value < OPEN_AIR;
        census->materials |= 1U << material;
    }

    assert_int_equal(words[count], UNTOUCHED);
}

/* A GPU may flush denormals, and may assume that nothing is infinite or NaN. So none of these may arise. */
static sample_block block_from_cpu(const ground *source, const field_block *asked, arena *scratch)
{
    sample_block block;

    assert_ok(block_create(&block, asked->origin, asked->size, asked->level, scratch));

    assert_int_equal(feclearexcept(FE_ALL_EXCEPT), 0);
    assert_ok(ground_read_unedited(source, &block, scratch));
    assert_int_equal(fetestexcept(FE_UNDERFLOW | FE_OVERFLOW | FE_INVALID), 0);
    return block;
}

static sample_census compare_blocks(const field_example *example, cell_box bounds, const block_list *list)
{
    test_field opened = open_field(&example->desc, SCREE_SIMD_AUTO);
    ground source = {.field = opened.source, .bounds = bounds};
    compute_job job = compute_open(rig.gpu);
    sample_census census = {0};
    compute_buffer samples;
    field_recipe recipe;

    assert_that(field_write_recipe(opened.source, &recipe));
    assert_ok(compute_take(&job, COMPUTE_OUTPUT, list->word_count * sizeof(uint32_t), &samples));
    assert_ok(compute_run(&job, record_fields,
                          &(field_dispatch){&recipe, bounds, list->blocks, list->count, &samples}));

    for (uint32_t i = 0; i < list->count; i++) {
        const field_block *asked = &list->blocks[i];
        sample_block block = block_from_cpu(&source, asked, &opened.scratch);

        compare_block(example->name, &block, (const uint32_t *)samples.mapped + asked->first, &census);
    }

    assert_that(compute_close(&job, SCREE_OK));
    close_field(&opened);
    return census;
}

static bool is_noise(const field_example *example)
{
    return example->desc.field <= SCREE_FIELD_NOISE;
}

TEST(only_fields_of_noise_have_a_recipe)
{
    size_t count;
    const field_example *examples = field_examples(&count);

    for (size_t i = 0; i < count; i++) {
        test_field opened = open_field(&examples[i].desc, SCREE_SIMD_AUTO);
        field_recipe recipe;

        assert_int_equal(field_write_recipe(opened.source, &recipe), is_noise(&examples[i]));
        close_field(&opened);
    }
}

TEST(every_field_matches_at_every_level)
{
    size_t count;
    const field_example *examples = field_examples(&count);
    random_stream random = {1};

    for (size_t i = 0; i < count && is_noise(&examples[i]); i++) {
        field_example example = examples[i];

        for (int round = 0; round < 3; round++) {
            block_list list = blocks_at_every_level(&example, &random);

            assert_that(compare_blocks(&example, endless, &list).unsaturated > 100);
            example.desc.seed = random_bits(&random);
        }
    }
}

/* Coarse blocks reach from beaches to peaks, and from pole to pole. */
TEST(every_material_matches)
{
    const uint32_t all = (2U << SCREE_GROUND_SNOW) - 1, bare = (2U << SCREE_GROUND_SOIL) - 1;
    const struct {
        field_example example;
        uint32_t level, materials;
    } cases[] = {
        {{"hills", {.field = SCREE_FIELD_HILLS, .seed = 11}, {0, 0, 0}, 100}, 7, all},
        {{"planet", {.field = SCREE_FIELD_PLANET, .seed = 12, .radius = 2000}, {0, 0, 0}, 100}, 7, all},
        {{"asteroid", {.field = SCREE_FIELD_ASTEROID, .seed = 13}, {0, 0, 0}, 4}, 1, bare},
    };
    random_stream random = {2};

    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        block_list list = {0};

        add_block_near(&list, &cases[i].example, (const uint32_t[]){35, 35, 35}, cases[i].level, &random);
        assert_int_equal(compare_blocks(&cases[i].example, endless, &list).materials, cases[i].materials);
    }
}

TEST(blocks_of_any_shape_share_a_dispatch)
{
    const uint32_t sizes[][3] = {{1, 1, 1},  {35, 35, 35}, {67, 1, 67}, {1, 67, 67},
                                 {3, 36, 2}, {2, 37, 3},   {1, 200, 1}, {129, 2, 1}};
    const field_example hills = {"hills", {.field = SCREE_FIELD_HILLS, .seed = 3}, {0, 0, 0}, 10};
    random_stream random = {3};
    block_list list = {0};

    compare_blocks(&hills, endless, &list);

    for (size_t i = 0; i < COUNT_OF(sizes); i++)
        add_block_near(&list, &hills, sizes[i], 0, &random);

    assert_that(compare_blocks(&hills, endless, &list).unsaturated > 1000);
}

TEST(bounds_cut_off_alike)
{
    const field_example plain = {"plain", {.field = SCREE_FIELD_PLAIN}, {0, 0, 0}, 12};
    const cell_box boxes[] = {
        {{-9, -4, -7}, {8, 11, 2}},
        {{0, 0, 0}, {1, 1, 1}},
        {{-5001, -70003, -3000001}, {4097, 900001, 13}},
        {{LIMIT - 9, -LIMIT, -LIMIT}, {LIMIT, -LIMIT + 9, LIMIT}},
    };
    random_stream random = {4};

    for (size_t i = 0; i < COUNT_OF(boxes); i++) {
        block_list list = blocks_at_every_level(&plain, &random);

        compare_blocks(&plain, boxes[i], &list);
    }
}

/* The blocks straddle the corners of the world. Across it, a distance from the bounds needs all 32 bits. */
TEST(fields_match_at_the_limits)
{
    size_t count;
    const field_example *examples = field_examples(&count);
    random_stream random = {5};

    for (size_t i = 0; i < count && is_noise(&examples[i]); i++) {
        field_example corner = {.spread = 2};
        block_list list = {0};

        for (uint32_t level = 0; level <= COARSEST_LEVEL; level++) {
            for (int axis = 0; axis < 3; axis++)
                corner.center[axis] = random_below(&random, 2) ? LIMIT : -LIMIT;

            add_block_near(&list, &corner, (const uint32_t[]){6, 6, 6}, level, &random);
        }

        compare_blocks(&examples[i], endless, &list);
        compare_blocks(&examples[i], (cell_box){{LIMIT - 3, LIMIT - 3, -LIMIT}, {LIMIT, LIMIT, 3 - LIMIT}},
                       &list);
    }
}

TEST(presets_of_extreme_sizes_match)
{
    const field_example examples[] = {
        {"least planet", {.field = SCREE_FIELD_PLANET, .radius = 2}, {0, 0, 0}, 3},
        {"uneven planet", {.field = SCREE_FIELD_PLANET, .radius = 77.7}, {0, 77, 0}, 10},
        {"largest planet", {.field = SCREE_FIELD_PLANET, .radius = 0x1p29}, {0, 0, -(1 << 29)}, 60},
        {"planet off its axes", {.field = SCREE_FIELD_PLANET, .radius = 3e5}, {100000, -200000, 200000}, 30},
        {"least asteroid", {.field = SCREE_FIELD_ASTEROID, .radius = 2}, {0, 0, 0}, 3},
        {"largest asteroid", {.field = SCREE_FIELD_ASTEROID, .radius = 0x1p20}, {0, 900000, 0}, 100000},
    };
    random_stream random = {6};

    for (size_t i = 0; i < COUNT_OF(examples); i++) {
        block_list list = blocks_at_every_level(&examples[i], &random);

        /* A float's last bit seldom shows in a sample, so it takes many. */
        for (uint32_t level = 4; level <= 10; level += 3)
            add_block_near(&list, &examples[i], (const uint32_t[]){35, 35, 35}, level, &random);

        assert_that(compare_blocks(&examples[i], endless, &list).unsaturated > 100);
    }
}

/* From 2^low to 2^high, and each end one time in eight. */
static double random_magnitude(random_stream *random, int low, int high)
{
    uint32_t choice = random_below(random, 8);

    if (choice < 2)
        return ldexp(1, choice == 0 ? low : high);

    double fraction = random_between(random, 1, 2);
    return ldexp(fraction, low + (int)random_below(random, (uint32_t)(high - low)));
}

static scree_noise_desc random_noise(random_stream *random)
{
    scree_noise_desc noise = {.kind = (int32_t)random_below(random, 2)};

    noise.octaves = 1 + random_below(random, 16);
    noise.is_round = random_below(random, 2);
    noise.wavelength = random_magnitude(random, 0, 24);
    noise.gain = random_magnitude(random, -4, 1);
    noise.warp = random_below(random, 2) ? noise.wavelength * random_magnitude(random, -30, 4) : 0;
    noise.ground = random_magnitude(random, -10, 30);
    noise.ground *= random_below(random, 3) ? 1 : -1;
    noise.relief = random_below(random, 4) ? random_magnitude(random, -10, 30) : 0;
    noise.depth_limit = random_below(random, 2) ? random_magnitude(random, -20, 20) : 0;
    return noise;
}

TEST(random_formulas_match)
{
    random_stream random = {7};
    uint32_t telling = 0;

    for (int round = 0; round < 60; round++) {
        scree_noise_desc noise = random_noise(&random);
        field_example example = {"formula",
                                 {.field = SCREE_FIELD_NOISE, .seed = random_bits(&random), .noise = &noise},
                                 {0, (int32_t)noise.ground, 0},
                                 20};
        block_list list = blocks_at_every_level(&example, &random);

        telling += compare_blocks(&example, endless, &list).unsaturated > 100;
    }

    assert_that(telling > 50);
}

/* It comes last. */
TEST(validation_saw_nothing)
{
    compute_rig_close(&rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_fields_of_noise_have_a_recipe),
        cmocka_unit_test(every_field_matches_at_every_level),
        cmocka_unit_test(every_material_matches),
        cmocka_unit_test(blocks_of_any_shape_share_a_dispatch),
        cmocka_unit_test(bounds_cut_off_alike),
        cmocka_unit_test(fields_match_at_the_limits),
        cmocka_unit_test(presets_of_extreme_sizes_match),
        cmocka_unit_test(random_formulas_match),
        cmocka_unit_test(validation_saw_nothing),
    };

    compute_rig_open(&rig, 1);
    return RUN_TESTS(tests);
}
