/* A simulation with its rubble, and perhaps a world. Each call fails the running test on any error. */

#ifndef PHYSICS_SUPPORT_YARD_H
#define PHYSICS_SUPPORT_YARD_H

#include "physics/adapter/rubble.h"
#include "physics/adapter/world_collider.h"
#include "physics/support/scenes.h"
#include "support/brush/levels.h"
#include "support/fracture/structures.h"
#include "support/terrain/terrains.h"

typedef struct yard {
    rig scene;
    rubble *pile;

    scree_world *world; /* NULL if it has none */
    world_collider *collider;
    piece_frame frame;
} yard;

typedef struct yard_desc {
    scree_context_desc context; /* with no threads given, it has one */
    rubble_desc rubble;
    bool is_weightless;
    bool has_floor; /* a wide box whose top is at y = 0 */
} yard_desc;

yard open_yard(yard_desc desc);
void close_yard(yard *site);

/* The yard destroys the world when it closes. */
void add_yard_world(yard *site, scree_world *world, world_collider_desc desc);

/* All the calls of a step, in their order. What comes loose from the world joins the rubble. */
void step_yard(yard *site);
void run_yard(yard *site, double seconds);

/* These fill in the shape, and a density of 1,000 where there is no mass. */
body_id add_yard_ball(yard *site, double radius, body_desc desc);
body_id add_yard_box(yard *site, vec3 half_size, body_desc desc);

body_desc flying_at(vec3 position, vec3 velocity);

/* Decomposed. It uses the shape up. */
scree_solid *decomposed_solid(const yard *site, test_shape model);

scree_structure *new_yard_structure(const yard *site, test_shape model, scree_structure_desc desc);
body_id add_yard_structure(yard *site, test_shape model, scree_structure_desc desc,
                           const matter_desc *matter);

/* Adds all the pieces of a solid as debris, and destroys the solid. Returns how many. */
uint32_t add_yard_shards(yard *site, scree_solid *solid, scree_pattern_desc cells, const matter_desc *matter);

/* With the angular momentum about the origin. */
totals totals_of_yard(const yard *site);

/* The height of the lowest dynamic body's centre. */
double lowest_in_yard(const yard *site);

/* Where the listing puts the centre of a piece. */
vec3 listed_center(const rubble_piece *listed);

#endif
