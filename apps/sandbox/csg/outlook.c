/* Where a level is first seen from, and in what light. */

#include "sandbox/csg/level.h"

#include <stdlib.h>
#include <string.h>

#define EYE_HEIGHT 22.0   /* Quake units above a start */
#define WALKING_SPEED 7.0 /* metres a second */

/* A single player's start, or else any other. */
static const scree_entity *find_start(const scree_scene_data *contents)
{
    const scree_entity *found = NULL;

    for (uint32_t i = 0; i < contents->entity_count; i++) {
        const scree_entity *entity = contents->entities[i];
        const char *class_name = entity_value(entity, "classname");
        bool is_start = strncmp(class_name, "info_player_", strlen("info_player_")) == 0 &&
                        !strstr(class_name, "intermission") && *entity_value(entity, "origin");

        if (is_start && strcmp(class_name, "info_player_start") == 0)
            return entity;

        if (is_start && !found)
            found = entity;
    }

    return found;
}

vec3 entity_numbers(const scree_entity *entity, const char *key)
{
    const char *text = entity_value(entity, key);
    double numbers[3];

    for (int i = 0; i < 3; i++) {
        char *end;

        numbers[i] = strtod(text, &end);
        numbers[i] = fabs(numbers[i]) <= SCREE_LEVEL_LIMIT ? numbers[i] : 0;
        text = end;
    }

    return (vec3){numbers[0], numbers[1], numbers[2]};
}

/* In the map's own terms Z is up. */
vec3 entity_place(const scree_entity *entity, double metre)
{
    vec3 origin = entity_numbers(entity, "origin");

    return scaled((vec3){origin.x, origin.z, -origin.y}, QUAKE_UNIT * metre);
}

/* The entity's angle goes in degrees from the map's +X towards its +Y. */
static void stand_at_start(flying_camera *camera, const scree_entity *start, double metre)
{
    double degrees =
        *entity_value(start, "angle") ? entity_numbers(start, "angle").x : entity_numbers(start, "angles").y;

    camera->at = entity_place(start, metre);
    camera->at.y += EYE_HEIGHT * QUAKE_UNIT * metre;
    camera->yaw = 0.25 - degrees / 360;
}

/* Whether anything lies ahead, or a little below that. */
static bool sees_level(const open_level *level, const flying_camera *camera)
{
    scree_ray ahead = {.from = camera->at, .direction = flying_camera_view(camera).forward};
    scree_ray below = {.from = camera->at, .direction = plus(ahead.direction, (vec3){0, -0.4, 0})};
    scree_level_hit hit;

    return level_pick(level, &ahead, true, &hit) || level_pick(level, &below, true, &hit);
}

flying_camera level_first_camera(const open_level *level)
{
    flying_camera camera = {.speed = WALKING_SPEED * level->metre};
    const scree_entity *start = find_start(&level->contents);
    vec3 middle = box_center(level->bounds);
    double across = greater(length_of(box_size(level->bounds)), 8 * level->metre);

    if (level->is_palace) {
        camera.at = (vec3){3.4, 3, 13};
        flying_camera_face(&camera, (vec3){-1.2, 6.2, -15});
    } else if (start) {
        stand_at_start(&camera, start, level->metre);

        if (!sees_level(level, &camera))
            flying_camera_face(&camera, (vec3){middle.x, lesser(middle.y, camera.at.y), middle.z});
    } else {
        camera.at = plus(middle, scaled((vec3){0.4, 0.45, 0.6}, across));
        flying_camera_face(&camera, middle);
    }

    return camera;
}

view_light level_light(const open_level *level)
{
    double metre = level->metre, across = length_of(box_size(level->bounds));
    view_light light = {
        .to_sun = {0.56, 0.58, 0.6}, .sun = {5.2F, 4.2F, 3.0F}, .occlusion_reach = 1.2 * metre};

    if (level->is_palace) {
        light.shadow_distance = 80;
        light.fog_distance = 600;
        return light;
    }

    /* A map is mostly indoors, and has only small openings to the sky. */
    light.to_sun.y *= 2;
    light.shadow_distance = find_start(&level->contents) ? 60 * metre : 1.5 * across;
    light.lamp = (linear_color){2.6F, 1.9F, 1.1F};
    light.lamp_reach = 8 * metre;
    return light;
}
