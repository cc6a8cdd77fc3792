/* Which chunks and meshes of a frame a pass may see. */

#ifndef RENDER_BATCH_CULLING_H
#define RENDER_BATCH_CULLING_H

#include "render/batch/state.h"

/* One range of triangles, to draw once for each of some records. */
typedef struct sighting {
    const drawn_thing *thing;
    const pool_page *page;
    uint32_t first_triangle, triangle_count;
    uint32_t record, instance_count;
    const uint32_t *instances; /* of a crowd, counted from `record`; NULL if they follow each other */
    float distance;            /* to order by. Opaque chunks have their batch's, so that they stay together */
} sighting;

typedef LIST_OF(sighting) sighting_list;

/* In the order of the frame's calls, and within a world along the curve. */
scree_status cull_things(render_frame *frame, const draw_filter *filter, sighting_list *seen);

#endif
