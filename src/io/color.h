/* Colours, as 0xRRGGBBAA. */

#ifndef IO_COLOR_H
#define IO_COLOR_H

#include "io/text.h"

#include <scree/world.h>

enum {
    RED = 0,
    GREEN = 1,
    BLUE = 2,
    ALPHA = 3,
};

static inline uint32_t color_channel(uint32_t color, uint32_t channel)
{
    return color >> (24 - 8 * channel) & 0xFF;
}

static inline uint32_t opaque_color(uint32_t red, uint32_t green, uint32_t blue)
{
    return red << 24 | green << 16 | blue << 8 | 0xFF;
}

/* Reads a CSS colour: hexadecimal, rgb(), rgba() or a basic name. More text may follow the span. */
bool color_parse(text_span text, uint32_t *color);

/* The squared distance between two colours, with the channels weighted roughly as the eye weighs them. */
uint32_t color_distance(uint32_t a, uint32_t b);

/* Between shares from 0 to 1 as a screen shows them and as light adds up, to few enough digits that every
   libm agrees. */
double linear_from_srgb(double encoded);
double srgb_from_linear(double linear);

/* A colour that a number picks, which shows on white and on black. */
uint32_t arbitrary_color(uint64_t number);

/* The material's own colour, or else one that tells it from its neighbours. */
uint32_t material_color(const scree_world *world, uint32_t material);

#endif
