/* Submissions, and what lasts as long as one: retired resources, descriptor sets and timings. */

#include "gpu/support/rig.h"
#include "gpu/timer.h"

#include <stdlib.h>
#include <string.h>

extern const gpu_shader multiply_comp;

TEST(a_retired_buffer_lasts_until_its_submission_is_finished)
{
    scree_error error = {0};
    gpu_rig rig;
    rig_open(&rig);

    gpu_buffer buffer = rig_buffer(&rig, 1024, GPU_MEMORY_DEVICE);

    assert_ok(gpu_submit(rig.queue, NULL, NULL));
    vkCmdFillBuffer(rig_commands(&rig), buffer.handle, 0, buffer.size, 1);
    gpu_retire_buffer(rig.queue, &buffer);

    assert_ok(gpu_wait(rig.queue, 1, NULL));
    assert_int_equal(gpu_finished_submission(rig.queue), 1);
    assert_that(gpu_get_memory_usage(rig.device).used_bytes >= 1024);

    gpu_wait(rig.queue, gpu_open_submission(rig.queue), &error);
    assert_error(&error, SCREE_BAD_STATE);

    assert_ok(gpu_finish(rig.queue, NULL));
    assert_int_equal(gpu_get_memory_usage(rig.device).used_bytes, 0);
    rig_close(&rig);
}

TEST(memory_stays_flat_while_buffers_come_and_go)
{
    const uint64_t size = 1 << 20;
    gpu_rig rig;
    rig_open(&rig);

    for (int frame = 0; frame < 100; frame++) {
        gpu_buffer buffer = rig_buffer(&rig, size, GPU_MEMORY_DEVICE);

        vkCmdFillBuffer(rig_commands(&rig), buffer.handle, 0, size, 1);
        gpu_retire_buffer(rig.queue, &buffer);
        assert_ok(gpu_submit(rig.queue, NULL, NULL));
        assert_in_range(gpu_get_memory_usage(rig.device).used_bytes, size, GPU_SUBMISSIONS_IN_FLIGHT * size);
    }

    assert_int_equal(gpu_get_memory_usage(rig.device).block_count, 1);
    rig_close(&rig);
}

enum {
    PRODUCT_COUNT = 400,
    PRODUCT_STRIDE = 256,
    FACTOR = 7,
};

static void record_product(gpu_rig *rig, const gpu_set_layout *set_layout, VkPipelineLayout layout,
                           VkPipeline kernel, const gpu_buffer *products, uint32_t number)
{
    VkCommandBuffer commands = rig_commands(rig);
    VkDescriptorSet set;
    gpu_span span;

    assert_ok(gpu_stage(rig->queue, sizeof number, &span, NULL));
    memcpy(span.mapped, &number, sizeof number);

    gpu_binding bindings[] = {
        {.buffer = span.buffer, .offset = span.offset, .size = span.size},
        {.buffer = products->handle, .offset = number * PRODUCT_STRIDE, .size = sizeof number}};

    assert_ok(gpu_make_set(rig->queue, set_layout, bindings, &set, NULL));
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, kernel);
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout, 0, 1, &set, 0, NULL);
    vkCmdDispatch(commands, 1, 1, 1);
}

TEST(each_dispatch_sees_its_own_set_and_staged_bytes)
{
    const VkDescriptorType types[] = {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER};
    const gpu_use computing = {.stages = VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT,
                               .access = VK_ACCESS_2_SHADER_WRITE_BIT};
    gpu_kernel_desc desc = {.shader = &multiply_comp, .constants[1] = FACTOR};
    gpu_set_layout set_layout;
    VkPipeline kernel;
    gpu_rig rig;
    rig_open(&rig);

    gpu_buffer products = rig_buffer(&rig, PRODUCT_COUNT * PRODUCT_STRIDE, GPU_MEMORY_DEVICE);

    assert_ok(gpu_set_layout_create(rig.device, types, COUNT_OF(types), &set_layout, NULL));
    assert_ok(gpu_pipeline_layout_create(rig.device, &set_layout.handle, 1, &desc.layout, NULL));
    assert_ok(gpu_kernel_create(rig.device, &desc, &kernel, NULL));

    gpu_binding one_missing[] = {{0}, {.buffer = products.handle}};
    VkDescriptorSet refused;
    assert_int_equal(gpu_make_set(rig.queue, &set_layout, one_missing, &refused, NULL),
                     SCREE_INVALID_ARGUMENT);

    for (uint32_t number = 0; number < PRODUCT_COUNT; number++) {
        record_product(&rig, &set_layout, desc.layout, kernel, &products, number);

        if (number % 70 == 69)
            assert_ok(gpu_submit(rig.queue, NULL, NULL));
    }

    gpu_memory_barrier(rig_commands(&rig), computing, GPU_TRANSFER_READ);
    uint32_t *words = rig_read_buffer(&rig, &products);

    for (uint32_t number = 0; number < PRODUCT_COUNT; number++)
        assert_int_equal(words[number * PRODUCT_STRIDE / sizeof *words], FACTOR * number);

    free(words);
    vkDestroyPipeline(rig.device->handle, kernel, NULL);
    vkDestroyPipelineLayout(rig.device->handle, desc.layout, NULL);
    gpu_set_layout_destroy(rig.device, &set_layout);
    gpu_buffer_destroy(rig.device, &products);
    rig_close(&rig);
}

TEST(a_timer_gives_the_laps_of_the_last_finished_submission)
{
    static const char *const names[] = {"one", "two", "three", "four", "five"};
    uint32_t count;
    gpu_rig rig;
    rig_open(&rig);

    gpu_timer *timer = gpu_timer_create(rig.queue, NULL);
    gpu_buffer buffer = rig_buffer(&rig, 1 << 20, GPU_MEMORY_DEVICE);

    for (uint32_t frame = 0; frame < COUNT_OF(names); frame++) {
        VkCommandBuffer commands = rig_commands(&rig);

        gpu_timer_start(timer, commands);
        vkCmdFillBuffer(commands, buffer.handle, 0, buffer.size, frame);

        for (uint32_t lap = 0; lap <= frame; lap++)
            gpu_timer_lap(timer, commands, names[frame]);

        gpu_timer_stop(timer, commands);
        gpu_timer_read(timer, &count);
        assert_int_equal(count, frame);
        assert_ok(gpu_finish(rig.queue, NULL));
    }

    const gpu_lap *laps = gpu_timer_read(timer, &count);
    assert_int_equal(count, COUNT_OF(names));
    assert_string_equal(laps[0].name, "five");
    assert_that(laps[0].milliseconds > 0);

    gpu_timer_destroy(timer);
    gpu_buffer_destroy(rig.device, &buffer);
    rig_close(&rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_retired_buffer_lasts_until_its_submission_is_finished),
        cmocka_unit_test(memory_stays_flat_while_buffers_come_and_go),
        cmocka_unit_test(each_dispatch_sees_its_own_set_and_staged_bytes),
        cmocka_unit_test(a_timer_gives_the_laps_of_the_last_finished_submission),
    };

    return RUN_TESTS(tests);
}
