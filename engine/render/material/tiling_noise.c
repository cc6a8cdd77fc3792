/* Noise that repeats over the unit square. Points may lie up to one square outside it. */

#include "render/material/tiling_noise.h"

#include <math.h>

static inline uint32_t wrapped(int32_t index, int32_t count)
{
    index += index < 0 ? count : 0;
    return (uint32_t)(index < count ? index : index - count);
}

static inline uint32_t bits_at(noise_grid grid, int32_t column, int32_t row)
{
    uint32_t bits = wrapped(column, grid.columns) * 0x9E3779B1U + wrapped(row, grid.rows) * 0x85EBCA77U +
                    grid.seed * 0xC2B2AE3DU;

    bits = (bits ^ (bits >> 15)) * 0x2C1B3C6DU;
    return bits ^ (bits >> 16);
}

uint32_t tiling_bits(noise_grid grid, int32_t column, int32_t row)
{
    return bits_at(grid, column % grid.columns, row % grid.rows) * 0x297A2D39U;
}

static inline float slope_from(uint32_t bits, float x, float y)
{
    return signed_byte(bits, 0) * x + signed_byte(bits, 1) * y;
}

float tiling_noise(tile_point at, noise_grid grid)
{
    float x = at.x * (float)grid.columns, y = at.y * (float)grid.rows;
    int32_t column = whole_part(x), row = whole_part(y);

    x -= (float)column;
    y -= (float)row;

    float across = x * x * (3 - 2 * x), up = y * y * (3 - 2 * y);
    float below = blend_of(slope_from(bits_at(grid, column, row), x, y),
                           slope_from(bits_at(grid, column + 1, row), x - 1, y), across);
    float above = blend_of(slope_from(bits_at(grid, column, row + 1), x, y - 1),
                           slope_from(bits_at(grid, column + 1, row + 1), x - 1, y - 1), across);

    return 1.8f * blend_of(below, above, up);
}

float tiling_octaves(tile_point at, noise_grid grid, int octaves, float gain)
{
    float sum = 0, strength = 1;

    for (int octave = 0; octave < octaves; octave++) {
        sum += strength * tiling_noise(at, grid);
        strength *= gain;
        grid = (noise_grid){2 * grid.columns + 1, 2 * grid.rows + 1, grid.seed + 101};
    }

    return sum;
}

noise_cell tiling_cell(tile_point at, noise_grid grid)
{
    float x = at.x * (float)grid.columns, y = at.y * (float)grid.rows;
    int32_t column = whole_part(x), row = whole_part(y);
    float nearest = INFINITY, second = INFINITY;
    noise_cell cell = {0};

    for (int32_t j = row - 1; j <= row + 1; j++) {
        for (int32_t i = column - 1; i <= column + 1; i++) {
            uint32_t bits = bits_at(grid, i, j);
            tile_point offset = {x - ((float)i + 0.5f + 0.42f * signed_byte(bits, 0)),
                                 y - ((float)j + 0.5f + 0.42f * signed_byte(bits, 1))};
            float squared = offset.x * offset.x + offset.y * offset.y;
            float further = squared > nearest ? squared : nearest;

            second = further < second ? further : second;
            if (squared < nearest) {
                nearest = squared;
                cell.offset = offset;
                cell.bits = bits * 0x297A2D39U;
            }
        }
    }

    cell.distance = sqrtf(nearest);
    cell.border = sqrtf(second) - cell.distance;
    return cell;
}

tile_point tiling_warp(tile_point at, noise_grid grid, float reach)
{
    noise_grid other = {grid.columns, grid.rows, grid.seed + 977};

    return (tile_point){at.x + reach * tiling_noise(at, grid), at.y + reach * tiling_noise(at, other)};
}
