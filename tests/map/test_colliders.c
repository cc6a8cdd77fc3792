/* Hulls, and chains with their ghost vertices. */

#include "support/map/maps.h"
#include "support/map/soundness.h"
#include "support/mirror.h"

#include <math.h>

/* Shorter than any edge on the default grid, and thinner than any triangle: nothing is simplified. */
static const double no_min_edge = 1e-12;

static scree_world *new_map_with_slivers(double min_edge, uint64_t seed)
{
    scree_world *map = new_map(&(scree_map_desc){.collider_min_edge = min_edge});
    edit_source crumbs = {.random = {seed}, .spread = 0.1, .size = 0.02, .material_count = 3};

    queue_landscape(map, seed);
    queue_random_edits(map, &crumbs, 150);
    update_world(map);
    return map;
}

static double distance_between(scree_vec2 a, scree_vec2 b)
{
    return hypot(a.x - b.x, a.y - b.y);
}

static bool is_same_point(scree_vec2 a, scree_vec2 b)
{
    return a.x == b.x && a.y == b.y;
}

/* Checks that the hull is convex, and neither short of edge nor thin. Returns its area. */
static double check_hull(const scree_collider_data *collider, scree_hull hull, double min_edge)
{
    scree_vec2 points[8];
    double twice_area = 0;

    assert_that(hull.point_count >= 3 && hull.point_count <= 8);

    for (uint32_t i = 0; i < hull.point_count; i++)
        points[i] = collider_point(collider, hull.first_point + i);

    for (uint32_t i = 0; i < hull.point_count; i++) {
        scree_vec2 from = points[i], to = points[(i + 1) % hull.point_count];
        double length = distance_between(from, to), width = 0;

        for (uint32_t j = 0; j < hull.point_count; j++) {
            assert_true(twice_triangle_area(from, to, points[j]) >= 0);
            width = fmax(width, twice_triangle_area(from, to, points[j]) / length);
        }

        assert_true(length >= min_edge && width >= min_edge);
        twice_area += twice_triangle_area(points[0], from, to);
    }

    return twice_area / 2;
}

static void add_edge_length(scree_vec2 from, scree_vec2 to, void *sum)
{
    *(double *)sum += distance_between(from, to);
}

static void check_hulls(scree_world *map, double min_edge)
{
    mirror chunks = mirror_create_collision(map, NULL);
    map_outline outline = outline_of(map, true);
    double area = 0, outline_length = 0;

    for (const mirrored_chunk *chunk = NULL; mirror_next(&chunks, &chunk);) {
        scree_collider_data collider = collider_data_of(chunk->collider);

        for (uint32_t i = 0; i < collider.hull_count; i++)
            area += check_hull(&collider, collider.hulls[i], min_edge);
    }

    rings_visit_edges(rings_of_outline(&outline.data), add_edge_length, &outline_length);
    assert_near(area, area_of(map), min_edge * outline_length);

    scree_outline_destroy(outline.handle);
    mirror_destroy(&chunks);
    scree_world_destroy(map);
}

TEST(hulls_are_convex_never_thin_and_cover_the_solid)
{
    for (uint64_t seed = 0; seed < 4; seed++) {
        check_hulls(new_map_with_slivers(0, seed), 0.005);
        check_hulls(new_map_with_slivers(0.25, seed), 0.25);
        check_hulls(new_map_with_slivers(no_min_edge, seed), no_min_edge);
    }
}

TEST(a_hull_has_the_material_that_it_covers)
{
    scree_world *map = new_map_with_slivers(no_min_edge, 1);
    mirror chunks = mirror_create_collision(map, NULL);
    uint64_t hull_count = 0;

    for (const mirrored_chunk *chunk = NULL; mirror_next(&chunks, &chunk);) {
        scree_collider_data collider = collider_data_of(chunk->collider);

        for (const scree_hull *hull = collider.hulls; hull < collider.hulls + collider.hull_count; hull++) {
            scree_vec2 middle = {0};

            for (uint32_t i = 0; i < hull->point_count; i++) {
                middle.x += collider_point(&collider, hull->first_point + i).x / hull->point_count;
                middle.y += collider_point(&collider, hull->first_point + i).y / hull->point_count;
            }

            if (check_hull(&collider, *hull, no_min_edge) > 0.1)
                assert_int_equal(material_at(map, middle.x, middle.y), hull->material);

            hull_count++;
        }
    }

    assert_in_range(hull_count, 1, world_info_of(map).triangle_count * 3 / 4);
    mirror_destroy(&chunks);
    scree_world_destroy(map);
}

