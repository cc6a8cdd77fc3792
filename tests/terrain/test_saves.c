/* A terrain's state: its hash, its save, and saves that are damaged or forged. */

#include "core/save.h"
#include "support/allocator.h"
#include "support/forgery.h"
#include "support/terrain/terrains.h"

#include <stdlib.h>
#include <string.h>

static const scree_terrain_desc hills = {.seed = 5, .cell_size = 0.5};

/* Updates after each `group` of them. */
static void play(scree_world *terrain, uint64_t seed, uint32_t group)
{
    const int32_t ops[] = {SCREE_SUBTRACT, SCREE_ADD, SCREE_XOR, SCREE_PAINT, SCREE_SMOOTH};
    random_stream random = {seed};

    for (uint32_t i = 1; i <= 40; i++) {
        scree_edit edit =
            ball_edit(ops[i % COUNT_OF(ops)], random_point_near(&random, (vec3){0}, 8), 1 + i % 4);

        edit.shape = (int32_t)(i % 3);
        edit.to = random_point_near(&random, edit.at, 6);
        edit.material = i % 6;
        edit.detach = i % 4 == 0;
        queue_edit(terrain, edit);

        if (i % group == 0)
            update_world(terrain);
    }
}

TEST(the_hash_follows_from_the_edits_and_not_from_threads_or_viewers)
{
    scree_world *plain =
        new_terrain_in((scree_context_desc){.threads = 1, .simd = SCREE_SIMD_SCALAR}, &hills);
    scree_world *watched = new_terrain_in((scree_context_desc){.threads = 3}, &hills);
    uint64_t unedited = hash_of(plain);

    set_viewer(watched, 0, (scree_viewer){.radius = 30});
    play(plain, 1, 40);
    play(watched, 1, 1);
    assert_int_equal(hash_of(plain), hash_of(watched));
    assert_int_not_equal(hash_of(plain), unedited);
    scree_world_destroy(plain);
    scree_world_destroy(watched);
}

static uint8_t stripes(vec3 point)
{
    return point.x < 0 ? 200 : 1;
}

TEST(a_loaded_terrain_goes_on_as_the_saved_one_does)
{
    const point_field ground = {.distance = floor_field(0).distance, .material = stripes};
    const scree_terrain_desc descs[] = {
        hills, within_cube(-13, 9, hills), field_desc(&ground), {.field = SCREE_FIELD_ASTEROID, .radius = 9}};

    for (size_t i = 0; i < COUNT_OF(descs); i++) {
        scree_world *both[2] = {new_terrain(&descs[i])};

        play(both[0], 2, 8);
        make_indestructible(both[0], 3);
        both[1] = terrain_through_save(both[0], descs[i].function ? &descs[i] : NULL);
        assert_int_equal(hash_of(both[0]), hash_of(both[1]));

        for (int j = 0; j < 2; j++) {
            play(both[j], 3, 20);
            set_viewer(both[j], 0, (scree_viewer){.radius = 15});
            settle_terrain(both[j]);
        }

        assert_int_equal(hash_of(both[0]), hash_of(both[1]));
        assert_int_equal(skin_hash_of(both[0]), skin_hash_of(both[1]));
        scree_world_destroy(both[0]);
        scree_world_destroy(both[1]);
    }
}

TEST(bounds_that_are_given_on_load_crop_the_terrain_and_its_edits)
{
    scree_terrain_desc cropping = within_cube(-11, 6, (scree_terrain_desc){.field = SCREE_FIELD_EMPTY});
    scree_world *endless = new_terrain(&(scree_terrain_desc){.field = SCREE_FIELD_EMPTY});
    scree_world *bounded = new_terrain(&cropping);

    apply_edit(endless, ball_edit(SCREE_ADD, (vec3){0}, 12));
    apply_edit(bounded, ball_edit(SCREE_ADD, (vec3){0}, 12));

    scree_world *cropped = terrain_through_save(endless, &cropping);

    assert_int_equal(hash_of(cropped), hash_of(bounded));
    scree_world_destroy(endless);
    scree_world_destroy(bounded);
    scree_world_destroy(cropped);
}

static size_t save_size(const scree_world *terrain)
{
    return scree_world_save(terrain, NULL, 0, NULL);
}

TEST(a_save_grows_with_what_was_edited_and_not_with_the_view)
{
    scree_world *terrain = new_terrain(&(scree_terrain_desc){.field = SCREE_FIELD_EMPTY});
    scree_world *viewed = new_terrain(&hills);
    size_t unviewed_size = save_size(viewed);

    set_viewer(viewed, 0, (scree_viewer){.radius = 40});
    settle_terrain(viewed);
    assert_int_equal(save_size(viewed), unviewed_size);
    assert_true(unviewed_size < 400);

    apply_edit(terrain, ball_edit(SCREE_ADD, (vec3){1e9, 0, -1e9}, 4));
    assert_true(save_size(terrain) < 4000);

    /* Deep inside, a brick is four words. */
    apply_edit(terrain, cuboid_edit(SCREE_ADD, (vec3){0}, (vec3){159, 159, 159}));
    assert_true(save_size(terrain) < 160 * 160 * 160);
    scree_world_destroy(terrain);
    scree_world_destroy(viewed);
}

