/* The station: what can be flown through, what comes off, and what never does. */

#include "core/random.h"
#include "rules/craft/station.h"
#include "rules/craft/workbench.h"
#include "support/allocator.h"
#include "support/fracture/breaking.h"

#define CRATER_RADIUS 1.5
#define SHIP_CLEARANCE 5.5

static scree_world *new_station(void)
{
    scree_context *context =
        scree_context_create(SCREE_API_VERSION, &(scree_context_desc){.threads = 1}, NULL);
    scree_world *station = station_create(context, NULL);

    assert_that(station != NULL);
    scree_context_destroy(context);
    return station;
}

static scree_edit_result blast(scree_world *station, vec3 at, double radius)
{
    scree_edit crater = {.op = SCREE_SUBTRACT, .at = at, .radius = radius, .segments = 8, .detach = true};
    scree_edit_result result;

    assert_that(scree_world_edit(station, &crater, NULL) != 0);
    assert_ok(scree_world_update(station, NULL));
    assert_that(scree_world_next_result(station, &result));
    return result;
}

static scree_hit first_hit(const scree_world *station, vec3 from, vec3 to)
{
    scree_ray ray = {from, minus(to, from), length_of(minus(to, from))};
    scree_hit hit;

    assert_ok(scree_world_query_ray(station, &ray, &hit, NULL));
    return hit;
}

static void assert_is_one_closed_body(const scree_world *station)
{
    scree_solid *solid = scree_solid_from_world(station, NULL, NULL);
    scree_piece *whole = scree_piece_from_solid(solid, NULL);
    mesh_survey body = survey_piece(whole);

    assert_int_equal(body.open_edges, 0);
    assert_int_equal(body.lumps, 1);

    for (uint32_t corner = 0; corner < 3 * body.data.triangle_count; corner++)
        assert_that(length_of(world_corner(&body.data, corner / 3, corner % 3)) <= STATION_RADIUS);

    scree_piece_release(whole);
    scree_solid_destroy(solid);
}

TEST(the_station_is_one_closed_body_that_fills_its_radius)
{
    scree_world *station = new_station();
    scree_world_info info;

    assert_is_one_closed_body(station);
    assert_ok(scree_world_get_info(station, &info, NULL));
    assert_same_place(box_center(info.bounds), ((vec3){0, 3, 0}), 0.01);
    assert_that(box_size(info.bounds).y > 1.7 * STATION_RADIUS);
    scree_world_destroy(station);
}

TEST(a_ship_fits_through_the_hangars_and_between_the_spokes)
{
    const scree_box ways[] = {{{27, -22, -80}, {27, -22, 80}}, {{18, -80, 28}, {18, 80, 28}}};
    scree_world *station = new_station();

    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        for (int turn = 0; turn < 2; turn++) {
            affine frame = frame_yawed((vec3){0}, turn / 2.0);
            scree_box swept = box_widened(affine_box(&frame, ways[i]), SHIP_CLEARANCE);

            assert_int_equal(scree_world_query_box(station, &swept, NULL, 0, NULL), 0);
        }
    }

    scree_world_destroy(station);
}

/* Sweeps bolts across an arm until something comes off, and returns its volume. */
static double shoot_off(scree_world *station, vec3 from, vec3 arm)
{
    for (int step = -24, hits = 0; step <= 24 && hits < 3; step++) {
        vec3 aside = {0, 0.05 * step, 0};
        scree_hit hit = first_hit(station, plus(from, aside), plus(mix(from, arm, 1.3), aside));

        if (!hit.is_found)
            continue;

        scree_edit_result result = blast(station, hit.point, CRATER_RADIUS);

        if (result.piece_count > 0) {
            assert_int_equal(result.piece_count, 1);
            assert_int_equal(survey_piece(result.pieces[0]).open_edges, 0);
            return data_of_piece(result.pieces[0]).volume;
        }

        hits++;
    }

    fail_with("three bolts did not cut the arm at %g, %g, %g", arm.x, arm.y, arm.z);
}

