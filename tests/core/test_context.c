/* Contexts and errors. */

#include "core/error.h"
#include "core/simd.h"
#include "support/allocator.h"
#include "support/test.h"

#include <string.h>

static void assert_refused(uint32_t api_version, scree_context_desc desc, scree_status code)
{
    scree_error error = {0};

    assert_null(scree_context_create(api_version, &desc, NULL));
    assert_null(scree_context_create(api_version, &desc, &error));
    assert_error(&error, code);
}

TEST(the_defaults_use_every_core_and_the_best_instructions)
{
    scree_context *context = scree_context_create(SCREE_API_VERSION, NULL, NULL);
    scree_context_info info;

    assert_ok(scree_context_get_info(context, &info, NULL));
    assert_in_range(info.threads, 1, SCREE_MAX_THREADS);
    assert_int_equal(info.simd, simd_best());
    assert_in_range(info.bytes, 1, info.peak_bytes);
    scree_context_destroy(context);
}

TEST(headers_newer_than_the_library_are_refused)
{
    assert_refused(SCREE_API_VERSION + 1, (scree_context_desc){0}, SCREE_VERSION_MISMATCH);
    assert_refused(0, (scree_context_desc){0}, SCREE_VERSION_MISMATCH);
}

TEST(a_bad_descriptor_is_refused)
{
    test_allocator allocator = {0};
    scree_context_desc half_an_allocator = test_allocator_desc(&allocator, 1);
    half_an_allocator.release = NULL;

    assert_refused(SCREE_API_VERSION, half_an_allocator, SCREE_INVALID_ARGUMENT);
    assert_refused(SCREE_API_VERSION, (scree_context_desc){.simd = -1}, SCREE_INVALID_ARGUMENT);
    assert_refused(SCREE_API_VERSION, (scree_context_desc){.simd = SCREE_SIMD_WASM + 1},
                   SCREE_INVALID_ARGUMENT);
    assert_refused(SCREE_API_VERSION, (scree_context_desc){.threads = 257}, SCREE_OUT_OF_RANGE);
    assert_refused(SCREE_API_VERSION, (scree_context_desc){.memory_limit = 1}, SCREE_OUT_OF_MEMORY);
}

TEST(instructions_that_the_processor_lacks_are_refused)
{
    /* No processor has both. */
    int32_t lacking = simd_is_available(SCREE_SIMD_NEON) ? SCREE_SIMD_AVX2 : SCREE_SIMD_NEON;

    assert_refused(SCREE_API_VERSION, (scree_context_desc){.simd = lacking}, SCREE_UNSUPPORTED);
    assert_refused(SCREE_API_VERSION, (scree_context_desc){.simd = SCREE_SIMD_WASM}, SCREE_UNSUPPORTED);
}

TEST(creation_survives_each_allocation_failing)
{
    scree_context *context = NULL;
    test_allocator allocator = {0};
    scree_context_desc desc = test_allocator_desc(&allocator, 4);

    for (uint64_t passed = 0; !context; passed++) {
        scree_error error = {0};

        test_allocator_refuse_after(&allocator, passed);
        context = scree_context_create(SCREE_API_VERSION, &desc, &error);
        assert_error(&error, context ? SCREE_OK : SCREE_OUT_OF_MEMORY);

        scree_context_destroy(context);
        assert_nothing_leaked(&allocator);
    }

    assert_true(allocator.refusals >= 2);
}

TEST(an_error_keeps_its_first_cause)
{
    scree_error error = {0};

    assert_int_equal(scree_context_get_info(NULL, NULL, &error), SCREE_INVALID_ARGUMENT);
    assert_null(scree_context_create(0, NULL, &error));

    assert_non_null(strstr(error.message, "context"));
    assert_int_equal(error.element, NO_ELEMENT);
    assert_error(&error, SCREE_INVALID_ARGUMENT);
}

TEST(a_long_message_is_cut_to_fit)
{
    scree_error error = {0};

    error_record(&error, SCREE_BAD_DATA, 7, "%2000d", 1);
    assert_int_equal(strlen(error.message), SCREE_MESSAGE_SIZE - 1);
    assert_int_equal(error.element, 7);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_defaults_use_every_core_and_the_best_instructions),
        cmocka_unit_test(headers_newer_than_the_library_are_refused),
        cmocka_unit_test(a_bad_descriptor_is_refused),
        cmocka_unit_test(instructions_that_the_processor_lacks_are_refused),
        cmocka_unit_test(creation_survives_each_allocation_failing),
        cmocka_unit_test(an_error_keeps_its_first_cause),
        cmocka_unit_test(a_long_message_is_cut_to_fit),
    };

    return RUN_TESTS(tests);
}
