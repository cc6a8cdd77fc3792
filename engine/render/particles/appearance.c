/* How a particle's size, glow and turn follow from its age. */

#include "render/particles/appearance.h"

#include "core/error.h"
#include "core/trig.h"
#include "render/batch/draw_list.h"
#include "render/lights/light_list.h"
#include "render/particles/billows.h"
#include "render/particles/effect_list.h"
#include "render/particles/glow_light.h"
#include "render/particles/system.h"
#include "render/particles/tints.h"

#include <float.h>

/* A glow gives as much light as would a patch of its colour, of this area for a radius of 1. */
#define SHINING_AREA 2.5

/* The last share of its life, in which a mesh shrinks away since it cannot fade. */
#define SHRINKING 0.2f

enum {
    INSTANCES_AT_ONCE = 256
};

/* It changes fast at first, as what bursts out does. */
static float radius_of(const particle_look *look, const particle *one, float progress)
{
    float left = (1 - progress) * (1 - progress);

    return one->size * (look->last_radius + (look->radius - look->last_radius) * left);
}

/* What is hottest cools fastest. */
static linear_color glow_of(const particle_look *look, float progress)
{
    float left = 1 - progress, heat = left * left * left * left;

    return tint_plus(tint_scaled(look->glow, heat), tint_scaled(look->last_glow, left * left - heat));
}

/* From -1 to 1: one of four numbers that a particle keeps for life. */
static float trait_of(const particle *one, int which)
{
    return ((float)(one->bits >> (8 * which) & 255) - 127.5f) / 127.5f;
}

static float turn_of(const particle_look *look, const particle *one, float age)
{
    float first = trait_of(one, 0) * (float)(RADIANS_PER_TURN / 2);

    return fmodf(first + trait_of(one, 1) * look->spin * age, (float)RADIANS_PER_TURN);
}

static void add_light_of(render_frame *frame, const volley *group, const particle *one,
                         const particle_state *now)
{
    double radius = radius_of(&group->look, one, now->progress);
    light_desc light = light_of_glow(glow_of(&group->look, now->progress), SHINING_AREA * radius * radius);

    light.at = plus(group->origin, now->offset);
    light.radius = lesser(radius / 2, GREATEST_AMOUNT);
    light_list_add(frame, &light);
}

static sprite_record sprite_of(const particle_look *look, const particle *one, const particle_state *now,
                               vec3 origin)
{
    sprite_record sprite = {.radius = radius_of(look, one, now->progress),
                            .glow = glow_of(look, now->progress),
                            .shape = (uint8_t)look->shape,
                            .progress = (uint16_t)(now->progress * UINT16_MAX)};
    vec3 streak = {0};

    /* A spark's tail does not reach back past its birth. */
    if (look->shape == PARTICLE_GLOW)
        streak = scaled(now->velocity, lesser(look->stretch, now->age) / 2);
    else
        sprite.turn = turn_of(look, one, now->age);

    if (look->shape == PARTICLE_PUFF) {
        sprite.opacity = look->opacity;
        sprite.albedo = look->albedo;
        sprite.billow = (uint8_t)((one->bits >> 16) % BILLOW_COUNT);
    }

    sprite.center = narrow(minus(plus(origin, now->offset), streak));
    sprite.streak = narrow(streak);
    return sprite;
}

static scree_status add_sprites(render_frame *frame, const particle_system *system, const volley *group,
                                const particle *first)
{
    vec3 origin = minus(group->origin, frame->camera.at);

    for (const particle *one = first; one < first + group->count; one++) {
        particle_state now = particle_state_of(system, group, one);
        sprite_record sprite = sprite_of(&group->look, one, &now, origin);

        TRY(effect_list_add_sprite(frame, &sprite));
    }

    return SCREE_OK;
}

static mesh_instance instance_of(const particle_look *look, const particle *one, const particle_state *now)
{
    vec3 axis = {trait_of(one, 2), trait_of(one, 3), trait_of(one, 0)};
    versor turn = versor_about(axis, turn_of(look, one, now->age));
    double scale = radius_of(look, one, now->progress) * lesser((1 - now->progress) / SHRINKING, 1);

    /* A scale of 0 would stand for 1. */
    return (mesh_instance){.at = now->offset,
                           .rotation = {(float)turn.x, (float)turn.y, (float)turn.z, (float)turn.w},
                           .scale = (float)greater(scale, FLT_MIN)};
}

static void add_meshes(render_frame *frame, const particle_system *system, const volley *group,
                       const particle *first)
{
    mesh_instance instances[INSTANCES_AT_ONCE];
    uint32_t count = 0;

    for (uint32_t i = 0; i < group->count; i++) {
        particle_state now = particle_state_of(system, group, &first[i]);

        instances[count++] = instance_of(&group->look, &first[i], &now);

        if (count == INSTANCES_AT_ONCE || i + 1 == group->count) {
            draw_list_add_instances(frame, group->look.mesh, group->look.materials, instances, count,
                                    &(draw_style){.at = group->origin});
            count = 0;
        }
    }
}

static scree_status add_volley(render_frame *frame, const particle_system *system, const volley *group,
                               const particle *first)
{
    for (uint32_t i = 0; i < group->count && group->look.is_light; i++) {
        particle_state now = particle_state_of(system, group, &first[i]);

        add_light_of(frame, group, &first[i], &now);
    }

    if (group->look.shape != PARTICLE_MESH)
        return add_sprites(frame, system, group, first);

    add_meshes(frame, system, group, first);
    return frame->fault.code;
}

scree_status add_particles(render_frame *frame, const particle_system *system)
{
    const particle *first = system->particles;

    if (!frame_uses(frame, TECHNIQUE_PARTICLES))
        return SCREE_OK;

    for (uint32_t i = 0; i < system->volley_count; i++) {
        TRY(add_volley(frame, system, &system->volleys[i], first));
        first += system->volleys[i].count;
    }

    return SCREE_OK;
}
