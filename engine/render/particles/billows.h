/* The pictures of puffs: layers of an array image, whose channels are the slope in x and y, how far a point
   stands out from the crevices around it, and the thickness. */

#ifndef RENDER_PARTICLES_BILLOWS_H
#define RENDER_PARTICLES_BILLOWS_H

#include "render/frame/frame.h"

enum {
    BILLOW_COUNT = 4
};

/* After a failure there is no image. */
scree_status billows_create(render_frame *frame, gpu_image *image, scree_error *error);

#endif
