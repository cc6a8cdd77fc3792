/* The poses that a frame draws, as work for the skinning pass. */

#ifndef RENDER_RIG_SKINNING_LIST_H
#define RENDER_RIG_SKINNING_LIST_H

#include "render/description/styles.h"
#include "render/frame/frame.h"
#include "render/rig/rig.h"

/* Any device can bind a storage buffer from a multiple of so many vertices, which are 256 bytes. */
enum {
    VERTEX_ALIGNMENT = 8
};

/* One pose. Its bones are three rows of four floats each. */
typedef struct skinning_job {
    gpu_binding at_rest, ties, bones;
    uint32_t first_posed, vertex_count;
} skinning_job;

typedef struct skinning_list {
    LIST_OF(skinning_job) jobs;
    uint32_t vertex_count;
} skinning_list;

/* Puts the pose in the frame's draw list too. */
void skinning_list_add(render_frame *frame, const rig_pose *pose, const draw_style *style);

#endif
