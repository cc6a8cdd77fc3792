/* Blows to the station and to ships, blows that make no sense, and the same bits everywhere. */

#include "rules/support/quarry.h"

static void assert_refused(quarry *pit, blow dealt, scree_status expected)
{
    uint64_t hash = matter_hash(pit->stuff);
    scree_error error = {0};
    blow_outcome outcome;

    assert_int_equal(matter_take(pit->stuff, &dealt, &outcome, &error), expected);
    assert_error(&error, expected);
    assert_that(!outcome.has_changed && outcome.new_count == 0);
    assert_int_equal(matter_hash(pit->stuff), hash);
}

/* Cuts a dumbbell and shatters its larger half, while one allocation is refused. Returns the hash. */
static uint64_t break_with_refusal(uint64_t allocations_before, bool *was_refused)
{
    const blow blows[] = {{.kind = BLOW_GROW, .seed = ROCK_DUMBBELL, .radius = 9},
                          neck_cut(1, 9),
                          {.kind = BLOW_SHATTER, .target = 1}};
    quarry *pit = quarry_open(1);

    test_allocator_refuse_after(&pit->allocator, allocations_before);

    for (size_t i = 0; i < COUNT_OF(blows); i++) {
        uint64_t before = matter_hash(pit->stuff);
        scree_error error = {0};
        blow_outcome outcome;

        if (matter_take(pit->stuff, &blows[i], &outcome, &error) != SCREE_OK) {
            assert_error(&error, SCREE_OUT_OF_MEMORY);
            assert_int_equal(matter_hash(pit->stuff), before);
            quarry_deal(pit, blows[i]);
        }
    }

    uint64_t hash = matter_hash(pit->stuff);

    *was_refused = pit->allocator.refusals > 0;
    quarry_close(pit);
    return hash;
}

TEST(the_station_stays_closed_and_loses_what_is_cut_off_but_never_its_core)
{
    quarry *pit = quarry_open(1);
    thing_id id = quarry_build(pit);
    random_stream random = {2};
    uint32_t scrap_count = 0;

    assert_int_equal(assert_lump_is_sound(pit, id).parts, 1);

    for (int i = 0; i < 150; i++) {
        vec3 at = quarry_any_point(pit, id, &random);
        double before = quarry_lump(pit, id)->volume;
        blow_outcome outcome = quarry_carve(pit, id, at, at, 2.5);
        double scrap = volume_of_new_things(pit, outcome);

        /* The ball has 65.5 cubic metres. */
        assert_near(before - quarry_lump(pit, id)->volume - scrap, 33, 33.5);
        assert_that(outcome.new_count == 0 || quarry_lump(pit, outcome.first_new)->kind == THING_SCRAP);
        scrap_count += outcome.new_count;
    }

    assert_that(scrap_count >= 5);
    assert_int_equal(assert_lump_is_sound(pit, id).parts, 1);
    assert_false(quarry_carve(pit, id, (vec3){0}, (vec3){0}, 1).has_changed);
    quarry_close(pit);
}

TEST(a_wreck_is_its_ship_in_pieces)
{
    quarry *pit = quarry_open(1);

    for (int owner = 0; owner < FACTION_COUNT; owner++) {
        blow_outcome outcome = quarry_deal(
            pit, (blow){.kind = BLOW_WRECK, .at = {1, 0, -2}, .seed = 5, .owner = (faction)owner});
        const lump *first = quarry_lump(pit, outcome.first_new);
        scree_solid_info ship;

        assert_ok(
            scree_solid_get_info(shipyard_design(quarry_shipyard(), (faction)owner)->solid, &ship, NULL));
        assert_that(outcome.new_count >= 6 && first->kind == THING_WRECK && first->owner == (faction)owner);
        assert_near(volume_of_new_things(pit, outcome), ship.volume, 0.02 * ship.volume);
    }

    quarry_close(pit);
}

TEST(ids_count_up_and_are_never_used_again)
{
    quarry *pit = quarry_open(1);

    assert_int_equal(quarry_grow(pit, 0, 8), 1);
    assert_int_equal(quarry_grow(pit, 1, 8), 2);
    assert_true(quarry_deal(pit, (blow){.kind = BLOW_REMOVE, .target = 2}).has_ended);
    assert_int_equal(quarry_grow(pit, 1, 8), 3);
    assert_int_equal(matter_at(pit->stuff, 1)->id, 3);
    assert_null(matter_at(pit->stuff, 2));
    assert_int_not_equal(matter_hash_of(pit->stuff, 1), matter_hash_of(pit->stuff, 3));
    quarry_close(pit);
}

TEST(the_same_blows_give_the_same_hash_on_any_threads_and_others_do_not)
{
    const uint32_t threads[] = {1, 4, 1};
    uint64_t hashes[3];

    for (size_t i = 0; i < COUNT_OF(threads); i++) {
        quarry *pit = quarry_open(threads[i]);

        quarry_stock(pit);
        quarry_batter(pit, i / 2, 40);
        hashes[i] = matter_hash(pit->stuff);
        quarry_close(pit);
    }

    assert_int_equal(hashes[0], hashes[1]);
    assert_int_not_equal(hashes[0], hashes[2]);
}

