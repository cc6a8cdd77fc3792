/* The worlds and meshes of a frame, as its passes get them: culled, ordered, and joined into a few runs.

       draw_runs runs = gather_draws(frame, &(draw_filter){.is_main = true});

       for (uint32_t i = 0; i < runs.count; i++) {
           bind_materials(runs.items[i].materials);
           record_draws(frame, commands, &runs.items[i]);
       } */

#ifndef RENDER_BATCH_DRAW_LIST_H
#define RENDER_BATCH_DRAW_LIST_H

#include "gpu/pipeline.h"
#include "render/batch/pool/layout.h"
#include "render/description/handles.h"
#include "render/description/styles.h"
#include "render/frame/frame.h"

#include <scree/feed.h>

typedef struct draw_list draw_list;

/* For every pipeline whose vertex shader includes vertex.glsl. */
extern const gpu_vertex_layout pool_vertex_layout;

/* With TECHNIQUE_CLOAK off, nothing counts as cloaked. */
typedef enum cloak_choice {
    ONLY_UNCLOAKED,
    ONLY_CLOAKED, /* to any degree */
    ONLY_FADING,  /* cloaked, but not wholly */
    ALL_BUT_VANISHED,
} cloak_choice;

/* Zeroed, it is all that is opaque and uncloaked, and that the camera may see. */
typedef struct draw_filter {
    bool is_translucent; /* only such triangles, from back to front. Otherwise only the others */
    bool casts_shadow, has_wireframe, has_outline; /* each leaves out what does not */

    cloak_choice cloak;
    uint32_t only_cloaked, except_cloaked; /* the number of one of the frame's cloaked things, or 0 */

    /* In place of the camera's, for positions less the camera's. What any of them may see is kept. */
    const frustum_planes *views;
    uint32_t view_count;

    bool is_main; /* it counts for the figures of the main pass */
} draw_filter;

typedef LIST_OF(VkDrawIndexedIndirectCommand) draw_commands;

/* Draws that share a buffer and all that a pass could bind: one call, if the device has multi-draw. */
typedef struct draw_run {
    const material_set *materials;
    uint32_t flags; /* DRAW_IS_FLAT and DRAW_IS_BLENDED, as all of its records have them */
    uint32_t outline;
    bool has_wireframe;

    /* For record_draws. */
    const struct pool_page *page;
    bool is_posed;
    draw_commands commands;
    gpu_span records; /* which the commands' instances count through */
    bool is_main;
} draw_run;

typedef LIST_OF(draw_run) draw_runs;

/* They last for the frame. A failure is the frame's fault, and gives none. */
draw_runs gather_draws(render_frame *frame, const draw_filter *filter);

/* Binds the vertices and indices, draws with the pipeline that is bound, and adds to the frame's counts. */
void record_draws(render_frame *frame, VkCommandBuffer commands, const draw_run *run);

/* Whether the frame has anything for the filter, before culling. */
bool has_draws(const render_frame *frame, const draw_filter *filter);

/* For the renderer, which keeps a list in its frame. Returns NULL on failure. Destroying accepts NULL. */
draw_list *draw_list_create(render_frame *frame, scree_error *error);
void draw_list_destroy(draw_list *draws);

/* At the start of each frame that draws, once its scratch memory is empty. */
void draw_list_begin(render_frame *frame);

void draw_list_add_world(render_frame *frame, const world_batches *batches, const draw_style *style);
void draw_list_add_mesh(render_frame *frame, scree_mesh *mesh, const material_set *materials,
                        const draw_style *style);

/* The instances are finite, and their scales are not negative. */
void draw_list_add_instances(render_frame *frame, scree_mesh *mesh, const material_set *materials,
                             const mesh_instance *instances, uint32_t count, const draw_style *style);

/* A mesh whose vertices in the pool are replaced, for one frame, by as many in a buffer of posed ones. */
typedef struct posed_mesh {
    scree_mesh *mesh;
    const material_set *materials;
    affine to_world; /* in place of the style's */
    scree_box bounds;
    uint32_t first_vertex; /* among the posed ones */
} posed_mesh;

/* Gives the vertices that are to be posed, or no buffer if nothing will be drawn. With NULL for `at_rest`,
   those of the pool are drawn as they are. */
scree_status draw_list_add_posed(render_frame *frame, const posed_mesh *posed, const draw_style *style,
                                 gpu_binding *at_rest);
void draw_list_use_posed_vertices(render_frame *frame, VkBuffer vertices);

/* From the space that a style places, to the world. */
affine affine_of_style(const draw_style *style);

/* After all that is added, before any pass, and outside rendering. */
void draw_list_close(render_frame *frame);

/* What world_batches_create does, given the renderer's frame. */
world_batches *draw_list_follow_world(render_frame *frame, scree_world *world, const material_set *materials,
                                      scree_error *error);

#endif
