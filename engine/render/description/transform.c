/* Transforms are joined as affine maps, since a turned child of a stretched parent is sheared. */

#include "render/description/transform.h"

/* Below this angle, an arc and its chord are the same to a double. */
static const double least_arc = 1e-8;

versor versor_about(vec3 axis, double angle)
{
    vec3 v = scaled(unit(axis), sin(angle / 2));

    return (versor){v.x, v.y, v.z, cos(angle / 2)};
}

versor versor_facing(vec3 forward, vec3 up)
{
    vec3 back = length_of(forward) == 0 ? (vec3){0, 0, 1} : unit(scaled(forward, -1));
    vec3 right = unit(cross(up, back));

    if (length_of(right) == 0)
        plane_frame(back, &right, &up);

    return versor_of_axes(right, cross(back, right), back);
}

versor versor_product(versor outer, versor inner)
{
    versor a = versor_unit(outer), b = versor_unit(inner);
    vec3 u = {a.x, a.y, a.z}, v = {b.x, b.y, b.z};
    vec3 product = plus(plus(scaled(v, a.w), scaled(u, b.w)), cross(u, v));

    return (versor){product.x, product.y, product.z, a.w * b.w - dot(u, v)};
}

/* Spherical linear interpolation (Shoemake 1985). */
versor versor_between(versor from, versor to, double share)
{
    versor a = versor_unit(from), b = versor_unit(to);
    double cosine = versor_dot(a, b), arc = acos(lesser(fabs(cosine), 1));
    double of_a = arc < least_arc ? 1 - share : sin((1 - share) * arc);
    double of_b = copysign(1, cosine) * (arc < least_arc ? share : sin(share * arc));

    return versor_unit((versor){of_a * a.x + of_b * b.x, of_a * a.y + of_b * b.y, of_a * a.z + of_b * b.z,
                                of_a * a.w + of_b * b.w});
}

transform transform_between(const transform *from, const transform *to, double share)
{
    return (transform){.parent = from->parent,
                       .position = mix(from->position, to->position, share),
                       .anchor = mix(from->anchor, to->anchor, share),
                       .rotation = versor_between(from->rotation, to->rotation, share),
                       .scale = mix(scale_or_one(from->scale), scale_or_one(to->scale), share)};
}

affine transform_to_parent(const transform *node)
{
    affine map = affine_of(node->position, node->rotation, scale_or_one(node->scale));

    map.origin = affine_point(&map, scaled(node->anchor, -1));
    return map;
}

/* From the leaf up, so that a far root is added last, and rounds once. */
affine transform_to_world(const transform *node)
{
    affine map = NO_AFFINE_CHANGE;

    for (uint32_t depth = 0; node; node = node->parent, depth++) {
        if (depth > DEEPEST_TRANSFORM)
            return affine_of((vec3){NAN, NAN, NAN}, (versor){0}, (vec3){NAN, NAN, NAN});

        affine outer = transform_to_parent(node);

        map = affine_product(&outer, &map);
    }

    return map;
}

vec3 transform_point(const transform *node, vec3 own)
{
    affine map = transform_to_world(node);

    return affine_point(&map, own);
}

vec3 transform_direction(const transform *node, vec3 own)
{
    affine map = transform_to_world(node);
    vec3 direction = affine_vector(&map, own);

    return isnan(direction.x) ? direction : unit(direction);
}

vec3 transform_point_from_world(const transform *node, vec3 point)
{
    affine map = transform_to_world(node);

    return affine_source_of(&map, point);
}
