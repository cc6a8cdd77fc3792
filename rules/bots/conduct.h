/* The words that a pilot's tree is written in. A condition changes nothing, and an action adds to the will.
 */

#ifndef RULES_BOTS_CONDUCT_H
#define RULES_BOTS_CONDUCT_H

#include "rules/bots/mind.h"

/* senses.c */

/* Before the tree: brings what it believes of its foe and of itself up to date. */
void perceive(pilot *self, const uint32_t *crowding);

bool must_retreat(const pilot *self);
bool senses_foe(const pilot *self);
bool has_lost_foe(const pilot *self);
bool is_foe_in_range(const pilot *self);
bool is_foe_near(const pilot *self);
bool is_foe_in_the_open(const pilot *self);
bool is_foe_behind_thin_rock(const pilot *self);

/* manoeuvres.c */

outcome take_cover(pilot *self);
outcome circle_foe(pilot *self);
outcome hold_line_to_foe(pilot *self);
outcome close_in(pilot *self);
outcome search_where_last_seen(pilot *self);
outcome patrol(pilot *self);

bool is_running_away(const pilot *self);

/* gunnery.c */

bool has_energy_to_spare(const pilot *self);

outcome lead_foe(pilot *self);
outcome aim_through_rock(pilot *self);
outcome fire_in_bursts(pilot *self);
outcome look_ahead(pilot *self);

/* Where to point for a shot of this speed to meet something. Straight at it, if none can. */
vec3 lead_towards(const pilot *self, vec3 place, vec3 velocity, double speed);

/* Turns to a point of its foe's course, as well as its aim allows. */
void aim_at_foe(pilot *self, double shot_speed);

/* Whether the nose has come round to the will's facing. */
bool is_on_aim(const pilot *self);

/* abilities.c */

outcome use_ability(pilot *self);

/* mining.c */

outcome pick_vein(pilot *self);
outcome dig_vein(pilot *self);

/* slinging.c */

outcome pick_stone(pilot *self);
outcome hook_stone(pilot *self);
outcome sling_stone_at_foe(pilot *self);

#endif
