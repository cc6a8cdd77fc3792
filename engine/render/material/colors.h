/* Packed sRGB colours as linear ones. */

#ifndef RENDER_MATERIAL_COLORS_H
#define RENDER_MATERIAL_COLORS_H

#include <math.h>
#include <stdint.h>

static inline float linear_of_byte(uint32_t byte)
{
    float encoded = (float)byte / 255;

    return encoded <= 0.04045f ? encoded / 12.92f : powf((encoded + 0.055f) / 1.055f, 2.4f);
}

/* From 0xRRGGBBAA. */
static inline void unpack_color(uint32_t packed, float linear[4])
{
    for (int channel = 0; channel < 3; channel++)
        linear[channel] = linear_of_byte(packed >> (24 - 8 * channel) & 255);

    linear[3] = (float)(packed & 255) / 255;
}

#endif
