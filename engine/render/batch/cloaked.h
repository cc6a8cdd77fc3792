/* The cloaked things of a frame. Draws with the same `cloak_group` are one thing. */

#ifndef RENDER_BATCH_CLOAKED_H
#define RENDER_BATCH_CLOAKED_H

#include "render/frame/frame.h"

typedef struct cloaked_thing {
    uint32_t number; /* for a draw_filter */
    uint32_t group;
    float cloak; /* the least of its parts' */

    /* A ball around it, from the camera. */
    vec3 center;
    double radius;

    double prominence; /* its radius as a share of half the picture's height, or 0 if it is out of view */
} cloaked_thing;

typedef LIST_OF(cloaked_thing) cloaked_things;

/* The most prominent first. They are known once the draw list is closed. */
const cloaked_things *cloaked_things_of(const render_frame *frame);

/* For the draw list, as it closes. */
scree_status find_cloaked_things(render_frame *frame);

#endif
