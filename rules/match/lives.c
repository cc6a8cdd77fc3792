/* A place to spawn is the best of a few random ones that lie outside the ball of every thing and ship. */

#include "rules/match/lives.h"

#include "rules/match/hook.h"
#include "rules/match/ore.h"
#include "rules/match/shots.h"

enum {
    SPAWN_CHOICES = 8,
    TRIES_BEFORE_WIDENING = 64, /* then each try lies further out, so that one must be free at last */
};

#define WIDENING 5.0

/* A side's ships start within this of its own end of the Z axis: in turns, and as a slope. */
#define WIDEST_BEARING 0.15
#define STEEPEST_SLOPE 0.4

static vec3 random_place(match *game, side own, uint32_t tries)
{
    double widening = tries > TRIES_BEFORE_WIDENING ? WIDENING * (tries - TRIES_BEFORE_WIDENING) : 0;
    double distance = random_between(&game->chance, SPAWN_NEAREST, SPAWN_FARTHEST) + widening;
    scree_vec2 bearing = unit_vector(random_between(&game->chance, -WIDEST_BEARING, WIDEST_BEARING));
    double slope = random_between(&game->chance, -STEEPEST_SLOPE, STEEPEST_SLOPE);

    return scaled(unit((vec3){bearing.y, slope, own == SIDE_CONCORD ? bearing.x : -bearing.x}), distance);
}

static bool is_free(const match_state *state, vec3 place)
{
    for (uint32_t i = 0; i < state->thing_count; i++)
        if (length_of(minus(state->things[i].center, place)) < state->things[i].radius + SPAWN_CLEARANCE)
            return false;

    for (const ship_state *ship = state->ships; ship < state->ships + MOST_SHIPS; ship++)
        if (ship->is_alive && length_of(minus(ship->at.position, place)) < ship->radius + SPAWN_CLEARANCE)
            return false;

    return true;
}

/* 0 at best. Too near an enemy is far worse than too far from all. */
static double drawback_of(const match_state *state, faction own, vec3 place)
{
    double nearest = 2 * FIELD_RADIUS;

    for (const ship_state *ship = state->ships; ship < state->ships + MOST_SHIPS; ship++)
        if (is_enemy_of(ship, own))
            nearest = lesser(nearest, length_of(minus(ship->at.position, place)));

    return greater(nearest - SPAWN_ENEMY_DISTANCE, 4 * (SPAWN_ENEMY_DISTANCE - nearest));
}

static vec3 choose_place(match *game, faction own)
{
    vec3 best = {0};
    double least_drawback = INFINITY;

    for (uint32_t tries = 0, choices = 0; choices < SPAWN_CHOICES; tries++) {
        vec3 place = random_place(game, side_of(own), tries);

        if (!is_free(&game->state, place))
            continue;

        double drawback = drawback_of(&game->state, own, place);

        choices++;

        if (drawback < least_drawback) {
            least_drawback = drawback;
            best = place;
        }
    }

    return best;
}

/* With level wings. */
static quaternion facing_the_middle(vec3 from)
{
    double yaw = turns_of(from.z, from.x), pitch = turns_of(sqrt(from.x * from.x + from.z * from.z), -from.y);

    return joined_rotations(rotation_about(narrow((vec3){0, yaw * RADIANS_PER_TURN, 0})),
                            rotation_about(narrow((vec3){pitch * RADIANS_PER_TURN, 0, 0})));
}

scree_status spawn_ship(match *game, int32_t index, scree_error *error)
{
    ship_state *ship = &game->state.ships[index];
    vec3 place = choose_place(game, ship->faction);
    placement at = {place, facing_the_middle(place)};

    ship->body = body_create(game->physics,
                             &(body_desc){.shape = game->hulls[ship->faction],
                                          .state = {.at = at},
                                          .mass = faction_traits_of(ship->faction)->mass,
                                          .surface = &(body_surface){SHIP_FRICTION, SHIP_BOUNCE},
                                          .filter = {.layer = LAYER_SHIPS},
                                          .tag = (uint64_t)index},
                             error);
    if (!ship->body)
        return SCREE_OUT_OF_MEMORY;

    ship->is_alive = true;
    ship->at = ship->before = at;
    ship->velocity = ship->spin = (vec3){0};
    ship->radius = shipyard_design(game->yard, ship->faction)->radius;
    ship->shield = FULL_SHIELD;
    ship->energy = FULL_ENERGY;
    ship->ability_wait = ship->respawn_wait = 0;
    ship->is_unfunded = false;
    ship->shelter = SHELTER_SECONDS;
    game->workings[index] = (ship_workings){0};

    announce(game, EVENT_SHIP_SPAWNED, index, place, ship->radius);
    return SCREE_OK;
}

void retire_ship(match *game, int32_t index)
{
    ship_state *ship = &game->state.ships[index];

    stow_hook(game, index);
    body_destroy(game->physics, ship->body);
    ship->body = 0;
    ship->is_alive = ship->has_beam = false;
    ship->throttle = (vec3){0};
    ship->cloak = 0;
}

void disown_deeds(match *game, int32_t index)
{
    remove_shots_of(game, index);

    for (ship_workings *other = game->workings; other < game->workings + MOST_SHIPS; other++)
        if (other->attacker.ship == index)
            other->attacker = (blame){0};
}

static scree_status destroy_ship(match *game, int32_t index, scree_error *error)
{
    match_state *state = &game->state;
    ship_state *ship = &state->ships[index];
    const ship_workings *workings = &game->workings[index];
    int32_t killer = state->tick < workings->attacker.until ? workings->attacker.ship : NO_SHIP;

    if (killer != NO_SHIP) {
        state->ships[killer].kills++;
        state->scores[side_of(state->ships[killer].faction)]++;
        state->counts.kills++;
    }

    add_event(&state->events, &(game_event){.kind = EVENT_SHIP_DESTROYED,
                                            .ship = index,
                                            .other = killer,
                                            .at = ship->at.position,
                                            .direction = heading_of(ship),
                                            .velocity = ship->velocity,
                                            .amount = ship->radius});

    ship->deaths++;
    order_new_ship(game, index);
    retire_ship(game, index);

    /* It breaks from within, on the side that was struck. */
    vec3 off_center = scaled(unit(minus(workings->last_struck_at, ship->at.position)), ship->radius / 4);

    return field_wreck(game->rocks, ship, plus(ship->at.position, off_center), error);
}

static scree_status respawn(match *game, int32_t index, scree_error *error)
{
    ship_state *ship = &game->state.ships[index];

    /* Or its last shots could score for its new side, against that side's own ships. */
    if (side_of(ship->next_faction) != side_of(ship->faction))
        disown_deeds(game, index);

    ship->faction = ship->next_faction;
    return spawn_ship(game, index, error);
}

scree_status settle_life(match *game, int32_t index, scree_error *error)
{
    ship_state *ship = &game->state.ships[index];

    if (ship->is_alive)
        return ship->shield > 0 ? SCREE_OK : destroy_ship(game, index, error);

    ship->respawn_wait = greater(ship->respawn_wait - TICK_SECONDS, 0);
    fund_new_ship(game, index);
    return ship->respawn_wait < TICK_SECONDS / 2 ? respawn(game, index, error) : SCREE_OK;
}
