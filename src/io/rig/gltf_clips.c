/* The animations of a glTF. */

#include "io/gltf/accessor.h"
#include "io/rig/reading.h"

static const char *const paths[] = {[SCREE_TRACK_POSITION] = "translation",
                                    [SCREE_TRACK_ROTATION] = "rotation",
                                    [SCREE_TRACK_SCALE] = "scale"};

static const char *const interpolations[] = {
    [SCREE_KEYS_LINEAR] = "LINEAR", [SCREE_KEYS_STEP] = "STEP", [SCREE_KEYS_CUBIC] = "CUBICSPLINE"};

/* Or -1. */
static int32_t place_among(const cJSON *string, const char *const *words, size_t count)
{
    for (size_t i = 0; cJSON_IsString(string) && i < count; i++)
        if (strcmp(string->valuestring, words[i]) == 0)
            return (int32_t)i;

    return -1;
}

static scree_status read_keys(rig_draft *draft, gltf_document *gltf, const cJSON *sampler, scree_track track)
{
    const cJSON *interpolation = json_member(sampler, "interpolation"), *accessor;
    double *times, *values;

    if (interpolation)
        track.interpolation = place_among(interpolation, interpolations, COUNT_OF(interpolations));

    if (track.interpolation < 0)
        return FAIL(&gltf->in->error, SCREE_BAD_DATA, "clip %u has an unknown interpolation",
                    draft->clips.count - 1);

    TRY(gltf_look_up(gltf, &gltf->accessors, json_member(sampler, "input"), &accessor));

    double count = json_count_or(json_member(accessor, "count"), 0);

    TRY(rig_draft_count_keys(draft, count));
    track.key_count = (uint32_t)count;

    TRY(gltf_read_accessor(gltf, json_member(sampler, "input"), "times", 1, track.key_count, &times));
    TRY(gltf_read_accessor(gltf, json_member(sampler, "output"), "keys", numbers_in_value(track.property),
                           values_in_track(&track), &values));
    return rig_draft_add_track(draft, track, times, values);
}

static scree_status read_channel(rig_draft *draft, gltf_document *gltf, const cJSON *channel,
                                 const json_table *samplers, const uint32_t *joint_of_node)
{
    const cJSON *target = json_member(channel, "target"), *index = json_member(target, "node"), *node,
                *sampler;
    scree_track track = {.property = place_among(json_member(target, "path"), paths, COUNT_OF(paths))};

    if (track.property < 0 || !index) {
        report_warning(gltf->in->report, NO_ELEMENT, ONLY_NODES_MOVE);
        return SCREE_OK;
    }

    TRY(gltf_look_up(gltf, &gltf->nodes, index, &node));
    TRY(gltf_look_up(gltf, samplers, json_member(channel, "sampler"), &sampler));
    track.joint = joint_of_node[index->valueint];

    return track.joint != NO_INDEX ? read_keys(draft, gltf, sampler, track) : SCREE_OK;
}

scree_status read_gltf_clips(rig_draft *draft, gltf_document *gltf, const uint32_t *joint_of_node)
{
    for (const cJSON *clip = json_first_item(json_member(gltf->root, "animations")); clip;
         clip = clip->next) {
        json_table samplers = {0};

        TRY(gltf_fill_table(gltf, clip, "samplers", &samplers));
        TRY(rig_draft_add_clip(draft, cJSON_GetStringValue(json_member(clip, "name")), 0));

        for (const cJSON *channel = json_first_item(json_member(clip, "channels")); channel;
             channel = channel->next)
            TRY(read_channel(draft, gltf, channel, &samplers, joint_of_node));
    }

    return SCREE_OK;
}
