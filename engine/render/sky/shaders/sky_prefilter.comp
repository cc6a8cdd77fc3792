/* The sky as a surface of some roughness mirrors it, seen head on: the first half of the split sum (Karis
   2013). Directions are drawn from the GGX lobe, and each reads the level whose texels are as wide as its
   share of the lobe (Krivanek and Colbert 2008), so few are needed. */

#version 450
#extension GL_GOOGLE_include_directive : require

#include "sky_kernel.glsl"

layout(set = 0, binding = 0) uniform samplerCube source;

/* A level has a quarter of the texels of the one above, so the rough ones can afford more. */
const float SAMPLES_AT_ROUGHEST = 256.0;

/* A source's alpha is the share of its light that is not there to be seen. A mirror would look milky with it. */
const float UNSEEN_IN_A_MIRROR = 0.12;

mat3 frame_about(vec3 normal)
{
    vec3 across = normalize(cross(normal, abs(normal.y) < 0.999 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0)));

    return mat3(across, cross(normal, across), normal);
}

void main()
{
    float roughness = given.level_share;
    float width_squared = max(roughness * roughness * roughness * roughness, 1e-7);
    uint count = uint(max(SAMPLES_AT_ROUGHEST * roughness * sqrt(roughness), 1.0));

    float side = float(textureSize(source, 0).x);
    float texel_angle = 4.0 * PI / (6.0 * side * side);
    mat3 to_world = frame_about(direction_within_texel(vec2(0.5)));
    float left_out = (1.0 - UNSEEN_IN_A_MIRROR) * (1.0 - smoothstep(0.0, 0.7, roughness));
    vec4 sum = vec4(0.0);

    for (uint i = 0u; i < count; i++) {
        vec2 point = lattice_point(i, count);

        /* The lobe is cut where its light would come from below the surface. */
        float share = point.x / (1.0 + width_squared);
        float spread = width_squared / (1.0 - share + share * width_squared);
        float cosine = 1.0 - 2.0 * share * spread;
        float sine = sqrt(max(1.0 - cosine * cosine, 0.0));
        vec3 direction = vec3(sine * cos(2.0 * PI * point.y), sine * sin(2.0 * PI * point.y), cosine);

        float solid_angle = 4.0 * PI * spread * spread / (width_squared * (1.0 + width_squared) * float(count));
        float level = max(0.5 * log2(solid_angle / texel_angle), 0.0);
        vec4 light = textureLod(source, to_world * direction, level);

        sum += cosine * vec4(light.rgb * (1.0 - left_out * light.a), 1.0);
    }

    write_texel(sum / sum.a);
}
