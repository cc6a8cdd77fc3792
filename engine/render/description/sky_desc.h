/* A sky of space, for the renderer to generate. */

#ifndef RENDER_DESCRIPTION_SKY_DESC_H
#define RENDER_DESCRIPTION_SKY_DESC_H

#include "render/description/view.h"

#define WIDEST_PLANET 0.4 /* with rings or without */

/* A world of seas, land and clouds under air. It is infinitely far, hides the stars, and gives no light. */
typedef struct planet_desc {
    vec3 direction;        /* towards it; zero for -Z */
    double angular_radius; /* up to WIDEST_PLANET; 0 for no planet */
    vec3 pole;             /* zero for +Y */
    bool has_rings;
} planet_desc;

/* Zeroed is stars, a galaxy and a white sun from the upper right. */
typedef struct space_sky_desc {
    uint64_t seed;
    vec3 to_sun;
    linear_color sun;  /* its irradiance */
    linear_color fill; /* about what white shows in the shade, which is far more than the sky looks */
    linear_color haze; /* the colour of fog; nearly black unless it is given */
    vec3 galaxy_pole;  /* square to the galaxy's band */
    vec3 galaxy_core;  /* its brightest part is where the band comes nearest to this */
    planet_desc planet;
} space_sky_desc;

/* A sky's brightest area, as a light. */
typedef struct sky_sun {
    vec3 direction; /* towards it */
    linear_color irradiance;
    double angular_radius;
} sky_sun;

#endif
