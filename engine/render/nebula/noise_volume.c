/* Fractional Brownian motion: a sum of octaves of gradient noise, with the quintic fade of Perlin (2002).
   Texels are half floats, since bytes would show as terraces wherever a shader sharpens the noise. */

#include "render/nebula/noise_volume.h"

#include "core/context.h"
#include "core/pool.h"
#include "core/random.h"

enum {
    SIDE = 64,
    CHANNELS = 4,
    COARSEST_CELLS = 4,
    FINEST_CELLS = 16,
    SLICES_PER_JOB = 4,
};

#define OCTAVE_GAIN 0.5f
#define FIRST_AMPLITUDE 1.2f

/* A texel's place along one axis of an octave's lattice. */
typedef struct lattice_place {
    uint32_t corners[2];
    float offsets[2], weights[2];
} lattice_place;

static lattice_place place_in_lattice(uint32_t texel, uint32_t cells)
{
    uint32_t cell = texel * cells / SIDE;
    float share = ((float)texel + 0.5f) * (float)cells / SIDE - (float)cell;
    float fade = share * share * share * (share * (6 * share - 15) + 10);

    return (lattice_place){{cell, (cell + 1) % cells}, {share, share - 1}, {1 - fade, fade}};
}

/* From -1 to 1, out of the lowest five bits. */
static float slope_of(uint64_t bits)
{
    return (float)(bits & 31) * (2.0f / 31) - 1;
}

/* Along a row, the corners of a cell at one x add up to a linear function of x, which is found once. */
static void add_octave(float row[SIDE][CHANNELS], uint32_t y, uint32_t z, uint32_t cells, float amplitude)
{
    lattice_place up = place_in_lattice(y, cells), back = place_in_lattice(z, cells);
    float slopes[FINEST_CELLS][CHANNELS] = {0}, levels[FINEST_CELLS][CHANNELS] = {0};

    for (uint32_t corner = 0; corner < 4 * cells; corner++) {
        uint32_t i = corner / 4, j = corner & 1, k = corner >> 1 & 1;
        uint64_t bits = scramble(cells << 24 | back.corners[k] << 16 | up.corners[j] << 8 | i);
        float weight = amplitude * up.weights[j] * back.weights[k];

        for (int channel = 0; channel < CHANNELS; channel++, bits >>= 15) {
            slopes[i][channel] += weight * slope_of(bits);
            levels[i][channel] +=
                weight * (slope_of(bits >> 5) * up.offsets[j] + slope_of(bits >> 10) * back.offsets[k]);
        }
    }

    for (uint32_t x = 0; x < SIDE; x++) {
        lattice_place along = place_in_lattice(x, cells);

        for (int side = 0; side < 2; side++) {
            const float *slope = slopes[along.corners[side]], *level = levels[along.corners[side]];

            for (int channel = 0; channel < CHANNELS; channel++)
                row[x][channel] +=
                    along.weights[side] * (level[channel] + slope[channel] * along.offsets[side]);
        }
    }
}

/* For values that a half float can hold. The smallest become zero. */
static uint16_t half_of(float value)
{
    const uint32_t bias_difference = (127 - 15) << 10;
    uint32_t bits;

    memcpy(&bits, &value, sizeof bits);

    uint32_t sign = bits >> 16 & 0x8000, magnitude = (bits & 0x7FFFFFFF) >> 13;
    return (uint16_t)(magnitude > bias_difference ? sign | (magnitude - bias_difference) : 0);
}

static void bake_slices(void *user, uint32_t first, uint32_t end, arena *scratch)
{
    uint16_t(*rows)[SIDE][CHANNELS] = user;

    (void)scratch;

    for (uint32_t index = first * SIDE; index < end * SIDE; index++) {
        float row[SIDE][CHANNELS] = {0};
        float amplitude = FIRST_AMPLITUDE;

        for (uint32_t cells = COARSEST_CELLS; cells <= FINEST_CELLS; cells *= 2) {
            add_octave(row, index % SIDE, index / SIDE, cells, amplitude);
            amplitude *= OCTAVE_GAIN;
        }

        for (uint32_t x = 0; x < SIDE; x++)
            for (int channel = 0; channel < CHANNELS; channel++)
                rows[index][x][channel] = half_of(row[x][channel]);
    }
}

scree_status noise_volume_create(render_frame *frame, gpu_image *image, scree_error *error)
{
    const uint32_t count = SIDE * SIDE * SIDE * CHANNELS;
    gpu_image_desc desc = {.format = VK_FORMAT_R16G16B16A16_SFLOAT,
                           .width = SIDE,
                           .height = SIDE,
                           .depth = SIDE,
                           .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT};
    uint16_t *texels = ARENA_ARRAY(&frame->scratch, uint16_t, count);

    TRY_MEMORY(texels);
    pool_run_ranges(frame->context->workers, bake_slices, texels, SIDE, SLICES_PER_JOB, &frame->scratch);
    TRY(gpu_image_create(frame->device, &desc, image, error));

    scree_status status = gpu_upload_image(frame->queue, image, texels, count * sizeof *texels, error);

    if (status != SCREE_OK)
        gpu_retire_image(frame->queue, image);

    return status;
}
