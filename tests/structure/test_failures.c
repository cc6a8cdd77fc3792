/* Bad arguments, and running out of memory at any moment. */

#include "support/allocator.h"
#include "support/fracture/structures.h"

#include <stdlib.h>

static void assert_refused(scree_structure_desc desc, scree_status code)
{
    scree_solid *solid = new_solid(shape_cube(1));
    scree_error error = {0};

    assert_null(scree_structure_create(solid, &desc, &error));
    assert_error(&error, code);
    assert_null(scree_structure_create(solid, &desc, NULL));
    scree_solid_destroy(solid);
}

TEST(bad_numbers_in_a_descriptor_are_refused)
{
    const double bad[] = {NAN, INFINITY, -1, 1e31};

    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        scree_status code = i < 3 ? SCREE_INVALID_ARGUMENT : SCREE_OUT_OF_RANGE;

        assert_refused((scree_structure_desc){.density = bad[i]}, code);
        assert_refused((scree_structure_desc){.tensile_strength = bad[i]}, code);
        assert_refused((scree_structure_desc){.compressive_strength = bad[i]}, code);
        assert_refused((scree_structure_desc){.impact_strength = bad[i]}, code);
        assert_refused((scree_structure_desc){.toughness = bad[i]}, code);
        assert_refused((scree_structure_desc){.min_volume = bad[i]}, code);
    }

    assert_refused((scree_structure_desc){.gravity = {0, NAN, 0}}, SCREE_INVALID_ARGUMENT);
    assert_refused((scree_structure_desc){.inside_uv_scale = NAN}, SCREE_INVALID_ARGUMENT);
    assert_refused((scree_structure_desc){.inside_material = SCREE_MAX_MATERIALS}, SCREE_OUT_OF_RANGE);
    assert_refused((scree_structure_desc){.part_count = SCREE_MAX_PARTS + 1}, SCREE_OUT_OF_RANGE);
}

TEST(bad_anchors_are_refused)
{
    const scree_box bad[] = {{{0, 0, 0}, {1, NAN, 1}}, {{1, 0, 0}, {0, 1, 1}}, {{5, 5, 5}, {6, 6, 6}}};

    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_refused((scree_structure_desc){.anchors = &bad[i], .anchor_count = 1}, SCREE_INVALID_ARGUMENT);

    assert_refused((scree_structure_desc){.anchor_count = 1}, SCREE_INVALID_ARGUMENT);
    assert_refused((scree_structure_desc){.anchors = bad, .anchor_count = SCREE_MAX_ANCHORS + 1},
                   SCREE_OUT_OF_RANGE);
}

TEST(a_pattern_of_too_many_parts_is_refused)
{
    scree_pattern *dust =
        new_pattern((scree_pattern_desc){.count = SCREE_MAX_PARTS + 1, .bounds = {.max = {1, 1, 1}}});

    assert_refused((scree_structure_desc){.part_pattern = dust}, SCREE_OUT_OF_RANGE);
    scree_pattern_destroy(dust);
}

TEST(bad_impacts_are_refused_and_not_queued)
{
    const scree_impact bad[] = {
        {.at = {NAN, 0, 0}}, {.impulse = {0, INFINITY, 0}}, {.radius = -1}, {.radius = NAN}};
    scree_structure *cube = new_structure(new_solid(shape_cube(1)), (scree_structure_desc){0});
    uint64_t hash = scree_structure_hash(cube, NULL);
    scree_error error = {0};

    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        scree_structure_hit(cube, &bad[i], &error);
        assert_error(&error, SCREE_INVALID_ARGUMENT);
    }

    assert_int_equal(scree_structure_hit(cube, &(scree_impact){.at = {1e31, 0, 0}}, NULL),
                     SCREE_OUT_OF_RANGE);
    assert_int_equal(scree_structure_hit(cube, NULL, NULL), SCREE_INVALID_ARGUMENT);
    assert_null(scree_structure_from_debris(cube, 0, &error));
    assert_error(&error, SCREE_OUT_OF_RANGE);
    assert_int_equal(scree_structure_hash(cube, NULL), hash);

    for (uint32_t i = 0; i < SCREE_MAX_IMPACTS; i++)
        assert_ok(scree_structure_hit(cube, &(scree_impact){.at = {9, 9, 9}}, NULL));

    assert_int_equal(scree_structure_hit(cube, &(scree_impact){0}, NULL), SCREE_OUT_OF_RANGE);
    scree_structure_destroy(cube);
}

TEST(extreme_impacts_keep_the_mass)
{
    const scree_impact extremes[] = {{.radius = 1e-300},
                                     {.at = {1e30, 0, 0}, .radius = 1e300},
                                     {.impulse = {1e30, 1e30, 0}},
                                     {.at = {1, 1, 0.3}, .radius = 1e-3}};

    for (size_t i = 0; i < COUNT_OF(extremes); i++) {
        watched wall = watch(new_wall((scree_structure_desc){.part_count = 8}));

        hit_and_check(&wall, extremes[i]);
        assert_that(wall.now.absorbed[0] >= 0 && wall.now.absorbed[0] <= 1);
        stop_watching(&wall);
    }
}

