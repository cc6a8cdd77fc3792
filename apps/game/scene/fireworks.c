/* An event's place is that at the end of its tick. Its particles start a tick's drift before that, so they
   stay with what they came from as it is drawn. */

#include "game/scene/fireworks.h"

#include "core/error.h"
#include "rules/terms/materials.h"

#define ALL_AROUND 3.14159F
#define SMALL_THINGS_WITHIN 320.0
#define SMOKING_SHIELD (0.3 * FULL_SHIELD)

static const linear_color rock_dust = {0.36F, 0.31F, 0.26F};
static const linear_color hot_metal = {1, 0.5F, 0.14F};
static const linear_color white_heat = {0.7F, 0.7F, 0.8F};
static const linear_color ore_glint = {1, 0.75F, 0.25F};

typedef struct stage {
    particle_system *particles;
    const match_state *state;
    scree_error *error;
} stage;

static scree_status emit(const stage *on, particle_source source, uint32_t count, particle_look look)
{
    return emit_burst(on->particles, &look, &source, count, on->error);
}

static particle_source source_of(const game_event *event, double scale)
{
    return (particle_source){minus(event->at, scaled(event->velocity, TICK_SECONDS)), event->direction,
                             event->velocity, scale};
}

/* Its unit of length is the ship's radius. */
static particle_source source_around(const ship_state *ship)
{
    return (particle_source){.at = ship->before.position, .velocity = ship->velocity, .scale = ship->radius};
}

static particle_look flash(linear_color color, float life)
{
    return (particle_look){.life = life,
                           .radius = 0.7F,
                           .last_radius = 1,
                           .glow = color,
                           .last_glow = tint_scaled(color, 0.15F),
                           .is_light = true};
}

static particle_look ring(linear_color color, float life, float from, float to)
{
    return (particle_look){.shape = PARTICLE_RING,
                           .life = life,
                           .radius = from,
                           .last_radius = to,
                           .glow = color,
                           .last_glow = tint_scaled(color, 0.2F)};
}

/* They come to rest at about the source's scale. */
static particle_look streaks(linear_color color, float life, float radius)
{
    return (particle_look){.life = life,
                           .speed = 3.5F / life,
                           .spread = ALL_AROUND,
                           .variety = 0.25F,
                           .drag = 3.3F / life,
                           .radius = radius,
                           .stretch = 0.05F,
                           .glow = color,
                           .last_glow = tint_scaled(color, 0.3F)};
}

static particle_look dust_cloud(float life, float opacity)
{
    return (particle_look){.shape = PARTICLE_PUFF,
                           .life = life,
                           .speed = 0.8F,
                           .spread = ALL_AROUND,
                           .scatter = 0.7F,
                           .variety = 0.5F,
                           .drag = 1.1F,
                           .spin = 0.25F,
                           .radius = 0.3F,
                           .last_radius = 0.75F,
                           .albedo = rock_dust,
                           .opacity = opacity};
}

static particle_look grit(float speed, float spread, float radius)
{
    return (particle_look){.shape = PARTICLE_PUFF,
                           .life = 2.5F,
                           .speed = speed,
                           .spread = spread,
                           .scatter = 0.6F,
                           .variety = 0.6F,
                           .drag = 0.5F,
                           .spin = 5,
                           .radius = radius,
                           .albedo = rock_dust};
}

static scree_status show_crater(const stage *on, const game_event *event)
{
    particle_source source = source_of(event, greater(1, lesser(event->amount, 3)));
    bool is_built = event->material >= MATERIAL_HULL;
    const particle_look dust_jet = {.shape = PARTICLE_PUFF,
                                    .life = 1.7F,
                                    .speed = 6,
                                    .spread = 0.7F,
                                    .scatter = 0.5F,
                                    .variety = 0.5F,
                                    .drag = 2.2F,
                                    .spin = 0.4F,
                                    .radius = 0.6F,
                                    .last_radius = 1.8F,
                                    .albedo = rock_dust,
                                    .opacity = 0.5F};

    TRY(emit_sparks(on->particles, &source, event->material == MATERIAL_ORE ? ore_glint : hot_metal,
                    on->error));
    TRY(emit(on, source, is_built ? 2 : 4, dust_jet));
    return emit(on, source, 14, grit(10, 0.9F, 0.1F));
}

static scree_status show_shattering(const stage *on, const game_event *event)
{
    particle_source source = source_of(event, greater(1, event->amount));

    TRY(emit(on, source, 1, flash((linear_color){3, 1.7F, 0.8F}, 0.4F)));
    TRY(emit(on, source, 16, dust_cloud(4.5F, 0.5F)));
    TRY(emit(on, source, 90, grit(1.8F, ALL_AROUND, 0.02F)));
    source.scale *= 1.8;
    return emit(on, source, 60, streaks(tint_scaled(hot_metal, 12), 1.4F, 0.005F));
}

static scree_status show_explosion(const stage *on, const game_event *event, double scale, linear_color shock)
{
    particle_source source = source_of(event, scale);

    source.direction = (vec3){0};
    TRY(emit_explosion(on->particles, &source, on->error));
    return emit(on, source, 1, ring(tint_plus(shock, white_heat), 0.42F, 3, 13));
}

