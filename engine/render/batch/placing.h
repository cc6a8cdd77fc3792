/* From where an app puts a thing, to what the vertex stage is given. */

#ifndef RENDER_BATCH_PLACING_H
#define RENDER_BATCH_PLACING_H

#include "render/batch/state.h"

/* Refuses a map that mirrors or is not finite. One that flattens the thing leaves nothing to draw. */
scree_status place_thing(render_frame *frame, drawn_thing *thing, const affine *to_world, bool *is_flattened);

/* These two are for a thing that has been placed. */
draw_record record_of_thing(const drawn_thing *thing);

/* Appends a record for each instance that is large enough to draw, and puts the bounds around them all. */
scree_status place_instances(draw_list *draws, drawn_thing *thing, const mesh_instance *instances,
                             uint32_t count);

#endif
