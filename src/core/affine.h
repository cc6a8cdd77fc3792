/* Rotations and affine maps of space, in doubles. */

#ifndef CORE_AFFINE_H
#define CORE_AFFINE_H

#include "core/vector.h"

/* A quaternion that stands for a rotation. Zero stands for none. */
typedef struct versor {
    double x, y, z, w;
} versor;

/* Takes p to axes[0] p.x + axes[1] p.y + axes[2] p.z + origin. */
typedef struct affine {
    vec3 axes[3], origin;
} affine;

#define NO_AFFINE_CHANGE ((affine){.axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}})

static inline double versor_dot(versor a, versor b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

static inline versor versor_unit(versor q)
{
    double length = sqrt(versor_dot(q, q));

    return length == 0 ? (versor){0, 0, 0, 1}
                       : (versor){q.x / length, q.y / length, q.z / length, q.w / length};
}

/* Of three axes that have length 1, are square to each other, and are right-handed. It starts from the
   largest component (Shepperd 1978). */
static inline versor versor_of_axes(vec3 x, vec3 y, vec3 z)
{
    if (x.x + y.y + z.z > 0)
        return versor_unit((versor){y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z});

    if (x.x >= y.y && x.x >= z.z)
        return versor_unit((versor){1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y});

    if (y.y >= z.z)
        return versor_unit((versor){x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z});

    return versor_unit((versor){z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x});
}

/* Scales, turns, and moves. The rotation may have any length. */
static inline affine affine_of(vec3 position, versor q, vec3 scale)
{
    double square = versor_dot(q, q), s = square == 0 ? 0 : 2 / square;
    double xx = s * q.x * q.x, yy = s * q.y * q.y, zz = s * q.z * q.z;
    double xy = s * q.x * q.y, yz = s * q.y * q.z, zx = s * q.z * q.x;
    double wx = s * q.w * q.x, wy = s * q.w * q.y, wz = s * q.w * q.z;

    return (affine){{scaled((vec3){1 - yy - zz, xy + wz, zx - wy}, scale.x),
                     scaled((vec3){xy - wz, 1 - zz - xx, yz + wx}, scale.y),
                     scaled((vec3){zx + wy, yz - wx, 1 - xx - yy}, scale.z)},
                    position};
}

static inline vec3 affine_vector(const affine *map, vec3 v)
{
    return plus(plus(scaled(map->axes[0], v.x), scaled(map->axes[1], v.y)), scaled(map->axes[2], v.z));
}

static inline vec3 affine_point(const affine *map, vec3 p)
{
    return plus(affine_vector(map, p), map->origin);
}

/* The inner one acts first. */
static inline affine affine_product(const affine *outer, const affine *inner)
{
    return (affine){{affine_vector(outer, inner->axes[0]), affine_vector(outer, inner->axes[1]),
                     affine_vector(outer, inner->axes[2])},
                    affine_point(outer, inner->origin)};
}

/* Negative if it mirrors. */
static inline double affine_determinant(const affine *map)
{
    return dot(map->axes[0], cross(map->axes[1], map->axes[2]));
}

/* The point that it takes to p. Not finite if it flattens space. */
static inline vec3 affine_source_of(const affine *map, vec3 p)
{
    const vec3 *axes = map->axes;
    vec3 offset = minus(p, map->origin);
    vec3 volumes = {dot(offset, cross(axes[1], axes[2])), dot(offset, cross(axes[2], axes[0])),
                    dot(offset, cross(axes[0], axes[1]))};

    return scaled(volumes, 1 / affine_determinant(map));
}

static inline affine affine_inverse(const affine *map)
{
    affine linear = {.axes = {map->axes[0], map->axes[1], map->axes[2]}};

    return (affine){{affine_source_of(&linear, (vec3){1, 0, 0}), affine_source_of(&linear, (vec3){0, 1, 0}),
                     affine_source_of(&linear, (vec3){0, 0, 1})},
                    affine_source_of(map, (vec3){0})};
}

/* Whether all of its numbers lie within a bound, which no NaN does. */
static inline bool affine_is_within(const affine *map, double bound)
{
    return taxicab_norm(map->axes[0]) + taxicab_norm(map->axes[1]) + taxicab_norm(map->axes[2]) <= bound &&
           taxicab_norm(map->origin) <= bound;
}

/* Around where it takes a box that is not empty. */
static inline scree_box affine_box(const affine *map, scree_box box)
{
    vec3 center = affine_point(map, box_center(box)), half = scaled(box_size(box), 0.5), reach = {0};

    for (int i = 0; i < 3; i++) {
        vec3 axis = map->axes[i];

        reach = plus(reach, scaled((vec3){fabs(axis.x), fabs(axis.y), fabs(axis.z)}, component(half, i)));
    }

    return (scree_box){minus(center, reach), plus(center, reach)};
}

#endif
