#include "render/support/skinning.h"

#include <stdlib.h>

static vec3 skinned_point(const scree_rig *desc, const rig_pose *pose, size_t vertex, vec3 point)
{
    vec3 sum = {0};
    double total = 0;

    for (size_t slot = SCREE_VERTEX_BONES * vertex; slot < SCREE_VERTEX_BONES * (vertex + 1); slot++) {
        const scree_bone *bone = &desc->bones[desc->vertex_bones[slot]];
        affine to_joint = {{bone->axes[0], bone->axes[1], bone->axes[2]}, bone->origin};
        vec3 moved = transform_point(&pose->joints[bone->joint], affine_point(&to_joint, point));

        sum = plus(sum, scaled(moved, desc->vertex_weights[slot]));
        total += desc->vertex_weights[slot];
    }

    return scaled(sum, 1 / total);
}

/* It stays square to the two directions that were square to it. */
static vec3 skinned_normal(const scree_rig *desc, const rig_pose *pose, size_t vertex, vec3 point,
                           vec3 normal)
{
    vec3 across, up;

    plane_frame(normal, &across, &up);
    return unit(area_vector(skinned_point(desc, pose, vertex, point),
                            skinned_point(desc, pose, vertex, plus(point, across)),
                            skinned_point(desc, pose, vertex, plus(point, up))));
}

scree_mesh *skin_on_cpu(scree_context *context, const scree_mesh *mesh, const scree_rig *desc,
                        const rig_pose *pose)
{
    scree_error error = {0};
    scree_mesh_data data;

    assert_ok(scree_mesh_get_data(mesh, &data, NULL));

    vec3f *positions = test_allocate(data.vertex_count, sizeof(vec3f));
    vec3f *normals = data.normals ? test_allocate(data.vertex_count, sizeof(vec3f)) : NULL;

    for (size_t i = 0; i < data.vertex_count; i++) {
        vec3 point = plus(data.origin, widen(((const vec3f *)data.positions)[i]));

        positions[i] = narrow(skinned_point(desc, pose, i, point));

        if (normals)
            normals[i] =
                narrow(skinned_normal(desc, pose, i, point, widen(((const vec3f *)data.normals)[i])));
    }

    scree_mesh_desc posed = {.vertex_count = data.vertex_count,
                             .triangle_count = data.triangle_count,
                             .positions = positions,
                             .normals = normals,
                             .uvs = data.uvs,
                             .colors = data.colors,
                             .indices = data.indices,
                             .materials = data.materials};
    scree_mesh *skinned = scree_mesh_create(context, &posed, &error);

    assert_no_error(&error);
    free(positions);
    free(normals);
    return skinned;
}

scree_box box_around_mesh(const scree_mesh *mesh)
{
    scree_mesh_data data;
    scree_box box = EMPTY_BOX;

    assert_ok(scree_mesh_get_data(mesh, &data, NULL));

    for (uint32_t i = 0; i < data.vertex_count; i++)
        box = box_with_point(box, plus(data.origin, widen(((const vec3f *)data.positions)[i])));

    return box;
}

picture picture_of_pose(studio *room, const view *seen, const rig_pose *pose)
{
    renderer_begin(room->painter, seen);
    draw_rig(room->painter, pose, NULL);
    return studio_take(room);
}
