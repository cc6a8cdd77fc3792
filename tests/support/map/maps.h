/* Short ways to make, edit and question a map. Each fails the running test on any error. */

#ifndef SUPPORT_MAP_MAPS_H
#define SUPPORT_MAP_MAPS_H

#include "core/random.h"
#include "support/map/rings.h"
#include "support/worlds.h"

/* What material_at gives where nothing is solid. */
#define EMPTY (-1)

/* Each has a context of its own, which goes with the map. `desc` may be NULL. */
scree_world *new_map(const scree_map_desc *desc);
scree_world *new_map_on_threads(const scree_map_desc *desc, uint32_t threads);

/* A default map with three materials, in many chunks on all sides of the origin, within 130 of it. */
scree_world *new_landscape(uint64_t seed);
void queue_landscape(scree_world *map, uint64_t seed);

scree_edit circle_edit(int32_t op, double x, double y, double radius);
scree_edit rect_edit(int32_t op, double x0, double y0, double x1, double y1);
scree_edit polygon_edit(int32_t op, const scree_vec2 *points, uint32_t point_count);

/* A source of random edits of every shape, and of every operation but intersect. */
typedef struct edit_source {
    random_stream random;
    scree_vec2 center;
    double spread; /* shapes lie around points within this of the centre */
    double size;   /* and reach up to twice this from there */
    uint32_t material_count;
    ring_storage polygon; /* holds the points of the last edit */
} edit_source;

edit_source landscape_edits(uint64_t seed);
scree_edit next_edit(edit_source *source);
scree_vec2 next_point(edit_source *source);

void queue_random_edits(scree_world *map, edit_source *source, uint32_t count);
void apply_random_edits(scree_world *map, edit_source *source, uint32_t count);

/* Updates until no merge is pending. */
void settle_map(scree_world *map);

scree_map_info map_info_of(const scree_world *map);
double area_of(const scree_world *map);
int32_t material_at(const scree_world *map, double x, double y);

typedef struct map_outline {
    scree_outline *handle;
    scree_outline_data data;
} map_outline;

map_outline outline_of(const scree_world *map, bool by_material);

scree_world *copy_through_save(const scree_world *map);

/* In world space. */
scree_vec2 mesh_vertex(const scree_mesh_data *mesh, size_t index);
scree_vec2 collider_point(const scree_collider_data *collider, size_t index);
double mesh_area(const scree_mesh *mesh);

#endif
