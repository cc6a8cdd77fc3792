/* Where a bot flies. None of these is ever finished: the tree turns to another when things change. */

#include "rules/bots/conduct.h"

static vec3 within_bounds(vec3 place)
{
    return length_of(place) > BOT_BOUNDS ? scaled(unit(place), BOT_BOUNDS) : place;
}

static outcome fly_to(pilot *self, vec3 place, double speed)
{
    self->path.goal = place;
    self->will.has_goal = true;
    self->will.speed = speed;
    return OUTCOME_RUNNING;
}

/* Behind the rock that is quickest to reach without passing the foe. With none, just away. */
static vec3 find_refuge(const pilot *self)
{
    const match_state *state = self->state;
    vec3 away = scaled(unit(offset_to(self, self->foe.at)), -1);
    vec3 best = within_bounds(plus(self->own->at.position, scaled(away, BOT_FLIGHT)));
    double least = BOT_FLIGHT;

    for (uint32_t i = 0; i < state->thing_count; i++) {
        const thing_state *rock = &state->things[i];

        if (rock->radius < BOT_SHELTERING_ROCK)
            continue;

        vec3 lee = unit(minus(rock->center, self->foe.at));
        vec3 place = plus(rock->center, scaled(lee, rock->radius + self->own->radius + BOT_BERTH));
        double too_close = greater(BOT_FIGHT_DISTANCE - length_of(minus(place, self->foe.at)), 0);
        vec3 way = offset_to(self, place);
        double cost = length_of(way) + too_close + greater(-dot(way, away), 0);

        if (cost < least && length_of(place) < FIELD_RADIUS) {
            least = cost;
            best = place;
        }
    }

    return best;
}

outcome take_cover(pilot *self)
{
    if (self->is_glancing)
        self->refuge = find_refuge(self);

    return fly_to(self, self->refuge, self->skill->speed * BOT_HASTE);
}

/* Once there, it turns to face whoever follows. */
bool is_running_away(const pilot *self)
{
    return must_retreat(self) &&
           (self->is_cloaking || length_of(offset_to(self, self->refuge)) > BOT_ARRIVAL);
}

/* Every few seconds it takes another way round and another range, which spoils a steady lead. */
static void jink(pilot *self)
{
    bool can_burst = self->own->faction == FACTION_BASTION && self->own->ability_wait == 0 &&
                     self->now >= self->next_ability;

    self->circling_axis = unit(plus(self->circling_axis, scaled(random_bearing(&self->random), 2)));
    self->circling_range =
        can_burst ? BURST_RADIUS / 2 : self->skill->range * random_between(&self->random, 0.6, 1.3);
    self->next_jink = in_about(self, BOT_JINK_REACTIONS * self->skill->reaction + BOT_JINK_SECONDS);
}

outcome circle_foe(pilot *self)
{
    if (self->now >= self->next_jink)
        jink(self);

    vec3 here = self->own->at.position, towards = unit(offset_to(self, self->foe.at));
    vec3 around = unit(cross(self->circling_axis, towards));
    double range = self->is_cloaking ? 0 : self->circling_range;
    double closing = (self->foe.distance - range) / BOT_RANGE_SLACK;
    vec3 homeward = scaled(minus(within_bounds(here), here), 1 / BOT_RANGE_SLACK);
    vec3 direction = unit(plus(plus(around, homeward), scaled(towards, closing)));

    self->will.velocity =
        plus(scaled(direction, self->skill->speed), scaled(self->foe.velocity, BOT_FOLLOWING));
    return OUTCOME_RUNNING;
}

/* Bolts bore a hole only if they follow each other. */
outcome hold_line_to_foe(pilot *self)
{
    self->will.velocity = scaled(unit(offset_to(self, self->foe.cover_at)), BOT_CRAWL / 2);
    return OUTCOME_RUNNING;
}

outcome close_in(pilot *self)
{
    return fly_to(self, self->foe.at, self->skill->speed * BOT_HASTE);
}

/* From one place to another, at a radius from a centre. */
static outcome roam_around(pilot *self, vec3 center, double radius)
{
    bool has_arrived =
        length_of(offset_to(self, plus(center, scaled(self->roaming_offset, radius)))) < BOT_ARRIVAL;

    if (has_arrived || self->now >= self->next_roam) {
        self->roaming_offset = random_bearing(&self->random);
        self->next_roam = in_about(self, BOT_ROAM_SECONDS);
    }

    return fly_to(self, plus(center, scaled(self->roaming_offset, radius)), self->skill->speed);
}

/* To the very place first, and then around it. */
outcome search_where_last_seen(pilot *self)
{
    if (self->foe.lost_for <= TICK_SECONDS) {
        self->roaming_offset = (vec3){0};
        self->next_roam = self->now + BOT_SEARCH_SECONDS;
    }

    return roam_around(self, self->foe.at, BOT_SEARCH_RADIUS);
}

outcome patrol(pilot *self)
{
    return roam_around(self, (vec3){0}, BOT_BOUNDS / 2);
}
