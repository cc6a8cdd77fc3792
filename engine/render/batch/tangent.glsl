/* A packed vertex's tangent, as pool/layout.h describes it. */

#ifndef RENDER_BATCH_TANGENT_GLSL
#define RENDER_BATCH_TANGENT_GLSL

/* Bits of a vertex's `low`. */
const uint VERTEX_HAS_TANGENT = 1u << 30;
const uint VERTEX_IS_MIRRORED = 1u << 31;

const uint TANGENT_BITS_OF_COLOR = 0x03030303u;
const float TANGENT_STEP = 6.2831853 / 256.0;

/* The two directions from which a tangent's angle is measured (Duff and others 2017). They jump where z changes
   sign, so the normal must be the unpacked one, whose z is exactly zero there. */
mat2x3 tangent_plane(vec3 normal)
{
    float side = normal.z >= 0.0 ? 1.0 : -1.0;
    vec2 lean = normal.xy / (side + normal.z);

    return mat2x3(vec3(1.0, 0.0, 0.0) - vec3(side * lean.x * normal.xy, side * normal.x),
                  vec3(0.0, side, 0.0) - vec3(lean.y * normal.xy, normal.y));
}

/* The direction of rising u, and the sign that turns cross(normal, that) towards rising v. Zero if there is
   none. */
vec4 unpack_tangent(vec3 normal, uint low, uint color)
{
    uvec4 pairs = uvec4(color) >> uvec4(0, 6, 12, 18) & uvec4(3, 12, 48, 192);
    float angle = float(pairs.x | pairs.y | pairs.z | pairs.w) * TANGENT_STEP;
    vec3 along_u = tangent_plane(normal) * vec2(cos(angle), sin(angle));
    float handedness = (low & VERTEX_IS_MIRRORED) != 0u ? -1.0 : 1.0;

    return (low & VERTEX_HAS_TANGENT) == 0u ? vec4(0.0) : vec4(along_u, handedness);
}

vec4 tangent_through(mat3 map, vec4 tangent)
{
    vec3 image = map * tangent.xyz;

    return vec4(image * inversesqrt(max(dot(image, image), 1e-37)), tangent.w);
}

/* A colour's bits, with another tangent in them. It may be of any length, and need not be square to the normal. */
uint with_tangent(uint color, vec3 normal, vec3 along_u)
{
    vec2 in_plane = along_u * tangent_plane(normal);
    uint angle = uint(int(round(atan(in_plane.y, in_plane.x) / TANGENT_STEP))) & 255u;
    uint spread = angle | angle << 6 | angle << 12 | angle << 18;

    return (color & ~TANGENT_BITS_OF_COLOR) | (spread & TANGENT_BITS_OF_COLOR);
}

/* Without the tangent's bits, if it has any. */
vec4 color_beside_tangent(vec4 color, uint low)
{
    return (low & VERTEX_HAS_TANGENT) == 0u ? color : floor(color * (255.0 / 4.0) + 0.125) / 63.0;
}

#endif
