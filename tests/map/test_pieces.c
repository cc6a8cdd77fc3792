/* Anchors, and the pieces that come loose from them. */

#include "support/map/maps.h"
#include "support/map/oracle.h"
#include "support/map/soundness.h"
#include "support/mirror.h"

#include <math.h>

static void set_anchor(scree_world *map, uint32_t index, double x0, double y0, double x1, double y1)
{
    assert_ok(scree_world_set_anchor(map, index, &(scree_box){{x0, y0, 0}, {x1, y1, 0}}, NULL));
}

/* A beam from x = -20 to 20, and from y = 1 to 5, anchored at its left end. */
static scree_world *new_beam(void)
{
    scree_world *map = new_map(NULL);

    apply_edit(map, with_material(1, rect_edit(SCREE_ADD, -20, 1, 20, 5)));
    set_anchor(map, 0, -21, 0, -19, 6);
    return map;
}

static scree_edit_result saw_through(scree_world *map, double from, double to)
{
    return apply_edit(map, with_detach(rect_edit(SCREE_SUBTRACT, from, 0, to, 6)));
}

static scree_piece_data piece_data_of(const scree_piece *piece)
{
    scree_piece_data data;
    assert_ok(scree_piece_get_data(piece, &data, NULL));
    return data;
}

TEST(a_part_that_is_cut_from_its_anchor_comes_out_with_its_mass)
{
    scree_world *map = new_beam();
    scree_edit_result result = saw_through(map, -12, -10);

    assert_int_equal(result.piece_count, 1);
    assert_int_equal(result.amount_count, 1);
    assert_near(result.amounts[0].removed, 8, 0);
    assert_true(result.bounds.min.x <= -12 && result.bounds.max.x >= 20);
    assert_near(area_of(map), 32, 0);

    scree_piece *piece = scree_piece_retain(result.pieces[0]);
    finish_map(map);

    /* A plate of 30 by 4. */
    const double about_x = 120 * 4.0 * 4 / 12, about_y = 120 * 30.0 * 30 / 12;
    const double inertia[9] = {about_x, 0, 0, 0, about_y, 0, 0, 0, about_x + about_y};
    scree_piece_data data = piece_data_of(piece);

    assert_near(data.volume, 120, 1e-9);
    assert_near(data.center.x, 5, 1e-9);
    assert_near(data.center.y, 3, 1e-9);

    for (size_t i = 0; i < 9; i++)
        assert_near(data.inertia[i], inertia[i], 1e-7);

    scree_mesh_data mesh = mesh_data_of(data.mesh);
    scree_collider_data collider = collider_data_of(data.collider);

    assert_near(mesh_area(data.mesh), 120, 0);
    assert_int_equal(mesh.materials[0], 1);
    assert_true(collider.hull_count > 0 && collider.hulls[0].material == 1);
    assert_memory_equal(&collider.origin, &mesh.origin, sizeof mesh.origin);
    scree_piece_release(piece);
}

TEST(a_slanted_piece_far_from_the_origin_has_the_right_inertia)
{
    const scree_vec2 corners[] = {{900000, 500000}, {900006, 500000}, {900000, 500003}};
    scree_world *map = new_map(NULL);

    set_anchor(map, 0, 0, 0, 1, 1);
    scree_edit_result result = apply_edit(map, with_detach(polygon_edit(SCREE_ADD, corners, 3)));
    assert_int_equal(result.piece_count, 1);

    /* A right triangle with legs b and h: b h^3 / 36, h b^3 / 36, and a product of -(b h)^2 / 72. */
    scree_piece_data data = piece_data_of(result.pieces[0]);
    assert_near(data.center.x, 900002, 1e-9);
    assert_near(data.center.y, 500001, 1e-9);
    assert_near(data.inertia[0], 4.5, 1e-9);
    assert_near(data.inertia[4], 18, 1e-9);
    assert_near(data.inertia[1], 4.5, 1e-9);
    assert_near(data.inertia[3], 4.5, 1e-9);
    assert_near(data.inertia[8], 22.5, 1e-9);
    finish_map(map);
}

TEST(nothing_comes_loose_unless_the_edit_asks)
{
    scree_world *map = new_beam();

    assert_int_equal(apply_edit(map, rect_edit(SCREE_SUBTRACT, -12, 0, -10, 6)).piece_count, 0);
    assert_near(area_of(map), 152, 0);
    finish_map(map);
}

TEST(only_the_parts_at_the_edit_are_taken)
{
    scree_world *map = new_beam();

    apply_edit(map, rect_edit(SCREE_ADD, 50, 50, 60, 60));
    assert_int_equal(saw_through(map, 10, 11).piece_count, 1);
    assert_int_equal(material_at(map, 55, 55), 0);
    finish_map(map);
}

TEST(any_anchor_holds_until_it_is_removed)
{
    scree_world *map = new_beam();

    /* This one only touches the beam's end. */
    set_anchor(map, SCREE_MAX_ANCHORS - 1, 20, 2, 25, 3);
    assert_int_equal(saw_through(map, -1, 1).piece_count, 0);

    assert_ok(scree_world_set_anchor(map, SCREE_MAX_ANCHORS - 1, NULL, NULL));
    assert_int_equal(saw_through(map, 10, 11).piece_count, 2);
    assert_near(area_of(map), 19 * 4, 0);
    finish_map(map);
}

