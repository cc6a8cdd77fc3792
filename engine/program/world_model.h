/* A world as a model: one mesh, and materials of plain colours. Its users link libscree-io. */

#ifndef PROGRAM_WORLD_MODEL_H
#define PROGRAM_WORLD_MODEL_H

#include "core/arena.h"

#include <scree/io.h>

typedef LIST_OF(scree_mesh *) chunk_meshes;

/* Appends those that are loaded, which are valid until the world next changes. */
scree_status list_world_chunks(scree_world *world, arena *scratch, chunk_meshes *meshes, scree_error *error);

/* The same as one mesh, through scree_mesh_optimize. Returns a mesh to release, or NULL on failure. */
scree_mesh *join_world_chunks(scree_context *context, scree_world *world, const scree_optimize_desc *desc,
                              scree_error *error);

/* A matt material of a colour 0xRRGGBBAA. */
scree_model_material plain_model_material(const char *name, uint32_t color);

/* Sets a model's materials to the world's, by number. They live in the arena. `path` is for a message. */
scree_status take_world_materials(scree_model_data *model, const scree_world *world, const char *path,
                                  arena *memory, scree_error *error);

#endif
