/* A collider is its public description, followed by the arrays that this points to. */

#include "mesh/collider.h"

#include "core/error.h"

struct scree_collider {
    scree_collider_data data;
};

scree_collider *collider_pack(heap *memory, const collider_builder *builder)
{
    uint64_t size = sizeof(scree_collider) + (uint64_t)builder->hulls.count * sizeof(scree_hull) +
                    (uint64_t)builder->chains.count * sizeof(scree_chain) +
                    (uint64_t)builder->points.count * (3 * sizeof(float) + sizeof(uint16_t));

    scree_collider *collider = heap_allocate(memory, 1, size);
    if (!collider)
        return NULL;

    scree_hull *hulls = (scree_hull *)(collider + 1);
    scree_chain *chains = (scree_chain *)(hulls + builder->hulls.count);
    float *points = (float *)(chains + builder->chains.count);
    uint16_t *edge_materials = (uint16_t *)(points + 3 * (size_t)builder->points.count);

    for (size_t i = 0; i < builder->hulls.count; i++)
        hulls[i] = builder->hulls.items[i];

    for (size_t i = 0; i < builder->chains.count; i++)
        chains[i] = builder->chains.items[i];

    for (size_t i = 0; i < builder->points.count; i++) {
        memcpy(points + 3 * i, builder->points.items[i].position, 3 * sizeof(float));
        edge_materials[i] = builder->points.items[i].edge_material;
    }

    collider->data = (scree_collider_data){
        .origin = builder->origin,
        .point_count = builder->points.count,
        .hull_count = builder->hulls.count,
        .chain_count = builder->chains.count,
        .points = points,
        .hulls = hulls,
        .chains = chains,
        .edge_materials = edge_materials,
    };

    return collider;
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
