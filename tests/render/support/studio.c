#include "render/support/studio.h"

#include <stb_image_write.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

studio *studio_open(uint32_t width, uint32_t height, uint32_t samples)
{
    studio *room = test_allocate(1, sizeof *room);
    scree_context_desc counted = test_allocator_desc(&room->allocator, 1);
    renderer_desc desc = {.width = width, .height = height, .samples = samples, .validate = true};
    scree_error error = {0};

    room->context = scree_context_create(SCREE_API_VERSION, &counted, &error);
    room->painter = renderer_create(room->context, &desc, &error);
    room->width = width;
    room->height = height;
    assert_no_error(&error);
    return room;
}

studio *studio_shared(uint32_t side)
{
    static studio *opened;

    if (!opened)
        opened = studio_open(side, side, 1);

    return opened;
}

void studio_resize(studio *room, uint32_t width, uint32_t height)
{
    renderer_resize(room->painter, width, height);
    room->width = width;
    room->height = height;
}

void studio_close(studio *room)
{
    assert_int_equal(renderer_destroy(room->painter), 0);
    scree_context_destroy(room->context);
    assert_nothing_leaked(&room->allocator);
    free(room);
}

void studio_end(studio *room)
{
    scree_error error = {0};

    renderer_end(room->painter, &error);
    assert_no_error(&error);
    assert_int_equal(renderer_get_stats(room->painter).validation_messages, 0);
}

picture studio_take(studio *room)
{
    picture taken = {room->width, room->height, test_allocate((size_t)room->width * room->height, 4)};
    scree_error error = {0};

    renderer_end_and_read(room->painter, taken.pixels, &error);
    assert_no_error(&error);
    assert_int_equal(renderer_get_stats(room->painter).validation_messages, 0);
    return taken;
}

bool studio_has_run(const studio *room, const char *pass)
{
    renderer_stats stats = renderer_get_stats(room->painter);

    for (uint32_t i = 0; i < stats.pass_count; i++) {
        if (strcmp(stats.passes[i].name, pass) == 0)
            return true;
    }

    return false;
}

int studio_count_passes(const studio *room, const char *words)
{
    renderer_stats stats = renderer_get_stats(room->painter);
    int count = 0;

    for (uint32_t i = 0; i < stats.pass_count; i++)
        count += strstr(stats.passes[i].name, words) != NULL;

    return count;
}

void picture_destroy(picture *taken)
{
    free(taken->pixels);
    *taken = (picture){0};
}

uint32_t picture_at(const picture *taken, uint32_t x, uint32_t y)
{
    assert_that(x < taken->width && y < taken->height);

    const uint8_t *pixel = taken->pixels + 4 * ((size_t)y * taken->width + x);
    return (uint32_t)pixel[0] << 24 | (uint32_t)pixel[1] << 16 | (uint32_t)pixel[2] << 8 | pixel[3];
}

int color_distance(uint32_t a, uint32_t b)
{
    int greatest = 0;

    for (int shift = 0; shift < 32; shift += 8) {
        int difference = abs((int)(a >> shift & 255) - (int)(b >> shift & 255));
        greatest = difference > greatest ? difference : greatest;
    }

    return greatest;
}

uint32_t picture_count(const picture *taken, uint32_t color, int tolerance)
{
    uint32_t count = 0;

    for (uint32_t y = 0; y < taken->height; y++) {
        for (uint32_t x = 0; x < taken->width; x++)
            count += color_distance(picture_at(taken, x, y), color) <= tolerance;
    }

    return count;
}

uint32_t picture_differences(const picture *a, const picture *b, int tolerance)
{
    uint32_t count = 0;
    assert_that(a->width == b->width && a->height == b->height);

    for (uint32_t y = 0; y < a->height; y++) {
        for (uint32_t x = 0; x < a->width; x++)
            count += color_distance(picture_at(a, x, y), picture_at(b, x, y)) > tolerance;
    }

    return count;
}

void picture_show(const picture *taken, const char *name)
{
    const char *folder = getenv("SCREE_TEST_PICTURES");
    test_path path;

    if (!folder)
        return;

    assert_in_range(snprintf(path.text, sizeof path.text, "%s/%s.png", folder, name), 1,
                    sizeof path.text - 1);
    assert_true(stbi_write_png(path.text, (int)taken->width, (int)taken->height, 4, taken->pixels, 0));
}
