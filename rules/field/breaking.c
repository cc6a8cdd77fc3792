/* A shatter is the dearest thing that can happen in a tick, so what must shatter is only doomed, and takes
   its turn. */

#include "rules/field/breaking.h"

#include "core/space.h"
#include "rules/field/dealing.h"
#include "rules/field/parting.h"
#include "rules/terms/materials.h"

double toughness_of(const thing_state *thing)
{
    if (thing->kind == THING_STATION)
        return INFINITY;

    return (is_debris(thing) ? DEBRIS_TOUGHNESS : ASTEROID_TOUGHNESS) * thing->radius * thing->radius;
}

static uint32_t usual_material(const thing_state *thing)
{
    return thing->kind == THING_ASTEROID || thing->kind == THING_BOULDER ? MATERIAL_ROCK : MATERIAL_HULL;
}

static void announce(field *rocks, event_kind kind, const thing_state *thing, int32_t ship)
{
    add_event(&rocks->state->events, &(game_event){.kind = kind,
                                                   .ship = ship,
                                                   .other = NO_SHIP,
                                                   .at = thing->center,
                                                   .velocity = thing->velocity,
                                                   .amount = thing->radius,
                                                   .material = usual_material(thing)});
}

static void doom(field *rocks, const thing_state *thing, vec3 at, int32_t ship)
{
    thing_notes *notes = notes_of(rocks, thing);
    piece_frame frame = frame_of_thing(rocks, thing);

    if (notes->is_doomed)
        return;

    notes->is_doomed = true;
    notes->weak_spot = point_into_frame(&frame, at);
    notes->culprit = ship;
}

static scree_status shatter(field *rocks, thing_state *thing, scree_error *error)
{
    const thing_notes *notes = notes_of(rocks, thing);

    read_motion(rocks, thing);
    announce(rocks, EVENT_SHATTERED, thing, notes->culprit);

    if (is_debris(thing) && thing->radius < SMALLEST_TO_SHATTER)
        return remove_thing(rocks, thing->id, error);

    blow breaking = {
        .kind = BLOW_SHATTER, .target = thing->id, .at = notes->weak_spot, .seed = random_bits(&rocks->dice)};
    blow_outcome outcome;

    TRY(deal_blow(rocks, &breaking, NULL, &outcome, error));
    scatter_pieces(rocks, &outcome, SHARD_SPEED);
    rocks->has_shattered = true;
    rocks->state->counts.fractures++;
    return SCREE_OK;
}

static uint32_t material_struck(const field *rocks, const thing_state *thing, const strike *hit)
{
    vec3 from = plus(hit->at, hit->normal), path = scaled(hit->normal, -2);
    collision_filter rocks_only = {.ignored_layers = ~(1U << LAYER_ROCKS)};
    scree_mesh_data mesh = {0};
    body_hit found;

    if (is_debris(thing) || !simulation_cast_ray(rocks->physics, from, path, &rocks_only, &found, NULL) ||
        found.body != thing->body || scree_mesh_get_data(thing->mesh, &mesh, NULL) != SCREE_OK)
        return usual_material(thing);

    return mesh.materials[found.part];
}

static void announce_strike(field *rocks, const thing_state *thing, const strike *hit)
{
    body_info body = {0};

    body_get_info(rocks->physics, thing->body, &body);
    add_event(&rocks->state->events, &(game_event){.kind = EVENT_CARVED,
                                                   .ship = hit->ship,
                                                   .other = NO_SHIP,
                                                   .at = hit->at,
                                                   .direction = hit->normal,
                                                   .velocity = velocity_at(&body, hit->at),
                                                   .amount = hit->radius,
                                                   .material = material_struck(rocks, thing, hit)});
}

static scree_status carve(field *rocks, const thing_state *thing, const strike *hit, double *ore,
                          scree_error *error)
{
    piece_frame frame = frame_of_thing(rocks, thing);
    blow digging = {.kind = BLOW_CARVE,
                    .target = thing->id,
                    .at = point_into_frame(&frame, hit->at),
                    .to = point_into_frame(&frame, plus(hit->at, scaled(hit->direction, hit->depth))),
                    .radius = hit->radius};
    blow_outcome outcome;

    TRY(deal_blow(rocks, &digging, NULL, &outcome, error));
    rocks->state->counts.carves += outcome.has_changed || outcome.has_ended;

    if (ore)
        *ore = outcome.ore;

    for (uint32_t i = 0; i < outcome.new_count; i++) {
        thing_state *piece = find_thing(rocks, outcome.first_new + i),
                    *parent = find_thing(rocks, hit->target);

        if (piece && parent)
            ease_apart(rocks, piece, parent);

        if (piece)
            announce(rocks, EVENT_CUT_LOOSE, piece, hit->ship);
    }

    return SCREE_OK;
}

