/* Only puffs hide anything. All else adds its light, in whatever order, so a frame with no puffs is not
   sorted. With them each kind is sorted from back to front, and the sprites' run is broken only where a puff
   lies in front of beams that are still to be drawn. */

#include "render/particles/layering.h"

#include "core/error.h"
#include "core/groups.h"
#include "render/nebula/nebula_list.h"
#include "render/particles/tints.h"

_Static_assert(sizeof(sprite_record) == sizeof(beam_record), "both kinds of record share one array");

/* The records of one kind. */
typedef struct ranking {
    uint32_t *nearness; /* of each as it lies in its list */
    uint32_t *order;    /* in which they are drawn */
    uint32_t count;
} ranking;

static vec3 middle_of(const beam_record *beam)
{
    return mix(widen(beam->from), widen(beam->to), 0.5);
}

/* The bits of a positive float rise with it, and there are 31 of them. */
static uint32_t nearness_of(const render_frame *frame, vec3 position)
{
    float ahead = (float)greater(dot(position, frame->camera.forward), 0);
    uint32_t bits;

    memcpy(&bits, &ahead, sizeof bits);
    return (INT32_MAX - bits) >> (31 - ORDER_KEY_BITS);
}

static scree_status put_in_order(render_frame *frame, ranking *kind)
{
    if (frame->effects->has_puffs)
        return order_by_key(kind->nearness, kind->count, &frame->scratch, &kind->order);

    TRY_MEMORY(kind->order = ARENA_ARRAY(&frame->scratch, uint32_t, kind->count));

    for (uint32_t i = 0; i < kind->count; i++)
        kind->order[i] = i;

    return SCREE_OK;
}

static scree_status rank_effects(render_frame *frame, ranking *sprites, ranking *beams)
{
    const effect_list *list = frame->effects;

    sprites->count = list->sprites.count;
    beams->count = list->beams.count;
    TRY_MEMORY(sprites->nearness = ARENA_ARRAY(&frame->scratch, uint32_t, sprites->count));
    TRY_MEMORY(beams->nearness = ARENA_ARRAY(&frame->scratch, uint32_t, beams->count));

    for (uint32_t i = 0; i < sprites->count; i++)
        sprites->nearness[i] = nearness_of(frame, widen(list->sprites.items[i].center));

    for (uint32_t i = 0; i < beams->count; i++)
        beams->nearness[i] = nearness_of(frame, middle_of(&list->beams.items[i]));

    TRY(put_in_order(frame, sprites));
    return put_in_order(frame, beams);
}

static void write_sprites(const render_frame *frame, const uint32_t *order, sprite_record *records)
{
    for (uint32_t i = 0; i < frame->effects->sprites.count; i++) {
        sprite_record sprite = frame->effects->sprites.items[order[i]];
        float clearness = nebula_clearness(frame, widen(sprite.center));

        /* A puff's opacity scales its glow too. */
        if (sprite.shape == PARTICLE_PUFF)
            sprite.opacity *= clearness;
        else
            sprite.glow = tint_scaled(sprite.glow, clearness);

        records[i] = sprite;
    }
}

static void write_beams(const render_frame *frame, const uint32_t *order, beam_record *records)
{
    for (uint32_t i = 0; i < frame->effects->beams.count; i++) {
        beam_record beam = frame->effects->beams.items[order[i]];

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

static scree_status find_runs(render_frame *frame, const ranking *sprites, const ranking *beams,
                              effect_layers *layers)
{
    effect_run sprite_run = {0}, beam_run = {.is_of_beams = true, .first = sprites->count};
    uint32_t next_beam = 0;

    for (uint32_t i = 0; i < sprites->count; i++, sprite_run.count++) {
        uint32_t sprite = sprites->order[i];

        for (;
             next_beam < beams->count && beams->nearness[beams->order[next_beam]] < sprites->nearness[sprite];
             next_beam++)
            beam_run.count++;

        if (beam_run.count > 0 && frame->effects->sprites.items[sprite].shape == PARTICLE_PUFF) {
            TRY(end_run(frame, &sprite_run, layers));
            TRY(end_run(frame, &beam_run, layers));
        }
    }

    beam_run.count += beams->count - next_beam;
    TRY(end_run(frame, &sprite_run, layers));
    return end_run(frame, &beam_run, layers);
}

scree_status layer_effects(render_frame *frame, effect_layers *layers)
{
    ranking sprites, beams;
    TRY(rank_effects(frame, &sprites, &beams));

    gpu_span span = frame_stage(frame, (uint64_t)(sprites.count + beams.count) * sizeof(sprite_record));
    if (!span.mapped)
        return frame->fault.code;

    write_sprites(frame, sprites.order, span.mapped);
    write_beams(frame, beams.order, (beam_record *)span.mapped + sprites.count);

    *layers = (effect_layers){.records = {.buffer = span.buffer, .offset = span.offset, .size = span.size}};
    return find_runs(frame, &sprites, &beams, layers);
}
