/* Making a rig: a copy of its joints and clips, and on the GPU what ties each vertex to them. */

#include "mesh/mesh.h"
#include "render/batch/pool/splitting.h"
#include "render/rig/checks.h"
#include "render/rig/rig_state.h"
#include "render/rig/tracks.h"

#include <float.h>

static void *copy_items(rig *rigged, const void *items, size_t count, size_t item_size)
{
    void *copy = arena_take(&rigged->memory, count, item_size);

    return copy && count > 0 ? memcpy(copy, items, count * item_size) : copy;
}

static scree_status keep_name(rig *rigged, const char **name)
{
    TRY_MEMORY(*name = *name ? copy_items(rigged, *name, strlen(*name) + 1, 1) : "");
    return SCREE_OK;
}

static scree_status keep_clip(rig *rigged, scree_clip *clip)
{
    scree_track *tracks = copy_items(rigged, clip->tracks, clip->track_count, sizeof(scree_track));
    double last_key = 0;

    TRY_MEMORY(clip->tracks = tracks);

    for (scree_track *track = tracks; track < tracks + clip->track_count; track++) {
        TRY_MEMORY(track->times = copy_items(rigged, track->times, track->key_count, sizeof(float)));
        TRY_MEMORY(track->values = copy_items(rigged, track->values, floats_in_track(track), sizeof(float)));
        last_key = greater(last_key, track->times[track->key_count - 1]);
    }

    if (clip->duration == 0)
        clip->duration = last_key;

    return keep_name(rigged, &clip->name);
}

static scree_status keep_joints_and_clips(rig *rigged, const scree_rig *desc)
{
    rigged->joint_count = desc->joint_count;
    rigged->clip_count = desc->clip_count;

    TRY_MEMORY(rigged->joints = copy_items(rigged, desc->joints, desc->joint_count, sizeof(scree_joint)));
    TRY_MEMORY(rigged->clips = copy_items(rigged, desc->clips, desc->clip_count, sizeof(scree_clip)));

    for (uint32_t i = 0; i < rigged->joint_count; i++)
        TRY(keep_name(rigged, &rigged->joints[i].name));

    for (uint32_t i = 0; i < rigged->clip_count; i++)
        TRY(keep_clip(rigged, &rigged->clips[i]));

    return SCREE_OK;
}

/* One bone for each joint, which leaves the mesh as it is while the joint is at rest. */
static scree_status tie_at_rest(rig *rigged, scree_error *error)
{
    for (uint32_t i = 0; i < rigged->joint_count; i++) {
        int32_t parent = rigged->joints[i].parent;
        transform rest = transform_at_rest(&rigged->joints[i]);
        affine to_parent = transform_to_parent(&rest), map = affine_inverse(&to_parent);

        if (parent >= 0)
            map = affine_product(&map, &rigged->bones[parent].to_joint);

        if (!affine_is_within(&map, DBL_MAX))
            return FAIL_AT(error, SCREE_INVALID_ARGUMENT, i,
                           "joint %u is flat at rest, so nothing can be tied to it there", i);

        rigged->bones[i] = (rig_bone){i, map, EMPTY_BOX};
    }

    return SCREE_OK;
}

static scree_status make_bones(rig *rigged, const scree_rig *desc, scree_error *error)
{
    rigged->bone_count = desc->bones ? desc->bone_count : desc->joint_count;
    TRY_MEMORY(rigged->bones = ARENA_ARRAY(&rigged->memory, rig_bone, rigged->bone_count));

    if (!desc->bones)
        TRY(tie_at_rest(rigged, error));

    for (uint32_t i = 0; i < rigged->bone_count; i++) {
        const scree_bone *given = desc->bones ? &desc->bones[i] : NULL;
        rig_bone *bone = &rigged->bones[i];

        if (given)
            *bone = (rig_bone){
                given->joint, {{given->axes[0], given->axes[1], given->axes[2]}, given->origin}, EMPTY_BOX};

        bone->to_joint.origin = affine_point(&bone->to_joint, rigged->mesh->origin);
    }

    return SCREE_OK;
}

