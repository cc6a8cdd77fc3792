/* Asteroids and the station collide by their meshes. Debris collides by its hulls, which are cheaper, unless
   they would fill a hollow that matters. */

#include "rules/field/bodies.h"

#include "core/error.h"

/* Hulls may have this many times the volume of a piece that is no grit. */
static const double most_hull_excess = 1.6;

enum {
    PARTING_PERIOD = 12, /* ticks between two looks at a piece */
    MOST_NEIGHBORS = 16,
};

static vec3 origin_of_mesh(const scree_mesh *mesh)
{
    scree_mesh_data data = {0};

    scree_mesh_get_data(mesh, &data, NULL);
    return data.origin;
}

static vec3 hull_corner(const scree_collider_data *data, const scree_hull *hull, uint32_t corner)
{
    const float *point = data->points + 3 * (size_t)(hull->first_point + data->triangles[corner]);
    return (vec3){point[0], point[1], point[2]};
}

static double volume_of_hulls(const scree_piece *piece)
{
    scree_piece_data contents = {0};
    scree_collider_data data = {0};
    double sum = 0;

    scree_piece_get_data(piece, &contents, NULL);
    scree_collider_get_data(contents.collider, &data, NULL);

    for (const scree_hull *hull = data.hulls; hull && hull < data.hulls + data.hull_count; hull++)
        for (uint32_t t = hull->first_triangle; t < hull->first_triangle + hull->triangle_count; t++)
            sum += dot(hull_corner(&data, hull, 3 * t),
                       cross(hull_corner(&data, hull, 3 * t + 1), hull_corner(&data, hull, 3 * t + 2)));

    return sum / 6;
}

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
static bool hulls_will_do(const field *rocks, const lump *geometry, const shape *hulls, const cradle *source)
{
    if (geometry->kind == THING_WRECK || hulls->outer.radius < GRIT_RADIUS)
        return true;

    if (volume_of_hulls(geometry->piece) > most_hull_excess * geometry->volume)
        return false;

    placement at = state_in_frame(&source->frame, origin_of_mesh(geometry->mesh), hulls).at;
    collision_filter ships = {.layer = LAYER_ROCKS, .ignored_layers = ~(1U << LAYER_SHIPS)};

    return simulation_overlap(rocks->physics, hulls, &at, &ships, NULL, 0, NULL) == 0;
}

static shape *shape_of_chunks(const field *rocks, const lump *geometry, const shape *previous,
                              scree_error *error)
{
    return shape_create_mesh_of_runs(rocks->context, geometry->mesh, geometry->runs, geometry->run_count,
                                     previous, error);
}

static shape *shape_of_lump(const field *rocks, const lump *geometry, const cradle *source,
                            scree_error *error)
{
    if (!geometry->piece)
        return shape_of_chunks(rocks, geometry, NULL, error);

    shape *hulls = shape_create_from_piece(rocks->context, geometry->piece, error);

    if (!hulls || hulls_will_do(rocks, geometry, hulls, source))
        return hulls;

    shape_release(hulls);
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

    thing_notes notes = {.origin = origin_of_mesh(geometry->mesh),
                         .family = source->family ? source->family : thing.id,
                         .is_grit = is_debris(&thing) && solid->outer.radius < GRIT_RADIUS,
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
    shape *solid = shape_of_lump(rocks, geometry, source, &trouble);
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

    shape *solid = shape_of_chunks(rocks, geometry, body.shape, error);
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
