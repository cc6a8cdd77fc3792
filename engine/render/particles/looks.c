/* The ready-made effects. Each is a few bursts, and an example of what a look can do. */

#include "render/particles/system.h"

#include "render/particles/flaws.h"
#include "render/particles/tints.h"

#define ALL_AROUND 3.14159f

/* Its particles are a small share of their radius apart, so that they merge. */
#define PLUME_RATE 320.0

typedef struct effect_layer {
    uint32_t count;
    particle_look look;
} effect_layer;

/* Keeps room for any factor that an effect puts on it. */
static scree_status check_tint(const char *call, linear_color color, scree_error *error)
{
    bool is_good = is_color(tint_scaled(color, 1000));

    return refuse_flaw(call, is_good ? NULL : "a colour that is negative, over 1e6 or not a number", error);
}

/* The hottest part of any glow is nearly white. */
static linear_color heated(linear_color color, float brightness)
{
    float white = 0.12f * (color.red + color.green + color.blue);

    return tint_scaled(tint_plus(color, (linear_color){white, white, white}), brightness);
}

static scree_status emit_layers(particle_system *system, const particle_source *source,
                                const effect_layer *layers, uint32_t count, scree_error *error)
{
    TRY(REQUIRE(error, system));
    TRY(particles_reserve_volleys(system, count, error));

    for (uint32_t i = 0; i < count; i++)
        TRY(emit_burst(system, &layers[i].look, source, layers[i].count, error));

    return SCREE_OK;
}

scree_status emit_sparks(particle_system *system, const particle_source *source, linear_color color,
                         scree_error *error)
{
    const effect_layer layers[] = {
        /* A flash, which leaves the surface so as to light it; fast streaks; and slow embers. */
        {1,
         {.life = 0.2f,
          .speed = 14,
          .drag = 25,
          .radius = 1.1f,
          .last_radius = 1.7f,
          .glow = heated(color, 9),
          .last_glow = color,
          .is_light = true}},
        {36,
         {.life = 0.7f,
          .speed = 17,
          .spread = 0.95f,
          .variety = 0.7f,
          .drag = 3,
          .radius = 0.05f,
          .last_radius = 0.03f,
          .stretch = 0.07f,
          .glow = heated(color, 24),
          .last_glow = tint_scaled(color, 9)}},
        {16,
         {.life = 1.3f,
          .speed = 6,
          .spread = 1.2f,
          .variety = 0.75f,
          .drag = 2,
          .radius = 0.05f,
          .stretch = 0.04f,
          .glow = heated(color, 10),
          .last_glow = tint_scaled(color, 6)}},
    };

    TRY(check_tint(__func__, color, error));
    return emit_layers(system, source, layers, COUNT_OF(layers), error);
}

scree_status emit_dust(particle_system *system, const particle_source *source, linear_color albedo,
                       scree_error *error)
{
    const effect_layer layers[] = {
        /* A jet, a skirt that hugs the surface and lingers, and grit. */
        {9,
         {.shape = PARTICLE_PUFF,
          .life = 2.6f,
          .speed = 7,
          .spread = 0.4f,
          .scatter = 0.2f,
          .variety = 0.6f,
          .drag = 2.2f,
          .spin = 0.5f,
          .radius = 0.4f,
          .last_radius = 1.9f,
          .albedo = albedo,
          .opacity = 0.75f}},
        {11,
         {.shape = PARTICLE_PUFF,
          .life = 3.4f,
          .speed = 3.6f,
          .spread = 1.45f,
          .scatter = 0.3f,
          .variety = 0.5f,
          .drag = 2,
          .spin = 0.35f,
          .radius = 0.4f,
          .last_radius = 1.8f,
          .albedo = albedo,
          .opacity = 0.6f}},
        {28,
         {.shape = PARTICLE_PUFF,
          .life = 2,
          .speed = 8,
          .spread = 0.9f,
          .variety = 0.75f,
          .drag = 0.8f,
          .spin = 6,
          .radius = 0.11f,
          .albedo = tint_scaled(albedo, 0.8f)}},
    };

    TRY(check_tint(__func__, albedo, error));
    return emit_layers(system, source, layers, COUNT_OF(layers), error);
}

