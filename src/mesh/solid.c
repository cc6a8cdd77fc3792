/* Turning a closed surface into a solid, and solids into pieces and back. */

#include "mesh/solid.h"

#include "core/error.h"
#include "core/groups.h"
#include "core/spatial/morton.h"
#include "mesh/collider.h"
#include "mesh/facets.h"
#include "mesh/mesh.h"
#include "mesh/piece.h"

/* The sides of triangles that lie along one edge. */
typedef struct edge_use {
    uint32_t first_side, second_side;
    uint32_t count;
    int32_t balance; /* those that ascend, less those that descend */
} edge_use;

static uint32_t next_side(uint32_t side)
{
    return side % 3 == 2 ? side - 2 : side + 1;
}

static void *copy_array(arena *storage, const void *items, uint32_t count, size_t item_size)
{
    void *copy = arena_take(storage, count, item_size);
    return copy && count > 0 ? memcpy(copy, items, count * item_size) : copy;
}

/* Copies the surface with its triangles in Morton order, and its points in order of first use. */
static scree_status copy_skin(scree_solid *solid, const surface *source, arena *scratch)
{
    uint32_t count = source->triangles.count, *order;
    vec3 *corners = ARENA_ARRAY(scratch, vec3, count);
    scree_box bounds = EMPTY_BOX;
    surface *skin = &solid->skin;
    TRY_MEMORY(corners);

    for (uint32_t t = 0; t < count; t++) {
        corners[t] = corner_position(source, &source->triangles.items[t], 0);
        bounds = box_with_point(bounds, corners[t]);
    }

    *skin = *source;
    TRY(morton_order(corners, count, bounds, scratch, &order));
    TRY_MEMORY(skin->triangles.items = ARENA_ARRAY(&solid->storage, surface_triangle, count));

    for (uint32_t t = 0; t < count; t++)
        skin->triangles.items[t] = source->triangles.items[order[t]];

    TRY(surface_compact(skin, scratch));
    TRY_MEMORY(skin->points.items =
                   copy_array(&solid->storage, skin->points.items, skin->points.count, sizeof(vec3f)));
    TRY_MEMORY(skin->wedges.items =
                   copy_array(&solid->storage, skin->wedges.items, skin->wedges.count, sizeof(wedge)));

    skin->points.capacity = skin->points.count;
    skin->wedges.capacity = skin->wedges.count;
    skin->triangles.capacity = count;
    return SCREE_OK;
}

/* Numbers the edges point by point. Each is found from its lower end, by a mark on its higher one. */
static scree_status number_edges(scree_solid *solid, const groups *sides_by_low_end, arena *scratch,
                                 solid_edge *edges, edge_use *uses)
{
    uint32_t *last_edge_to = ARENA_ZEROED(scratch, uint32_t, solid->skin.points.count);
    TRY_MEMORY(last_edge_to);

    for (uint32_t low = 0; low < solid->skin.points.count; low++) {
        uint32_t first_edge = solid->edge_count;

        for (uint32_t i = 0; i < group_size(sides_by_low_end, low); i++) {
            uint32_t side = group_members(sides_by_low_end, low)[i];
            uint32_t high = solid->corners[side] ^ solid->corners[next_side(side)] ^ low;

            if (last_edge_to[high] <= first_edge) {
                edges[solid->edge_count] = (solid_edge){low, high};
                uses[solid->edge_count] = (edge_use){.first_side = side};
                last_edge_to[high] = ++solid->edge_count;
            }

            edge_use *use = &uses[last_edge_to[high] - 1];

            use->second_side = side;
            use->count++;
            use->balance += solid->corners[side] == low ? 1 : -1;
            solid->sides[side] = last_edge_to[high] - 1;
        }
    }

    return SCREE_OK;
}

/* Also gives the triangle across each side, where there is just one. */
static scree_status find_edges(scree_solid *solid, arena *scratch, uint32_t *neighbors)
{
    uint32_t side_count = 3 * solid->skin.triangles.count;
    uint32_t *low_ends = ARENA_ARRAY(scratch, uint32_t, side_count);
    solid_edge *edges = ARENA_ARRAY(scratch, solid_edge, side_count);
    edge_use *uses = ARENA_ARRAY(scratch, edge_use, side_count);
    groups sides_by_low_end;

    TRY_MEMORY(low_ends);
    TRY_MEMORY(edges);
    TRY_MEMORY(uses);

    for (uint32_t side = 0; side < side_count; side++) {
        uint32_t from = solid->corners[side], to = solid->corners[next_side(side)];

        if (from == to)
            return SCREE_BAD_DATA;

        low_ends[side] = from < to ? from : to;
        neighbors[side] = NO_INDEX;
    }

    TRY(group_by_key(low_ends, side_count, solid->skin.points.count, scratch, &sides_by_low_end));
    TRY(number_edges(solid, &sides_by_low_end, scratch, edges, uses));

    for (const edge_use *use = uses; use < uses + solid->edge_count; use++) {
        if (use->balance != 0)
            return SCREE_BAD_DATA;

        if (use->count == 2) {
            neighbors[use->first_side] = use->second_side / 3;
            neighbors[use->second_side] = use->first_side / 3;
        }
    }

    TRY_MEMORY(solid->edges = copy_array(&solid->storage, edges, solid->edge_count, sizeof(solid_edge)));
    return SCREE_OK;
}