TEST(a_few_bolts_cut_off_each_module_tank_wing_and_hangar)
{
    const struct {
        vec3 arm;
        int count;
        double first_turn, least_volume;
    } kinds[] = {
        {{56.5, 0, 0}, 4, 0.125, 500},
        {{11, -38.4, 0}, 4, 0.125, 300},
        {{10, 40, 0}, 4, 0, 200},
        {{9.5, -22, 0}, 2, 0, 3000},
    };
    scree_world *station = new_station();

    for (size_t kind = 0; kind < COUNT_OF(kinds); kind++) {
        for (int i = 0; i < kinds[kind].count; i++) {
            affine frame = frame_yawed((vec3){0}, kinds[kind].first_turn + (double)i / kinds[kind].count);
            vec3 arm = affine_point(&frame, kinds[kind].arm);

            assert_that(shoot_off(station, plus(arm, scaled(frame.axes[2], 5)), arm) >
                        kinds[kind].least_volume);
        }
    }

    assert_is_one_closed_body(station);
    scree_world_destroy(station);
}

TEST(bolts_from_all_sides_leave_one_closed_body)
{
    scree_world *station = new_station();
    random_stream random = {5};

    for (int hits = 0; hits < 150;) {
        double ends[6];

        for (int i = 0; i < 6; i++)
            ends[i] = random_between(&random, -50, 50);

        vec3 from = scaled(unit((vec3){ends[0], ends[1], ends[2]}), 100);
        scree_hit hit = first_hit(station, from, (vec3){ends[3], ends[4], ends[5]});

        if (hit.is_found) {
            blast(station, hit.point, CRATER_RADIUS);
            hits++;
        }
    }

    assert_is_one_closed_body(station);
    scree_world_destroy(station);
}

TEST(the_core_outlasts_a_blast_that_swallows_the_station)
{
    scree_world *station = new_station();
    scree_edit_result result = blast(station, (vec3){0}, 2 * STATION_RADIUS);

    assert_int_equal(result.amount_count, 1);
    assert_int_equal(result.amounts[0].material, MATERIAL_SCORCH);
    assert_that(first_hit(station, (vec3){20, 20, 0}, (vec3){0, 20, 0}).is_found);
    assert_that(!first_hit(station, (vec3){60, 0, 60}, (vec3){5, 0, 5}).is_found);
    assert_is_one_closed_body(station);
    scree_world_destroy(station);
}

TEST(want_of_memory_is_an_error_and_leaks_nothing)
{
    bool is_built = false;

    for (uint64_t allowed = 0; !is_built; allowed = 3 * allowed / 2 + 1) {
        test_allocator allocator = {0};
        scree_context_desc desc = test_allocator_desc(&allocator, 1);
        scree_error error = {0};
        scree_context *context = scree_context_create(SCREE_API_VERSION, &desc, &error);

        test_allocator_refuse_after(&allocator, allowed);

        scree_world *station = station_create(context, &error);

        is_built = station != NULL;
        assert_int_equal(is_built, allocator.refusals == 0);
        assert_error(&error, is_built ? SCREE_OK : SCREE_OUT_OF_MEMORY);
        scree_world_destroy(station);
        scree_context_destroy(context);
        assert_nothing_leaked(&allocator);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_station_is_one_closed_body_that_fills_its_radius),
        cmocka_unit_test(a_ship_fits_through_the_hangars_and_between_the_spokes),
        cmocka_unit_test(a_few_bolts_cut_off_each_module_tank_wing_and_hangar),
        cmocka_unit_test(bolts_from_all_sides_leave_one_closed_body),
        cmocka_unit_test(the_core_outlasts_a_blast_that_swallows_the_station),
        cmocka_unit_test(want_of_memory_is_an_error_and_leaks_nothing),
    };

    return RUN_TESTS(tests);
}
