/* Splitting, merging and the density cloud. */

#include "core/trig.h"
#include "support/map/maps.h"
#include "support/map/soundness.h"
#include "support/mirror.h"

#include <math.h>
#include <stdlib.h>

static const double step = SCREE_MAP_DEFAULT_RESOLUTION;

static bool cell_holds(const scree_box *cell, scree_vec2 point)
{
    return point.x >= cell->min.x && point.x < cell->max.x && point.y >= cell->min.y && point.y < cell->max.y;
}

static scree_box *cells_of(const scree_world *map, uint32_t *count)
{
    *count = scree_map_get_cells(map, NULL, 0, NULL);
    assert_int_equal(*count, map_info_of(map).cell_count);

    scree_box *cells = test_allocate(*count, sizeof *cells);
    assert_int_equal(scree_map_get_cells(map, cells, *count, NULL), *count);
    return cells;
}

static scree_world *new_carved_map(scree_map_desc desc)
{
    scree_world *map = new_map(&desc);

    queue_landscape(map, 1);
    update_world(map);
    return map;
}

TEST(no_chunk_holds_more_outline_vertices_than_the_threshold)
{
    for (uint32_t threshold = 16; threshold <= 256; threshold *= 4) {
        scree_world *map = new_carved_map((scree_map_desc){.chunk_vertices = threshold});
        edit_source source = landscape_edits(2);

        apply_random_edits(map, &source, 100);
        mirror chunks = mirror_create(map);

        for (const mirrored_chunk *chunk = NULL; mirror_next(&chunks, &chunk);) {
            scree_mesh_data mesh = mesh_data_of(chunk->mesh);
            uint32_t inner_count = 0;

            /* A vertex on a seam may be a neighbour's, but one inside the cell is the outline's. */
            for (uint32_t i = 0; i < mesh.vertex_count; i++) {
                scree_vec2 at = mesh_vertex(&mesh, i);
                inner_count +=
                    cell_holds(&chunk->cell, at) && at.x > chunk->cell.min.x && at.y > chunk->cell.min.y;
            }

            assert_in_range(inner_count, 0, threshold);
        }

        assert_true(chunks.chunk_count > 4);
        mirror_destroy(&chunks);
        finish_map(map);
    }
}

TEST(cells_are_squares_that_tile_the_grid)
{
    scree_world *map = new_landscape(1);
    edit_source source = landscape_edits(2);

    uint32_t count;
    scree_box *cells = cells_of(map, &count);

    for (uint32_t i = 0; i < count; i++)
        assert_near(cells[i].max.x - cells[i].min.x, cells[i].max.y - cells[i].min.y, 0);

    for (int probe = 0; probe < 1000; probe++) {
        scree_vec2 point = next_point(&source);
        uint32_t holders = 0;

        for (uint32_t i = 0; i < count; i++)
            holders += cell_holds(&cells[i], point);

        assert_int_equal(holders, 1);
    }

    scree_box only_one[1];
    assert_int_equal(scree_map_get_cells(map, only_one, 1, NULL), count);
    assert_memory_equal(only_one, cells, sizeof only_one);

    free(cells);
    finish_map(map);
}

TEST(no_chunk_is_over_2_to_the_24_steps_wide_whatever_the_threshold)
{
    scree_world *map = new_map(&(scree_map_desc){.chunk_vertices = UINT32_MAX});

    apply_edit(map, rect_edit(SCREE_ADD, 200, 200, 70000, 300));
    settle_map(map);
    mirror chunks = mirror_create(map);

    for (const mirrored_chunk *chunk = NULL; mirror_next(&chunks, &chunk);)
        assert_near(chunk->cell.max.x - chunk->cell.min.x, 0x1p24 * step, 0);

    assert_int_equal(chunks.chunk_count, 5);
    mirror_destroy(&chunks);
    finish_map(map);
}

