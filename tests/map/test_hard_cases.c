/* The inputs on which clippers and triangulators are known to fail. */

#include "core/trig.h"
#include "support/map/maps.h"
#include "support/map/oracle.h"
#include "support/map/soundness.h"

#include <math.h>

static const double step = SCREE_MAP_DEFAULT_RESOLUTION;

static double jitter(random_stream *random)
{
    return random_between(random, -3 * step, 3 * step);
}

static void add_and_subtract_one_circle(scree_vec2 center)
{
    scree_world *map = new_map(NULL);
    random_stream random = {1};

    for (int i = 1; i <= 5000; i++) {
        double x = center.x + jitter(&random);
        double y = center.y + jitter(&random);

        apply_edit(map, circle_edit(i % 2 ? SCREE_ADD : SCREE_SUBTRACT, x, y, 25));
        assert_int_equal(material_at(map, center.x + 24, center.y + 1), i % 2 ? 0 : EMPTY);

        if (i % 250 < 2)
            assert_map_is_sound(map);
    }

    /* Only slivers are left, within a band of the jitter's width. */
    assert_near(area_of(map), 0, 25 * RADIANS_PER_TURN * 9 * step);
    assert_in_range(map_info_of(map).outline_vertices, 0, 5000);
    finish_map(map);
}

TEST(one_circle_is_added_and_subtracted_5000_times_with_jitter)
{
    add_and_subtract_one_circle((scree_vec2){300.3, 700.7});
}

TEST(the_jittered_circle_may_graze_a_seam)
{
    add_and_subtract_one_circle((scree_vec2){25, 0});
}

enum {
    LATTICE_SIDE = 24,
    LATTICE_MARGIN = 12, /* that shapes reach beyond it */
    LATTICE_CELLS = LATTICE_SIDE + 2 * LATTICE_MARGIN,
    SAMPLE_COUNT = 4 * LATTICE_CELLS * LATTICE_CELLS,
};

/* Lattice shapes have level, upright and diagonal edges only. Its two diagonals cut each square of the
   lattice into four triangles that no edge enters, so one sample in each gives the exact answer. */
static scree_vec2 lattice_sample(uint32_t index)
{
    static const scree_vec2 within[] = {{0.5, 0.2}, {0.8, 0.5}, {0.5, 0.8}, {0.2, 0.5}};
    uint32_t column = index / 4 % LATTICE_CELLS, row = index / 4 / LATTICE_CELLS;

    return (scree_vec2){column + within[index % 4].x - LATTICE_CELLS / 2.0,
                        row + within[index % 4].y - LATTICE_CELLS / 2.0};
}

/* A rectangle, diamond, triangle or bow tie, with repeated points and points midway along its edges. */
static scree_edit random_lattice_edit(random_stream *random, ring_storage *ring)
{
    static const scree_vec2 templates[][4] = {
        {{0, 0}, {2, 0}, {2, 1}, {0, 1}},   {{0, 0}, {0, 1}, {1, 1}, {1, 0}},
        {{1, 0}, {0, 1}, {-1, 0}, {0, -1}}, {{0, 0}, {1, 0}, {1, 1}, {1, 1}},
        {{0, 0}, {1, 1}, {1, 0}, {0, 1}},   {{0, 0}, {2, 0}, {1, 0}, {0, 1}},
    };
    static const int32_t ops[] = {SCREE_ADD, SCREE_SUBTRACT, SCREE_XOR};

    const scree_vec2 *corners = templates[random_below(random, COUNT_OF(templates))];
    double size = 1 + random_below(random, 4);
    double x = random_below(random, LATTICE_SIDE) - LATTICE_SIDE / 2.0;
    double y = random_below(random, LATTICE_SIDE) - LATTICE_SIDE / 2.0;

    ring->size = 0;

    for (size_t i = 0; i < 4; i++) {
        scree_vec2 from = {x + size * corners[i].x, y + size * corners[i].y};
        scree_vec2 to = {x + size * corners[(i + 1) % 4].x, y + size * corners[(i + 1) % 4].y};

        for (uint32_t copies = 1 + random_below(random, 2); copies > 0; copies--)
            ring->points[ring->size++] = from;

        if (random_below(random, 2))
            ring->points[ring->size++] = (scree_vec2){(from.x + to.x) / 2, (from.y + to.y) / 2};
    }

    return polygon_edit(ops[random_below(random, COUNT_OF(ops))], ring->points, ring->size);
}