/* Frees the whole of a long strip, whose top is wavy, as one piece. */
static void check_hulls_of_a_piece(double length)
{
    scree_world *map = new_map(NULL);
    scree_piece_data piece;
    double area = 0;

    apply_edit(map, rect_edit(SCREE_ADD, 0, 0, length, 10));

    for (int i = 0; i <= 40; i++)
        apply_edit(map, circle_edit(SCREE_ADD, length * i / 40, 10, 3.3));

    double whole_area = area_of(map);
    scree_edit_result result = apply_edit(map, with_detach(rect_edit(SCREE_SUBTRACT, 1, 0, 2, 1)));

    assert_that(result.piece_count == 1);
    assert_ok(scree_piece_get_data(result.pieces[0], &piece, NULL));
    scree_collider_data collider = collider_data_of(piece.collider);

    for (uint32_t i = 0; i < collider.hull_count; i++)
        area += check_hull(&collider, collider.hulls[i], 0.005);

    assert_near(piece.volume, whole_area - 1, 1e-5 * whole_area);
    assert_near(area, piece.volume, 1e-3 * piece.volume);
    scree_world_destroy(map);
}

TEST(a_piece_has_sound_hulls_even_if_it_is_wider_than_any_chunk)
{
    check_hulls_of_a_piece(100);
    check_hulls_of_a_piece(900000);
}

/* One chain of one chunk. */
typedef struct chain_cursor {
    const mirrored_chunk *chunk;
    uint32_t next_index;
    scree_collider_data collider;
    scree_chain chain;
} chain_cursor;

static bool next_chain(const mirror *chunks, chain_cursor *at)
{
    while (at->next_index == at->collider.chain_count) {
        if (!mirror_next(chunks, &at->chunk))
            return false;

        at->collider = collider_data_of(at->chunk->collider);
        at->next_index = 0;
    }

    at->chain = at->collider.chains[at->next_index++];
    assert_that(at->chain.point_count >= (at->chain.is_loop ? 3U : 4U));
    return true;
}

static scree_vec2 chain_point(const chain_cursor *at, uint32_t index)
{
    return collider_point(&at->collider, at->chain.first_point + index % at->chain.point_count);
}

/* The edges of a chain leave its points from `first` up to `end`. */
static void find_edges(scree_chain chain, uint32_t *first, uint32_t *end)
{
    *first = chain.is_loop ? 0 : 1;
    *end = chain.is_loop ? chain.point_count : chain.point_count - 2;
}

TEST(chains_trace_the_outline_with_the_solid_on_their_left)
{
    scree_world *map = new_map_with_slivers(no_min_edge, 2);
    mirror chunks = mirror_create_collision(map, NULL);
    map_outline outline = outline_of(map, false);
    double twice_area = 0, length = 0, outline_length = 0;
    uint32_t first, end;

    for (chain_cursor at = {0}; next_chain(&chunks, &at);) {
        find_edges(at.chain, &first, &end);

        for (uint32_t i = first; i < end; i++) {
            scree_vec2 from = chain_point(&at, i), to = chain_point(&at, i + 1);

            twice_area += twice_triangle_area((scree_vec2){0, 0}, from, to);
            length += distance_between(from, to);
        }
    }

    rings_visit_edges(rings_of_outline(&outline.data), add_edge_length, &outline_length);
    assert_near(length, outline_length, 1e-8);
    assert_near(twice_area / 2, area_of(map), 0);

    scree_outline_destroy(outline.handle);
    mirror_destroy(&chunks);
    scree_world_destroy(map);
}

/* Counts the chains that begin where this one ends, with each ghost on the other's next real point. */
static uint32_t count_continuations(const mirror *chunks, const chain_cursor *ending)
{
    uint32_t last_three = ending->chain.point_count - 3;
    uint32_t count = 0;

    for (chain_cursor at = {0}; next_chain(chunks, &at);)
        count += !at.chain.is_loop && is_same_point(chain_point(&at, 0), chain_point(ending, last_three)) &&
                 is_same_point(chain_point(&at, 1), chain_point(ending, last_three + 1)) &&
                 is_same_point(chain_point(&at, 2), chain_point(ending, last_three + 2));

    return count;
}

static void assert_ghosts_mate(scree_world *map)
{
    mirror chunks = mirror_create_collision(map, NULL);
    uint32_t open_count = 0;

    for (chain_cursor at = {0}; next_chain(&chunks, &at);) {
        if (!at.chain.is_loop) {
            if (count_continuations(&chunks, &at) != 1)
                fail_with("no one chain goes on from (%g, %g)", chain_point(&at, at.chain.point_count - 2).x,
                          chain_point(&at, at.chain.point_count - 2).y);

            open_count++;
        }
    }

    assert_true(open_count > 0);
    mirror_destroy(&chunks);
    scree_world_destroy(map);
}

