/* The readers of rigs. Each makes a joint of every node, in the order in which placed meshes count them. */

#ifndef IO_RIG_READING_H
#define IO_RIG_READING_H

#include "io/gltf/document.h"
#include "io/rig/draft.h"

#define ONLY_NODES_MOVE "clips move only nodes; morph targets and the like are left out"

/* From what assimp made of the file. */
scree_status read_scene_rig(rig_draft *draft, const struct aiScene *scene, const placed_meshes *meshes);

/* From the file itself, whose nodes have been checked. Assimp loses how keys are joined, all weights but four
   floats, and the difference between nodes of one name. */
scree_status read_gltf_rig(rig_draft *draft, gltf_document *gltf, const placed_meshes *meshes);

/* A part of that. A node outside the scene has NO_INDEX for its joint. */
scree_status read_gltf_clips(rig_draft *draft, gltf_document *gltf, const uint32_t *joint_of_node);

#endif
