/* --gpu: the same results, from a device that is named. */

#include "cli/support/program.h"

#include <stdio.h>

static void assert_gpu_does_the_same(const char *command, const char *kernel)
{
    char line[256];

    (void)snprintf(line, sizeof line, "%s --json", command);
    uint64_t hash = hash_from(line);
    assert_null(cJSON_GetObjectItem(result, "device"));

    (void)snprintf(line, sizeof line, "%s --json --gpu", command);
    assert_int_equal(hash_from(line), hash);

    const char *device = cJSON_GetStringValue(cJSON_GetObjectItem(result, "device"));
    const cJSON *gpu = cJSON_GetObjectItem(result, "gpu");

    assert_that(device && device[0]);
    assert_that(number_of(gpu, "fallbacks") == 0);
    assert_that(number_of(cJSON_GetObjectItem(gpu, kernel), "gpu_items") > 0);
}

TEST(a_terrain_is_meshed_on_the_gpu)
{
    assert_gpu_does_the_same("terrain --preset asteroid", "marching-cubes");
}

TEST(a_solid_is_clipped_on_the_gpu)
{
    assert_gpu_does_the_same("fracture --pieces 8", "clips");

    assert_int_equal(scree("fracture --pieces 2 --gpu"), 0);
    assert_contains(printed, "device: ");
}

/* It must run last. */
TEST(without_a_driver_it_says_what_to_install_and_writes_nothing)
{
    static const char *const cases[][2] = {
        {"terrain --gpu -o none.obj", "mesa-vulkan-drivers"},
        {"fracture --gpu -o none.obj", "--gpu: "},
    };

    setenv("VK_ICD_FILENAMES", scratch_path("no-driver.json").text, true);
    setenv("VK_DRIVER_FILES", scratch_path("no-driver.json").text, true);

    assert_each_fails(cases, COUNT_OF(cases), 1);
    assert_int_equal(count_scratch_files("none.obj"), 0);
    assert_int_equal(scree("fracture --pieces 2"), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_terrain_is_meshed_on_the_gpu),
        cmocka_unit_test(a_solid_is_clipped_on_the_gpu),
        cmocka_unit_test(without_a_driver_it_says_what_to_install_and_writes_nothing),
    };

    return RUN_TESTS(tests);
}
