/* Packing, copying and reading colliders. */

#include "mesh/collider.h"

#include "core/error.h"

/* The arrays of a new collider, to fill. */
typedef struct collider_arrays {
    scree_hull *hulls;
    scree_chain *chains;
    float *points;
    uint16_t *edge_materials;
    hull_triangle *triangles;
} collider_arrays;

static uint64_t size_of_arrays(const scree_collider_data *counts)
{
    return (uint64_t)counts->hull_count * sizeof(scree_hull) +
           (uint64_t)counts->chain_count * sizeof(scree_chain) +
           (uint64_t)counts->point_count * (3 * sizeof(float) + sizeof(uint16_t)) +
           (uint64_t)counts->triangle_count * sizeof(hull_triangle);
}

/* Takes the origin and the counts from `data`. */
static scree_collider *allocate_collider(heap *memory, scree_collider_data data, collider_arrays *arrays)
{
    scree_collider *collider = heap_allocate(memory, 1, sizeof(scree_collider) + size_of_arrays(&data));
    if (!collider)
        return NULL;

    data.hulls = arrays->hulls = (scree_hull *)(collider + 1);
    data.chains = arrays->chains = (scree_chain *)(arrays->hulls + data.hull_count);
    data.points = arrays->points = (float *)(arrays->chains + data.chain_count);
    data.edge_materials = arrays->edge_materials =
        (uint16_t *)(arrays->points + 3 * (size_t)data.point_count);
    arrays->triangles = (hull_triangle *)(arrays->edge_materials + data.point_count);
    data.triangles = (const uint8_t *)arrays->triangles;

    collider->data = data;
    return collider;
}

scree_status collider_add_hull(collider_builder *builder, const convex_hull *hull, arena *scratch)
{
    scree_hull added = {.first_point = builder->points.count,
                        .point_count = hull->point_count,
                        .first_triangle = builder->triangles.count,
                        .triangle_count = hull->triangle_count};

    TRY(LIST_RESERVE(scratch, &builder->points, hull->point_count));
    TRY(LIST_RESERVE(scratch, &builder->triangles, hull->triangle_count));

    for (const vec3f *p = hull->points; p < hull->points + hull->point_count; p++)
        builder->points.items[builder->points.count++] = (collider_point){.position = {p->x, p->y, p->z}};

    for (uint32_t i = 0; i < hull->triangle_count; i++)
        builder->triangles.items[builder->triangles.count++] = hull->triangles[i];

    return LIST_PUSH(scratch, &builder->hulls, added);
}

scree_collider *collider_pack(heap *memory, const collider_builder *builder)
{
    scree_collider_data counts = {.origin = builder->origin,
                                  .point_count = builder->points.count,
                                  .hull_count = builder->hulls.count,
                                  .chain_count = builder->chains.count,
                                  .triangle_count = builder->triangles.count};
    collider_arrays arrays;

    scree_collider *collider = allocate_collider(memory, counts, &arrays);
    if (!collider)
        return NULL;

    for (size_t i = 0; i < builder->hulls.count; i++)
        arrays.hulls[i] = builder->hulls.items[i];

    for (size_t i = 0; i < builder->chains.count; i++)
        arrays.chains[i] = builder->chains.items[i];

    for (size_t i = 0; i < builder->triangles.count; i++)
        arrays.triangles[i] = builder->triangles.items[i];

    for (size_t i = 0; i < builder->points.count; i++) {
        memcpy(arrays.points + 3 * i, builder->points.items[i].position, 3 * sizeof(float));
        arrays.edge_materials[i] = builder->points.items[i].edge_material;
    }

    return collider;
}

scree_collider *collider_copy(heap *memory, const scree_collider *collider)
{
    collider_arrays arrays;
    scree_collider *copy = allocate_collider(memory, collider->data, &arrays);

    if (copy)
        memcpy(copy + 1, collider + 1, (size_t)size_of_arrays(&collider->data));

    return copy;
}

convex_hull collider_hull(const scree_collider *collider, uint32_t index)
{
    const scree_hull *hull = &collider->data.hulls[index];

    return (convex_hull){.points = (const vec3f *)collider->data.points + hull->first_point,
                         .triangles = (const hull_triangle *)collider->data.triangles + hull->first_triangle,
                         .point_count = hull->point_count,
                         .triangle_count = hull->triangle_count};
}

scree_status scree_collider_get_data(const scree_collider *collider, scree_collider_data *data,
                                     scree_error *error)
{
    TRY(REQUIRE(error, collider));
    TRY(REQUIRE(error, data));

    *data = collider->data;
    return SCREE_OK;
}

void scree_collider_destroy(scree_collider *collider)
{
    heap_free(collider);
}
