/* Reading edits files. */

#include "io/support/files.h"

#include <stdio.h>

static scree_script *read_script(const char *text, uint32_t dimensions)
{
    scree_source source = text_source(text);
    scree_error error = {0};
    scree_script *script = scree_script_read(shared_context(), &source, dimensions, &error);

    assert_no_error(&error);
    return script;
}

static scree_edit edit_at(const scree_script *script, uint32_t index, uint32_t line)
{
    scree_edit edit;

    assert_int_equal(scree_script_get_edit(script, index, &edit, NULL), line);
    return edit;
}

TEST(each_line_is_one_edit)
{
    scree_script *script = read_script("\xEF\xBB\xBF# a comment\r\n"
                                       "SUBTRACT Circle 1 2 3 12# another\r\n"
                                       "\r\n"
                                       "  add\trect -1 -2 3e0 .5 material 2\r"
                                       "paint\u00A0capsule 1 2 3 4 5\n"
                                       "xor polygon 0 0 4 0 4 7",
                                       2);
    scree_edit circle = edit_at(script, 0, 2), rect = edit_at(script, 1, 4);
    scree_edit capsule = edit_at(script, 2, 5), polygon = edit_at(script, 3, 6);

    assert_int_equal(scree_script_get_count(script), 4);
    assert_true(circle.op == SCREE_SUBTRACT && circle.shape == SCREE_CIRCLE && circle.segments == 12);
    assert_true(circle.at.x == 1 && circle.at.y == 2 && circle.radius == 3);
    assert_true(rect.op == SCREE_ADD && rect.shape == SCREE_RECT && rect.material == 2);
    assert_true(rect.at.y == -2 && rect.to.x == 3 && rect.to.y == 0.5);
    assert_true(capsule.op == SCREE_PAINT && capsule.to.y == 4 && capsule.radius == 5 &&
                capsule.segments == 0);
    assert_true(polygon.op == SCREE_XOR && polygon.point_count == 3 && polygon.points[2].y == 7);
    assert_int_equal(scree_script_get_edit(script, 4, &circle, NULL), 0);
    scree_script_destroy(script);
}

TEST(three_dimensions_have_their_own_shapes)
{
    scree_script *script =
        read_script("add sphere 1 2 3 4\nintersect box 1 2 3 4 5 6\nadd capsule 1 2 3 4 5 6 7", 3);
    scree_edit sphere = edit_at(script, 0, 1), box = edit_at(script, 1, 2), capsule = edit_at(script, 2, 3);

    assert_true(sphere.at.z == 3 && sphere.radius == 4);
    assert_true(box.op == SCREE_INTERSECT && box.to.x == 4 && box.to.z == 6);
    assert_true(capsule.to.z == 6 && capsule.radius == 7);
    scree_script_destroy(script);
}

TEST(numbers_are_rounded_as_the_c_library_rounds_them)
{
    random_stream random = {1};

    for (int i = 0; i < 3000; i++) {
        char line[128];
        double number = random_between(&random, -1, 1) * (double)(1ULL << random_below(&random, 60)) / 1e6;

        (void)snprintf(line, sizeof line, i % 2 ? "add circle %.*f 0 1" : "add circle %.*E 0 1", i % 23,
                       number);

        scree_script *script = read_script(line, 2);

        assert_near(edit_at(script, 0, 1).at.x, strtod(line + strlen("add circle"), NULL), 0);
        scree_script_destroy(script);
    }
}

TEST(errors_name_the_file_the_line_and_the_cause)
{
    const char *const mistakes[][2] = {
        {"dig circle 1 2 3", "found `dig`"},
        {"add", "nothing follows"},
        {"add sphere 1 2 3 4", "a shape of a map"},
        {"add circle 1 2", "takes X Y R [SEGMENTS], but has 2 numbers"},
        {"add rect 1 2 3 4 5", "has 5 numbers"},
        {"add polygon 0 0 1 0 1 1 2", "has 7 numbers"},
        {"add circle 1,5 2 3", "found `1,5`"},
        {"add circle nan 2 3", "finite"},
        {"add circle 1 2 1e999", "finite"},
        {"add circle 1 2 -3", "negative"},
        {"add circle 1 2 3 2", "SEGMENTS"},
        {"add circle 1 2 3 material 256", "from 0 to 255"},
        {"add circle 1 2 3 material", "the material's number"},
        {"add circle 1 2 3 material 1 2", "the end of the line"},
    };

    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        char text[128];
        int size = snprintf(text, sizeof text, "add circle 0 0 1\n%s\nadd circle 0 0 1\n", mistakes[i][0]);
        scree_error error = {0};

        assert_null(
            scree_script_read(shared_context(), &(scree_source){"my.txt", text, (size_t)size}, 2, &error));
        assert_contains(error.message, "my.txt:2: ");
        assert_contains(error.message, mistakes[i][1]);
        assert_int_equal(error.element, 2);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_line_is_one_edit),
        cmocka_unit_test(three_dimensions_have_their_own_shapes),
        cmocka_unit_test(numbers_are_rounded_as_the_c_library_rounds_them),
        cmocka_unit_test(errors_name_the_file_the_line_and_the_cause),
    };

    return RUN_TESTS(tests);
}
