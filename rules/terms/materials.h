/* What everything in the game is made of: the materials' numbers in all of its meshes. */

#ifndef RULES_TERMS_MATERIALS_H
#define RULES_TERMS_MATERIALS_H

#include <scree/terrain.h>

typedef enum game_material {
    MATERIAL_ROCK = SCREE_GROUND_ROCK,
    MATERIAL_ORE = SCREE_GROUND_ORE,
    MATERIAL_DUST = SCREE_GROUND_SOIL,

    /* Of ships and the station. Paint and trim take their owner's colours. */
    MATERIAL_HULL,
    MATERIAL_PAINT,
    MATERIAL_FRAME, /* dark metal */
    MATERIAL_GLASS,
    MATERIAL_TRIM,   /* glows */
    MATERIAL_ENGINE, /* glows */
    MATERIAL_WINDOW, /* glows */
    MATERIAL_SOLAR,
    MATERIAL_SCORCH, /* what a break or a hole lays bare */
    MATERIAL_ARMOR,  /* the station's core, which nothing harms */

    MATERIAL_COUNT,
} game_material;

#endif
