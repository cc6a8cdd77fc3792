/* scree terrain from the outside, and the other commands on terrains. */

#include "cli/support/program.h"
#include "io/support/models.h"
#include "io/support/volumes.h"

#include <stdio.h>

#define SMALL "terrain --json --size 40,96,40"

/* The file must be closed, and be what the last run said. */
static void assert_written_as_reported(const char *name)
{
    const read_model *model = model_at(scratch_path(name));

    assert_sound_skin(survey_skin(&model->data.mesh, 1, NULL));
    assert_int_equal(model->survey.data.triangle_count, number_of(result, "triangles"));
    assert_near(model->survey.volume / number_of(result, "volume"), 1, 1e-6);
    assert_near(model->survey.area / number_of(result, "area"), 1, 1e-6);
}

TEST(every_preset_is_closed_in_every_format)
{
    const char *const runs[] = {"", "--preset plain", "--preset asteroid --radius 12",
                                "--preset planet --radius 14"};

    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        char line[200];

        (void)snprintf(line, sizeof line, "terrain --json -o t.obj -o t.glb -o t.stl --size 36,60,36 %s",
                       runs[i]);
        assert_that(figure_from(line, "volume") > 1000);
        assert_string_equal(complained, "");
        assert_written_as_reported("t.obj");
        assert_written_as_reported("t.glb");
        assert_written_as_reported("t.stl");
    }

    assert_int_equal(hash_from(SMALL " --preset noise"), hash_from(SMALL " --preset plain"));
}

static void assert_same_files(const char *first, const char *second)
{
    size_t sizes[2];
    char *a = test_read_file(scratch_path(first).text, &sizes[0]);
    char *b = test_read_file(scratch_path(second).text, &sizes[1]);

    assert_true(sizes[0] == sizes[1] && memcmp(a, b, sizes[0]) == 0);
    free(a);
    free(b);
}

TEST(the_result_is_the_same_on_any_threads_and_instructions_and_through_a_save)
{
    const char *const runs[] = {"--threads 3", "--simd avx2", "--simd avx512", "--simd neon"};

    scratch_text("dig.txt",
                 "subtract sphere 0 0 0 9\nadd box 2 -5 2 9 30 9 material 3\nsmooth sphere 5 30 5 8\n");

    uint64_t hash = hash_from(SMALL " --edits dig.txt --threads 1 --simd scalar -o a.glb -o a.scree");

    for (size_t i = 0; i < COUNT_OF(runs); i++) {
        char line[200];

        (void)snprintf(line, sizeof line, SMALL " --edits dig.txt -o b.glb %s", runs[i]);

        if (i > 0 && scree(line) == 1 && !strstr(complained, "dig.txt"))
            continue; /* not on this processor */

        assert_int_equal(hash_from(line), hash);
        assert_same_files("a.glb", "b.glb");
    }

    assert_int_equal(hash_from("terrain a.scree --json -o c.glb"), hash);
    assert_same_files("a.glb", "c.glb");
    assert_int_equal(hash_from("info a.scree --json"), hash);
    assert_int_not_equal(hash_from(SMALL), hash);
    assert_int_not_equal(hash_from(SMALL " --edits dig.txt --seed 1"), hash);
}

TEST(far_from_the_origin_exports_keep_their_digits)
{
    assert_int_equal(
        scree("terrain --json --origin 1000000007,-50,-1000000003 --size 30,100,30 -o far.obj -o far.glb"),
        0);
    assert_written_as_reported("far.obj");
    assert_near(bounds_of_mesh(model_at(scratch_path("far.obj"))->data.mesh).min.x, 1000000007, 0.01);
    assert_written_as_reported("far.glb");

    assert_int_equal(scree("terrain --origin 1000000007,-50,0 --size 30,100,30 -o far.stl"), 0);
    assert_contains(complained, "floats merge");
}

