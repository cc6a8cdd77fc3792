/* Choosing types of memory, and sharing blocks among resources. */

#include "gpu/support/rig.h"

#include <string.h>

enum {
    LOCAL = VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT,
    MAPPED = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
    CACHED = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_CACHED_BIT,
    LAZY = VK_MEMORY_PROPERTY_LAZILY_ALLOCATED_BIT,
    PROTECTED = VK_MEMORY_PROPERTY_PROTECTED_BIT,
    MEGABYTE = 1 << 20,
};

TEST(a_discrete_gpu_keeps_its_mappable_window_free)
{
    VkPhysicalDeviceMemoryProperties card = {
        .memoryTypeCount = 5,
        .memoryTypes = {{0, 1}, {LOCAL | MAPPED, 2}, {LOCAL, 0}, {MAPPED | CACHED, 1}, {MAPPED, 1}}};

    assert_int_equal(gpu_choose_memory_type(&card, UINT32_MAX, GPU_MEMORY_DEVICE), 2);
    assert_int_equal(gpu_choose_memory_type(&card, UINT32_MAX, GPU_MEMORY_TRANSIENT), 2);
    assert_int_equal(gpu_choose_memory_type(&card, UINT32_MAX, GPU_MEMORY_UPLOAD), 4);
    assert_int_equal(gpu_choose_memory_type(&card, UINT32_MAX, GPU_MEMORY_READBACK), 3);

    assert_int_equal(gpu_choose_memory_type(&card, 1 << 0 | 1 << 1, GPU_MEMORY_DEVICE), 1);
    assert_int_equal(gpu_choose_memory_type(&card, 1 << 0 | 1 << 2, GPU_MEMORY_UPLOAD), NO_MEMORY_TYPE);
}

TEST(a_phone_gives_lazy_memory_to_transient_attachments_alone)
{
    VkPhysicalDeviceMemoryProperties phone = {
        .memoryTypeCount = 4,
        .memoryTypes = {{LOCAL | PROTECTED, 0}, {LOCAL | LAZY, 0}, {LOCAL | MAPPED, 0}, {LOCAL | CACHED, 0}}};

    assert_int_equal(gpu_choose_memory_type(&phone, UINT32_MAX, GPU_MEMORY_TRANSIENT), 1);
    assert_int_equal(gpu_choose_memory_type(&phone, UINT32_MAX, GPU_MEMORY_DEVICE), 2);
    assert_int_equal(gpu_choose_memory_type(&phone, UINT32_MAX, GPU_MEMORY_UPLOAD), 2);
    assert_int_equal(gpu_choose_memory_type(&phone, UINT32_MAX, GPU_MEMORY_READBACK), 3);
}

TEST(many_buffers_share_a_few_blocks_and_no_bytes)
{
    static gpu_buffer buffers[1000];
    gpu_rig rig;
    rig_open(&rig);

    for (uint32_t i = 0; i < COUNT_OF(buffers); i++) {
        buffers[i] = rig_buffer(&rig, 1 + 61 * i, GPU_MEMORY_READBACK);
        memset(buffers[i].mapped, (uint8_t)i, buffers[i].size);
    }

    gpu_memory_usage usage = gpu_get_memory_usage(rig.device);
    assert_in_range(usage.block_count, 2, 3);
    assert_in_range(usage.used_bytes, 30000000, usage.allocated_bytes);

    for (uint32_t i = 0; i < COUNT_OF(buffers); i++) {
        const uint8_t *bytes = buffers[i].mapped;

        assert_that(bytes[0] == (uint8_t)i && bytes[buffers[i].size - 1] == (uint8_t)i);
        gpu_buffer_destroy(rig.device, &buffers[i]);
    }

    assert_int_equal(gpu_get_memory_usage(rig.device).block_count, 1);
    rig_close(&rig);
}

TEST(images_and_large_buffers_keep_apart_from_small_buffers)
{
    gpu_rig rig;
    rig_open(&rig);

    gpu_buffer small = rig_buffer(&rig, 100, GPU_MEMORY_DEVICE);
    gpu_buffer large = rig_buffer(&rig, 100 * MEGABYTE, GPU_MEMORY_DEVICE);
    gpu_image_desc desc = {VK_FORMAT_R8_UNORM, 4, 4, .usage = VK_IMAGE_USAGE_SAMPLED_BIT};
    gpu_image image;

    assert_ok(gpu_image_create(rig.device, &desc, &image, NULL));
    assert_int_equal(gpu_get_memory_usage(rig.device).block_count, 3);

    gpu_buffer_destroy(rig.device, &large);
    assert_in_range(gpu_get_memory_usage(rig.device).allocated_bytes, 1, 16 * MEGABYTE);

    gpu_buffer_destroy(rig.device, &small);
    gpu_image_destroy(rig.device, &image);
    rig_close(&rig);
}

TEST(what_the_gpu_cannot_hold_is_refused)
{
    const gpu_image_desc images[] = {
        {VK_FORMAT_R8_UNORM, 0, 4, .usage = VK_IMAGE_USAGE_SAMPLED_BIT},
        {VK_FORMAT_R8_UNORM, 4, 1000000, .usage = VK_IMAGE_USAGE_SAMPLED_BIT},
        {VK_FORMAT_R8_UNORM, 4, 4, .layers = 1000000, .usage = VK_IMAGE_USAGE_SAMPLED_BIT},
    };
    const uint64_t sizes[] = {0, UINT64_C(1) << 60};
    scree_error error = {0};
    gpu_rig rig;
    rig_open(&rig);

    for (size_t i = 0; i < COUNT_OF(images); i++) {
        gpu_image image;

        gpu_image_create(rig.device, &images[i], &image, &error);
        assert_error(&error, SCREE_OUT_OF_RANGE);
        assert_that(!image.handle);
    }

    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        gpu_buffer buffer;

        gpu_buffer_create(rig.device, &(gpu_buffer_desc){.size = sizes[i]}, &buffer, &error);
        assert_error(&error, SCREE_OUT_OF_RANGE);
        assert_that(!buffer.handle);
    }

    rig_close(&rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_discrete_gpu_keeps_its_mappable_window_free),
        cmocka_unit_test(a_phone_gives_lazy_memory_to_transient_attachments_alone),
        cmocka_unit_test(many_buffers_share_a_few_blocks_and_no_bytes),
        cmocka_unit_test(images_and_large_buffers_keep_apart_from_small_buffers),
        cmocka_unit_test(what_the_gpu_cannot_hold_is_refused),
    };

    return RUN_TESTS(tests);
}
