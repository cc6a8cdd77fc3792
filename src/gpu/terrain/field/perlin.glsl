/* Layers of noise. The twin of terrain/field/noise/perlin.h, which explains the steps, and of
   noise_kernel.c. */

#include "columns.glsl"

/* A coordinate in the lattice. */
struct lattice_place {
    uint cell;
    float fraction;
};

/* What the blend needs of it. The vectors are for the planes before and after it. */
struct lattice_span {
    uvec2 hash;
    vec2 offset, weight;
    float fade;
};

/* Rounds a number from 0 to 1 to a multiple of 2^-23. */
float coarsen(float fraction)
{
    precise float coarse = fraction + 1.0 - 1.0;

    return coarse;
}

/* coordinate * frequency + offset, modulo 2^64. */
lattice_place locate(octave_recipe octave, int axis, int coordinate)
{
    uint low_frequency = octave.frequency[0], cell, low, carry;

    umulExtended(uint(coordinate), low_frequency, cell, low);
    low = uaddCarry(low, octave.offset[axis][0], carry);

    cell -= coordinate < 0 ? low_frequency : 0;
    cell += uint(coordinate) * octave.frequency[1] + octave.offset[axis][1] + carry;

    precise float fraction = float(low >> 9) * power_of_two(-23);
    return lattice_place(cell, fraction);
}

lattice_span span_at(lattice_place place, int axis)
{
    const uvec3 spreads = uvec3(0x2C9277B5, 0x5851F42D, 0x6A09E667);

    uvec2 planes = (place.cell + uvec2(0, 1)) * spreads[axis];
    float t = place.fraction;
    precise float fade = coarsen(t * t * t * (10.0 + t * (t * 6.0 - 15.0)));
    precise vec2 offset = vec2(t, t - 1.0);
    precise vec2 weight = offset * vec2(1.0 - fade, fade);

    return lattice_span(planes ^ planes >> 15, offset, weight, fade);
}

lattice_span grid_span(octave_recipe octave, int axis, int coordinate)
{
    return span_at(locate(octave, axis, coordinate), axis);
}

/* For a coordinate that is moved by a number of the terrain's cells. */
lattice_span moved_span(octave_recipe octave, int axis, int coordinate, float cells)
{
    lattice_place place = locate(octave, axis, coordinate);
    precise float moved = place.fraction + cells * octave.float_frequency;
    precise float fraction = coarsen(moved - floor(moved));

    return span_at(lattice_place(place.cell + uint(int(floor(moved))), fraction), axis);
}

/* gradient_parts, at two bits a number with the first on top. As the top of a float, those bits are twice the
   number, so no table is read and nothing is converted. */
#define FOUR_PARTS(a, b, c, d) uint(((a) & 3) << 6 | ((b) & 3) << 4 | ((c) & 3) << 2 | ((d) & 3))

const uvec3 GRADIENT_PARTS =
    uvec3(FOUR_PARTS(0, 0, 0, 0), FOUR_PARTS(1, -1, 1, -1), FOUR_PARTS(1, 1, -1, -1)) << 24 |
    uvec3(FOUR_PARTS(1, 1, -1, -1), FOUR_PARTS(0, 0, 0, 0), FOUR_PARTS(1, -1, 1, -1)) << 16 |
    uvec3(FOUR_PARTS(1, -1, 1, -1), FOUR_PARTS(1, 1, -1, -1), FOUR_PARTS(0, 0, 0, 0)) << 8 |
    uvec3(FOUR_PARTS(0, 0, 1, -1), FOUR_PARTS(1, 1, -1, -1), FOUR_PARTS(1, -1, 0, 0));

vec3 twice_gradient_at(uint hash)
{
    uint gradient = hash * 0x3C6EF35Fu >> 28;

    return uintBitsToFloat(GRADIENT_PARTS << 2 * gradient & 0xC0000000u);
}

/* Blends along one edge of the cell, and steps to the column along Z. Gives twice a crossing. */
vec2 blend_edge(lattice_span x, uint edge_hash, float z_offset)
{
    vec3 before = twice_gradient_at(edge_hash ^ x.hash[0]), after = twice_gradient_at(edge_hash ^ x.hash[1]);
    precise vec3 slopes = before + (after - before) * x.fade;
    precise float value = before.x * x.weight[0] + after.x * x.weight[1] + slopes.z * z_offset;

    return vec2(value, slopes.y);
}

