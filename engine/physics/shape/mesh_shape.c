/* Making a mesh shape. It is closed if its edges cancel, which a sum of hashes of their ends' positions shows
   without a table, however the vertices are split. */

#include "physics/shape/mesh_shape.h"

#include "core/context.h"
#include "core/error.h"
#include "core/random.h"
#include "mesh/mesh.h"
#include "physics/shape/making.h"

#include <float.h>

/* In metres. Products of three differences stay well within floats. */
#define MOST_MESH_COORDINATE 1e9F

/* A closed mesh with less volume than this, for its size cubed, is a sheet with two sides. */
#define LEAST_FULLNESS 1e-9

typedef struct triangle_soup {
    flat_triangle *triangles;
    aabb *boxes;
    uint32_t *numbers;
    uint32_t count, seen;
    uint64_t edge_sum;
} triangle_soup;

static uint64_t hash_of_position(vec3f position)
{
    uint32_t bits[3];

    position = plusf(position, (vec3f){0}); /* makes -0 into 0 */
    memcpy(bits, &position, sizeof bits);
    return scramble(scramble((uint64_t)bits[0] << 32 | bits[1]) + bits[2]);
}

/* Changes sign with the direction. */
static uint64_t hash_of_edge(uint64_t from, uint64_t to)
{
    return from * (to >> 32 | to << 32) - to * (from >> 32 | from << 32);
}

static scree_status add_source(triangle_soup *soup, const mesh_source *source, arena *scratch)
{
    const scree_mesh *mesh = source->mesh;
    vec3f *points = ARENA_ARRAY(scratch, vec3f, mesh->vertex_count);
    uint64_t *hashes = ARENA_ARRAY(scratch, uint64_t, mesh->vertex_count);

    TRY_MEMORY(points);
    TRY_MEMORY(hashes);

    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const float *position = mesh->positions + 3 * i;

        points[i] = narrow(plus((vec3){position[0], position[1], position[2]}, source->offset));
        hashes[i] = hash_of_position(points[i]);
    }

    for (size_t t = 0; t < mesh->triangle_count; t++) {
        uint32_t a = mesh->indices[3 * t], b = mesh->indices[3 * t + 1], c = mesh->indices[3 * t + 2];
        flat_triangle triangle = {{points[a], points[b], points[c]}};

        soup->edge_sum += hash_of_edge(hashes[a], hashes[b]) + hash_of_edge(hashes[b], hashes[c]) +
                          hash_of_edge(hashes[c], hashes[a]);
        soup->triangles[soup->count] = triangle;
        soup->boxes[soup->count] = aabbs_joined(
            aabbs_joined(aabb_of_point(points[a]), aabb_of_point(points[b])), aabb_of_point(points[c]));
        soup->numbers[soup->count] = soup->seen++;
        soup->count += taxicab_norm(flat_triangle_area(&triangle)) != 0;
    }

    return SCREE_OK;
}

static scree_status gather_soup(const mesh_source *sources, uint32_t count, arena *scratch,
                                triangle_soup *soup, scree_error *error)
{
    uint64_t total = 0;

    for (uint32_t i = 0; i < count; i++)
        total += sources[i].mesh->triangle_count;

    if (total > SCREE_MAX_TRIANGLES)
        return FAIL(error, SCREE_INVALID_ARGUMENT, "a shape has at most %d triangles", SCREE_MAX_TRIANGLES);

    TRY_MEMORY(soup->triangles = ARENA_ARRAY(scratch, flat_triangle, total));
    TRY_MEMORY(soup->boxes = ARENA_ARRAY(scratch, aabb, total));
    TRY_MEMORY(soup->numbers = ARENA_ARRAY(scratch, uint32_t, total));

    for (uint32_t i = 0; i < count; i++)
        TRY(add_source(soup, &sources[i], scratch));

    return SCREE_OK;
}

/* Zero unless it has an inside. */
static mass_properties enclosed_mass(const mesh_shape *mesh)
{
    static const uint32_t corners[3] = {0, 1, 2};
    mass_sums sums = {0};

    for (uint32_t place = 0; place < mesh->tree.count; place++)
        add_to_mass(&sums, (vec3){0}, mesh->triangles[place].corners, corners, 1);

    mass_properties mass = mass_of_sums(&sums);
    double size = largest_magnitude(box_size(box_of_aabb(mesh->base.bounds)));

    return mass.volume > LEAST_FULLNESS * size * size * size ? mass : (mass_properties){0};
}

static void set_balls(mesh_shape *mesh)
{
    shape *whole = &mesh->base;
    float squared = 0;

    if (!(whole->volume > 0)) {
        whole->center = aabb_middle(&whole->bounds);
        whole->outer = (ball){whole->center, 1.001F * lengthf(aabb_half_size(&whole->bounds))};
        whole->inner = (ball){whole->center, 0};
        return;
    }

    for (uint32_t place = 0; place < mesh->tree.count; place++)
        for (int i = 0; i < 3; i++)
            squared =
                greaterf(squared, squared_lengthf(minusf(mesh->triangles[place].corners[i], whole->center)));

    whole->outer = (ball){whole->center, sqrtf(squared) * (1 + 8 * FLT_EPSILON)};
    whole->inner = mesh_inner_ball(mesh);
}

scree_status mesh_shape_create(const mesh_source *sources, uint32_t count, const mass_properties *mass,
                               arena *scratch, shape **made, scree_error *error)
{
    triangle_soup soup = {0};
    aabb_tree built;

    TRY(gather_soup(sources, count, scratch, &soup, error));
    TRY(aabb_tree_build(soup.boxes, soup.count, scratch, &built));

    aabb bounds = soup.count > 0 ? built.nodes[0].box : (aabb){0};
    scree_box box = box_of_aabb(bounds);

    if (!(greater(largest_magnitude(box.min), largest_magnitude(box.max)) <= MOST_MESH_COORDINATE))
        return FAIL(error, SCREE_INVALID_ARGUMENT, "the mesh reaches more than %g from its origin",
                    MOST_MESH_COORDINATE);

    uint64_t size =
        sizeof(mesh_shape) + (uint64_t)soup.count * sizeof(flat_triangle) + shape_tree_size(&built);
    TRY_MEMORY(*made = shape_allocate(scratch->memory, SHAPE_MESH, size));

    mesh_shape *mesh = (mesh_shape *)*made;

    for (uint32_t place = 0; place < soup.count; place++)
        mesh->triangles[place] = soup.triangles[built.items[place]];

    mesh->tree = shape_tree_pack(&built, soup.boxes, soup.numbers, mesh->triangles + soup.count);
    mesh->base.bounds = bounds;

    if (soup.count > 0 && (mass || soup.edge_sum == 0)) {
        mass_properties own = mass ? *mass : enclosed_mass(mesh);
        shape_set_mass(*made, &own);
    }

    set_balls(mesh);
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
