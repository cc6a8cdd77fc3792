/* Matter to deal blows to. Each of these fails the running test on an error. */

#ifndef RULES_SUPPORT_QUARRY_H
#define RULES_SUPPORT_QUARRY_H

#include "core/random.h"
#include "rules/matter/matter.h"
#include "rules/matter/rock_form.h"
#include "support/allocator.h"
#include "support/test.h"

typedef struct quarry {
    test_allocator allocator;
    scree_context *context;
    matter *stuff;
} quarry;

typedef struct saved_matter {
    uint8_t *bytes; /* give them to free */
    size_t size;
} saved_matter;

/* All quarries of a program share one. */
const shipyard *quarry_shipyard(void);

/* Closing checks that nothing has leaked. */
quarry *quarry_open(uint32_t threads);
void quarry_close(quarry *pit);

blow_outcome quarry_deal(quarry *pit, blow dealt);
thing_id quarry_grow(quarry *pit, uint64_t seed, double radius);
thing_id quarry_build(quarry *pit);
blow_outcome quarry_carve(quarry *pit, thing_id target, vec3 at, vec3 to, double radius);

/* A carve across the middle of a thing, which parts a dumbbell of this radius. */
blow neck_cut(thing_id target, double radius);

/* One of a thing's vertices. */
vec3 quarry_any_point(const quarry *pit, thing_id id, random_stream *random);

/* A dumbbell cut in two, an untouched asteroid, boulders, a wreck, and a station with holes and scrap. */
void quarry_stock(quarry *pit);

/* Carves and shatters things that the seed picks. */
void quarry_batter(quarry *pit, uint64_t seed, int count);

saved_matter quarry_save(const quarry *pit, thing_id id);

const lump *quarry_lump(const quarry *pit, thing_id id);

/* Its mesh is closed and has its volume, and it has hulls if it is debris. */
scree_mesh_inspection assert_lump_is_sound(const quarry *pit, thing_id id);

/* Checks each, and sums their volumes. */
double volume_of_new_things(const quarry *pit, blow_outcome outcome);

#endif
