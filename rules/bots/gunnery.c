/* Aiming and firing. A bot leads its foe exactly, by what it believes of him; it misses because that belief
   lags, and because its aim wanders smoothly, as a hand does. */

#include "rules/bots/conduct.h"

#include "rules/terms/aiming.h"

bool has_energy_to_spare(const pilot *self)
{
    return self->own->energy > BOT_SPARE_ENERGY;
}

vec3 lead_towards(const pilot *self, vec3 place, vec3 velocity, double speed)
{
    vec3 offset = offset_to(self, place), drift = minus(velocity, self->own->velocity);

    return unit(plus(offset, scaled(drift, greater(seconds_to_meet(offset, drift, speed), 0))));
}

void aim_at_foe(pilot *self, double shot_speed)
{
    self->will.facing =
        unit(plus(lead_towards(self, self->foe.at, self->foe.velocity, shot_speed), self->aim_error));
}

bool is_on_aim(const pilot *self)
{
    return length_of(minus(heading_of(self->own), self->will.facing)) < BOT_AIM_TOLERANCE;
}

static void let_aim_wander(pilot *self)
{
    if (self->now >= self->next_aim_drift) {
        self->aim_drift = scaled(random_bearing(&self->random), self->skill->aim_error);
        self->next_aim_drift = in_about(self, 2 * BOT_WANDER_SECONDS);
    }

    self->aim_error = mix(self->aim_error, self->aim_drift, TICK_SECONDS / BOT_WANDER_SECONDS);
}

outcome lead_foe(pilot *self)
{
    let_aim_wander(self);
    aim_at_foe(self, BOLT_SPEED);
    return OUTCOME_SUCCESS;
}

/* Rock is an easy mark, so this aim is steady. */
outcome aim_through_rock(pilot *self)
{
    self->will.facing = lead_towards(self, self->foe.at, self->foe.velocity, BOLT_SPEED);
    return OUTCOME_SUCCESS;
}

static bool may_fire(const pilot *self)
{
    return self->foe.known_for >= self->skill->reaction && is_on_aim(self) && !self->is_cloaking &&
           self->state->ships[self->foe.ship].shelter == 0;
}

outcome fire_in_bursts(pilot *self)
{
    /* It comes out of its cloak firing, for as long as the ambush lasts. */
    if (self->is_cloaking) {
        self->burst_ends = self->now + AMBUSH_SECONDS;
        self->next_burst = self->burst_ends + self->skill->gun_rest;
    }

    if (!may_fire(self))
        return OUTCOME_RUNNING;

    if (self->now >= self->next_burst) {
        self->burst_ends = in_about(self, BOT_BURST_SECONDS);
        self->next_burst = self->burst_ends + self->skill->gun_rest;
    }

    if (self->now < self->burst_ends)
        self->will.buttons |= BUTTON_FIRE;

    return OUTCOME_RUNNING;
}

outcome look_ahead(pilot *self)
{
    self->will.facing = (vec3){0};
    return OUTCOME_RUNNING;
}
