/* A light's bound covers a run of columns and a run of rows. Its bit is flipped where each run begins and
   ends, and one sweep fills in the rest, so a large light costs no more than a small one. */

#include "render/lights/light_bands.h"

/* In pixels, for the rounding in shaders. */
#define MARGIN 0.25

/* The columns, or the rows. */
typedef struct band_set {
    vec3 across;      /* the way in which their numbers rise */
    double half_view; /* the camera's half width or half height */
    uint32_t pixels;
    uint32_t word_count; /* in each band */
    uint32_t *words;
} band_set;

/* In the units of `half_view`. */
typedef struct view_span {
    double low, high;
} view_span;

/* In perspective, a ball lies between the slopes of its two tangents from the eye. */
static view_span span_of_ball(const frame_camera *camera, vec3 across, vec3 center, double radius)
{
    double aside = dot(center, across), ahead = dot(center, camera->forward);

    if (camera->is_flat)
        return (view_span){aside - radius, aside + radius};

    if (ahead <= radius)
        return (view_span){-INFINITY, INFINITY};

    double clearance = (ahead - radius) * (ahead + radius);
    double spread = radius * sqrt(aside * aside + clearance);

    return (view_span){(aside * ahead - spread) / clearance, (aside * ahead + spread) / clearance};
}

/* What lies off the picture goes with the nearest band. */
static uint32_t band_at(const band_set *bands, double place, double margin)
{
    double pixel = (0.5 + 0.5 * place / bands->half_view) * bands->pixels + margin;

    return (uint32_t)lesser(greater(pixel, 0), bands->pixels - 1) / TILE_SIDE;
}

static void flip_light(const band_set *bands, uint32_t band, uint32_t light)
{
    if (band < tiles_along(bands->pixels))
        bands->words[band * bands->word_count + light / 32] ^= 1U << light % 32;
}

static void fill_bands(const band_set *bands, const frame_camera *camera, const light_record *lights,
                       uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        vec3 start = widen(lights[i].bound_start), end = plus(start, widen(lights[i].span));
        view_span first = span_of_ball(camera, bands->across, start, lights[i].bound_radius);
        view_span last = span_of_ball(camera, bands->across, end, lights[i].bound_radius);

        flip_light(bands, band_at(bands, lesser(first.low, last.low), -MARGIN), i);
        flip_light(bands, band_at(bands, greater(first.high, last.high), MARGIN) + 1, i);
    }

    for (uint32_t i = bands->word_count; i < tiles_along(bands->pixels) * bands->word_count; i++)
        bands->words[i] ^= bands->words[i - bands->word_count];
}

scree_status stage_light_bands(render_frame *frame, const light_record *lights, uint32_t count,
                               gpu_binding *staged)
{
    const frame_camera *camera = &frame->camera;
    uint32_t word_count = (count + 31) / 32;
    size_t in_columns = (size_t)tiles_along(frame->scene_width) * word_count;
    size_t in_all = in_columns + (size_t)tiles_along(frame->scene_height) * word_count;
    uint32_t *words = ARENA_ZEROED(&frame->scratch, uint32_t, in_all);
    TRY_MEMORY(words);

    band_set columns = {camera->right, camera->half_width, frame->scene_width, word_count, words};
    band_set rows = {scaled(camera->up, -1), camera->half_height, frame->scene_height, word_count,
                     words + in_columns};

    fill_bands(&columns, camera, lights, count);
    fill_bands(&rows, camera, lights, count);
    *staged = frame_stage_copy(frame, words, in_all * sizeof *words);
    return frame->fault.code;
}
