/* A map's lights were meant for baking, with shadows. These cast none, so they reach less far than the map
   says, and less of their light gets through walls. */

#include "sandbox/csg/torches.h"

#include "core/context.h"
#include "core/error.h"
#include "core/trig.h"
#include "sandbox/csg/palace.h"

#include <string.h>

/* In Quake units. */
#define USUAL_REACH 300.0
#define LONGEST_REACH 500.0

#define REACH_SHARE 0.7
#define BRIGHTNESS 0.2  /* the intensity, over the square of the reach */
#define TORCH_REACH 5.0 /* metres */
#define FLAME_RATE 40.0
#define FLICKER 0.12

static const vec3 firelight = {1, 0.5, 0.17}, lamplight = {1, 0.82, 0.6};

static light_desc light_of(vec3 at, vec3 color, double reach, double strength)
{
    vec3f intensity = narrow(scaled(color, strength * BRIGHTNESS * reach * reach));

    return (light_desc){
        .at = at, .intensity = {intensity.x, intensity.y, intensity.z}, .reach = reach, .radius = reach / 30};
}

static scree_status add_entity_light(level_torches *torches, const scree_entity *entity, double metre)
{
    const char *class_name = entity_value(entity, "classname");

    if (strncmp(class_name, "light", strlen("light")) != 0 || !*entity_value(entity, "origin"))
        return SCREE_OK;

    double reach = *entity_value(entity, "light") ? entity_numbers(entity, "light").x : USUAL_REACH;
    bool has_flame = strstr(class_name, "torch") || strstr(class_name, "flame");
    vec3 given = entity_numbers(entity, "_color"), color = has_flame ? firelight : lamplight;

    if (reach < 1)
        return SCREE_OK;

    if (largest_magnitude(given) > 1e-3)
        color = scaled((vec3){fabs(given.x), fabs(given.y), fabs(given.z)}, 1 / largest_magnitude(given));

    reach = REACH_SHARE * lesser(reach, LONGEST_REACH) * QUAKE_UNIT * metre;

    level_torch torch = {light_of(entity_place(entity, metre), color, reach, 1), .has_flame = has_flame};

    return LIST_PUSH(&torches->memory, &torches->all, torch);
}

scree_status torches_find(level_torches *torches, const open_level *level, scree_error *error)
{
    *torches = (level_torches){.memory.memory = level->context->memory};

    for (uint32_t i = 0; level->is_palace && i < PALACE_SCONCE_COUNT; i++) {
        palace_sconce sconce = palace_sconce_at(i);
        level_torch torch = {light_of(sconce.flame, firelight, TORCH_REACH, 2), .has_flame = true,
                             .is_mounted = true, .mount = sconce.mount};

        TRY(error_explain(error, LIST_PUSH(&torches->memory, &torches->all, torch)));
    }

    for (uint32_t i = 0; i < level->contents.entity_count; i++)
        TRY(error_explain(error, add_entity_light(torches, level->contents.entities[i], level->metre)));

    return SCREE_OK;
}

void torches_free(level_torches *torches)
{
    arena_destroy(&torches->memory);
}

scree_status torches_burn(level_torches *torches, const open_level *level, particle_system *effects,
                          double time, scree_error *error)
{
    static const particle_look fire = {.life = 0.5F,
                                       .speed = 0.5F,
                                       .spread = 0.4F,
                                       .scatter = 0.05F,
                                       .variety = 0.4F,
                                       .acceleration = {0, 2, 0},
                                       .radius = 0.2F,
                                       .last_radius = 0.08F,
                                       .glow = {5, 2.4F, 0.6F},
                                       .last_glow = {3, 0.6F, 0.05F}};

    torches->time = time;

    for (uint32_t i = 0; i < torches->all.count; i++) {
        level_torch *torch = &torches->all.items[i];
        particle_source wick = {torch->light.at, {0, 1, 0}, .scale = level->metre};
        scree_sample wall = {.is_solid = true};

        if (torch->is_mounted)
            TRY(scree_world_query_point(level->world, &torch->mount, &wall, error));

        torch->is_out = !wall.is_solid;

        if (torch->has_flame)
            TRY(emit_steadily(effects, &torch->flame, &fire, &wick, torch->is_out ? 0 : FLAME_RATE, error));
    }

    return SCREE_OK;
}

void draw_torches(renderer *painter, const level_torches *torches)
{
    for (uint32_t i = 0; i < torches->all.count; i++) {
        const level_torch *torch = &torches->all.items[i];
        double waver =
            unit_vector(3.1 * torches->time + 0.37 * i).x * unit_vector(1.3 * torches->time + 0.61 * i).x;
        float share = torch->has_flame ? (float)(1 + FLICKER * waver) : 1;
        light_desc light = torch->light;

        light.intensity = (linear_color){share * light.intensity.red, share * light.intensity.green,
                                         share * light.intensity.blue};

        if (!torch->is_out)
            draw_light(painter, &light);
    }
}
