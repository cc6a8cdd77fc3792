/* What tone mapping must know of the bloom. */

#ifndef RENDER_POST_BLOOM_H
#define RENDER_POST_BLOOM_H

#include "render/frame/frame.h"

/* The share of the glare that is taken from its place, and spread. */
#define BLOOM_STRENGTH 0.3f

/* Level 0 is the image "bloom". Each has half the size of the one before, rounded up. */
VkExtent2D bloom_extent(const render_frame *frame, uint32_t level);

#endif
