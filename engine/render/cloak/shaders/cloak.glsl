/* What the cloak's shaders share: who is looking, at which thing, and the space of a cube map. */

#ifndef RENDER_CLOAK_CLOAK_GLSL
#define RENDER_CLOAK_CLOAK_GLSL

layout(push_constant) uniform cloak_constants {
    vec3 eye; /* the middle of the cube that is being drawn, or else zero */
    bool is_cube;
    vec3 center; /* of the ball around the thing that is being drawn */
    float radius;
    float eye_radius; /* of the ball around the cube's owner */
    float bend;
    float depth_range; /* the camera's */
} cloak;

/* From 0 to 1, in a location after those of varyings.glsl. */
#define CLOAK_LOCATION 12

/* A cube's near planes, in radii of its owner. */
const float CUBE_NEAR = 0.01;

/* Cube maps are left-handed. Mirrored so, their faces keep the winding of the scene's triangles. */
vec3 in_cube_space(vec3 direction)
{
    return vec3(direction.xy, -direction.z);
}

/* Across, down and into a face, as Vulkan lays them out. */
vec3 on_cube_face(vec3 v, int face)
{
    float side = (face & 1) == 0 ? 1.0 : -1.0;

    if (face < 2)
        return vec3(-side * v.z, -v.y, side * v.x);

    return face < 4 ? vec3(v.x, side * v.z, side * v.y) : vec3(side * v.x, -v.y, side * v.z);
}

#endif
