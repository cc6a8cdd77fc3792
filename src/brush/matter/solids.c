/* A level's solid, ready to fracture. Its skin needs no repair, and its cells are its hulls. */

#include "brush/state/kind.h"

#include "brush/matter/hulls.h"
#include "brush/matter/parts.h"
#include "brush/matter/skin.h"
#include "mesh/solid.h"

static scree_status refuse_empty(const scree_box *box, scree_error *error)
{
    return FAIL(error, SCREE_BAD_DATA,
                box ? "the box holds nothing that is solid" : "the level has nothing that is solid");
}

/* Narrows the box to where there can be solid. */
static scree_status find_extent(const level_world *level, const scree_box *box, arena *scratch,
                                scree_box *extent, scree_error *error)
{
    brush_list makers;

    *extent = box ? *box : ALL_OF_SPACE;

    if (has_solid_void(level, PUBLISHED_BRUSHES)) {
        if (greater(largest_magnitude(extent->min), largest_magnitude(extent->max)) <= SCREE_LEVEL_LIMIT)
            return SCREE_OK;

        return FAIL(error, SCREE_OUT_OF_RANGE, "a solid void has no end; give a box within %d of the origin",
                    SCREE_LEVEL_LIMIT);
    }

    TRY(find_solid_makers(level, PUBLISHED_BRUSHES,
                          box_in_both(*extent, box_widened((scree_box){0}, BEYOND_LEVEL)), scratch, &makers));
    *extent = box_in_both(*extent, bounds_of_brushes(&makers));
    return SCREE_OK;
}

static scree_status add_hulls_in(const level_world *level, const excerpt *cutout, arena *scratch,
                                 collider_builder *builder)
{
    cell_query query = {.level = level, .view = PUBLISHED_BRUSHES};
    cell_list cells = {0};
    brush_list makers;

    TRY(find_solid_makers(level, query.view, cutout->bounds, scratch, &makers));

    for (uint32_t i = 0; i < makers.count; i++) {
        query.maker = makers.items[i];
        TRY(find_cells_in_box(&query, cutout->box, scratch, &cells));
    }

    return add_hulls_of_cells(builder, &cells, scratch);
}

scree_status level_build_solid(const scree_world *world, const scree_box *box, arena *scratch,
                               scree_solid **solid, scree_error *error)
{
    const level_world *level = as_const_level(world);
    excerpt cutout = {.view = PUBLISHED_BRUSHES};
    collider_builder builder = {0};
    surface skin;

    TRY(find_extent(level, box, scratch, &cutout.bounds, error));
    TRY(exact_box_create(cutout.bounds, 0, scratch, &cutout.box));

    if (!cutout.box.has_volume)
        return refuse_empty(box, error);

    scree_status status = box ? skin_of_excerpt(level, &cutout, builder.origin, scratch, &skin)
                              : skin_of_level(level, builder.origin, scratch, &skin);

    if (status == SCREE_OUT_OF_RANGE)
        return FAIL(error, status, "the solid has too many triangles, or too many brushes overlap in it");

    TRY(status);

    if (skin.triangles.count == 0)
        return refuse_empty(box, error);

    TRY(add_hulls_in(level, &cutout, scratch, &builder));
    TRY(ensure_a_hull(&builder, &skin, scratch));

    scree_collider *hulls = collider_pack(world->memory, &builder);
    TRY_MEMORY(hulls);

    status = solid_with_hulls(world->context, &skin, hulls, scratch, solid);

    scree_collider_destroy(hulls);
    return status == SCREE_BAD_DATA ? FAIL(error, status, "the level's surface is not closed") : status;
}
