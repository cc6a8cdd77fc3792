/* Gathers joints, bones, weights and keys in the model's memory. */

#include "io/rig/draft.h"

#include <float.h>

enum {
    MOST_KEYS = 1 << 25
};

/* Stands for a scale of zero, which to a joint would mean 1. */
static const double vanishing_scale = 1e-12;

scree_status rig_draft_start(rig_draft *draft, input *in, arena *memory, uint32_t vertex_count)
{
    uint64_t slots = (uint64_t)SCREE_VERTEX_BONES * vertex_count;

    *draft = (rig_draft){.in = in, .memory = memory};
    TRY_MEMORY(draft->vertex_bones = ARENA_ZEROED(memory, uint16_t, slots));
    TRY_MEMORY(draft->vertex_weights = ARENA_ZEROED(memory, float, slots));
    return SCREE_OK;
}

static const char *copy_name(rig_draft *draft, const char *name)
{
    return name ? copy_bytes(draft->memory, name, strlen(name)) : "";
}

/* Joints and bones */

/* The longest axis is kept, and the others are made square to it. That gives a flat node a rotation too. */
void place_joint(scree_joint *joint, const affine *to_parent)
{
    const vec3 *given = to_parent->axes;
    double sign = affine_determinant(to_parent) < 0 ? -1 : 1;
    int first = 0;

    for (int i = 1; i < 3; i++)
        first = length_of(given[i]) > length_of(given[first]) ? i : first;

    int second = (first + 1) % 3, third = (first + 2) % 3;
    vec3 axes[3];

    axes[first] = length_of(given[first]) > 0 ? unit(scaled(given[first], sign)) : (vec3){1, 0, 0};
    axes[third] = unit(plus(cross(axes[first], given[second]), given[third]));
    axes[second] = unit(cross(scaled(axes[third], sign), axes[first]));

    if (length_of(axes[second]) == 0)
        plane_frame(axes[first], &axes[second], &axes[third]);

    axes[third] = cross(axes[first], axes[second]);

    versor turn = versor_of_axes(axes[0], axes[1], axes[2]);

    joint->position = to_parent->origin;
    joint->scale = (vec3){dot(given[0], axes[0]), dot(given[1], axes[1]), dot(given[2], axes[2])};
    memcpy(joint->rotation, (double[]){turn.x, turn.y, turn.z, turn.w}, sizeof joint->rotation);
}

scree_status rig_draft_add_joint(rig_draft *draft, scree_joint joint)
{
    const double *turn = joint.rotation;
    double size = taxicab_norm(joint.position) + taxicab_norm(joint.scale) + fabs(turn[0]) + fabs(turn[1]) +
                  fabs(turn[2]) + fabs(turn[3]);

    TRY_MEMORY(joint.name = copy_name(draft, joint.name));

    if (draft->joints.count == SCREE_MAX_JOINTS)
        return FAIL(&draft->in->error, SCREE_OUT_OF_RANGE, "the rig has more than the limit of %d nodes",
                    SCREE_MAX_JOINTS);

    if (!(size <= FLT_MAX))
        return FAIL(&draft->in->error, SCREE_BAD_DATA,
                    "the transform of the node `%.100s` is not a number, or is too large", joint.name);

    if (taxicab_norm(joint.scale) == 0)
        joint.scale = (vec3){vanishing_scale, vanishing_scale, vanishing_scale};

    return LIST_PUSH(draft->memory, &draft->joints, joint);
}

scree_status rig_draft_add_bone(rig_draft *draft, const placed_mesh *placed, uint32_t joint,
                                const affine *to_joint, uint32_t *bone)
{
    affine to_file = affine_inverse(&placed->place), map = affine_product(to_joint, &to_file);

    if (draft->bones.count == SCREE_MAX_JOINTS)
        return FAIL(&draft->in->error, SCREE_OUT_OF_RANGE, "the rig has more than the limit of %d bones",
                    SCREE_MAX_JOINTS);

    if (!affine_is_within(&map, FLT_MAX))
        return FAIL(&draft->in->error, SCREE_BAD_DATA,
                    "the matrix that binds a mesh to `%.100s` is not a number, or is too large",
                    draft->joints.items[joint].name);

    *bone = draft->bones.count;
    return LIST_PUSH(draft->memory, &draft->bones,
                     (scree_bone){joint, {map.axes[0], map.axes[1], map.axes[2]}, map.origin});
}

/* Weights */

scree_status rig_draft_tie(rig_draft *draft, uint32_t vertex, uint32_t bone, double weight)
{
    size_t first = SCREE_VERTEX_BONES * (size_t)vertex, lightest = first;
    float *weights = draft->vertex_weights;

    if (!(weight >= 0 && weight <= FLT_MAX))
        return FAIL(&draft->in->error, SCREE_BAD_DATA,
                    "a weight of the bone `%.100s` is negative or not finite",
                    draft->joints.items[draft->bones.items[bone].joint].name);

    for (size_t slot = first + 1; slot < first + SCREE_VERTEX_BONES; slot++)
        lightest = weights[slot] < weights[lightest] ? slot : lightest;

    draft->has_lost_weights |= weight > 0 && weights[lightest] > 0;

    if (weight > weights[lightest]) {
        weights[lightest] = (float)weight;
        draft->vertex_bones[lightest] = (uint16_t)bone;
    }

    return SCREE_OK;
}

