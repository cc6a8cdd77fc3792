/* Whole files, and the user's folder. */

#define _POSIX_C_SOURCE 200809L

#include "program/user_folder.h"
#include "support/scratch.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

TEST(a_file_is_replaced_whole_and_read_back_within_its_limit)
{
    test_path path = scratch_text("kept", "the old words");
    scree_error error = {0};
    void *bytes = NULL;
    size_t size = 0;

    scratch_text("kept.0.tmp", "another writer's");
    assert_ok(check_file_can_be_written(path.text, NULL));
    assert_ok(write_whole_file(path.text, "new", 3, NULL));
    assert_int_equal(count_scratch_files("kept"), 2);

    assert_ok(read_whole_file(path.text, 3, &bytes, &size, NULL));
    assert_int_equal(size, 3);
    assert_string_equal(bytes, "new");
    free(bytes);

    assert_int_equal(read_whole_file(path.text, 2, &bytes, &size, &error), SCREE_FILE_ERROR);
    assert_non_null(strstr(error.message, "too large"));
}

TEST(a_pipe_is_neither_waited_for_nor_replaced)
{
    test_path path = scratch_path("pipe");
    void *bytes = NULL;
    size_t size = 0;

    assert_int_equal(mkfifo(path.text, 0600), 0);
    assert_int_equal(read_whole_file(path.text, 100, &bytes, &size, NULL), SCREE_FILE_ERROR);
    assert_int_equal(write_whole_file(path.text, "new", 3, NULL), SCREE_FILE_ERROR);
}

static void assert_configuration_file(const char *expected)
{
    file_path path;

    assert_int_equal(find_configuration_file("a.conf", &path, NULL), *expected ? SCREE_OK : SCREE_FILE_ERROR);
    assert_string_equal(path.text, expected);
}

TEST(the_configuration_folder_is_an_absolute_xdg_one_or_else_below_home)
{
    setenv("HOME", "/home/pilot", true);
    setenv("XDG_CONFIG_HOME", "/elsewhere", true);
    assert_configuration_file("/elsewhere/scree/a.conf");
    setenv("XDG_CONFIG_HOME", "relative", true);
    assert_configuration_file("/home/pilot/.config/scree/a.conf");
    unsetenv("HOME");
    assert_configuration_file("");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_is_replaced_whole_and_read_back_within_its_limit),
        cmocka_unit_test(a_pipe_is_neither_waited_for_nor_replaced),
        cmocka_unit_test(the_configuration_folder_is_an_absolute_xdg_one_or_else_below_home),
    };

    return RUN_TESTS(tests);
}
