/* Saves of matter: of all for one who joins late, and of one thing that has come out differently. */

#include "rules/matter/chronicle.h"
#include "rules/support/quarry.h"
#include "support/forgery.h"

#include <stdlib.h>

static void copy_over(const quarry *from, thing_id id, quarry *to)
{
    saved_matter saved = quarry_save(from, id);
    scree_error error = {0};

    matter_load(to->stuff, saved.bytes, saved.size, &error);
    assert_no_error(&error);
    free(saved.bytes);
}

static void assert_same_lump(const lump *a, const lump *b)
{
    scree_mesh_data first, second;

    assert_that(b && a->id == b->id && a->kind == b->kind && a->owner == b->owner);
    assert_memory_equal(&a->volume, &b->volume, sizeof a->volume);
    assert_memory_equal(&a->center, &b->center, sizeof a->center);
    assert_ok(scree_mesh_get_data(a->mesh, &first, NULL));
    assert_ok(scree_mesh_get_data(b->mesh, &second, NULL));
    assert_that(first.vertex_count == second.vertex_count && first.triangle_count == second.triangle_count);
    assert_memory_equal(first.positions, second.positions, sizeof(vec3f) * first.vertex_count);
    assert_memory_equal(first.normals, second.normals, sizeof(vec3f) * first.vertex_count);
    assert_memory_equal(first.indices, second.indices, 3 * sizeof(uint32_t) * first.triangle_count);
}

static void assert_same_matter(const quarry *a, const quarry *b)
{
    assert_int_equal(matter_hash(a->stuff), matter_hash(b->stuff));

    for (uint32_t i = 0; matter_at(a->stuff, i); i++)
        assert_same_lump(matter_at(a->stuff, i), matter_at(b->stuff, i));
}

TEST(what_is_loaded_goes_on_bit_for_bit_as_what_was_saved)
{
    quarry *early = quarry_open(1), *late = quarry_open(1);

    quarry_stock(early);
    quarry_batter(early, 1, 30);
    quarry_deal(early, (blow){.kind = BLOW_REMOVE, .target = quarry_grow(early, 0, 8)});
    quarry_grow(late, 9, 9);
    copy_over(early, EVERY_THING, late);
    assert_same_matter(early, late);

    quarry_batter(early, 2, 60);
    quarry_batter(late, 2, 60);
    assert_same_matter(early, late);

    saved_matter first = quarry_save(early, 2), second = quarry_save(late, 2);

    assert_int_equal(first.size, second.size);
    assert_memory_equal(first.bytes, second.bytes, first.size);
    free(first.bytes);
    free(second.bytes);
    quarry_close(early);
    quarry_close(late);
}

TEST(a_thing_that_differs_or_is_missing_is_put_right_by_its_own_save)
{
    quarry *right = quarry_open(1), *wrong = quarry_open(1);

    for (uint64_t seed = 0; seed < 3; seed++) {
        quarry_grow(right, seed, 12);
        quarry_grow(wrong, seed, 12);
    }

    quarry_carve(right, 1, (vec3){0}, (vec3){0, 20, 0}, 2);
    quarry_carve(wrong, 1, (vec3){0}, (vec3){0, 20, 0}, 2.01);
    quarry_deal(wrong, (blow){.kind = BLOW_REMOVE, .target = 2});
    assert_int_not_equal(matter_hash_of(right->stuff, 1), matter_hash_of(wrong->stuff, 1));

    uint32_t revision = quarry_lump(wrong, 1)->revision;

    copy_over(right, 1, wrong);
    copy_over(right, 2, wrong);
    assert_same_matter(right, wrong);
    assert_that(quarry_lump(wrong, 1)->revision > revision);
    quarry_close(right);
    quarry_close(wrong);
}

TEST(an_untouched_asteroid_or_station_takes_a_few_bytes)
{
    quarry *pit = quarry_open(1);
    size_t empty_size = matter_save(pit->stuff, EVERY_THING, NULL, 0, NULL);
    scree_error error = {0};
    uint8_t room[64];

    quarry_build(pit);
    quarry_carve(pit, quarry_grow(pit, 1, 40), (vec3){90, 0, 0}, (vec3){90, 0, 0}, 1);
    assert_int_equal(matter_save(pit->stuff, EVERY_THING, NULL, 0, NULL), empty_size + 24 + 40);

    assert_int_equal(matter_save(pit->stuff, EVERY_THING, room, sizeof room, &error), 0);
    assert_error(&error, SCREE_OUT_OF_RANGE);
    assert_int_equal(matter_save(pit->stuff, 3, NULL, 0, &error), 0);
    assert_error(&error, SCREE_INVALID_ARGUMENT);
    quarry_close(pit);
}

