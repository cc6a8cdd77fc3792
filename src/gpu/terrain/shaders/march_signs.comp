#version 460
#extension GL_GOOGLE_include_directive : require

/* Packs the signs of each row of points, so that the later passes decide 32 cells at once. */

#include "march_rows.glsl"

uint sign_of(uint index)
{
    return samples[index] >> 15 & 1;
}

void main()
{
    uint row = invocation_index();

    if (row >= row_count())
        return;

    row_place at = place_of_row(row);
    uvec3 cells = cells_of(at.block);

    if (at.y > cells.y || at.z > cells.z)
        return;

    uint first = sample_at(at, 0), upper = 0;

    for (uint x = 0; x < cells.x; x++)
        upper |= sign_of(first + x + 1) << x;

    signs[row] = uvec2(upper << 1 | sign_of(first), upper);
}
