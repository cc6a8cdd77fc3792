/* What the saves of solids, pieces and levels share (see docs/formats/scree.md).
   Loading reports SCREE_BAD_DATA as a bare status. */

#ifndef MESH_SAVE_PARTS_H
#define MESH_SAVE_PARTS_H

#include "core/arena.h"
#include "core/error.h"
#include "core/save.h"
#include "core/vector.h"

#include <scree/piece.h>

/* Returns from the calling function unless what was loaded meets the condition. */
#define TRY_SOUND(condition) TRY((condition) ? SCREE_OK : SCREE_BAD_DATA)

void save_floats(save_writer *writer, const float *values, size_t count);
void save_vec3f(save_writer *writer, vec3f value);
void save_bytes(save_writer *writer, const uint8_t bytes[4]);

/* Numbers must be finite, and an index below its limit. */
scree_status load_floats(save_reader *reader, float *values, size_t count);
scree_status load_vec3f(save_reader *reader, vec3f *value);
scree_status load_finite_double(save_reader *reader, double *value);
scree_status load_finite_vec3(save_reader *reader, vec3 *value);
scree_status load_index(save_reader *reader, uint32_t limit, uint32_t *index);
void load_bytes(save_reader *reader, uint8_t bytes[4]);

/* A point of a mesh or a hull must also leave room in a float for what is worked out from it. */
scree_status load_position(save_reader *reader, vec3f *position);

/* A number of items that take at least so many words each, and must fit in what is left. */
scree_status load_count(save_reader *reader, uint32_t words_each, uint32_t *count);

/* A collider's hulls, or NULL. Loading puts it on the arena's heap, at the origin given. */
void save_hulls(save_writer *writer, const scree_collider *collider);
scree_status load_hulls(save_reader *reader, vec3 origin, arena *scratch, scree_collider **collider);

/* Whether all was read, and no more. */
static inline scree_status load_end(const save_reader *reader)
{
    return reader->overrun || reader->words_left > 0 ? SCREE_BAD_DATA : SCREE_OK;
}

/* Gives words to a bare status. `what` names what the save should have held. */
scree_status load_explain(scree_error *error, scree_status status, const char *what);

#endif
