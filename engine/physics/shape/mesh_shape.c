/* Making a mesh shape. */

#include "physics/shape/mesh_shape.h"

#include "core/context.h"
#include "core/error.h"
#include "mesh/mesh.h"
#include "physics/shape/making.h"
#include "physics/shape/triangle_soup.h"

#include <float.h>

/* In metres. Products of three differences stay well within floats. */
#define MOST_MESH_COORDINATE 1e9F

/* A closed mesh with less volume than this, for its size cubed, is a sheet with two sides. */
#define LEAST_FULLNESS 1e-9

static scree_status gather_soup(const mesh_source *sources, uint32_t count, arena *scratch,
                                triangle_soup *soup, scree_error *error)
{
    uint64_t total = 0;

    for (uint32_t i = 0; i < count; i++)
        total += sources[i].mesh->triangle_count;

    if (total > SCREE_MAX_TRIANGLES)
        return FAIL(error, SCREE_INVALID_ARGUMENT, "a shape has at most %d triangles", SCREE_MAX_TRIANGLES);

    TRY(soup_begin(soup, (uint32_t)total, scratch));

    for (uint32_t i = 0; i < count; i++)
        TRY(soup_add(soup, &sources[i], 0, sources[i].mesh->triangle_count, scratch));

    return SCREE_OK;
}

mass_properties mesh_enclosed_mass(const mesh_shape *mesh, const mass_sums *sums)
{
    mass_properties mass = mass_of_sums(sums);
    double size = largest_magnitude(box_size(box_of_aabb(mesh->base.bounds)));

    return mass.volume > LEAST_FULLNESS * size * size * size ? mass : (mass_properties){0};
}

static mass_properties mass_of_triangles(const mesh_shape *mesh)
{
    static const uint32_t corners[3] = {0, 1, 2};
    mass_sums sums = {0};

    for (uint32_t place = 0; place < mesh->tree.count; place++)
        add_to_mass(&sums, (vec3){0}, mesh->triangles[place].corners, corners, 1);

    return mesh_enclosed_mass(mesh, &sums);
}

static float squared_reach_of_box(const aabb *box, vec3f from)
{
    return squared_lengthf((vec3f){greaterf(box->max[0] - from.x, from.x - box->min[0]),
                                   greaterf(box->max[1] - from.y, from.y - box->min[1]),
                                   greaterf(box->max[2] - from.z, from.z - box->min[2])});
}

/* From the centre to the furthest corner beneath a node, or `squared` if that is more. */
static float squared_reach(const mesh_shape *mesh, const aabb_node *node, float squared)
{
    vec3f center = mesh->base.center;

    if (squared_reach_of_box(&node->box, center) <= squared)
        return squared;

    if (node->count == 0) {
        const aabb_node *children = &mesh->tree.nodes[node->first];
        int further =
            squared_reach_of_box(&children[1].box, center) > squared_reach_of_box(&children[0].box, center);

        return squared_reach(mesh, &children[1 - further], squared_reach(mesh, &children[further], squared));
    }

    for (uint32_t place = node->first; place < node->first + node->count; place++)
        for (int i = 0; i < 3; i++)
            squared = greaterf(squared, squared_lengthf(minusf(mesh->triangles[place].corners[i], center)));

    return squared;
}

void mesh_set_balls(mesh_shape *mesh)
{
    shape *whole = &mesh->base;

    if (!(whole->volume > 0)) {
        whole->center = aabb_middle(&whole->bounds);
        whole->outer = (ball){whole->center, 1.001F * lengthf(aabb_half_size(&whole->bounds))};
        whole->inner = (ball){whole->center, 0};
        return;
    }

    whole->outer =
        (ball){whole->center, sqrtf(squared_reach(mesh, mesh->tree.nodes, 0)) * (1 + 8 * FLT_EPSILON)};
    whole->inner = mesh_inner_ball(mesh);
}

scree_status mesh_check_bounds(aabb bounds, scree_error *error)
{
    scree_box box = box_of_aabb(bounds);

    if (!(greater(largest_magnitude(box.min), largest_magnitude(box.max)) <= MOST_MESH_COORDINATE))
        return FAIL(error, SCREE_INVALID_ARGUMENT, "the mesh reaches more than %g from its origin",
                    MOST_MESH_COORDINATE);

    return SCREE_OK;
}

scree_status mesh_shape_create(const mesh_source *sources, uint32_t count, const mass_properties *mass,
                               arena *scratch, shape **made, scree_error *error)
{
    triangle_soup soup = {0};
    aabb_tree built;

    TRY(gather_soup(sources, count, scratch, &soup, error));
    TRY(aabb_tree_build(soup.boxes, soup.count, scratch, &built));

    aabb bounds = soup.count > 0 ? built.nodes[0].box : (aabb){0};
    TRY(mesh_check_bounds(bounds, error));

    uint64_t size =
        sizeof(mesh_shape) + (uint64_t)soup.count * sizeof(flat_triangle) + shape_tree_size(&built);
    TRY_MEMORY(*made = shape_allocate(scratch->memory, SHAPE_MESH, size));

    mesh_shape *mesh = (mesh_shape *)*made;

    for (uint32_t place = 0; place < soup.count; place++)
        mesh->triangles[place] = soup.triangles[built.items[place]];

    mesh->tree = shape_tree_pack(&built, soup.boxes, soup.numbers, mesh->triangles + soup.count);
    mesh->base.bounds = bounds;

    if (soup.count > 0 && (mass || soup.edge_sum == 0)) {
        mass_properties own = mass ? *mass : mass_of_triangles(mesh);
        shape_set_mass(*made, &own);
    }

    mesh_set_balls(mesh);
    return SCREE_OK;
}

shape *shape_create_mesh(scree_context *context, const scree_mesh *mesh, scree_error *error)
{
    if (REQUIRE(error, context) || REQUIRE(error, mesh))
        return NULL;

    arena scratch = {.memory = context->memory};
    shape *made = NULL;

    error_explain(error, mesh_shape_create(&(mesh_source){.mesh = mesh}, 1, NULL, &scratch, &made, error));
    arena_destroy(&scratch);
    return made;
}
