/* Bonds have the shape of what their parts share, in every generation, and carry what they should. */

#include "core/random.h"
#include "structure/section.h"
#include "structure/stress.h"
#include "structure/structure.h"
#include "support/fracture/structures.h"

enum {
    INSIDE = 7
};

TEST(the_bond_across_a_bar_is_its_cross_section)
{
    scree_pattern *halves = new_pattern(planes_pattern(&(scree_plane){{1, 0, 0}, 1}, 1));
    scree_structure *bar = new_structure(new_solid(shape_divided_box((vec3){0}, (vec3){4, 2, 3}, 3)),
                                         (scree_structure_desc){.part_pattern = halves});
    const support_graph *graph = standing_graph(bar);
    const graph_bond *bond = graph->bonds.items;
    double side = graph->parts.items[bond->first].center.x < 1 ? 1 : -1;

    assert_int_equal(graph->bonds.count, 1);
    assert_near(bond->section.area, 6, 1e-5);
    assert_same_place(bond->section.center, ((vec3){1, 1, 1.5}), 1e-5);
    assert_same_place(bond->section.normal, ((vec3){side, 0, 0}), 1e-5);
    assert_same_place(bond->section.squares, ((vec3){0, 3 * 8 / 12.0, 2 * 27 / 12.0}), 1e-5);
    assert_same_place(bond->section.products, (vec3){0}, 1e-5);

    for (int i = 1; i < RIM_POINTS; i += 2)
        assert_near(length_of(widen(bond->section.rim[i])), sqrt(1 + 1.5 * 1.5), 1e-5);

    scree_structure_destroy(bar);
    scree_pattern_destroy(halves);
}

static double area_of_bond(const support_graph *graph, uint32_t first, uint32_t second)
{
    for (uint32_t i = 0; i < graph->bonds.count; i++)
        if (graph->bonds.items[i].first == first && graph->bonds.items[i].second == second)
            return graph->bonds.items[i].section.area;

    return 0;
}

/* The area of the first part's cut faces that has the second just before it, by sampling. */
static double sampled_area(const mesh_survey *first, const mesh_survey *second)
{
    const double samples_per_area = 4000;
    random_stream random = {1};
    double shared = 0;

    for (uint32_t t = 0; t < first->data.triangle_count; t++) {
        vec3 a = mesh_corner(&first->data, t, 0), b = mesh_corner(&first->data, t, 1);
        vec3 c = mesh_corner(&first->data, t, 2), normal = area_vector(a, b, c);
        double area = length_of(normal) / 2;
        uint32_t count = first->data.materials[t] == INSIDE ? 1 + (uint32_t)(samples_per_area * area) : 0;

        for (uint32_t i = 0; i < count; i++) {
            vec3 on_side = mix(b, c, random_between(&random, 0, 1));
            vec3 point = plus(mix(a, on_side, sqrt((i + 0.5) / count)), scaled(unit(normal), 1e-4));

            shared += closed_mesh_winding(second, point) != 0 ? area / count : 0;
        }
    }

    return shared;
}

TEST(what_is_left_of_parts_is_bonded_to_just_what_it_touches)
{
    watched wall = watch(new_structure(new_wall_solid(1),
                                       (scree_structure_desc){.part_count = 10, .inside_material = INSIDE}));

    for (uint32_t i = 0; i < 25; i++)
        hit_and_check(&wall, shot_at_wall(i));

    const support_graph *graph = standing_graph(wall.structure);
    double total = 0, sampled_total = 0;

    for (uint32_t second = 0; second < graph->parts.count; second++) {
        mesh_survey later = survey_piece(graph->parts.items[second].piece);

        for (uint32_t first = 0; first < second; first++) {
            mesh_survey earlier = survey_piece(graph->parts.items[first].piece);
            double sampled = sampled_area(&earlier, &later);

            assert_near(area_of_bond(graph, first, second), sampled, 0.02);
            total += area_of_bond(graph, first, second);
            sampled_total += sampled;
        }
    }

    assert_that(total > 2);
    assert_near(total, sampled_total, 0.02 * total);
    stop_watching(&wall);
}

