/* Opening a device, and the messages when that cannot be done. */

#define _POSIX_C_SOURCE 200809L

#include "gpu/support/rig.h"
#include "gpu/timer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Opens a device while a variable has a value. Gives its name, or the error's message. */
static scree_error open_with_variable(const char *name, const char *value, bool validate)
{
    const char *old = getenv(name);
    char *kept = old ? strdup(old) : NULL;
    heap *memory = heap_open(&(scree_context_desc){0});
    scree_error outcome = {0};

    setenv(name, value, 1);
    gpu_device *device = gpu_device_create(memory, &(gpu_desc){.validate = validate}, &outcome);
    assert_int_equal(kept ? setenv(name, kept, 1) : unsetenv(name), 0);
    assert_int_equal(device != NULL, outcome.code == SCREE_OK);

    if (device)
        (void)snprintf(outcome.message, sizeof outcome.message, "%s", device->properties.deviceName);

    gpu_device_destroy(device);
    heap_close(memory);
    free(kept);
    return outcome;
}

static void expect_advice(scree_error error, const char *advice)
{
    if (!strstr(error.message, advice))
        fail_with("\"%s\" does not say \"%s\"", error.message, advice);

    assert_error(&error, SCREE_UNSUPPORTED);
}

TEST(without_a_driver_the_message_says_what_to_install)
{
    expect_advice(open_with_variable("VK_DRIVER_FILES", "/no/such/driver.json", false),
                  "mesa-vulkan-drivers");
}

TEST(validation_without_its_layer_is_an_error)
{
    expect_advice(open_with_variable("VK_LAYER_PATH", "/no/such/folder", true), "vulkan-validationlayers");
}

TEST(the_environment_can_name_the_device)
{
    scree_error best = open_with_variable("SCREE_GPU", "", false);
    assert_ok(best.code);

    scree_error named = open_with_variable("SCREE_GPU", best.message + 1, false);
    assert_ok(named.code);
    assert_string_equal(named.message, best.message);

    expect_advice(open_with_variable("SCREE_GPU", "no such device", false), best.message);
    expect_advice(open_with_variable("SCREE_GPU", "9", false), best.message);
}

static void use_one_of_each(gpu_device *device, gpu_queue *queue, scree_error *error)
{
    gpu_image_desc desc = {VK_FORMAT_R8G8B8A8_UNORM, 1, 1,
                           .usage = VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT};
    VkDescriptorType type = VK_DESCRIPTOR_TYPE_STORAGE_IMAGE;
    gpu_set_layout layout;
    VkDescriptorSet set;
    gpu_image image;

    if (gpu_image_create(device, &desc, &image, error) == SCREE_OK)
        gpu_upload_image(queue, &image, "rgba", 4, error);

    if (gpu_set_layout_create(device, &type, 1, &layout, error) == SCREE_OK)
        gpu_make_set(queue, &layout, &(gpu_binding){.view = image.view}, &set, error);

    gpu_timer_destroy(gpu_timer_create(queue, error));
    gpu_retire_image(queue, &image);
    assert_ok(gpu_finish(queue, NULL));
    gpu_set_layout_destroy(device, &layout);
}

TEST(each_allocation_may_fail_without_a_leak)
{
    uint64_t allowed = 0;

    for (bool refused = true; refused; allowed++) {
        test_allocator allocator = {0};
        scree_context_desc desc = test_allocator_desc(&allocator, 1);
        heap *memory = heap_open(&desc);
        scree_error error = {0};

        test_allocator_refuse_after(&allocator, allowed);
        gpu_device *device = gpu_device_create(memory, NULL, &error);
        gpu_queue *queue = device ? gpu_queue_create(device, device->compute_family, &error) : NULL;

        if (queue)
            use_one_of_each(device, queue, &error);

        refused = allocator.refusals > 0;
        assert_error(&error, refused ? SCREE_OUT_OF_MEMORY : SCREE_OK);

        gpu_queue_destroy(queue);
        gpu_device_destroy(device);
        heap_close(memory);
        assert_nothing_leaked(&allocator);
    }

    assert_that(allowed > 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(without_a_driver_the_message_says_what_to_install),
        cmocka_unit_test(validation_without_its_layer_is_an_error),
        cmocka_unit_test(the_environment_can_name_the_device),
        cmocka_unit_test(each_allocation_may_fail_without_a_leak),
    };

    return RUN_TESTS(tests);
}
