/* When each faction's ability is worth its energy. */

#include "rules/bots/conduct.h"

#include "rules/bots/probes.h"

static bool is_ready(const pilot *self, double energy)
{
    return self->now >= self->next_ability && self->own->ability_wait == 0 &&
           self->own->energy >= energy + BOT_DRAINED;
}

static void press_ability(pilot *self)
{
    self->will.buttons |= BUTTON_ABILITY;
    self->next_ability = in_about(self, self->skill->trick_pause);
}

static bool has_reacted_to_foe(const pilot *self)
{
    return is_foe_in_range(self) && !is_running_away(self) && self->foe.known_for >= self->skill->reaction;
}

/* To slip away, or to cross the last stretch to a foe unseen. */
static bool wants_cloak(const pilot *self)
{
    double distance = self->foe.distance, energy = self->own->energy;

    if (must_retreat(self))
        return distance < BOT_GUN_RANGE && energy > (self->is_cloaking ? BOT_DRAINED : BOT_SPARE_ENERGY);

    if (self->is_cloaking)
        return senses_foe(self) && distance > BOT_AMBUSH_RANGE && energy > BOT_AMBUSH_ENERGY;

    return is_foe_in_range(self) && distance > BOT_AMBUSH_RANGE && is_ready(self, 0) &&
           energy > BOT_AMBUSH_ENERGY + BOT_STALKING_ENERGY * distance;
}

/* The button is a switch, and the cloak can also drop by itself: so the bot watches which way it fades. */
static void work_cloak(pilot *self)
{
    const ship_state *own = self->own;

    self->is_cloaking = own->cloak == 1 || own->cloak > self->last_cloak;
    self->last_cloak = own->cloak;

    if (wants_cloak(self) != self->is_cloaking && !(own->controls.buttons & BUTTON_ABILITY) &&
        (self->is_cloaking || own->ability_wait == 0))
        press_ability(self);
}

static bool is_about_to_hit(const pilot *self, vec3 place, vec3 velocity, double radius)
{
    vec3 offset = offset_to(self, place), closing = minus(self->own->velocity, velocity);
    vec3 miss = minus(offset, scaled(closing, nearest_share(offset, closing)));

    return length_of(offset) < BURST_RADIUS && length_of(miss) < radius + self->own->radius;
}

static bool is_burst_called_for(const pilot *self)
{
    const match_state *state = self->state;

    for (const shot_state *shot = state->shots; shot < state->shots + state->shot_count; shot++)
        if (shot->kind == SHOT_TORPEDO && side_of(shot->faction) != side_of(self->own->faction) &&
            is_about_to_hit(self, shot->at, shot->velocity, BOT_BERTH))
            return true;

    for (uint32_t i = 0; self->is_glancing && i < state->thing_count; i++) {
        const thing_state *rock = &state->things[i];

        if (rock->radius > BOT_LEAST_STONE && length_of(rock->velocity) > BOT_SLING_SPEED &&
            is_about_to_hit(self, rock->center, rock->velocity, rock->radius))
            return true;
    }

    return senses_foe(self) && !self->foe.is_hidden && self->foe.distance < BOT_ABILITY_REACH * BURST_RADIUS;
}

static void work_burst(pilot *self)
{
    if (is_ready(self, BURST_ENERGY) && is_burst_called_for(self))
        press_ability(self);
}

static bool would_blast_own_side(const pilot *self, vec3 place)
{
    for (const ship_state *ship = self->state->ships; ship < self->state->ships + MOST_SHIPS; ship++)
        if (ship->is_alive && side_of(ship->faction) == side_of(self->own->faction) &&
            length_of(minus(ship->at.position, place)) < BLAST_RADIUS / BOT_ABILITY_REACH)
            return true;

    return false;
}

/* At a foe in the open, or at the asteroid that he hides behind. */
static void work_torpedo(pilot *self)
{
    const foe_contact *foe = &self->foe;

    if (!is_ready(self, TORPEDO_ENERGY) || !has_reacted_to_foe(self) ||
        (foe->is_hidden ? !foe->is_cover_stone : !is_foe_near(self)) ||
        would_blast_own_side(self, foe->is_hidden ? foe->cover_at : foe->at))
        return;

    aim_at_foe(self, TORPEDO_SPEED);

    if (is_on_aim(self))
        press_ability(self);
}

/* At a foe within its reach, and through whatever is between. A beam needs no lead. */
static void work_beam(pilot *self)
{
    const foe_contact *foe = &self->foe;
    double distance = foe->is_hidden ? length_of(offset_to(self, foe->cover_at)) : foe->distance;
    bool is_burning = self->now < self->beam_ends && self->own->energy > 2 * BOT_DRAINED;

    if (!has_reacted_to_foe(self) || distance > BOT_ABILITY_REACH * BEAM_RANGE ||
        !(is_burning || is_ready(self, BOT_SPARE_ENERGY)))
        return;

    self->will.facing =
        unit(plus(unit(offset_to(self, foe->at)), foe->is_hidden ? (vec3){0} : self->aim_error));
    self->will.buttons &= (uint8_t)~BUTTON_FIRE;

    if (!is_on_aim(self))
        return;

    if (!is_burning)
        self->beam_ends = in_about(self, BOT_BEAM_SECONDS);

    press_ability(self);
}

outcome use_ability(pilot *self)
{
    static void (*const by_faction[FACTION_COUNT])(pilot *) = {
        [FACTION_VEIL] = work_cloak,
        [FACTION_BASTION] = work_burst,
        [FACTION_REAVER] = work_torpedo,
        [FACTION_DELVER] = work_beam,
    };

    by_faction[self->own->faction](self);
    return OUTCOME_RUNNING;
}
