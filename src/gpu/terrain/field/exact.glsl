/* Float arithmetic that gives the CPU's bits on every device. The twin of terrain/field/noise/arithmetic.h.

   Vulkan rounds adds and multiplies correctly, but in a direction of its choice unless it is told, and fuses
   or reorders those that are not `precise`. The built-in dot, mix and smoothstep promise no order at all.
   glslang folds constants in doubles, so arithmetic between literals must be exact. */

#ifndef EXACT_GLSL
#define EXACT_GLSL

#extension GL_EXT_spirv_intrinsics : require

/* The capability and the execution mode RoundingModeRTE, for 32 bits. */
spirv_execution_mode(capabilities = [4467], 4462, 32);

/* a - b, which may need 33 bits, rounded once. Both conversions are exact. */
vec4 rounded_difference(ivec4 a, int b)
{
    precise vec4 difference = vec4((a >> 16) - (b >> 16)) * 65536.0 + vec4((a & 0xFFFF) - (b & 0xFFFF));

    return difference;
}

vec4 rounded(ivec4 a)
{
    return rounded_difference(a, 0);
}

/* Rises smoothly from 0 to 1 as `a` does. */
vec4 smooth_step(vec4 a)
{
    vec4 t = clamp(a, 0.0, 1.0);
    precise vec4 eased = t * t * (t * -2.0 + 3.0);

    return eased;
}

/* How far a smooth minimum or maximum lies beyond the sharp one. `factor` is a quarter over the blend. */
vec4 fillet(vec4 a, vec4 b, float blend, float factor)
{
    precise vec4 overlap = max(blend - abs(a - b), 0.0);
    precise vec4 beyond = overlap * overlap * factor;

    return beyond;
}

/* These two take three of Newton's steps from a guess. `a` lies from 2^-40 to 2^80. */

vec4 inverse_root(vec4 a)
{
    precise vec4 guess = uintBitsToFloat(0x5F370000u - (floatBitsToUint(a) >> 1));

    for (int i = 0; i < 3; i++)
        guess = guess * (1.5 - a * 0.5 * guess * guess);

    return guess;
}

vec4 inverse_of(vec4 a)
{
    precise vec4 guess = uintBitsToFloat(0x7EF30000u - floatBitsToUint(a));

    for (int i = 0; i < 3; i++)
        guess = guess * (2.0 - a * guess);

    return guess;
}

const float LEAST_SQUARE = 1.0 / 1048576.0 / 1048576.0;

vec4 root(vec4 a)
{
    precise vec4 result = a * inverse_root(max(a, LEAST_SQUARE));

    return result;
}

#endif
