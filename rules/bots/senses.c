/* What a bot knows. It sees the ships that its side's sensors show, as a player does, and no others. */

#include "rules/bots/conduct.h"

#include "rules/bots/probes.h"

static bool is_sensed_enemy(const pilot *self, const ship_state *other)
{
    side own_side = side_of(self->own->faction);

    return is_sensed_by(other, own_side) && side_of(other->faction) != own_side;
}

/* The distance to an enemy, as far as the choice of a foe goes. */
static double reluctance(const pilot *self, int32_t ship, const uint32_t *crowding)
{
    const ship_state *enemy = &self->state->ships[ship];
    bool is_own_foe = ship == self->foe.ship;

    return length_of(offset_to(self, enemy->at.position)) +
           BOT_CROWD_DISLIKE * (crowding[ship] - is_own_foe) + (enemy->shelter > 0 ? BOT_CROWD_DISLIKE : 0) -
           (is_own_foe ? BOT_LOYALTY : 0) - (ship == self->attacker ? BOT_GRUDGE : 0);
}

/* It gives up the search for a cloaked foe only for one who is at hand. */
static void choose_foe(pilot *self, const uint32_t *crowding)
{
    double least = has_lost_foe(self) ? BOT_DISTRACTION : INFINITY;
    int32_t chosen = self->foe.ship;

    for (int32_t ship = 0; ship < MOST_SHIPS; ship++) {
        if (is_sensed_enemy(self, &self->state->ships[ship]) && reluctance(self, ship, crowding) < least) {
            least = reluctance(self, ship, crowding);
            chosen = ship;
        }
    }

    if (chosen != self->foe.ship)
        self->foe =
            (foe_contact){.ship = chosen, .is_sensed = true, .velocity = self->state->ships[chosen].velocity};
}

static void track_foe(pilot *self)
{
    foe_contact *foe = &self->foe;
    const ship_state *enemy = &self->state->ships[foe->ship];

    foe->is_sensed = is_sensed_enemy(self, enemy);
    foe->known_for = foe->is_sensed ? foe->known_for + TICK_SECONDS : 0;
    foe->lost_for = foe->is_sensed ? 0 : foe->lost_for + TICK_SECONDS;
    foe->hidden_for = foe->is_hidden ? foe->hidden_for + TICK_SECONDS : 0;

    if (foe->is_sensed) {
        foe->at = enemy->at.position;
        foe->velocity = mix(foe->velocity, enemy->velocity, TICK_SECONDS / self->skill->reaction);
    }

    foe->distance = length_of(offset_to(self, foe->at));

    if (!enemy->is_alive || foe->lost_for > BOT_SEARCH_SECONDS)
        *foe = (foe_contact){.ship = NO_SHIP};
}

static void look_for_cover(pilot *self)
{
    foe_contact *foe = &self->foe;
    vec3 offset = offset_to(self, foe->at);
    obstacle front, back;

    foe->is_hidden =
        is_foe_in_range(self) &&
        find_obstacle(self->state, &(sweep){.from = self->own->at.position, .path = offset}, &front);

    if (!foe->is_hidden)
        return;

    bool has_back = find_obstacle(self->state, &(sweep){.from = foe->at, .path = scaled(offset, -1)}, &back);

    foe->cover_at = front.point;
    foe->cover_depth = has_back ? length_of(minus(back.point, front.point)) : 0;
    foe->is_cover_stone = front.thing->kind != THING_STATION;
}

static void feel_hits(pilot *self)
{
    const event_list *events = &self->state->events;

    for (const game_event *event = events->items; event < events->items + events->count; event++)
        if (event->kind == EVENT_SHIP_HIT && event->ship == self->ship)
            self->attacker = event->other;
}

/* A retreat ends when the ship has recovered or its time is up, and the next must wait: so no fight stalls.
 */
static void weigh_retreat(pilot *self)
{
    const ship_state *own = self->own;

    if (self->is_retreating) {
        bool has_recovered =
            own->shield > self->skill->flees_at + BOT_RECOVERY && own->energy > BOT_DRAINED + BOT_RECOVERY;

        self->is_retreating = !has_recovered && self->now < self->retreat_ends;
        self->next_retreat = self->now + BOT_STAND_SECONDS;
    } else if (self->now >= self->next_retreat &&
               (own->shield <= self->skill->flees_at || own->energy < BOT_DRAINED)) {
        self->is_retreating = true;
        self->retreat_ends = self->now + BOT_RETREAT_SECONDS;
        self->is_glancing = true;
    }
}

void perceive(pilot *self, const uint32_t *crowding)
{
    feel_hits(self);
    weigh_retreat(self);

    if (self->is_glancing)
        choose_foe(self, crowding);

    if (self->foe.ship != NO_SHIP)
        track_foe(self);

    if (self->is_glancing)
        look_for_cover(self);
}

bool must_retreat(const pilot *self)
{
    return self->is_retreating && self->foe.ship != NO_SHIP;
}

bool senses_foe(const pilot *self)
{
    return self->foe.is_sensed;
}

bool has_lost_foe(const pilot *self)
{
    return self->foe.ship != NO_SHIP && !self->foe.is_sensed;
}

bool is_foe_in_range(const pilot *self)
{
    return senses_foe(self) && self->foe.distance < BOT_GUN_RANGE;
}

bool is_foe_near(const pilot *self)
{
    return senses_foe(self) && self->foe.distance < BOT_FIGHT_DISTANCE;
}

bool is_foe_in_the_open(const pilot *self)
{
    return !self->foe.is_hidden;
}

/* What has not given way in good time is not thin. */
bool is_foe_behind_thin_rock(const pilot *self)
{
    const foe_contact *foe = &self->foe;

    return foe->is_hidden && foe->cover_depth < BOT_THIN_ROCK && foe->hidden_for < BOT_DIG_SECONDS;
}
