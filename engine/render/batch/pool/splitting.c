/* The copies of a vertex form a chain from the vertex itself. Most chains have one link. */

#include "render/batch/pool/splitting.h"

#include "mesh/mesh.h"

#define NO_MATERIAL_YET UINT16_MAX

static bool has_one_material(const scree_mesh *mesh)
{
    return memcmp(mesh->materials, mesh->materials + 1, (mesh->triangle_count - 1) * sizeof(uint16_t)) == 0;
}

static scree_status find_copy(split_mesh *split, uint32_t vertex, uint16_t material, arena *scratch,
                              uint32_t *found)
{
    vertex_copy *copies = split->vertices.items;
    uint32_t at = vertex;

    while (copies[at].material != material && copies[at].next != 0)
        at = copies[at].next;

    if (copies[at].material == material || copies[at].material == NO_MATERIAL_YET) {
        copies[at].material = material;
        *found = at;
        return SCREE_OK;
    }

    *found = copies[at].next = split->vertices.count;
    return LIST_PUSH(scratch, &split->vertices, (vertex_copy){.source = vertex, .material = material});
}

static scree_status split_triangles(const scree_mesh *mesh, const material_set *materials, arena *scratch,
                                    split_mesh *split)
{
    uint32_t material_count = material_set_count(materials);
    uint32_t *indices[LAYER_COUNT] = {0};

    for (uint32_t i = 0; i < mesh->triangle_count;) {
        uint16_t given = mesh->materials[i], material = (uint16_t)(given % material_count);
        triangle_layer layer =
            material_set_is_translucent(materials, material) ? LAYER_TRANSLUCENT : LAYER_OPAQUE;

        if (material_set_is_hidden(materials, material)) {
            i++;
            continue;
        }

        if (!indices[layer])
            TRY_MEMORY(split->indices[layer] = indices[layer] =
                           ARENA_ARRAY(scratch, uint32_t, 3 * (uint64_t)(mesh->triangle_count - i)));

        for (; i < mesh->triangle_count && mesh->materials[i] == given; i++) {
            uint32_t *corners = indices[layer] + 3 * (size_t)split->triangle_counts[layer]++;

            for (size_t corner = 0; corner < 3; corner++)
                TRY(find_copy(split, mesh->indices[3 * (size_t)i + corner], material, scratch,
                              &corners[corner]));
        }
    }

    return SCREE_OK;
}

scree_status split_by_material(const scree_mesh *mesh, const material_set *materials, arena *scratch,
                               split_mesh *split)
{
    bool is_uniform = has_one_material(mesh);
    uint16_t first = (uint16_t)(mesh->materials[0] % material_set_count(materials));

    TRY(LIST_RESERVE(scratch, &split->vertices,
                     mesh->vertex_count + (is_uniform ? 0 : mesh->vertex_count / 2)));
    split->vertices.count = mesh->vertex_count;

    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        split->vertices.items[i] =
            (vertex_copy){.source = i, .material = is_uniform ? first : NO_MATERIAL_YET};

    if (!is_uniform)
        return split_triangles(mesh, materials, scratch, split);

    triangle_layer layer = material_set_is_translucent(materials, first) ? LAYER_TRANSLUCENT : LAYER_OPAQUE;

    split->indices[layer] = mesh->indices;
    split->triangle_counts[layer] = material_set_is_hidden(materials, first) ? 0 : mesh->triangle_count;
    return SCREE_OK;
}

static bool share_by_triangles(const scree_mesh *mesh, uint32_t material_count, arena *scratch,
                               material_shares *shares)
{
    uint32_t *valences = ARENA_ZEROED(scratch, uint32_t, mesh->vertex_count);
    if (!valences)
        return false;

    for (size_t i = 0; i < 3 * (size_t)mesh->triangle_count; i++)
        valences[mesh->indices[i]]++;

    for (size_t i = 0; i < 3 * (size_t)mesh->triangle_count; i++) {
        uint32_t vertex = mesh->indices[i], material = mesh->materials[i / 3] % material_count;

        if (material < BLENDED_MATERIALS)
            shares[vertex].of[material] += (uint8_t)(UINT8_MAX / valences[vertex]);
    }

    return true;
}

const material_shares *share_materials(const scree_mesh *mesh, const material_set *materials, arena *scratch)
{
    uint32_t material_count = material_set_count(materials);
    material_shares *shares = ARENA_ZEROED(scratch, material_shares, mesh->vertex_count);

    if (!shares)
        return NULL;

    if (!mesh->vertex_materials)
        return share_by_triangles(mesh, material_count, scratch, shares) ? shares : NULL;

    for (uint32_t i = 0; i < mesh->vertex_count; i++) {
        uint32_t given = mesh->vertex_materials[i];
        uint32_t material = given < material_count ? given : given % material_count;

        if (material < BLENDED_MATERIALS)
            shares[i].of[material] = UINT8_MAX;
    }

    return shares;
}
