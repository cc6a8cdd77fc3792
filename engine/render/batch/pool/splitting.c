/* Each vertex starts with the material of some triangle around it, so most triangles need at most a turn.
   The copies of a vertex form a chain from the vertex itself. */

#include "render/batch/pool/splitting.h"

#include "mesh/mesh.h"
#include "render/batch/pool/tangents.h"

enum {
    REMEMBERED_MATERIALS = 16,
    NO_LAYER = LAYER_COUNT, /* for what is hidden */
};

static uint32_t layer_for(const material_set *materials, uint32_t material)
{
    if (material_set_is_hidden(materials, material))
        return NO_LAYER;

    return material_set_is_translucent(materials, material) ? LAYER_TRANSLUCENT : LAYER_OPAQUE;
}

static uint32_t wrapped_material(uint32_t material, uint32_t count)
{
    return material < count ? material : material % count;
}

static void guess_vertex_materials(const scree_mesh *mesh, vertex_copy *vertices)
{
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        vertices[i] =
            (vertex_copy){.source = i, .material = mesh->vertex_materials ? mesh->vertex_materials[i] : 0};

    for (size_t i = 0; !mesh->vertex_materials && i < mesh->triangle_count; i++)
        for (size_t corner = 0; corner < 3; corner++)
            vertices[mesh->indices[3 * i + corner]].material = mesh->materials[i];
}

/* Replaces a vertex by its copy with that material. */
static scree_status find_copy(split_mesh *split, uint16_t material, arena *scratch, uint32_t *vertex)
{
    vertex_copy *copies = split->vertices.items;
    uint32_t source = *vertex, at = source;

    while (copies[at].material != material && copies[at].next != 0)
        at = copies[at].next;

    if (copies[at].material == material) {
        *vertex = at;
        return SCREE_OK;
    }

    *vertex = copies[at].next = split->vertices.count;
    return LIST_PUSH(scratch, &split->vertices, (vertex_copy){.source = source, .material = material});
}

static scree_status turn_triangle(split_mesh *split, const uint32_t corners[3], uint16_t material,
                                  arena *scratch, uint32_t *restrict turned)
{
    const vertex_copy *vertices = split->vertices.items;

    memcpy(turned, corners, 3 * sizeof *corners);

    if (vertices[corners[0]].material == material)
        return SCREE_OK;

    size_t first = vertices[corners[1]].material == material ? 1 : 2;

    turned[0] = corners[first];
    turned[1] = corners[(first + 1) % 3];
    turned[2] = corners[first - 1];
    return find_copy(split, material, scratch, &turned[0]);
}

static scree_status split_triangles(const scree_mesh *mesh, const material_set *materials, arena *scratch,
                                    split_mesh *split)
{
    uint32_t remembered[REMEMBERED_MATERIALS], layers[REMEMBERED_MATERIALS] = {0};
    uint32_t *ends[LAYER_COUNT] = {0};

    memset(remembered, 0xFF, sizeof remembered);

    for (uint32_t i = 0; i < mesh->triangle_count; i++) {
        uint16_t material = mesh->materials[i];
        uint32_t slot = material % REMEMBERED_MATERIALS;

        if (remembered[slot] != material) {
            remembered[slot] = material;
            layers[slot] = layer_for(materials, material);
        }

        uint32_t layer = layers[slot];

        if (layer == NO_LAYER)
            continue;

        if (!ends[layer])
            TRY_MEMORY(split->indices[layer] = ends[layer] =
                           ARENA_ARRAY(scratch, uint32_t, 3 * (uint64_t)(mesh->triangle_count - i)));

        TRY(turn_triangle(split, mesh->indices + 3 * (size_t)i, material, scratch, ends[layer]));
        ends[layer] += 3;
    }

    for (int layer = 0; layer < LAYER_COUNT; layer++)
        split->triangle_counts[layer] =
            ends[layer] ? (uint32_t)((ends[layer] - split->indices[layer]) / 3) : 0;

    return SCREE_OK;
}

static bool has_one_material(const scree_mesh *mesh)
{
    return memcmp(mesh->materials, mesh->materials + 1, (mesh->triangle_count - 1) * sizeof(uint16_t)) == 0;
}

static void keep_whole(const scree_mesh *mesh, const material_set *materials, split_mesh *split)
{
    uint16_t material = mesh->materials[0];
    uint32_t layer = layer_for(materials, material);

    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        split->vertices.items[i] = (vertex_copy){.source = i, .material = material};

    if (layer != NO_LAYER) {
        split->indices[layer] = mesh->indices;
        split->triangle_counts[layer] = mesh->triangle_count;
    }
}

scree_status split_by_material(const scree_mesh *mesh, const material_set *materials, arena *scratch,
                               split_mesh *split)
{
    uint32_t material_count = material_set_count(materials);

    TRY(LIST_RESERVE(scratch, &split->vertices, mesh->vertex_count));
    split->vertices.count = mesh->vertex_count;

    if (has_one_material(mesh)) {
        keep_whole(mesh, materials, split);
    } else {
        guess_vertex_materials(mesh, split->vertices.items);
        TRY(split_triangles(mesh, materials, scratch, split));
    }

    for (uint32_t i = 0; i < split->vertices.count; i++)
        split->vertices.items[i].material =
            (uint16_t)wrapped_material(split->vertices.items[i].material, material_count);

    if (mesh->normals && material_set_has_normal_maps(materials))
        return add_tangents(mesh, scratch, split);

    return SCREE_OK;
}

bool materials_meet(const scree_mesh *mesh, const split_mesh *split)
{
    const vertex_copy *vertices = split->vertices.items;

    for (size_t i = 0; i < 3 * (size_t)mesh->triangle_count; i += 3) {
        uint16_t first = vertices[mesh->indices[i]].material;

        if (vertices[mesh->indices[i + 1]].material != first ||
            vertices[mesh->indices[i + 2]].material != first)
            return true;
    }

    return split->vertices.count > mesh->vertex_count;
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
        uint32_t vertex = mesh->indices[i],
                 material = wrapped_material(mesh->materials[i / 3], material_count);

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
        uint32_t material = wrapped_material(mesh->vertex_materials[i], material_count);

        if (material < BLENDED_MATERIALS)
            shares[i].of[material] = UINT8_MAX;
    }

    return shares;
}
