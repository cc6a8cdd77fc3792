/* The renderer, as an app sees it. Each frame it is told all that is to be drawn:

       renderer_begin(painter, &view);
       draw_world(painter, batches, NULL);
       draw_text(painter, "Hello", &(text_style){.x = 20, .y = 20});
       renderer_end(painter, &error);

   The calls in between cannot fail: the first fault among them is what renderer_end returns,
   and such a frame is not drawn to its end.
   Colours are linear, unless they are packed as 0xRRGGBBAA, which is sRGB. One thread drives a renderer. */

#ifndef RENDER_RENDERER_H
#define RENDER_RENDERER_H

#include "render/description/effects.h"
#include "render/description/handles.h"
#include "render/description/light_desc.h"
#include "render/description/material_desc.h"
#include "render/description/sky_desc.h"
#include "render/description/styles.h"
#include "render/description/view.h"
#include "render/particles/particles.h"
#include "render/rig/rig.h"

#include <scree/feed.h>

typedef struct renderer renderer;

/* How to draw into a window. The handles are Vulkan's, so that an app need not include it. */
typedef struct surface_source {
    const char *const *extensions; /* of the instance */
    uint32_t extension_count;
    bool (*create)(void *user, void *instance, uint64_t *surface);
    void *user;
} surface_source;

typedef struct renderer_desc {
    const surface_source *surface; /* NULL to draw with no display */
    uint32_t width, height;
    render_quality quality;
    uint32_t samples; /* a pixel; 0 for what the quality says */
    bool validate;    /* messages go to standard error, and are counted */
} renderer_desc;

typedef struct pass_time {
    const char *name;
    double milliseconds; /* on the GPU */
} pass_time;

/* Of the last frame. The passes' times are those of the last frame that the GPU has finished. */
typedef struct renderer_stats {
    const char *device_name;
    bool is_software;                      /* the device is a driver on the CPU */
    render_quality quality;                /* never the default */
    uint32_t draw_calls, world_draw_calls; /* the second of worlds and meshes, in the main pass */
    uint64_t triangles;                    /* in the main pass, after culling */
    uint32_t lights;                       /* that reach into the view, and were drawn */
    uint32_t dropped_lights;               /* that did too, but were over MOST_LIGHTS_IN_VIEW */
    uint64_t uploaded_bytes;
    uint64_t used_bytes, allocated_bytes; /* of the GPU's memory */
    uint32_t validation_messages;         /* ever */
    const pass_time *passes;
    uint32_t pass_count;
} renderer_stats;

/* Returns NULL on failure, with a message that says what to do. */
renderer *renderer_create(scree_context *context, const renderer_desc *desc, scree_error *error);

/* Destroy its batches, materials and skies first. Returns the validation messages of its whole life. */
uint32_t renderer_destroy(renderer *painter);

/* Holds from the next frame on. While either side is 0, as when minimised, frames draw nothing. */
void renderer_resize(renderer *painter, uint32_t width, uint32_t height);

/* Makes the passes again, between two frames, and waits for the GPU to do so. `samples` is as in the desc. */
scree_status renderer_set_quality(renderer *painter, render_quality quality, uint32_t samples,
                                  scree_error *error);

renderer_stats renderer_get_stats(const renderer *painter);

void renderer_begin(renderer *painter, const view *seen);
scree_status renderer_end(renderer *painter, scree_error *error);

/* The same, but waits for the picture and gives it in place of showing it:
   width times height pixels of sRGB and alpha, from the top left. */
scree_status renderer_end_and_read(renderer *painter, uint8_t *pixels, scree_error *error);

/* Materials, by the numbers that meshes give their triangles. Higher numbers wrap around.
   Returns NULL on failure. */
material_set *material_set_create(renderer *painter, const material_desc *materials, uint32_t count,
                                  scree_error *error);

/* Keeps a world's chunks on the GPU, through a feed of its own. Destroy it before the world.
   Returns NULL on failure. */
world_batches *world_batches_create(renderer *painter, scree_world *world, const material_set *materials,
                                    scree_error *error);

/* Copies the description, which may be a model's, and retains the mesh. The materials must outlive it.
   Returns NULL on failure. */
rig *rig_create(renderer *painter, scree_mesh *mesh, const scree_rig *desc, const material_set *materials,
                scree_error *error);

/* Skies to see and to be lit by. The GPU works out their light once, before the next frame. A file is a
   Radiance .hdr panorama, whose middle faces -Z. Pixels are one too: rows of red, green and blue from the
   top. The desc may be NULL. They return NULL on failure. */
sky_map *sky_map_read(renderer *painter, const char *path, scree_error *error);
sky_map *sky_map_from_pixels(renderer *painter, const float *pixels, uint32_t width, uint32_t height,
                             scree_error *error);
sky_map *sky_map_of_space(renderer *painter, const space_sky_desc *desc, scree_error *error);
sky_sun sky_map_sun(const sky_map *sky);

/* Drawing. A style may be NULL. */

void draw_world(renderer *painter, const world_batches *batches, const draw_style *style);

/* A mesh is uploaded when it is first drawn, and retained until it has not been drawn for a while.
   The style places the mesh's origin, which is otherwise ignored. */
void draw_mesh(renderer *painter, scree_mesh *mesh, const material_set *materials, const draw_style *style);

/* Many copies of a mesh, in the space that the style places. Each is culled by itself. It gives the same
   commands as a draw_mesh for each, for less work. */
void draw_instances(renderer *painter, scree_mesh *mesh, const material_set *materials,
                    const mesh_instance *instances, uint32_t count, const draw_style *style);

/* The pose's root places it, within the space that the style places. The pose is read during the call. */
void draw_rig(renderer *painter, const rig_pose *pose, const draw_style *style);

void draw_light(renderer *painter, const light_desc *light);
void draw_particles(renderer *painter, const particle_system *system);
void draw_bolt(renderer *painter, const bolt_desc *bolt);
void draw_trail(renderer *painter, const trail_desc *trail);
void draw_nebula(renderer *painter, const nebula_desc *nebula);

/* In the world, unlit. They are hidden by what is in front, unless they are `on_top`. */
void draw_line(renderer *painter, scree_vec3 from, scree_vec3 to, const line_style *style);
void draw_box_edges(renderer *painter, scree_box box, const line_style *style);
void draw_circle(renderer *painter, scree_vec3 center, scree_vec3 axis, double radius,
                 const line_style *style);
void draw_dot(renderer *painter, scree_vec3 at, const line_style *style);

/* Over the picture, in the order of the calls, and in pixels from its top left. Text is UTF-8. */
void draw_panel(renderer *painter, const panel_style *style);
void draw_segment(renderer *painter, scree_vec2 from, scree_vec2 to, const line_style *style);
void draw_triangle(renderer *painter, const triangle_style *style);
void draw_arc(renderer *painter, const arc_style *style);
void draw_text(renderer *painter, const char *text, const text_style *style);
float text_width(const renderer *painter, const char *text, const text_style *style);

#endif
