/* Edits that are applied one at a time. `error` must not be NULL. A failure leaves nothing queued. */

#ifndef SANDBOX_MAP_LAND_EDITS_H
#define SANDBOX_MAP_LAND_EDITS_H

#include <scree/map.h>

scree_status edit_at_once(scree_world *map, const scree_edit *edit, scree_error *error);

/* The edit's shape is all that is solid in another map. If that is empty, nothing happens. */
scree_status edit_with_stencil(scree_world *map, int32_t op, uint32_t material, const scree_world *stencil,
                               scree_error *error);

#endif
