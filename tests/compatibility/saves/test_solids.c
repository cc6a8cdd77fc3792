/* The solids, patterns, pieces and structures that releases saved open whole, and break. */

#include "kept.h"

#include "support/fracture/structures.h"
#include "support/map/maps.h"

static scree_context *context;
static scree_error error;

TEST(a_solid_keeps_its_shape_its_colours_its_hulls_and_its_repairs)
{
    kept_save save = read_kept("version-1/solid.scree", SCREE_KIND_SOLID);
    scree_solid *solid = scree_solid_load(context, save.bytes, save.size, &error);

    assert_no_error(&error);
    assert_loaded_whole(save, scree_solid_hash(solid, NULL));

    scree_solid_info info = info_of_solid(solid);

    assert_near(info.volume, 3, 1e-9);
    assert_near(info.area, 14, 1e-9);
    assert_same_place(info.bounds.max, ((vec3){102, 2, 1}), 0);
    assert_that(info.hull_count >= 2 && info.flipped_triangles == 28);

    scree_piece *whole = scree_piece_from_solid(solid, NULL);

    assert_memory_equal(mesh_data_of(data_of_piece(whole).mesh).colors, ((uint8_t[]){10, 20, 30, 40}), 4);
    scree_piece_release(whole);

    breakage broken = break_solid(solid, (scree_pattern_desc){.count = 6}, NULL);

    assert_that(broken.count >= 6 && data_of_piece(broken.pieces[0]).collider);
    finish_breakage(broken);
    scree_solid_destroy(solid);
}

/* Of the cube from 0 to 2. */
static void check_pattern(const char *name, uint32_t piece_count, double least_volume)
{
    kept_save save = read_kept(name, SCREE_KIND_PATTERN);
    scree_pattern *pattern = scree_pattern_load(context, save.bytes, save.size, &error);

    assert_no_error(&error);
    assert_loaded_whole(save, scree_pattern_hash(pattern, NULL));

    scree_solid *cube = new_solid(shape_cube(2));
    scree_fracture *fracture = scree_fracture_create(cube, pattern, NULL, NULL);
    piece_tally tally = assert_pieces_are_sound(cube, NULL, fracture);

    assert_int_equal(tally.pieces, piece_count);
    assert_near(tally.least_volume, least_volume, 1e-4);
    scree_fracture_destroy(fracture);
    scree_solid_destroy(cube);
    scree_pattern_destroy(pattern);
}

TEST(a_pattern_of_each_form_keeps_its_cells)
{
    check_pattern("version-1/sites.scree", 4, 2);
    check_pattern("version-1/planes.scree", 4, 1);
    check_pattern("version-1/cells.scree", 2, 1);
    check_pattern("version-1/splinters.scree", 5, 0.8716);
    check_pattern("version-1/bricks.scree", 7, 2.0 / 3);
}

/* It is 1 by 1 by 2, and touches two others. */
static void check_quarter(const scree_piece *piece)
{
    scree_piece_data data = data_of_piece(piece);

    assert_near(data.volume, 2, 1e-6);
    assert_near(survey_piece(piece).volume, 2, 1e-6);
    assert_near(data.center.z, 1, 1e-6);
    assert_near(data.inertia[8], 2 * (1 + 1) / 12.0, 1e-6);
    assert_that(data.bond_count == 2 && collider_data_of(data.collider).hull_count == 1);
    assert_near(data.bonds[0].area + data.bonds[1].area, 4, 1e-6);

    scree_solid *solid = new_solid_from_piece(piece);

    assert_int_equal(finish_breakage(break_solid(solid, (scree_pattern_desc){.count = 3}, NULL)).pieces, 3);
    scree_solid_destroy(solid);
}

TEST(pieces_keep_their_meshes_mass_bonds_and_hulls)
{
    kept_save save = read_kept("version-1/pieces.scree", SCREE_KIND_PIECES);
    scree_piece *pieces[5];

    assert_int_equal(scree_pieces_load(context, save.bytes, save.size, pieces, COUNT_OF(pieces), NULL), 5);
    assert_loaded_whole(save, scree_pieces_hash(pieces, COUNT_OF(pieces), NULL));

    for (int i = 0; i < 4; i++)
        check_quarter(pieces[i]);

    scree_piece_data plate = data_of_piece(pieces[4]);

    assert_near(plate.volume, 12, 1e-9);
    assert_near(mesh_area(plate.mesh), 12, 1e-9);
    assert_same_place(plate.center, ((vec3){28.5, 2, 0}), 1e-9);
    assert_that(collider_data_of(plate.collider).hull_count > 0);

    for (size_t i = 0; i < COUNT_OF(pieces); i++)
        scree_piece_release(pieces[i]);
}

TEST(a_structure_keeps_its_parts_its_material_and_its_queued_blast)
{
    kept_save save = read_kept("version-1/structure.scree", SCREE_KIND_STRUCTURE);
    scree_structure *loaded = scree_structure_load(context, save.bytes, save.size, &error);

    assert_no_error(&error);
    assert_loaded_whole(save, scree_structure_hash(loaded, NULL));

    watched wall = watch(loaded);

    assert_that(wall.now.part_count == 6 && wall.now.bond_count == 5 && wall.now.is_anchored);
    assert_that(wall.now.density == 1800 && wall.now.impact_strength == 70);
    assert_near(wall.now.volume, 6 * 3 * 0.3, 1e-5);
    assert_true(stands_at(&wall, (vec3){3, 2.5, 0.1}));

    update_and_check(&wall);
    assert_that(wall.now.impact_count == 1 && wall.now.debris_count > 0);
    assert_false(stands_at(&wall, (vec3){3, 2.5, 0.1}));
    assert_true(stands_at(&wall, (vec3){0.5, 0.5, 0.1}));
    stop_watching(&wall);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_solid_keeps_its_shape_its_colours_its_hulls_and_its_repairs),
        cmocka_unit_test(a_pattern_of_each_form_keeps_its_cells),
        cmocka_unit_test(pieces_keep_their_meshes_mass_bonds_and_hulls),
        cmocka_unit_test(a_structure_keeps_its_parts_its_material_and_its_queued_blast),
    };

    context = scree_context_create(SCREE_API_VERSION, &(scree_context_desc){.threads = 1}, NULL);

    int status = RUN_TESTS(tests);

    scree_context_destroy(context);
    return status;
}