static void edit_samples(bool *solid, const scree_edit *edit)
{
    ring_set shape = rings_of_edit(edit, NULL);

    for (uint32_t i = 0; i < SAMPLE_COUNT; i++) {
        scree_vec2 at = lattice_sample(i);
        bool is_near = fabs(at.x - edit->points[0].x) < 8 && fabs(at.y - edit->points[0].y) < 8;

        if (is_near && rings_contain(shape, SCREE_EVEN_ODD, at))
            solid[i] = edit->op == SCREE_XOR ? !solid[i] : edit->op == SCREE_ADD;
    }
}

static void assert_map_equals_samples(scree_world *map, const bool *solid)
{
    double area = 0;

    for (uint32_t i = 0; i < SAMPLE_COUNT; i++) {
        scree_vec2 at = lattice_sample(i);

        assert_int_equal(material_at(map, at.x, at.y) != EMPTY, solid[i]);
        area += solid[i] / 4.0;
    }

    assert_near(area_of(map), area, 0);
    assert_map_is_sound(map);
}

static void apply_lattice_shapes(const scree_map_desc *desc)
{
    scree_world *map = new_map(desc);
    random_stream random = {desc->chunk_vertices};
    bool solid[SAMPLE_COUNT] = {0};
    ring_storage ring;

    for (int i = 1; i <= 5000; i++) {
        scree_edit edit = random_lattice_edit(&random, &ring);

        apply_edit(map, edit);
        edit_samples(solid, &edit);

        if (i % 250 == 0)
            assert_map_equals_samples(map, solid);
    }

    scree_world_destroy(map);
}

TEST(five_thousand_touching_lattice_shapes_come_out_exactly)
{
    apply_lattice_shapes(&(scree_map_desc){0});
}

TEST(lattice_shapes_come_out_exactly_when_every_edge_is_a_seam)
{
    apply_lattice_shapes(&(scree_map_desc){.chunk_vertices = 8});
}

/* Here a diagonal grazes the vertices beside it and may snap to them, so there is no one right answer. */
TEST(lattice_shapes_on_a_grid_as_coarse_as_the_lattice_leave_a_sound_map)
{
    scree_world *map = new_map(&(scree_map_desc){.resolution = 0.5, .chunk_vertices = 8});
    random_stream random = {5};
    ring_storage ring;

    for (int i = 1; i <= 5000; i++) {
        apply_edit(map, random_lattice_edit(&random, &ring));

        if (i % 100 == 0)
            assert_map_is_sound(map);
    }

    scree_world_destroy(map);
}

static void cut_hairlines_through(scree_vec2 spot, uint32_t chunk_vertices, uint32_t cuts_per_update)
{
    scree_world *map = new_map(&(scree_map_desc){.chunk_vertices = chunk_vertices});
    random_stream random = {2};
    double cut_area = 0;

    apply_edit(map, circle_edit(SCREE_ADD, spot.x, spot.y, 10));
    double whole_area = area_of(map);

    for (uint32_t i = 1; i <= 200; i++) {
        scree_vec2 along = unit_vector(random_between(&random, 0, 1));
        double half_width = random_between(&random, 0.25, 1.5) * step;
        scree_vec2 reach = {12 * along.x, 12 * along.y};
        scree_vec2 aside = {-half_width * along.y, half_width * along.x};

        const scree_vec2 corners[] = {
            {spot.x + reach.x + aside.x, spot.y + reach.y + aside.y},
            {spot.x - reach.x + aside.x, spot.y - reach.y + aside.y},
            {spot.x - reach.x - aside.x, spot.y - reach.y - aside.y},
            {spot.x + reach.x - aside.x, spot.y + reach.y - aside.y},
        };

        queue_edit(map, polygon_edit(SCREE_SUBTRACT, corners, 4));
        cut_area += 20 * 2 * half_width;

        if (i % cuts_per_update == 0)
            update_world(map);

        if (i % 50 == 0)
            assert_map_is_sound(map);
    }

    /* The cuts hardly overlap, and rounding widens as many as it narrows. */
    assert_near(whole_area - area_of(map), cut_area, cut_area / 10);
    scree_world_destroy(map);
}

TEST(two_hundred_hairlines_are_cut_through_one_spot)
{
    cut_hairlines_through((scree_vec2){51.3, 77.7}, 64, 1);
    cut_hairlines_through((scree_vec2){51.3, 77.7}, UINT32_MAX, 1);
    cut_hairlines_through((scree_vec2){64, 64}, 64, 200);
    cut_hairlines_through((scree_vec2){0, 0}, 8, 1);
}

