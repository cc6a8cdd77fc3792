/* A renderer with no display, under validation, and the pictures that it takes. Any message fails the test.
 */

#ifndef RENDER_SUPPORT_STUDIO_H
#define RENDER_SUPPORT_STUDIO_H

#include "render/renderer.h"
#include "support/allocator.h"
#include "support/test.h"

typedef struct studio {
    test_allocator allocator;
    scree_context *context;
    renderer *painter;
    uint32_t width, height;
} studio;

typedef struct picture {
    uint32_t width, height;
    uint8_t *pixels;
} picture;

/* Opening takes far longer than a small picture, so let a test take several. 0 samples are the default. */
studio *studio_open(uint32_t width, uint32_t height, uint32_t samples);

/* A square one with one sample, opened at the first call. Close it in the program's last test. */
studio *studio_shared(uint32_t side);

void studio_resize(studio *room, uint32_t width, uint32_t height);

/* Destroy all that was made on its context first, since it also fails on a leak. */
void studio_close(studio *room);

/* These end the frame that the test has begun. */
void studio_end(studio *room);
picture studio_take(studio *room);

/* Whether a pass of this name ran in the last picture that was taken. */
bool studio_has_run(const studio *room, const char *pass);

/* How many of its passes have these words in their names. */
int studio_count_passes(const studio *room, const char *words);

void picture_destroy(picture *taken);

/* 0xRRGGBBAA. */
uint32_t picture_at(const picture *taken, uint32_t x, uint32_t y);

/* The greatest difference in any channel. */
int color_distance(uint32_t a, uint32_t b);

/* The pixels within `tolerance` of a colour. */
uint32_t picture_count(const picture *taken, uint32_t color, int tolerance);

/* The pixels that are more than `tolerance` apart. */
uint32_t picture_differences(const picture *a, const picture *b, int tolerance);

/* Writes NAME.png to the folder that SCREE_TEST_PICTURES names, if it is set. */
void picture_show(const picture *taken, const char *name);

#endif
