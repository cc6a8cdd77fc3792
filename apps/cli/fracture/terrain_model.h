/* A terrain's file as a model to break. */

#ifndef CLI_FRACTURE_TERRAIN_MODEL_H
#define CLI_FRACTURE_TERRAIN_MODEL_H

#include "cli/fracture/breaking.h"

/* Sets the model, whose mesh is to release. */
scree_status read_terrain_model(breaking *work);

#endif
