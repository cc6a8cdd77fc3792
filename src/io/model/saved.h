/* Saves of solids and pieces. These are libscree's own, so that a game can load them without libscree-io.
   The materials go in a file beside them, in the same container. */

#ifndef IO_MODEL_SAVED_H
#define IO_MODEL_SAVED_H

#include "io/model/model.h"
#include "io/writer.h"

/* Writes the save, and the writer's first `material_count` materials beside it. */
scree_status write_saved_model(writer *to, byte_span save, uint32_t material_count);

#endif
