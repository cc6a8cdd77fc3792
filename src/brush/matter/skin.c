/* An excerpt is meshed as a level of its own, which shares the brushes at the box and subtracts all that is
   not wanted. So its faces have just the materials and UVs that they have in the whole level. */

#include "brush/matter/skin.h"

#include "brush/matter/parts.h"
#include "mesh/mesh.h"

static void append_tile(scree_mesh *joined, const tile *source)
{
    const scree_mesh *mesh = source->mesh;
    size_t first = joined->vertex_count;

    for (size_t i = 0; i < mesh->vertex_count; i++)
        ((vec3f *)joined->positions)[first + i] =
            narrow(minus(widen(((const vec3f *)mesh->positions)[i]), joined->origin));

    for (size_t i = 0; i < 3 * (size_t)source->solid_triangles; i++)
        joined->indices[3 * (size_t)joined->triangle_count + i] = joined->vertex_count + mesh->indices[i];

    memcpy(joined->normals + 3 * first, mesh->normals, 3 * sizeof(float) * mesh->vertex_count);
    memcpy(joined->uvs + 2 * first, mesh->uvs, 2 * sizeof(float) * mesh->vertex_count);
    memcpy(joined->materials + joined->triangle_count, mesh->materials,
           sizeof(uint16_t) * source->solid_triangles);

    joined->vertex_count += mesh->vertex_count;
    joined->triangle_count += source->solid_triangles;
}

scree_status skin_of_level(const level_world *level, vec3 origin, arena *scratch, surface *skin)
{
    LIST_OF(const tile *) tiles = {0};
    uint64_t vertex_count = 0, triangle_count = 0;

    for (uint32_t i = 0; i < level->entry_count; i++) {
        const built_brush *built = &level->entries[i]->built;

        for (uint32_t j = 0; j < built->tile_count; j++) {
            if (built->tiles[j].solid_triangles > 0) {
                TRY(LIST_PUSH(scratch, &tiles, &built->tiles[j]));
                vertex_count += built->tiles[j].mesh->vertex_count;
                triangle_count += built->tiles[j].solid_triangles;
            }
        }
    }

    if (vertex_count > SCREE_MAX_TRIANGLES || triangle_count > SCREE_MAX_TRIANGLES)
        return SCREE_OUT_OF_RANGE;

    scree_mesh *joined =
        mesh_create(level->world.memory, (uint32_t)vertex_count, (uint32_t)triangle_count, WITH_NORMALS);
    TRY_MEMORY(joined);

    joined->origin = origin;
    joined->vertex_count = joined->triangle_count = 0;

    for (uint32_t i = 0; i < tiles.count; i++)
        append_tile(joined, tiles.items[i]);

    scree_status status = surface_from_mesh(joined, scratch, skin);

    scree_mesh_release(joined);
    return status == SCREE_OK ? surface_compact(skin, scratch) : status;
}

/* The copy's own void is air, so that it has no surface around the excerpt. */
static scree_status stage_void(level_world *copy, const excerpt *cutout, uint32_t volume, arena *scratch)
{
    const scree_face_style styles[6] = {0};
    const scree_brush_desc desc = {.volume = volume, .time = INT32_MIN};
    brush *filler;

    TRY(brush_from_planes(copy->world.memory, &desc, cutout->box.sides, styles, 6, copy->uv_scale, scratch,
                          &filler, NULL));

    scree_status status = stage_brush(copy, NULL, filler, NULL);

    brush_release(filler);
    return status;
}

static scree_status stage_excerpt(const level_world *level, const excerpt *cutout, level_world *copy,
                                  arena *scratch)
{
    part_writer clearing = {.level = copy, .id = UINT64_MAX, .time = INT32_MAX};
    brush_list brushes = {0};
    polyhedron_list slabs = {0};
    polyhedron core;

    staging_begin(copy);

    if (has_solid_void(level, cutout->view))
        TRY(stage_void(copy, cutout, void_in_view(level, cutout->view), scratch));

    TRY(level_find_brushes(level, cutout->view, aabb_of_box(cutout->bounds), scratch, &brushes));
    TRY(sort_latest_first(&brushes, scratch));

    /* Staging changes nothing in a brush but its count of references. */
    for (uint32_t i = brushes.count; i-- > 0;) {
        brush *shared = (brush *)(uintptr_t)brushes.items[i]; /* NOLINT(performance-no-int-to-ptr) */
        TRY(stage_brush(copy, NULL, shared, NULL));
    }

    TRY(slabs_around(cutout->box, bounds_of_brushes(&brushes), scratch, &slabs, &core));

    for (uint32_t i = 0; i < slabs.count; i++)
        TRY(stage_region(&clearing, &slabs.items[i], SCREE_SUBTRACT, scratch));

    for (uint32_t i = 0; i < cutout->left_out.count; i++)
        TRY(stage_region(&clearing, &cutout->left_out.items[i], SCREE_SUBTRACT, scratch));

    return SCREE_OK;
}

/* This may be inside a job already, so it keeps off the context's threads. */
static scree_status update_on_this_thread(scree_world *world, scree_status staged)
{
    if (staged != SCREE_OK)
        return world_close_update(world, staged);

    for (uint32_t count; (count = scree_world_prepare(world, NULL)) > 0;)
        for (uint32_t i = 0; i < count; i++)
            scree_world_run_job(world, i, NULL);

    return scree_world_commit(world, NULL);
}

scree_status skin_of_excerpt(const level_world *level, const excerpt *cutout, vec3 origin, arena *scratch,
                             surface *skin)
{
    uint32_t void_volume =
        has_solid_void(level, cutout->view) ? SCREE_VOLUME_AIR : void_in_view(level, cutout->view);
    scree_world *copy = world_create(level->world.context, level->world.kind, sizeof(level_world));
    TRY_MEMORY(copy);

    as_level(copy)->rules = level->rules;
    as_level(copy)->uv_scale = level->uv_scale;
    as_level(copy)->state.void_volume = void_volume;

    scree_status status = update_on_this_thread(copy, stage_excerpt(level, cutout, as_level(copy), scratch));

    if (status == SCREE_OK)
        status = skin_of_level(as_level(copy), origin, scratch, skin);

    scree_world_destroy(copy);
    return status;
}
