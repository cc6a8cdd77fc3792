/* Digging for ore between fights. A bot sees veins as a player does: on the side of a rock that faces it. */

#include "rules/bots/conduct.h"

#include "rules/bots/probes.h"
#include "rules/bots/spending.h"
#include "rules/terms/materials.h"

/* The cosine of the most that a face may be turned from the ship, for a bolt to dig there. */
#define SQUARE_ON 0.5

/* The ore that shows on a rock, in that rock's frame. */
typedef struct outcrop {
    double area;
    vec3 nearest; /* of its faces, to a given point */
} outcrop;

static vec3 in_frame_of(const thing_state *rock, vec3 place)
{
    return widen(unrotatedf(rock->at.rotation, narrow(minus(place, rock->at.position))));
}

static outcrop survey(const thing_state *rock, vec3 eye, vec3 near)
{
    outcrop found = {0};
    double least = INFINITY;
    scree_mesh_data mesh;

    if (scree_mesh_get_data(rock->mesh, &mesh, NULL) != SCREE_OK)
        return found;

    const vec3f *points = (const vec3f *)mesh.positions;

    for (size_t i = 0; i < mesh.triangle_count; i++) {
        if (mesh.materials[i] != MATERIAL_ORE)
            continue;

        const uint32_t *corners = mesh.indices + 3 * i;
        vec3 a = widen(points[corners[0]]), b = widen(points[corners[1]]), c = widen(points[corners[2]]);
        vec3 face = scaled(cross(minus(b, a), minus(c, a)), 0.5);
        vec3 middle = plus(mesh.origin, scaled(plus(plus(a, b), c), 1.0 / 3));

        if (dot(unit(face), unit(minus(eye, middle))) < SQUARE_ON)
            continue;

        found.area += length_of(face);

        if (length_of(minus(middle, near)) < least) {
            least = length_of(minus(middle, near));
            found.nearest = middle;
        }
    }

    return found;
}

static bool is_in_sight(const pilot *self, const thing_state *rock, vec3 own_point)
{
    vec3 place = placed_point(&rock->at, narrow(own_point));
    obstacle first;

    return !find_obstacle(self->state,
                          &(sweep){.from = self->own->at.position, .path = offset_to(self, place)}, &first) ||
           length_of(minus(first.point, place)) < BOLT_CRATER_RADIUS;
}

/* Finds the near rock that shows the most ore. */
static void prospect(pilot *self)
{
    double most = BOT_LEAST_OUTCROP;

    for (uint32_t i = 0; i < self->state->thing_count; i++) {
        const thing_state *rock = &self->state->things[i];

        if (rock->kind != THING_ASTEROID ||
            length_of(offset_to(self, rock->center)) > rock->radius + BOT_PROSPECTING_DISTANCE)
            continue;

        vec3 eye = in_frame_of(rock, self->own->at.position);
        outcrop seen = survey(rock, eye, eye);

        if (seen.area > most && is_in_sight(self, rock, seen.nearest)) {
            most = seen.area;
            self->claim = (mining_claim){rock->id, seen.nearest, self->now + BOT_MINING_SECONDS};
        }
    }
}

/* Moves the aim to the nearest ore that is left. False if there is none to be hit. */
static bool follow_vein(pilot *self, const thing_state *rock)
{
    outcrop seen = survey(rock, in_frame_of(rock, self->own->at.position), self->claim.spot);

    self->claim.spot = seen.nearest;
    return seen.area > 0 && is_in_sight(self, rock, seen.nearest);
}

static bool is_free_to_mine(const pilot *self)
{
    return !self->is_retreating && !self->is_cloaking && !self->sling_stone && has_energy_to_spare(self) &&
           !(senses_foe(self) && self->foe.distance < BOT_MINING_PEACE);
}

static bool is_time_to_mine(const pilot *self)
{
    side team = side_of(self->own->faction);

    if (self->state->sides[team].ore < ore_reserve(self->state, team))
        return self->now >= self->last_mined + BOT_NEEDY_MINING_PAUSE;

    return self->now >= self->last_mined + BOT_MINING_PAUSE &&
           wanted_upgrade(self->state, team) != UPGRADE_COUNT;
}

outcome pick_vein(pilot *self)
{
    if (!self->claim.rock && self->is_glancing && self->now >= self->next_prospect && is_free_to_mine(self) &&
        is_time_to_mine(self)) {
        self->next_prospect = self->now + BOT_PROSPECTING_PAUSE;
        prospect(self);
    }

    if (!self->claim.rock)
        return OUTCOME_FAILURE;

    const thing_state *rock = find_thing_in(self->state, self->claim.rock);

    if (!rock || !is_free_to_mine(self) || self->now >= self->claim.ends ||
        (self->is_glancing && !follow_vein(self, rock))) {
        self->claim = (mining_claim){0};
        return OUTCOME_FAILURE;
    }

    self->last_mined = self->now;
    return OUTCOME_SUCCESS;
}

outcome dig_vein(pilot *self)
{
    const thing_state *rock = find_thing_in(self->state, self->claim.rock);
    vec3 place = placed_point(&rock->at, narrow(self->claim.spot));
    vec3 velocity = plus(rock->velocity, cross(rock->spin, minus(place, rock->center)));
    vec3 offset = offset_to(self, place);
    double closing = lesser((length_of(offset) - BOT_MINING_RANGE) / BOT_RANGE_SLACK, 1);
    bool has_beam = self->own->faction == FACTION_DELVER;

    self->will.velocity = plus(velocity, scaled(unit(offset), closing * self->skill->speed));
    self->will.facing = has_beam ? unit(offset) : lead_towards(self, place, velocity, BOLT_SPEED);

    if (is_on_aim(self) && length_of(offset) < BOT_ABILITY_REACH * BEAM_RANGE)
        self->will.buttons |= has_beam ? BUTTON_ABILITY : BUTTON_FIRE;

    return OUTCOME_RUNNING;
}
