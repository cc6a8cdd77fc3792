/* Short ways to make, change and question a level. Each fails the running test on any error.
   update_world, apply_edit, hash_of, save_of and world_info_of, from maps.h, serve a level too. */

#ifndef SUPPORT_BRUSH_LEVELS_H
#define SUPPORT_BRUSH_LEVELS_H

#include "support/brush/welded.h"
#include "support/map/maps.h"

/* Each has a context of its own, which goes with the level. `desc` may be NULL. */
scree_world *new_level(const scree_level_desc *desc);
scree_world *new_level_on_threads(const scree_level_desc *desc, uint32_t threads);
scree_world *level_through_save(const scree_world *level);

/* They fill with solid. */
scree_brush_desc box_brush(double x0, double y0, double z0, double x1, double y1, double z1);
scree_brush_desc shape_brush(int32_t shape, scree_box box, uint32_t segments);

scree_brush_desc filling(uint32_t volume, scree_brush_desc desc);
scree_brush_desc converting(uint32_t from_volume, uint32_t volume, scree_brush_desc desc);
scree_brush_desc made_of(uint32_t material, scree_brush_desc desc);
scree_brush_desc at_time(int32_t time, scree_brush_desc desc);

/* These follow the transform that the brush has. It turns about a line through `pivot`. */
scree_brush_desc moved_by(vec3 step, scree_brush_desc desc);
scree_brush_desc turned_by(double radians, vec3 axis, vec3 pivot, scree_brush_desc desc);

/* These queue. */
uint64_t add_brush(scree_world *level, scree_brush_desc desc);
void change_brush(scree_world *level, uint64_t brush, scree_brush_desc desc);
void remove_brush(scree_world *level, uint64_t brush);

scree_brush_desc desc_of_brush(scree_world *level, uint64_t brush);
scree_level_info level_info_of(const scree_world *level);
scree_level_sample level_sample_at(const scree_world *level, double x, double y, double z);

/* Give `handle` to scree_faces_destroy. */
typedef struct brush_faces {
    scree_faces *handle;
    scree_faces_data data;
} brush_faces;

brush_faces faces_of(const scree_world *level, uint64_t brush);

/* Updates the level, and checks that its solid's surface is closed. */
level_survey survey_update(scree_world *level);

/* The same for a level whose vertices floats hold exactly: it also has no T-junction, and no triangle that is
   flat or doubled. */
level_survey survey_exact_update(scree_world *level);

/* Checks that the level's save loads, with the same hash and the same triangles, and destroys it. */
void finish_level(scree_world *level);

#endif
