/* From assimp's scene to a model. */

#ifndef IO_MODEL_SCENE_H
#define IO_MODEL_SCENE_H

#include "io/model/model.h"

#include <assimp/scene.h>

/* What one of the scene's materials asks of the meshes that have it. */
typedef struct material_use {
    bool is_used;
    uint16_t number; /* in the model */
    uint32_t uv_set;
    float uv_scale[2], uv_offset[2];
} material_use;

/* Refuses bad indices and positions, which the conversion would trust. */
scree_status check_scene(model_reader *from, const struct aiScene *scene);

/* Adds the materials that are used to the model, and fills in the rest of their entries. */
scree_status convert_materials(model_reader *from, const struct aiScene *scene, material_use *uses);

/* Makes the model's mesh and materials from a scene that has been checked. */
scree_status convert_scene(model_reader *from, const struct aiScene *scene);

#endif
