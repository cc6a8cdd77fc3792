/* Boxes stay in their own space, and are tested against planes that were turned into it. A batch that lies
   wholly in view or out of it settles all of its chunks. */

#include "render/batch/culling.h"

typedef enum visibility {
    HIDDEN,
    PARTLY_SEEN,
    WHOLLY_SEEN,
} visibility;

/* For one thing. Positions are its own, less its anchor. */
typedef struct culler {
    render_frame *frame;
    const drawn_thing *thing;
    triangle_layer layer;

    frustum_planes *views;
    uint32_t view_count;
    double far;
    vec3 forward;
} culler;

static triangle_layer layer_of(const draw_filter *filter)
{
    return filter->is_translucent ? LAYER_TRANSLUCENT : LAYER_OPAQUE;
}

static bool has_triangles(const drawn_thing *thing, triangle_layer layer)
{
    if (!thing->world)
        return thing->mesh.triangles[layer].size > 0;

    for (uint32_t i = 0; i < thing->world->grouping.batch_count; i++)
        if (thing->world->grouping.batches[i]->triangle_counts[layer] > 0)
            return true;

    return false;
}

static bool has_chosen_cloak(const drawn_thing *thing, const draw_filter *filter)
{
    bool is_cloaked = thing->style.cloak > 0, has_vanished = thing->style.cloak >= 1;
    const bool is_kept[] = {[ONLY_UNCLOAKED] = !is_cloaked,
                            [ONLY_CLOAKED] = is_cloaked,
                            [ONLY_FADING] = is_cloaked && !has_vanished,
                            [ALL_BUT_VANISHED] = !has_vanished};

    return is_kept[filter->cloak] && (!filter->only_cloaked || thing->cloaked == filter->only_cloaked) &&
           (!filter->except_cloaked || thing->cloaked != filter->except_cloaked);
}

static bool passes_filter(const drawn_thing *thing, const draw_filter *filter)
{
    const draw_style *style = &thing->style;

    return has_chosen_cloak(thing, filter) && !(filter->casts_shadow && style->casts_no_shadow) &&
           (!filter->has_wireframe || style->has_wireframe) &&
           (!filter->has_outline || style->outline != 0) && has_triangles(thing, layer_of(filter));
}

bool has_draws(const render_frame *frame, const draw_filter *filter)
{
    for (uint32_t i = 0; i < frame->draws->things.count; i++)
        if (passes_filter(&frame->draws->things.items[i], filter))
            return true;

    return false;
}

/* Its product with a position of the thing's own is the direction's with that position in the world. */
static vec3 pulled_back(const drawn_thing *thing, vec3 direction)
{
    const vec3 *axes = thing->to_world.axes;

    return (vec3){dot(direction, axes[0]), dot(direction, axes[1]), dot(direction, axes[2])};
}

static void aim_at(culler *cull, const drawn_thing *thing, const frustum_planes *views)
{
    cull->thing = thing;
    cull->far = cull->frame->camera.far / thing->least_scale;
    cull->forward = pulled_back(thing, cull->frame->camera.forward);

    for (uint32_t i = 0; i < cull->view_count; i++)
        for (int side = 0; side < FRUSTUM_SIDES; side++)
            cull->views[i].sides[side] =
                (scree_plane){pulled_back(thing, views[i].sides[side].normal), views[i].sides[side].offset};
}

static scree_box from_anchor(const culler *cull, scree_box box)
{
    return (scree_box){minus(box.min, cull->thing->anchor), minus(box.max, cull->thing->anchor)};
}

static double nearest_distance(scree_box box)
{
    vec3 nearest = {greater(box.min.x, lesser(box.max.x, 0)), greater(box.min.y, lesser(box.max.y, 0)),
                    greater(box.min.z, lesser(box.max.z, 0))};

    return length_of(nearest);
}

static double furthest_distance(scree_box box)
{
    return length_of((vec3){greater(-box.min.x, box.max.x), greater(-box.min.y, box.max.y),
                            greater(-box.min.z, box.max.z)});
}

static bool may_see(const culler *cull, scree_box box)
{
    if (cull->frame->has_no_culling)
        return true;

    for (uint32_t i = 0; i < cull->view_count; i++)
        if (frustum_may_see(&cull->views[i], box))
            return nearest_distance(box) <= cull->far;

    return false;
}

static visibility visibility_of(const culler *cull, scree_box box)
{
    /* With its corners swapped, the test finds each side's nearest corner in place of its furthest. */
    scree_box inside_out = {box.max, box.min};

    if (!may_see(cull, box))
        return HIDDEN;

    for (uint32_t i = 0; i < cull->view_count; i++)
        if (frustum_may_see(&cull->views[i], inside_out) && furthest_distance(box) <= cull->far)
            return WHOLLY_SEEN;

    return PARTLY_SEEN;
}

/* What is opaque goes by its nearest point, to hide the most. What is translucent goes by its middle. */
static float distance_to_order_by(const culler *cull, scree_box box)
{
    if (cull->frame->camera.is_flat)
        return (float)dot(box_center(box), cull->forward);

    if (cull->layer == LAYER_OPAQUE)
        return (float)(nearest_distance(box) * cull->thing->least_scale);

    return (float)length_of(affine_vector(&cull->thing->to_world, box_center(box)));
}

