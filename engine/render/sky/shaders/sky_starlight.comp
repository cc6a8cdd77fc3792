/* What lights things in space. A sky that looks deep would leave every shadow black, so it is made brighter
   here, and a fill is added: mostly from the side away from the sun, and warmer towards one pole, so that
   shapes show. Alpha is the fill's share of the light.

   The settings are the galaxy's pole, the direction to the sun, and the fill's mean colour. */

#version 450
#extension GL_GOOGLE_include_directive : require

#include "color.glsl"
#include "sky_kernel.glsl"

layout(set = 0, binding = 0) uniform samplerCube galaxy;

const float GAIN_PER_FILL = 20.0;
const float EVEN_SHARE = 0.7; /* of the fill. The galaxy gives about the rest */
const vec3 WARMTH = vec3(0.3, 0.0, -0.3);

void main()
{
    vec3 pole = given.first, to_sun = given.second, fill = given.third;
    vec3 direction = direction_within_texel(vec2(0.5));
    vec3 seen = vec3(0.0);

    for (int i = 0; i < 4; i++)
        seen += 0.25 * textureLod(galaxy, direction_within_texel(0.25 + 0.5 * vec2(i & 1, i >> 1)), 0.0).rgb;

    float height = dot(direction, pole);
    vec3 even = fill * (1.0 - WARMTH * height) * (1.0 + 0.4 * height - 0.4 * dot(direction, to_sun));

    vec3 light = GAIN_PER_FILL * luminance(fill) * seen + EVEN_SHARE * even;

    write_texel(vec4(light, EVEN_SHARE * luminance(even) / max(luminance(light), 1e-9)));
}
