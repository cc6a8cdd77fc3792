/* The four ships. */

#include "rules/craft/ships.h"
#include "rules/terms/materials.h"
#include "support/allocator.h"
#include "support/fracture/breaking.h"

static shipyard *yard;

static vec3 mirrored(vec3 v)
{
    return (vec3){-v.x, v.y, v.z};
}

static bool is_inside(const mesh_survey *body, vec3 point)
{
    return closed_mesh_winding(body, point) != 0;
}

/* Of the triangles of one material. */
static double area_of(const scree_mesh_data *mesh, game_material material)
{
    double area = 0;

    for (uint32_t i = 0; i < mesh->triangle_count; i++)
        area += mesh->materials[i] == material ? length_of(mesh_area_vector(mesh, i)) / 2 : 0;

    return area;
}

TEST(a_ship_is_one_closed_body_that_needed_no_repair)
{
    for (faction which = 0; which < FACTION_COUNT; which++) {
        const ship_design *ship = shipyard_design(yard, which);
        mesh_survey body = survey_mesh(ship->mesh);
        scree_solid_info solid = info_of_solid(ship->solid);

        assert_int_equal(body.open_edges + body.branching_edges, 0);
        assert_int_equal(body.lumps, 1);
        assert_int_equal(body.cavities, 0);
        assert_int_equal(solid.filled_holes + solid.flipped_triangles + solid.crossing_pairs, 0);
        assert_near(solid.volume, body.volume, 1e-5 * body.volume);
        assert_that(solid.hull_count > 0);
    }
}

TEST(a_ship_is_7_to_9_metres_long_around_its_centre_of_mass)
{
    for (faction which = 0; which < FACTION_COUNT; which++) {
        const ship_design *ship = shipyard_design(yard, which);
        mesh_survey body = survey_mesh(ship->mesh);

        assert_near(box_size(body.bounds).z, 8, 1);
        assert_same_place(body.data.origin, (vec3){0}, 0);
        assert_same_place(body.center, (vec3){0}, 0.001);
        assert_that(ship->radius >= largest_magnitude(body.bounds.min) && ship->radius < 5.5);
    }
}

TEST(a_ships_left_mirrors_its_right_in_every_material)
{
    for (faction which = 0; which < FACTION_COUNT; which++) {
        mesh_survey body = survey_mesh(shipyard_design(yard, which)->mesh);
        double moments[MATERIAL_COUNT] = {0};

        for (uint32_t i = 0; i < body.data.triangle_count; i++) {
            assert_that(body.data.materials[i] < MATERIAL_COUNT);

            for (uint32_t corner = 0; corner < 3; corner++)
                moments[body.data.materials[i]] +=
                    length_of(mesh_area_vector(&body.data, i)) * mesh_corner(&body.data, i, corner).x;
        }

        for (int material = 0; material < MATERIAL_COUNT; material++)
            assert_near(moments[material], 0, 1e-3);

        assert_near(body.bounds.min.x, -body.bounds.max.x, 0);
    }
}

TEST(a_ship_shows_its_colours_and_nothing_that_is_broken)
{
    for (faction which = 0; which < FACTION_COUNT; which++) {
        mesh_survey body = survey_mesh(shipyard_design(yard, which)->mesh);

        for (game_material material = MATERIAL_HULL; material <= MATERIAL_ENGINE; material++)
            assert_that(area_of(&body.data, material) > 0.2);

        assert_near(area_of(&body.data, MATERIAL_SCORCH), 0, 0);
    }
}

/* The body lies just behind the place, and nowhere along the way out of it. */
static void assert_opens_along_z(const mesh_survey *body, vec3 place, double way)
{
    vec3 at = plus(place, (vec3){0.003, 0.002, 0});

    assert_that(is_inside(body, plus(at, (vec3){0, 0, -0.02 * way})));

    for (int step = 0; step < 40; step++)
        assert_that(!is_inside(body, plus(at, (vec3){0, 0, (0.02 + 0.1 * step) * way})));
}

TEST(guns_point_ahead_and_nozzles_behind_with_nothing_in_their_way)
{
    for (faction which = 0; which < FACTION_COUNT; which++) {
        const ship_design *ship = shipyard_design(yard, which);
        mesh_survey body = survey_mesh(ship->mesh);
        vec3 sum = {0};

        assert_same_place(ship->guns[0], mirrored(ship->guns[1]), 0);
        assert_opens_along_z(&body, ship->guns[0], -1);
        assert_opens_along_z(&body, ship->guns[1], -1);
        assert_that(ship->nose.z < body.bounds.min.z);
        assert_in_range(ship->nozzle_count, 1, MOST_NOZZLES);

        for (uint32_t i = 0; i < ship->nozzle_count; i++) {
            assert_opens_along_z(&body, ship->nozzles[i], 1);
            sum = plus(sum, ship->nozzles[i]);
        }

        assert_near(sum.x, 0, 1e-12);
    }
}

TEST(the_outline_reaches_nearly_as_far_as_the_ship_in_every_direction)
{
    for (faction which = 0; which < FACTION_COUNT; which++) {
        const ship_design *ship = shipyard_design(yard, which);
        mesh_survey body = survey_mesh(ship->mesh);

        for (int i = 0; i < 125; i++) {
            int x = i % 5 - 2, y = i / 5 % 5 - 2, z = i / 25 - 2;
            vec3 way = unit((vec3){x, y, z});
            double of_outline = 0, of_mesh = 0;

            for (uint32_t point = 0; point < ship->outline_count; point++)
                of_outline = greater(of_outline, dot(way, widen(ship->outline[point])));

            for (uint32_t corner = 0; corner < 3 * body.data.triangle_count; corner++)
                of_mesh = greater(of_mesh, dot(way, mesh_corner(&body.data, corner / 3, corner % 3)));

            assert_that(of_outline <= of_mesh + 1e-5 && of_outline >= of_mesh - 0.3);
        }
    }
}

