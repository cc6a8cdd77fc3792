/* The asteroid field: matter with bodies. It turns what happens in the world into blows, gives what comes
   loose its motion, clears old debris away and grows new asteroids. It knows nothing of pilots or weapons. */

#ifndef RULES_FIELD_FIELD_H
#define RULES_FIELD_FIELD_H

#include "rules/matter/matter.h"

typedef struct field field;

/* The collision groups from this one up are the field's. */
#define FIRST_FIELD_GROUP 0x40000000U

/* Zeroed is empty space. */
typedef struct field_desc {
    uint64_t seed;
    uint32_t asteroid_count; /* that it starts with, and keeps up */
    bool has_station;
} field_desc;

/* Where something hit a thing, in the world. */
typedef struct strike {
    thing_id target;
    vec3 at, normal;
    vec3 direction; /* of the shot, of length 1 */
    double radius;  /* of the crater */
    double depth;   /* by which it is drawn out along the shot */
    double damage;  /* what has taken enough for its size shatters */
    double impulse;
    int32_t ship; /* to blame */
} strike;

/* It puts its bodies into `physics`, and keeps `state`'s things, their events and their counts up to date.
   All three must outlive it. Returns NULL on failure. Destroying accepts NULL. */
field *field_create(scree_context *context, const field_desc *desc, const shipyard *yard, simulation *physics,
                    match_state *state, scree_error *error);
void field_destroy(field *rocks);

/* One more asteroid, from a seed. Returns 0 on failure. */
thing_id field_add_asteroid(field *rocks, uint64_t seed, double radius, const body_state *motion,
                            scree_error *error);

/* The damage that shatters a whole thing of this kind and size; infinite for the station. */
double toughness_of(const thing_state *thing);

/* Digs, pushes, and perhaps shatters. One thing shatters in a tick, and any others in the next ones. A target
   that is gone is no error. `ore` may be NULL. */
scree_status field_strike(field *rocks, const strike *hit, double *ore, scree_error *error);

/* Leaves the pieces of a ship where it is, flying apart from a point. Destroy its body first. */
scree_status field_wreck(field *rocks, const ship_state *ship, vec3 from, scree_error *error);

/* Once a tick, after the physics' step and the last strike: hard collisions shatter, strays are turned back,
   debris is cleared and asteroids grow. */
scree_status field_update(field *rocks, scree_error *error);

/* NULL for an id that has none. It is valid until the field next changes. */
const thing_state *field_find(const field *rocks, thing_id id);

/* Every change of geometry up to the last update and since the one before, in order. Until the first update
   they are those that made the field. They are valid until the next. */
const blow *field_last_blows(const field *rocks, uint32_t *count);

const matter *field_matter(const field *rocks);
uint64_t field_hash(const field *rocks);
uint64_t field_course_hash(const field *rocks); /* leaves out the matter */

#endif
