/* A cube of noise that repeats along all three axes. */

#ifndef RENDER_NEBULA_NOISE_VOLUME_H
#define RENDER_NEBULA_NOISE_VOLUME_H

#include "render/frame/frame.h"

/* Each of its four channels is a noise of its own, from about -1 to 1. It is baked on the context's threads.
   A failure leaves no image. */
scree_status noise_volume_create(render_frame *frame, gpu_image *image, scree_error *error);

#endif
