/* Operations on regions: each gives a valid region on any grid, and the fast paths agree with the general
 * one. */

#include "support/test.h"

#include "core/context.h"
#include "core/random.h"
#include "core/trig.h"
#include "polygon/bend.h"
#include "polygon/brush.h"
#include "polygon/overlay.h"
#include "polygon/triangulate.h"

enum {
    LABEL_COUNT = LABEL_FIRST_SOLID + 3,
    MOST_POINTS = 400
};

static const label unchanged[LABEL_COUNT] = {0, 1, 2, 3, 4};

/* Subtract, add, xor and paint. Label 4 is indestructible, so only the last table can place it. */
static const label tables[][LABEL_COUNT] = {
    {0, 1, 1, 1, 4}, {0, 1, 1, 1, 4}, {0, 2, 2, 2, 4}, {0, 2, 1, 1, 4}, {0, 1, 3, 3, 4}, {0, 4, 1, 3, 1},
};

/* A region in a square, and a shape to apply to it. */
typedef struct bench {
    arena scratch;
    random_stream random;
    grid_box box;
    edge frame[FRAME_EDGE_COUNT];
    region area;

    grid_point points[MOST_POINTS + 1];
    uint32_t point_count;
    uint64_t areas[2 * LABEL_COUNT];
} bench;

static void start_bench(bench *work, int32_t half_width, uint64_t seed)
{
    *work = (bench){
        .scratch = {.memory = heap_open(&(scree_context_desc){0})},
        .random = {seed},
        .box = {{-half_width, -half_width}, {half_width, half_width}},
    };

    work->area = region_of_box(work->box, LABEL_EMPTY, work->frame);
}

static void finish_bench(bench *work)
{
    arena_destroy(&work->scratch);
    heap_close(work->scratch.memory);
}

static tally new_tally(bench *work)
{
    memset(work->areas, 0, sizeof work->areas);
    return (tally){work->areas, work->areas + LABEL_COUNT, EMPTY_GRID_BOX};
}

static double random_coordinate(bench *work)
{
    return random_between(&work->random, -1.2, 1.2) * work->box.max.x;
}

static void draw_tangle(bench *work, uint32_t point_count)
{
    work->point_count = point_count;

    for (uint32_t i = 0; i < point_count; i++) {
        work->points[i].x = round_to_grid(random_coordinate(work));
        work->points[i].y = round_to_grid(random_coordinate(work));
    }
}

/* Returns whether the shape can serve as a brush. */
static bool draw_convex(bench *work, convex_brush *brush)
{
    double x = random_coordinate(work);
    double y = random_coordinate(work);
    double radius = random_between(&work->random, 0.1, 0.8) * work->box.max.x;
    double phase = random_between(&work->random, 0, 1);
    grid_box bounds = EMPTY_GRID_BOX;

    work->point_count = 3 + random_below(&work->random, 10);

    for (uint32_t i = 0; i < work->point_count; i++) {
        scree_vec2 unit = unit_vector(phase + (double)i / work->point_count);

        work->points[i] =
            (grid_point){round_to_grid(x + radius * unit.x), round_to_grid(y + radius * unit.y)};
        bounds = box_union(bounds, (grid_box){work->points[i], work->points[i]});
    }

    work->points[work->point_count] = work->points[0];

    if (!is_brush(work->points, work->point_count))
        return false;

    brush_init(brush, work->points, work->point_count, bounds);
    brush_note_circle(brush, (scree_vec2){x, y}, radius);
    return true;
}

static const label *random_table(bench *work)
{
    return tables[random_below(&work->random, COUNT_OF(tables))];
}

static region overlay(bench *work, const label *table)
{
    shape figure = {work->points, &work->point_count, work->point_count, 1, SCREE_EVEN_ODD};
    tally changes = new_tally(work);
    region result = work->area;

    assert_ok(region_overlay(work->area, &figure, (label_rule){table, unchanged}, &work->scratch, &changes,
                             &result));
    return result;
}

static bool is_valid(bench *work, region area, grid_box box)
{
    arena_mark mark = arena_save(&work->scratch);
    bool valid;

    assert_ok(region_validate(area, box, &work->scratch, &valid));
    arena_rewind(&work->scratch, mark);
    return valid;
}

static void assert_triangles_fill(bench *work, region area)
{
    arena_mark mark = arena_save(&work->scratch);
    triangulation mesh;
    uint64_t twice_area = 0;

    assert_ok(triangulate(area, &work->scratch, &mesh));

    for (const uint32_t *t = mesh.indices; t < mesh.indices + 3 * (size_t)mesh.triangle_count; t += 3) {
        int64_t twice = orientation(mesh.points[t[0]], mesh.points[t[1]], mesh.points[t[2]]);

        assert_that(twice > 0);
        twice_area += (uint64_t)twice;
    }

    assert_int_equal(twice_area, region_twice_solid_area(area));
    arena_rewind(&work->scratch, mark);
}