TEST(an_anchor_wholly_inside_the_solid_holds_it)
{
    scree_world *map = new_beam();

    set_anchor(map, 1, 15, 2, 16, 3);
    assert_int_equal(saw_through(map, 10, 11).piece_count, 0);
    finish_map(map);
}

TEST(an_indestructible_material_holds_what_it_touches)
{
    scree_world *map = new_beam();

    apply_edit(map, with_material(2, rect_edit(SCREE_ADD, 20, 2, 22, 3)));
    make_indestructible(map, 2);

    assert_int_equal(saw_through(map, -12, -10).piece_count, 0);
    assert_int_equal(saw_through(map, 5, 6).piece_count, 1);
    assert_near(area_of(map), 8 * 4 + 14 * 4 + 2, 0);
    finish_map(map);
}

TEST(later_edits_of_the_same_update_find_the_piece_gone)
{
    scree_world *map = new_beam();
    scree_edit_result sawn, later;

    queue_edit(map, with_detach(rect_edit(SCREE_SUBTRACT, -12, 0, -10, 6)));
    queue_edit(map, circle_edit(SCREE_SUBTRACT, 10, 3, 1));
    update_world(map);

    assert_that(scree_world_next_result(map, &sawn) && scree_world_next_result(map, &later));
    assert_int_equal(sawn.piece_count, 1);
    assert_near(piece_data_of(sawn.pieces[0]).volume, 120, 1e-9);
    assert_false(later.has_changed);
    finish_map(map);
}

/* Whether every polygon of the map touches the anchor. */
static void assert_all_is_anchored(const scree_world *map, const GEOSGeometry *anchor)
{
    map_outline outline = outline_of(map, false);
    GEOSGeometry *solid = oracle_from_outline(&outline.data, 0);

    for (int i = 0; i < GEOSGetNumGeometries(solid); i++)
        assert_int_equal(GEOSIntersects(GEOSGetGeometryN(solid, i), anchor), 1);

    GEOSGeom_destroy(solid);
    scree_outline_destroy(outline.handle);
}

/* Returns the area that the edit took away, as pieces or otherwise. */
static double check_pieces(const scree_edit_result *result, double anchor_top)
{
    double area = 0;

    for (uint32_t i = 0; i < result->amount_count; i++)
        area += result->amounts[i].removed - result->amounts[i].added;

    for (uint32_t i = 0; i < result->piece_count; i++) {
        scree_piece_data piece = piece_data_of(result->pieces[i]);
        scree_mesh_data mesh = mesh_data_of(piece.mesh);

        for (uint32_t j = 0; j < mesh.vertex_count; j++)
            assert_true(mesh_vertex(&mesh, j).y > anchor_top);

        assert_true(piece.volume > 0);
        assert_near(mesh_area(piece.mesh), piece.volume, 1e-9);
        area += piece.volume;
    }

    return area;
}

static uint32_t slash_a_wall(uint64_t seed, uint32_t chunk_vertices)
{
    scree_world *map = new_map(&(scree_map_desc){.chunk_vertices = chunk_vertices});
    scree_edit ground = rect_edit(SCREE_ADD, -60, -60, 60, -45);
    GEOSGeometry *anchor = oracle_from_edit(&ground);
    edit_source source = {.random = {seed}, .spread = 50};
    uint32_t piece_count = 0;

    queue_edit(map, rect_edit(SCREE_ADD, -50, -50, 50, 50));
    apply_edit(map, with_material(1, circle_edit(SCREE_PAINT, 0, 0, 30)));
    set_anchor(map, 0, -60, -60, 60, -45);

    mirror chunks = mirror_create(map);

    for (int i = 0; i < 120; i++) {
        scree_vec2 at = next_point(&source), reach = next_point(&source);
        scree_edit slash = {.op = SCREE_SUBTRACT, .shape = SCREE_CAPSULE, .radius = 0.5, .segments = 8};

        slash.at = (scree_vec3){at.x, at.y, 0};
        slash.to = (scree_vec3){at.x + reach.x / 2, at.y + reach.y / 2, 0};

        double area = area_of(map);
        scree_edit_result result = apply_edit(map, with_detach(slash));

        /* Splits and merges round a few edges as well. */
        assert_near(area - check_pieces(&result, -45), area_of(map), 0.2);
        assert_all_is_anchored(map, anchor);
        piece_count += result.piece_count;
    }

    assert_mirror_catches_up(&chunks);
    mirror_destroy(&chunks);
    GEOSGeom_destroy(anchor);
    finish_map(map);
    return piece_count;
}

TEST(slashing_a_wall_frees_all_that_is_loose_and_nothing_else)
{
    for (uint64_t seed = 0; seed < 6; seed++)
        assert_true(slash_a_wall(seed, seed % 2 ? 8 : 64) > 5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_part_that_is_cut_from_its_anchor_comes_out_with_its_mass),
        cmocka_unit_test(a_slanted_piece_far_from_the_origin_has_the_right_inertia),
        cmocka_unit_test(nothing_comes_loose_unless_the_edit_asks),
        cmocka_unit_test(only_the_parts_at_the_edit_are_taken),
        cmocka_unit_test(any_anchor_holds_until_it_is_removed),
        cmocka_unit_test(an_anchor_wholly_inside_the_solid_holds_it),
        cmocka_unit_test(an_indestructible_material_holds_what_it_touches),
        cmocka_unit_test(later_edits_of_the_same_update_find_the_piece_gone),
        cmocka_unit_test(slashing_a_wall_frees_all_that_is_loose_and_nothing_else),
    };

    return RUN_TESTS(tests);
}
