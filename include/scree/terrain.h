/* The terrain: a world of samples on a grid, endless or bounded, with a smooth surface by marching cubes.

   A field gives every sample its first value, so only what is edited takes memory. Chunks are meshed around
   viewers, in less detail with distance. Edit, update, query and save it with the calls of world.h.

   The fields and the bounds count in cells. Viewers, edits, queries and meshes are in world units. */

#ifndef SCREE_TERRAIN_H
#define SCREE_TERRAIN_H

#include "world.h"

SCREE_BEGIN_DECLARATIONS

#define SCREE_TERRAIN_LIMIT 1073741824 /* cells from the origin; beyond is air */
#define SCREE_CHUNK_CELLS 32           /* along a chunk's side, at its own level of detail */
#define SCREE_MAX_VIEWERS 256
#define SCREE_MAX_VIEW_CELLS 16777216      /* a viewer's radius */
#define SCREE_MAX_DETAIL_CELLS 1024        /* a viewer's distance of full detail */
#define SCREE_MAX_EDIT_CELLS 512           /* along each side of an edit's bounds, within the terrain's */
#define SCREE_MAX_FIELD_SIDE 32768         /* samples along a side of heights or a volume */
#define SCREE_MAX_FIELD_SAMPLES 1073741824 /* in all */

/* In a terrain that loads without a viewer, or in a collision region. */
#define SCREE_MAX_WHOLE_CHUNKS 1048576

/* A ray is followed at least this far within the bounds, and further where the field is known to be air.
   One that has met nothing by then finds nothing. An overlap test that some 2^26 samples do not settle, or
   that runs out of memory, reports an overlap. */
#define SCREE_RAY_REACH_CELLS 262144

enum {
    SCREE_FIELD_HILLS = 0,    /* with caves and overhangs, around y = 0 */
    SCREE_FIELD_PLAIN = 1,    /* one octave of noise in all directions, like a sponge */
    SCREE_FIELD_ASTEROID = 2, /* of about `radius`, around the origin */
    SCREE_FIELD_PLANET = 3,   /* likewise */
    SCREE_FIELD_NOISE = 4,    /* as `noise` describes it */
    SCREE_FIELD_HEIGHTS = 5,  /* solid below `samples`, which are heights in cells, along X and then Z */
    SCREE_FIELD_VOLUME = 6,   /* solid where `samples`, along X, then Y, then Z, are above `iso` */
    SCREE_FIELD_FUNCTION = 7, /* your own */
    SCREE_FIELD_EMPTY = 8,
};

/* The materials of the first four fields. */
enum {
    SCREE_GROUND_ROCK = 0,
    SCREE_GROUND_ORE = 1,
    SCREE_GROUND_SOIL = 2, /* and an asteroid's dust */
    SCREE_GROUND_GRASS = 3,
    SCREE_GROUND_SAND = 4,
    SCREE_GROUND_SNOW = 5,
};

enum {
    SCREE_NOISE_PLAIN = 0,  /* Perlin's, which stays within 1.04 of zero */
    SCREE_NOISE_RIDGED = 1, /* twice its magnitude, less a half: the solid has sharp crests */
};

/* Solid where this is below zero:

       sum over k of gain^k noise(2^k p / wavelength) + max((height(p) - ground) / relief, -depth_limit)

   The height is y, or with `is_round` the distance from the origin. All of it is material 0. */
typedef struct scree_noise_desc {
    int32_t kind;      /* SCREE_NOISE_* */
    uint32_t octaves;  /* up to 16; 0 for 4 */
    double wavelength; /* from 1 to 2^24; 0 for 64 */
    double gain;       /* up to 2; 0 for 0.5 */
    double warp;       /* how far more noise moves p first; up to 16 wavelengths */

    double ground;      /* within SCREE_TERRAIN_LIMIT */
    double relief;      /* from 2^-10 to 2^30; 0 for no ground at all */
    double depth_limit; /* 0 for none. Under about 1, there are caves at any depth */
    bool is_round;
} scree_noise_desc;