TEST(moving_parts_are_closed_and_turn_about_a_point_of_their_own)
{
    for (faction which = 0; which < FACTION_COUNT; which++) {
        const ship_design *ship = shipyard_design(yard, which);

        assert_in_range(ship->part_count, 1, MOST_MOVING_PARTS);

        for (const moving_part *part = ship->parts; part < ship->parts + ship->part_count; part++) {
            mesh_survey shape = survey_mesh(part->mesh);

            assert_int_equal(shape.open_edges, 0);
            assert_int_equal(shape.lumps, 1);
            assert_near(length_of(part->axis), 1, 1e-12);
            assert_that(part->angle > 0);
            assert_same_place(box_size(box_with_point(shape.bounds, part->pivot)), box_size(shape.bounds),
                              1e-6);
        }
    }
}

TEST(twin_parts_swing_as_each_others_mirror_image)
{
    const faction twinned[] = {FACTION_VEIL, FACTION_BASTION, FACTION_REAVER};

    for (size_t i = 0; i < COUNT_OF(twinned); i++) {
        const ship_design *ship = shipyard_design(yard, twinned[i]);
        const moving_part *parts = &ship->parts[ship->part_count - 2];
        vec3 motions[2];

        for (int twin = 0; twin < 2; twin++)
            motions[twin] =
                cross(parts[twin].axis, minus(survey_mesh(parts[twin].mesh).center, parts[twin].pivot));

        assert_that(length_of(motions[0]) > 0.1);
        assert_same_place(motions[0], mirrored(motions[1]), 1e-5);
    }
}

TEST(a_ship_breaks_into_sound_pieces_with_colliders)
{
    for (faction which = 0; which < FACTION_COUNT; which++) {
        for (uint64_t seed = 1; seed <= 3; seed++) {
            scree_pattern_desc cells = {.count = 12, .seed = seed};
            breakage broken = break_solid(shipyard_design(yard, which)->solid, cells, NULL);

            assert_that(broken.count >= 12);

            for (uint32_t i = 0; i < broken.count; i++)
                assert_that(data_of_piece(broken.pieces[i]).collider != NULL);

            finish_breakage(broken);
        }
    }
}

static uint64_t hash_of(const ship_design *ship)
{
    scree_piece *whole = scree_piece_from_solid(ship->solid, NULL);
    uint64_t hash = scree_pieces_hash(&whole, 1, NULL);

    assert_that(hash != 0);
    scree_piece_release(whole);
    return hash;
}

TEST(ships_are_the_same_on_any_number_of_threads)
{
    scree_context *context =
        scree_context_create(SCREE_API_VERSION, &(scree_context_desc){.threads = 3}, NULL);
    shipyard *other = shipyard_create(context, NULL);

    assert_that(other != NULL);

    for (faction which = 0; which < FACTION_COUNT; which++)
        assert_int_equal(hash_of(shipyard_design(other, which)), hash_of(shipyard_design(yard, which)));

    shipyard_destroy(other);
    scree_context_destroy(context);
}

TEST(want_of_memory_is_an_error_and_leaks_nothing)
{
    for (uint64_t allowed = 0; allowed < 1000; allowed = 2 * allowed + 1) {
        test_allocator allocator = {0};
        scree_context_desc desc = test_allocator_desc(&allocator, 1);
        scree_error error = {0};
        scree_context *context = scree_context_create(SCREE_API_VERSION, &desc, &error);

        test_allocator_refuse_after(&allocator, allowed);
        assert_null(shipyard_create(context, &error));
        assert_error(&error, SCREE_OUT_OF_MEMORY);
        scree_context_destroy(context);
        assert_nothing_leaked(&allocator);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ship_is_one_closed_body_that_needed_no_repair),
        cmocka_unit_test(a_ship_is_7_to_9_metres_long_around_its_centre_of_mass),
        cmocka_unit_test(a_ships_left_mirrors_its_right_in_every_material),
        cmocka_unit_test(a_ship_shows_its_colours_and_nothing_that_is_broken),
        cmocka_unit_test(guns_point_ahead_and_nozzles_behind_with_nothing_in_their_way),
        cmocka_unit_test(the_outline_reaches_nearly_as_far_as_the_ship_in_every_direction),
        cmocka_unit_test(moving_parts_are_closed_and_turn_about_a_point_of_their_own),
        cmocka_unit_test(twin_parts_swing_as_each_others_mirror_image),
        cmocka_unit_test(a_ship_breaks_into_sound_pieces_with_colliders),
        cmocka_unit_test(ships_are_the_same_on_any_number_of_threads),
        cmocka_unit_test(want_of_memory_is_an_error_and_leaks_nothing),
    };
    scree_context *context =
        scree_context_create(SCREE_API_VERSION, &(scree_context_desc){.threads = 1}, NULL);

    yard = shipyard_create(context, NULL);

    int status = yard ? RUN_TESTS(tests) : 1;

    shipyard_destroy(yard);
    scree_context_destroy(context);
    return status;
}