TEST(edits_are_in_the_files_space)
{
    write_ball("ball.nrrd", "spacings: 0.1 0.1 0.3\nspace origin: (5,5,5)\n");
    scratch_text("box.txt", "subtract box 6.105 0 0 9 20 20\n");
    scratch_text("hole.txt", "subtract sphere 6.1 6.1 8.3 0.6\n");

    double whole = figure_from("terrain ball.nrrd --iso 0 --json -o ball.scree", "volume");
    double hole = BALL_VOLUME * pow(0.6 / BALL_RADIUS, 3);

    assert_near(whole / (0.003 * BALL_VOLUME), 1, 0.01);
    assert_near(figure_from("terrain ball.scree --edits box.txt --json -o half.obj", "volume") / whole, 0.5,
                0.02);
    assert_written_as_reported("half.obj");

    figure_from("terrain ball.scree --edits hole.txt --json", "volume");
    assert_contains(complained, "--cubic");

    whole = figure_from("terrain ball.nrrd --iso 0 --cubic --json", "volume");
    assert_near((whole - figure_from("terrain ball.nrrd --iso 0 --cubic --edits hole.txt --json", "volume")) /
                    hole,
                1, 0.03);
    assert_string_equal(complained, "");
}

TEST(simplifying_writes_and_reports_the_smaller_mesh)
{
    write_ball("ball.nrrd", "spacings: -1 2 1\n");

    double triangles = figure_from("terrain ball.nrrd --iso 0 --json", "triangles");

    assert_near(figure_from("terrain ball.nrrd --iso 0 --json --simplify 1/4 -o s.obj", "triangles") /
                    triangles,
                0.25, 0.01);
    assert_written_as_reported("s.obj");
}

TEST(info_and_fracture_take_a_terrains_file)
{
    write_ball("ball.nrrd", "spacings: 1 2 1\n");

    double volume = figure_from("info ball.nrrd --iso 0 --json", "volume");

    assert_near(volume / (2 * BALL_VOLUME), 1, 0.01);
    assert_near(figure_from("fracture ball.nrrd --iso 0 --pieces 5 --json -o p.glb", "volume") / volume, 1,
                1e-5);
    assert_int_equal(number_of(result, "pieces"), 5);

    assert_int_equal(scree("info ball.nrrd"), 0);
    assert_contains(printed, "1 x 2 x 1");
}

TEST(mistakes_are_named)
{
    const char *const usage[][2] = {
        {"terrain a.nrrd --preset hills", "not both"},
        {"terrain --preset moon", "--preset takes"},
        {"terrain --size 1,0,1", "whole numbers from 1"},
        {"terrain --origin 0.5,0,0", "whole numbers"},
        {"terrain --simplify 0", "above 0"},
        {"terrain --simplify 2", "up to 1"},
        {"terrain --iso nan", "a number"},
        {"terrain --radius 5", "asteroid"},
        {"terrain -o a.png", "must end in"},
    };

    const char *const failures[][2] = {
        {"terrain absent.nrrd", "absent.nrrd"},
        {"terrain huge.txt", "does not begin as"},
        {"terrain short.nrrd", "short.nrrd:2:"},
        {"terrain --size 1000000,1000000,1000000", "too large"},
        {"terrain --origin 1073741820,0,0", "from the origin"},
        {"terrain --size 600,8,8 --edits huge.txt", "huge.txt:2:"},
        {"csg --edits smooth.txt", "smooth.txt:1:"},
        {"map --edits flat.txt", "flat.txt:1:"},
        {"map short.nrrd", "terrain"},
    };

    scratch_text("short.nrrd", "NRRD0004\ntype\n");
    scratch_text("huge.txt", "add sphere 0 0 0 2\nadd sphere 0 0 0 1000\n");
    scratch_text("smooth.txt", "smooth sphere 0 0 0 2\n");
    scratch_text("flat.txt", "smooth circle 0 0 2\n");
    assert_each_fails(usage, COUNT_OF(usage), 2);
    assert_each_fails(failures, COUNT_OF(failures), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_preset_is_closed_in_every_format),
        cmocka_unit_test(the_result_is_the_same_on_any_threads_and_instructions_and_through_a_save),
        cmocka_unit_test(far_from_the_origin_exports_keep_their_digits),
        cmocka_unit_test(edits_are_in_the_files_space),
        cmocka_unit_test(simplifying_writes_and_reports_the_smaller_mesh),
        cmocka_unit_test(info_and_fracture_take_a_terrains_file),
        cmocka_unit_test(mistakes_are_named),
    };

    return RUN_TESTS(tests);
}
