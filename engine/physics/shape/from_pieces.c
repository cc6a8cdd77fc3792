/* Shapes of libscree's colliders and pieces. Their hulls are taken as they are, however thin. */

#include "core/context.h"
#include "core/error.h"
#include "mesh/collider.h"
#include "mesh/mesh.h"
#include "physics/shape/compound_shape.h"
#include "physics/shape/hull_shape.h"
#include "physics/shape/making.h"
#include "physics/shape/mesh_shape.h"

typedef struct part_maker {
    arena scratch;
    LIST_OF(shape_part) parts;
    scree_error *error;
} part_maker;

/* A map's collider has none: its polygons are flat. */
static bool has_solid_hulls(const scree_collider *collider)
{
    return collider && collider->data.hull_count > 0 && collider->data.triangle_count > 0;
}

static scree_status add_hulls(part_maker *maker, const scree_collider *collider, vec3 origin)
{
    pose offset = {narrow(minus(collider->data.origin, origin)), NO_ROTATION};

    if (collider->data.hull_count > MOST_COMPOUND_PARTS - maker->parts.count)
        return FAIL(maker->error, SCREE_INVALID_ARGUMENT, "a shape has at most %d hulls",
                    MOST_COMPOUND_PARTS);

    TRY(LIST_RESERVE(&maker->scratch, &maker->parts, collider->data.hull_count));

    for (uint32_t i = 0; i < collider->data.hull_count; i++) {
        convex_hull hull = collider_hull(collider, i);
        shape *made = hull_shape_create(maker->scratch.memory, &hull, &maker->scratch);

        TRY_MEMORY(made);
        maker->parts.items[maker->parts.count++] = (shape_part){made, offset};
    }

    return SCREE_OK;
}

static scree_status join_parts(part_maker *maker, const mass_properties *mass, shape **made)
{
    const shape_part *parts = maker->parts.items;

    if (maker->parts.count != 1 || squared_lengthf(parts[0].pose.position) > 0) {
        TRY_MEMORY(*made = compound_shape_create(parts, maker->parts.count, mass, &maker->scratch));
        return SCREE_OK;
    }

    shape *hull = shape_retain(parts[0].shape);

    if (mass) {
        shape_set_mass(hull, mass);
        hull->outer = (ball){hull->center, convex_reach_from(hull, hull->center)};
    }

    *made = hull;
    return SCREE_OK;
}

static void finish_making(part_maker *maker, scree_status status)
{
    for (uint32_t i = 0; i < maker->parts.count; i++)
        shape_release(maker->parts.items[i].shape);

    arena_destroy(&maker->scratch);
    error_explain(maker->error, status);
}

static scree_status make_of_collider(part_maker *maker, const scree_collider *collider, shape **made)
{
    if (!has_solid_hulls(collider))
        return FAIL(maker->error, SCREE_INVALID_ARGUMENT, "the collider has no hulls, or only flat ones");

    TRY(add_hulls(maker, collider, collider->data.origin));
    return join_parts(maker, NULL, made);
}

shape *shape_create_from_collider(scree_context *context, const scree_collider *collider, scree_error *error)
{
    if (REQUIRE(error, context) || REQUIRE(error, collider))
        return NULL;

    part_maker maker = {.scratch.memory = context->memory, .error = error};
    shape *made = NULL;

    finish_making(&maker, make_of_collider(&maker, collider, &made));
    return made;
}

static scree_status make_of_pieces(part_maker *maker, const scree_piece *const *pieces, uint32_t count,
                                   vec3 origin, shape **made)
{
    mesh_source *sources = ARENA_ARRAY(&maker->scratch, mesh_source, count);
    mass_properties sum = {0};
    bool all_have_hulls = true;
    scree_piece_data data;

    TRY_MEMORY(sources);

    for (uint32_t i = 0; i < count; i++) {
        TRY(scree_piece_get_data(pieces[i], &data, maker->error));

        if (!data.mesh->normals && data.collider && data.collider->data.triangle_count == 0)
            return FAIL_AT(maker->error, SCREE_INVALID_ARGUMENT, i, "piece %u is flat", i);

        mass_properties mass = {data.volume, minus(data.center, origin), {0}};

        memcpy(mass.inertia, data.inertia, sizeof mass.inertia);
        join_mass(&sum, &mass);
        sources[i] = (mesh_source){data.mesh, minus(data.mesh->origin, origin)};
        all_have_hulls &= has_solid_hulls(data.collider);
    }

    if (!(sum.volume > 0 && length_of(sum.center) <= 1e9))
        return FAIL(maker->error, SCREE_INVALID_ARGUMENT,
                    "the pieces have no volume within 1e9 of the origin");

    if (!all_have_hulls)
        return mesh_shape_create(sources, count, &sum, &maker->scratch, made, maker->error);

    for (uint32_t i = 0; i < count; i++) {
        TRY(scree_piece_get_data(pieces[i], &data, maker->error));
        TRY(add_hulls(maker, data.collider, origin));
    }

    return join_parts(maker, &sum, made);
}

static shape *create_from_pieces(scree_context *context, const scree_piece *const *pieces, uint32_t count,
                                 vec3 origin, scree_error *error)
{
    if (REQUIRE(error, context) || REQUIRE(error, pieces))
        return NULL;

    part_maker maker = {.scratch.memory = context->memory, .error = error};
    shape *made = NULL;

    finish_making(&maker, make_of_pieces(&maker, pieces, count, origin, &made));
    return made;
}

shape *shape_create_from_pieces(scree_context *context, scree_piece *const *pieces, uint32_t count,
                                vec3 origin, scree_error *error)
{
    return create_from_pieces(context, (const scree_piece *const *)pieces, count, origin, error);
}

shape *shape_create_from_piece(scree_context *context, const scree_piece *piece, scree_error *error)
{
    scree_piece_data data;

    if (scree_piece_get_data(piece, &data, error) != SCREE_OK)
        return NULL;

    return create_from_pieces(context, &piece, 1, data.mesh->origin, error);
}