TEST(no_bond_is_lost_between_generations)
{
    watched wall = watch(new_structure(new_wall_solid(1), (scree_structure_desc){.part_count = 80}));
    arena scratch = {.memory = wall.structure->context->memory};

    for (uint32_t i = 0; i < 40; i++)
        hit_and_check(&wall, shot_at_wall(i));

    const support_graph *graph = standing_graph(wall.structure);

    for (uint32_t second = 0; second < graph->parts.count; second++) {
        for (uint32_t first = 0; first < second; first++) {
            bond_section fresh;

            assert_ok(section_between(&graph->parts.items[first], &graph->parts.items[second],
                                      (touch_rule){wall.structure->rules.tolerance, 0}, &scratch, &fresh));

            /* What is left of a hairline, which was no bond, may be just too wide to count as one. */
            double area = area_of_bond(graph, first, second);
            assert_near(area, fresh.area,
                        area > 0 ? 1e-9 : 4 * wall.structure->rules.tolerance * WALL_SIZE.z);
        }
    }

    arena_destroy(&scratch);
    stop_watching(&wall);
}

/* With one path to the anchor there is one balance of forces, which both methods must find. */
TEST(the_stress_along_a_sliced_cantilever_is_that_of_beam_theory)
{
    const scree_box socket = {{-1, -1, -1}, {1, 2, 2}};
    scree_pattern *slices = new_pattern(grid_pattern(10, 1, 1, 2));
    scree_structure *beam =
        new_structure(new_solid(shape_box((vec3){0}, (vec3){20, 1, 0.5})),
                      (scree_structure_desc){.anchors = &socket, .anchor_count = 1, .part_pattern = slices});
    load_case load = {&beam->outcome.graphs[0], {0, -1, 0}, stress_limits_of(1, 1e6)};
    arena scratch = {.memory = beam->context->memory};
    double solved[10], estimated[10];

    assert_int_equal(load.graph->bonds.count, 10);
    assert_ok(stress_estimate(&load, &scratch, estimated));
    assert_ok(stress_solve(&load, &scratch, solved));

    for (uint32_t i = 0; i < 10; i++) {
        double overhang = 20 - load.graph->bonds.items[i].section.center.x;

        assert_near(solved[i], 3 * overhang * overhang, 1e-3 * solved[i]);
        assert_near(estimated[i], solved[i], 1e-6 * solved[i]);
    }

    arena_destroy(&scratch);
    scree_structure_destroy(beam);
    scree_pattern_destroy(slices);
}

TEST(the_estimate_for_a_damaged_wall_stays_near_the_solution)
{
    watched wall = watch(new_wall((scree_structure_desc){.part_count = 400, .tensile_strength = 2e5}));

    update_and_check(&wall);
    hit_and_check(&wall, (scree_impact){.at = {3, 1.5, 0.15}, .radius = 0.25});

    load_case load = {&wall.structure->outcome.graphs[0], {0, -2400 * 9.81, 0}, stress_limits_of(2e5, 2e6)};
    arena scratch = {.memory = wall.structure->context->memory};
    double *solved = ARENA_ARRAY(&scratch, double, wall.now.bond_count);
    double *estimated = ARENA_ARRAY(&scratch, double, wall.now.bond_count);
    double total = 0, difference = 0;

    assert_that(solved && estimated);
    assert_ok(stress_estimate(&load, &scratch, estimated));
    assert_ok(stress_solve(&load, &scratch, solved));

    for (uint32_t i = 0; i < wall.now.bond_count; i++) {
        total += solved[i];
        difference += fabs(estimated[i] - solved[i]);
    }

    assert_that(difference < 0.25 * total);
    arena_destroy(&scratch);
    stop_watching(&wall);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_bond_across_a_bar_is_its_cross_section),
        cmocka_unit_test(what_is_left_of_parts_is_bonded_to_just_what_it_touches),
        cmocka_unit_test(no_bond_is_lost_between_generations),
        cmocka_unit_test(the_stress_along_a_sliced_cantilever_is_that_of_beam_theory),
        cmocka_unit_test(the_estimate_for_a_damaged_wall_stays_near_the_solution),
    };

    return RUN_TESTS(tests);
}
