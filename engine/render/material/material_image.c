/* stb_image decodes a file. An image is resized by halving while it is far too large, and then bilinearly. */

#include "render/material/material_image.h"

#include "core/error.h"
#include "render/material/colors.h"

#include <limits.h>
#include <string.h>

#include <stb_image.h>

typedef struct decoded_image {
    uint8_t *pixels;
    uint32_t width, height;
} decoded_image;

static image_size measure_file(const scree_texture *texture)
{
    int width = 0, height = 0, channels = 0;

    if (!texture->data || texture->size > INT_MAX ||
        !stbi_info_from_memory(texture->data, (int)texture->size, &width, &height, &channels))
        return (image_size){0};

    /* A bitmap whose rows run downwards gives a negative height. */
    int64_t rows = height < 0 ? -(int64_t)height : height;

    if (width <= 0 || rows == 0 || width * rows > IMAGE_PIXEL_LIMIT)
        return (image_size){0};

    return (image_size){(uint32_t)width, (uint32_t)rows};
}

const material_map *own_map_of(const material_desc *desc, image_role role)
{
    const material_map *glow_map = desc->glow_map ? desc->glow_map : desc->color_map;
    const material_map *maps[IMAGE_ROLE_COUNT] = {desc->color_map, desc->glow > 0 ? glow_map : NULL,
                                                  desc->finish_map, desc->normal_map, desc->occlusion_map};

    return desc->model ? NULL : maps[role];
}

material_image material_image_of(const material_desc *desc, image_role role)
{
    static const int kinds[IMAGE_ROLE_COUNT] = {SCREE_TEXTURE_COLOR, SCREE_TEXTURE_EMISSIVE,
                                                SCREE_TEXTURE_METALLIC_ROUGHNESS, SCREE_TEXTURE_NORMAL,
                                                SCREE_TEXTURE_OCCLUSION};
    const scree_texture *texture = desc->model ? desc->model->textures[kinds[role]] : NULL;
    const material_map *map = own_map_of(desc, role);
    material_image image = {.is_given = texture || map, .is_srgb = holds_colors(role)};

    if (texture) {
        image.texture = *texture;
        image.size = measure_file(texture);
        image.has_holes = role == COLOR_IMAGE && desc->model->alpha_mode != SCREE_ALPHA_OPAQUE;
    } else if (map) {
        image.texture = (scree_texture){.data = map->pixels,
                                        .size = (size_t)4 * map->width * map->height,
                                        .clamp_u = map->is_clamped,
                                        .clamp_v = map->is_clamped};
        image.size = (image_size){map->width, map->height};
        image.is_decoded = true;
        image.has_holes = role == COLOR_IMAGE && desc->color != 0 && (desc->color & 255) < 255;
    }

    return image;
}

static bool repeats_along_u(const scree_texture *texture)
{
    return !texture->clamp_u && !texture->mirror_u;
}

static bool repeats_along_v(const scree_texture *texture)
{
    return !texture->clamp_v && !texture->mirror_v;
}

bool material_image_equals(const material_image *one, const material_image *other)
{
    const scree_texture *a = &one->texture, *b = &other->texture;

    return one->is_decoded == other->is_decoded && one->is_srgb == other->is_srgb &&
           one->has_holes == other->has_holes && one->size.width == other->size.width &&
           a->nearest == b->nearest && repeats_along_u(a) == repeats_along_u(b) &&
           repeats_along_v(a) == repeats_along_v(b) && a->size == b->size &&
           (a->data == b->data || memcmp(a->data, b->data, a->size) == 0);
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

/* In place. Each step is 1, or 2 to halve that side. The mean of sRGB is of squares, which are close to
   linear. */
static void shrink(decoded_image *image, uint32_t step_x, uint32_t step_y, bool is_srgb)
{
    int squared_channels = is_srgb ? 3 : 0;
    decoded_image smaller = {image->pixels, image->width / step_x, image->height / step_y};

    for (uint32_t y = 0; y < smaller.height; y++) {
        for (uint32_t x = 0; x < smaller.width; x++) {
            uint32_t sums[4] = {0};

            for (uint32_t corner = 0; corner < 4; corner++) {
                const uint8_t *pixel =
                    pixel_of(image, x * step_x + corner % step_x, y * step_y + corner / 2 % step_y);

                for (int channel = 0; channel < 4; channel++)
                    sums[channel] +=
                        (uint32_t)pixel[channel] * (channel < squared_channels ? pixel[channel] : 1);
            }

            uint8_t *mean = pixel_of(&smaller, x, y);

            for (int channel = 0; channel < 4; channel++)
                mean[channel] = channel < squared_channels
                                    ? (uint8_t)(((uint32_t)sqrtf((float)sums[channel]) + 1) / 2)
                                    : (uint8_t)((sums[channel] + 2) / 4);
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
    bool repeats_u = repeats_along_u(texture), repeats_v = repeats_along_v(texture);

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

static void find_means(const decoded_image *image, bool is_srgb, float mean[3])
{
    size_t count = (size_t)image->width * image->height;
    uint32_t tallies[3][256] = {0};

    for (size_t i = 0; i < count; i++) {
        for (size_t channel = 0; channel < 3; channel++)
            tallies[channel][image->pixels[4 * i + channel]]++;
    }

    for (size_t channel = 0; channel < 3; channel++) {
        double sum = 0;

        for (uint32_t byte = 0; byte < 256; byte++)
            sum += (double)tallies[channel][byte] * (is_srgb ? linear_of_byte(byte) : (float)byte / 255);

        mean[channel] = (float)(sum / (double)count);
    }
}

/* It works in the decoded pixels. */
static void fit_layer(const material_image *source, decoded_image image, image_size size, uint8_t *layer,
                      float mean[3])
{
    if (source->has_holes)
        fill_holes(&image);

    while (image.width >= 2 * size.width || image.height >= 2 * size.height)
        shrink(&image, image.width >= 2 * size.width ? 2 : 1, image.height >= 2 * size.height ? 2 : 1,
               source->is_srgb);

    find_means(&image, source->is_srgb, mean);

    if (image.width == size.width && image.height == size.height)
        memcpy(layer, image.pixels, (size_t)4 * size.width * size.height);
    else
        stretch(&image, &source->texture, size, layer);
}

scree_status material_image_decode(const material_image *image, image_size size, arena *scratch,
                                   uint8_t *layer, float mean[3])
{
    const scree_texture *texture = &image->texture;

    if (image->is_decoded) {
        uint8_t *copy = arena_take(scratch, texture->size, 1);
        TRY_MEMORY(copy);

        memcpy(copy, texture->data, texture->size);
        fit_layer(image, (decoded_image){copy, image->size.width, image->size.height}, size, layer, mean);
        return SCREE_OK;
    }

    int width = 0, height = 0, channels = 0;
    uint8_t *pixels = stbi_load_from_memory(texture->data, (int)texture->size, &width, &height, &channels, 4);

    if (!pixels)
        return SCREE_INVALID_ARGUMENT;

    fit_layer(image, (decoded_image){pixels, (uint32_t)width, (uint32_t)height}, size, layer, mean);
    stbi_image_free(pixels);
    return SCREE_OK;
}
