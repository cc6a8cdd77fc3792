/* The patterns of walls and floors. The numbers here were chosen by eye. */

#include "render/material/recipes.h"

#include <math.h>

/* One brick, tile or plank. Lengths are in tile widths. */
typedef struct laid_unit {
    float to_end, to_side, to_joint;
    tile_point within; /* from its middle */
    uint32_t bits;     /* random, and the same all over it */
} laid_unit;

/* Each row of the grid lies `stagger` units along from the last. */
static laid_unit unit_at(tile_point at, noise_grid courses, float stagger)
{
    float y = (at.y + 1) * (float)courses.rows;
    int32_t row = whole_part(y);
    float x = (at.x + 1) * (float)courses.columns + stagger * (float)(row % courses.rows);
    int32_t column = whole_part(x);
    laid_unit laid = {.bits = tiling_bits(courses, column, row)};

    laid.within.x = (x - (float)column - 0.5f) / (float)courses.columns;
    laid.within.y = (y - (float)row - 0.5f) / (float)courses.rows;
    laid.to_end = 0.5f / (float)courses.columns - fabsf(laid.within.x);
    laid.to_side = 0.5f / (float)courses.rows - fabsf(laid.within.y);
    laid.to_joint = laid.to_end < laid.to_side ? laid.to_end : laid.to_side;
    return laid;
}

/* No unit is laid quite level. */
static float tilt_of(laid_unit laid)
{
    return signed_byte(laid.bits, 1) * laid.within.x + signed_byte(laid.bits, 2) * laid.within.y;
}

swatch_point brick_recipe(tile_point at)
{
    laid_unit brick = unit_at(at, (noise_grid){4, 12, 100}, 0.5f);
    float rough = tiling_octaves(at, (noise_grid){21, 27, 101}, 4, 0.7f);
    float to_joint = brick.to_joint + 0.0014f * rough;
    float face = smooth_ramp(0.0035f, 0.0065f, to_joint), crown = smooth_ramp(0.002f, 0.012f, to_joint);
    float firing = 1 + 0.26f * signed_byte(brick.bits, 3);

    return (swatch_point){
        .shade = blend_of(0.9f, firing * (0.8f + 0.2f * crown), face) + 0.15f * rough,
        .accent = blend_of(1, 0.14f * smooth_ramp(0, 1.2f, signed_byte(brick.bits, 2) + 0.5f * rough), face),
        .height = crown * (0.004f + 0.02f * tilt_of(brick)) + 0.0009f * rough,
    };
}

swatch_point blocks_recipe(tile_point at)
{
    laid_unit block = unit_at(at, (noise_grid){3, 6, 110}, 0.5f);
    float rough = tiling_octaves(at, (noise_grid){9, 11, 111}, 5, 0.64f);
    float to_joint = block.to_joint + 0.002f * rough;
    float face = smooth_ramp(0.0015f, 0.005f, to_joint), crown = smooth_ramp(0, 0.016f, to_joint);

    return (swatch_point){
        .shade = (1 + 0.15f * signed_byte(block.bits, 3) + 0.12f * rough) * (0.86f + 0.14f * crown) *
                 blend_of(0.6f, 1, face),
        .accent = smooth_ramp(-0.5f, 1.3f, signed_byte(block.bits, 2) + 0.4f * rough),
        .height = crown * (0.005f + 0.025f * tilt_of(block)) + 0.0018f * rough,
    };
}

swatch_point tiles_recipe(tile_point at)
{
    laid_unit tile = unit_at(at, (noise_grid){4, 4, 120}, 0);
    tile_point cut_from = {at.x + 0.5f * signed_byte(tile.bits, 1), at.y + 0.5f * signed_byte(tile.bits, 2)};
    float clouds = tiling_octaves(cut_from, (noise_grid){6, 8, 121}, 5, 0.6f);
    float face = smooth_ramp(0.002f, 0.0045f, tile.to_joint);

    return (swatch_point){
        .shade = 1 + 0.13f * signed_byte(tile.bits, 3) + 0.11f * clouds,
        .accent = 1 - face,
        .height = smooth_ramp(0.001f, 0.009f, tile.to_joint) * (0.0022f + 0.012f * tilt_of(tile)) +
                  0.0003f * clouds,
    };
}

