/* Gathers cloaked draws into things, and ranks those by their size in the picture. */

#include "render/batch/cloaked.h"

#include "core/sort.h"
#include "render/batch/state.h"

static bool is_more_prominent(const cloaked_thing *a, const cloaked_thing *b)
{
    return a->prominence > b->prominence;
}

DEFINE_SORT(sort_by_prominence, cloaked_thing, is_more_prominent)

/* Makes a thing's ball hold another. A negative radius stands for none. */
static void enclose_ball(cloaked_thing *whole, vec3 center, double radius)
{
    double apart = length_of(minus(center, whole->center));

    if (whole->radius < 0 || apart + whole->radius <= radius) {
        whole->center = center;
        whole->radius = radius;
    } else if (apart + radius > whole->radius) {
        double growth = (apart + radius - whole->radius) / 2;

        whole->center = mix(whole->center, center, growth / apart);
        whole->radius += growth;
    }
}

static void enclose_box(cloaked_thing *whole, const drawn_thing *part, scree_box box)
{
    vec3 half = scaled(box_size(box), 0.5);
    double radius = 0;

    for (int diagonal = 0; diagonal < 4; diagonal++) {
        vec3 corner = {diagonal & 1 ? half.x : -half.x, diagonal & 2 ? half.y : -half.y, half.z};

        radius = greater(radius, length_of(affine_vector(&part->to_world, corner)));
    }

    if (half.x >= 0 && isfinite(radius))
        enclose_ball(whole, affine_vector(&part->to_world, minus(box_center(box), part->anchor)), radius);
}

static scree_status add_part(render_frame *frame, drawn_thing *part)
{
    cloaked_things *things = &frame->draws->cloaked;
    uint32_t group = part->style.cloak_group, at = group ? 0 : things->count;

    while (at < things->count && things->items[at].group != group)
        at++;

    if (at == things->count)
        TRY(LIST_PUSH(&frame->scratch, things, ((cloaked_thing){at + 1, group, .cloak = 1, .radius = -1})));

    cloaked_thing *whole = &things->items[at];

    part->cloaked = whole->number;
    whole->cloak = fminf(whole->cloak, part->style.cloak);

    if (!part->world)
        enclose_box(whole, part, part->mesh.bounds);

    for (uint32_t i = 0; part->world && i < part->world->grouping.batch_count; i++)
        enclose_box(whole, part, part->world->grouping.batches[i]->bounds);

    return SCREE_OK;
}

static double prominence_of(const cloaked_thing *thing, const frame_camera *camera)
{
    scree_box around = box_widened((scree_box){thing->center, thing->center}, thing->radius);

    if (thing->radius == 0 || !frustum_may_see(&camera->frustum, around))
        return 0;

    return thing->radius / camera->half_height /
           (camera->is_flat ? 1 : greater(length_of(thing->center), camera->near));
}

scree_status find_cloaked_things(render_frame *frame)
{
    draw_list *draws = frame->draws;
    cloaked_things *things = &draws->cloaked;

    *things = (cloaked_things){0};

    for (uint32_t i = 0; i < draws->things.count; i++)
        if (draws->things.items[i].style.cloak > 0)
            TRY(add_part(frame, &draws->things.items[i]));

    for (uint32_t i = 0; i < things->count; i++) {
        things->items[i].radius = greater(things->items[i].radius, 0);
        things->items[i].prominence = prominence_of(&things->items[i], &frame->camera);
    }

    return sort_by_prominence(things->items, things->count, &frame->scratch);
}

const cloaked_things *cloaked_things_of(const render_frame *frame)
{
    return &frame->draws->cloaked;
}
