/* The numbers that shape the presets. Shaders include this too, so it holds only macros, and no hexadecimal
   floats. */

#ifndef TERRAIN_FIELD_PRESETS_H
#define TERRAIN_FIELD_PRESETS_H

#define ORE_BELOW (-0.52F) /* of its noise */

/* Hills and planets. landscape.h has the formula. */

#define LAND_REGION 0
#define LAND_HILLS 1
#define LAND_PEAKS 2 /* ridged, so 0 on a crest and growing downhill; likewise the crags */
#define LAND_CRAGS 3
#define LAND_SCARP 4
#define LAND_LAYER_COUNT 5

/* In cells, at scale 1. */
#define REGION_RISE 70.0F
#define PEAK_RISE 250.0F
#define CLIFF_RISE 28.0F

#define MOUNTAIN_ONSET 2.3F /* mountains are full where the region, times this, reaches 1 */
#define CLIFF_ONSET 16.0F   /* likewise for the top of a cliff and the scarp */
#define CLIFF_FADE 0.04F    /* cliffs fade out in hollows: the hills, times this, add to their share */
#define CLIFF_SHARE 0.7F
#define BULGE_REACH 6.0F /* bulges fade out where the scarp, times this, is 1 from a cliff's middle */
#define LEAST_BULGE 0.07F
#define MOUNTAIN_BULGE 0.35F

/* In cells, at cave scale 1. */
#define TUNNEL_RADIUS 5.5F
#define TUNNEL_DEPTH 56.0F /* from here down they narrow */
#define TUNNEL_ROOF 7.0F   /* kept whole, except near cliffs */
#define TUNNEL_BLEND 5.0F  /* rounds the lips of their mouths, which would be wafer thin */

/* Slopes are steeper than the flat ground whose distance a height is. */
#define DISTANCE_PER_HEIGHT 0.85F

/* Elevations at scale 1. */
#define SAND_LINE (-38.0F)
#define GRASS_LINE 105.0F
#define SNOW_LINE 160.0F

#define STEEPEST_GRASS 0.95F
#define STEEPEST_SNOW 1.5F
#define SOIL_DEPTH 3.0F

/* The cover is this many steps deep, so at any level it holds the samples next to the surface. */
#define COVER_STEPS 2.0F

#define SLOPE_STRIDE 2.0F /* in cells, to the points that give a hill's slope */

/* Bulges make the middle of a cliff this steep, whatever the elevation does there. */
#define CLIFF_SLOPE 1.15F

/* Beyond this y, in radii, a planet is colder by so many times the snow line for each radius. */
#define POLAR_CIRCLE 0.76F
#define POLAR_CHILL 6.0F

/* Asteroids. */

#define LOBE_COUNT 2
#define CRATER_COUNT 24

/* In radii. */
#define ASTEROID_REACH 1.3F
#define LOBE_BLEND 0.25F
#define REACH_BLEND 0.2F
#define DEEPEST_CRATER 0.2F /* where several overlap, too */
#define HIGHEST_RIM 0.06F

#define CRATER_RIM 0.28F /* of its depth */

/* Dust lies this many steps deep, in craters that are deeper than this. */
#define DUST_STEPS 2.0F
#define DUSTY_DEPTH 0.035F

#endif
