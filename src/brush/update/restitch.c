/* A mesh depends on its own patch, and on the points of others that lie on its edges. */

#include "brush/update/rebuild.h"

#include "brush/state/staging.h"
#include "brush/surface/triangles.h"
#include "mesh/mesh.h"

typedef struct unstitching {
    level_world *level;
    const revision *cause;
    aabb bounds;
} unstitching;

static bool meets_moved_point(const unstitching *work, const patch *source)
{
    return aabbs_meet(&source->bounds, &work->bounds) &&
           may_be_stitched_to(source, work->cause->moved_points, work->cause->moved_count);
}

static bool unstitch_entry(void *user, void *item)
{
    const unstitching *work = user;
    level_entry *entry = item;
    const built_brush *built = entry_in_view(entry, STAGED_BRUSHES);

    for (uint32_t i = 0; i < built->tile_count; i++) {
        if (!built->tiles[i].mesh || !meets_moved_point(work, built->tiles[i].patch))
            continue;

        if (stage_copy(work->level, entry) != SCREE_OK)
            return false;

        scree_mesh_release(entry->revision->built.tiles[i].mesh);
        entry->revision->built.tiles[i].mesh = NULL;
    }

    return true;
}

scree_status unstitch_around(level_world *level, const revision *revised)
{
    scree_box bounds = EMPTY_BOX;

    for (uint32_t i = 0; i < revised->moved_count; i++)
        bounds = box_with_point(bounds, widen(revised->moved_points[i]));

    unstitching work = {level, revised, aabb_of_box(bounds)};

    return revised->moved_count == 0 ||
                   level_search(level, STAGED_BRUSHES, work.bounds, unstitch_entry, &work)
               ? SCREE_OK
               : SCREE_OUT_OF_MEMORY;
}

typedef struct point_search {
    const patch *own;
    arena *scratch;
    nearby_points found;
} point_search;

static bool collect_from_entry(void *user, void *item)
{
    point_search *search = user;
    const built_brush *built = entry_in_view(item, STAGED_BRUSHES);

    for (uint32_t i = 0; i < built->tile_count; i++) {
        const patch *other = built->tiles[i].patch;

        if (other != search->own &&
            collect_points(other, &search->own->bounds, search->scratch, &search->found) != SCREE_OK)
            return false;
    }

    return true;
}

static scree_status stitch_tile(const level_world *level, const convex *shape, tile *bare, arena *scratch)
{
    const patch *own = bare->patch;
    point_search search = {.own = own, .scratch = scratch};
    spot_set spots;
    stitched_outlines outlines;

    TRY(LIST_RESERVE(scratch, &search.found, 256));
    TRY(collect_points(own, &own->bounds, scratch, &search.found));

    if (own->fragment_count > 0 &&
        !level_search(level, STAGED_BRUSHES, own->bounds, collect_from_entry, &search))
        return SCREE_OUT_OF_MEMORY;

    TRY(find_spots(own, &search.found, scratch, &spots));
    TRY(stitch_patch(own, shape, &spots, scratch, &outlines));

    return mesh_of_patch(bare->patch, shape, &outlines, (mesh_settings){level->rules, level->uv_scale},
                         scratch, &bare->mesh, &bare->solid_triangles);
}

static bool meshes_are_equal(const scree_mesh *a, const scree_mesh *b)
{
    size_t vertex_count = a->vertex_count, triangle_count = a->triangle_count;

    return vertex_count == b->vertex_count && triangle_count == b->triangle_count &&
           memcmp((const void *)a->positions, (const void *)b->positions, 3 * sizeof(float) * vertex_count) ==
               0 &&
           memcmp((const void *)a->normals, (const void *)b->normals, 3 * sizeof(float) * vertex_count) ==
               0 &&
           memcmp((const void *)a->uvs, (const void *)b->uvs, 2 * sizeof(float) * vertex_count) == 0 &&
           memcmp(a->indices, b->indices, 3 * sizeof(uint32_t) * triangle_count) == 0 &&
           memcmp(a->materials, b->materials, sizeof(uint16_t) * triangle_count) == 0;
}

scree_status restitch(const level_world *level, revision *revised, arena *scratch)
{
    arena_mark mark = arena_save(scratch);
    uint32_t hint = 0;

    for (uint32_t i = 0; i < revised->built.tile_count; i++) {
        tile *bare = &revised->built.tiles[i];

        if (bare->mesh)
            continue;

        TRY(stitch_tile(level, revised->built.brush->shape, bare, scratch));
        arena_rewind(scratch, mark);

        /* A mesh that came out as it was stays the same object, so that no feed reports it. */
        scree_box cell = cell_box(bare->patch);
        const tile *old = find_tile(&revised->entry->built, &cell, &hint);

        if (old && meshes_are_equal(old->mesh, bare->mesh)) {
            scree_mesh_release(bare->mesh);
            bare->mesh = scree_mesh_retain(old->mesh);
        } else {
            revised->is_rebuilt = true;
        }
    }

    return SCREE_OK;
}
