/* The kit of parts that the gallery is built from: meshes, each with its material. */

#ifndef SANDBOX_GALLERY_KIT_H
#define SANDBOX_GALLERY_KIT_H

#include "core/trig.h"
#include "sandbox/scene.h"

enum {
    ROCK_SHAPES = 3,
    ROUGHNESS_STEPS = 6,
};

/* Of beads and bulbs. */
enum {
    GLOW_BLUE,
    GLOW_PINK,
    GLOW_AMBER,
    GLOW_GREEN,
    GLOW_COLORS,
};

/* Balls and rocks have a radius of 1 about their origin. Blocks are a unit each way, and drums have a radius
   and a height of 1: both stand on their origin, as do columns and spikes. */
typedef enum kit_part {
    PART_DECK,
    PART_POOL,
    PART_WALL,
    PART_COLUMN,
    PART_STONE_BLOCK,
    PART_STONE_DRUM,
    PART_STEEL_BLOCK,
    PART_STEEL_DRUM,
    PART_RED_BLOCK,
    PART_GLOWING_DRUM,
    PART_HULL, /* these two are spikes */
    PART_FIN,
    PART_CANOPY,
    PART_BOULDER,
    PART_PLATED_BLOCK,
    PART_PLATED_BALL,

    PART_ROCK,
    PART_BEAD = PART_ROCK + ROCK_SHAPES,
    PART_BULB = PART_BEAD + GLOW_COLORS,
    PART_METAL_BALL = PART_BULB + GLOW_COLORS,
    PART_PAINTED_BALL = PART_METAL_BALL + ROUGHNESS_STEPS,
    PART_COUNT = PART_PAINTED_BALL + ROUGHNESS_STEPS,
} kit_part;

typedef struct gallery_kit {
    renderer *painter;
    scree_mesh *meshes[PART_COUNT];
    material_set *materials, *plating;
} gallery_kit;

/* Start it zeroed, and free it after a failure too. */
scree_status kit_make(gallery_kit *kit, const stage *shared, scree_error *error);
void kit_free(gallery_kit *kit);

/* `style` may be NULL. `place` stands in for its own. */
void draw_part(const gallery_kit *kit, kit_part part, transform place, const draw_style *style);

/* Counter-clockwise from above, in turns. */
static inline versor turned_by(double turns)
{
    return versor_about((vec3){0, 1, 0}, RADIANS_PER_TURN * turns);
}

/* A point of a level circle about the origin: at no turn on +X, and at a quarter on +Z. */
static inline vec3 on_circle(double radius, double turns, double height)
{
    scree_vec2 way = unit_vector(turns);
    return (vec3){radius * way.x, height, radius * way.y};
}

static inline vec3 all_ways(double size)
{
    return (vec3){size, size, size};
}

#endif
