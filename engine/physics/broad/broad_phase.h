/* The first phase of collision: which bodies' boxes meet. Bodies are small numbers of the caller's choice.
   Several threads may search at once, while none changes it. */

#ifndef PHYSICS_BROAD_BROAD_PHASE_H
#define PHYSICS_BROAD_BROAD_PHASE_H

#include "core/arena.h"
#include "core/spatial/aabb_tree.h"

typedef struct broad_phase broad_phase;

/* Returns false to end the search. */
typedef bool broad_visitor(void *user, uint32_t body);

/* Returns how far the ray is still of interest: `limit` or less, and below zero to end the search. */
typedef double broad_ray_visitor(void *user, uint32_t body, double limit);

/* Returns NULL on failure. Destroying accepts NULL. */
broad_phase *broad_create(heap *memory);
void broad_destroy(broad_phase *broad);

/* Makes room for the bodies below `count`. */
scree_status broad_reserve(broad_phase *broad, uint32_t count);

/* Adds a body or moves it. The box is finite. */
void broad_set(broad_phase *broad, uint32_t body, aabb box);

/* The same for many, each named once. Call it in each step, since it also keeps searches quick. */
void broad_set_many(broad_phase *broad, const uint32_t *bodies, const aabb *boxes, uint32_t count);

/* Accepts a body that is not there. */
void broad_remove(broad_phase *broad, uint32_t body);

/* Visits exactly the bodies whose boxes meet or touch `box`, in no particular order. */
void broad_search(const broad_phase *broad, aabb box, broad_visitor *visit, void *user);

/* Visits at least the bodies whose boxes hold origin + t direction for some t from 0 to `limit`. */
void broad_cast_ray(const broad_phase *broad, vec3 origin, vec3 direction, double limit,
                    broad_ray_visitor *visit, void *user);

#endif
