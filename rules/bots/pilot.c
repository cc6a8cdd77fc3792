/* How a bot behaves: it perceives, its tree decides, and the navigator carries that out. */

#include "rules/bots/pilot.h"

#include "rules/bots/conduct.h"

/* clang-format off */
static const behaviour *const whole_pilot = FALLBACK(
    SEQUENCE(DO(pick_vein), DO(dig_vein)),
    SEQUENCE(DO(pick_stone), DO(hook_stone), DO(sling_stone_at_foe)),
    PARALLEL(
        /* The engines */
        FALLBACK(
            SEQUENCE(WHEN(must_retreat), DO(take_cover)),
            SEQUENCE(WHEN(is_foe_near), FALLBACK(
                SEQUENCE(WHEN(is_foe_in_the_open), DO(circle_foe)),
                SEQUENCE(WHEN(is_foe_behind_thin_rock), WHEN(has_energy_to_spare), DO(hold_line_to_foe)))),
            SEQUENCE(WHEN(senses_foe), DO(close_in)),
            SEQUENCE(WHEN(has_lost_foe), DO(search_where_last_seen)),
            DO(patrol)),

        /* The guns */
        FALLBACK(
            SEQUENCE(WHEN(is_running_away), DO(look_ahead)),
            SEQUENCE(WHEN(is_foe_in_range), FALLBACK(
                SEQUENCE(WHEN(is_foe_in_the_open), DO(lead_foe), DO(fire_in_bursts)),
                SEQUENCE(WHEN(has_energy_to_spare), DO(aim_through_rock), DO(fire_in_bursts)))),
            DO(look_ahead)),

        DO(use_ability)));
/* clang-format on */

pilot new_pilot(int32_t ship, difficulty skill, uint64_t seed)
{
    static const talent talents[DIFFICULTY_COUNT] = {{EASY_TALENT}, {NORMAL_TALENT}, {HARD_TALENT}};

    return (pilot){.ship = ship,
                   .skill = &talents[skill],
                   .random = {seed},
                   .foe = {.ship = NO_SHIP},
                   .attacker = NO_SHIP};
}

/* A new ship starts with a clear head. */
static void forget_all(pilot *self)
{
    *self = (pilot){.ship = self->ship,
                    .skill = self->skill,
                    .random = self->random,
                    .last_mined = self->last_mined,
                    .foe = {.ship = NO_SHIP},
                    .attacker = NO_SHIP};
}

static vec3 wanted_velocity(pilot *self)
{
    if (!self->will.has_goal) {
        self->path = (course){0};
        return self->will.velocity;
    }

    if (self->is_glancing)
        course_review(&self->path, self->state, self->own);

    return course_follow(&self->path, self->own, self->will.speed);
}

static ship_controls carry_out_will(pilot *self)
{
    vec3 wanted = wanted_velocity(self), facing = self->will.facing;

    if (self->is_glancing)
        navigator_look(&self->helm, self->state, self->own, wanted);

    if (dot(facing, facing) == 0)
        facing = length_of(wanted) > BOT_CRAWL / 2 ? unit(wanted) : heading_of(self->own);

    vec3 safe = navigator_avoid(&self->helm, self->state, self->own, wanted, is_on_route(&self->path));
    ship_controls controls = navigator_steer(&self->helm, self->own, safe, facing, self->skill->agility);

    controls.buttons = self->will.buttons;
    return controls;
}

ship_controls pilot_fly(pilot *self, const match_state *state, const uint32_t *crowding)
{
    if (!state->ships[self->ship].is_alive) {
        forget_all(self);
        return (ship_controls){0};
    }

    bool is_new = self->own == NULL;

    self->state = state;
    self->own = &state->ships[self->ship];
    self->now = state->tick * TICK_SECONDS;
    self->is_glancing = is_new || (state->tick + (uint32_t)self->ship) % BOT_GLANCE_TICKS == 0;
    self->will = (intent){0};

    if (is_new)
        self->next_sling = in_about(self, BOT_SLING_PAUSES * self->skill->trick_pause);

    perceive(self, crowding);
    behave(whole_pilot, self);
    return carry_out_will(self);
}
