/* Structures give way under their own weight where beam theory says that they do. */

#include "core/trig.h"
#include "support/fracture/structures.h"

enum {
    DENSITY = 2000,
};

static const double weight = DENSITY * 9.81;
static const scree_box socket = {{-1, -9, -9}, {0, 9, 9}};

/* A beam runs along X from -0.3. `reach` is the distance from its neutral axis to its outermost fibre. */
typedef struct beam_section {
    const char *name;
    test_shape (*make)(double length);
    double area, second_moment, reach;
} beam_section;

static test_shape bar(double length, double half_height, double half_width)
{
    return shape_box((vec3){-0.3, -half_height, -half_width}, (vec3){length, half_height, half_width});
}

static test_shape square_beam(double length)
{
    return bar(length, 0.2, 0.2);
}

static test_shape joist(double length)
{
    return bar(length, 0.3, 0.1);
}

static test_shape slab(double length)
{
    return bar(length, 0.1, 1);
}

static test_shape diamond_beam(double length)
{
    return shape_turned(square_beam(length), (vec3){1, 0, 0}, RADIANS_PER_TURN / 8);
}

/* Five by five cells of 0.1. */
static test_shape extruded(double length, const char *cells)
{
    test_shape shape = shape_of_cubes(1, 5, 5, cells);

    for (uint32_t i = 0; i < 3 * shape.triangle_count; i++) {
        vec3 p = widen(shape.corners[i].position);
        shape.corners[i].position =
            narrow((vec3){p.x > 0 ? length : -0.3, (p.y - 2.5) / 10, (p.z - 2.5) / 10});
    }

    return shape;
}

static test_shape i_beam(double length)
{
    return extruded(length, "#...##...#######...##...#");
}

static test_shape tube(double length)
{
    return extruded(length, "######...##...##...######");
}

static const beam_section sections[] = {
    {"square", square_beam, 0.16, 0.0256 / 12, 0.2},
    {"joist", joist, 0.12, 0.2 * 0.216 / 12, 0.3},
    {"slab", slab, 0.4, 2 * 0.008 / 12, 0.1},
    {"diamond", diamond_beam, 0.16, 0.0256 / 12, 0.28284271},
    {"I", i_beam, 0.13, (0.0625 - 0.4 * 0.027) / 12, 0.25},
    {"tube", tube, 0.16, (0.0625 - 0.0081) / 12, 0.25},
};

/* The share of the volume that falls in the first update. */
static double fallen_share(scree_solid *solid, scree_structure_desc desc)
{
    desc.density = DENSITY;
    desc.gravity = EARTH_GRAVITY;

    scree_structure *structure = new_structure(solid, desc);
    double volume = state_of(structure).volume;

    assert_ok(scree_structure_update(structure, NULL));
    double share = 1 - state_of(structure).volume / volume;

    scree_structure_destroy(structure);
    return share;
}

static double cantilever_share(const beam_section *section, double length, double strength,
                               scree_pattern_desc cells)
{
    scree_solid *solid = new_solid(section->make(length));

    cells.solid = solid;

    scree_pattern *pattern = new_pattern(cells);
    double share = fallen_share(solid, (scree_structure_desc){.anchors = &socket,
                                                              .anchor_count = 1,
                                                              .tensile_strength = strength,
                                                              .part_pattern = pattern});

    scree_pattern_destroy(pattern);
    return share;
}

/* The moment at the root is w A L² / 2, and the stress there is that times c / I. */
static void assert_breaks_as_calculated(const beam_section *section, double strength,
                                        scree_pattern_desc cells)
{
    double length = sqrt(2 * strength * section->second_moment / (weight * section->area * section->reach));
    double when_short = cantilever_share(section, 0.8 * length, strength, cells);
    double when_long = cantilever_share(section, 1.2 * length, strength, cells);

    if (when_short > 0 || when_long < 0.5)
        fail_with("the %s beam of strength %g, in %u cells of kind %d and seed %u, lost %g at 0.8 of %g, and "
                  "%g at 1.2",
                  section->name, strength, cells.count, cells.kind, (unsigned)cells.seed, when_short, length,
                  when_long);
}

TEST(a_cantilever_breaks_within_a_fifth_of_its_calculated_length)
{
    const double strengths[] = {5e5, 2e6, 1e7};
    const uint32_t counts[] = {8, 24, 64, 120};
    uint64_t seed = 0;

    for (size_t i = 0; i < COUNT_OF(sections); i++)
        for (size_t j = 0; j < COUNT_OF(strengths); j++)
            for (size_t k = 0; k < COUNT_OF(counts); k++)
                assert_breaks_as_calculated(&sections[i], strengths[j],
                                            (scree_pattern_desc){.count = counts[k], .seed = seed++});
}