/* The heaviest bone gets the greatest weight that fits, for the most precision. */
static vertex_ties ties_of_vertex(const scree_rig *desc, size_t vertex)
{
    if (!desc->vertex_weights)
        return (vertex_ties){.bones = {desc->vertex_bones[vertex]}, .weights = {UINT16_MAX}};

    const float *weights = desc->vertex_weights + SCREE_VERTEX_BONES * vertex;
    vertex_ties ties = {0};
    double heaviest = 0;

    for (size_t i = 0; i < SCREE_VERTEX_BONES; i++)
        heaviest = greater(heaviest, weights[i]);

    for (size_t i = 0; i < SCREE_VERTEX_BONES; i++) {
        ties.weights[i] = (uint16_t)lround(weights[i] / heaviest * UINT16_MAX);
        ties.bones[i] = ties.weights[i] > 0 ? desc->vertex_bones[SCREE_VERTEX_BONES * vertex + i] : 0;
    }

    return ties;
}

static void enclose_vertex(rig *rigged, const vertex_ties *ties, size_t vertex)
{
    vec3 position = widen(((const vec3f *)rigged->mesh->positions)[vertex]);

    for (size_t i = 0; i < SCREE_VERTEX_BONES; i++) {
        scree_box *bounds = &rigged->bones[ties->bones[i]].bounds;

        if (ties->weights[i] > 0)
            *bounds = box_with_point(*bounds, position);
    }
}

/* The pool splits the mesh in the same way whenever it uploads it. */
static scree_status upload_ties(rig *rigged, const scree_rig *desc, arena *scratch, scree_error *error)
{
    render_frame *frame = rigged->frame;
    split_mesh split = {0};

    TRY(split_by_material(rigged->mesh, rigged->materials, scratch, &split));
    rigged->vertex_count = split.vertices.count;

    if (rigged->vertex_count > MOST_RIG_VERTICES)
        return FAIL(error, SCREE_OUT_OF_RANGE, "the rig has %u vertices, over the limit of %d",
                    rigged->vertex_count, MOST_RIG_VERTICES);

    gpu_buffer_desc buffer = {.size = rigged->vertex_count * sizeof(vertex_ties),
                              .usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT};
    void *room;

    TRY(gpu_buffer_create(frame->device, &buffer, &rigged->ties, error));
    TRY(gpu_write_buffer(frame->queue, &rigged->ties, 0, buffer.size, &room, error));

    for (uint32_t i = 0; i < rigged->vertex_count; i++) {
        vertex_ties ties = ties_of_vertex(desc, split.vertices.items[i].source);

        enclose_vertex(rigged, &ties, split.vertices.items[i].source);
        ((vertex_ties *)room)[i] = ties;
    }

    return SCREE_OK;
}

static scree_status fill_rig(rig *rigged, const scree_rig *desc, arena *scratch, scree_error *error)
{
    if (rigged->mesh->triangle_count == 0)
        return FAIL(error, SCREE_INVALID_ARGUMENT, "the mesh of a rig has no triangles");

    TRY(check_rig(desc, rigged->mesh->vertex_count, scratch, error));
    TRY(keep_joints_and_clips(rigged, desc));
    TRY(make_bones(rigged, desc, error));
    return upload_ties(rigged, desc, scratch, error);
}

rig *rig_make(render_frame *frame, scree_mesh *mesh, const scree_rig *desc, const material_set *materials,
              scree_error *error)
{
    arena scratch = {.memory = frame->memory};
    rig *rigged = HEAP_NEW(frame->memory, rig);

    if (rigged)
        *rigged = (rig){.frame = frame,
                        .mesh = scree_mesh_retain(mesh),
                        .materials = materials,
                        .memory = {.memory = frame->memory}};

    scree_status status = rigged ? fill_rig(rigged, desc, &scratch, error) : SCREE_OUT_OF_MEMORY;

    arena_destroy(&scratch);

    if (error_explain(error, status) == SCREE_OK)
        return rigged;

    rig_destroy(rigged);
    return NULL;
}

void rig_destroy(rig *rigged)
{
    if (!rigged)
        return;

    gpu_retire_buffer(rigged->frame->queue, &rigged->ties);
    scree_mesh_release(rigged->mesh);
    arena_destroy(&rigged->memory);
    heap_free(rigged);
}

int32_t rig_find_joint(const rig *rigged, const char *name)
{
    for (uint32_t i = 0; rigged && name && i < rigged->joint_count; i++)
        if (strcmp(rigged->joints[i].name, name) == 0)
            return (int32_t)i;

    return -1;
}

int32_t rig_find_clip(const rig *rigged, const char *name)
{
    for (uint32_t i = 0; rigged && name && i < rigged->clip_count; i++)
        if (strcmp(rigged->clips[i].name, name) == 0)
            return (int32_t)i;

    return -1;
}

double rig_clip_duration(const rig *rigged, uint32_t clip)
{
    return rigged && clip < rigged->clip_count ? rigged->clips[clip].duration : 0;
}
