/* The nodes, bones and animations of assimp's scene, as of an FBX. They refer to each other by name. */

#include "core/index_table.h"
#include "io/rig/reading.h"

/* Assimp's, where a file gives none. */
static const double usual_ticks_per_second = 25;

typedef struct scene_rig {
    rig_draft *draft;
    index_table joints_by_name; /* the first of each */
} scene_rig;

static scree_status add_nodes(rig_draft *draft, const struct aiNode *node, int32_t parent)
{
    scree_joint joint = {.name = node->mName.data, .parent = parent};
    affine to_parent = affine_of_matrix(&node->mTransformation);
    int32_t number = (int32_t)draft->joints.count;

    place_joint(&joint, &to_parent);
    TRY(rig_draft_add_joint(draft, joint));

    for (uint32_t i = 0; i < node->mNumChildren; i++)
        TRY(add_nodes(draft, node->mChildren[i], number));

    return SCREE_OK;
}

/* It holds the joint, or NO_INDEX. */
static uint32_t *slot_of_name(const scene_rig *rig, const char *name)
{
    uint32_t *slot = table_first(&rig->joints_by_name, span_hash(span_of(name)));

    while (*slot != NO_INDEX && strcmp(rig->draft->joints.items[*slot].name, name) != 0)
        slot = table_next(&rig->joints_by_name, slot);

    return slot;
}

static scree_status tie_to_bone(const scene_rig *rig, const placed_mesh *placed, const struct aiBone *given)
{
    scree_error *error = &rig->draft->in->error;
    affine to_joint = affine_of_matrix(&given->mOffsetMatrix);
    uint32_t joint = *slot_of_name(rig, given->mName.data), bone;

    if (given->mNumWeights == 0)
        return SCREE_OK;

    if (joint == NO_INDEX)
        return FAIL(error, SCREE_BAD_DATA, "the bone `%.100s` is not among the nodes", given->mName.data);

    TRY(rig_draft_add_bone(rig->draft, placed, joint, &to_joint, &bone));

    for (uint32_t i = 0; i < given->mNumWeights; i++) {
        struct aiVertexWeight tie = given->mWeights[i];

        if (tie.mVertexId >= placed->mesh->mNumVertices)
            return FAIL(error, SCREE_BAD_DATA, "the bone `%.100s` has the vertex %u, in a mesh of %u",
                        given->mName.data, tie.mVertexId, placed->mesh->mNumVertices);

        TRY(rig_draft_tie(rig->draft, placed->first_vertex + tie.mVertexId, bone, tie.mWeight));
    }

    return SCREE_OK;
}

/* Assimp puts an FBX node's pivots and fixed rotations in helpers above it, which are named after it. */
static bool is_helper_of(const scree_joint *helper, const scree_joint *joint)
{
    static const char mark[] = "_$AssimpFbx$_";
    size_t length = strlen(joint->name);

    return strncmp(helper->name, joint->name, length) == 0 &&
           strncmp(helper->name + length, mark, strlen(mark)) == 0;
}

static affine to_parent_of(const scree_joint *joint)
{
    const double *turn = joint->rotation;

    return affine_of(joint->position, (versor){turn[0], turn[1], turn[2], turn[3]}, joint->scale);
}

/* Keys for the node itself hold all of its transform, so its helpers must not add theirs again. */
static void absorb_helpers(rig_draft *draft, scree_joint *joint)
{
    for (int32_t above = joint->parent; above >= 0 && is_helper_of(&draft->joints.items[above], joint);) {
        scree_joint *helper = &draft->joints.items[above];
        affine outer = to_parent_of(helper), own = to_parent_of(joint), both = affine_product(&outer, &own);

        place_joint(joint, &both);
        place_joint(helper, &NO_AFFINE_CHANGE);
        above = helper->parent;
    }
}