static void accept(bench *work, region area)
{
    assert_that(is_valid(work, area, work->box));
    assert_triangles_fill(work, area);
    work->area = area;
}

static bool are_equal(region a, region b)
{
    return box_is_empty(region_difference_bounds(a, b));
}

TEST(any_tangle_gives_a_valid_region_on_any_grid)
{
    for (uint64_t seed = 0; seed < 600; seed++) {
        bench work;
        start_bench(&work, 2 << (seed % 8), seed);

        for (int i = 0; i < 12; i++) {
            draw_tangle(&work, 3 + random_below(&work.random, 6));
            accept(&work, overlay(&work, random_table(&work)));
        }

        finish_bench(&work);
    }
}

TEST(tens_of_thousands_of_crossings_give_a_valid_region)
{
    static const int32_t half_widths[] = {200, 1 << 23};

    for (size_t i = 0; i < COUNT_OF(half_widths); i++) {
        bench work;

        start_bench(&work, half_widths[i], i);
        draw_tangle(&work, MOST_POINTS);
        accept(&work, overlay(&work, tables[2]));
        assert_that(work.area.count > 10000);
        finish_bench(&work);
    }
}

TEST(a_shape_that_needs_no_rounding_is_kept_exactly)
{
    bench work;
    start_bench(&work, 64, 0);

    /* The long side passes through the pixel of the notch. */
    const grid_point dart[] = {{0, 0}, {21, 2}, {20, -9}, {11, 1}, {1, -9}};

    memcpy(work.points, dart, sizeof dart);
    work.point_count = COUNT_OF(dart);
    accept(&work, overlay(&work, tables[2]));

    assert_int_equal(work.area.count, FRAME_EDGE_COUNT + COUNT_OF(dart));
    finish_bench(&work);
}

/* Returns how many splices were applied, and counts those that gave the overlay's very edges. */
static uint32_t run_splices(int32_t half_width, uint64_t seed, uint32_t *equal_count)
{
    uint32_t applied_count = 0;
    bench work;
    start_bench(&work, half_width, seed);

    for (int i = 0; i < 30; i++) {
        convex_brush brush;
        bool applied = draw_convex(&work, &brush);
        const label *table = tables[random_below(&work.random, seed % 2 ? COUNT_OF(tables) : 4)];
        region general = overlay(&work, table), spliced = work.area;
        tally changes = new_tally(&work);

        if (applied)
            assert_ok(region_splice(work.area, &brush, table, &work.scratch, &changes, &spliced, &applied));

        applied_count += applied;
        *equal_count += applied && are_equal(general, spliced);
        accept(&work, applied ? spliced : general);
    }

    finish_bench(&work);
    return applied_count;
}

TEST(a_splice_gives_the_edges_that_the_overlay_does)
{
    uint32_t applied_count = 0, equal_count = 0;

    for (uint64_t seed = 0; seed < 100; seed++)
        applied_count += run_splices(1 << 23, seed, &equal_count);

    assert_that(applied_count > 2000);
    assert_int_equal(equal_count, applied_count);
}

TEST(a_splice_is_valid_or_declines_where_rounding_bites)
{
    uint32_t applied_count = 0, equal_count = 0;

    for (uint64_t seed = 0; seed < 500; seed++)
        applied_count += run_splices(8 << (seed % 7), seed, &equal_count);

    assert_in_range(applied_count, 2000, 13000);
}

/* The smallest circles that are taken for brushes unseen, at random places. */
TEST(a_circle_that_is_taken_for_a_brush_is_one)
{
    random_stream random = {1};
    grid_point corners[BRUSH_MAX_SIDES + 1];

    assert_false(circle_is_brush(GRID_EXTENT, BRUSH_MAX_SIDES + 1));

    for (uint32_t round = 0; round < 2000; round++) {
        uint32_t count = 3 + round % (BRUSH_MAX_SIDES - 2), radius = 1;
        double x = random_between(&random, -1e9, 1e9);
        double y = random_between(&random, -1e9, 1e9);

        while (!circle_is_brush(radius, count))
            radius++;

        for (uint32_t i = 0; i <= count; i++) {
            scree_vec2 unit = unit_vector((double)(i % count) / count);
            corners[i] = (grid_point){round_to_grid(x + radius * unit.x), round_to_grid(y + radius * unit.y)};
        }

        assert_that(is_brush(corners, count));
    }
}

