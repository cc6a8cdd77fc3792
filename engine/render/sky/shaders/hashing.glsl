/* Random numbers from whole ones. */

#ifndef RENDER_SKY_SHADERS_HASHING_GLSL
#define RENDER_SKY_SHADERS_HASHING_GLSL

/* A cell's key is the sum of its coordinates times these. */
const uvec3 CELL_STRIDES = uvec3(0x9E3779B1u, 0x85EBCA77u, 0x3C6EF35Fu);

uint scrambled(uint key)
{
    key = (key ^ key >> 16) * 0x2C1B3C6Du;
    key = (key ^ key >> 14) * 0x297A2D39u;
    return key ^ key >> 15;
}

/* Four numbers from 0 to 1. */
vec4 random_of(uint key)
{
    return unpackUnorm4x8(scrambled(key));
}

#endif
