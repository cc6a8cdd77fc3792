/* A sky map behind the scene. */

#version 450
#extension GL_GOOGLE_include_directive : require

#include "color.glsl"
#include "mapped_sky.glsl"

layout(location = 0) in vec2 place;
layout(location = 0) out vec4 pixel;

/* Without perspective all rays are alike, so the sky is shown as through a lens with this half height. */
const float FLAT_OPENING = 0.55;

void main()
{
    vec2 from_middle = 2.0 * place - 1.0;
    vec3 aside = frame.right * from_middle.x - frame.up * from_middle.y;

    if (frame.is_flat != 0.0)
        aside *= FLAT_OPENING / length(frame.up);

    vec3 direction = normalize(frame.forward + aside);
    float pixel_angle = max(max(length(dFdx(direction)), length(dFdy(direction))), 1e-7);
    vec3 color = sky_towards(direction, pixel_angle);

    /* By about one step of the screen, against banding. */
    color += (dither_at(gl_FragCoord.xy) - 0.5) * min(color, sqrt(color) * (1.5 / 255.0));
    pixel = vec4(color, 1.0);
}