static void measure_solid(scree_solid *solid, scree_box bounds)
{
    const surface *skin = &solid->skin;
    scree_solid_info *info = &solid->info;
    mass_properties mass =
        mass_of_solid(skin->origin, skin->points.items, solid->corners, skin->triangles.count);

    for (uint32_t t = 0; t < skin->triangles.count; t++) {
        const surface_triangle *triangle = &skin->triangles.items[t];

        info->area += length_of(triangle_area_vector(skin, triangle)) / 2;

        if (triangle->material >= info->material_count)
            info->material_count = triangle->material + 1U;

        if (triangle->facet != t)
            solid->shares_facet[t] = solid->shares_facet[triangle->facet] = true;
    }

    info->triangle_count = skin->triangles.count;
    info->volume = mass.volume;
    info->center = mass.center;
    info->bounds = (scree_box){plus(skin->origin, bounds.min), plus(skin->origin, bounds.max)};
    memcpy(info->inertia, mass.inertia, sizeof info->inertia);
}

static scree_status fill_solid(scree_solid *solid, const surface *source, arena *scratch)
{
    uint32_t count = source->triangles.count;

    if (count == 0 || count > SCREE_MAX_TRIANGLES)
        return SCREE_BAD_DATA;

    uint32_t *neighbors = ARENA_ARRAY(scratch, uint32_t, 3 * (uint64_t)count);

    TRY_MEMORY(neighbors);
    TRY_MEMORY(solid->corners = ARENA_ARRAY(&solid->storage, uint32_t, 3 * (uint64_t)count));
    TRY_MEMORY(solid->sides = ARENA_ARRAY(&solid->storage, uint32_t, 3 * (uint64_t)count));
    TRY_MEMORY(solid->shares_facet = ARENA_ZEROED(&solid->storage, bool, count));
    TRY(copy_skin(solid, source, scratch));

    for (size_t t = 0; t < count; t++)
        for (int i = 0; i < 3; i++)
            solid->corners[3 * t + (size_t)i] =
                corner_point(&solid->skin, &solid->skin.triangles.items[t], i);

    scree_box bounds = surface_bounds(&solid->skin);
    solid->tolerance = float_tolerance(bounds);

    TRY(find_edges(solid, scratch, neighbors));
    TRY(find_facets(&solid->skin, neighbors, solid->tolerance, scratch));
    measure_solid(solid, bounds);
    return SCREE_OK;
}

scree_status solid_from_surface(scree_context *context, const surface *skin, arena *scratch,
                                scree_solid **solid)
{
    scree_solid *made = HEAP_NEW(context->memory, scree_solid);
    TRY_MEMORY(made);

    shared_store(&made->references, 1);
    made->context = context_retain(context);
    made->storage.memory = context->memory;

    arena_mark mark = arena_save(scratch);
    scree_status status = fill_solid(made, skin, scratch);
    arena_rewind(scratch, mark);

    if (status == SCREE_OK)
        *solid = made;
    else
        scree_solid_destroy(made);

    return status;
}

void scree_solid_destroy(scree_solid *solid)
{
    if (!solid || !shared_drop(&solid->references))
        return;

    scree_context *context = solid->context;

    scree_collider_destroy(solid->collider);
    arena_destroy(&solid->storage);
    heap_free(solid);
    scree_context_destroy(context);
}

scree_status scree_solid_get_info(const scree_solid *solid, scree_solid_info *info, scree_error *error)
{
    TRY(REQUIRE(error, solid));
    TRY(REQUIRE(error, info));

    scree_collider_data hulls = {0};

    if (solid->collider)
        scree_collider_get_data(solid->collider, &hulls, NULL);

    *info = solid->info;
    info->hull_count = hulls.hull_count;
    return SCREE_OK;
}

scree_status solid_with_hulls(scree_context *context, const surface *skin, const scree_collider *hulls,
                              arena *scratch, scree_solid **solid)
{
    scree_collider *copy = NULL;

    if (hulls)
        TRY_MEMORY(copy = collider_copy(context->memory, hulls));

    scree_status status = solid_from_surface(context, skin, scratch, solid);

    if (status == SCREE_OK)
        (*solid)->collider = copy;
    else
        scree_collider_destroy(copy);

    return status;
}

scree_solid *scree_solid_from_piece(scree_context *context, const scree_piece *piece, scree_error *error)
{
    scree_piece_data data;

    if (REQUIRE(error, context) != SCREE_OK || scree_piece_get_data(piece, &data, error) != SCREE_OK)
        return NULL;

    arena scratch = {.memory = context->memory};
    scree_solid *solid = NULL;
    surface skin;
    scree_status status = surface_from_mesh(data.mesh, &scratch, &skin);

    if (status == SCREE_OK)
        status = solid_with_hulls(context, &skin, data.collider, &scratch, &solid);

    if (error_explain(error, status) == SCREE_BAD_DATA)
        error_record(error, SCREE_UNSUPPORTED, NO_ELEMENT,
                     "the piece is not closed; a map's pieces are flat");

    arena_destroy(&scratch);
    return solid;
}

static scree_status piece_data_of_solid(const scree_solid *solid, scree_piece_data *parts)
{
    heap *memory = solid->context->memory;

    *parts = (scree_piece_data){
        .mesh = surface_to_mesh(&solid->skin, memory),
        .collider = solid->collider ? collider_copy(memory, solid->collider) : NULL,
        .volume = solid->info.volume,
        .center = solid->info.center,
    };

    memcpy(parts->inertia, solid->info.inertia, sizeof parts->inertia);

    if (parts->mesh && (parts->collider || !solid->collider))
        return SCREE_OK;

    piece_data_release(parts);
    return SCREE_OUT_OF_MEMORY;
}

scree_piece *scree_piece_from_solid(const scree_solid *solid, scree_error *error)
{
    scree_piece_data parts;

    if (REQUIRE(error, solid) != SCREE_OK)
        return NULL;

    scree_piece *piece =
        piece_data_of_solid(solid, &parts) == SCREE_OK ? piece_create(solid->context->memory, &parts) : NULL;

    if (!piece)
        error_explain(error, SCREE_OUT_OF_MEMORY);

    return piece;
}
