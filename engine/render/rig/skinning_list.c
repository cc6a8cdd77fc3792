/* From a pose's joints to its bones' matrices and its bounds.

   A posed vertex is a weighted mean of where its bones take it, so it lies in the box around where they take
   their own boxes. Matrices are joined in doubles, and lead to the pose's own space, so floats hold them
   wherever its root is. */

#include "render/rig/skinning_list.h"

#include "mesh/mesh.h"
#include "render/batch/draw_list.h"
#include "render/rig/rig_state.h"

/* In one frame: 512 MiB of them. */
enum {
    MOST_POSED_VERTICES = 1 << 24
};

/* Of a bone's numbers, so that their products stay within a float. */
static const double largest_in_bone = 1e18;

/* Of the bounds' size and distance, for what floats round on the GPU. */
static const double bounds_margin = 1e-5;

typedef struct bone_rows {
    float rows[3][4];
} bone_rows;

static bone_rows rows_of(const affine *map)
{
    const vec3 columns[] = {map->axes[0], map->axes[1], map->axes[2], map->origin};
    bone_rows bone;

    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            bone.rows[row][column] = (float)component(columns[column], row);

    return bone;
}

/* From each joint's space to that of the root, less the mesh's origin. */
static void place_joints(const rig_pose *pose, affine *placed)
{
    const rig *rigged = pose->rigged;
    affine root = NO_AFFINE_CHANGE;

    root.origin = scaled(rigged->mesh->origin, -1);

    for (uint32_t i = 0; i < rigged->joint_count; i++) {
        int32_t parent = rigged->joints[i].parent;
        affine own = transform_to_parent(&pose->joints[i]);

        placed[i] = affine_product(parent < 0 ? &root : &placed[parent], &own);
    }
}

static scree_status stage_bones(render_frame *frame, const rig_pose *pose, gpu_binding *bones,
                                scree_box *bounds)
{
    const rig *rigged = pose->rigged;
    affine *joints = ARENA_ARRAY(&frame->scratch, affine, rigged->joint_count);
    gpu_span staged;

    TRY_MEMORY(joints);
    TRY(gpu_stage(frame->queue, rigged->bone_count * sizeof(bone_rows), &staged, &frame->fault));

    place_joints(pose, joints);
    *bones = (gpu_binding){.buffer = staged.buffer, .offset = staged.offset, .size = staged.size};
    *bounds = EMPTY_BOX;

    for (uint32_t i = 0; i < rigged->bone_count; i++) {
        const rig_bone *bone = &rigged->bones[i];
        affine map = affine_product(&joints[bone->joint], &bone->to_joint);

        if (!affine_is_within(&map, largest_in_bone))
            return FAIL_AT(&frame->fault, SCREE_INVALID_ARGUMENT, bone->joint,
                           "draw_rig was given a pose whose joint %u is not finite, or too large",
                           bone->joint);

        ((bone_rows *)staged.mapped)[i] = rows_of(&map);

        if (bone->bounds.min.x <= bone->bounds.max.x) {
            scree_box reach = affine_box(&map, bone->bounds);

            *bounds = box_with_point(box_with_point(*bounds, reach.min), reach.max);
        }
    }

    *bounds = box_widened(
        *bounds, bounds_margin * greater(largest_magnitude(bounds->min), largest_magnitude(bounds->max)));
    return SCREE_OK;
}

static scree_status add_job(render_frame *frame, const rig_pose *pose, posed_mesh *posed,
                            const draw_style *style)
{
    const rig *rigged = pose->rigged;

    if (!frame->skinning)
        TRY_MEMORY(frame->skinning = ARENA_ZEROED(&frame->scratch, skinning_list, 1));

    skinning_list *list = frame->skinning;
    skinning_job job = {.ties = {.buffer = rigged->ties.handle},
                        .first_posed = list->vertex_count,
                        .vertex_count = rigged->vertex_count};

    if (list->vertex_count + job.vertex_count > MOST_POSED_VERTICES)
        return FAIL(&frame->fault, SCREE_OUT_OF_RANGE, "a frame's rigs have over %d vertices in all",
                    MOST_POSED_VERTICES);

    posed->first_vertex = job.first_posed;
    TRY(stage_bones(frame, pose, &job.bones, &posed->bounds));
    TRY(draw_list_add_posed(frame, posed, style, &job.at_rest));

    if (!job.at_rest.buffer)
        return SCREE_OK;

    list->vertex_count += (job.vertex_count + VERTEX_ALIGNMENT - 1) / VERTEX_ALIGNMENT * VERTEX_ALIGNMENT;
    return LIST_PUSH(&frame->scratch, &list->jobs, job);
}

static scree_status add_pose(render_frame *frame, const rig_pose *pose, const draw_style *style)
{
    const rig *rigged = pose->rigged;
    affine outer = affine_of_style(style);
    affine own = transform_to_world(&(transform){.parent = &pose->root, .position = rigged->mesh->origin});
    posed_mesh posed = {rigged->mesh, rigged->materials, .to_world = affine_product(&outer, &own)};

    if (rigged->frame != frame)
        return FAIL(&frame->fault, SCREE_INVALID_ARGUMENT, "draw_rig was given another renderer's rig");

    return frame_uses(frame, TECHNIQUE_SKINNING) ? add_job(frame, pose, &posed, style)
                                                 : draw_list_add_posed(frame, &posed, style, NULL);
}

void skinning_list_add(render_frame *frame, const rig_pose *pose, const draw_style *style)
{
    frame_check(frame, add_pose(frame, pose, style));
}
