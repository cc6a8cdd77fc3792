/* The functions of core/vector.h in floats, which is enough for all that is measured from a body. */

#ifndef PHYSICS_MATH_VECTORF_H
#define PHYSICS_MATH_VECTORF_H

#include "core/vector.h"

static inline float lesserf(float a, float b)
{
    return a < b ? a : b;
}

static inline float greaterf(float a, float b)
{
    return a > b ? a : b;
}

static inline float clampedf(float value, float least, float most)
{
    return lesserf(greaterf(value, least), most);
}

static inline vec3f plusf(vec3f a, vec3f b)
{
    return (vec3f){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline vec3f minusf(vec3f a, vec3f b)
{
    return (vec3f){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline vec3f negatedf(vec3f v)
{
    return (vec3f){-v.x, -v.y, -v.z};
}

static inline vec3f scaledf(vec3f v, float factor)
{
    return (vec3f){v.x * factor, v.y * factor, v.z * factor};
}

static inline vec3f plus_scaledf(vec3f a, vec3f b, float factor)
{
    return plusf(a, scaledf(b, factor));
}

static inline vec3f mixf(vec3f from, vec3f to, float share)
{
    return plus_scaledf(from, minusf(to, from), share);
}

static inline float dotf(vec3f a, vec3f b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline vec3f crossf(vec3f a, vec3f b)
{
    return (vec3f){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline float squared_lengthf(vec3f v)
{
    return dotf(v, v);
}

static inline float lengthf(vec3f v)
{
    return sqrtf(dotf(v, v));
}

/* Of length 1, or zero for zero. */
static inline vec3f unitf(vec3f v)
{
    float length = lengthf(v);
    return length > 0 ? scaledf(v, 1 / length) : (vec3f){0};
}

#endif