static scree_status check_strike(const strike *hit, scree_error *error)
{
    if (!vec3_is_finite(hit->at) || !vec3_is_finite(hit->normal) || !vec3_is_finite(hit->direction))
        return FAIL(error, SCREE_INVALID_ARGUMENT, "a strike's place or direction is not finite");

    if (hit->radius != 0 && !(hit->radius >= NARROWEST_CARVE && hit->radius <= WIDEST_CARVE))
        return FAIL(error, SCREE_INVALID_ARGUMENT, "a strike cannot dig a crater of radius %g", hit->radius);

    if (!(hit->depth >= 0 && hit->depth < LONGEST_CARVE && hit->damage >= 0 && hit->impulse >= 0))
        return FAIL(error, SCREE_INVALID_ARGUMENT, "a strike's depth, damage or impulse is out of range");

    return SCREE_OK;
}

scree_status field_strike(field *rocks, const strike *hit, double *ore, scree_error *error)
{
    thing_state *thing = find_thing(rocks, hit->target);

    if (ore)
        *ore = 0;

    TRY(check_strike(hit, error));

    if (!thing)
        return SCREE_OK;

    thing_notes *notes = notes_of(rocks, thing);
    double impulse = lesser(hit->impulse, MOST_KNOCK * thing->mass);

    TRY(body_add_impulse(rocks->physics, thing->body, scaled(hit->direction, impulse), &hit->at, error));
    read_motion(rocks, thing);
    notes->damage += hit->damage;

    if (hit->radius > 0)
        announce_strike(rocks, thing, hit);

    if (thing->kind != THING_STATION && notes->damage >= toughness_of(thing)) {
        doom(rocks, thing, hit->at, hit->ship);
        return rocks->has_shattered ? SCREE_OK : shatter(rocks, thing, error);
    }

    return hit->radius > 0 && !is_debris(thing) ? carve(rocks, thing, hit, ore, error) : SCREE_OK;
}

scree_status field_wreck(field *rocks, const ship_state *ship, vec3 from, scree_error *error)
{
    piece_frame frame = {.at = ship->at, .velocity = ship->velocity, .spin = ship->spin};
    blow_outcome outcome;

    TRY(check_piece_frame(&frame, error));

    blow breaking = {.kind = BLOW_WRECK,
                     .at = point_into_frame(&frame, from),
                     .seed = random_bits(&rocks->dice),
                     .owner = ship->faction};

    TRY(deal_blow(rocks, &breaking, &frame, &outcome, error));
    scatter_pieces(rocks, &outcome, WRECK_SPEED);
    rocks->state->counts.fractures++;
    return SCREE_OK;
}

/* NULL for a ship's. */
static const thing_state *thing_of_body(const field *rocks, body_id id)
{
    body_info body;

    if (!body_get_info(rocks->physics, id, &body) || body.filter.layer == LAYER_SHIPS)
        return NULL;

    const thing_state *thing = find_thing(rocks, (thing_id)body.tag);
    return thing && thing->body == id ? thing : NULL;
}

/* `normal` points out of the thing. A rock that hits the station hard leaves a strike in `dent`. */
static void take_collision(field *rocks, const thing_state *thing, const thing_state *other, vec3 normal,
                           const contact_event *contact, strike *dent)
{
    if (thing->kind != THING_STATION) {
        if (contact->impulse >= SHATTERING_JOLT * thing->mass && !notes_of(rocks, thing)->is_grit)
            doom(rocks, thing, contact->point, NO_SHIP);

        return;
    }

    double radius = other ? lesser(DENT_SHARE * other->radius, LARGEST_DENT) : 0;

    if (contact->approach_speed >= DENTING_SPEED && radius > dent->radius && other &&
        !notes_of(rocks, other)->is_grit)
        *dent = (strike){thing->id,          contact->point,   normal,
                         scaled(normal, -1), .radius = radius, .ship = NO_SHIP};
}

scree_status break_what_collided(field *rocks, scree_error *error)
{
    strike dent = {0};
    uint32_t cursor = 0;

    for (contact_event contact; simulation_next_contact(rocks->physics, &cursor, &contact);) {
        const thing_state *a = thing_of_body(rocks, contact.a), *b = thing_of_body(rocks, contact.b);

        if (a)
            take_collision(rocks, a, b, contact.normal, &contact, &dent);

        if (b)
            take_collision(rocks, b, a, scaled(contact.normal, -1), &contact, &dent);
    }

    if (dent.target)
        TRY(field_strike(rocks, &dent, NULL, error));

    for (uint32_t i = 0; i < rocks->things.count && !rocks->has_shattered; i++)
        if (rocks->notes.items[i].is_doomed)
            return shatter(rocks, &rocks->things.items[i], error);

    return SCREE_OK;
}
