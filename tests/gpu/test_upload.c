/* What is uploaded arrives, and the memory that it went through is reused. */

#include "core/random.h"
#include "gpu/support/rig.h"

#include <stdlib.h>
#include <string.h>

enum {
    MEGABYTE = 1 << 20
};

static uint8_t *random_bytes(size_t size)
{
    uint8_t *bytes = test_allocate(size + sizeof(uint64_t), 1);
    random_stream random = {size};

    for (size_t at = 0; at < size; at += sizeof(uint64_t))
        memcpy(bytes + at, &(uint64_t){random_bits(&random)}, sizeof(uint64_t));

    return bytes;
}

/* Fills a buffer in pieces of random sizes, and returns the memory that the ring has after them. */
static uint64_t upload_in_pieces(uint32_t size, uint32_t largest_piece, uint32_t pieces_a_submission)
{
    gpu_rig rig;
    rig_open(&rig);

    gpu_buffer buffer = rig_buffer(&rig, size, GPU_MEMORY_DEVICE);
    uint8_t *bytes = random_bytes(size);
    random_stream random = {2};

    for (uint32_t at = 0, count = 1; at < size; count++) {
        uint32_t piece = largest_piece - random_below(&random, largest_piece / 2);

        piece = piece < size - at ? piece : size - at;
        assert_ok(gpu_upload_buffer(rig.queue, &buffer, at, bytes + at, piece, NULL));
        at += piece;

        if (count % pieces_a_submission == 0)
            assert_ok(gpu_submit(rig.queue, NULL, NULL));
    }

    uint8_t *arrived = rig_read_buffer(&rig, &buffer);
    assert_that(memcmp(arrived, bytes, size) == 0);
    assert_int_equal(gpu_uploaded_bytes(rig.queue), size);

    assert_ok(gpu_upload_buffer(rig.queue, &buffer, 0, bytes, 1, NULL));
    gpu_retire_buffer(rig.queue, &buffer);
    assert_ok(gpu_finish(rig.queue, NULL));

    uint64_t ring_size = gpu_get_memory_usage(rig.device).used_bytes;
    free(arrived);
    free(bytes);
    rig_close(&rig);
    return ring_size;
}

TEST(a_steady_flow_goes_round_one_small_ring)
{
    assert_int_equal(upload_in_pieces(20 * MEGABYTE, 200001, 5), 4 * MEGABYTE);
}

TEST(a_burst_outgrows_the_ring_and_loses_nothing)
{
    assert_int_equal(upload_in_pieces(20 * MEGABYTE, 200001, 1000), 16 * MEGABYTE);
}

TEST(a_huge_upload_does_not_leave_a_huge_ring)
{
    assert_in_range(upload_in_pieces(33 * MEGABYTE, 100 * MEGABYTE, 1), 1, 32 * MEGABYTE);
}

TEST(an_upload_beyond_its_buffer_is_refused)
{
    scree_error error = {0};
    gpu_rig rig;
    rig_open(&rig);

    gpu_buffer buffer = rig_buffer(&rig, 8, GPU_MEMORY_DEVICE);

    gpu_upload_buffer(rig.queue, &buffer, 5, "four", 4, &error);
    assert_error(&error, SCREE_OUT_OF_RANGE);
    gpu_upload_buffer(rig.queue, &buffer, UINT64_MAX, "four", 4, &error);
    assert_error(&error, SCREE_OUT_OF_RANGE);

    gpu_buffer_destroy(rig.device, &buffer);
    rig_close(&rig);
}

/* As a shader sees it. */
static void expect_first_texel(gpu_rig *rig, const image_copier *copier, const gpu_image *image,
                               uint32_t layer, uint32_t level, const uint8_t expected[4])
{
    gpu_image_desc desc = {VK_FORMAT_R8G8B8A8_UNORM, 1, 1,
                           .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT};
    VkBufferImageCopy copy = {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                              .imageExtent = {1, 1, 1}};
    gpu_buffer buffer = rig_buffer(rig, 4, GPU_MEMORY_DEVICE);
    VkCommandBuffer commands = rig_commands(rig);
    gpu_image target;

    assert_ok(gpu_image_create(rig->device, &desc, &target, NULL));
    gpu_image_barrier(commands, &target, GPU_UNUSED, RIG_DRAWING);
    copier_draw(rig, copier, image, layer, level, &target);
    gpu_image_barrier(commands, &target, RIG_DRAWING, GPU_TRANSFER_READ);
    vkCmdCopyImageToBuffer(commands, target.handle, GPU_TRANSFER_READ.layout, buffer.handle, 1, &copy);
    gpu_memory_barrier(commands, GPU_TRANSFER_WRITE, GPU_TRANSFER_READ);
    gpu_retire_image(rig->queue, &target);

    uint8_t *texel = rig_read_buffer(rig, &buffer);
    assert_memory_equal(texel, expected, 4);
    free(texel);
    gpu_buffer_destroy(rig->device, &buffer);
}

TEST(each_layer_gets_its_pixels_and_their_averages)
{
    uint8_t pixels[2][2][8][4] = {0};
    gpu_image_desc desc = {VK_FORMAT_R8G8B8A8_UNORM,
                           8,
                           2,
                           .layers = 2,
                           .mips = GPU_ALL_MIPS,
                           .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                                    VK_IMAGE_USAGE_TRANSFER_DST_BIT};
    gpu_image image;
    gpu_rig rig;
    rig_open(&rig);

    pixels[0][0][0][0] = 160;
    pixels[1][1][7][2] = 240;
    assert_ok(gpu_image_create(rig.device, &desc, &image, NULL));
    assert_ok(gpu_upload_image(rig.queue, &image, pixels, sizeof pixels, NULL));
    assert_int_equal(image.mips, 4);

    image_copier copier = copier_create(&rig);

    expect_first_texel(&rig, &copier, &image, 0, 0, (uint8_t[]){160, 0, 0, 0});
    expect_first_texel(&rig, &copier, &image, 0, 1, (uint8_t[]){160 / 4, 0, 0, 0});
    expect_first_texel(&rig, &copier, &image, 1, 2, (uint8_t[]){0, 0, 0, 0});
    expect_first_texel(&rig, &copier, &image, 1, 3, (uint8_t[]){0, 0, 240 / 16, 0});

    copier_destroy(&rig, &copier);
    gpu_image_destroy(rig.device, &image);
    rig_close(&rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_steady_flow_goes_round_one_small_ring),
        cmocka_unit_test(a_burst_outgrows_the_ring_and_loses_nothing),
        cmocka_unit_test(a_huge_upload_does_not_leave_a_huge_ring),
        cmocka_unit_test(an_upload_beyond_its_buffer_is_refused),
        cmocka_unit_test(each_layer_gets_its_pixels_and_their_averages),
    };

    return RUN_TESTS(tests);
}