/* Small, yet with an anchor, and bricks of one material and of several. */
static saved_world make_save(void)
{
    scree_terrain_desc desc = within_cube(-6, 12, (scree_terrain_desc){.field = SCREE_FIELD_PLAIN});
    scree_world *terrain = new_terrain(&desc);

    apply_edit(terrain, with_material(1, ball_edit(SCREE_ADD, (vec3){7, 4, 4}, 1.2)));
    apply_edit(terrain, with_material(2, ball_edit(SCREE_PAINT, (vec3){6, 4, 4}, 0.5)));
    assert_ok(scree_world_set_anchor(terrain, 1, &(scree_box){{0, 0, 0}, {1, 1, 0}}, NULL));

    saved_world save = save_of(terrain);

    scree_world_destroy(terrain);
    return save;
}

/* From a block of just that size, so that a sanitizer sees any read beyond it. A refusal must be explained.
 */
static scree_world *load_or_refuse(scree_context *context, const uint8_t *bytes, size_t size)
{
    uint8_t *exact = memcpy(test_allocate(size + (size == 0), 1), bytes, size);
    scree_error error = {0};
    scree_world *terrain = scree_terrain_load(context, exact, size, NULL, &error);

    assert_int_equal(terrain == NULL, error.code != SCREE_OK);
    assert_error(&error, error.code);
    free(exact);
    return terrain;
}

TEST(damaged_saves_and_those_of_other_kinds_are_refused)
{
    scree_context *context = scree_context_create(SCREE_API_VERSION, NULL, NULL);
    scree_world *map = new_map(NULL);
    saved_world save = make_save(), other = save_of(map);
    uint8_t *forged = test_allocate(save.size, 1);

    for (size_t i = 0; i < save.size; i++) {
        assert_null(load_or_refuse(context, save.bytes, i));
        save.bytes[i] ^= (uint8_t)(1U << i % 8);
        assert_null(load_or_refuse(context, save.bytes, save.size));
        save.bytes[i] ^= (uint8_t)(1U << i % 8);
    }

    for (uint64_t word = 0; word < (save.size - SAVE_HEADER_SIZE) / 4; word++)
        assert_null(load_or_refuse(context, forged, forge_save(save.bytes, save.size, word, 0, forged)));

    assert_null(load_or_refuse(context, other.bytes, other.size));
    free(forged);
    free(save.bytes);
    free(other.bytes);
    scree_world_destroy(map);
    scree_context_destroy(context);
}

TEST(a_forged_save_is_refused_or_gives_a_terrain_that_works)
{
    const uint32_t changes[] = {1, UINT32_MAX, 8, 1U << 12, 1U << 31};
    scree_context *context =
        scree_context_create(SCREE_API_VERSION, &(scree_context_desc){.threads = 1}, NULL);
    saved_world save = make_save();
    uint8_t *forged = test_allocate(save.size, 1);
    uint32_t counts[2] = {0};

    for (uint64_t i = 0; i < COUNT_OF(changes) * (save.size - SAVE_HEADER_SIZE) / 4; i++) {
        forge_save(save.bytes, save.size, i / COUNT_OF(changes), changes[i % COUNT_OF(changes)], forged);

        scree_world *terrain = load_or_refuse(context, forged, save.size);

        counts[terrain != NULL]++;

        if (!terrain)
            continue;

        double cell_size = terrain_info_of(terrain).cell_size;

        set_viewer(terrain, 0, (scree_viewer){.radius = 20 * cell_size});
        apply_edit(terrain,
                   with_detach(ball_edit(SCREE_XOR, scaled((vec3){6, 4, 4}, cell_size), 2 * cell_size)));
        assert_int_equal(survey_world(terrain, NULL).branching_edges, 0);
        scree_world_destroy(terrain_through_save(terrain, NULL));
        scree_world_destroy(terrain);
    }

    assert_true(counts[0] > 50 && counts[1] > 50);
    free(forged);
    free(save.bytes);
    scree_context_destroy(context);
}

TEST(a_load_that_is_refused_memory_leaks_nothing)
{
    saved_world save = make_save();
    uint64_t allowed_count = 0;

    for (bool has_loaded = false; !has_loaded; allowed_count++) {
        test_allocator allocator = {0};
        scree_context_desc desc = test_allocator_desc(&allocator, 1);
        scree_context *context = scree_context_create(SCREE_API_VERSION, &desc, NULL);
        scree_error error = {0};

        test_allocator_refuse_after(&allocator, allowed_count);

        scree_world *terrain = scree_terrain_load(context, save.bytes, save.size, NULL, &error);

        has_loaded = terrain != NULL;
        assert_error(&error, has_loaded ? SCREE_OK : SCREE_OUT_OF_MEMORY);
        scree_world_destroy(terrain);
        scree_context_destroy(context);
        assert_nothing_leaked(&allocator);
    }

    assert_true(allowed_count > 5);
    free(save.bytes);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_hash_follows_from_the_edits_and_not_from_threads_or_viewers),
        cmocka_unit_test(a_loaded_terrain_goes_on_as_the_saved_one_does),
        cmocka_unit_test(bounds_that_are_given_on_load_crop_the_terrain_and_its_edits),
        cmocka_unit_test(a_save_grows_with_what_was_edited_and_not_with_the_view),
        cmocka_unit_test(damaged_saves_and_those_of_other_kinds_are_refused),
        cmocka_unit_test(a_forged_save_is_refused_or_gives_a_terrain_that_works),
        cmocka_unit_test(a_load_that_is_refused_memory_leaks_nothing),
    };

    return RUN_TESTS(tests);
}
