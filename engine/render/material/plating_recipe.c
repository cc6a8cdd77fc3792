/* The skin of a ship: a tile that is cut, and cut again, into plates of many sizes, some with a hatch, a vent
   or rivets. Its left half mirrors its right, so a hull that is mapped from its keel is alike on both sides.
   The numbers here were chosen by eye. */

#include "render/material/recipes.h"

#include <math.h>
#include <stdbool.h>

enum {
    MOST_CUTS = 5,
    SURE_CUTS = 3,
    PLATING_SEED = 171,
};

typedef enum plate_fitting {
    FITTING_HATCH,
    FITTING_VENT,
    FITTING_RIVETS,
    FITTING_MORE_RIVETS,
    FITTING_CHANCES = 9, /* the rest have none */
} plate_fitting;

/* Lengths are in tile widths. */
typedef struct hull_plate {
    tile_point half;   /* of its size */
    tile_point within; /* from its middle */
    uint32_t bits;     /* random, and the same all over it */
} hull_plate;

/* Narrows a span, which the point is measured from the middle of, to the side of a cut that the point is on.
 */
static bool cut_span(float *half, float *within, float share)
{
    float cut = share * *half;
    bool is_above = *within > cut;
    float middle = (cut + (is_above ? *half : -*half)) / 2;

    *half = fabsf(middle - cut);
    *within -= middle;
    return is_above;
}

static hull_plate plate_at(tile_point at)
{
    const noise_grid choices = {2 << MOST_CUTS, 1, PLATING_SEED};

    hull_plate plate = {{0.25f, 0.5f}, {fabsf(at.x - 0.5f) - 0.25f, at.y - 0.5f}, tiling_bits(choices, 1, 0)};
    int32_t branch = 1;

    for (int cut = 0; cut < MOST_CUTS && (cut < SURE_CUTS || signed_byte(plate.bits, 0) > -0.5f); cut++) {
        float share = 0.4f * signed_byte(plate.bits, 1);
        bool is_above = 1.5f * plate.half.x > plate.half.y ? cut_span(&plate.half.x, &plate.within.x, share)
                                                           : cut_span(&plate.half.y, &plate.within.y, share);

        branch = 2 * branch + is_above;
        plate.bits = tiling_bits(choices, branch, 0);
    }

    return plate;
}

/* How far a point lies inside a rectangle with cut corners; negative outside. */
static float depth_within(tile_point within, tile_point half, float corner)
{
    float x = half.x - fabsf(within.x), y = half.y - fabsf(within.y);

    return fminf(fminf(x, y), 0.7f * (x + y - corner));
}

/* From 0 on the plate's face to 1 at the bottom of a groove or a hole. */
static float fitting_at(hull_plate plate)
{
    tile_point inner = {0.55f * plate.half.x, 0.6f * plate.half.y};
    float x = plate.half.x - fabsf(plate.within.x) - 0.013f,
          y = plate.half.y - fabsf(plate.within.y) - 0.013f;

    switch (plate.bits % FITTING_CHANCES) {
    case FITTING_HATCH:
        return 0.7f * smooth_ramp(0.003f, 0.0005f, fabsf(depth_within(plate.within, inner, 0.015f)));
    case FITTING_VENT:
        return smooth_ramp(0, 0.003f, depth_within(plate.within, inner, 0)) *
               smooth_ramp(-0.4f, 0.4f, soft_wave(56 * plate.within.y));
    case FITTING_RIVETS:
    case FITTING_MORE_RIVETS:
        return 0.8f * smooth_ramp(0.005f, 0.002f, sqrtf(x * x + y * y));
    default:
        return 0;
    }
}

swatch_point plating_recipe(tile_point at)
{
    tile_point in_tile = {at.x - (float)whole_part(at.x), at.y - (float)whole_part(at.y)};
    hull_plate plate = plate_at(in_tile);
    float to_seam = depth_within(plate.within, plate.half, 0.004f);
    float face = smooth_ramp(0.0005f, 0.003f, to_seam) * (1 - fitting_at(plate));
    float streaks = tiling_octaves(at, (noise_grid){14, 4, PLATING_SEED + 1}, 4, 0.6f);

    return (swatch_point){
        .shade = (1 + 0.16f * signed_byte(plate.bits, 3)) * blend_of(0.3f, 1, face),
        .accent = 0.55f * smooth_ramp(0, 1.4f, streaks + 0.7f * smooth_ramp(0.02f, 0, to_seam)),
        .height = 0.0012f * face + 0.001f * smooth_ramp(0, 0.007f, to_seam),
    };
}
