/* A radix sort of the interleaved coordinates. */

#include "core/spatial/morton.h"

#include "core/error.h"
#include "core/groups.h"

scree_status morton_order(const vec3 *points, uint32_t count, scree_box bounds, arena *scratch,
                          uint32_t **order)
{
    double width = largest_magnitude(box_size(bounds));
    double scale = width > 0 ? MORTON_STEPS / width : 0;
    uint32_t *codes = ARENA_ARRAY(scratch, uint32_t, count);

    TRY_MEMORY(codes);

    for (uint32_t i = 0; i < count; i++)
        codes[i] = morton_code(scaled(minus(points[i], bounds.min), scale));

    return order_by_key(codes, count, scratch, order);
}
