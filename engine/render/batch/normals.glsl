/* Normals: as a vertex packs them, and under a linear map that may stretch and shear. */

#ifndef RENDER_BATCH_NORMALS_GLSL
#define RENDER_BATCH_NORMALS_GLSL

/* The same map but for a factor, so that products of its numbers stay in range. */
mat3 near_unit_size(mat3 map)
{
    vec3 sizes = abs(map[0]) + abs(map[1]) + abs(map[2]);

    return map / max(max(sizes.x, sizes.y), max(sizes.z, 1e-37));
}

/* By the cofactors, which take the cross product of two tangents to that of their images. */
vec3 normal_through(mat3 map, vec3 normal)
{
    vec3 image = mat3(cross(map[1], map[2]), cross(map[2], map[0]), cross(map[0], map[1])) * normal;

    return image * inversesqrt(max(dot(image, image), 1e-37));
}

vec3 unpack_normal(uint bits)
{
    vec2 flat_part = vec2(ivec2(uvec2(bits) << uvec2(22, 12)) >> 22);
    vec3 normal = vec3(flat_part, 511.0 - abs(flat_part.x) - abs(flat_part.y));
    float fold = max(-normal.z, 0.0);

    normal.xy += mix(vec2(fold), vec2(-fold), greaterThanEqual(normal.xy, vec2(0.0)));
    return normalize(normal);
}

/* As pool/vertices.c does it, into the low twenty bits. */
uint pack_normal(vec3 normal)
{
    vec3 size = abs(normal);
    ivec2 steps = ivec2(size.xy * (511.0 / (size.x + size.y + size.z + 1e-30)) + 0.5);

    steps += normal.z < 0.0 ? 511 - steps.x - steps.y : 0;
    steps = mix(steps, -steps, lessThan(normal.xy, vec2(0.0))) & 1023;
    return uint(steps.x | steps.y << 10);
}

#endif
