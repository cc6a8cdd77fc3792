/* A body is meshed a chunk's worth at a time. The meshes agree on their seams exactly, so they still do when
   all are rounded to floats from one origin, and welding equal positions closes the surface. */

#include "terrain/edit/body.h"

#include "mesh/piece.h"
#include "terrain/edit/hulls.h"
#include "terrain/edit/patch.h"
#include "terrain/mesher/mesher.h"
#include "terrain/query/cells.h"

typedef struct body_meshes {
    LIST_OF(scree_mesh *) list;
    uint64_t vertex_count, triangle_count;
} body_meshes;

/* Of the cells that begin at the tile's samples. */
static scree_status mesh_tile(const ground *source, cell_box tile, sample_filter *filter, const void *user,
                              arena *scratch, scree_mesh **mesh)
{
    cell_box read = cells_widened(tile, 1);
    sample_block block;

    for (int axis = 0; axis < 3; axis++)
        read.max[axis]++;

    if (ground_classify(source, &read) == ALL_AIR)
        return SCREE_OK;

    TRY(read_cells(source, &read, scratch, &block));
    TRY(filter(user, &block, scratch));

    mesh_request request = {.samples = &block, .cell_size = source->cell_size, .simd = source->simd};
    return mesh_samples(&request, scratch, mesh);
}

static scree_status mesh_tiles(const ground *source, cell_box box, sample_filter *filter, const void *user,
                               arena *scratch, body_meshes *meshes)
{
    for (int axis = 0; axis < 3; axis++)
        box.min[axis]--;

    for (tiling tiles = patch_tiling(box); next_tile(&tiles);) {
        scree_mesh *mesh = NULL;

        TRY(LIST_RESERVE(scratch, &meshes->list, 1));

        arena_mark mark = arena_save(scratch);

        TRY(mesh_tile(source, tiles.tile, filter, user, scratch, &mesh));
        arena_rewind(scratch, mark);

        if (!mesh)
            continue;

        meshes->list.items[meshes->list.count++] = mesh;
        meshes->vertex_count += mesh->vertex_count;
        meshes->triangle_count += mesh->triangle_count;

        if (meshes->vertex_count > SCREE_MAX_TRIANGLES || meshes->triangle_count > SCREE_MAX_TRIANGLES)
            return SCREE_OUT_OF_RANGE;
    }

    return SCREE_OK;
}

static scree_status weld_meshes(const body_meshes *meshes, vec3 origin, arena *scratch, surface *skin)
{
    scree_mesh *joined;

    TRY(join_meshes(scratch->memory, meshes->list.items, meshes->list.count, origin, &joined));

    scree_status status = surface_from_mesh(joined, scratch, skin);

    scree_mesh_release(joined);
    return status;
}

scree_status skin_of_ground(const ground *source, cell_box box, sample_filter *filter, const void *user,
                            arena *scratch, surface *skin)
{
    body_meshes meshes = {0};
    int32_t middle[3];

    for (int axis = 0; axis < 3; axis++)
        middle[axis] = box.min[axis] + (box.max[axis] - box.min[axis]) / 2;

    scree_status status = mesh_tiles(source, box, filter, user, scratch, &meshes);

    if (status == SCREE_OK)
        status = weld_meshes(&meshes, position_of_sample(source, middle), scratch, skin);

    for (uint32_t i = 0; i < meshes.list.count; i++)
        scree_mesh_release(meshes.list.items[i]);

    return status;
}

scree_status solid_of_ground(scree_context *context, const surface *skin, double cell_size, arena *scratch,
                             scree_solid **solid)
{
    scree_solid *made;

    TRY(solid_from_surface(context, skin, scratch, &made));

    lump body = {made->skin.points.items, made->corners, made->skin.points.count, made->skin.triangles.count};
    scree_status status = cover_with_hulls(&body, skin->origin, cell_size, scratch, &made->collider);

    if (status == SCREE_OK)
        *solid = made;
    else
        scree_solid_destroy(made);

    return status;
}

scree_status piece_of_ground(const surface *skin, double cell_size, arena *scratch, scree_piece **piece)
{
    lump body = {skin->points.items, NULL, skin->points.count, skin->triangles.count};
    scree_collider *collider;

    TRY_MEMORY(body.corners = ARENA_ARRAY(scratch, uint32_t, 3 * (uint64_t)body.triangle_count));

    for (uint32_t i = 0; i < 3 * body.triangle_count; i++)
        body.corners[i] = corner_point(skin, &skin->triangles.items[i / 3], (int)(i % 3));

    TRY(cover_with_hulls(&body, skin->origin, cell_size, scratch, &collider));

    scree_piece_data parts = {.mesh = surface_to_mesh(skin, scratch->memory), .collider = collider};

    if (!parts.mesh) {
        piece_data_release(&parts);
        return SCREE_OUT_OF_MEMORY;
    }

    piece_data_set_mass(&parts, mass_of_solid(skin->origin, body.points, body.corners, body.triangle_count));
    TRY_MEMORY(*piece = piece_create(scratch->memory, &parts));
    return SCREE_OK;
}
