/* A field: what a terrain's samples are before any edit. Immutable, and safe to sample on any thread. */

#ifndef TERRAIN_FIELD_FIELD_H
#define TERRAIN_FIELD_FIELD_H

#include "core/save.h"
#include "terrain/samples/block.h"

typedef struct field field;

/* Checks the descriptor's field, and what that uses. `simd` is not SCREE_SIMD_AUTO. */
scree_status field_open(heap *memory, int32_t simd, const scree_terrain_desc *desc, arena *scratch,
                        field **made, scree_error *error);

/* Of `desc`, which is not NULL, only the function and its user count. Explains a missing function and a newer
   generator; reports other bad data as a bare status. */
scree_status field_load(heap *memory, int32_t simd, save_reader *reader, const scree_terrain_desc *desc,
                        arena *scratch, field **loaded, scree_error *error);
void field_save(const field *source, save_writer *writer);

/* Accepts NULL. */
void field_close(field *source);

/* Gives false for an endless field, and otherwise bounds with no solid sample on their sides or beyond,
   unless they are meant to cut it off there. */
bool field_bounds(const field *source, cell_box *bounds);

/* One more than the highest material that it is known to use. */
uint32_t field_material_count(const field *source);

/* Of the samples that it holds. */
uint64_t field_bytes(const field *source);

/* Whether sampling it takes much longer than copying. */
bool field_is_costly(const field *source);

/* Quick, and true of every sample in the box. */
contents field_classify(const field *source, const cell_box *box);

/* Sets the values and the materials. A sample depends on its point and the level alone, and its sign on the
   point alone. The block may have any shape; thin slabs and single samples are common. */
scree_status field_fill(const field *source, sample_block *block, arena *scratch);

#endif
