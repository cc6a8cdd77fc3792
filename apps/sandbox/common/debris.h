/* What falls in a scene: a simulation under gravity, its rubble and dust, and a world for that to land on. */

#ifndef SANDBOX_COMMON_DEBRIS_H
#define SANDBOX_COMMON_DEBRIS_H

#include "physics/adapter/rubble.h"
#include "physics/adapter/world_collider.h"
#include "sandbox/scene.h"

typedef struct debris {
    simulation *sim;
    rubble *pile;
    particle_system *dust; /* and sparks, and whatever else the scene emits */
    scree_world *world;    /* NULL for none, and then so is the ground */
    world_collider *ground;
    double lowest;       /* what falls below this height is removed */
    double owed_seconds; /* that the simulation is behind by */
} debris;

/* `world` may be NULL. Gravity is in units a second squared. Stop it after a failure too. */
scree_status debris_start(debris *loose, scree_context *context, scree_world *world, double gravity,
                          scree_error *error);
void debris_stop(debris *loose);

/* In place of scree_world_update: what the edits cut off becomes rubble. If there were any, the time of the
   update is added to the frame's edit time. */
scree_status debris_update_world(debris *loose, scene_frame *frame, scree_error *error);

/* Steps the simulation to catch up with the frame. Call it after the world's update. */
scree_status debris_advance(debris *loose, const scene_frame *frame, scree_error *error);

/* A wisp, for each dab of a tool that has that radius. */
scree_status debris_raise_dust(debris *loose, vec3 at, vec3 normal, double radius, scree_error *error);

/* A flash that lights what is near, sparks, and a cloud. */
scree_status debris_mark_blast(debris *loose, vec3 at, vec3 normal, double radius, scree_error *error);

/* Removes all of the rubble and the dust, as after an undo. */
void debris_clear(debris *loose);

/* Where to draw what is fixed to a body, and was `at` after the last step. */
placement debris_coast(const debris *loose, body_id body, placement at);

/* `style` may be NULL. Its place and rotation are set for each piece. */
void draw_debris(renderer *painter, const debris *loose, const material_set *materials,
                 const draw_style *style);

#endif
