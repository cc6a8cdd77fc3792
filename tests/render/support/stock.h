/* Looking into a renderer's pool, and holding it to its promises. */

#ifndef RENDER_SUPPORT_STOCK_H
#define RENDER_SUPPORT_STOCK_H

#include "render/batch/state.h"
#include "render/support/studio.h"
#include "support/mirror.h"

#define BACKDROP 0xFF00FFFFU

/* In the sets of `new_palette`. */
enum {
    PALETTE_SIZE = 8,
    GLASS = 7,
};

render_frame *frame_of(studio *room);
geometry_pool *pool_of(studio *room);
uint32_t page_count(studio *room);

/* Before anything is in the pool. */
void use_pages_of(studio *room, uint32_t vertices);

/* Plain colours, of which none is like the backdrop. */
material_set *new_palette(studio *room);
world_batches *new_batches(studio *room, scree_world *world, const material_set *materials);
void update_batches(world_batches *batches);

/* Against the backdrop, and without shadows. */
view view_from_above(double x, double y, double height);
view view_towards(vec3 from, vec3 target);

picture picture_of(studio *room, view seen, const world_batches *batches, const draw_style *style);

/* Frames in which the pool is tended and the GPU catches up, but no pass runs. */
void let_frames_pass(studio *room, uint32_t count);

/* The batches are in order and within their limits, and their ranges are all that is taken or retired.
   Read back from the GPU, their triangles are the mirror's, each in its layer and with its material. */
void assert_pool_holds(studio *room, const world_batches *batches, mirror *expected);

#endif