static scree_status finish_weights(rig_draft *draft, const placed_mesh *placed)
{
    uint32_t own_bone = NO_INDEX;

    for (uint32_t i = 0; i < placed->mesh->mNumVertices; i++) {
        float *weights = &draft->vertex_weights[SCREE_VERTEX_BONES * (size_t)(placed->first_vertex + i)];
        double sum = 0;

        for (size_t slot = 0; slot < SCREE_VERTEX_BONES; slot++)
            sum += weights[slot];

        for (size_t slot = 0; slot < SCREE_VERTEX_BONES && sum > 0; slot++)
            weights[slot] = (float)(weights[slot] / sum);

        if (sum == 0 && own_bone == NO_INDEX)
            TRY(rig_draft_add_bone(draft, placed, placed->node, &NO_AFFINE_CHANGE, &own_bone));

        if (sum == 0)
            TRY(rig_draft_tie(draft, placed->first_vertex + i, own_bone, 1));
    }

    return SCREE_OK;
}

/* Clips */

scree_status rig_draft_add_clip(rig_draft *draft, const char *name, double duration)
{
    scree_clip clip = {.name = copy_name(draft, name),
                       .duration = duration > 0 && duration <= FLT_MAX ? duration : 0};

    TRY_MEMORY(clip.name);
    memset(&draft->tracks, 0, sizeof draft->tracks);
    return LIST_PUSH(draft->memory, &draft->clips, clip);
}

scree_status rig_draft_count_keys(rig_draft *draft, double count)
{
    if (count > (double)(MOST_KEYS - draft->key_total))
        return FAIL(&draft->in->error, SCREE_OUT_OF_RANGE, "the clips have more than the limit of %d keys",
                    MOST_KEYS);

    draft->key_total += (uint64_t)count;
    return SCREE_OK;
}

static const char *flaw_in_keys(const double *times, size_t key_count, const double *values,
                                size_t number_count)
{
    for (size_t i = 0; i < key_count; i++)
        if (!(fabs(times[i]) <= FLT_MAX) || (i > 0 && times[i] < times[i - 1]))
            return "times that fall, or are not finite";

    for (size_t i = 0; i < number_count; i++)
        if (!(fabs(values[i]) <= FLT_MAX))
            return "a key that is NaN or infinite";

    return key_count > 0 ? NULL : "no keys";
}

static const float *copy_as_floats(rig_draft *draft, const double *numbers, size_t count)
{
    float *floats = ARENA_ARRAY(draft->memory, float, count);

    for (size_t i = 0; floats && i < count; i++)
        floats[i] = (float)numbers[i];

    return floats;
}

scree_status rig_draft_add_track(rig_draft *draft, scree_track track, const double *times,
                                 const double *values)
{
    scree_clip *clip = &draft->clips.items[draft->clips.count - 1];
    size_t number_count = values_in_track(&track) * numbers_in_value(track.property);
    const char *flaw = flaw_in_keys(times, track.key_count, values, number_count);

    if (flaw)
        return FAIL(&draft->in->error, SCREE_BAD_DATA, "clip %u, `%.60s`, has %s for the node `%.60s`",
                    draft->clips.count - 1, clip->name, flaw, draft->joints.items[track.joint].name);

    TRY_MEMORY(track.times = copy_as_floats(draft, times, track.key_count));
    TRY_MEMORY(track.values = copy_as_floats(draft, values, number_count));
    TRY(LIST_PUSH(draft->memory, &draft->tracks, track));

    clip->tracks = draft->tracks.items;
    clip->track_count = draft->tracks.count;
    clip->duration = greater(clip->duration, track.times[track.key_count - 1]);
    return SCREE_OK;
}

scree_status rig_draft_finish(rig_draft *draft, const placed_meshes *meshes, const scree_rig **rig)
{
    scree_rig *made = ARENA_ARRAY(draft->memory, scree_rig, 1);
    TRY_MEMORY(made);

    for (uint32_t i = 0; i < meshes->count; i++)
        TRY(finish_weights(draft, &meshes->items[i]));

    if (draft->has_lost_weights)
        report_warning(draft->in->report, NO_ELEMENT, "a vertex has over %d bones, and keeps the heaviest",
                       SCREE_VERTEX_BONES);

    *made = (scree_rig){.joints = draft->joints.items,
                        .bones = draft->bones.items,
                        .clips = draft->clips.items,
                        .vertex_bones = draft->vertex_bones,
                        .vertex_weights = draft->vertex_weights,
                        .joint_count = draft->joints.count,
                        .bone_count = draft->bones.count,
                        .clip_count = draft->clips.count};
    *rig = made;
    return SCREE_OK;
}
