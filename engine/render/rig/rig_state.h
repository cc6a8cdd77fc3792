/* The inside of a rig. */

#ifndef RENDER_RIG_RIG_STATE_H
#define RENDER_RIG_RIG_STATE_H

#include "render/description/handles.h"
#include "render/frame/frame.h"
#include "render/rig/rig.h"

/* As they are drawn, with copies where materials meet. Any device can bind so many, and pose them at once. */
enum {
    MOST_RIG_VERTICES = 4000000
};

typedef struct rig_bone {
    uint32_t joint;
    affine to_joint;  /* from the mesh's positions, without its origin */
    scree_box bounds; /* of the positions that it moves; may be empty */
} rig_bone;

/* What moves one vertex. skinning.comp reads it. */
typedef struct vertex_ties {
    uint16_t bones[SCREE_VERTEX_BONES];
    uint16_t weights[SCREE_VERTEX_BONES]; /* shares of their sum */
} vertex_ties;

struct rig {
    render_frame *frame;
    scree_mesh *mesh;
    const material_set *materials;

    arena memory;
    scree_joint *joints;
    rig_bone *bones;
    scree_clip *clips; /* each with its true duration */
    uint32_t joint_count, bone_count, clip_count;

    gpu_buffer ties; /* for each of the mesh's vertices in the pool */
    uint32_t vertex_count;
};

/* What rig_create does, given the renderer's frame. */
rig *rig_make(render_frame *frame, scree_mesh *mesh, const scree_rig *desc, const material_set *materials,
              scree_error *error);

/* It has no parent. */
static inline transform transform_at_rest(const scree_joint *joint)
{
    const double *turn = joint->rotation;

    return (transform){.position = joint->position,
                       .rotation = versor_unit((versor){turn[0], turn[1], turn[2], turn[3]}),
                       .scale = scale_or_one(joint->scale)};
}

#endif
