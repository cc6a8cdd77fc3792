/* Making spheres and capsules. A sphere is a capsule of no length. */

#include "physics/shape/round_shape.h"

#include "core/context.h"
#include "core/error.h"
#include "physics/shape/making.h"

/* A cylinder and two half balls, whose centres of mass lie 3/8 of the radius beyond its ends. */
static mass_properties mass_of_capsule(double half_length, double radius)
{
    double squared_radius = radius * radius, squared_half = half_length * half_length;
    double cylinder = RADIANS_PER_TURN * squared_radius * half_length;
    double caps = RADIANS_PER_TURN * squared_radius * radius * 2 / 3;

    double along = (cylinder / 2 + caps * 2 / 5) * squared_radius;
    double across = cylinder * (squared_radius / 4 + squared_half / 3) +
                    caps * (squared_radius * 2 / 5 + squared_half + half_length * radius * 3 / 4);

    return (mass_properties){.volume = cylinder + caps, .inertia = {across, 0, 0, 0, along, 0, 0, 0, across}};
}

static shape *create_round(scree_context *context, shape_kind kind, float half_length, float radius,
                           scree_error *error)
{
    round_shape *made = (round_shape *)shape_allocate(context->memory, kind, sizeof *made);
    if (!made) {
        error_explain(error, SCREE_OUT_OF_MEMORY);
        return NULL;
    }

    float reach = half_length + radius;
    mass_properties mass = mass_of_capsule(half_length, radius);

    made->ends[0].y = 0 - half_length;
    made->ends[1].y = half_length;
    made->radius = radius;
    made->base.bounds = (aabb){{-radius, -reach, -radius}, {radius, reach, radius}};
    made->base.outer.radius = reach;
    made->base.inner.radius = radius;
    made->base.is_round = true;
    shape_set_mass(&made->base, &mass);
    return &made->base;
}

shape *shape_create_sphere(scree_context *context, double radius, scree_error *error)
{
    if (REQUIRE(error, context) != SCREE_OK ||
        shape_check_size(radius, "a sphere's radius", error) != SCREE_OK)
        return NULL;

    return create_round(context, SHAPE_SPHERE, 0, (float)radius, error);
}

shape *shape_create_capsule(scree_context *context, double half_length, double radius, scree_error *error)
{
    if (REQUIRE(error, context) != SCREE_OK ||
        shape_check_size(half_length, "a capsule's half length", error) != SCREE_OK ||
        shape_check_size(radius, "a capsule's radius", error) != SCREE_OK)
        return NULL;

    return create_round(context, SHAPE_CAPSULE, (float)half_length, (float)radius, error);
}