/* Gives its tick. */
static double read_key(const struct aiNodeAnim *channel, int32_t property, size_t index, double *value)
{
    if (property == SCREE_TRACK_ROTATION) {
        struct aiQuatKey key = channel->mRotationKeys[index];

        memcpy(value, (double[]){key.mValue.x, key.mValue.y, key.mValue.z, key.mValue.w}, 4 * sizeof(double));
        return key.mTime;
    }

    struct aiVectorKey key =
        (property == SCREE_TRACK_POSITION ? channel->mPositionKeys : channel->mScalingKeys)[index];

    memcpy(value, (double[]){key.mValue.x, key.mValue.y, key.mValue.z}, 3 * sizeof(double));
    return key.mTime;
}

static scree_status add_track(rig_draft *draft, const struct aiNodeAnim *channel, scree_track track,
                              double ticks_per_second)
{
    size_t width = numbers_in_value(track.property);
    arena_mark mark = arena_save(&draft->in->scratch);

    TRY(rig_draft_count_keys(draft, track.key_count));

    double *times = ARENA_ARRAY(&draft->in->scratch, double, track.key_count);
    double *values = ARENA_ARRAY(&draft->in->scratch, double, width *track.key_count);
    TRY_MEMORY(times);
    TRY_MEMORY(values);

    for (size_t i = 0; i < track.key_count; i++)
        times[i] = read_key(channel, track.property, i, &values[width * i]) / ticks_per_second;

    TRY(rig_draft_add_track(draft, track, times, values));
    arena_rewind(&draft->in->scratch, mark);
    return SCREE_OK;
}

static scree_status add_clip(const scene_rig *rig, const struct aiAnimation *clip)
{
    double ticks_per_second = clip->mTicksPerSecond > 0 ? clip->mTicksPerSecond : usual_ticks_per_second;

    TRY(rig_draft_add_clip(rig->draft, clip->mName.data, clip->mDuration / ticks_per_second));

    if (clip->mNumMorphMeshChannels > 0)
        report_warning(rig->draft->in->report, NO_ELEMENT, ONLY_NODES_MOVE);

    for (uint32_t i = 0; i < clip->mNumChannels; i++) {
        const struct aiNodeAnim *channel = clip->mChannels[i];
        const uint32_t key_counts[] = {[SCREE_TRACK_POSITION] = channel->mNumPositionKeys,
                                       [SCREE_TRACK_ROTATION] = channel->mNumRotationKeys,
                                       [SCREE_TRACK_SCALE] = channel->mNumScalingKeys};
        scree_track track = {.joint = *slot_of_name(rig, channel->mNodeName.data)};

        if (track.joint == NO_INDEX)
            continue;

        absorb_helpers(rig->draft, &rig->draft->joints.items[track.joint]);

        for (; track.property <= SCREE_TRACK_SCALE; track.property++) {
            track.key_count = key_counts[track.property];

            if (track.key_count > 0)
                TRY(add_track(rig->draft, channel, track, ticks_per_second));
        }
    }

    return SCREE_OK;
}

scree_status read_scene_rig(rig_draft *draft, const struct aiScene *scene, const placed_meshes *meshes)
{
    scene_rig rig = {.draft = draft};

    TRY(add_nodes(draft, scene->mRootNode, -1));
    TRY(table_create(&rig.joints_by_name, draft->joints.count, &draft->in->scratch));

    for (uint32_t i = draft->joints.count; i-- > 0;)
        *slot_of_name(&rig, draft->joints.items[i].name) = i;

    for (const placed_mesh *placed = meshes->items; placed != LIST_END(meshes); placed++)
        for (uint32_t i = 0; i < placed->mesh->mNumBones; i++)
            TRY(tie_to_bone(&rig, placed, placed->mesh->mBones[i]));

    for (uint32_t i = 0; i < scene->mNumAnimations; i++)
        TRY(add_clip(&rig, scene->mAnimations[i]));

    return SCREE_OK;
}