/* The value and the slope where a column crosses a plane. Doubling and halving round nothing. */
vec2 cross_plane(octave_recipe octave, lattice_span x, lattice_span z, uint y_hash)
{
    vec2 before = blend_edge(x, y_hash ^ z.hash[0], z.offset[0]);
    vec2 after = blend_edge(x, y_hash ^ z.hash[1], z.offset[1]);
    precise vec2 crossing = (before + (after - before) * z.fade) * (octave.amplitude * 0.5);

    return crossing;
}

float blend_planes(vec2 below, vec2 above, lattice_span y)
{
    precise float tilt = below[1] * y.weight[0] + above[1] * y.weight[1];
    precise float value = below[0] + (above[0] - below[0]) * y.fade + tilt;

    return value;
}

float add_to_layer(layer_recipe layer, float sum, float noise)
{
    precise float total = sum + (layer.is_ridged != 0 ? abs(noise) : noise);

    return total;
}

/* Rows in one lattice cell share both its planes, and the next cell up shares one. The hash names a plane.
   All of a group has the same rows, so it branches as one. */
vec4 add_grid_octave(layer_recipe layer, vec4 sums, octave_recipe octave, strip at)
{
    lattice_span x = grid_span(octave, 0, at.x), z = grid_span(octave, 2, at.z), y[4];
    uvec4 floors, ceilings;
    vec2 above = vec2(0);

    for (int i = 0; i < 4; i++) {
        y[i] = grid_span(octave, 1, at.y[i]);
        floors[i] = y[i].hash[0];
        ceilings[i] = y[i].hash[1];
    }

    for (int row = 0; row < 4;) {
        uint plane = floors[row];
        vec2 below = row > 0 && plane == ceilings[row - 1] ? above : cross_plane(octave, x, z, plane);

        above = cross_plane(octave, x, z, ceilings[row]);

        /* Once this is unrolled, its indices are constants and the spans stay in registers. */
        for (int i = 0; i < 4; i++) {
            if (i == row && floors[i] == plane) {
                sums[i] = add_to_layer(layer, sums[i], blend_planes(below, above, y[i]));
                row++;
            }
        }
    }

    return sums;
}

vec4 grid_noise(layer_recipe layer, strip at)
{
    vec4 sums = vec4(layer.bias);

    for (uint k = layer.first; k < layer.end; k++)
        sums = add_grid_octave(layer, sums, recipe.octaves[k], at);

    return sums;
}

/* A layer at samples that are each moved by their own number of cells along each axis. */
vec4 moved_noise(layer_recipe layer, strip at, vec4 moves[3])
{
    vec4 sums = vec4(layer.bias);

    for (uint k = layer.first; k < layer.end; k++) {
        octave_recipe octave = recipe.octaves[k];

        for (int row = 0; row < 4; row++) {
            lattice_span x = moved_span(octave, 0, at.x, moves[0][row]);
            lattice_span y = moved_span(octave, 1, at.y[row], moves[1][row]);
            lattice_span z = moved_span(octave, 2, at.z, moves[2][row]);
            vec2 below = cross_plane(octave, x, z, y.hash[0]), above = cross_plane(octave, x, z, y.hash[1]);

            sums[row] = add_to_layer(layer, sums[row], blend_planes(below, above, y));
        }
    }

    return sums;
}

/* A layer that ignores y, at a column that is moved likewise. */
float flat_noise(layer_recipe layer, int x, int z, vec2 move)
{
    float sum = layer.bias;

    for (uint k = layer.first; k < layer.end; k++) {
        octave_recipe octave = recipe.octaves[k];
        lattice_span along_x = moved_span(octave, 0, x, move[0]), along_z = moved_span(octave, 2, z, move[1]);

        sum = add_to_layer(layer, sum, cross_plane(octave, along_x, along_z, octave.offset[1][1])[0]);
    }

    return sum;
}
