/* Sampling blocks column by column: what every field's shader begins with.

   An invocation walks up one column, four rows at a time, which are the parts of its vectors. So work that
   ignores y is done once, rows share the planes of the lattice, and neighbours write neighbouring words. */

#include "exact.glsl"
#include "groups.glsl"
#include "terrain/field/recipe.h"

struct field_block {
    ivec3 origin;
    uint level;
    uvec3 size;
    uint first;
};

layout(binding = 0, std430) restrict readonly buffer recipe_buffer { field_recipe recipe; };
layout(binding = 1, std430) restrict readonly buffer block_buffer { field_block blocks[]; };
layout(binding = 2, std430) restrict writeonly buffer sample_buffer { uint sample_words[]; };

layout(push_constant) uniform field_plan {
    int low[3], high[3]; /* the bounds */
    uint block_count, slabs_per_block, groups_per_slab;
    uint slab_rows;
} plan;

/* SCREE_GROUND_* */
const uint ROCK = 0, ORE = 1, SOIL = 2, GRASS = 3, SAND = 4, SNOW = 5;

const int SAMPLE_UNIT_BITS = 12, DEEP_SOLID = -32768, OPEN_AIR = 32767;
const int TERRAIN_LIMIT = 1 << 30;

/* Four samples, one above the other. */
struct strip {
    int x, z;
    ivec4 y;
    float step; /* between them, in cells */
};

struct strip_samples {
    vec4 distances; /* in cells */
    uvec4 materials;
};

/* Each shader defines these. */
void enter_column(int x, int z);
strip_samples generate(strip at);

float power_of_two(int exponent)
{
    return intBitsToFloat((127 + exponent) << 23);
}

/* Beyond the limit all is air, whatever a field says. This bound lets sums of squares fit in 62 bits. */
int tame(int coordinate)
{
    return clamp(coordinate, -TERRAIN_LIMIT - TERRAIN_LIMIT / 16, TERRAIN_LIMIT + TERRAIN_LIMIT / 16);
}

/* The least value that the bounds allow: how far the coordinate lies beyond them, if it is not within. */
int least_value(int axis, int at, uint level)
{
    int low = plan.low[axis], high = plan.high[axis];

    if (at > low && at < high)
        return DEEP_SOLID;

    /* Eight steps saturate a sample. Each shift is by less than 32 bits, as it must be to mean anything. */
    uint cells = min(at <= low ? uint(low) - uint(at) : uint(at) - uint(high), 8u << level);
    uint coarseness = min(level, SAMPLE_UNIT_BITS);

    return min(int((cells << (SAMPLE_UNIT_BITS - coarseness)) >> (level - coarseness)), OPEN_AIR);
}

ivec4 values_of(vec4 distances, uint level)
{
    precise vec4 scaled = distances * power_of_two(SAMPLE_UNIT_BITS - int(level));

    return ivec4(floor(clamp(scaled, float(DEEP_SOLID), float(OPEN_AIR))));
}

void sample_column(field_block block, uvec2 column, uint first_row, uint end_row)
{
    ivec2 place = block.origin.xz + ivec2(column << block.level);
    int least = max(least_value(0, place.x, block.level), least_value(2, place.y, block.level));
    uint foot = block.first + column.x + column.y * block.size.x * block.size.y;
    strip at = strip(tame(place.x), tame(place.y), ivec4(0), power_of_two(int(block.level)));

    enter_column(at.x, at.z);

    for (uint row = first_row; row < end_row; row += 4) {
        /* Rows that are left over repeat the last. */
        uvec4 rows = min(row + uvec4(0, 1, 2, 3), end_row - 1);
        ivec4 y = block.origin.y + ivec4(rows << block.level);

        at.y = ivec4(tame(y[0]), tame(y[1]), tame(y[2]), tame(y[3]));

        strip_samples samples = generate(at);
        ivec4 values = max(values_of(samples.distances, block.level), least);

        for (int i = 0; i < 4; i++) {
            int value = max(values[i], least_value(1, y[i], block.level));

            sample_words[foot + rows[i] * block.size.x] = uint(value & 0xFFFF) | samples.materials[i] << 16;
        }
    }
}

void main()
{
    uint slab = group_index() / plan.groups_per_slab;
    uint column = group_index() % plan.groups_per_slab * GROUP_SIZE + gl_LocalInvocationIndex;

    if (slab >= plan.block_count * plan.slabs_per_block)
        return;

    field_block block = blocks[slab / plan.slabs_per_block];
    uint first_row = slab % plan.slabs_per_block * plan.slab_rows;

    if (column < block.size.x * block.size.z && first_row < block.size.y)
        sample_column(block, uvec2(column % block.size.x, column / block.size.x), first_row,
                      min(first_row + plan.slab_rows, block.size.y));
}