TEST(debris_is_saved_as_the_blows_that_made_it)
{
    quarry *early = quarry_open(1), *late = quarry_open(1);
    thing_id rock = quarry_grow(early, 1, 20), gone = quarry_grow(early, 2, 20);

    quarry_carve(early, gone, (vec3){0}, (vec3){0, 30, 0}, 2);
    quarry_deal(early, (blow){.kind = BLOW_REMOVE, .target = gone});
    quarry_carve(early, rock, (vec3){0}, (vec3){0, 30, 0}, 2);

    blow_outcome broken = quarry_deal(early, (blow){.kind = BLOW_SHATTER, .target = rock, .seed = 5});

    quarry_deal(early, (blow){.kind = BLOW_SHATTER, .target = broken.first_new, .seed = 6});
    quarry_deal(early, (blow){.kind = BLOW_REMOVE, .target = broken.first_new + 1});

    size_t size = matter_save(early->stuff, EVERY_THING, NULL, 0, NULL);

    assert_that(size < 1000 && matter_save(early->stuff, broken.first_new + 2, NULL, 0, NULL) > 10 * size);
    copy_over(early, EVERY_THING, late);
    assert_same_matter(early, late);

    /* What was loaded has no history, and is saved as it is. */
    copy_over(late, EVERY_THING, early);
    assert_same_matter(early, late);
    quarry_close(early);
    quarry_close(late);
}

TEST(a_thing_with_a_long_history_is_saved_as_it_is_beside_its_retold_debris)
{
    quarry *early = quarry_open(1), *late = quarry_open(1);
    thing_id rock = quarry_grow(early, ROCK_DUMBBELL, 10);

    assert_that(quarry_deal(early, neck_cut(rock, 10)).new_count > 0);

    size_t retold_size = matter_save(early->stuff, EVERY_THING, NULL, 0, NULL);

    for (int i = 0; i < LONGEST_HISTORY; i++)
        quarry_carve(early, rock, (vec3){90, 0, 0}, (vec3){90, 0, 0}, 1);

    size_t size = matter_save(early->stuff, EVERY_THING, NULL, 0, NULL);

    assert_that(size > retold_size && size < retold_size + matter_save(early->stuff, rock, NULL, 0, NULL));
    copy_over(early, EVERY_THING, late);
    assert_same_matter(early, late);
    quarry_close(early);
    quarry_close(late);
}

TEST(forged_blows_are_refused_or_make_the_same_things)
{
    const uint32_t changes[] = {0, 1, 0x80000000};
    quarry *source = quarry_open(1), *pit = quarry_open(1);
    thing_id id = quarry_grow(source, ROCK_LONG, 8);
    uint64_t refusal_count = 0;

    quarry_carve(source, id, (vec3){0}, (vec3){0, 12, 0}, 1);

    saved_matter saved = quarry_save(source, EVERY_THING);
    uint8_t *forged = test_allocate(saved.size, 1);
    uint64_t word_count = (saved.size - SAVE_HEADER_SIZE) / sizeof(uint32_t);

    for (uint64_t word = 3; word < word_count; word++) {
        for (size_t i = 0; i < COUNT_OF(changes); i++) {
            size_t size = forge_save(saved.bytes, saved.size, word, changes[i], forged);
            uint64_t before = matter_hash(pit->stuff);
            bool is_taken = matter_load(pit->stuff, forged, size, NULL) == SCREE_OK;

            assert_int_equal(matter_hash(pit->stuff), is_taken ? matter_hash(source->stuff) : before);
            refusal_count += !is_taken;
        }
    }

    /* More than the cuts alone. */
    assert_that(refusal_count > word_count);
    free(forged);
    free(saved.bytes);
    quarry_close(source);
    quarry_close(pit);
}

TEST(a_damaged_or_forged_save_is_refused_or_sound)
{
    const uint32_t changes[] = {0, 1, 0x100, 0x80000000};
    quarry *source = quarry_open(1), *pit = quarry_open(1);
    thing_id id = quarry_grow(source, ROCK_LONG, 8);
    int refusal_count = 0;

    quarry_carve(source, id, (vec3){0}, (vec3){0}, 1);

    saved_matter saved = quarry_save(source, id);
    uint8_t *forged = test_allocate(saved.size, 1);
    scree_error error = {0};

    for (size_t size = 0; size < saved.size; size += 1 + size / 8) {
        matter_load(pit->stuff, saved.bytes, size, &error);
        assert_error(&error, SCREE_BAD_DATA);
    }

    for (uint64_t word = 0; word < 28; word++) {
        for (size_t i = 0; i < COUNT_OF(changes); i++) {
            size_t size = forge_save(saved.bytes, saved.size, word, changes[i], forged);
            uint64_t before = matter_hash(pit->stuff);

            error = (scree_error){0};

            if (matter_load(pit->stuff, forged, size, &error) == SCREE_OK) {
                assert_int_equal(matter_hash_of(pit->stuff, id), matter_hash_of(source->stuff, id));
            } else {
                assert_that(error.message[0] != 0);
                assert_int_equal(matter_hash(pit->stuff), before);
                refusal_count++;
            }
        }
    }

    assert_that(refusal_count > 90);
    free(forged);
    free(saved.bytes);
    quarry_close(source);
    quarry_close(pit);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_loaded_goes_on_bit_for_bit_as_what_was_saved),
        cmocka_unit_test(a_thing_that_differs_or_is_missing_is_put_right_by_its_own_save),
        cmocka_unit_test(an_untouched_asteroid_or_station_takes_a_few_bytes),
        cmocka_unit_test(debris_is_saved_as_the_blows_that_made_it),
        cmocka_unit_test(a_thing_with_a_long_history_is_saved_as_it_is_beside_its_retold_debris),
        cmocka_unit_test(forged_blows_are_refused_or_make_the_same_things),
        cmocka_unit_test(a_damaged_or_forged_save_is_refused_or_sound),
    };

    return RUN_TESTS(tests);
}
