/* What the programs say when their GPU fails. */

#include "core/context.h"
#include "gpu/compute/trials.h"
#include "program/gpu_option.h"
#include "support/test.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

typedef struct complaint {
    char text[1024];
} complaint;

static complaint look_and_listen(program_gpu *gpu)
{
    FILE *capture = tmpfile();
    int terminal = dup(STDERR_FILENO);
    complaint heard = {0};

    assert_that(capture && terminal >= 0 && dup2(fileno(capture), STDERR_FILENO) >= 0);
    program_gpu_look(gpu, false);
    assert_that(dup2(terminal, STDERR_FILENO) >= 0 && close(terminal) == 0);

    assert_that(fseek(capture, 0, SEEK_SET) == 0);
    heard.text[fread(heard.text, 1, sizeof heard.text - 1, capture)] = '\0';
    assert_int_equal(fclose(capture), 0);
    return heard;
}

static void assert_fallback_is_told(program_gpu *gpu, const scree_context *context, compute_trials trials,
                                    const char *cause)
{
    const float coordinates[18] = {0};
    uint32_t verdict;

    compute_set_trials(gpu->handle, trials);
    assert_false(context->accelerator.filter_triangles(gpu->handle, coordinates, 1, &verdict));

    complaint first = look_and_listen(gpu), second = look_and_listen(gpu);

    assert_non_null(strstr(first.text, "fell back from the GPU to the CPU"));
    assert_non_null(strstr(first.text, cause));
    assert_string_equal(second.text, "");
}

TEST(each_new_cause_of_a_fallback_is_told_once)
{
    scree_context *context = scree_context_create(SCREE_API_VERSION, NULL, NULL);
    program_gpu gpu = {0};

    assert_ok(program_gpu_attach(&gpu, context, true, NULL));
    assert_fallback_is_told(&gpu, context, (compute_trials){.refused_buffer = 1}, "out of memory");
    assert_fallback_is_told(&gpu, context, (compute_trials){.lost_submission = 1}, "was lost");
    assert_int_equal(gpu.info.validation_messages, 0);
    scree_context_destroy(context);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_new_cause_of_a_fallback_is_told_once),
    };

    return RUN_TESTS(tests);
}
