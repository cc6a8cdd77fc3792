/* Keys are found by bisection, and joined as glTF 2.0 has it: by steps, lines, arcs or Hermite splines. */

#include "render/rig/tracks.h"

/* Stands for a scale of zero, which to a transform would mean 1. */
static const double vanishing_scale = 1e-12;

typedef enum key_part {
    SLOPE_BEFORE,
    KEY_ITSELF,
    SLOPE_AFTER,
    PARTS_OF_CUBIC_KEY,
} key_part;

/* A rotation, or a vector with 0 for w. */
typedef versor key_value;

static size_t floats_in_value(const scree_track *track)
{
    return track->property == SCREE_TRACK_ROTATION ? 4 : 3;
}

size_t floats_in_track(const scree_track *track)
{
    return floats_in_value(track) * track->key_count *
           (track->interpolation == SCREE_KEYS_CUBIC ? PARTS_OF_CUBIC_KEY : 1);
}

static key_value value_of(const scree_track *track, size_t key, key_part part)
{
    size_t place = track->interpolation == SCREE_KEYS_CUBIC ? PARTS_OF_CUBIC_KEY * key + part : key;
    const float *floats = track->values + place * floats_in_value(track);

    return (key_value){floats[0], floats[1], floats[2], floats_in_value(track) == 4 ? floats[3] : 0};
}

static key_value weighted_sum(key_value a, double of_a, key_value b, double of_b)
{
    return (key_value){a.x * of_a + b.x * of_b, a.y * of_a + b.y * of_b, a.z * of_a + b.z * of_b,
                       a.w * of_a + b.w * of_b};
}

/* The last that is not after the moment, or else the first. */
static uint32_t key_at(const scree_track *track, double seconds)
{
    uint32_t low = 0, high = track->key_count;

    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;

        if (track->times[middle] <= seconds)
            low = middle;
        else
            high = middle;
    }

    return low;
}

static key_value value_at(const scree_track *track, double seconds)
{
    uint32_t key = key_at(track, seconds);
    key_value from = value_of(track, key, KEY_ITSELF);

    if (track->interpolation == SCREE_KEYS_STEP || key + 1 == track->key_count ||
        seconds <= track->times[key])
        return from;

    key_value to = value_of(track, key + 1, KEY_ITSELF);
    double span = (double)track->times[key + 1] - track->times[key];
    double gone = (seconds - track->times[key]) / span, left = 1 - gone;

    if (track->interpolation == SCREE_KEYS_LINEAR)
        return track->property == SCREE_TRACK_ROTATION ? versor_between(from, to, gone)
                                                       : weighted_sum(from, left, to, gone);

    double eased = gone * gone * (3 - 2 * gone);
    key_value slopes =
        weighted_sum(value_of(track, key, SLOPE_AFTER), left, value_of(track, key + 1, SLOPE_BEFORE), -gone);

    return weighted_sum(weighted_sum(from, 1 - eased, to, eased), 1, slopes, span * gone * left);
}

void play_track(const scree_track *track, double seconds, transform *joint)
{
    key_value value = value_at(track, seconds);
    vec3 vector = {value.x, value.y, value.z};

    if (track->property == SCREE_TRACK_POSITION)
        joint->position = vector;
    else if (track->property == SCREE_TRACK_ROTATION)
        joint->rotation = versor_unit(value);
    else
        joint->scale =
            taxicab_norm(vector) > 0 ? vector : (vec3){vanishing_scale, vanishing_scale, vanishing_scale};
}
