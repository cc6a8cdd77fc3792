/* The pile's peer: Bullet with a btDbvtBroadphase, btConvexHullShapes without their inner points, and the
   sequential impulse solver at its defaults. Nothing sleeps. */

#ifndef BENCH_PHYSICS_PEER_H
#define BENCH_PHYSICS_PEER_H

#include <scree/base.h>

SCREE_BEGIN_DECLARATIONS

#define BULLET_NAME "Bullet 3.24"

enum {
    HULL_POINTS = 20
};

typedef struct pile_hull {
    float points[HULL_POINTS][3]; /* from the centre of mass */
    scree_vec3 start;
    double mass;
} pile_hull;

/* The ground's top is at y = 0. */
typedef struct pile_plan {
    pile_hull *hulls;
    uint32_t count;
    scree_vec3 ground_half_size, gravity;
    double friction; /* of a contact */
    double step;
} pile_plan;

typedef struct hull_motion {
    scree_vec3 center, velocity;
} hull_motion;

typedef struct bullet_pile bullet_pile;

bullet_pile *bullet_create(const pile_plan *plan);
void bullet_destroy(bullet_pile *pile);
void bullet_step(bullet_pile *pile);
hull_motion bullet_motion(const bullet_pile *pile, uint32_t hull);

/* The pairs of hulls that pushed each other in the last step. */
uint32_t bullet_count_contacts(const bullet_pile *pile);

SCREE_END_DECLARATIONS

#endif
