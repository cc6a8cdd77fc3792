/* A quad that faces the camera, drawn out along its streak as that looks from there. */

#version 450
#extension GL_GOOGLE_include_directive : require

#define VARYING out

#include "atmosphere.glsl"
#include "render/particles/shaders/effect.glsl"
#include "render/particles/shaders/sprite.glsl"

/* effect_list.h says what each is. */
struct sprite_record {
    vec3 center;
    float radius;
    vec3 streak;
    float turn;
    vec3 glow;
    float opacity;
    vec3 albedo;
    uint shape_billow_progress;
};

layout(set = 2, binding = 0, std430) readonly buffer sprite_block {
    sprite_record sprites[];
};

/* In pixels. One that is smaller is drawn this large and fainter, so that it cannot slip between them. */
const float LEAST_RADIUS = 2.0;

/* In radii, before and behind its centre. */
const float HALF_THICKNESS = 0.4;

/* The streak in the plane through the centre that faces the camera. */
vec2 streak_as_seen(sprite_record own, float ahead, mat2x3 plane)
{
    vec3 sight = by_camera(own.center / max(ahead, effects.near), frame.forward);

    return (own.streak - sight * distance_ahead(own.streak)) * plane;
}

void main()
{
    sprite_record own = sprites[gl_VertexIndex / 6];
    mat2x3 plane = mat2x3(normalize(frame.right), normalize(frame.up));
    float ahead = distance_ahead(own.center);
    float radius = max(own.radius, LEAST_RADIUS * pixel_height_at(ahead));

    vec2 streak = streak_as_seen(own, ahead, plane);
    float half_length = length(streak);
    vec2 heading = half_length > 1e-4 * radius ? streak / half_length : vec2(cos(own.turn), sin(own.turn));

    sprite.shape = own.shape_billow_progress & 255u;
    sprite.billow = own.shape_billow_progress >> 8 & 255u;
    sprite.progress = unpackUnorm2x16(own.shape_billow_progress).y;
    sprite.glow = min(own.glow, BRIGHTEST_EFFECT);
    sprite.albedo = own.albedo;

    sprite.along = plane * heading;
    sprite.across = plane * vec2(-heading.y, heading.x);
    sprite.half_streak = half_length / radius;
    sprite.place = QUAD_CORNERS[gl_VertexIndex % 6] * vec2(1.0 + sprite.half_streak, 1.0);
    sprite.position = own.center + radius * (sprite.place.x * sprite.along + sprite.place.y * sprite.across);

    /* It keeps its light as it is enlarged, and is gone before the near plane can cut it off. */
    float share = own.radius / radius * (own.radius + 2.0 * half_length) / (radius + 2.0 * half_length);
    float away = smoothstep(0.0, 1.0, (ahead - effects.near) / max(own.radius, 1e-20));

    sprite.presence = share * away * (sprite.shape == SHAPE_PUFF ? own.opacity : clearness_at(own.center));
    sprite.thickness = 2.0 * HALF_THICKNESS * radius * effects.softness;
    sprite.front = max(ahead - 0.5 * sprite.thickness, effects.near);

    gl_Position = frame.to_clip * vec4(sprite.position, 1.0);
    gl_Position.z = depth_at_distance(sprite.front) * gl_Position.w;

    if (sprite.presence == 0.0)
        gl_Position = vec4(0.0, 0.0, -1.0, 1.0);
}