/* The shield shows as a bubble's rim, and flares where it was struck. */
static scree_status show_hit(const stage *on, const game_event *event, const ship_state *ship)
{
    float strength = (float)lesser(event->amount / BOLT_DAMAGE, 1.5);
    particle_source spot = {minus(event->at, scaled(ship->velocity, TICK_SECONDS)), event->direction,
                            ship->velocity, 1};

    TRY(emit(on, source_around(ship), 1, ring(glow_of(ship->faction, 0.45 * strength), 0.25F, 1.05F, 1.2F)));

    /* A beam does a little harm in every tick. */
    if (strength < 0.5 && on->state->tick % 6 != 0)
        return SCREE_OK;

    return emit_sparks(on->particles, &spot,
                       event->kind == EVENT_CRASH ? hot_metal : glow_of(ship->faction, 1), on->error);
}

static scree_status show_burst(const stage *on, const game_event *event, faction owner)
{
    particle_source source = source_of(event, event->amount);

    TRY(emit(on, source, 1, ring(glow_of(owner, 3), 0.45F, 0.1F, 1.1F)));
    TRY(emit(on, source, 1, ring(glow_of(owner, 1.2), 0.7F, 0.05F, 0.9F)));
    TRY(emit(on, source, 160, streaks(glow_of(owner, 16), 0.7F, 0.002F)));
    source.scale /= 4;
    return emit(on, source, 1, flash(glow_of(owner, 3), 0.3F));
}

static scree_status show_deed(const stage *on, const game_event *event, const ship_state *ship)
{
    faction owner = ship->faction;

    switch (event->kind) {
    case EVENT_FIRED:
        return emit(on, source_of(event, 0.8), 1, flash(glow_of(owner, 7), 0.09F));
    case EVENT_TORPEDO_LAUNCHED:
        return emit(on, source_of(event, 2), 1, flash(glow_of(owner, 6), 0.25F));
    case EVENT_HOOK_CAUGHT:
        return emit(on, source_of(event, 4), 24, streaks(glow_of(owner, 12), 0.5F, 0.02F));
    case EVENT_SHIP_HIT:
    case EVENT_CRASH:
        return show_hit(on, event, ship);
    case EVENT_BURST:
        return show_burst(on, event, owner);
    case EVENT_SHIP_DESTROYED:
        return show_explosion(on, event, 2.1, glow_of(owner, 2));
    case EVENT_SHIP_SPAWNED:
        return emit(on, source_of(event, ship->radius), 1, ring(glow_of(owner, 2), 0.6F, 3, 0.9F));
    default:
        return SCREE_OK;
    }
}

static scree_status show_event(const stage *on, const game_event *event, vec3 eye)
{
    bool is_near = distance_between(event->at, eye) < SMALL_THINGS_WITHIN;

    switch (event->kind) {
    case EVENT_CARVED:
        return is_near ? show_crater(on, event) : SCREE_OK;
    case EVENT_CUT_LOOSE:
        return is_near ? emit(on, source_of(event, greater(1, event->amount)), 4, dust_cloud(2.5F, 0.3F))
                       : SCREE_OK;
    case EVENT_SHATTERED:
        return show_shattering(on, event);
    case EVENT_BLAST:
        return show_explosion(on, event, greater(1, event->amount / 8), tint_scaled(hot_metal, 2));
    default:
        return event->ship == NO_SHIP ? SCREE_OK : show_deed(on, event, &on->state->ships[event->ship]);
    }
}

static particle_look smoke(float life)
{
    return (particle_look){.shape = PARTICLE_PUFF,
                           .life = life,
                           .speed = 1.5F,
                           .spread = ALL_AROUND,
                           .scatter = 0.3F,
                           .variety = 0.4F,
                           .spin = 1,
                           .radius = 0.5F,
                           .last_radius = 1.6F,
                           .glow = {5, 1.6F, 0.3F},
                           .albedo = {0.2F, 0.19F, 0.18F},
                           .opacity = 0.35F};
}

/* Torpedoes smoke, and so do ships that have little shield left, which shows whom to chase. */
static scree_status show_wakes(const stage *on, vec3 eye)
{
    const match_state *state = on->state;

    for (const shot_state *shot = state->shots; shot < state->shots + state->shot_count; shot++)
        if (shot->kind == SHOT_TORPEDO)
            TRY(emit(on, (particle_source){.at = shot->before, .velocity = scaled(shot->velocity, 0.3)}, 1,
                     smoke(0.9F)));

    for (const ship_state *ship = state->ships; ship < state->ships + MOST_SHIPS; ship++) {
        particle_source wound = {.at = ship->before.position, .velocity = scaled(ship->velocity, 0.7)};

        if (ship->is_alive && ship->shield < SMOKING_SHIELD && ship->cloak == 0 && state->tick % 3 == 0 &&
            distance_between(wound.at, eye) < SMALL_THINGS_WITHIN)
            TRY(emit(on, wound, 1, smoke(0.8F)));
    }

    return SCREE_OK;
}

scree_status emit_fireworks(particle_system *particles, const match_state *state, vec3 eye,
                            scree_error *error)
{
    const stage on = {particles, state, error};

    for (uint32_t i = 0; i < state->events.count; i++)
        TRY(show_event(&on, &state->events.items[i], eye));

    return show_wakes(&on, eye);
}