TEST(null_handles_are_errors)
{
    scree_structure_state now;
    scree_error error = {0};

    assert_null(scree_structure_create(NULL, NULL, &error));
    assert_error(&error, SCREE_INVALID_ARGUMENT);
    assert_null(scree_structure_from_debris(NULL, 0, NULL));
    assert_null(scree_structure_load(NULL, "", 1, NULL));
    assert_int_equal(scree_structure_hit(NULL, &(scree_impact){0}, NULL), SCREE_INVALID_ARGUMENT);
    assert_int_equal(scree_structure_update(NULL, NULL), SCREE_INVALID_ARGUMENT);
    assert_int_equal(scree_structure_get_state(NULL, &now, NULL), SCREE_INVALID_ARGUMENT);
    assert_int_equal(scree_structure_hash(NULL, NULL), 0);
    assert_int_equal(scree_structure_save(NULL, NULL, 0, NULL), 0);
    scree_structure_destroy(NULL);
}

/* A step that fails must leave the structure as it was, and succeed when it is tried again. */
static void survive_update(scree_structure *beam)
{
    const scree_impact shot = {.at = {4, 0.5, 0.5}, .radius = 0.4};
    scree_error error = {0};

    if (scree_structure_hit(beam, &shot, &error) != SCREE_OK) {
        assert_error(&error, SCREE_OUT_OF_MEMORY);
        assert_ok(scree_structure_hit(beam, &shot, NULL));
    }

    uint64_t hash = scree_structure_hash(beam, NULL);

    if (scree_structure_update(beam, &error) == SCREE_OK)
        return;

    assert_error(&error, SCREE_OUT_OF_MEMORY);
    assert_int_equal(scree_structure_hash(beam, NULL), hash);
    assert_int_equal(state_of(beam).added_count, state_of(beam).part_count);
    assert_ok(scree_structure_update(beam, NULL));
}

/* An overloaded beam is made and hit, and what falls goes through a save. Gives 0 after a failure. */
static uint64_t play_scene(scree_context *context, scree_solid *solid, scree_error *error)
{
    const scree_box socket = {{-1, -1, -1}, {0.5, 1, 1}};
    scree_structure *beam = scree_structure_create(
        solid,
        &(scree_structure_desc){
            .anchors = &socket, .anchor_count = 1, .gravity = EARTH_GRAVITY, .part_count = 5},
        error);

    if (!beam)
        return 0;

    survive_update(beam);

    scree_structure *fallen = scree_structure_from_debris(beam, 0, error), *loaded = NULL;

    if (fallen) {
        size_t size;
        void *save = save_of_structure(fallen, &size);

        assert_that(state_of(fallen).part_count > 1);
        loaded = scree_structure_load(context, save, size, error);
        free(save);
    }

    uint64_t hash = loaded ? scree_structure_hash(loaded, NULL) ^ scree_structure_hash(beam, NULL) : 0;

    scree_structure_destroy(loaded);
    scree_structure_destroy(fallen);
    scree_structure_destroy(beam);
    return hash;
}

/* Returns whether the request was reached. The scene's hash must be `*hash`, unless that is 0. */
static bool play_refusing(const scree_piece *model, uint64_t request, uint64_t *hash)
{
    test_allocator allocator = {0};
    scree_context_desc desc = test_allocator_desc(&allocator, 1);
    scree_context *context = scree_context_create(SCREE_API_VERSION, &desc, NULL);
    scree_solid *solid = scree_solid_from_piece(context, model, NULL);
    scree_error error = {0};

    test_allocator_refuse_after(&allocator, request);

    uint64_t played = play_scene(context, solid, &error);

    assert_error(&error, played ? SCREE_OK : SCREE_OUT_OF_MEMORY);
    *hash = *hash ? *hash : played;
    assert_that(played == 0 || played == *hash);

    scree_solid_destroy(solid);
    scree_context_destroy(context);
    assert_nothing_leaked(&allocator);
    return allocator.refusals > 0;
}

TEST(each_allocation_may_fail)
{
    scree_solid *solid = new_solid(shape_box((vec3){0}, (vec3){9, 0.5, 0.5}));

    assert_ok(scree_solid_decompose(solid, NULL, NULL));

    scree_piece *model = scree_piece_from_solid(solid, NULL);
    uint64_t request = 0, hash = 0;

    assert_false(play_refusing(model, UINT32_MAX, &hash));

    while (play_refusing(model, request, &hash))
        request++;

    assert_that(request > 30);
    scree_piece_release(model);
    scree_solid_destroy(solid);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_numbers_in_a_descriptor_are_refused),
        cmocka_unit_test(bad_anchors_are_refused),
        cmocka_unit_test(a_pattern_of_too_many_parts_is_refused),
        cmocka_unit_test(bad_impacts_are_refused_and_not_queued),
        cmocka_unit_test(extreme_impacts_keep_the_mass),
        cmocka_unit_test(null_handles_are_errors),
        cmocka_unit_test(each_allocation_may_fail),
    };

    return RUN_TESTS(tests);
}