/* Returns whether the point is in the core. */
static bool check_point_of_brush(const convex_brush *brush, grid_point point)
{
    bool inside = true, near_side = false;

    for (const grid_point *side = brush->corners; side < brush->corners + brush->side_count; side++) {
        int64_t offset = orientation(side[0], side[1], point);

        inside &= offset > 0;
        near_side |= within_drift(offset, offset, taxicab_length(side[0], side[1]));
    }

    assert_that(brush_surrounds(brush, point) == inside);
    assert_that(!brush_core_holds(brush, point) || (inside && !near_side));
    return brush_core_holds(brush, point);
}

TEST(a_brush_surrounds_what_lies_left_of_all_its_sides_and_its_core_keeps_clear_of_them)
{
    bench work;
    uint32_t core_count = 0;

    start_bench(&work, 40, 1);

    for (int round = 0; round < 200; round++) {
        convex_brush brush;

        if (!draw_convex(&work, &brush))
            continue;

        for (int32_t x = brush.bounds.min.x - 1; x <= brush.bounds.max.x + 1; x++)
            for (int32_t y = brush.bounds.min.y - 1; y <= brush.bounds.max.y + 1; y++)
                core_count += check_point_of_brush(&brush, (grid_point){x, y});
    }

    assert_that(core_count > 10000);
    finish_bench(&work);
}

static void split_and_check(bench *work, region quarters[4])
{
    grid_point min = work->box.min, max = work->box.max, center = {0, 0};
    const grid_box boxes[] = {
        {min, center}, {{0, min.y}, {max.x, 0}}, {{min.x, 0}, {0, max.y}}, {center, max}};

    assert_ok(region_split(work->area, work->box, center, &work->scratch, quarters));

    for (int i = 0; i < 4; i++)
        assert_that(is_valid(work, quarters[i], boxes[i]));
}

TEST(splitting_and_joining_give_valid_regions_and_undo_each_other)
{
    for (uint64_t seed = 0; seed < 2000; seed++) {
        bool is_fine = seed % 10 == 0;
        region quarters[4], joined;
        bench work;

        start_bench(&work, is_fine ? 1 << 23 : 4 << (seed % 10), seed);

        for (int i = 0; i < 3; i++) {
            draw_tangle(&work, 4);
            work.area = overlay(&work, tables[2 + i]);
        }

        split_and_check(&work, quarters);
        assert_ok(region_join(quarters, 4, MAY_ROUND, &work.scratch, &joined));
        assert_that(!is_fine || are_equal(joined, work.area));
        accept(&work, joined);
        finish_bench(&work);
    }
}

TEST(validation_refuses_a_region_with_any_edge_spoilt)
{
    bench work;
    start_bench(&work, 1000, 3);
    draw_tangle(&work, 9);
    accept(&work, overlay(&work, tables[2]));

    edge *edges = ARENA_ARRAY(&work.scratch, edge, work.area.count);
    assert_that(edges && work.area.count > 20);

    for (uint32_t i = 0; i < 4 * work.area.count; i++) {
        edge *line = &edges[i / 4];

        memcpy(edges, work.area.edges, work.area.count * sizeof(edge));
        line->from.x += i % 4 == 0;
        line->to.y += i % 4 == 1;
        line->left = i % 4 == 2 ? 3 : line->left;
        *line = i % 4 == 3 ? (edge){line->from, line->to, line->right, line->left} : *line;

        assert_false(is_valid(&work, (region){edges, work.area.count}, work.box));
    }

    finish_bench(&work);
}

TEST(a_list_that_never_grew_is_a_region_with_no_triangles)
{
    scree_context *context = scree_context_create(SCREE_API_VERSION, NULL, NULL);
    arena scratch = {.memory = context->memory};
    triangulation mesh = {.point_count = 1, .triangle_count = 1};

    assert_ok(triangulate(region_of_list(&(edge_list){0}), &scratch, &mesh));
    assert_int_equal(mesh.point_count + mesh.triangle_count, 0);
    arena_destroy(&scratch);
    scree_context_destroy(context);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_tangle_gives_a_valid_region_on_any_grid),
        cmocka_unit_test(tens_of_thousands_of_crossings_give_a_valid_region),
        cmocka_unit_test(a_shape_that_needs_no_rounding_is_kept_exactly),
        cmocka_unit_test(a_splice_gives_the_edges_that_the_overlay_does),
        cmocka_unit_test(a_splice_is_valid_or_declines_where_rounding_bites),
        cmocka_unit_test(a_circle_that_is_taken_for_a_brush_is_one),
        cmocka_unit_test(a_brush_surrounds_what_lies_left_of_all_its_sides_and_its_core_keeps_clear_of_them),
        cmocka_unit_test(splitting_and_joining_give_valid_regions_and_undo_each_other),
        cmocka_unit_test(validation_refuses_a_region_with_any_edge_spoilt),
        cmocka_unit_test(a_list_that_never_grew_is_a_region_with_no_triangles),
    };

    return RUN_TESTS(tests);
}
