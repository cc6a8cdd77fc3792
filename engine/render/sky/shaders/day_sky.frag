/* The day's sky behind the scene. */

#version 450
#extension GL_GOOGLE_include_directive : require

#include "day_sky.glsl"

layout(location = 0) in vec2 place;
layout(location = 0) out vec4 pixel;

/* Without perspective all rays are alike, so the sky is a backdrop over the picture's height. */
vec3 backdrop()
{
    vec3 air = mix(frame.sky, frame.horizon, place.y * (0.4 + 0.6 * place.y));
    vec2 at = vec2(0.2 * length(frame.right) / length(frame.up), 0.55) * place;

    return with_clouds(air, at, vec2(-0.5, -0.8), 0.75 * (1.0 - smoothstep(0.15, 0.75, place.y)));
}

void main()
{
    vec2 from_middle = 2.0 * place - 1.0;
    vec3 direction = normalize(frame.forward + frame.right * from_middle.x - frame.up * from_middle.y);
    vec3 color = frame.is_flat != 0.0 ? backdrop() : sky_towards(direction, 0.0);

    /* By about one step of the screen, against banding. */
    pixel = vec4(color * (0.994 + 0.012 * dither_at(gl_FragCoord.xy)), 1.0);
}
