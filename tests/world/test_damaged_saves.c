/* Saves that were cut short or corrupted. */

#include "core/save.h"
#include "support/forgery.h"
#include "support/map/maps.h"
#include "support/map/soundness.h"

#include <stdlib.h>
#include <string.h>

/* Small, yet with a bit of everything: splits, seams, materials and an anchor. */
static saved_world make_save(void)
{
    scree_world *map = new_map(&(scree_map_desc){.resolution = 1, .chunk_vertices = 12});
    edit_source source = {.random = {1}, .spread = 20, .size = 15, .material_count = 3};

    apply_random_edits(map, &source, 10);
    make_indestructible(map, 1);
    assert_ok(scree_world_set_anchor(map, 5, &(scree_box){{0, 0, 0}, {1, 1, 0}}, NULL));

    saved_world save = save_of(map);
    finish_map(map);
    return save;
}

/* Loads from a block of exactly this size, so that a sanitizer sees any read beyond it. */
static scree_world *try_to_load(const uint8_t *bytes, size_t size)
{
    scree_context *context = scree_context_create(SCREE_API_VERSION, NULL, NULL);
    uint8_t *block = malloc(size ? size : 1);
    scree_error error = {0};

    assert_that(block != NULL);
    scree_world *map = scree_map_load(context, memcpy(block, bytes, size), size, &error);

    if (!map)
        assert_error(&error, error.code == SCREE_VERSION_MISMATCH ? error.code : SCREE_BAD_DATA);

    free(block);
    scree_context_destroy(context);
    return map;
}

static void assert_refused(const uint8_t *bytes, size_t size)
{
    assert_null(try_to_load(bytes, size));
    assert_int_equal(scree_save_get_kind(bytes, size, NULL), 0);
}

TEST(each_truncation_is_refused)
{
    saved_world save = make_save();

    for (size_t size = 0; size < save.size; size++)
        assert_refused(save.bytes, size);

    free(save.bytes);
}

TEST(each_flipped_bit_is_refused)
{
    saved_world save = make_save();

    for (size_t bit = 0; bit < 8 * save.size; bit++) {
        save.bytes[bit / 8] ^= (uint8_t)(1U << bit % 8);
        assert_refused(save.bytes, save.size);
        save.bytes[bit / 8] ^= (uint8_t)(1U << bit % 8);
    }

    free(save.bytes);
}

TEST(a_forged_save_is_refused_or_gives_a_map_that_works)
{
    const uint32_t changes[] = {1, UINT32_MAX, 7, 1U << 16, 1U << 31};
    saved_world save = make_save();
    uint8_t *forged = test_allocate(save.size, 1);
    uint32_t refused_count = 0, loaded_count = 0;

    for (uint64_t word = 0; word < (save.size - SAVE_HEADER_SIZE) / 4; word++) {
        for (size_t i = 0; i < COUNT_OF(changes); i++) {
            forge_save(save.bytes, save.size, word, changes[i], forged);
            scree_world *map = try_to_load(forged, save.size);

            refused_count += map == NULL;
            loaded_count += map != NULL;

            if (map) {
                apply_edit(map, circle_edit(SCREE_XOR, 0, 0, 15 * map_info_of(map).resolution));
                finish_map(map);
            }
        }
    }

    assert_true(loaded_count > 0 && refused_count > loaded_count);
    free(forged);
    free(save.bytes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_truncation_is_refused),
        cmocka_unit_test(each_flipped_bit_is_refused),
        cmocka_unit_test(a_forged_save_is_refused_or_gives_a_map_that_works),
    };

    return RUN_TESTS(tests);
}
