/* Every index, count and number of a rig is checked once, so that posing it needs no checks. */

#include "render/rig/checks.h"

#include "core/error.h"
#include "core/space.h"
#include "render/description/transform.h"
#include "render/rig/tracks.h"

#include <float.h>

#define REFUSE(error, element, ...) FAIL_AT(error, SCREE_INVALID_ARGUMENT, element, __VA_ARGS__)

static scree_status check_counts(const scree_rig *desc, scree_error *error)
{
    if (!desc->joints || desc->joint_count == 0 || !desc->vertex_bones)
        return REFUSE(error, NO_ELEMENT, "a rig needs joints, and bones for its vertices");
    if (!desc->clips && desc->clip_count > 0)
        return REFUSE(error, NO_ELEMENT, "the rig counts %u clips, but has none", desc->clip_count);
    if (desc->joint_count > SCREE_MAX_JOINTS || (desc->bones && desc->bone_count > SCREE_MAX_JOINTS))
        return FAIL(error, SCREE_OUT_OF_RANGE, "the rig has more than the limit of %d joints or bones",
                    SCREE_MAX_JOINTS);

    return SCREE_OK;
}

static scree_status check_joints(const scree_rig *desc, arena *scratch, scree_error *error)
{
    /* The rest is left for the transforms that an app puts above and beneath a pose. */
    const uint32_t deepest = DEEPEST_TRANSFORM * 3 / 4;
    uint32_t *depths = ARENA_ARRAY(scratch, uint32_t, desc->joint_count);
    TRY_MEMORY(depths);

    for (uint32_t i = 0; i < desc->joint_count; i++) {
        const scree_joint *joint = &desc->joints[i];
        const double *turn = joint->rotation;

        if (joint->parent < -1 || joint->parent >= (int32_t)i)
            return REFUSE(error, i, "the parent of joint %u is %d, not an earlier joint or -1", i,
                          joint->parent);
        if (!vec3_is_finite(joint->position) || !vec3_is_finite(joint->scale) ||
            !isfinite(turn[0] + turn[1] + turn[2] + turn[3]))
            return REFUSE(error, i, "joint %u has a position, rotation or scale that is not finite", i);

        depths[i] = joint->parent < 0 ? 1 : depths[joint->parent] + 1;

        if (depths[i] > deepest)
            return FAIL_AT(error, SCREE_OUT_OF_RANGE, i, "joint %u lies more than %u deep", i, deepest);
    }

    return SCREE_OK;
}

static scree_status check_bones(const scree_rig *desc, scree_error *error)
{
    for (uint32_t i = 0; desc->bones && i < desc->bone_count; i++) {
        const scree_bone *bone = &desc->bones[i];
        affine map = {{bone->axes[0], bone->axes[1], bone->axes[2]}, bone->origin};

        if (bone->joint >= desc->joint_count)
            return REFUSE(error, i, "bone %u has the joint %u, in a rig of %u", i, bone->joint,
                          desc->joint_count);
        if (!affine_is_within(&map, DBL_MAX))
            return REFUSE(error, i, "bone %u has a transform that is not finite", i);
    }

    return SCREE_OK;
}

static scree_status check_vertex(const scree_rig *desc, uint32_t vertex, scree_error *error)
{
    uint32_t bone_count = desc->bones ? desc->bone_count : desc->joint_count;
    size_t slots = desc->vertex_weights ? SCREE_VERTEX_BONES : 1;
    double sum = 0;

    for (size_t slot = slots * vertex; slot < slots * (vertex + 1); slot++) {
        double weight = desc->vertex_weights ? desc->vertex_weights[slot] : 1;

        if (!(weight >= 0 && weight <= FLT_MAX))
            return REFUSE(error, vertex, "vertex %u has a weight that is negative or not finite", vertex);
        if (weight > 0 && desc->vertex_bones[slot] >= bone_count)
            return REFUSE(error, vertex, "vertex %u has the bone %u, in a rig of %u", vertex,
                          desc->vertex_bones[slot], bone_count);

        sum += weight;
    }

    return sum > 0 ? SCREE_OK : REFUSE(error, vertex, "all weights of vertex %u are zero", vertex);
}

static const char *flaw_in_track(const scree_track *track, uint32_t joint_count)
{
    if (track->joint >= joint_count)
        return "a joint that the rig lacks";
    if ((uint32_t)track->property > SCREE_TRACK_SCALE || (uint32_t)track->interpolation > SCREE_KEYS_CUBIC)
        return "an unknown property or interpolation";
    if (track->key_count == 0 || !track->times || !track->values)
        return "no keys";

    for (uint32_t i = 0; i < track->key_count; i++)
        if (!isfinite(track->times[i]) || (i > 0 && track->times[i] < track->times[i - 1]))
            return "times that fall, or are not finite";

    for (size_t i = 0; i < floats_in_track(track); i++)
        if (!isfinite(track->values[i]))
            return "a value that is not finite";

    return NULL;
}

static scree_status check_clip(const scree_rig *desc, uint32_t index, scree_error *error)
{
    const scree_clip *clip = &desc->clips[index];

    if (!(clip->duration >= 0 && isfinite(clip->duration)))
        return REFUSE(error, index, "the duration of clip %u is negative or not finite", index);
    if (!clip->tracks && clip->track_count > 0)
        return REFUSE(error, index, "clip %u counts %u tracks, but has none", index, clip->track_count);

    for (uint32_t i = 0; i < clip->track_count; i++) {
        const char *flaw = flaw_in_track(&clip->tracks[i], desc->joint_count);

        if (flaw)
            return REFUSE(error, index, "track %u of clip %u has %s", i, index, flaw);
    }

    return SCREE_OK;
}

scree_status check_rig(const scree_rig *desc, uint32_t vertex_count, arena *scratch, scree_error *error)
{
    TRY(check_counts(desc, error));
    TRY(check_joints(desc, scratch, error));
    TRY(check_bones(desc, error));

    for (uint32_t i = 0; i < vertex_count; i++)
        TRY(check_vertex(desc, i, error));

    for (uint32_t i = 0; i < desc->clip_count; i++)
        TRY(check_clip(desc, i, error));

    return SCREE_OK;
}
