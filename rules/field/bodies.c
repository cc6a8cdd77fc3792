/* Making things' bodies, and keeping pieces from colliding with what they came from. */

#include "rules/field/bodies.h"

#include "core/error.h"
#include "rules/field/lump_shapes.h"

enum {
    PARTING_PERIOD = 12, /* ticks between two looks at a piece */
    MOST_NEIGHBORS = 16,
};

static collision_filter filter_of(const thing_state *thing, const thing_notes *notes)
{
    collision_filter filter = {.layer = LAYER_ROCKS, .group = FIRST_FIELD_GROUP + notes->family};
    bool is_fading = is_debris(thing) && thing->fade > 0;

    if (notes->is_grit || is_fading) {
        filter.layer = LAYER_GRIT;
        filter.ignored_layers = 1U << LAYER_GRIT | (is_fading ? 1U << LAYER_SHIPS : 0);
    }

    return filter;
}

void renew_filter(field *rocks, const thing_state *thing)
{
    body_set_filter(rocks->physics, thing->body, filter_of(thing, notes_of(rocks, thing)), NULL);
}

/* A ship in a tunnel, say, must not find itself inside a shard's hull. */
static bool would_trap_a_ship(const field *rocks, const lump *geometry, const shape *solid,
                              const cradle *source)
{
    if (solid->kind == SHAPE_MESH || geometry->kind == THING_WRECK || is_grit(geometry, solid))
        return false;

    placement at = state_in_frame(&source->frame, origin_of_lump(geometry), solid).at;
    collision_filter ships = {.layer = LAYER_ROCKS, .ignored_layers = ~(1U << LAYER_SHIPS)};

    return simulation_overlap(rocks->physics, solid, &at, &ships, NULL, 0, NULL) > 0;
}

static shape *shape_in_cradle(const field *rocks, const lump *geometry, const cradle *source,
                              scree_error *error)
{
    shape *solid = shape_of_lump(rocks->context, geometry, NULL, error);

    if (!solid || !would_trap_a_ship(rocks, geometry, solid, source))
        return solid;

    shape_release(solid);
    return shape_create_mesh(rocks->context, geometry->mesh, error);
}

static scree_status add_thing(field *rocks, const lump *geometry, const cradle *source, shape *solid,
                              scree_error *error)
{
    static const body_surface surface = {ROCK_FRICTION, ROCK_BOUNCE};

    thing_state thing = {.id = geometry->id,
                         .kind = geometry->kind,
                         .owner = geometry->owner,
                         .mesh = geometry->mesh,
                         .revision = geometry->revision,
                         .at = source->at,
                         .before = source->at};

    thing_notes notes = {.origin = origin_of_lump(geometry),
                         .family = source->family ? source->family : thing.id,
                         .is_grit = is_grit(geometry, solid),
                         .culprit = NO_SHIP};

    body_desc desc = {.kind = thing.kind == THING_STATION ? BODY_STATIC : BODY_DYNAMIC,
                      .shape = solid,
                      .state = state_in_frame(&source->frame, notes.origin, solid),
                      .density = source->density,
                      .surface = &surface,
                      .filter = filter_of(&thing, &notes),
                      .tag = thing.id};

    thing.body = body_create(rocks->physics, &desc, error);
    if (!thing.body)
        return error->code;

    read_motion(rocks, &thing);

    if (is_debris(&thing)) {
        double seconds = DEBRIS_SECONDS + DEBRIS_SECONDS_PER_METRE * thing.radius;
        notes.ticks_left = (uint32_t)(seconds * random_between(&rocks->dice, 1, 1.25) * TICKS_PER_SECOND);
    }

    if (append_thing(rocks, &thing, &notes))
        return SCREE_OK;

    body_destroy(rocks->physics, thing.body);
    return error_explain(error, SCREE_OUT_OF_MEMORY);
}

scree_status embody_lump(field *rocks, const lump *geometry, const cradle *source, scree_error *error)
{
    scree_error trouble = {0};
    shape *solid = shape_in_cradle(rocks, geometry, source, &trouble);
    scree_status status = solid ? SCREE_OK : trouble.code;

    if (solid && (geometry->kind == THING_STATION || solid->volume * source->density > LEAST_MASS))
        status = add_thing(rocks, geometry, source, solid, &trouble);

    shape_release(solid);
    return status == SCREE_OK ? SCREE_OK : FAIL(error, status, "%s", trouble.message);
}

scree_status reshape_thing(field *rocks, thing_state *thing, const lump *geometry, scree_error *error)
{
    body_info body = {0};

    thing->mesh = geometry->mesh;
    thing->revision = geometry->revision;
    body_get_info(rocks->physics, thing->body, &body);

    shape *solid = shape_of_lump(rocks->context, geometry, body.shape, error);
    TRY_MEMORY(solid);

    scree_status status = body_set_shape(rocks->physics, thing->body, solid, error);

    shape_release(solid);
    read_motion(rocks, thing);
    return status;
}

static bool is_clear_of_family(const field *rocks, const thing_state *thing, const thing_notes *notes)
{
    collision_filter filter = filter_of(thing, notes);
    body_id found[MOST_NEIGHBORS];
    body_info body = {0};

    body_get_info(rocks->physics, thing->body, &body);

    /* It must not be tested against itself, which would cost as much as all the rest. */
    filter.group = FIRST_FIELD_GROUP + thing->id;
    body_set_filter(rocks->physics, thing->body, filter, NULL);

    uint32_t count =
        simulation_overlap(rocks->physics, body.shape, &body.state.at, &filter, found, MOST_NEIGHBORS, NULL);

    for (uint32_t i = 0; i < count && i < MOST_NEIGHBORS; i++)
        if (body_get_info(rocks->physics, found[i], &body) &&
            body.filter.group == FIRST_FIELD_GROUP + notes->family)
            return false;

    return count <= MOST_NEIGHBORS;
}

void part_families(field *rocks)
{
    for (uint32_t i = 0; i < rocks->things.count; i++) {
        const thing_state *thing = &rocks->things.items[i];
        thing_notes *notes = &rocks->notes.items[i];

        if (notes->family == thing->id || (rocks->age + thing->id) % PARTING_PERIOD != 0)
            continue;

        if (is_clear_of_family(rocks, thing, notes))
            notes->family = thing->id;

        renew_filter(rocks, thing);
    }
}