TEST(one_polygon_may_cross_itself_thousands_of_times)
{
    scree_vec2 points[150];
    edit_source source = {.random = {3}, .spread = 200};

    for (size_t i = 0; i < COUNT_OF(points); i++) {
        scree_vec2 point = next_point(&source);
        points[i] = (scree_vec2){round(point.x), round(point.y)};
    }

    scree_edit tangle = polygon_edit(SCREE_ADD, points, COUNT_OF(points));
    GEOSGeometry *expected = oracle_from_edit(&tangle);
    const double resolutions[] = {step, 1, 16};

    for (size_t i = 0; i < COUNT_OF(resolutions); i++) {
        scree_world *map = new_map(&(scree_map_desc){.resolution = resolutions[i]});

        apply_edit(map, tangle);
        assert_map_matches_oracle(map, 0, expected);
        finish_map(map);
    }

    GEOSGeom_destroy(expected);
}

TEST(the_whole_grid_can_be_filled_and_cut_from_corner_to_corner)
{
    const double limit = SCREE_MAP_GRID_LIMIT;
    const scree_vec2 bow_tie[] = {{-limit, -limit}, {limit, limit - 1}, {limit, -limit}, {-limit, limit}};
    scree_world *map = new_map(&(scree_map_desc){.resolution = 1});

    apply_edit(map, rect_edit(SCREE_ADD, -limit, -limit, limit, limit));
    assert_near(area_of(map), 4 * limit * limit, 1e-12 * limit * limit);
    assert_map_is_sound(map);

    apply_edit(map, polygon_edit(SCREE_XOR, bow_tie, 4));
    assert_near(area_of(map), 2 * limit * limit, 12 * limit);
    finish_map(map);
}

TEST(the_finest_and_the_coarsest_resolution_give_the_same_map_to_scale)
{
    const double resolutions[] = {1, 0x1p-60, 0x1p60};
    double areas_in_steps[COUNT_OF(resolutions)];

    for (size_t i = 0; i < COUNT_OF(resolutions); i++) {
        double unit = resolutions[i];
        scree_world *map = new_map(&(scree_map_desc){.resolution = unit});
        edit_source source = {.random = {4}, .spread = 1000 * unit, .size = 300 * unit, .material_count = 2};

        apply_random_edits(map, &source, 100);
        areas_in_steps[i] = area_of(map) / (unit * unit);
        assert_near(areas_in_steps[i], areas_in_steps[0], 0);
        finish_map(map);
    }
}

/* Splits bend each long side of the zigzag several times between the two edits. */
TEST(shapes_that_share_sides_leave_no_hairlines_however_chunks_split)
{
    enum {
        ZIGZAG_POINTS = 300
    };

    for (uint32_t seed = 0; seed < 6; seed++) {
        scree_world *map = new_map(&(scree_map_desc){.chunk_vertices = 8U << (seed % 3)});
        scree_vec2 left[ZIGZAG_POINTS + 2], right[ZIGZAG_POINTS + 2];
        random_stream random = {seed};

        for (int i = 0; i < ZIGZAG_POINTS; i++)
            left[i] = right[i] = (scree_vec2){random_between(&random, 100, 900), 3 * i};

        for (int i = 0; i < 2; i++) {
            left[ZIGZAG_POINTS + i] = (scree_vec2){0, i ? 0 : left[ZIGZAG_POINTS - 1].y};
            right[ZIGZAG_POINTS + i] = (scree_vec2){1000, left[ZIGZAG_POINTS + i].y};
        }

        apply_edit(map, polygon_edit(SCREE_ADD, left, COUNT_OF(left)));
        apply_edit(map, with_material(1, polygon_edit(SCREE_ADD, right, COUNT_OF(right))));
        assert_near(area_of(map), 1000 * left[ZIGZAG_POINTS - 1].y, 0);

        apply_edit(map, polygon_edit(SCREE_SUBTRACT, left, COUNT_OF(left)));
        assert_map_is_sound(map);
        apply_edit(map, polygon_edit(SCREE_SUBTRACT, right, COUNT_OF(right)));
        assert_near(area_of(map), 0, 0);
        scree_world_destroy(map);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_circle_is_added_and_subtracted_5000_times_with_jitter),
        cmocka_unit_test(the_jittered_circle_may_graze_a_seam),
        cmocka_unit_test(five_thousand_touching_lattice_shapes_come_out_exactly),
        cmocka_unit_test(lattice_shapes_come_out_exactly_when_every_edge_is_a_seam),
        cmocka_unit_test(lattice_shapes_on_a_grid_as_coarse_as_the_lattice_leave_a_sound_map),
        cmocka_unit_test(shapes_that_share_sides_leave_no_hairlines_however_chunks_split),
        cmocka_unit_test(two_hundred_hairlines_are_cut_through_one_spot),
        cmocka_unit_test(one_polygon_may_cross_itself_thousands_of_times),
        cmocka_unit_test(the_whole_grid_can_be_filled_and_cut_from_corner_to_corner),
        cmocka_unit_test(the_finest_and_the_coarsest_resolution_give_the_same_map_to_scale),
    };

    return RUN_TESTS(tests);
}
