/* Validation sees real hazards, so its silence in the other tests means something. */

#include "gpu/support/rig.h"

#include <stdlib.h>

static uint32_t hazards_of_two_writes(bool with_barrier)
{
    gpu_rig rig;
    rig_open(&rig);
    rig.expects_hazards = true;

    gpu_buffer buffer = rig_buffer(&rig, 64, GPU_MEMORY_DEVICE);
    VkCommandBuffer commands = rig_commands(&rig);

    vkCmdFillBuffer(commands, buffer.handle, 0, buffer.size, 1);

    if (with_barrier)
        gpu_memory_barrier(commands, GPU_TRANSFER_WRITE, GPU_TRANSFER_WRITE);

    vkCmdFillBuffer(commands, buffer.handle, 0, buffer.size, 2);
    gpu_retire_buffer(rig.queue, &buffer);
    assert_ok(gpu_finish(rig.queue, NULL));

    rig_close(&rig);
    return rig.hazards;
}

TEST(two_writes_without_a_barrier_are_reported)
{
    assert_int_equal(hazards_of_two_writes(true), 0);
    assert_int_not_equal(hazards_of_two_writes(false), 0);
}

/* One pass draws an image and the next samples it in a fragment shader, after a barrier to these stages. */
static uint32_t hazards_between_passes(VkPipelineStageFlags2 waiting_stages)
{
    gpu_image_desc desc = {VK_FORMAT_R8G8B8A8_UNORM, 1, 1, .layers = 1,
                           .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT |
                                    VK_IMAGE_USAGE_TRANSFER_DST_BIT};
    gpu_use sampling = {waiting_stages, VK_ACCESS_2_SHADER_SAMPLED_READ_BIT,
                        VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
    gpu_image images[3];
    gpu_rig rig;
    rig_open(&rig);
    rig.expects_hazards = true;

    image_copier copier = copier_create(&rig);
    VkCommandBuffer commands = rig_commands(&rig);

    for (size_t i = 0; i < COUNT_OF(images); i++)
        assert_ok(gpu_image_create(rig.device, &desc, &images[i], NULL));

    assert_ok(gpu_upload_image(rig.queue, &images[0], "rgba", 4, NULL));

    for (size_t i = 1; i < COUNT_OF(images); i++) {
        gpu_image_barrier(commands, &images[i], GPU_UNUSED, RIG_DRAWING);
        copier_draw(&rig, &copier, &images[i - 1], 0, 0, &images[i]);
        gpu_image_barrier(commands, &images[i], RIG_DRAWING, sampling);
    }

    for (size_t i = 0; i < COUNT_OF(images); i++)
        gpu_retire_image(rig.queue, &images[i]);

    assert_ok(gpu_finish(rig.queue, NULL));
    copier_destroy(&rig, &copier);
    rig_close(&rig);
    return rig.hazards;
}

TEST(a_wrong_barrier_between_passes_is_reported)
{
    assert_int_equal(hazards_between_passes(VK_PIPELINE_STAGE_2_FRAGMENT_SHADER_BIT), 0);

    if (!getenv("SCREE_TEST_NEWER_VALIDATION"))
        skip();

    assert_int_not_equal(hazards_between_passes(VK_PIPELINE_STAGE_2_VERTEX_SHADER_BIT), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_writes_without_a_barrier_are_reported),
        cmocka_unit_test(a_wrong_barrier_between_passes_is_reported),
    };

    return RUN_TESTS(tests);
}
