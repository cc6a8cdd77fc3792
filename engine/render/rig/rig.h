/* Skeletal animation, as an app sees it. A rig is a mesh with joints and clips, and is shared. A pose is one
   figure's joints, as transforms that the app may change and hang things from:

       rig *walker = rig_create(painter, model.mesh, model.rig, materials, &error);
       rig_pose *pose = rig_pose_create(walker, &error);

       pose->root.position = at;
       rig_pose_play(pose, &(clip_moment){.clip = walk, .seconds = now}, &error);
       rig_pose_blend(pose, &(clip_moment){.clip = run, .seconds = now}, haste, &error);
       draw_rig(painter, pose, NULL);
       draw_mesh(painter, sword, steel, &(draw_style){.parent = &pose->joints[hand]});

   To build one in code, fill in a scree_rig: joints, and each vertex's bones and weights. With no `bones`,
   those are the joints' own numbers. With no `vertex_weights`, a vertex has just one bone in `vertex_bones`.
 */

#ifndef RENDER_RIG_RIG_H
#define RENDER_RIG_RIG_H

#include "render/description/transform.h"

#include <scree/io.h>

typedef struct rig rig;

typedef struct rig_pose {
    const rig *rigged;
    uint32_t joint_count;
    transform root;     /* places the whole, and no clip changes it */
    transform joints[]; /* leave their parents as they are */
} rig_pose;

typedef struct clip_moment {
    uint32_t clip;
    double seconds;
    bool plays_once; /* and then stands still. Otherwise it loops */
} clip_moment;

/* Between any two frames, and after its poses. Accepts NULL. */
void rig_destroy(rig *rigged);

/* The first of that name, or -1. */
int32_t rig_find_joint(const rig *rigged, const char *name);
int32_t rig_find_clip(const rig *rigged, const char *name);

/* Seconds, or 0 if there is no such clip. */
double rig_clip_duration(const rig *rigged, uint32_t clip);

/* At rest. Returns NULL on failure. Destroying accepts NULL. */
rig_pose *rig_pose_create(const rig *rigged, scree_error *error);
void rig_pose_destroy(rig_pose *pose);

/* Sets all joints. What the clip does not move goes to rest, as everything does if `moment` is NULL. */
scree_status rig_pose_play(rig_pose *pose, const clip_moment *moment, scree_error *error);

/* Takes the joints a share of the way, from 0 to 1, to where rig_pose_play would put them. */
scree_status rig_pose_blend(rig_pose *pose, const clip_moment *moment, double share, scree_error *error);

#endif
