/* Joining meshes, colliders and masses. The faces between the parts stay, hidden inside. */

#include "structure/merge.h"

#include "core/error.h"
#include "mesh/collider.h"
#include "mesh/mesh.h"
#include "mesh/piece.h"

mass_properties merged_mass(const support_graph *graph)
{
    mass_properties mass = {0};

    for (uint32_t i = 0; i < graph->parts.count; i++) {
        const graph_part *part = &graph->parts.items[i];

        mass.volume += part->volume;
        mass.center = i == 0 ? part->center : mix(mass.center, part->center, part->volume / mass.volume);
    }

    /* The parallel axis theorem. */
    for (uint32_t i = 0; i < graph->parts.count; i++) {
        scree_piece_data data;

        scree_piece_get_data(graph->parts.items[i].piece, &data, NULL);

        vec3 offset = minus(data.center, mass.center);
        double arm[3] = {offset.x, offset.y, offset.z}, square = dot(offset, offset);

        for (int row = 0; row < 3; row++)
            for (int column = 0; column < 3; column++)
                mass.inertia[3 * row + column] +=
                    data.inertia[3 * row + column] +
                    data.volume * ((row == column ? square : 0) - arm[row] * arm[column]);
    }

    return mass;
}

static void place_mesh(scree_mesh *whole, const scree_mesh *part, size_t first_vertex, size_t first_triangle)
{
    size_t count = part->vertex_count;

    memcpy(whole->positions + 3 * first_vertex, part->positions, 3 * count * sizeof(float));
    memcpy(whole->normals + 3 * first_vertex, part->normals, 3 * count * sizeof(float));
    memcpy(whole->uvs + 2 * first_vertex, part->uvs, 2 * count * sizeof(float));
    memcpy(whole->materials + first_triangle, part->materials, part->triangle_count * sizeof(uint16_t));

    if (whole->colors)
        memcpy(whole->colors + 4 * first_vertex, part->colors, 4 * count);

    for (size_t i = 0; i < 3 * (size_t)part->triangle_count; i++)
        whole->indices[3 * first_triangle + i] = part->indices[i] + (uint32_t)first_vertex;
}

static scree_mesh *merge_meshes(const support_graph *graph, heap *memory)
{
    const graph_part *parts = graph->parts.items;
    uint64_t vertex_count = 0, triangle_count = 0;

    for (uint32_t i = 0; i < graph->parts.count; i++) {
        vertex_count += parts[i].mesh->vertex_count;
        triangle_count += parts[i].mesh->triangle_count;
    }

    if (vertex_count > UINT32_MAX || triangle_count > UINT32_MAX)
        return NULL;

    scree_mesh *whole = mesh_create(memory, (uint32_t)vertex_count, (uint32_t)triangle_count,
                                    WITH_NORMALS | (parts[0].mesh->colors ? WITH_COLORS : 0U));
    if (!whole)
        return NULL;

    whole->origin = parts[0].mesh->origin;

    for (size_t i = 0, vertex = 0, triangle = 0; i < graph->parts.count; i++) {
        place_mesh(whole, parts[i].mesh, vertex, triangle);
        vertex += parts[i].mesh->vertex_count;
        triangle += parts[i].mesh->triangle_count;
    }

    return whole;
}

/* Leaves `collider` alone if no part has one. */
static scree_status merge_colliders(const support_graph *graph, arena *scratch,
                                    const scree_collider **collider)
{
    collider_builder builder = {.origin = graph->parts.items[0].mesh->origin};

    for (uint32_t i = 0; i < graph->parts.count; i++) {
        scree_piece_data data;

        scree_piece_get_data(graph->parts.items[i].piece, &data, NULL);

        for (uint32_t j = 0; data.collider && j < data.collider->data.hull_count; j++) {
            convex_hull hull = collider_hull(data.collider, j);
            TRY(collider_add_hull(&builder, &hull, scratch));
        }
    }

    if (builder.hulls.count > 0)
        TRY_MEMORY(*collider = collider_pack(scratch->memory, &builder));

    return SCREE_OK;
}

scree_status merged_piece(const support_graph *graph, arena *scratch, scree_piece **piece)
{
    if (graph->parts.count == 1) {
        *piece = scree_piece_retain(graph->parts.items[0].piece);
        return SCREE_OK;
    }

    scree_piece_data data = {0};

    TRY(merge_colliders(graph, scratch, &data.collider));
    piece_data_set_mass(&data, merged_mass(graph));
    data.mesh = merge_meshes(graph, scratch->memory);

    if (!data.mesh) {
        piece_data_release(&data);
        return SCREE_OUT_OF_MEMORY;
    }

    TRY_MEMORY(*piece = piece_create(scratch->memory, &data));
    return SCREE_OK;
}
