/* The crew of bots: each flies at the nearest enemy that it senses, and leads its shots. */

#include "rules/bots/bots.h"

#include "core/context.h"
#include "core/error.h"
#include "rules/terms/aiming.h"

struct bots {
    bool has_ship[MOST_SHIPS];
};

bots *bots_create(scree_context *context, uint64_t seed, scree_error *error)
{
    (void)seed;
    bots *crew = HEAP_NEW(context->memory, bots);

    error_explain(error, crew ? SCREE_OK : SCREE_OUT_OF_MEMORY);
    return crew;
}

void bots_destroy(bots *crew)
{
    heap_free(crew);
}

void bots_take_ship(bots *crew, int32_t ship, difficulty skill)
{
    (void)skill;
    crew->has_ship[ship] = true;
}

void bots_leave_ship(bots *crew, int32_t ship)
{
    crew->has_ship[ship] = false;
}

static ship_controls attack_nearest(const match_state *state, const ship_state *own)
{
    vec3 offset = scaled(own->at.position, -1), velocity = {0};
    double nearest = INFINITY;

    for (const ship_state *foe = state->ships; foe < state->ships + MOST_SHIPS; foe++) {
        vec3 away = minus(foe->at.position, own->at.position);

        if (side_of(foe->faction) != side_of(own->faction) && is_sensed_by(foe, side_of(own->faction)) &&
            length_of(away) < nearest) {
            nearest = length_of(away);
            offset = away;
            velocity = minus(foe->velocity, own->velocity);
        }
    }

    double seconds = greater(seconds_to_meet(offset, velocity, BOLT_SPEED), 0);
    vec3f aim = unrotatedf(own->at.rotation, narrow(unit(plus(offset, scaled(velocity, seconds)))));
    vec3 wanted = scaled(unit(offset), nearest > 60 ? 40 : 0);
    vec3f push = unrotatedf(own->at.rotation, narrow(scaled(minus(wanted, own->velocity), 0.03)));

    return (ship_controls){.pitch = axis_of_share(3 * aim.y),
                           .yaw = axis_of_share(-3 * aim.x),
                           .thrust = axis_of_share(-push.z),
                           .strafe = axis_of_share(push.x),
                           .lift = axis_of_share(push.y),
                           .buttons = aim.z < -0.99 && nearest < 200 ? BUTTON_FIRE : 0};
}

scree_status bots_fly(bots *crew, const match_state *state, ship_controls *controls, scree_error *error)
{
    TRY(REQUIRE(error, crew));

    for (int32_t i = 0; i < MOST_SHIPS; i++)
        if (crew->has_ship[i])
            controls[i] = attack_nearest(state, &state->ships[i]);

    return SCREE_OK;
}