swatch_point concrete_recipe(tile_point at)
{
    float blotches = tiling_octaves(at, (noise_grid){4, 4, 130}, 6, 0.7f);
    float grit = tiling_noise(at, (noise_grid){170, 170, 131});
    noise_cell bubble = tiling_cell(at, (noise_grid){36, 36, 132});
    float pit =
        smooth_ramp(0.16f, 0.04f, bubble.distance) * smooth_ramp(0.2f, 1, signed_byte(bubble.bits, 3));

    return (swatch_point){
        .shade = 1 + 0.1f * blotches + 0.08f * grit - 0.4f * pit,
        .accent = smooth_ramp(0, 1, blotches),
        .height = 0.0007f * blotches + 0.0002f * grit - 0.0012f * pit,
    };
}

swatch_point wood_recipe(tile_point at)
{
    laid_unit plank = unit_at(at, (noise_grid){1, 6, 140}, 0.37f);
    tile_point sawn_from = {at.x + 0.5f * signed_byte(plank.bits, 1),
                            at.y + 0.5f * signed_byte(plank.bits, 2)};
    float rings =
        soft_wave(48 * sawn_from.y + 3.5f * tiling_octaves(sawn_from, (noise_grid){2, 7, 141}, 2, 0.25f));
    float fibres = tiling_octaves(sawn_from, (noise_grid){5, 110, 142}, 2, 0.8f);
    float face = smooth_ramp(0.0005f, 0.0045f, plank.to_joint);

    return (swatch_point){
        .shade = (1 + 0.16f * signed_byte(plank.bits, 3) + 0.14f * fibres) * blend_of(0.3f, 1, face),
        .accent = 0.7f * smooth_ramp(-0.2f, 1, rings),
        .height = 0.002f * face + 0.0002f * fibres - 0.0001f * rings,
    };
}

swatch_point panels_recipe(tile_point at)
{
    const float rivet_inset = 0.028f;

    laid_unit panel = unit_at(at, (noise_grid){2, 4, 150}, 0.5f);
    float x = panel.to_end - rivet_inset, y = panel.to_side - rivet_inset;
    float rivet = smooth_ramp(0.011f, 0.003f, sqrtf(x * x + y * y));
    float brushing = tiling_noise(at, (noise_grid){4, 220, 151});
    float wear = tiling_octaves(at, (noise_grid){6, 6, 152}, 5, 0.62f);
    float face = smooth_ramp(0.001f, 0.005f, panel.to_joint);

    return (swatch_point){
        .shade = (1 + 0.1f * signed_byte(panel.bits, 3) + 0.06f * brushing + 0.15f * rivet) *
                 blend_of(0.35f, 1, face),
        .accent = 0.7f * smooth_ramp(0, 1.2f, wear + 0.6f * smooth_ramp(0.03f, 0, panel.to_joint)),
        .height =
            0.003f * smooth_ramp(0, 0.009f, panel.to_joint) + 0.003f * rivet + 0.01f * face * tilt_of(panel),
    };
}

/* A bold line around the tile, and faint ones that quarter it. */
swatch_point grid_recipe(tile_point at)
{
    float bold = smooth_ramp(0.009f, 0.005f, unit_at(at, (noise_grid){1, 1, 0}, 0).to_joint);
    float faint = smooth_ramp(0.005f, 0.002f, unit_at(at, (noise_grid){4, 4, 0}, 0).to_joint);

    return (swatch_point){.shade = 1, .accent = blend_of(0.4f * faint, 1, bold)};
}
