/* A terrain's figures. */

#include "terrain/view/view.h"

#include "mesh/convex/hull.h"
#include "mesh/mass.h"
#include "mesh/mesh.h"

static void add_chunk(const terrain_world *terrain, const int32_t cell[3], mass_sums *sums)
{
    vec3 center = scaled((vec3){cell[0] + 0.5, cell[1] + 0.5, cell[2] + 0.5}, terrain->ground.cell_size);
    uint64_t id = terrain_chunk_at(terrain, center);
    const scree_mesh *mesh = id != 0 ? terrain->world.chunks.slots[(uint32_t)id].mesh : NULL;

    if (mesh)
        add_to_mass(sums, mesh->origin, (const vec3f *)mesh->positions, mesh->indices, mesh->triangle_count);
}

static int32_t chunk_start(int32_t cell)
{
    return (int32_t)(floor((double)cell / CHUNK_CELLS) * CHUNK_CELLS);
}

/* Sums in order of place. The order of the slots depends on what was loaded before, and so would the bits. */
static mass_properties mass_of_terrain(const terrain_world *terrain)
{
    const cell_box *bounds = &terrain->ground.bounds;
    mass_sums sums = {0};
    int32_t at[3];

    if (!terrain->view->is_whole)
        return (mass_properties){0};

    for (at[2] = chunk_start(bounds->min[2]); at[2] < bounds->max[2]; at[2] += CHUNK_CELLS)
        for (at[1] = chunk_start(bounds->min[1]); at[1] < bounds->max[1]; at[1] += CHUNK_CELLS)
            for (at[0] = chunk_start(bounds->min[0]); at[0] < bounds->max[0]; at[0] += CHUNK_CELLS)
                add_chunk(terrain, at, &sums);

    return mass_of_sums(&sums);
}

void terrain_measure(const scree_world *world, scree_world_info *info)
{
    scree_box all = EMPTY_BOX;

    for (uint32_t slot = 0; slot < world->chunks.used_count; slot++) {
        if (!is_drawn(&world->chunks.slots[slot]))
            continue;

        const scree_mesh *mesh = world->chunks.slots[slot].mesh;
        scree_box own = bounds_of_points((const vec3f *)mesh->positions, mesh->vertex_count);

        all = box_with_point(box_with_point(all, plus(mesh->origin, own.min)), plus(mesh->origin, own.max));
        info->bounds = all;
    }

    info->amount = mass_of_terrain(as_const_terrain(world)).volume;
}

scree_status scree_terrain_get_info(const scree_world *terrain, scree_terrain_info *info, scree_error *error)
{
    TRY(require_terrain(terrain, error));
    TRY(REQUIRE(error, info));

    const terrain_world *own = as_const_terrain(terrain);
    const ground *source = &own->ground;
    mass_properties mass = mass_of_terrain(own);

    *info = (scree_terrain_info){
        .cell_size = source->cell_size,
        .is_bounded = source->is_bounded,
        .is_settled = shared_load(&own->view->is_settled),
        .is_whole = own->view->is_whole,
        .meshed_count = own->view->meshed_count,
        .sample_bytes = field_bytes(source->field) + store_bytes(source->edits) + own->view->packed_bytes,
        .volume = mass.volume,
        .center = mass.center,
    };

    memcpy(info->min, source->bounds.min, sizeof(info->min));
    memcpy(info->max, source->bounds.max, sizeof(info->max));
    memcpy(info->inertia, mass.inertia, sizeof(info->inertia));
    return SCREE_OK;
}
