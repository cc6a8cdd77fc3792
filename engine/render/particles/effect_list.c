/* Gathers the effects that a frame may show. */

#include "render/particles/effect_list.h"

#include "core/error.h"

/* No less than the shaders draw around a beam, in its radii, and around anything, in pixels. */
#define BEAM_REACH 8.0
#define PIXEL_REACH 4.0

/* Squares of distances stay within a float. */
#define FURTHEST 1e18

static bool may_see_capsule(const render_frame *frame, vec3 from, vec3 to, double radius)
{
    double furthest = greater(taxicab_norm(from), taxicab_norm(to));
    double pixel = pixel_height_of(frame) * (frame->camera.is_flat ? 1 : furthest);
    scree_box box = box_with_point((scree_box){from, from}, to);

    return taxicab_norm(from) < FURTHEST && taxicab_norm(to) < FURTHEST &&
           frustum_may_see(&frame->camera.frustum, box_widened(box, radius + PIXEL_REACH * pixel));
}

static scree_status make_room(render_frame *frame)
{
    if (!frame->effects)
        frame->effects = ARENA_ZEROED(&frame->scratch, effect_list, 1);

    TRY_MEMORY(frame->effects);

    if (frame->effects->sprites.count + frame->effects->beams.count == MOST_EFFECTS)
        return FAIL(&frame->fault, SCREE_OUT_OF_RANGE,
                    "a frame shows up to %d particles, bolts and stretches of trail", MOST_EFFECTS);

    return SCREE_OK;
}

scree_status effect_list_add_sprite(render_frame *frame, const sprite_record *sprite)
{
    vec3 center = widen(sprite->center), streak = widen(sprite->streak);

    if (!may_see_capsule(frame, minus(center, streak), plus(center, streak), sprite->radius))
        return SCREE_OK;

    TRY(make_room(frame));
    frame->effects->has_puffs |= sprite->shape == PARTICLE_PUFF;
    return LIST_PUSH(&frame->scratch, &frame->effects->sprites, *sprite);
}

scree_status effect_list_add_beam(render_frame *frame, const beam_record *beam)
{
    double reach = BEAM_REACH * greater(beam->from_radius, beam->to_radius);

    if (!may_see_capsule(frame, widen(beam->from), widen(beam->to), reach))
        return SCREE_OK;

    TRY(make_room(frame));
    return LIST_PUSH(&frame->scratch, &frame->effects->beams, *beam);
}
