/* Short ways to make, view, edit and question a terrain. Each fails the running test on any error.
   update_world, apply_edit, hash_of, save_of and world_info_of, from maps.h, serve a terrain too. */

#ifndef SUPPORT_TERRAIN_TERRAINS_H
#define SUPPORT_TERRAIN_TERRAINS_H

#include "support/map/maps.h"
#include "support/terrain/skin.h"

/* A field as a C function of a point, in cells. It must outlive its terrains. */
typedef struct point_field {
    double (*distance)(vec3 point, const double *numbers); /* below zero in the solid */
    double numbers[8];
    uint8_t (*material)(vec3 point); /* may be NULL */
} point_field;

/* These have a slope of 1. */
point_field ball_field(vec3 center, double radius);
point_field ring_field(vec3 center, double ring_radius, double tube_radius); /* a torus around Y */
point_field floor_field(double height);

/* Endless, with no known slope. */
scree_terrain_desc field_desc(const point_field *shape);

/* Bounded by the cube from `min` to `max` cells. */
scree_terrain_desc within_cube(int32_t min, int32_t max, scree_terrain_desc desc);

/* Each has a context of its own, which goes with the terrain, and has had no update. Any `desc` may be NULL.
 */
scree_world *new_terrain(const scree_terrain_desc *desc);
scree_world *new_terrain_in(scree_context_desc context, const scree_terrain_desc *desc);
scree_world *terrain_through_save(const scree_world *terrain, const scree_terrain_desc *desc);

/* Bounded and updated, so all of it is meshed at full detail. */
scree_world *new_whole_terrain(scree_terrain_desc desc);

void set_viewer(scree_world *terrain, uint32_t index, scree_viewer viewer);
void remove_viewer(scree_world *terrain, uint32_t index);

/* Updates until the viewers lack nothing, and at least once. Returns how many times. */
uint32_t settle_terrain(scree_world *terrain);

scree_edit ball_edit(int32_t op, vec3 center, double radius);
scree_edit cuboid_edit(int32_t op, vec3 from, vec3 to);

scree_terrain_info terrain_info_of(const scree_world *terrain);

/* Within `reach` of the centre along each axis. */
vec3 random_point_near(random_stream *random, vec3 center, double reach);
scree_box cube_around(vec3 center, double reach);

/* A mirror of a collision feed with one region. It holds meshes, which are a terrain's colliders. */
mirror mirror_of_region(scree_world *terrain, scree_box region);

#endif