TEST(the_pattern_does_not_change_where_a_cantilever_breaks)
{
    for (size_t i = 0; i < COUNT_OF(sections); i++)
        for (int32_t kind = SCREE_PATTERN_CLUSTERED; kind < SEEDED_KIND_COUNT; kind++)
            assert_breaks_as_calculated(&sections[i], 2e6,
                                        (scree_pattern_desc){.kind = kind, .count = 40, .seed = i});
}

TEST(a_beam_that_is_held_at_both_ends_shares_its_load)
{
    /* The moment at either end is w A L² / 12: it spans √6 times as far as a cantilever. */
    double span =
        sqrt(12 * 2e6 * sections[0].second_moment / (weight * sections[0].area * sections[0].reach));

    for (int is_long = 0; is_long < 2; is_long++) {
        double length = (is_long ? 1.3 : 0.8) * span;
        scree_box ends[] = {socket, {{length, -9, -9}, {length + 1, 9, 9}}};
        double share = fallen_share(new_solid(square_beam(length + 0.3)),
                                    (scree_structure_desc){.anchors = ends, .anchor_count = 2});

        assert_that(is_long ? share > 0.3 : share == 0);
    }
}

TEST(a_hanging_rod_snaps_and_a_column_is_crushed_at_their_calculated_lengths)
{
    const scree_box ceiling = {{-9, 0, -9}, {9, 9, 9}}, floor = {{-9, -9, -9}, {9, 0, 9}};

    for (int is_long = 0; is_long < 2; is_long++) {
        double length = is_long ? 12 : 8;
        scree_structure_desc hanging = {
            .anchors = &ceiling, .anchor_count = 1, .tensile_strength = 10 * weight, .part_count = 12};
        scree_structure_desc standing = {.anchors = &floor,
                                         .anchor_count = 1,
                                         .tensile_strength = 5 * weight,
                                         .compressive_strength = 10 * weight,
                                         .part_count = 12};

        assert_that((fallen_share(new_solid(shape_box((vec3){0, -length, 0}, (vec3){1, 0, 1})), hanging) >
                     0) == is_long);
        assert_that((fallen_share(new_solid(shape_box((vec3){0}, (vec3){1, length, 1})), standing) > 0) ==
                    is_long);
    }
}

TEST(a_bridge_that_is_cut_at_one_end_breaks_at_the_other)
{
    const scree_box ends[] = {socket, {{6, -9, -9}, {7, 9, 9}}};
    watched bridge = watch(
        new_structure(new_solid(square_beam(6.3)),
                      (scree_structure_desc){.anchors = ends, .anchor_count = 2, .gravity = EARTH_GRAVITY}));

    update_and_check(&bridge);
    assert_int_equal(bridge.now.removed_count, 0);

    hit_and_check(&bridge, (scree_impact){.at = {5.6, 0, 0}, .radius = 0.45});
    assert_false(stands_at(&bridge, (vec3){3, 0, 0}));
    assert_true(stands_at(&bridge, (vec3){-0.1, 0, 0}));
    assert_that(data_of_piece(bridge.now.debris[0].piece).volume > 3 * sections[0].area);
    stop_watching(&bridge);
}

TEST(a_notch_near_its_root_brings_a_sound_cantilever_down)
{
    watched beam = watch(new_structure(
        new_solid(joist(3.4)),
        (scree_structure_desc){.anchors = &socket, .anchor_count = 1, .gravity = EARTH_GRAVITY}));

    hit_and_check(&beam, (scree_impact){.at = {3, 0.3, 0}, .radius = 0.3});
    assert_true(stands_at(&beam, (vec3){3.3, -0.25, 0}));

    hit_and_check(&beam, (scree_impact){.at = {0.3, 0.3, 0}, .radius = 0.35});
    assert_false(stands_at(&beam, (vec3){2, 0, 0}));
    stop_watching(&beam);
}

TEST(without_gravity_nothing_is_overloaded)
{
    watched beam = watch(new_structure(new_solid(square_beam(50)),
                                       (scree_structure_desc){.anchors = &socket, .anchor_count = 1}));

    update_and_check(&beam);
    assert_int_equal(beam.now.removed_count, 0);
    stop_watching(&beam);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cantilever_breaks_within_a_fifth_of_its_calculated_length),
        cmocka_unit_test(the_pattern_does_not_change_where_a_cantilever_breaks),
        cmocka_unit_test(a_beam_that_is_held_at_both_ends_shares_its_load),
        cmocka_unit_test(a_hanging_rod_snaps_and_a_column_is_crushed_at_their_calculated_lengths),
        cmocka_unit_test(a_bridge_that_is_cut_at_one_end_breaks_at_the_other),
        cmocka_unit_test(a_notch_near_its_root_brings_a_sound_cantilever_down),
        cmocka_unit_test(without_gravity_nothing_is_overloaded),
    };

    return RUN_TESTS(tests);
}
