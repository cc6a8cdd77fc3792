/* Saving fields, and what they do with bad descriptors, damaged saves and refused memory. */

#include "core/simd.h"
#include "support/allocator.h"
#include "support/forgery.h"
#include "support/terrain/fields.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>

typedef struct saved_field {
    void *bytes;
    size_t size;
} saved_field;

static void write_field(const void *source, save_writer *writer)
{
    field_save(source, writer);
}

static saved_field save_of(const field *source)
{
    saved_field saved = {.size = save_to_buffer(SCREE_KIND_TERRAIN, write_field, source, NULL, 0, NULL)};

    saved.bytes = test_allocate(saved.size, 1);
    assert_int_equal(save_to_buffer(SCREE_KIND_TERRAIN, write_field, source, saved.bytes, saved.size, NULL),
                     saved.size);
    return saved;
}

static scree_status load_into(test_field *loaded, saved_field saved, const scree_terrain_desc *desc,
                              scree_error *error)
{
    save_reader reader;

    assert_ok(load_begin(saved.bytes, saved.size, &reader, NULL));
    return field_load(loaded->scratch.memory, simd_best(), &reader, desc, &loaded->scratch, &loaded->source,
                      error);
}

/* Without a field, and with so little memory that a size that is believed shows. */
static test_field blank_field(void)
{
    return (test_field){.scratch.memory = heap_open(&(scree_context_desc){.memory_limit = 8 << 20})};
}

static uint64_t hash_around(test_field *opened, const field_example *example, uint32_t side)
{
    const uint32_t size[3] = {side, side, side};
    int32_t origin[3];

    random_origin(example, size, 1, &(random_stream){9}, origin);

    sample_block block = filled_block(opened, origin, size, 1);
    cell_box box = block_extent(&block);

    return hash_block(&block) + field_classify(opened->source, &box);
}

TEST(a_loaded_field_is_the_saved_one)
{
    size_t count;
    const field_example *examples = field_examples(&count);

    for (size_t i = 0; i < count; i++) {
        test_field original = open_field(&examples[i].desc, SCREE_SIMD_AUTO), loaded = blank_field();
        saved_field saved = save_of(original.source);
        cell_box bounds[2] = {0};

        assert_ok(
            load_into(&loaded, saved, &(scree_terrain_desc){.function = examples[i].desc.function}, NULL));
        assert_int_equal(hash_around(&loaded, &examples[i], 48), hash_around(&original, &examples[i], 48));
        assert_int_equal(save_hash(1, write_field, loaded.source),
                         save_hash(1, write_field, original.source));
        assert_int_equal(field_material_count(loaded.source), field_material_count(original.source));
        assert_int_equal(field_bounds(loaded.source, &bounds[0]), field_bounds(original.source, &bounds[1]));
        assert_memory_equal(&bounds[0], &bounds[1], sizeof bounds[0]);

        free(saved.bytes);
        close_field(&original);
        close_field(&loaded);
    }
}

/* What loads must be safe to sample. */
static scree_status load_forgery(const field_example *example, saved_field saved, uint64_t word,
                                 uint32_t change, scree_error *error)
{
    saved_field forged = {.bytes = test_allocate(saved.size, 1)};
    test_field loaded = blank_field();

    forged.size = forge_save(saved.bytes, saved.size, word, change, forged.bytes);

    scree_status status = load_into(&loaded, forged, &example->desc, error);

    assert_that((status == SCREE_OK) == (loaded.source != NULL) && status != SCREE_OUT_OF_MEMORY);

    if (status == SCREE_OK)
        hash_around(&loaded, example, 4);

    free(forged.bytes);
    close_field(&loaded);
    return status;
}

TEST(damaged_saves_are_refused_or_harmless)
{
    static const uint32_t changes[] = {1, 0x200, 20000, 0x3FF00000, 0x80000000, UINT32_MAX};

    size_t count;
    const field_example *examples = field_examples(&count);

    for (size_t i = 0; i < count; i++) {
        test_field original = open_field(&examples[i].desc, SCREE_SIMD_AUTO);
        saved_field saved = save_of(original.source);
        uint64_t word_count = (saved.size - SAVE_HEADER_SIZE) / 4;
        scree_error error = {0};

        load_forgery(&examples[i], saved, 0, 1, &error);
        assert_error(&error, SCREE_VERSION_MISMATCH);
        assert_int_equal(load_forgery(&examples[i], saved, word_count - 1, 0, NULL), SCREE_BAD_DATA);

        for (uint64_t word = 0; word < word_count; word += word < 24 ? 1 : word / 2) {
            assert_int_equal(load_forgery(&examples[i], saved, word, 0, NULL), SCREE_BAD_DATA);

            for (size_t k = 0; k < COUNT_OF(changes); k++)
                load_forgery(&examples[i], saved, word, changes[k], NULL);
        }

        if (examples[i].desc.function) {
            test_field loaded = blank_field();

            load_into(&loaded, saved, &(scree_terrain_desc){0}, &error);
            assert_error(&error, SCREE_INVALID_ARGUMENT);
            close_field(&loaded);
        }

        free(saved.bytes);
        close_field(&original);
    }
}