/* Samples for your function to fill: along X, then Y, then Z, tightly packed. */
typedef struct scree_sample_block {
    int32_t origin[3]; /* of the first, in cells */
    uint32_t size[3];
    uint32_t step;      /* cells from one to the next */
    float *distances;   /* roughly to the surface, in cells, and below zero in the solid. NaN is air */
    uint8_t *materials; /* zeroed */
} scree_sample_block;

/* It must give a point the same value every time, whatever the block. Several threads call it at once. */
typedef void scree_field_function(void *user, const scree_sample_block *block);

typedef struct scree_terrain_desc {
    int32_t field; /* SCREE_FIELD_* */
    uint64_t seed;

    /* In world units, from 2^-20 to 2^20, and rounded to 9 significant bits so that chunks meet exactly;
       0 for 1. */
    double cell_size;

    /* All beyond these cells is air, so the surface is closed. If both are zero, an asteroid, a planet,
       heights and a volume get bounds that fit them, and the rest are endless. */
    int32_t min[3], max[3];

    /* From 2 to 2^20 for an asteroid, which stays within 1.3 times that; 0 for 24.
       From 2 to 2^29 for a planet; 0 for 1,000. */
    double radius;
    const scree_noise_desc *noise; /* may be NULL */

    /* Heights or a volume, whose first sample is at the origin. The call copies them. All must be finite.
       Heights lie within 2^20 of zero, and number at least 3 by 3. Their solid has walls at the outermost
       samples, and its floor at a round number under the lowest. A volume is surrounded by its least value;
       if even that is solid, by one as far below `iso`. */
    const float *samples;
    const uint8_t *materials; /* one for each sample; NULL for material 0 */
    uint32_t size[3];         /* heights ignore the second */
    double iso;

    /* For SCREE_FIELD_FUNCTION. Both are kept, and must last as long as the terrain. */
    scree_field_function *function;
    void *user;
    double max_slope; /* the most that your distances change per cell moved, if known; it saves sampling */

    /* How many chunks an update meshes for its viewers, on average; 0 for no limit. Edits and collision
       regions are always brought up to date. Without viewers, a bounded terrain is loaded whole if it fits in
       one budget. */
    uint32_t budget;
} scree_terrain_desc;

typedef struct scree_viewer {
    scree_vec3 at;
    double radius; /* the draw distance */

    /* Full detail reaches this far, and each further level twice as far as the last.
       At least 64 cells are taken; 0 for 96. */
    double detail;
} scree_viewer;

typedef struct scree_terrain_info {
    double cell_size;
    bool is_bounded;
    int32_t min[3], max[3]; /* in cells */

    bool is_settled;       /* a further update would mesh nothing for the viewers */
    bool is_whole;         /* all of it is loaded at full detail, as a bounded terrain is without viewers */
    uint64_t meshed_count; /* chunks that updates have sampled and meshed, ever */
    uint64_t sample_bytes; /* held for the field, for edits, and for loaded chunks */

    /* Of a whole terrain, for density 1; otherwise zero. */
    double volume;
    scree_vec3 center; /* of mass */
    double inertia[9]; /* about the centre, row by row */
} scree_terrain_info;

/* `desc` may be NULL. Nothing is meshed before the first update. */
SCREE_API scree_world *scree_terrain_create(scree_context *context, const scree_terrain_desc *desc,
                                            scree_error *error);

/* From what scree_world_save wrote of a terrain. `desc` may be NULL. It gives the function, its user and the
   budget, which a save does not hold. Bounds in it replace the saved ones, and leave out the edits beyond
   them. The rest of it is ignored. */
SCREE_API scree_world *scree_terrain_load(scree_context *context, const void *save, size_t size,
                                          const scree_terrain_desc *desc, scree_error *error);

SCREE_API scree_status scree_terrain_get_info(const scree_world *terrain, scree_terrain_info *info,
                                              scree_error *error);

/* Sets or moves a viewer, for the updates to come. `index` is yours to choose, below SCREE_MAX_VIEWERS; a
   NULL viewer removes it. Viewers are no part of the state. */
SCREE_API scree_status scree_terrain_set_viewer(scree_world *terrain, uint32_t index,
                                                const scree_viewer *viewer, scree_error *error);

SCREE_END_DECLARATIONS

#endif
