/* One bot's mind: what it believes, what it has in hand, and what it means to do this tick. */

#ifndef RULES_BOTS_MIND_H
#define RULES_BOTS_MIND_H

#include "core/random.h"
#include "rules/bots/course.h"
#include "rules/bots/navigator.h"
#include "rules/bots/tree.h"

/* What a difficulty comes to. */
typedef struct talent {
    double reaction;    /* seconds to fire on a new foe, and to notice that he has changed course */
    double aim_error;   /* radians by which its aim wanders, at most */
    double agility;     /* the share of its ship's turn that it uses */
    double gun_rest;    /* seconds between bursts */
    double speed;       /* in a fight */
    double range;       /* that it fights at */
    double flees_at;    /* shield */
    double trick_pause; /* seconds between uses of its ability; the hook rests longer */
} talent;

/* The enemy that it is after, as it believes him to be. */
typedef struct foe_contact {
    int32_t ship; /* or NO_SHIP */
    bool is_sensed;
    vec3 at, velocity;
    double distance;
    double known_for, lost_for, hidden_for; /* seconds */

    bool is_hidden;      /* by a thing */
    vec3 cover_at;       /* where a shot at him would strike it */
    double cover_depth;  /* from there to where the last thing before him ends */
    bool is_cover_stone; /* and not the station */
} foe_contact;

typedef struct intent {
    bool has_goal; /* it flies to its course's goal at `speed`, and else at `velocity` */
    double speed;
    vec3 velocity;
    vec3 facing; /* zero to look where it goes */
    uint8_t buttons;
} intent;

typedef struct mining_claim {
    thing_id rock; /* 0 for none */
    vec3 spot;     /* in the rock's frame */
    double ends;
} mining_claim;

struct pilot {
    int32_t ship;
    const talent *skill;
    random_stream random;

    /* This tick's. Whatever needs casts or a pass over the field waits for a glance, every few ticks. */
    const match_state *state;
    const ship_state *own;
    double now; /* seconds */
    bool is_glancing;
    intent will;

    foe_contact foe;
    int32_t attacker; /* who last hit it, or NO_SHIP */
    course path;
    navigator helm;

    bool is_retreating;
    double retreat_ends, next_retreat; /* these and their like are times, as `now` is */
    vec3 refuge;

    vec3 roaming_offset, circling_axis;
    double next_roam, next_jink, circling_range;

    vec3 aim_error, aim_drift;
    double next_aim_drift, burst_ends, next_burst;

    bool is_cloaking;
    double last_cloak, next_ability, beam_ends;

    thing_id sling_stone; /* 0 for none */
    double sling_ends, next_sling;

    mining_claim claim;
    double last_mined, next_prospect;
};

/* Of length 1, and as likely to point one way as another. */
static inline vec3 random_bearing(random_stream *random)
{
    double height = random_between(random, -1, 1);
    scree_vec2 around = unit_vector(random_between(random, 0, 1));
    double width = sqrt(1 - height * height);

    return (vec3){around.x * width, height, around.y * width};
}

/* A time that lies about so many seconds ahead, so that no two bots keep step. */
static inline double in_about(pilot *self, double seconds)
{
    return self->now + seconds * random_between(&self->random, 0.6, 1.4);
}

static inline vec3 offset_to(const pilot *self, vec3 place)
{
    return minus(place, self->own->at.position);
}

#endif