TEST(a_cleared_map_merges_back_to_nothing_a_little_at_a_time)
{
    for (uint32_t merges = 1; merges <= 4; merges += 3) {
        scree_world *map = new_carved_map((scree_map_desc){.merges_per_update = merges});
        uint32_t update_count = 0;

        apply_edit(map, circle_edit(SCREE_SUBTRACT, 0, 0, 300));

        while (map_info_of(map).has_pending_merges) {
            uint64_t cell_count = map_info_of(map).cell_count;

            /* A merge takes three cells away. */
            update_world(map);
            assert_in_range(cell_count - map_info_of(map).cell_count, 3, 3 * merges);
            update_count++;
        }

        assert_true(update_count > 3);
        assert_int_equal(map_info_of(map).cell_count, 1);
        assert_int_equal(map_info_of(map).outline_vertices, 0);
        assert_int_equal(world_info_of(map).chunk_count, 0);
        finish_map(map);
    }
}

TEST(no_mergeable_node_is_forgotten_however_edits_interrupt)
{
    const scree_edit cover = rect_edit(SCREE_ADD, -1000, -1000, 1000, 1000);
    scree_world *never_split = new_map(NULL);

    apply_edit(never_split, cover);
    uint64_t fewest_cells = map_info_of(never_split).cell_count;
    scree_world_destroy(never_split);

    for (uint64_t seed = 0; seed < 8; seed++) {
        scree_world *map = new_carved_map((scree_map_desc){.chunk_vertices = 16, .merges_per_update = 1});
        edit_source source = landscape_edits(seed);

        for (int round = 0; round < 30; round++) {
            scree_vec2 at = next_point(&source);

            apply_edit(map, circle_edit(round % 2 ? SCREE_ADD : SCREE_SUBTRACT, at.x, at.y, 60));
            apply_random_edits(map, &source, 5);
        }

        apply_edit(map, cover);
        settle_map(map);
        assert_int_equal(map_info_of(map).cell_count, fewest_cells);
        assert_near(area_of(map), 2000 * 2000, 0);
        finish_map(map);
    }
}

TEST(a_settled_map_stays_as_it_is)
{
    scree_world *map = new_landscape(1);

    settle_map(map);
    mirror chunks = mirror_create(map);
    uint64_t hash = hash_of(map);

    update_world(map);
    assert_int_equal(mirror_read(&chunks), 0);
    assert_int_equal(hash_of(map), hash);

    mirror_destroy(&chunks);
    finish_map(map);
}

TEST(merging_can_be_turned_off)
{
    scree_world *map = new_carved_map((scree_map_desc){.never_merge = true});
    uint64_t cell_count = map_info_of(map).cell_count;

    apply_edit(map, rect_edit(SCREE_ADD, -1000, -1000, 1000, 1000));
    update_world(map);

    assert_false(map_info_of(map).has_pending_merges);
    assert_int_equal(map_info_of(map).cell_count, cell_count);
    finish_map(map);
}

/* Draws a ring of stamps, and rubs out its inner half. */
static void stroke_one_lap(scree_world *map, double start)
{
    for (int i = 0; i < 120; i++) {
        scree_vec2 along = unit_vector(start + i / 60.0);
        double distance = i < 60 ? 100 : 75;

        apply_edit(map, circle_edit(i < 60 ? SCREE_ADD : SCREE_SUBTRACT, distance * along.x,
                                    distance * along.y, 25));
    }
}

TEST(stroking_the_same_path_does_not_grow_vertices_without_bound)
{
    scree_world *map = new_map(NULL);
    uint64_t early_count = 0;

    for (int lap = 0; lap < 60; lap++) {
        stroke_one_lap(map, 0);

        if (lap == 2)
            early_count = map_info_of(map).outline_vertices;
    }

    assert_in_range(map_info_of(map).outline_vertices, 1, early_count * 3 / 2);
    finish_map(map);
}

