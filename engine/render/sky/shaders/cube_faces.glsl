/* The faces of a cube map, in Vulkan's order and with its axes. */

#ifndef RENDER_SKY_SHADERS_CUBE_FACES_GLSL
#define RENDER_SKY_SHADERS_CUBE_FACES_GLSL

/* `at` runs from -1 to 1 over the face. The result ends on the cube, and so is not of length 1. */
vec3 point_on_face(uint face, vec2 at)
{
    float side = (face & 1u) == 0u ? 1.0 : -1.0;

    if (face < 2u)
        return vec3(side, -at.y, -side * at.x);

    return face < 4u ? vec3(at.x, side, side * at.y) : vec3(side * at.x, -at.y, side);
}

#endif