static sighting sighting_of(const culler *cull, const resident_mesh *mesh, uint32_t record, float distance)
{
    taken_range range = mesh->triangles[cull->layer];

    return (sighting){.thing = cull->thing,
                      .page = mesh->page,
                      .first_triangle = (uint32_t)range.offset,
                      .triangle_count = (uint32_t)range.size,
                      .record = record,
                      .instance_count = 1,
                      .distance = distance};
}

static uint32_t record_of(const drawn_thing *thing, const chunk_batch *batch, uint32_t chunk)
{
    if (thing->style.lit_batch == batch->number)
        return thing->record + LIT_BATCH_RECORD;

    return thing->style.shows_chunks ? thing->record + FIRST_CHUNK_RECORD + chunk : thing->record;
}

static scree_status cull_batch(const culler *cull, const chunk_batch *batch, sighting_list *seen)
{
    scree_box bounds = from_anchor(cull, batch->bounds);
    visibility whole = batch->triangle_counts[cull->layer] > 0 ? visibility_of(cull, bounds) : HIDDEN;

    if (whole == HIDDEN)
        return SCREE_OK;

    float distance = distance_to_order_by(cull, bounds);

    TRY(LIST_RESERVE(&cull->frame->scratch, seen, batch->count));

    for (uint32_t i = 0; i < batch->count; i++) {
        const resident_mesh *mesh = &cull->thing->world->grouping.chunks[batch->members[i]].resident;
        scree_box box = from_anchor(cull, mesh->bounds);

        if (mesh->triangles[cull->layer].size == 0 || (whole == PARTLY_SEEN && !may_see(cull, box)))
            continue;

        if (cull->layer == LAYER_TRANSLUCENT)
            distance = distance_to_order_by(cull, box);

        seen->items[seen->count++] =
            sighting_of(cull, mesh, record_of(cull->thing, batch, batch->members[i]), distance);
    }

    return SCREE_OK;
}

static scree_box box_of_instance(const culler *cull, uint32_t instance)
{
    const instance_ball *ball = &cull->thing->instances[instance];
    vec3 center = minus(ball->center, cull->thing->anchor);

    return box_widened((scree_box){center, center}, ball->radius);
}

/* Opaque instances need no order, so they are one sighting. */
static scree_status cull_opaque_crowd(const culler *cull, scree_box bounds, sighting_list *seen)
{
    const drawn_thing *thing = cull->thing;
    sighting crowd = sighting_of(cull, &thing->mesh, thing->record, distance_to_order_by(cull, bounds));

    crowd.instance_count = thing->instance_count;

    if (visibility_of(cull, bounds) == PARTLY_SEEN) {
        uint32_t *kept = ARENA_ARRAY(&cull->frame->scratch, uint32_t, thing->instance_count);

        TRY_MEMORY(crowd.instances = kept);
        crowd.instance_count = 0;

        for (uint32_t i = 0; i < thing->instance_count; i++)
            if (may_see(cull, box_of_instance(cull, i)))
                kept[crowd.instance_count++] = i;
    }

    return crowd.instance_count > 0 ? LIST_PUSH(&cull->frame->scratch, seen, crowd) : SCREE_OK;
}

static scree_status cull_translucent_crowd(const culler *cull, sighting_list *seen)
{
    const drawn_thing *thing = cull->thing;

    TRY(LIST_RESERVE(&cull->frame->scratch, seen, thing->instance_count));

    for (uint32_t i = 0; i < thing->instance_count; i++) {
        scree_box box = box_of_instance(cull, i);

        if (may_see(cull, box))
            seen->items[seen->count++] =
                sighting_of(cull, &thing->mesh, thing->record + i, distance_to_order_by(cull, box));
    }

    return SCREE_OK;
}

static scree_status cull_thing(const culler *cull, sighting_list *seen)
{
    const drawn_thing *thing = cull->thing;

    if (thing->world) {
        for (uint32_t i = 0; i < thing->world->grouping.batch_count; i++)
            TRY(cull_batch(cull, thing->world->grouping.batches[i], seen));

        return SCREE_OK;
    }

    scree_box box = from_anchor(cull, thing->mesh.bounds);

    if (!may_see(cull, box))
        return SCREE_OK;

    if (thing->instances)
        return cull->layer == LAYER_OPAQUE ? cull_opaque_crowd(cull, box, seen)
                                           : cull_translucent_crowd(cull, seen);

    return LIST_PUSH(&cull->frame->scratch, seen,
                     sighting_of(cull, &thing->mesh, thing->record, distance_to_order_by(cull, box)));
}

scree_status cull_things(render_frame *frame, const draw_filter *filter, sighting_list *seen)
{
    const frustum_planes *views = filter->views ? filter->views : &frame->camera.frustum;
    culler cull = {
        .frame = frame, .layer = layer_of(filter), .view_count = filter->views ? filter->view_count : 1};

    TRY_MEMORY(cull.views = ARENA_ARRAY(&frame->scratch, frustum_planes, cull.view_count));

    for (uint32_t i = 0; i < frame->draws->things.count; i++) {
        const drawn_thing *thing = &frame->draws->things.items[i];

        if (passes_filter(thing, filter)) {
            aim_at(&cull, thing, views);
            TRY(cull_thing(&cull, seen));
        }
    }

    return SCREE_OK;
}