TEST(scribbling_on_one_patch_does_not_grow_vertices_without_bound)
{
    scree_world *map = new_map(NULL);
    edit_source source = {.random = {1}, .spread = 100};
    uint64_t most_early = 0, most_late = 0;

    /* Each sweep over the patch wipes out what came before, apart from its rim. */
    for (int i = 0; i < 12000; i++) {
        scree_vec2 at = next_point(&source);
        uint64_t *most = i < 4000 ? &most_early : &most_late;

        apply_edit(map, circle_edit(i / 5 % 2 ? SCREE_ADD : SCREE_SUBTRACT, at.x, at.y, 25));

        if (map_info_of(map).outline_vertices > *most)
            *most = map_info_of(map).outline_vertices;
    }

    assert_in_range(most_late, 1, most_early * 3 / 2);
    finish_map(map);
}

TEST(the_cloud_lies_in_the_solid_and_splits_where_it_is_dense)
{
    enum {
        POINT_COUNT = 20000
    };

    static scree_vec2 cloud[POINT_COUNT];
    scree_world *map = new_map(&(scree_map_desc){.cloud_points = POINT_COUNT, .never_merge = true});

    update_world(map);
    assert_int_equal(scree_map_get_cloud(map, NULL, 0, NULL), 0);

    queue_edit(map, rect_edit(SCREE_ADD, -300, 10, 0, 110));
    apply_edit(map, rect_edit(SCREE_ADD, 500, 10, 600, 110));
    assert_int_equal(scree_map_get_cloud(map, cloud, POINT_COUNT, NULL), POINT_COUNT);

    uint32_t cell_count, on_the_right = 0;
    scree_box *cells = cells_of(map, &cell_count);

    for (size_t i = 0; i < POINT_COUNT; i++) {
        assert_true(fabs(cloud[i].y - 60) <= 50);
        assert_true(fabs(cloud[i].x + 150) <= 150 || fabs(cloud[i].x - 550) <= 50);
        on_the_right += cloud[i].x > 100;
    }

    for (uint32_t cell = 0; cell < cell_count; cell += 7) {
        uint32_t held = 0;

        for (size_t i = 0; i < POINT_COUNT; i++)
            held += cell_holds(&cells[cell], cloud[i]);

        assert_in_range(held, 0, POINT_COUNT / 2000);
    }

    /* A quarter of the area, give or take five standard deviations. */
    assert_in_range(on_the_right, 4690, 5310);
    assert_near(area_of(map), 40000, 0);

    free(cells);
    finish_map(map);
}

TEST(the_cloud_follows_its_seed_and_is_not_saved)
{
    scree_vec2 first_points[3];

    for (uint32_t i = 0; i < 3; i++) {
        scree_world *map = new_carved_map((scree_map_desc){.cloud_points = 4000, .cloud_seed = i / 2});
        scree_world *loaded = copy_through_save(map);

        assert_int_equal(scree_map_get_cloud(map, &first_points[i], 1, NULL), 4000);
        apply_edit(loaded, circle_edit(SCREE_ADD, 0, 0, 5));
        assert_int_equal(scree_map_get_cloud(loaded, NULL, 0, NULL), 0);

        scree_world_destroy(loaded);
        finish_map(map);
    }

    assert_memory_equal(&first_points[0], &first_points[1], sizeof(scree_vec2));
    assert_memory_not_equal(&first_points[0], &first_points[2], sizeof(scree_vec2));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_chunk_holds_more_outline_vertices_than_the_threshold),
        cmocka_unit_test(cells_are_squares_that_tile_the_grid),
        cmocka_unit_test(no_chunk_is_over_2_to_the_24_steps_wide_whatever_the_threshold),
        cmocka_unit_test(a_cleared_map_merges_back_to_nothing_a_little_at_a_time),
        cmocka_unit_test(no_mergeable_node_is_forgotten_however_edits_interrupt),
        cmocka_unit_test(a_settled_map_stays_as_it_is),
        cmocka_unit_test(merging_can_be_turned_off),
        cmocka_unit_test(stroking_the_same_path_does_not_grow_vertices_without_bound),
        cmocka_unit_test(scribbling_on_one_patch_does_not_grow_vertices_without_bound),
        cmocka_unit_test(the_cloud_lies_in_the_solid_and_splits_where_it_is_dense),
        cmocka_unit_test(the_cloud_follows_its_seed_and_is_not_saved),
    };

    return RUN_TESTS(tests);
}
