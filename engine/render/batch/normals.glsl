/* Directions under a linear map that may stretch and shear. */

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

#endif