/* Creates the field, or loads it if there is a save, and fills a block. */
static scree_status use_field(test_field *made, const field_example *example, const saved_field *saved)
{
    sample_block block;

    TRY_MEMORY(made->scratch.memory);
    TRY(saved ? load_into(made, *saved, &example->desc, NULL)
              : field_open(made->scratch.memory, simd_best(), &example->desc, &made->scratch, &made->source,
                           NULL));
    TRY(block_create(&block, example->center, (const uint32_t[]){35, 35, 35}, 0, &made->scratch));
    return field_fill(made->source, &block, &made->scratch);
}

static void refuse_each_allocation(const field_example *example, const saved_field *saved)
{
    scree_status status = SCREE_OUT_OF_MEMORY;

    for (uint64_t allowed = 0; status != SCREE_OK; allowed++) {
        test_allocator allocator = {0};
        scree_context_desc desc = test_allocator_desc(&allocator, 1);
        test_field made = {.scratch.memory = heap_open(&desc)};

        test_allocator_refuse_after(&allocator, allowed);
        status = use_field(&made, example, saved);
        assert_that(status == SCREE_OK ? allowed > 0
                                       : status == SCREE_OUT_OF_MEMORY && allocator.refusals > 0);
        close_field(&made);
        assert_nothing_leaked(&allocator);
    }
}

TEST(refused_memory_is_reported_and_leaks_nothing)
{
    size_t count;
    const field_example *examples = field_examples(&count);

    for (size_t i = 0; i < count; i++) {
        test_field original = open_field(&examples[i].desc, SCREE_SIMD_AUTO);
        saved_field saved = save_of(original.source);

        refuse_each_allocation(&examples[i], NULL);
        refuse_each_allocation(&examples[i], &saved);
        free(saved.bytes);
        close_field(&original);
    }
}

static void assert_refused(scree_terrain_desc desc, scree_status expected, const char *word)
{
    test_field made = blank_field();
    scree_error error = {0};

    assert_int_equal(field_open(made.scratch.memory, simd_best(), &desc, &made.scratch, &made.source, &error),
                     expected);
    assert_null(made.source);

    if (!strstr(error.message, word))
        fail_with("\"%s\" does not name %s", error.message, word);

    close_field(&made);
}

static void assert_noise_refused(scree_noise_desc noise, scree_status expected, const char *word)
{
    assert_refused((scree_terrain_desc){.field = SCREE_FIELD_NOISE, .noise = &noise}, expected, word);
}

TEST(bad_recipes_get_an_error_that_names_the_cause)
{
    assert_refused((scree_terrain_desc){.field = -1}, SCREE_INVALID_ARGUMENT, "kind");
    assert_refused((scree_terrain_desc){.field = SCREE_FIELD_EMPTY + 1}, SCREE_INVALID_ARGUMENT, "kind");
    assert_refused((scree_terrain_desc){.field = SCREE_FIELD_PLANET, .radius = NAN}, SCREE_INVALID_ARGUMENT,
                   "radius");
    assert_refused((scree_terrain_desc){.field = SCREE_FIELD_PLANET, .radius = 1e9}, SCREE_OUT_OF_RANGE,
                   "radius");
    assert_refused((scree_terrain_desc){.field = SCREE_FIELD_ASTEROID, .radius = -3}, SCREE_OUT_OF_RANGE,
                   "radius");
    assert_refused((scree_terrain_desc){.field = SCREE_FIELD_FUNCTION}, SCREE_INVALID_ARGUMENT, "function");

    assert_noise_refused((scree_noise_desc){.kind = 2}, SCREE_INVALID_ARGUMENT, "kind");
    assert_noise_refused((scree_noise_desc){.octaves = 17}, SCREE_OUT_OF_RANGE, "octaves");
    assert_noise_refused((scree_noise_desc){.wavelength = 0.5}, SCREE_OUT_OF_RANGE, "wavelength");
    assert_noise_refused((scree_noise_desc){.gain = -1}, SCREE_OUT_OF_RANGE, "gain");
    assert_noise_refused((scree_noise_desc){.warp = 1e9}, SCREE_OUT_OF_RANGE, "warp");
    assert_noise_refused((scree_noise_desc){.ground = INFINITY}, SCREE_INVALID_ARGUMENT, "ground");
    assert_noise_refused((scree_noise_desc){.relief = -1}, SCREE_OUT_OF_RANGE, "relief");
    assert_noise_refused((scree_noise_desc){.depth_limit = NAN}, SCREE_INVALID_ARGUMENT, "depth_limit");
}

