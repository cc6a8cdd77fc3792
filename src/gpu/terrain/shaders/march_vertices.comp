#version 460
#extension GL_GOOGLE_include_directive : require

/* Places the vertices, step for step as terrain/mesher/vertices_kernel.c does. The output begins with all
   positions, all normals and all vertices' materials. */

#include "exact.glsl"
#include "march_rows.glsl"

const int TICK_BITS = 9;
const int FRACTIONS = 1 << (TICK_BITS - 1);

ivec3 slopes_at(uint index, uvec3 strides)
{
    ivec3 slopes;

    for (uint axis = 0; axis < 3; axis++)
        slopes[axis] = value_of(samples[index + strides[axis]]) - value_of(samples[index - strides[axis]]);

    return slopes;
}

/* The floor of 256 a / (a - b), where a and b are the values plus a half. They differ in sign. */
int crossing_fraction(int lower, int rise)
{
    return int(uint(abs(lower * FRACTIONS + FRACTIONS / 2)) / uint(abs(rise)));
}

/* A built-in dot product may add in any order. */
float squared_length(vec3 vector)
{
    precise float sum = (vector.x * vector.x + vector.y * vector.y) + vector.z * vector.z;
    return sum;
}

/* Where central differences point into the solid, the edge's own takes their place along it. */
vec3 face_the_air(vec3 gradient, uint axis, int rise)
{
    precise float own = float(rise << TICK_BITS), along = gradient[axis];
    precise float agreement = along * own, gap = (own - along) * 8.0, squared_gap = gap * gap;

    if (agreement < 1.0 && squared_length(gradient) < squared_gap)
        gradient[axis] = own;

    return gradient;
}

/* As in terrain/mesher/normalize.h. */
vec3 normalized(vec3 vector)
{
    precise float square = squared_length(vector), halved = square * 0.5;
    precise float scale = uintBitsToFloat(0x5F375A86u - (floatBitsToUint(square) >> 1));

    for (int step = 0; step < 3; step++)
        scale = scale * (1.5 - (halved * scale) * scale);

    precise vec3 unit = vector * vec3(scale);
    return unit;
}

void write_triple(uint first, vec3 triple)
{
    for (uint axis = 0; axis < 3; axis++)
        words[first + axis] = floatBitsToUint(triple[axis]);
}

void place_vertex(uint vertex, uint total)
{
    item edge = unpack_item(items[vertex]);
    row_place at = place_of_row(edge.row);
    uvec3 strides = strides_of(at.block);
    uint axis = edge.which, lower = sample_at(at, edge.x), upper = lower + strides[axis];

    int value = value_of(samples[lower]), rise = value_of(samples[upper]) - value;
    int fraction = crossing_fraction(value, rise), rest = FRACTIONS - 1 - fraction;
    ivec3 slopes = slopes_at(lower, strides) * rest + slopes_at(upper, strides) * fraction;
    ivec3 ticks = ivec3(edge.x, at.y, at.z) << TICK_BITS;

    ticks[axis] += 2 * fraction + 1;
    precise vec3 position = vec3(ticks) * vec3(blocks[at.block].tick);

    write_triple(3 * vertex, position);
    write_triple(3 * (total + vertex), normalized(face_the_air(vec3(slopes), axis, rise)));
    words[6 * total + vertex] = material_on_edge(lower, upper);
}

void main()
{
    uint vertex = invocation_index(), total = vertex_total();

    if (vertex < total)
        place_vertex(vertex, total);
}
