/* Only puffs hide anything. All else adds its light, in whatever order, so a frame with no puffs is not
   sorted. With them each kind is sorted from back to front, and the sprites' run is broken only where a puff
   lies in front of beams that are still to be drawn. */

#include "render/particles/layering.h"

#include "core/sort.h"
#include "render/nebula/nebula_list.h"
#include "render/particles/tints.h"

_Static_assert(sizeof(sprite_record) == sizeof(beam_record), "both kinds of record share one array");

typedef struct ranked {
    float distance; /* along the camera's axis */
    uint32_t index; /* in its list */
} ranked;

static inline bool is_further(const ranked *a, const ranked *b)
{
    return a->distance > b->distance;
}

DEFINE_SORT(sort_back_to_front, ranked, is_further)

static vec3 middle_of(const beam_record *beam)
{
    return mix(widen(beam->from), widen(beam->to), 0.5);
}

static scree_status rank_effects(render_frame *frame, ranked *sprites, ranked *beams)
{
    const effect_list *list = frame->effects;
    vec3 forward = frame->camera.forward;

    for (uint32_t i = 0; i < list->sprites.count; i++)
        sprites[i] = (ranked){(float)dot(widen(list->sprites.items[i].center), forward), i};

    for (uint32_t i = 0; i < list->beams.count; i++)
        beams[i] = (ranked){(float)dot(middle_of(&list->beams.items[i]), forward), i};

    if (!list->has_puffs)
        return SCREE_OK;

    TRY(sort_back_to_front(sprites, list->sprites.count, &frame->scratch));
    return sort_back_to_front(beams, list->beams.count, &frame->scratch);
}

static void write_sprites(const render_frame *frame, const ranked *order, sprite_record *records)
{
    for (uint32_t i = 0; i < frame->effects->sprites.count; i++) {
        sprite_record sprite = frame->effects->sprites.items[order[i].index];
        float clearness = nebula_clearness(frame, widen(sprite.center));

        /* A puff's opacity scales its glow too. */
        if (sprite.shape == PARTICLE_PUFF)
            sprite.opacity *= clearness;
        else
            sprite.glow = tint_scaled(sprite.glow, clearness);

        records[i] = sprite;
    }
}

static void write_beams(const render_frame *frame, const ranked *order, beam_record *records)
{
    for (uint32_t i = 0; i < frame->effects->beams.count; i++) {
        beam_record beam = frame->effects->beams.items[order[i].index];

        beam.color = tint_scaled(beam.color, nebula_clearness(frame, middle_of(&beam)));
        records[i] = beam;
    }
}

/* Adds a run if it has any records, and starts the next of its kind. */
static scree_status end_run(render_frame *frame, effect_run *run, effect_layers *layers)
{
    if (run->count > 0)
        TRY(LIST_PUSH(&frame->scratch, &layers->runs, *run));

    run->first += run->count;
    run->count = 0;
    return SCREE_OK;
}

static scree_status find_runs(render_frame *frame, const ranked *order, effect_layers *layers)
{
    const effect_list *list = frame->effects;
    uint32_t end = list->sprites.count + list->beams.count;
    effect_run sprites = {0}, beams = {.is_of_beams = true, .first = list->sprites.count};

    for (uint32_t i = 0; i < list->sprites.count; i++, sprites.count++) {
        if (list->sprites.items[order[i].index].shape != PARTICLE_PUFF)
            continue;

        while (beams.first + beams.count < end && is_further(&order[beams.first + beams.count], &order[i]))
            beams.count++;

        if (beams.count > 0) {
            TRY(end_run(frame, &sprites, layers));
            TRY(end_run(frame, &beams, layers));
        }
    }

    beams.count = end - beams.first;
    TRY(end_run(frame, &sprites, layers));
    return end_run(frame, &beams, layers);
}

scree_status layer_effects(render_frame *frame, effect_layers *layers)
{
    uint32_t sprite_count = frame->effects->sprites.count, count = sprite_count + frame->effects->beams.count;
    ranked *order = ARENA_ARRAY(&frame->scratch, ranked, count);

    TRY_MEMORY(order);
    TRY(rank_effects(frame, order, order + sprite_count));

    gpu_span span = frame_stage(frame, (uint64_t)count * sizeof(sprite_record));
    if (!span.mapped)
        return frame->fault.code;

    write_sprites(frame, order, span.mapped);
    write_beams(frame, order + sprite_count, (beam_record *)span.mapped + sprite_count);

    *layers = (effect_layers){.records = {.buffer = span.buffer, .offset = span.offset, .size = span.size}};
    return find_runs(frame, order, layers);
}