TEST(each_ghost_is_the_next_point_of_the_chain_beyond_the_seam)
{
    for (uint64_t seed = 0; seed < 3; seed++)
        assert_ghosts_mate(new_map_with_slivers(no_min_edge, seed));
}

TEST(ghosts_mate_where_outlines_touch_on_seams_and_corners)
{
    for (uint64_t seed = 0; seed < 20; seed++) {
        scree_world *map = new_map(&(scree_map_desc){.resolution = 1, .chunk_vertices = 8});
        edit_source source = {.random = {seed}, .spread = 12, .size = 6, .material_count = 2};

        apply_random_edits(map, &source, 40);
        assert_ghosts_mate(map);
    }
}

TEST(no_edge_of_a_chain_is_shorter_than_the_limit)
{
    const double limits[] = {0.005, 0.25, 3};
    uint32_t first, end;

    for (size_t limit = 0; limit < COUNT_OF(limits); limit++) {
        scree_world *map = new_map_with_slivers(limit > 0 ? limits[limit] : 0, limit);
        mirror chunks = mirror_create_collision(map, NULL);
        uint32_t edge_count = 0;

        for (chain_cursor at = {0}; next_chain(&chunks, &at); edge_count += end - first) {
            find_edges(at.chain, &first, &end);

            for (uint32_t i = first; i < end; i++)
                assert_true(distance_between(chain_point(&at, i), chain_point(&at, i + 1)) >= limits[limit]);
        }

        assert_true(edge_count > 100);
        mirror_destroy(&chunks);
        scree_world_destroy(map);
    }
}

TEST(an_outline_within_one_chunk_is_a_loop_with_the_material_of_each_edge)
{
    scree_world *map = new_map(NULL);

    apply_edit(map, with_material(1, rect_edit(SCREE_ADD, 1, 1, 5, 3)));
    apply_edit(map, with_material(2, rect_edit(SCREE_ADD, 5, 1, 9, 3)));

    mirror chunks = mirror_create_collision(map, NULL);
    chain_cursor at = {0};

    assert_that(next_chain(&chunks, &at));
    assert_true(at.chain.is_loop && at.chain.point_count == 6);
    assert_true(at.collider.chain_count == 1 && at.collider.hull_count == 2);

    for (uint32_t i = 0; i < 6; i++) {
        double middle = (chain_point(&at, i).x + chain_point(&at, i + 1).x) / 2;
        assert_int_equal(at.collider.edge_materials[at.chain.first_point + i], middle < 5 ? 1 : 2);
    }

    mirror_destroy(&chunks);
    finish_map(map);
}

static void follow_colliders(scree_map_desc desc, edit_source source)
{
    scree_world *map = new_map(&desc);
    mirror chunks = mirror_create_collision(map, NULL);

    for (int i = 0; i < 80; i++) {
        apply_random_edits(map, &source, 1);
        assert_mirror_catches_up(&chunks);
    }

    mirror_destroy(&chunks);
    scree_world_destroy(map);
}

TEST(colliders_kept_from_a_collision_feed_equal_fresh_ones)
{
    for (uint64_t seed = 0; seed < 6; seed++) {
        edit_source source = {.random = {seed}, .spread = 20, .size = 10, .material_count = 2};

        follow_colliders((scree_map_desc){.chunk_vertices = 16}, source);
        follow_colliders((scree_map_desc){.chunk_vertices = 16, .collider_min_edge = 1.5}, source);
        follow_colliders((scree_map_desc){.chunk_vertices = 8, .resolution = 1}, source);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hulls_are_convex_never_thin_and_cover_the_solid),
        cmocka_unit_test(a_hull_has_the_material_that_it_covers),
        cmocka_unit_test(a_piece_has_sound_hulls_even_if_it_is_wider_than_any_chunk),
        cmocka_unit_test(chains_trace_the_outline_with_the_solid_on_their_left),
        cmocka_unit_test(each_ghost_is_the_next_point_of_the_chain_beyond_the_seam),
        cmocka_unit_test(ghosts_mate_where_outlines_touch_on_seams_and_corners),
        cmocka_unit_test(no_edge_of_a_chain_is_shorter_than_the_limit),
        cmocka_unit_test(an_outline_within_one_chunk_is_a_loop_with_the_material_of_each_edge),
        cmocka_unit_test(colliders_kept_from_a_collision_feed_equal_fresh_ones),
    };

    return RUN_TESTS(tests);
}
