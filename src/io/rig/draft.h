/* A rig as it is being read, from any format. Each step refuses what a player could not trust. */

#ifndef IO_RIG_DRAFT_H
#define IO_RIG_DRAFT_H

#include "io/input.h"
#include "io/rig/placed_mesh.h"

typedef struct rig_draft {
    input *in;
    arena *memory; /* the model's */

    LIST_OF(scree_joint) joints;
    LIST_OF(scree_bone) bones;
    LIST_OF(scree_clip) clips;
    LIST_OF(scree_track) tracks; /* of the last clip */
    uint64_t key_total;

    uint16_t *vertex_bones;
    float *vertex_weights;
    bool has_lost_weights;
} rig_draft;

scree_status rig_draft_start(rig_draft *draft, input *in, arena *memory, uint32_t vertex_count);

/* Ties what has no weights to its own node. */
scree_status rig_draft_finish(rig_draft *draft, const placed_meshes *meshes, const scree_rig **rig);

/* Splits a node's matrix into a joint's position, rotation and scale. */
void place_joint(scree_joint *joint, const affine *to_parent);

/* Copies the name, which may be NULL. Here a scale of zero means zero. */
scree_status rig_draft_add_joint(rig_draft *draft, scree_joint joint);

/* `to_joint` starts from the mesh as the file has it. */
scree_status rig_draft_add_bone(rig_draft *draft, const placed_mesh *placed, uint32_t joint,
                                const affine *to_joint, uint32_t *bone);

/* A vertex keeps its heaviest bones. */
scree_status rig_draft_tie(rig_draft *draft, uint32_t vertex, uint32_t bone, double weight);

/* It lasts for `duration`, or up to its last key if that is later. The name may be NULL. */
scree_status rig_draft_add_clip(rig_draft *draft, const char *name, double duration);

/* Before the keys are read, so that too many take no memory. */
scree_status rig_draft_count_keys(rig_draft *draft, double count);

/* To the last clip. The track's own times and values are ignored. */
scree_status rig_draft_add_track(rig_draft *draft, scree_track track, const double *times,
                                 const double *values);

static inline uint32_t numbers_in_value(int32_t property)
{
    return property == SCREE_TRACK_ROTATION ? 4 : 3;
}

static inline size_t values_in_track(const scree_track *track)
{
    return (size_t)track->key_count * (track->interpolation == SCREE_KEYS_CUBIC ? 3 : 1);
}

#endif
