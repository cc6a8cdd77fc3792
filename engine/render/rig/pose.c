/* Poses, and playing clips on them. */

#include "render/rig/rig_state.h"
#include "render/rig/tracks.h"

/* The joints of a clip that is blended in follow the pose's own, so that blending takes no memory. */
static transform *spare_joints(rig_pose *pose)
{
    return pose->joints + pose->joint_count;
}

static void play_on(const rig *rigged, const clip_moment *moment, transform *joints)
{
    for (uint32_t i = 0; i < rigged->joint_count; i++) {
        const transform *parent = joints[i].parent;

        joints[i] = transform_at_rest(&rigged->joints[i]);
        joints[i].parent = parent;
    }

    if (!moment)
        return;

    const scree_clip *clip = &rigged->clips[moment->clip];
    double seconds = lesser(moment->seconds, clip->duration);

    if (!moment->plays_once && clip->duration > 0)
        seconds = fmod(moment->seconds, clip->duration);

    if (!moment->plays_once && seconds < 0)
        seconds += clip->duration;

    for (uint32_t i = 0; i < clip->track_count; i++)
        play_track(&clip->tracks[i], seconds, &joints[clip->tracks[i].joint]);
}

rig_pose *rig_pose_create(const rig *rigged, scree_error *error)
{
    if (REQUIRE(error, rigged) != SCREE_OK)
        return NULL;

    size_t size = sizeof(rig_pose) + 2 * (size_t)rigged->joint_count * sizeof(transform);
    rig_pose *pose = heap_allocate_zeroed(rigged->frame->memory, 1, size);

    if (!pose) {
        error_explain(error, SCREE_OUT_OF_MEMORY);
        return NULL;
    }

    pose->rigged = rigged;
    pose->joint_count = rigged->joint_count;

    for (uint32_t i = 0; i < rigged->joint_count; i++) {
        int32_t parent = rigged->joints[i].parent;

        pose->joints[i].parent = parent < 0 ? &pose->root : &pose->joints[parent];
    }

    play_on(rigged, NULL, pose->joints);
    return pose;
}

void rig_pose_destroy(rig_pose *pose)
{
    heap_free(pose);
}

static scree_status check_moment(const rig_pose *pose, const clip_moment *moment, scree_error *error)
{
    TRY(REQUIRE(error, pose));

    if (moment && moment->clip >= pose->rigged->clip_count)
        return FAIL(error, SCREE_OUT_OF_RANGE, "there is no clip %u: the rig has %u", moment->clip,
                    pose->rigged->clip_count);
    if (moment && !isfinite(moment->seconds))
        return FAIL(error, SCREE_INVALID_ARGUMENT, "the moment of a clip is not finite");

    return SCREE_OK;
}

scree_status rig_pose_play(rig_pose *pose, const clip_moment *moment, scree_error *error)
{
    TRY(check_moment(pose, moment, error));
    play_on(pose->rigged, moment, pose->joints);
    return SCREE_OK;
}

scree_status rig_pose_blend(rig_pose *pose, const clip_moment *moment, double share, scree_error *error)
{
    TRY(check_moment(pose, moment, error));

    if (!(share >= 0 && share <= 1))
        return FAIL(error, SCREE_INVALID_ARGUMENT, "a clip's share is %g, not from 0 to 1", share);

    play_on(pose->rigged, moment, spare_joints(pose));

    for (uint32_t i = 0; i < pose->joint_count; i++)
        pose->joints[i] = transform_between(&pose->joints[i], &spare_joints(pose)[i], share);

    return SCREE_OK;
}
