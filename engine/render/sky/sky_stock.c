/* What all of a renderer's skies share. */

#include "render/sky/sky_stock.h"

static scree_status make_black(render_frame *frame, bool is_cube, gpu_image *image, scree_error *error)
{
    static const uint32_t texels[6];
    gpu_image_desc desc = {.format = VK_FORMAT_R8G8B8A8_UNORM,
                           .width = 1,
                           .height = 1,
                           .layers = is_cube ? 6 : 0,
                           .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT,
                           .is_cube = is_cube};

    TRY(gpu_image_create(frame->device, &desc, image, error));
    return gpu_upload_image(frame->queue, image, texels, image->layers * sizeof *texels, error);
}

sky_stock *sky_stock_create(render_frame *frame, scree_error *error)
{
    sky_stock *stock = HEAP_NEW(frame->memory, sky_stock);

    if (stock && make_black(frame, true, &stock->black_cube, error) == SCREE_OK &&
        make_black(frame, false, &stock->black_texel, error) == SCREE_OK)
        return stock;

    sky_stock_destroy(frame, stock);
    return NULL;
}

void sky_stock_destroy(render_frame *frame, sky_stock *stock)
{
    if (!stock)
        return;

    gpu_retire_image(frame->queue, &stock->black_cube);
    gpu_retire_image(frame->queue, &stock->black_texel);
    gpu_retire_image(frame->queue, &stock->clouds);
    gpu_retire_image(frame->queue, &stock->brdf_table);
    sky_kernels_destroy(frame->device, &stock->kernels);
    heap_free(stock);
}

scree_status make_brdf_table(render_frame *frame, scree_error *error)
{
    sky_stock *stock = frame->skies;
    kernel_run run = {KERNEL_BRDF_TABLE, .source = &stock->black_texel};
    gpu_image_desc desc = {.format = SKY_FORMAT,
                           .width = BRDF_TABLE_SIDE,
                           .height = BRDF_TABLE_SIDE,
                           .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_STORAGE_BIT |
                                    VK_IMAGE_USAGE_TRANSFER_SRC_BIT};

    if (stock->brdf_table.handle)
        return SCREE_OK;

    TRY(gpu_image_create(frame->device, &desc, &stock->brdf_table, error));
    scree_status status = sky_fill_image(frame, &stock->kernels, &run, &stock->brdf_table, error);

    if (status != SCREE_OK)
        gpu_retire_image(frame->queue, &stock->brdf_table);

    return status;
}
