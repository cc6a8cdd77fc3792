/* Decodes a model's texture, and resizes it: by halving while it is far too large, and then bilinearly. */

#include "render/material/model_image.h"

#include "render/material/colors.h"

#include <limits.h>
#include <string.h>

#include <stb_image.h>

#define PIXEL_LIMIT ((int64_t)1 << 26)

typedef struct decoded_image {
    uint8_t *pixels; /* stb_image's; NULL after a failure */
    uint32_t width, height;
} decoded_image;

image_size model_image_measure(const scree_texture *texture)
{
    int width = 0, height = 0, channels = 0;

    if (!texture->data || texture->size > INT_MAX ||
        !stbi_info_from_memory(texture->data, (int)texture->size, &width, &height, &channels))
        return (image_size){0};

    /* A bitmap whose rows run downwards gives a negative height. */
    int64_t rows = height < 0 ? -(int64_t)height : height;

    if (width <= 0 || rows == 0 || width * rows > PIXEL_LIMIT)
        return (image_size){0};

    return (image_size){(uint32_t)width, (uint32_t)rows};
}

static decoded_image decode(const scree_texture *texture)
{
    int width = 0, height = 0, channels = 0;

    if (model_image_measure(texture).width == 0)
        return (decoded_image){0};

    uint8_t *pixels = stbi_load_from_memory(texture->data, (int)texture->size, &width, &height, &channels, 4);

    return (decoded_image){pixels, (uint32_t)width, (uint32_t)height};
}

static uint8_t *pixel_of(const decoded_image *image, uint32_t x, uint32_t y)
{
    return image->pixels + 4 * ((size_t)y * image->width + x);
}

static void fill_holes(const decoded_image *image)
{
    uint8_t *end = pixel_of(image, 0, image->height);
    uint64_t sums[3] = {0}, weight = 0;

    for (const uint8_t *pixel = image->pixels; pixel < end; pixel += 4) {
        for (int channel = 0; channel < 3; channel++)
            sums[channel] += (uint64_t)pixel[channel] * pixel[3];

        weight += pixel[3];
    }

    for (int channel = 0; weight > 0 && channel < 3; channel++) {
        uint8_t mean = (uint8_t)(sums[channel] / weight);

        for (uint8_t *pixel = image->pixels; pixel < end; pixel += 4)
            pixel[channel] = pixel[3] == 0 ? mean : pixel[channel];
    }
}

/* In place. Each step is 1, or 2 to halve that side. The mean is of squares, which are close to linear. */
static void shrink(decoded_image *image, uint32_t step_x, uint32_t step_y)
{
    decoded_image smaller = {image->pixels, image->width / step_x, image->height / step_y};

    for (uint32_t y = 0; y < smaller.height; y++) {
        for (uint32_t x = 0; x < smaller.width; x++) {
            uint32_t squares[4] = {0};

            for (uint32_t corner = 0; corner < 4; corner++) {
                const uint8_t *pixel =
                    pixel_of(image, x * step_x + corner % step_x, y * step_y + corner / 2 % step_y);

                for (int channel = 0; channel < 4; channel++)
                    squares[channel] += (uint32_t)pixel[channel] * (channel < 3 ? pixel[channel] : 1);
            }

            uint8_t *mean = pixel_of(&smaller, x, y);

            for (int channel = 0; channel < 3; channel++)
                mean[channel] = (uint8_t)(0.5f * sqrtf((float)squares[channel]) + 0.5f);

            mean[3] = (uint8_t)((squares[3] + 2) / 4);
        }
    }

    *image = smaller;
}

/* The two pixels of a row or column that a new one lies between. */
typedef struct pixel_pair {
    uint32_t first, second;
    uint32_t share; /* of the second, out of 256 */
} pixel_pair;

static pixel_pair pair_around(uint32_t index, uint32_t new_count, uint32_t old_count, bool repeats,
                              bool nearest)
{
    /* In 256ths of an old pixel, from the middle of the one before the first. */
    uint64_t place = 128 + (uint64_t)(2 * index + 1) * old_count * 128 / new_count;
    pixel_pair pair = {.second = (uint32_t)(place / 256), .share = (uint32_t)(place % 256)};

    pair.first = pair.second > 0 ? pair.second - 1 : (repeats ? old_count - 1 : 0);
    if (pair.second == old_count)
        pair.second = repeats ? 0 : old_count - 1;

    if (nearest)
        pair.share = pair.share < 128 ? 0 : 256;

    return pair;
}

static void stretch(const decoded_image *image, const scree_texture *texture, image_size size, uint8_t *layer)
{
    bool repeats_u = !texture->clamp_u && !texture->mirror_u,
         repeats_v = !texture->clamp_v && !texture->mirror_v;

    for (uint32_t y = 0; y < size.height; y++) {
        pixel_pair rows = pair_around(y, size.height, image->height, repeats_v, texture->nearest);
        const uint8_t *upper = pixel_of(image, 0, rows.first), *lower = pixel_of(image, 0, rows.second);

        for (uint32_t x = 0; x < size.width; x++) {
            pixel_pair columns = pair_around(x, size.width, image->width, repeats_u, texture->nearest);

            for (uint32_t channel = 0; channel < 4; channel++) {
                uint32_t left = 4 * columns.first + channel, right = 4 * columns.second + channel;
                uint32_t above = upper[left] * (256 - columns.share) + upper[right] * columns.share;
                uint32_t below = lower[left] * (256 - columns.share) + lower[right] * columns.share;

                *layer++ = (uint8_t)((above * (256 - rows.share) + below * rows.share + 32768) >> 16);
            }
        }
    }
}

bool model_image_decode(const scree_texture *texture, bool has_holes, image_size size, uint8_t *layer)
{
    decoded_image image = decode(texture);
    if (!image.pixels)
        return false;

    if (has_holes)
        fill_holes(&image);

    while (image.width >= 2 * size.width || image.height >= 2 * size.height)
        shrink(&image, image.width >= 2 * size.width ? 2 : 1, image.height >= 2 * size.height ? 2 : 1);

    if (image.width == size.width && image.height == size.height)
        memcpy(layer, image.pixels, (size_t)4 * size.width * size.height);
    else
        stretch(&image, texture, size, layer);

    stbi_image_free(image.pixels);
    return true;
}

bool model_image_mean(const scree_texture *texture, bool is_srgb, float mean[3])
{
    decoded_image image = decode(texture);
    if (!image.pixels)
        return false;

    size_t count = (size_t)image.width * image.height;

    for (size_t channel = 0; channel < 3; channel++) {
        uint32_t tally[256] = {0};
        double sum = 0;

        for (size_t i = 0; i < count; i++)
            tally[image.pixels[4 * i + channel]]++;

        for (uint32_t byte = 0; byte < 256; byte++)
            sum += (double)tally[byte] * (is_srgb ? linear_of_byte(byte) : (float)byte / 255);

        mean[channel] = (float)(sum / (double)count);
    }

    stbi_image_free(image.pixels);
    return true;
}
