/* Vertices and indices are written straight into the upload's memory. */

#include "render/batch/pool/packing.h"

#include "gpu/upload.h"
#include "mesh/mesh.h"
#include "render/batch/pool/vertices.h"

static scree_status upload_triangles(gpu_queue *queue, const resident_mesh *resident, const split_mesh *split,
                                     triangle_layer layer, scree_error *error)
{
    taken_range range = resident->triangles[layer];
    uint32_t first_vertex = (uint32_t)resident->vertices.offset;
    void *room;

    if (range.size == 0)
        return SCREE_OK;

    TRY(gpu_write_buffer(queue, &resident->page->buffers[STORE_TRIANGLES], range.offset * TRIANGLE_SIZE,
                         range.size * TRIANGLE_SIZE, &room, error));

    const uint32_t *restrict own = split->indices[layer];
    uint32_t *restrict in_page = room;

    for (size_t i = 0; i < 3 * range.size; i++)
        in_page[i] = own[i] + first_vertex;

    return SCREE_OK;
}

static scree_status upload_split(geometry_pool *geometry, const vertex_source *source,
                                 const split_mesh *split, resident_mesh *resident, scree_error *error)
{
    uint32_t opaque_count = split->triangle_counts[LAYER_OPAQUE];
    void *room;

    if (opaque_count > 0) {
        resident->triangles[LAYER_OPAQUE] = geometry_pool_split_triangles(
            geometry, resident->page, &resident->triangles[LAYER_TRANSLUCENT], opaque_count);

        if (resident->triangles[LAYER_OPAQUE].size == 0)
            return SCREE_OUT_OF_MEMORY;
    }

    TRY(gpu_write_buffer(geometry->queue, &resident->page->buffers[STORE_VERTICES],
                         resident->vertices.offset * sizeof(packed_vertex),
                         resident->vertices.size * sizeof(packed_vertex), &room, error));
    pack_vertices(source, split->vertices.items, split->vertices.count, room);

    TRY(upload_triangles(geometry->queue, resident, split, LAYER_OPAQUE, error));
    return upload_triangles(geometry->queue, resident, split, LAYER_TRANSLUCENT, error);
}

static scree_status split_and_upload(geometry_pool *geometry, const scree_mesh *mesh,
                                     const packing_desc *desc, pool_page *preferred, arena *scratch,
                                     resident_mesh *resident, scree_error *error)
{
    vertex_source source = {.mesh = mesh,
                            .origin = desc->adds_origin ? mesh->origin : (vec3){0},
                            .flat_uv_scale = desc->flat_uv_scale};
    split_mesh split = {0};
    pool_room room;

    TRY(split_by_material(mesh, desc->materials, scratch, &split));
    resident->bounds = packed_bounds(&source);

    uint32_t triangle_count = split.triangle_counts[LAYER_OPAQUE] + split.triangle_counts[LAYER_TRANSLUCENT];

    if (triangle_count == 0)
        return SCREE_OK;

    if (desc->blending == BLEND_ALWAYS || (desc->blending == BLEND_IF_MIXED && materials_meet(mesh, &split)))
        TRY_MEMORY(source.shares = share_materials(mesh, desc->materials, scratch));

    TRY(geometry_pool_take(geometry, (uint32_t[]){split.vertices.count, triangle_count}, preferred, &room,
                           error));

    /* The opaque triangles are then split off the front. */
    *resident = (resident_mesh){.page = room.page,
                                .vertices = room.ranges[STORE_VERTICES],
                                .triangles[LAYER_TRANSLUCENT] = room.ranges[STORE_TRIANGLES],
                                .bounds = resident->bounds,
                                .is_blended = source.shares != NULL};

    return upload_split(geometry, &source, &split, resident, error);
}

scree_status pack_mesh(geometry_pool *geometry, const scree_mesh *mesh, const packing_desc *desc,
                       pool_page *preferred, arena *scratch, resident_mesh *resident, scree_error *error)
{
    arena_mark mark = arena_save(scratch);
    resident_mesh packed = {0};
    scree_status status = SCREE_OK;

    if (mesh->triangle_count > 0)
        status = split_and_upload(geometry, mesh, desc, preferred, scratch, &packed, error);

    if (status == SCREE_OK)
        *resident = packed;
    else
        retire_mesh(geometry, &packed);

    arena_rewind(scratch, mark);
    return status;
}

void retire_mesh(geometry_pool *geometry, resident_mesh *resident)
{
    geometry_pool_retire(geometry, resident->page, STORE_VERTICES, &resident->vertices);

    for (int layer = 0; layer < LAYER_COUNT; layer++)
        geometry_pool_retire(geometry, resident->page, STORE_TRIANGLES, &resident->triangles[layer]);

    *resident = (resident_mesh){0};
}

uint64_t resident_bytes(const resident_mesh *resident)
{
    return resident->vertices.size * sizeof(packed_vertex) +
           (resident->triangles[LAYER_OPAQUE].size + resident->triangles[LAYER_TRANSLUCENT].size) *
               TRIANGLE_SIZE;
}
