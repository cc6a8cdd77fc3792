/* scree fracture, and scree info on models, from the outside. */

#include "cli/support/program.h"
#include "io/support/models.h"
#include "support/fracture/breaking.h"

#include <stdio.h>

TEST(wrong_usage_exits_with_2)
{
    const char *const mistakes[][2] = {
        {"fracture --pieces 0", "from 1 to 100000"},
        {"fracture --pattern plaid", "uniform|clustered"},
        {"fracture --at 1,2", "X,Y,Z"},
        {"fracture --at 1,2,nan", "X,Y,Z"},
        {"fracture --radius 0", "above zero"},
        {"fracture --roughness 1.5", "from 0 to 1"},
        {"fracture --explode -1", "from 0 up"},
        {"fracture --pieces 3 --sites a.txt", "cannot go with"},
        {"fracture --bake --pieces 3", "--bake"},
        {"fracture --pattern planes --pieces 258", "257"},
        {"fracture -o out.png", "must end in .glb"},
    };

    assert_each_fails(mistakes, COUNT_OF(mistakes), 2);
}

TEST(bad_input_exits_with_1_and_writes_nothing)
{
    const char *const failures[][2] = {
        {"fracture index.obj -o no.obj", "scree: index.obj:5: "},
        {"info index.obj", "scree: index.obj:5: "},
        {"fracture sheet.obj -o no.obj", "--thickness"},
        {"fracture --sites short.txt -o no.obj", "scree: short.txt:2: expected three numbers"},
        {"fracture --sites none.txt -o no.obj", "no sites"},
        {"fracture map.scree -o no.obj", "neither a solid nor pieces"},
    };

    scratch_edited("index.obj", tetrahedron_obj, "f 1 3 2", "f 1 3 9");
    scratch_text("sheet.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    scratch_text("short.txt", "0 0 0\n1 1\n2 2 2\n");
    scratch_text("none.txt", "# nothing\n");
    assert_int_equal(scree("map -o map.scree"), 0);

    assert_each_fails(failures, COUNT_OF(failures), 1);
    assert_int_equal(count_scratch_files("no."), 0);
    assert_near(figure_from("fracture sheet.obj --thickness 0.1 --pieces 3 --json", "volume"), 0.05, 1e-6);
}

TEST(each_pattern_gives_the_cells_asked_for_and_keeps_the_volume)
{
    const char *const patterns[] = {"uniform", "clustered", "radial", "splinters", "bricks", "planes"};
    double volume = figure_from("fracture --pieces 1 --json", "volume");

    for (size_t i = 0; i < COUNT_OF(patterns); i++) {
        char line[128];

        (void)snprintf(line, sizeof line, "fracture --pieces 12 --pattern %s --json", patterns[i]);
        assert_near(figure_from(line, "cells"), 12, 0);
        assert_near(number_of(result, "volume"), volume, 1e-5 * volume);
        assert_true(number_of(result, "pieces") >= 12);
    }
}

TEST(the_pieces_depend_on_the_seed_and_not_on_the_threads)
{
    uint64_t hash = hash_from("fracture --json --seed 5 --threads 1 --simd scalar");
    double area = number_of(result, "area");

    assert_int_equal(hash_from("fracture --json --seed 5 --threads 8"), hash);
    assert_int_not_equal(hash_from("fracture --json --seed 6"), hash);
    assert_true(figure_from("fracture --json --seed 5 --roughness 1", "area") > area);
}

TEST(sites_are_in_the_space_of_the_model)
{
    write_crate();
    scratch_text("sites.txt",
                 "\xEF\xBB\xBF# quarters\r\n0 .5 .5\r\n0.5, 0.5, 0.5\r\n\r\n-0 0.5 5e-1 # again\r\n");

    assert_near(figure_from("fracture crate.OBJ --sites sites.txt --at 9,9,9 --json -o two.scree", "pieces"),
                2, 0);
    assert_contains(complained, "sites.txt:5: warning: a duplicate of the site on line 2");
    assert_near(data_of_piece(model_at(scratch_path("two.scree"))->data.pieces[0]).volume, 0.25, 1e-9);

    assert_near(
        figure_from("fracture crate.OBJ --sites sites.txt --at 0,0.5,0.5 --radius 0.2 --json -o two.scree",
                    "remainders"),
        1, 0);

    scree_piece_data first = data_of_piece(model_at(scratch_path("two.scree"))->data.pieces[0]);

    assert_near(first.volume, first.is_remainder ? 0.75 : 0.25, 1e-9);
}

TEST(sites_far_from_the_origin_lose_nothing)
{
    scratch_edited("far.obj", tetrahedron_obj, "v 0 0 0\nv 1 0 0\nv 0 2 0\nv 0 0 3\n",
                   "v 1e9 0 0\nv 1000000001 0 0\nv 1e9 2 0\nv 1e9 0 3\n");
    scratch_text("far.txt", "1000000001 0 0\n1e9 0 0\n");

    assert_near(figure_from("fracture far.obj --sites far.txt --json -o far.scree", "pieces"), 2, 0);
    assert_near(data_of_piece(model_at(scratch_path("far.scree"))->data.pieces[0]).volume, 0.125, 1e-6);
}

TEST(a_saved_pattern_is_placed_at_the_impact)
{
    scree_pattern *pattern = new_pattern(planes_pattern(&(scree_plane){{1, 0, 0}, 0}, 1));
    char save[1024];

    write_crate();
    scratch_file("halves.scree", save, scree_pattern_save(pattern, save, sizeof save, NULL));
    scree_pattern_destroy(pattern);

    assert_near(figure_from("fracture crate.OBJ --sites halves.scree --json", "pieces"), 2, 0);
    assert_near(figure_from("fracture crate.OBJ --sites halves.scree --at 2,0,0 --json", "pieces"), 1, 0);
    assert_int_equal(scree("info halves.scree"), 0);
    assert_contains(printed, "a pattern");
}

TEST(a_radius_breaks_off_only_what_is_near)
{
    write_crate();

    double pieces = figure_from("fracture crate.OBJ --pieces 60 --at 1,1,1 --radius 0.6 --json", "pieces");

    assert_true(pieces > 2 && pieces < 30);
    assert_near(number_of(result, "remainders"), 1, 0);
    assert_near(number_of(result, "volume"), 1, 1e-5);

    assert_int_equal(scree("fracture crate.OBJ --at -5,0,0 --radius 1"), 0);
    assert_contains(complained, "nothing broke off");
}

TEST(saved_pieces_are_converted_or_broken_again)
{
    write_crate();

    uint64_t hash = hash_from("fracture crate.OBJ --pieces 4 --colliders --json -o four.scree");

    assert_near(number_of(result, "collider_volume"), 1, 1e-3);
    assert_int_equal(hash_from("info four.scree --json"), hash);
    assert_int_equal(hash_from("fracture four.scree --json -o four.glb"), hash);
    assert_near(figure_from("fracture four.scree --pieces 3 --json -o twelve.obj", "pieces"), 12, 0);
    assert_near(number_of(result, "volume"), 1, 1e-5);
    assert_string_equal(complained, "");

    const scree_model_data *twelve = &model_at(scratch_path("twelve.obj"))->data;

    assert_int_equal(twelve->material_count, 3);
    assert_non_null(twelve->materials[0]->textures[SCREE_TEXTURE_COLOR]);
}

TEST(a_baked_solid_breaks_as_its_model_does)
{
    assert_true(figure_from("fracture --bake --json -o knot.scree", "hulls") > 1);
    assert_int_equal(hash_from("fracture knot.scree --colliders --json"),
                     hash_from("fracture --colliders --json"));
    assert_int_equal(scree("info knot.scree"), 0);
    assert_contains(printed, "a solid");
}

TEST(info_tells_why_a_model_is_open_and_fracture_what_it_mended)
{
    scratch_text("whole.stl", tetrahedron_stl);
    scratch_edited("turned.obj", tetrahedron_obj, "f 1 3 2", "f 1 2 3");
    scratch_edited("open.obj", tetrahedron_obj, "f 1 3 2", "");

    assert_near(figure_from("info whole.stl --json", "volume"), 1, 1e-9);
    assert_true(cJSON_IsTrue(cJSON_GetObjectItem(result, "closed")));
    assert_near(figure_from("info turned.obj --json", "misoriented_edges"), 3, 0);
    assert_true(cJSON_IsFalse(cJSON_GetObjectItem(result, "closed")));

    assert_int_equal(scree("info open.obj"), 0);
    assert_contains(printed, "closed        no\n                3 open edges");
    assert_int_equal(scree("fracture open.obj"), 0);
    assert_contains(printed, "repair: filled 1 hole\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wrong_usage_exits_with_2),
        cmocka_unit_test(bad_input_exits_with_1_and_writes_nothing),
        cmocka_unit_test(each_pattern_gives_the_cells_asked_for_and_keeps_the_volume),
        cmocka_unit_test(the_pieces_depend_on_the_seed_and_not_on_the_threads),
        cmocka_unit_test(sites_are_in_the_space_of_the_model),
        cmocka_unit_test(sites_far_from_the_origin_lose_nothing),
        cmocka_unit_test(a_saved_pattern_is_placed_at_the_impact),
        cmocka_unit_test(a_radius_breaks_off_only_what_is_near),
        cmocka_unit_test(saved_pieces_are_converted_or_broken_again),
        cmocka_unit_test(a_baked_solid_breaks_as_its_model_does),
        cmocka_unit_test(info_tells_why_a_model_is_open_and_fracture_what_it_mended),
    };

    return RUN_TESTS(tests);
}