static const effect_layer explosion[] = {
    /* The flash, the afterglow that lights the smoke, and the shock. */
    {1,
     {.life = 0.22f,
      .radius = 5,
      .last_radius = 8,
      .glow = {9, 6.5f, 4},
      .last_glow = {1.6f, 0.7f, 0.2f},
      .is_light = true}},
    {1,
     {.life = 1.3f,
      .radius = 3,
      .last_radius = 6,
      .glow = {1.6f, 0.6f, 0.12f},
      .last_glow = {0.9f, 0.2f, 0.03f},
      .is_light = true}},
    {1,
     {.shape = PARTICLE_RING,
      .life = 0.45f,
      .radius = 1,
      .last_radius = 9,
      .glow = {1.4f, 0.9f, 0.5f},
      .last_glow = {0.06f, 0.07f, 0.1f}}},

    /* Fire, and the smoke that outlasts it. */
    {26,
     {.shape = PARTICLE_PUFF,
      .life = 1.9f,
      .speed = 13,
      .spread = ALL_AROUND,
      .scatter = 0.5f,
      .variety = 0.55f,
      .drag = 4.2f,
      .spin = 0.9f,
      .radius = 1.6f,
      .last_radius = 3.2f,
      .glow = {22, 10, 2.6f},
      .last_glow = {4, 0.8f, 0.08f},
      .albedo = {0.05f, 0.045f, 0.04f},
      .opacity = 0.9f}},
    {16,
     {.shape = PARTICLE_PUFF,
      .life = 3.6f,
      .speed = 6,
      .spread = ALL_AROUND,
      .scatter = 0.8f,
      .variety = 0.45f,
      .drag = 1.7f,
      .spin = 0.35f,
      .radius = 1,
      .last_radius = 4.2f,
      .glow = {6, 2, 0.35f},
      .albedo = {0.13f, 0.12f, 0.115f},
      .opacity = 0.65f}},

    /* Streaks and embers. */
    {70,
     {.life = 1,
      .speed = 34,
      .spread = ALL_AROUND,
      .variety = 0.65f,
      .drag = 2.6f,
      .radius = 0.08f,
      .last_radius = 0.05f,
      .stretch = 0.07f,
      .glow = {26, 15, 6},
      .last_glow = {10, 2.6f, 0.4f}}},
    {60,
     {.life = 3,
      .speed = 12,
      .spread = ALL_AROUND,
      .variety = 0.75f,
      .drag = 1.2f,
      .radius = 0.08f,
      .stretch = 0.04f,
      .glow = {14, 6, 1.5f},
      .last_glow = {8, 1.7f, 0.2f}}},
};

scree_status emit_explosion(particle_system *system, const particle_source *source, scree_error *error)
{
    return emit_layers(system, source, explosion, COUNT_OF(explosion), error);
}

scree_status emit_plume(particle_system *system, particle_emitter *emitter, const particle_source *source,
                        linear_color color, double throttle, scree_error *error)
{
    bool is_share = throttle >= 0 && throttle <= 1;

    TRY(refuse_flaw(__func__, is_share ? NULL : "a throttle that is not from 0 to 1", error));
    TRY(check_tint(__func__, color, error));

    float thrust = (float)throttle, brightness = sqrtf(thrust);
    particle_look look = {.life = 0.24f,
                          .speed = 5 + 15 * thrust,
                          .spread = 0.02f,
                          .scatter = 0.02f,
                          .variety = 0.2f,
                          .radius = 0.52f,
                          .last_radius = 0.16f,
                          .stretch = 0.03f,
                          .glow = heated(color, 0.8f * brightness),
                          .last_glow = tint_scaled(color, 0.55f * brightness)};

    return emit_steadily(system, emitter, &look, source, throttle > 0 ? PLUME_RATE : 0, error);
}
