/* Gathers a frame's lights, and chooses those that a picture gets. */

#include "render/lights/light_list.h"

#include <stdlib.h>

typedef struct light_list {
    LIST_OF(light_record) all;
    staged_lights in_view;
} light_list;

typedef struct candidate {
    double prominence;
    const light_record *record;
} candidate;

static scree_status add_light(render_frame *frame, const light_desc *light)
{
    const char *flaw = flaw_in_light(light);
    light_record record;

    if (flaw)
        return FAIL(&frame->fault, SCREE_INVALID_ARGUMENT, "a light was given %s", flaw);
    if (!frame_uses(frame, TECHNIQUE_LIGHTS) || !light_record_from(frame, light, &record))
        return SCREE_OK;

    if (!frame->lights)
        TRY_MEMORY(frame->lights = ARENA_ZEROED(&frame->scratch, light_list, 1));

    return LIST_PUSH(&frame->scratch, &frame->lights->all, record);
}

void light_list_add(render_frame *frame, const light_desc *light)
{
    frame_check(frame, add_light(frame, light));
}

/* Of two that are alike, the earlier wins, so that the choice holds from frame to frame. */
static int most_prominent_first(const void *first, const void *second)
{
    const candidate *a = first, *b = second;

    if (a->prominence != b->prominence)
        return a->prominence > b->prominence ? -1 : 1;

    return (a->record > b->record) - (a->record < b->record);
}

/* Which lights a picture wants, and how many it was refused. */
typedef struct light_choice {
    vec3 viewer;
    const frustum_planes *planes; /* NULL for all around */
    uint32_t most;
    uint32_t dropped;
} light_choice;

static scree_status stage_choice(render_frame *frame, light_choice *choice, staged_lights *staged)
{
    const light_list *list = frame->lights;
    candidate *candidates = ARENA_ARRAY(&frame->scratch, candidate, list->all.count);
    uint32_t count = 0;

    TRY_MEMORY(candidates);

    for (const light_record *light = list->all.items; light != LIST_END(&list->all); light++) {
        if (!choice->planes || light_may_reach(light, choice->planes))
            candidates[count++] = (candidate){light_prominence(light, choice->viewer), light};
    }

    if (count > choice->most) {
        qsort(candidates, count, sizeof *candidates, most_prominent_first);
        choice->dropped = count - choice->most;
        count = choice->most;
    }

    if (count == 0)
        return SCREE_OK;

    light_record *chosen = ARENA_ARRAY(&frame->scratch, light_record, count);
    TRY_MEMORY(chosen);

    for (uint32_t i = 0; i < count; i++)
        chosen[i] = *candidates[i].record;

    gpu_binding records = frame_stage_copy(frame, chosen, count * sizeof *chosen);
    TRY(frame->fault.code);

    *staged = (staged_lights){records, chosen, count};
    return SCREE_OK;
}

scree_status light_list_close(render_frame *frame)
{
    light_choice choice = {.planes = frame->has_no_culling ? NULL : &frame->camera.frustum,
                           .most = MOST_LIGHTS_IN_VIEW};

    if (!frame->lights)
        return SCREE_OK;

    TRY(stage_choice(frame, &choice, &frame->lights->in_view));
    frame->counts.lights = frame->lights->in_view.count;
    frame->counts.dropped_lights = choice.dropped;
    return SCREE_OK;
}

staged_lights lights_in_view(const render_frame *frame)
{
    return frame->lights ? frame->lights->in_view : (staged_lights){0};
}

staged_lights lights_around(render_frame *frame, vec3 viewer, uint32_t most)
{
    staged_lights staged = {0};

    if (frame->lights)
        frame_check(frame, stage_choice(frame, &(light_choice){.viewer = viewer, .most = most}, &staged));

    return staged;
}
