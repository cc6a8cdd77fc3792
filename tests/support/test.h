/* What every test includes: cmocka, a few more assertions, and the folder of public test files. */

#ifndef SUPPORT_TEST_H
#define SUPPORT_TEST_H

#include <scree/scree.h>

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#include "core/compiler.h"

/* Begins a test function. cmocka passes each a state, which none of ours needs. */
#define TEST(name) static void name(void **state __attribute__((unused)))

/* Fails the running test. Unlike cmocka's own, the compiler knows that it does not return. */
_Noreturn void test_fail_at(const char *file, int line, const char *format, ...) PRINTF_LIKE(3, 4);

#define fail_with(...) test_fail_at(__FILE__, __LINE__, __VA_ARGS__)
#define assert_that(condition) ((condition) ? (void)0 : fail_with("%s does not hold", #condition))

void test_check_near(double actual, double expected, double tolerance, const char *file, int line);
void test_check_error(scree_error *error, scree_status expected, const char *file, int line);

/* cmocka's comparison is in floats. */
#define assert_near(actual, expected, tolerance) \
    test_check_near(actual, expected, tolerance, __FILE__, __LINE__)

#define assert_ok(call) assert_int_equal(call, SCREE_OK)

/* The error must hold this code, and words for it. It is zeroed for its next use. */
#define assert_error(error, code) test_check_error(error, code, __FILE__, __LINE__)
#define assert_no_error(error) assert_error(error, SCREE_OK)

void assert_contains(const char *text, const char *words);

/* Zeroed memory that is never NULL. Give it to free. */
void *test_allocate(size_t count, size_t item_size);

typedef struct test_path {
    char text[4096];
} test_path;

/* The path of a file in the folder that SCREE_TEST_DATA names. Without one, this skips the running test. */
test_path test_data_path(const char *relative);

/* A whole file with a zero byte after it, to give to free. `size` may be NULL. */
char *test_read_file(const char *path, size_t *size);

/* 0, 1 after a failure, or the status by which CTest reports a skip. */
int test_exit_status(int failures);

/* End main with `return RUN_TESTS(tests)`. */
#define RUN_TESTS(tests) test_exit_status(cmocka_run_group_tests(tests, NULL, NULL))

#endif