TEST(bad_samples_get_an_error_that_names_the_cause)
{
    const float samples[9] = {[7] = NAN}, tall[9] = {[5] = 1e7F};
    scree_terrain_desc map = {.field = SCREE_FIELD_HEIGHTS, .size = {3, 0, 3}};
    scree_terrain_desc volume = {.field = SCREE_FIELD_VOLUME, .size = {3, 3, 1}};

    assert_refused(map, SCREE_INVALID_ARGUMENT, "samples");
    assert_refused(volume, SCREE_INVALID_ARGUMENT, "samples");

    map.samples = volume.samples = samples;
    assert_refused(map, SCREE_INVALID_ARGUMENT, "(1, 2)");
    assert_refused(volume, SCREE_INVALID_ARGUMENT, "(1, 2, 0)");

    map.samples = tall;
    volume.iso = NAN;
    assert_refused(map, SCREE_OUT_OF_RANGE, "(2, 1)");
    assert_refused(volume, SCREE_INVALID_ARGUMENT, "iso");

    map.size[0] = 2;
    assert_refused(map, SCREE_OUT_OF_RANGE, "too small");

    map.size[0] = UINT32_MAX;
    assert_refused(map, SCREE_OUT_OF_RANGE, "along X");

    volume.iso = 0;
    volume.size[2] = 0;
    assert_refused(volume, SCREE_OUT_OF_RANGE, "along Z");

    volume.size[0] = volume.size[1] = volume.size[2] = 2048;
    assert_refused(volume, SCREE_OUT_OF_RANGE, "number of samples");
}

/* Each bit of a turn picks one end of a range. */
TEST(noise_at_the_ends_of_its_ranges_is_alike_everywhere_and_truly_classed)
{
    for (uint32_t turn = 0; turn < 512; turn++) {
        double wavelength = turn & 1 ? 1 : 0x1p24;
        scree_noise_desc noise = {.wavelength = wavelength,
                                  .octaves = turn & 2 ? 1 : 16,
                                  .gain = turn & 4 ? DBL_MIN : 2,
                                  .warp = turn & 8 ? DBL_MIN : 16 * wavelength,
                                  .ground = turn & 16 ? -SCREE_TERRAIN_LIMIT : SCREE_TERRAIN_LIMIT,
                                  .relief = turn & 32 ? 0x1p-10 : 0x1p30,
                                  .depth_limit = turn & 64 ? DBL_MIN : FLT_MAX,
                                  .is_round = turn & 128,
                                  .kind = turn & 256 ? SCREE_NOISE_RIDGED : SCREE_NOISE_PLAIN};
        field_example example = {.desc = {.field = SCREE_FIELD_NOISE, .noise = &noise},
                                 .center = {0, (int32_t)noise.ground, 0},
                                 .spread = 2};
        test_field scalar = open_field(&example.desc, SCREE_SIMD_SCALAR),
                   best = open_field(&example.desc, SCREE_SIMD_AUTO);

        assert_int_equal(hash_around(&scalar, &example, 3), hash_around(&best, &example, 3));

        for (int32_t y = example.center[1] - 2; y <= example.center[1] + 2; y++)
            assert_int_not_equal(field_classify(best.source, &(cell_box){{5, y, 7}, {5, y, 7}}),
                                 distance_at(&best, 5, y, 7) < 0 ? ALL_AIR : ALL_SOLID);

        close_field(&scalar);
        close_field(&best);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loaded_field_is_the_saved_one),
        cmocka_unit_test(damaged_saves_are_refused_or_harmless),
        cmocka_unit_test(refused_memory_is_reported_and_leaks_nothing),
        cmocka_unit_test(bad_recipes_get_an_error_that_names_the_cause),
        cmocka_unit_test(bad_samples_get_an_error_that_names_the_cause),
        cmocka_unit_test(noise_at_the_ends_of_its_ranges_is_alike_everywhere_and_truly_classed),
    };

    return RUN_TESTS(tests);
}
