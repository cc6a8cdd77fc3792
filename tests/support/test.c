/* Assertions, files and the exit status of a test program. */

#include "support/test.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    EXIT_SKIPPED = 77
};

static bool data_was_missed;

void test_fail_at(const char *file, int line, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vprint_error(format, arguments);
    va_end(arguments);

    print_error("\n");
    _fail(file, line);
    abort();
}

void test_check_near(double actual, double expected, double tolerance, const char *file, int line)
{
    if (!(fabs(actual - expected) <= tolerance))
        test_fail_at(file, line, "%.17g is not within %g of %.17g", actual, tolerance, expected);
}

void test_check_error(scree_error *error, scree_status expected, const char *file, int line)
{
    if (error->code != expected)
        test_fail_at(file, line, "expected status %d, but got %d: %s", expected, error->code, error->message);

    if (expected != SCREE_OK && error->message[0] == '\0')
        test_fail_at(file, line, "the error %d has no message", expected);

    *error = (scree_error){0};
}

void assert_contains(const char *text, const char *words)
{
    if (!strstr(text, words))
        fail_with("`%s` is not in: %.2000s", words, text);
}

void *test_allocate(size_t count, size_t item_size)
{
    void *memory = calloc(count + 1, item_size);
    assert_that(memory != NULL);
    return memory;
}

test_path test_data_path(const char *relative)
{
    const char *folder = getenv("SCREE_TEST_DATA");
    test_path path = {0};

    if (!folder || folder[0] == '\0') {
        data_was_missed = true;
        print_message("SCREE_TEST_DATA is not set, so there is no %s\n", relative);
        skip();
    }

    int length = snprintf(path.text, sizeof path.text, "%s/%s", folder, relative);
    assert_in_range(length, 1, sizeof path.text - 1);
    return path;
}

char *test_read_file(const char *path, size_t *size)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        fail_with("cannot open %s", path);

    assert_that(fseek(file, 0, SEEK_END) == 0);
    long length = ftell(file);
    assert_that(length >= 0 && fseek(file, 0, SEEK_SET) == 0);

    char *bytes = test_allocate((size_t)length + 1, 1);
    assert_int_equal(fread(bytes, 1, (size_t)length, file), length);
    assert_int_equal(fclose(file), 0);

    if (size)
        *size = (size_t)length;

    return bytes;
}

/* SCREE_TEST_CASES picks cases by name, with * for any letters. */
__attribute__((constructor)) static void pick_cases(void)
{
    cmocka_set_test_filter(getenv("SCREE_TEST_CASES"));
}

int test_exit_status(int failures)
{
    if (failures != 0)
        return EXIT_FAILURE;

    return data_was_missed ? EXIT_SKIPPED : EXIT_SUCCESS;
}
