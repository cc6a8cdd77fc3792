/* A trick with the hook: catch a light rock, tow it at the foe, and let go. */

#include "rules/bots/conduct.h"

#include "rules/bots/probes.h"

/* The cosine within which a towed rock counts as flying at the foe. */
#define ON_COURSE 0.94

static const thing_state *stone_of(const pilot *self)
{
    return find_thing_in(self->state, self->sling_stone);
}

/* It must lie beside or behind the ship, for a tether only pulls. */
static bool is_good_stone(const pilot *self, const thing_state *rock)
{
    vec3 offset = offset_to(self, rock->center);
    obstacle first;

    return rock->mass > 0 && rock->mass <= TOW_MASS && rock->radius > BOT_LEAST_STONE && rock->fade == 0 &&
           length_of(offset) < BOT_HOOK_DISTANCE && dot(offset, offset_to(self, self->foe.at)) < 0 &&
           find_obstacle(self->state, &(sweep){.from = self->own->at.position, .path = offset}, &first) &&
           first.thing == rock;
}

static outcome let_go(pilot *self)
{
    self->sling_stone = 0;
    self->next_sling = in_about(self, BOT_SLING_PAUSES * self->skill->trick_pause);
    return OUTCOME_FAILURE;
}

outcome pick_stone(pilot *self)
{
    bool is_at_leisure = senses_foe(self) && !self->is_retreating && !self->is_cloaking;

    if (self->sling_stone)
        return is_at_leisure && self->now < self->sling_ends && stone_of(self) ? OUTCOME_SUCCESS
                                                                               : let_go(self);

    if (!self->is_glancing || self->now < self->next_sling || !is_at_leisure || is_foe_near(self) ||
        self->foe.distance > BOT_SLING_DISTANCE || self->path.blocker || self->own->hook.phase != HOOK_STOWED)
        return OUTCOME_FAILURE;

    for (uint32_t i = 0; i < self->state->thing_count; i++) {
        if (is_good_stone(self, &self->state->things[i])) {
            self->sling_stone = self->state->things[i].id;
            self->sling_ends = self->now + BOT_SLING_SECONDS;
            return OUTCOME_SUCCESS;
        }
    }

    return OUTCOME_FAILURE;
}

outcome hook_stone(pilot *self)
{
    const thing_state *stone = stone_of(self);
    const hook_state *hook = &self->own->hook;
    bool was_thrown = self->own->controls.buttons & BUTTON_HOOK;

    if (hook->phase == HOOK_HOLDING)
        return hook->held == stone->id ? OUTCOME_SUCCESS : let_go(self);

    if (was_thrown && hook->phase == HOOK_STOWED)
        return let_go(self);

    self->will.velocity = stone->velocity;
    self->will.facing = lead_towards(self, stone->center, stone->velocity, HOOK_SPEED);

    if (was_thrown || length_of(minus(heading_of(self->own), self->will.facing)) *
                              length_of(offset_to(self, stone->center)) <
                          stone->radius / 4)
        self->will.buttons |= BUTTON_HOOK;

    return OUTCOME_RUNNING;
}

outcome sling_stone_at_foe(pilot *self)
{
    const thing_state *stone = stone_of(self);
    vec3 to_foe = minus(self->foe.at, stone->center);
    bool is_on_course = dot(unit(stone->velocity), unit(to_foe)) > ON_COURSE;

    if (is_on_course &&
        length_of(stone->velocity) > (is_foe_near(self) ? BOT_SLING_SPEED : 1.5 * BOT_SLING_SPEED))
        return let_go(self);

    self->will.velocity = scaled(unit(to_foe), TOP_SPEED);
    self->will.buttons |= BUTTON_HOOK;
    return OUTCOME_RUNNING;
}
