/* A billow is a ball with a frayed rim, covered in ever smaller domes: the cells of Worley's noise. */

#include "render/particles/billows.h"

#include "core/context.h"
#include "render/material/tiling_noise.h"

enum {
    BILLOW_SIZE = 128,
    BILLOW_TEXELS = BILLOW_SIZE * BILLOW_SIZE,
    DOME_OCTAVES = 3,
};

/* Of the domes, in the picture's widths. */
#define RELIEF 0.13f

typedef struct billow_texel {
    float lumps;     /* from 0 in a crevice to 1 */
    float thickness; /* likewise, and 0 at the picture's edge */
} billow_texel;

typedef struct billow_bakery {
    billow_texel *shapes;
    uint8_t *pixels;
} billow_bakery;

static float domes_at(tile_point at, uint32_t seed)
{
    float sum = 0, weight = 0.62f;

    for (int32_t octave = 0, cells = 3; octave < DOME_OCTAVES; octave++, cells = 2 * cells + 1) {
        float distance = tiling_cell(at, (noise_grid){cells, cells, seed + (uint32_t)octave}).distance;

        sum += weight * (1 - 1.5f * distance * distance);
        weight *= 0.42f;
    }

    return sum;
}

static billow_texel shape_at(tile_point at, uint32_t seed)
{
    tile_point warped = tiling_warp(at, (noise_grid){6, 6, seed + 8}, 0.035f);
    float from_middle = 2 * hypotf(at.x - 0.5f, at.y - 0.5f);
    float wisps = tiling_octaves(warped, (noise_grid){7, 7, seed + 12}, 4, 0.6f);
    float lumps = domes_at(warped, seed) + 0.12f * wisps;
    float body = 0.86f - from_middle + 0.55f * (lumps - 0.7f) + 0.14f * wisps;

    return (billow_texel){lumps, smooth_ramp(-0.05f, 0.7f, body) * smooth_ramp(0.98f, 0.8f, from_middle)};
}

static uint8_t byte_of_share(float share)
{
    return (uint8_t)(255 * lesser(greater(share, 0), 1) + 0.5);
}

static float lumps_at(const billow_texel *shape, int x, int y)
{
    return shape[(y & (BILLOW_SIZE - 1)) * BILLOW_SIZE + (x & (BILLOW_SIZE - 1))].lumps;
}

static void bake_billow(void *user, uint32_t layer, arena *scratch)
{
    const billow_bakery *bakery = user;
    billow_texel *shape = bakery->shapes + (size_t)layer * BILLOW_TEXELS;
    uint8_t *pixel = bakery->pixels + (size_t)layer * BILLOW_TEXELS * 4;
    const float steepness = RELIEF * BILLOW_SIZE / 4; /* over the four texels between two samples */

    (void)scratch;

    for (int y = 0; y < BILLOW_SIZE; y++) {
        for (int x = 0; x < BILLOW_SIZE; x++) {
            tile_point at = {((float)x + 0.5f) / BILLOW_SIZE, ((float)y + 0.5f) / BILLOW_SIZE};

            shape[y * BILLOW_SIZE + x] = shape_at(at, 100 * (layer + 1));
        }
    }

    for (int y = 0; y < BILLOW_SIZE; y++) {
        for (int x = 0; x < BILLOW_SIZE; x++, pixel += 4) {
            pixel[0] = byte_of_share(0.5f + 0.25f * steepness *
                                                (lumps_at(shape, x + 2, y) - lumps_at(shape, x - 2, y)));
            pixel[1] = byte_of_share(0.5f + 0.25f * steepness *
                                                (lumps_at(shape, x, y + 2) - lumps_at(shape, x, y - 2)));
            pixel[2] = byte_of_share(shape[y * BILLOW_SIZE + x].lumps);
            pixel[3] = byte_of_share(shape[y * BILLOW_SIZE + x].thickness);
        }
    }
}

scree_status billows_create(render_frame *frame, gpu_image *image, scree_error *error)
{
    const size_t texels = (size_t)BILLOW_COUNT * BILLOW_TEXELS;
    billow_bakery bakery = {ARENA_ARRAY(&frame->scratch, billow_texel, texels),
                            ARENA_ARRAY(&frame->scratch, uint8_t, 4 * texels)};
    gpu_image_desc desc = {.format = VK_FORMAT_R8G8B8A8_UNORM,
                           .width = BILLOW_SIZE,
                           .height = BILLOW_SIZE,
                           .layers = BILLOW_COUNT,
                           .mips = GPU_ALL_MIPS,
                           .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT |
                                    VK_IMAGE_USAGE_TRANSFER_SRC_BIT};

    TRY_MEMORY(bakery.shapes);
    TRY_MEMORY(bakery.pixels);
    pool_run(frame->context->workers, bake_billow, &bakery, BILLOW_COUNT, &frame->scratch);
    TRY(gpu_image_create(frame->device, &desc, image, error));

    scree_status status = gpu_upload_image(frame->queue, image, bakery.pixels, 4 * texels, error);
    if (status != SCREE_OK)
        gpu_retire_image(frame->queue, image);

    return status;
}
