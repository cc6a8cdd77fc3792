/* Sprites that only add light, and the soft edge of any sprite (Lorach 2007). */

#ifndef RENDER_PARTICLES_SHADERS_GLOW_GLSL
#define RENDER_PARTICLES_SHADERS_GLOW_GLSL

#define VARYING in

#include "render/particles/shaders/clearance.glsl"
#include "render/particles/shaders/sprite.glsl"

layout(location = 0) out vec4 pixel;

float sprite_presence()
{
    float room = clearance_behind(sprite.front);

    return sprite.presence * (room < sprite.thickness ? smoothstep(0.0, sprite.thickness, room) : 1.0);
}

/* A bright heart with a long skirt. A streak dims towards its tail. */
float glow_profile()
{
    float along = clamp(sprite.place.x, -sprite.half_streak, sprite.half_streak);
    vec2 offset = vec2(sprite.place.x - along, sprite.place.y);
    float away = dot(offset, offset), rim = max(1.0 - away, 0.0);
    float lead = 1.0 - (sprite.half_streak - along) / (2.0 * sprite.half_streak + 1.0);

    return rim * rim * rim / (1.0 + 7.0 * away) * lead;
}

/* A sharp front with a wake behind it, both a little uneven. */
float ring_profile()
{
    float away = length(sprite.place);
    vec2 around = sprite.place / max(away, 1e-6);
    float ripple = sin(7.0 * around.x + 3.0 * around.y) * sin(11.0 * around.y - 5.0 * around.x + 1.0);
    float wake = exp2((away - 0.94) * (22.0 + 6.0 * ripple));

    return min(wake, 1.0) * (1.0 - smoothstep(0.92, 1.0, away)) * (0.75 + 0.25 * ripple);
}

vec4 glow_color()
{
    return vec4(sprite.glow * (sprite.shape == SHAPE_RING ? ring_profile() : glow_profile()), 0.0);
}

#endif
