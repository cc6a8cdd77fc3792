/* Skinning on the CPU, in doubles and by the definition, to hold the GPU's against. */

#ifndef RENDER_SUPPORT_SKINNING_H
#define RENDER_SUPPORT_SKINNING_H

#include "render/support/props.h"

/* The rig has bones and weights. The result is in the world, with (0, 0, 0) for its origin. */
scree_mesh *skin_on_cpu(scree_context *context, const scree_mesh *mesh, const scree_rig *desc,
                        const rig_pose *pose);

scree_box box_around_mesh(const scree_mesh *mesh);

picture picture_of_pose(studio *room, const view *seen, const rig_pose *pose);

#endif