TEST(a_blow_that_makes_no_sense_is_refused_and_changes_nothing)
{
    quarry *pit = quarry_open(1);
    thing_id rock = quarry_grow(pit, 0, 10), station = quarry_build(pit);
    thing_id wreck = quarry_deal(pit, (blow){.kind = BLOW_WRECK}).first_new;

    const blow senseless[] = {
        {.kind = (blow_kind)(BLOW_REMOVE + 1), .target = rock},
        {.kind = BLOW_GROW, .radius = NAN},
        {.kind = BLOW_GROW, .radius = 10, .target = rock},
        {.kind = BLOW_WRECK, .owner = FACTION_COUNT},
        {.kind = BLOW_WRECK, .at.z = INFINITY},
        {.kind = BLOW_CARVE, .radius = 1},
        {.kind = BLOW_CARVE, .target = rock, .radius = 1, .to.y = NAN},
        {.kind = BLOW_SHATTER, .target = rock, .at.x = NAN},
        {.kind = BLOW_REMOVE, .target = 999},
    };
    const blow excessive[] = {
        {.kind = BLOW_GROW},
        {.kind = BLOW_GROW, .radius = 1e9},
        {.kind = BLOW_CARVE, .target = rock, .radius = -1},
        {.kind = BLOW_CARVE, .target = station, .radius = WIDEST_CARVE + 1},
        {.kind = BLOW_CARVE, .target = rock, .radius = 1, .to.x = LONGEST_CARVE + 1},
        {.kind = BLOW_SHATTER, .target = rock, .at.y = 1e300},
    };

    for (size_t i = 0; i < COUNT_OF(senseless); i++)
        assert_refused(pit, senseless[i], SCREE_INVALID_ARGUMENT);

    for (size_t i = 0; i < COUNT_OF(excessive); i++)
        assert_refused(pit, excessive[i], SCREE_OUT_OF_RANGE);

    assert_refused(pit, (blow){.kind = BLOW_BUILD}, SCREE_BAD_STATE);
    assert_refused(pit, (blow){.kind = BLOW_SHATTER, .target = station}, SCREE_UNSUPPORTED);
    assert_refused(pit, (blow){.kind = BLOW_CARVE, .target = wreck, .radius = 1}, SCREE_UNSUPPORTED);
    quarry_close(pit);
}

TEST(blows_at_their_limits_are_taken)
{
    const vec3 far = {FURTHEST_BLOW, -FURTHEST_BLOW, FURTHEST_BLOW};
    quarry *pit = quarry_open(1);
    thing_id targets[] = {quarry_grow(pit, UINT64_MAX, SMALLEST_GROWTH), quarry_grow(pit, 0, LARGEST_GROWTH),
                          quarry_build(pit)};

    for (size_t i = 0; i < COUNT_OF(targets); i++) {
        assert_false(quarry_carve(pit, targets[i], far, far, NARROWEST_CARVE).has_changed);
        quarry_carve(pit, targets[i], (vec3){-LONGEST_CARVE / 2, 0, 0}, (vec3){LONGEST_CARVE / 2, 0, 0},
                     NARROWEST_CARVE);
        assert_lump_is_sound(pit, targets[i]);
    }

    volume_of_new_things(pit, quarry_carve(pit, targets[2], (vec3){0}, (vec3){0}, WIDEST_CARVE));
    volume_of_new_things(pit,
                         quarry_deal(pit, (blow){.kind = BLOW_SHATTER, .target = targets[0], .at = far}));
    volume_of_new_things(pit,
                         quarry_deal(pit, (blow){.kind = BLOW_SHATTER, .target = targets[1], .at = far}));
    quarry_close(pit);
}

TEST(a_blow_that_runs_out_of_memory_can_be_dealt_again)
{
    bool was_refused = true;
    uint64_t expected = break_with_refusal(UINT32_MAX, &was_refused), allowed = 0;

    for (was_refused = true; was_refused; allowed += 1 + allowed / 16)
        assert_int_equal(break_with_refusal(allowed, &was_refused), expected);

    assert_that(allowed > 20);
}

TEST(memory_does_not_grow_as_things_come_and_go)
{
    quarry *pit = quarry_open(1);
    uint64_t settled_bytes = 0;

    for (int round = 0; round < 12; round++) {
        quarry_deal(pit, neck_cut(quarry_grow(pit, ROCK_DUMBBELL, 12), 12));
        quarry_deal(pit, (blow){.kind = BLOW_SHATTER, .target = matter_at(pit->stuff, 0)->id});

        while (matter_at(pit->stuff, 0))
            quarry_deal(pit, (blow){.kind = BLOW_REMOVE, .target = matter_at(pit->stuff, 0)->id});

        settled_bytes = round == 3 ? pit->allocator.live_bytes : settled_bytes;
    }

    assert_that(pit->allocator.live_bytes <= settled_bytes);
    quarry_close(pit);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_station_stays_closed_and_loses_what_is_cut_off_but_never_its_core),
        cmocka_unit_test(a_wreck_is_its_ship_in_pieces),
        cmocka_unit_test(ids_count_up_and_are_never_used_again),
        cmocka_unit_test(the_same_blows_give_the_same_hash_on_any_threads_and_others_do_not),
        cmocka_unit_test(a_blow_that_makes_no_sense_is_refused_and_changes_nothing),
        cmocka_unit_test(blows_at_their_limits_are_taken),
        cmocka_unit_test(a_blow_that_runs_out_of_memory_can_be_dealt_again),
        cmocka_unit_test(memory_does_not_grow_as_things_come_and_go),
    };

    return RUN_TESTS(tests);
}
