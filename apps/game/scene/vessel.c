/* Near the camera a ship has flames. From afar its trails matter more, and widen so that it can be found. */

#include "game/scene/vessel.h"

#include "core/error.h"

#define THRUST_LAG 0.12
#define ABILITY_LAG 0.15
#define IDLE_FLAME 0.12
#define PLUME_NOZZLE_RADIUS 0.3 /* of emit_plume, at a scale of 1 */
#define FLAMES_WITHIN 220.0

#define TRAIL_SECONDS 1.3
#define TRAIL_NEAR 18.0 /* nearer to the camera a trail is faint, so that a pilot's own hides nothing */
#define TRAIL_FAR 70.0
#define FRIENDLY_CLOAK 0.8 /* a pilot must still make out the ships of their own side */
#define JUST_USED 0.85     /* an ability with more of its pause left has its parts still out */

vessel_conduct conduct_of_ship(const moment *now, const ship_state *ship)
{
    bool uses_ability = ship->has_beam || ship->cloak > 0 || ship->ability_wait > JUST_USED;
    bool is_friend =
        now->ship != NO_SHIP && side_of(now->state->ships[now->ship].faction) == side_of(ship->faction);
    double sideways = fabs(ship->throttle.x) + fabs(ship->throttle.y);

    return (vessel_conduct){.faction = ship->faction,
                            .place = transform_of(ship_placement(now, ship)),
                            .velocity = ship->velocity,
                            .thrust = within_unit(greater(0, -ship->throttle.z) + 0.25 * sideways),
                            .ability = uses_ability,
                            .cloak = within_unit(ship->cloak) * (is_friend ? FRIENDLY_CLOAK : 1)};
}

static double eased(double from, double to, double seconds, double lag)
{
    return to + (from - to) * exp(-seconds / lag);
}

/* Of its flames and lights. */
static double visibility_of(const vessel_conduct *conduct)
{
    return within_unit(1 - conduct->cloak / CLOAK_HIDES_AT);
}

static double flame_of(const vessel_conduct *conduct)
{
    return within_unit(IDLE_FLAME + (1 - IDLE_FLAME) * conduct->thrust) * visibility_of(conduct);
}

scree_status vessel_advance(vessel *seen, const vessel_conduct *conduct, double time, const shipyard *yard,
                            vec3 eye, particle_system *particles, scree_error *error)
{
    const ship_design *design = shipyard_design(yard, conduct->faction);

    if (!seen->is_shown || seen->conduct.faction != conduct->faction)
        *seen = (vessel){.is_shown = true, .conduct = *conduct, .time = time};

    double seconds = greater(0, time - seen->time);
    vessel_conduct last = seen->conduct;

    seen->time = time;
    seen->conduct = *conduct;
    seen->conduct.thrust = eased(last.thrust, conduct->thrust, seconds, THRUST_LAG);
    seen->conduct.ability = eased(last.ability, conduct->ability, seconds, ABILITY_LAG);

    double flame =
        distance_between(conduct->place.position, eye) < FLAMES_WITHIN ? flame_of(&seen->conduct) : 0;

    for (uint32_t i = 0; i < design->nozzle_count; i++) {
        particle_source nozzle = {.at = transform_point(&conduct->place, design->nozzles[i]),
                                  .direction = transform_direction(&conduct->place, ASTERN),
                                  .velocity = conduct->velocity,
                                  .scale = 0.6 * design->nozzle_radius / PLUME_NOZZLE_RADIUS};

        TRY(emit_plume(particles, &seen->plumes[i], &nozzle, glow_of(conduct->faction, 1), flame, error));
        TRY(trail_follow(&seen->trails[i], nozzle.at, seconds, TRAIL_SECONDS, error));
    }

    return SCREE_OK;
}

static double angle_of(const moving_part *part, const vessel *seen)
{
    if (part->drive == DRIVE_TIME)
        return part->angle * seen->time;

    return part->angle * (part->drive == DRIVE_THROTTLE ? seen->conduct.thrust : seen->conduct.ability);
}

static void draw_trails(renderer *painter, const vessel *seen, const ship_design *design, vec3 eye)
{
    const vessel_conduct *conduct = &seen->conduct;
    double distance = distance_between(conduct->place.position, eye);
    double remoteness = within_unit((distance - TRAIL_NEAR) / (TRAIL_FAR - TRAIL_NEAR));
    double brightness = (0.1 + 2.6 * remoteness) * (0.45 + 0.55 * conduct->thrust) * visibility_of(conduct);
    double width = design->nozzle_radius * (0.5 + 0.6 * remoteness) + 0.0012 * distance;

    for (uint32_t i = 0; i < design->nozzle_count && brightness > 0; i++)
        draw_trail(painter, &(trail_desc){seen->trails[i].points, seen->trails[i].point_count, width,
                                          glow_of(conduct->faction, 2 * brightness / design->nozzle_count)});
}

void draw_vessel(renderer *painter, const vessel *seen, uint32_t number, const shipyard *yard,
                 const material_set *materials, vec3 eye)
{
    const vessel_conduct *conduct = &seen->conduct;
    const ship_design *design = shipyard_design(yard, conduct->faction);
    draw_style style = {.parent = &conduct->place, .cloak = (float)conduct->cloak, .cloak_group = number};

    draw_mesh(painter, design->mesh, materials, &style);

    for (const moving_part *part = design->parts; part < design->parts + design->part_count; part++) {
        transform hinge = {.parent = &conduct->place,
                           .position = part->pivot,
                           .anchor = part->pivot,
                           .rotation = versor_about(part->axis, angle_of(part, seen))};

        style.parent = &hinge;
        draw_mesh(painter, part->mesh, materials, &style);
    }

    draw_trails(painter, seen, design, eye);
}
