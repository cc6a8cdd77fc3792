/* Lays out a frame's shadow maps: the cascades, and a tile for each thing that is fading under its cloak. */

#include "render/shadows/shadow_plan.h"

#include "render/batch/cloaked.h"
#include "render/batch/draw_list.h"

#define USUAL_SUN_RADIUS 0.01

/* A wider sun's penumbrae widen faster, but to no more than this one's. Each map has a margin for them. */
#define WIDEST_SUN 0.05

/* A share of the distance at which shadows end, and so the same in every map. */
#define SUNWARD_REACH 0.5

enum {
    SMALLEST_SIDE = 256,
    TEXELS_FOR_EACH_ROW = 3, /* of pixels, at most */
    HARD_SEARCH_TAPS = 5,    /* which need only tell whether an edge is near */
    TILE_BORDER = 2,         /* texels that stay empty, for taps that fall outside */
};

uint32_t shadow_map_side(const render_frame *frame)
{
    uint32_t side = frame->quality->shadow_side;

    while (side > SMALLEST_SIDE && side > TEXELS_FOR_EACH_ROW * frame->scene_height)
        side /= 2;

    return side;
}

static void plan_cascades(const render_frame *frame, shadow_plan *plan)
{
    shadow_uniforms *maps = &plan->maps;
    double distance = lesser(frame->light.shadow_distance, frame->camera.far);
    double angle = frame->light.sun_radius != 0 ? frame->light.sun_radius : USUAL_SUN_RADIUS;
    double tangent = frame_uses(frame, TECHNIQUE_SOFT_SHADOWS) ? tan(angle) : 0;

    maps->sun.reach = (float)(SUNWARD_REACH * distance);
    maps->sun_tangent = (float)tangent;
    maps->widest = (float)(lesser(tangent, WIDEST_SUN) * frame->quality->shadow_widening * distance);
    maps->search_taps = tangent > 0 ? frame->quality->shadow_search_taps : HARD_SEARCH_TAPS;
    maps->filter_taps = frame->quality->shadow_filter_taps;

    cascades_desc desc = {.distance = distance,
                          .reach = maps->sun.reach,
                          .margin = maps->widest,
                          .side = shadow_map_side(frame)};

    memcpy(desc.axes, plan->axes, sizeof desc.axes);
    cascades_fit(&frame->camera, &desc, maps->cascades);
}

/* Whether a caster in one box can shade anything in another. */
static bool can_shade(const shadow_box *caster, const shadow_box *shaded)
{
    float span = caster->half_side + shaded->half_side;

    return fabsf(caster->center[0] - shaded->center[0]) < span &&
           fabsf(caster->center[1] - shaded->center[1]) < span &&
           caster->center[2] > shaded->center[2] - span;
}

static bool can_shade_the_view(const shadow_uniforms *maps, const shadow_box *caster)
{
    for (int i = 0; i < CASCADE_COUNT; i++) {
        if (can_shade(caster, &maps->cascades[i].map.box))
            return true;
    }

    return false;
}

static void keep_if_near(shadow_uniforms *maps, fading_caster caster)
{
    if (maps->fading_count < MOST_FADING_CASTERS) {
        maps->fading[maps->fading_count++] = caster;
        return;
    }

    fading_caster *furthest = maps->fading;

    for (uint32_t i = 1; i < MOST_FADING_CASTERS; i++)
        furthest = maps->fading[i].distance > furthest->distance ? &maps->fading[i] : furthest;

    if (caster.distance < furthest->distance)
        *furthest = caster;
}

/* Each one's box moves with it and not with the camera, so its shadow is as steady as it is. */
static void find_fading_casters(const render_frame *frame, shadow_plan *plan)
{
    const cloaked_things *things = cloaked_things_of(frame);

    for (uint32_t i = 0; i < things->count; i++) {
        const cloaked_thing *thing = &things->items[i];
        draw_filter parts = {.casts_shadow = true, .cloak = ONLY_FADING, .only_cloaked = thing->number};
        fading_caster caster = {.map.box.half_side = (float)thing->radius,
                                .strength = 1 - thing->cloak,
                                .distance = (float)(length_of(thing->center) - thing->radius),
                                .number = thing->number};

        for (int axis = 0; axis < 3; axis++)
            caster.map.box.center[axis] = (float)dot(plan->axes[axis], thing->center);

        if (caster.map.box.half_side > 0 && can_shade_the_view(&plan->maps, &caster.map.box) &&
            has_draws(frame, &parts))
            keep_if_near(&plan->maps, caster);
    }
}

static void hand_out_tiles(shadow_uniforms *maps, uint32_t image_side)
{
    const shadow_box *largest = &maps->cascades[CASCADE_COUNT - 1].map.box;
    uint32_t across = 1;

    while (across * across < maps->fading_count)
        across *= 2;

    for (uint32_t i = 0; i < maps->fading_count; i++) {
        shadow_map *map = &maps->fading[i].map;
        uint32_t side = image_side / across, column = i % across, row = i / across;

        map->corner[0] = (float)(column * side);
        map->corner[1] = (float)(row * side);
        map->side = (float)side;
        map->box.half_side *= map->side / (map->side - 2 * TILE_BORDER);

        if (map->box.half_side > largest->half_side)
            map->box = *largest;
    }
}

scree_status plan_shadows(render_frame *frame)
{
    shadow_plan *plan = frame->shadows = ARENA_ARRAY(&frame->scratch, shadow_plan, 1);

    TRY_MEMORY(plan);
    *plan = (shadow_plan){.axes[2] = frame->light.to_sun};
    plane_frame(plan->axes[2], &plan->axes[0], &plan->axes[1]);

    for (int axis = 0; axis < 3; axis++) {
        for (int i = 0; i < 3; i++)
            plan->maps.sun.axes[i][axis] = (float)component(plan->axes[axis], i);
    }

    plan_cascades(frame, plan);

    if (frame_uses(frame, TECHNIQUE_SHADOWS) && !frame->light.has_no_shadows) {
        plan->maps.cascade_count = has_draws(frame, &(draw_filter){.casts_shadow = true}) ? CASCADE_COUNT : 0;
        find_fading_casters(frame, plan);
        hand_out_tiles(&plan->maps, shadow_map_side(frame));
    }

    plan->staged_maps = frame_stage_copy(frame, &plan->maps, sizeof plan->maps);
    return frame->fault.code;
}

void fill_shadow_slots(const pass_recording *pass, light_bindings *light)
{
    VkSampler sampler = pass->frame->shading->texel_sampler;

    light->slots[SLOT_SHADOW_UNIFORMS] = pass->frame->shadows->staged_maps;
    light->slots[SLOT_CASCADE_MAPS] = pass_image(pass, CASCADE_MAPS, sampler);
    light->slots[SLOT_FADING_MAPS] = pass_image(pass, FADING_MAPS, sampler);
}
