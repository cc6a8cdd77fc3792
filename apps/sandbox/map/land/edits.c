/* An outline has the layout of a polygon edit, so one map is easily applied to another. */

#include "sandbox/map/land/edits.h"

scree_status edit_at_once(scree_world *map, const scree_edit *edit, scree_error *error)
{
    if (!scree_world_edit(map, edit, error))
        return error->code;

    scree_status status = scree_world_update(map, error);

    if (status != SCREE_OK)
        scree_world_discard(map, NULL);

    return status;
}

scree_status edit_with_stencil(scree_world *map, int32_t op, uint32_t material, const scree_world *stencil,
                               scree_error *error)
{
    scree_outline *outline = scree_outline_create(stencil, false, error);
    scree_outline_data rings = {0};
    scree_status status = outline ? scree_outline_get_data(outline, &rings, error) : error->code;
    scree_edit edit = {.op = op,
                       .shape = SCREE_POLYGON,
                       .material = material,
                       .points = rings.points,
                       .ring_sizes = rings.ring_sizes,
                       .point_count = rings.point_count,
                       .ring_count = rings.ring_count};

    if (rings.point_count > 0)
        status = edit_at_once(map, &edit, error);

    scree_outline_destroy(outline);
    return status;
}
